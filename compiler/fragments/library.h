#pragma once

#include <map>
#include <memory>
#include <span>

#include "document/reporter.h"
#include "fragments/fragment.h"

namespace rparticle {

/// A type's own fragment together with what its kind gives every node.
struct NodeType {
    std::string name;
    NodeKind kind = NodeKind::System;
    std::string help;
    /// In the order they are pasted: shared parts, the type's own, then the kind's base, which calls into it.
    std::vector<std::shared_ptr<const Fragment>> fragments;
    std::vector<PropertySpec> properties;
    std::vector<AttributeSpec> attributes;
    GameInput game_input = GameInput::None;
    Body body = Body::None;
    Landform land = Landform::None;
    /// The names of what it borrows, and those of its kind's properties that it hides by that.
    std::vector<std::string> borrows;
    std::vector<PropertySpec> hidden;
    uint32_t memory = 0;
    std::string solver;
    Json vertices;
    bool strips = false;
    bool lights = false;
    bool notifies = false;
    bool solid = false;
    bool flat = false;

    [[nodiscard]] bool is_built_in() const;
    [[nodiscard]] bool mentions(std::string_view word) const;
    [[nodiscard]] bool defines(std::string_view function) const;
};

struct EmbeddedFile {
    std::string_view path;
    std::string_view text;
};

/// The .glsl files of this folder, which the build embeds.
std::span<const EmbeddedFile> built_in_files();

class Library {
public:
    /// The built-in types.
    Library();

    /// Adds the type that a user's fragment defines, named after its file. It shadows an earlier one of that name and
    /// kind.
    bool add(const std::string& file, std::string_view bytes, Diagnostics& diagnostics);
    /// Adds a user's file for fragments to include by this name.
    void add_include(const std::string& name, const std::string& file, std::string_view bytes,
                     Diagnostics& diagnostics);

    [[nodiscard]] const NodeType* find(NodeKind kind, const std::string& name) const;
    [[nodiscard]] std::vector<std::string> type_names(NodeKind kind) const;
    /// What is built from a file of base/ alone: "system", "trigger", "image", "terrain" and the like, or what a
    /// kind's types have in common.
    [[nodiscard]] const NodeType& base(const std::string& name) const { return *base_types_.at(name); }
    [[nodiscard]] const GlslFile* find_include(std::string_view name) const;
    /// A hash of all that has been added.
    [[nodiscard]] uint64_t digest() const { return digest_; }

private:
    void digest(std::initializer_list<std::string_view> texts);
    bool add_type(std::optional<Fragment> fragment, Diagnostics& diagnostics);
    void add_parts(const Fragment& user, NodeType& type, const Reporter& reporter) const;
    NodeType combine(const std::shared_ptr<const Fragment>& base, const std::shared_ptr<const Fragment>& own,
                     Diagnostics& diagnostics) const;

    // Shared, since each build adds to a copy of the library.
    std::map<std::string, std::shared_ptr<const Fragment>> bases_;
    std::map<std::string, std::shared_ptr<const NodeType>> base_types_;
    std::map<std::pair<NodeKind, std::string>, std::shared_ptr<const NodeType>> types_;
    std::map<std::string, std::shared_ptr<const GlslFile>, std::less<>> includes_;
    uint64_t digest_ = 0;
};

}  // namespace rparticle
