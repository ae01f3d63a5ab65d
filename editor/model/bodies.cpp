#include "model/bodies.h"

#include "document/text.h"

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

}  // namespace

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
