#include "model/bodies.h"

#include <algorithm>

#include "document/text.h"
#include "model/values.h"

namespace rparticle::editor {
namespace {

const NodeType* built_in_type(const Json& root, const Path& node, NodeKind kind) {
    static const Library library;
    return library.find(kind, lower_case(text_at(root, node / "type")));
}

void draw_with(Json& root, const Path& system, const char* renderer) {
    if (find(root, system / "render") != nullptr) return;
    put(root, system / "render",
        Json::object({{"type", Json::string(renderer)}, {"shading", literal(R"({"type": "lit"})")}}));
    if (find(root, system / "size") == nullptr && std::string_view(renderer) == "lines")
        put(root, system / "size", literal("0.02"));
}

std::span<const Json> pieces_of(const Json& root, const Path& rig) {
    const NodeType* type = built_in_type(root, rig, NodeKind::Emitter);
    if (type == nullptr || type->body != Body::Rig) return {};
    const auto spec = std::ranges::find(type->properties, "pieces", &PropertySpec::name);
    return value_or_default(root, rig / "pieces", *spec).items;
}

bool can_break(const Json& json) {
    return json.key.starts_with("break_") || std::ranges::any_of(json.items, can_break);
}

}  // namespace

std::string likely_event(const Json& root, const Path& system) {
    for (const Json& id : items_at(root, system / "emitters")) {
        if (std::ranges::any_of(items_at(root, {"emitters", id.text}), can_break)) return "break";
    }
    const bool has_pairs = lower_case(text_at(root, system / "solver" / "type")) == "rigid";
    return has_pairs || !items_at(root, system / "colliders").empty() ? "collision" : "death";
}

std::vector<std::string> piece_names(const Json& root, const Path& rig) {
    std::vector<std::string> names;
    for (const Json& piece : pieces_of(root, rig)) {
        if (std::string name = text_at(piece, {"name"}); !name.empty()) names.push_back(std::move(name));
    }
    return names;
}

Json new_piece(const Json& root, const Path& rig) {
    const std::span<const Json> pieces = pieces_of(root, rig);
    const std::vector<std::string> names = piece_names(root, rig);
    size_t number = pieces.size() + 1;
    while (std::ranges::count(names, "piece " + std::to_string(number)) > 0) ++number;
    const Json* last = pieces.empty() ? nullptr : pieces.back().find("position");
    std::vector<double> place =
        last == nullptr ? std::vector<double>() : typical_numbers(root, *last, PropertyType::Vector);
    place.resize(3);
    place[1] -= 0.3;
    return Json::object({{"name", Json::string("piece " + std::to_string(number))}, {"position", numbers_json(place)}});
}

Json new_joint(const Json& root, const Path& rig) {
    const std::span<const Json> pieces = pieces_of(root, rig);
    if (pieces.size() < 2) return Json::object();
    const Json& holder = pieces.rbegin()[1];
    Json joint = Json::object(
        {{"piece", Json::string(text_at(pieces.back(), {"name"}))}, {"to", Json::string(text_at(holder, {"name"}))}});
    if (const Json* place = holder.find("position")) joint.set("position", *place);
    return joint;
}

void start_body(Json& emitter, const NodeType& type) {
    for (const char* key : {"rate", "speed", "spread"}) emitter.erase(key);
    if (emitter.find("position") == nullptr) emitter.set("position", literal("[0, 1.2, 0]"));
    if (type.body == Body::Sheet) emitter.set("held", Json::string("top"));
    // One that is dropped quite straight lands on its feet, and stands.
    if (type.name == "ragdoll") emitter.set("tumble", literal("[-40, 20, 25]"));
}

void suit_body(Json& root, const Path& system, const Path& emitter) {
    const NodeType* type = built_in_type(root, emitter, NodeKind::Emitter);
    if (type == nullptr || type->body == Body::None || items_at(root, system / "emitters").size() > 1) return;
    if (find(root, system / "solver") == nullptr) put(root, system / "solver" / "type", Json::string(type->solver));
    if (find(root, system / "render") == nullptr && root.find("loop") == nullptr)
        put(root, system / "lifetime", Json::string("effect"));
    draw_with(root, system, type->solver == "rigid" ? "piece" : type->body == Body::Rope ? "lines" : "surface");
}

void suit_goal(Json& root, const Path& system, const Path& field) {
    const NodeType* type = built_in_type(root, field, NodeKind::Field);
    if (type != nullptr && !type->solver.empty() && find(root, system / "solver") == nullptr)
        put(root, system / "solver" / "type", Json::string(type->solver));
}

void suit_solver(Json& root, const Path& system, const NodeType& solver) {
    if (solver.solver == "rigid") draw_with(root, system, "piece");
}

}  // namespace rparticle::editor
