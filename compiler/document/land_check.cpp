#include "document/land_check.h"

#include <algorithm>

#include "document/node_check.h"

namespace rparticle {
namespace {

Node implied_node(const NodeType& type, std::string_view text, const Node& land, const Library& library) {
    Diagnostics none;
    Node node{.type = &type, .id = land.id, .label = land.label};
    check_node(read_json(text, "", none).value_or(Json()), {}, {.image_type = &library.base("image")},
               Reporter("", none), node);
    node.location = land.location;
    return node;
}

}  // namespace

Json with_usual_shading(Json land, const NodeType& type) {
    if (type.land == Landform::Terrain && land.is(Json::Kind::Object) && land.find("shading") == nullptr)
        land.set("shading", Json::object({{"type", Json::string("lit")}}));
    return land;
}

bool borrow(Node& node, const Lands& lands, const Reporter& reporter) {
    const bool is_afloat = std::ranges::count(node.type->properties, "water", &PropertySpec::name) > 0;
    const char* name = is_afloat ? "water" : "terrain";
    const Property id = node.property(name);
    std::vector<std::string> known;
    const std::optional<Node>* lender = nullptr;
    if (const auto section = lands.find(name); section != lands.end()) {
        for (const auto& [other, land] : section->second) {
            known.push_back(other);
            if (other == id.text) lender = &land;
        }
    }
    if (id.text.empty()) {
        reporter.warning(node.location, "it does nothing without a " + in_quotes(name));
    } else if (lender == nullptr) {
        reporter.unknown(id.location, name, id.text, known);
    }
    if (lender == nullptr || !lender->has_value()) return false;
    for (const Property& lent : node.lenders.emplace_back(**lender).properties) {
        if (std::ranges::count(node.type->borrows, lent.spec->name) == 0) continue;
        std::erase_if(node.properties, [&](const Property& own) { return own.spec->name == lent.spec->name; });
        node.properties.push_back(lent);
    }
    return true;
}

System system_that_draws(const Node& land, const Library& library) {
    System system{
        .node = implied_node(library.base("system"), R"({"lifetime": 1e17, "space": "local"})", land, library),
        .capacity = 1,
        .renderers = {land},
        .is_land = true};
    system.emitters = {implied_node(library.base("once"), "{}", land, library)};
    return system;
}

const Node* land_under(const Node& node, Landform wanted) {
    if (node.type->land == wanted) return &node;
    return node.lenders.empty() ? nullptr : land_under(node.lenders[0], wanted);
}

}  // namespace rparticle
