#include "graph/wiring.h"

#include <QMenu>
#include <algorithm>

#include "controls/theme.h"
#include "graph/node_search.h"

namespace rparticle::editor {
namespace {

std::string where_it_goes(Section section) {
    if (section == Section::Systems) return "A system goes into an emitter, which its particles then fire.";
    if (section == Section::Terrains)
        return "A terrain goes into a water, or a collider or an emitter of type terrain.";
    if (section == Section::Waters) return "A water goes into a buoyancy field, or a spray emitter.";
    if (kind_of(section)) return as_label(key_of(section)) + " go into a system.";
    return as_label(key_of(section)) + " go into the properties of other nodes, and this one has none.";
}

std::optional<size_t> choose_inlet(QWidget& parent, QPoint point, const Landing& landing) {
    if (landing.wires.size() == 1 || landing.wires[0].second.takes == Inlet::Takes::List) return 0;
    QMenu menu(&parent);
    menu.setToolTipsVisible(true);
    std::map<Path, QMenu*> menus;
    for (size_t index = 0; index < landing.wires.size(); ++index) {
        const Inlet& inlet = landing.wires[index].second;
        const QStringList names = as_menu_text(qt(inlet.label)).split(": ");
        QMenu*& owner = menus[parent_of(inlet.path)];
        if (owner == nullptr) owner = names.size() == 1 ? &menu : menu.addMenu(names.front());
        QAction* action = owner->addAction(names.back());
        action->setData(QVariant::fromValue(index));
        if (inlet.spec != nullptr) action->setToolTip(theme::plain_tip(qt(inlet.spec->help)));
    }
    const QAction* chosen = menu.exec(point);
    return chosen == nullptr ? std::nullopt : std::optional(chosen->data().value<size_t>());
}

std::vector<Recipe> recipes_for(const Json& root, const Catalog& catalog, const LooseWire& loose) {
    std::vector<Recipe> recipes = recipes_of(catalog);
    if (!loose.from && !loose.inlet) return recipes;
    Json trial = root;
    std::erase_if(recipes, [&](const Recipe& recipe) {
        const NodeRef node = add_node(trial, {recipe.section, recipe.name}, recipe.node);
        return landing_of(trial, catalog, loose, node).wires.empty();
    });
    return recipes;
}

void wire_to_systems(Json& root, const Catalog& catalog, const NodeRef& node, const std::set<NodeRef>& others) {
    for (const NodeRef& other : others) {
        for (const Inlet& inlet : inlets_of(root, catalog, other)) {
            if (inlet.takes == Inlet::Takes::List && !refusal(root, node, inlet)) connect(root, node, inlet);
        }
    }
}

}  // namespace

Landing landing_of(const Json& root, const Catalog& catalog, const LooseWire& loose, const NodeRef& node,
                   const Inlet* port) {
    const NodeRef from = loose.from.value_or(node);
    if (loose.inlet) port = &*loose.inlet;
    Landing landing;
    for (const Inlet& inlet : port != nullptr ? std::vector{*port} : inlets_of(root, catalog, node)) {
        if (port == nullptr && !takes_section(inlet, from.section)) continue;
        const bool is_known = inlet.takes != Inlet::Takes::Value || inlet.spec != nullptr;
        const std::optional<std::string> why =
            is_known ? refusal(root, from, inlet) : "The type of this node is not known.";
        if (!why) landing.wires.emplace_back(from, inlet);
        if (why && landing.refusal.empty()) landing.refusal = *why;
    }
    if (!landing.wires.empty()) landing.refusal.clear();
    if (landing.wires.empty() && landing.refusal.empty()) landing.refusal = where_it_goes(from.section);
    return landing;
}

void land(Session& session, QWidget& parent, QPoint point, const LooseWire& loose, const Landing& landing) {
    // The inlets point into it, and the session's may be replaced while the menu is open.
    [[maybe_unused]] const Catalog kept = session.catalog();
    const std::optional<size_t> choice = landing.wires.empty() ? std::nullopt : choose_inlet(parent, point, landing);
    if (!choice) return;
    const std::pair<NodeRef, Inlet>& wire = landing.wires[*choice];
    if (loose.pulled && loose.pulled->port == wire.second.path) return;
    session.edit("Connect", [&](Json& root) {
        if (loose.pulled) disconnect(root, *loose.pulled);
        connect(root, wire.first, wire.second);
    });
}

std::optional<NodeRef> add_by_search(Session& session, const GraphScene& scene, QWidget& parent, QPoint point,
                                     QPointF place, const LooseWire& loose) {
    const Catalog catalog = session.catalog();
    const std::optional<Recipe> recipe = choose_recipe(parent, point, recipes_for(session.json(), catalog, loose));
    if (!recipe) return std::nullopt;
    const bool is_wired = loose.from || loose.inlet;
    place -= QPointF(loose.inlet ? node_width : 0, is_wired ? NodeShape::title_height / 2 : 0);
    NodeRef added;
    session.begin_gesture();
    session.edit("Add " + noun_of(recipe->section), [&](Json& root) {
        Places places = scene.places();
        added = add_node(root, {recipe->section, recipe->name}, recipe->node);
        places[added] = {place.x(), place.y()};
        store_places(root, places);
        for (const Part& part : catalog.parts_of(root, added)) {
            if (part.type != nullptr) name_likely_nodes(root, part.path, *part.type);
        }
        if (!is_wired) wire_to_systems(root, catalog, added, session.selection());
    });
    if (is_wired) land(session, parent, point, loose, landing_of(session.json(), catalog, loose, added));
    session.end_gesture();
    session.select({added});
    return added;
}

}  // namespace rparticle::editor
