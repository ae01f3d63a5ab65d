// A terrain's paint: strokes in the document while it is unsaved, and images after that.
#pragma once

#include <glm/vec2.hpp>
#include <map>

#include "model/catalog.h"

namespace rparticle::editor {

struct Brush {
    /// One of the choices of a stroke's "brush".
    std::string kind = "raise";
    /// As a share of the terrain's width.
    double radius = 0.1;
    double strength = 0.5;
    std::array<double, 3> color = {0.45, 0.3, 0.12};
};

void begin_stroke(Json& root, const NodeRef& terrain, const Brush& brush);
/// To its last stroke, at a place that runs from 0 to 1 each way.
void add_dab(Json& root, const NodeRef& terrain, glm::dvec2 place);

/// Moves strokes into images beside an effect's file. An image that is about to be replaced is first copied to the
/// attic, for earlier steps of the history to refer to.
class PaintSaver {
public:
    PaintSaver(std::filesystem::path file, std::filesystem::path attic)
        : file_(std::move(file)), attic_(std::move(attic)) {}

    /// These come in this order, and return false with the reason in `problem`. The first makes the copies, for a
    /// document whose paths are relative to `folder`.
    bool set_aside(Json root, const std::filesystem::path& folder, std::string& problem);
    [[nodiscard]] bool has_work() const { return has_work_; }
    /// Has any version of that document use them.
    void redirect(Json& root, const std::filesystem::path& folder) const;
    /// For a document that has been redirected, and whose paths are now relative to the file.
    bool write_images(Json& root, std::string& problem) const;

private:
    [[nodiscard]] std::filesystem::path image_of(const NodeRef& terrain, const std::string& key) const;
    [[nodiscard]] bool is_due(const Json& root, const NodeRef& terrain, const std::string& key) const;

    std::filesystem::path file_;
    std::filesystem::path attic_;
    /// From an image to its copy.
    std::map<std::filesystem::path, std::filesystem::path> copies_;
    bool has_work_ = false;
};

}  // namespace rparticle::editor
