#include "model/paint.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "document/files.h"
#include "document/text.h"
#include "resources/land_baker.h"

namespace rparticle::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::array image_keys = {"heights", "colors"};
constexpr size_t max_image_bytes = size_t{512} << 20;
constexpr std::chrono::days attic_keeps(30);

void clear_out(const fs::path& attic) {
    std::error_code error;
    for (fs::directory_iterator entry(attic, error); !error && entry != end(entry); entry.increment(error)) {
        std::error_code ignored;
        if (entry->last_write_time(ignored) < fs::file_time_type::clock::now() - attic_keeps)
            fs::remove(*entry, ignored);
    }
}

/// It is checked alone, so that no fault elsewhere keeps the effect from being saved. Null after an error.
std::shared_ptr<const Land> land_of(const Json& root, const NodeRef& terrain, const fs::path& folder,
                                    std::string& problem) {
    Library library;
    Json alone = literal(R"({"rparticle": 1})");
    for (const PropertySpec& spec : library.base("terrain").properties) {
        const Json* given = find(root, terrain.path() / spec.name);
        if (given != nullptr && spec.is_constant) put(alone, terrain.path() / spec.name, *given);
    }
    Diagnostics diagnostics;
    FragmentSearch nowhere(library, {}, diagnostics);
    const Effect effect = check_effect(alone, "", nowhere, diagnostics);
    BakeCache cache;
    LandBaker baker(folder, cache, Reporter("", diagnostics));
    const auto baked = diagnostics.error_count() == 0 ? baker.land_of(effect.systems.at(0).renderers.at(0)) : nullptr;
    if (!baked) problem = "its paint cannot be put into images: " + diagnostics.text();
    return baked ? baked->land : nullptr;
}

}  // namespace

void begin_stroke(Json& root, const NodeRef& terrain, const Brush& brush) {
    Json stroke = Json::object({{"brush", Json::string(brush.kind)},
                                {"radius", number_json(brush.radius)},
                                {"strength", number_json(brush.strength)}});
    if (brush.kind == "color") stroke.set("color", numbers_json(brush.color));
    const Path strokes = terrain.path() / "strokes";
    if (items_at(root, strokes).empty()) put(root, strokes, Json::array());
    find(root, strokes)->items.push_back(std::move(stroke));
}

void add_dab(Json& root, const NodeRef& terrain, glm::dvec2 place) {
    const size_t count = items_at(root, terrain.path() / "strokes").size();
    if (count == 0) return;
    const Path dabs = terrain.path() / "strokes" / (count - 1) / "dabs";
    const std::string earlier = text_at(root, dabs);
    put(root, dabs,
        Json::string(fmt::format("{}{}{:.4f} {:.4f}", earlier, earlier.empty() ? "" : " ", place.x, place.y)));
}

/// No two ids get the same name, even where letter case does not count.
fs::path PaintSaver::image_of(const NodeRef& terrain, const std::string& key) const {
    std::string id = lower_case(terrain.id.substr(0, 40));
    std::erase_if(id, [](char c) {
        return std::string_view("abcdefghijklmnopqrstuvwxyz0123456789_-").find(c) == std::string_view::npos;
    });
    if (id != terrain.id) id += fmt::format("~{:08x}", derive_salt(0, terrain.id));
    return file_.parent_path() / fmt::format("{}.{}.{}.png", file_.stem().string(), id, key);
}

bool PaintSaver::is_due(const Json& root, const NodeRef& terrain, const std::string& key) const {
    const auto touches = [&](const Json& stroke) {
        const std::string brush = lower_case(text_at(stroke, {"brush"}));
        return (brush == "color" || brush == "erase") == (key == "colors");
    };
    return std::ranges::any_of(items_at(root, terrain.path() / "strokes"), touches) ||
           fs::path(text_at(root, terrain.path() / key)).parent_path() == attic_;
}

bool PaintSaver::set_aside(Json root, const fs::path& folder, std::string& problem) {
    // A copy of a terrain shares its images, and so is due once they are replaced.
    for (size_t known = SIZE_MAX; std::exchange(known, copies_.size()) != copies_.size(); redirect(root, folder)) {
        for (const NodeRef& terrain : nodes_of(root, Section::Terrains)) {
            for (const char* key : image_keys) {
                std::error_code ignored;
                const fs::path image = image_of(terrain, key);
                if (!is_due(root, terrain, key)) continue;
                has_work_ = true;
                if (copies_.contains(image) || !fs::exists(image, ignored)) continue;
                const std::optional<std::string> bytes = read_file(image, max_image_bytes, problem);
                if (!bytes) return false;
                copies_[image] =
                    attic_ / fmt::format("{:08x}{:08x}.png", derive_salt(0, *bytes), derive_salt(1, *bytes));
                if (!write_file(copies_[image], *bytes, problem)) return false;
            }
        }
    }
    if (!copies_.empty()) clear_out(attic_);
    return true;
}

void PaintSaver::redirect(Json& root, const fs::path& folder) const {
    for (const NodeRef& terrain : nodes_of(root, Section::Terrains)) {
        for (const char* key : image_keys) {
            std::string named = text_at(root, terrain.path() / key);
            std::ranges::replace(named, '\\', '/');
            for (const auto& [image, copy] : copies_) {
                std::error_code ignored;
                if (fs::equivalent(folder / named, image, ignored))
                    put(root, terrain.path() / key, Json::string(copy.generic_string()));
            }
        }
    }
}

bool PaintSaver::write_images(Json& root, std::string& problem) const {
    for (const NodeRef& terrain : nodes_of(root, Section::Terrains)) {
        std::shared_ptr<const Land> land;
        for (const std::string key : image_keys) {
            if (!is_due(root, terrain, key)) continue;
            if (!land) land = land_of(root, terrain, file_.parent_path(), problem);
            const fs::path image = image_of(terrain, key);
            if (!land || !write_file(image, key == "heights" ? heights_as_png(*land) : paint_as_png(*land), problem))
                return false;
            put(root, terrain.path() / key, Json::string(image.filename().generic_string()));
        }
        erase(root, terrain.path() / "strokes");
    }
    return true;
}

}  // namespace rparticle::editor
