#include "inspector/parts.h"

#include <QCheckBox>
#include <QMenu>
#include <algorithm>

#include "controls/theme.h"
#include "document/effect.h"
#include "model/bodies.h"
#include "model/graph_edits.h"

namespace rparticle::editor {
namespace {

struct Group {
    QString title;
    bool starts_open = true;
    std::vector<PropertySpec> properties;
};

/// By the name of the built-in fragment, in the order that they are shown. The type's own come first.
constexpr std::array<std::tuple<std::string_view, const char*, bool>, 8> titles = {{{"sprung", "Springs", true},
                                                                                    {"scheduled", "Emission", true},
                                                                                    {"emitter", "Launch", true},
                                                                                    {"collider", "Contact", true},
                                                                                    {"renderer", "Material", true},
                                                                                    {"placed", "Placement", true},
                                                                                    {"confined", "Reach", false},
                                                                                    {"system", "Particles", true}}};

/// What an artist seldom needs is kept under "More".
bool is_rare(const Part& part, const std::string& name) {
    static const std::map<NodeKind, std::set<std::string_view>> rare = {
        {NodeKind::Emitter,
         {"per_metre", "outro", "loops", "lod", "placement", "places", "launch_offset", "stretch", "velocity",
          "radial_speed", "orbital_speed", "random_speed"}},
        {NodeKind::System, {"mass", "radius", "orientation", "tumble", "space"}},
        {NodeKind::Renderer,
         {"size", "color", "sort", "sort_passes", "layer", "sides", "camera_offset", "min_pixels", "pivot", "axis"}},
        {NodeKind::Trigger, {"min_speed", "collider", "limit", "inherit_size", "follow"}}};
    if (part.type != nullptr && part.type->land != Landform::None && (name == "size" || name == "pattern"))
        return name == "pattern";
    return rare.contains(part.kind) && rare.at(part.kind).contains(name) &&
           (part.type == nullptr || !part.type->lights);
}

std::vector<Group> groups_of(const Json& root, const Part& part) {
    std::vector<Group> groups(titles.size() + 2);
    for (size_t i = 0; i < titles.size(); ++i) groups[i + 1] = {std::get<1>(titles.at(i)), std::get<2>(titles.at(i))};
    groups.back() = {"More", false};
    for (const PropertySpec& spec : part.properties) {
        if (part.type->land != Landform::None && spec.name == "strokes") continue;
        const auto declarer = std::ranges::find_if(part.type->fragments, [&](const auto& fragment) {
            return std::ranges::count(fragment->properties, spec.name, &PropertySpec::name) > 0;
        });
        const std::string stem =
            (*declarer)->is_built_in ? std::filesystem::path((*declarer)->file).stem().string() : "";
        const auto* const title = std::ranges::find(titles, stem, [](const auto& entry) { return std::get<0>(entry); });
        const size_t index = title == titles.end() ? 0 : title - titles.begin() + 1;
        Group& group = (*declarer)->is_built_in && is_rare(part, spec.name) ? groups.back() : groups[index];
        group.properties.push_back(spec);
        group.starts_open = group.starts_open || find(root, part.path / spec.name) != nullptr;
    }
    std::erase_if(groups, [](const Group& group) { return group.properties.empty(); });
    return groups;
}

void add_properties(Session& session, QVBoxLayout& column, const Part& part) {
    for (Group& group : groups_of(session.json(), part)) {
        const auto fill = [&session, path = part.path, kind = part.kind,
                           properties = std::move(group.properties)](QVBoxLayout& inner) {
            for (const PropertySpec& spec : properties)
                inner.addWidget(make_row(session, {path / spec.name, spec, kind, kind == NodeKind::Subeffect}));
        };
        if (group.title.isEmpty() || (part.path.size() > 2 && group.title != "More")) {
            fill(column);
        } else {
            const Fold::Style style = group.title == "More" ? Fold::Style::Open : Fold::Style::Heading;
            column.addWidget(new Fold(group.title, qt(kind_name(part.kind)) + " " + group.title,
                                      group.starts_open ? style : Fold::Style::Closed, fill));
        }
    }
}

void fill_part_menu(Session& session, QMenu& menu, const Path& path) {
    const Json* parent = find(session.json(), parent_of(path));
    for (const int places : {-1, 1}) {
        const auto move = [&session, path, places] {
            session.edit("Reorder", [&](Json& root) { move_item(root, path, places); });
        };
        menu.addAction(theme::icon(places < 0 ? "up" : "down"), places < 0 ? "Move Up" : "Move Down", &session, move)
            ->setEnabled(parent != nullptr && parent->is(Json::Kind::Array));
    }
    menu.addAction(theme::icon("delete"), "Remove", &session,
                   [&session, path] { session.edit("Remove", [&](Json& root) { remove_part(root, path); }); });
}

void add_inner_part(Session& session, QVBoxLayout& column, const Path& path, NodeKind kind) {
    const Part part = session.catalog().part(session.json(), path, kind);
    const QString noun = kind == NodeKind::Shading ? "Step" : qt(as_label(kind_name(kind)));
    auto* fold = new Fold(noun, noun, Fold::Style::Heading, [&session, path, kind](QVBoxLayout& inner) {
        add_part_controls(session, inner, session.catalog().part(session.json(), path, kind));
    });
    if (std::ranges::count(typed_kinds, kind) > 0) fold->heading().addWidget(make_type_combo(session, part), 4);
    auto* enabled = new QCheckBox;
    enabled->setToolTip("On or off");
    enabled->setChecked(is_enabled(session.json(), path));
    QObject::connect(enabled, &QCheckBox::clicked, &session, [&session, path](bool is_on) {
        session.edit(is_on ? "Unmute" : "Mute", [&](Json& root) { set_enabled(root, path, is_on); });
    });
    fold->heading().addWidget(enabled);
    fold->heading().addWidget(make_menu_button("more", "Move or remove",
                                               [&session, path](QMenu& menu) { fill_part_menu(session, menu, path); }));
    column.addWidget(fold);
}

void fill_types(Session& session, QMenu& menu, const Path& list, NodeKind kind) {
    for (const std::string& name : session.catalog().library().type_names(kind)) {
        const auto add = [&session, list, kind, name] {
            const NodeType* type = session.catalog().library().find(kind, name);
            session.edit("Add " + name, [&](Json& root) {
                // The billboard that a system has without saying so stays.
                if (kind == NodeKind::Renderer && find(root, list) == nullptr) put(root, list, Json::object());
                if (type != nullptr) name_likely_nodes(root, add_part(root, list, new_part(root, *type)), *type);
                if (type != nullptr && kind == NodeKind::Solver) suit_solver(root, parent_of(list), *type);
            });
        };
        menu.addAction(as_menu_text(qt(as_label(name))), &session, add)
            ->setToolTip(theme::plain_tip(qt(session.catalog().library().find(kind, name)->help)));
    }
}

void fill_parents(Session& session, QMenu& menu, const Path& list) {
    const Inlet inlet{list, Inlet::Takes::Trigger};
    for (const NodeRef& system : nodes_of(session.json(), Section::Systems)) {
        const std::optional<std::string> why = refusal(session.json(), system, inlet);
        QAction* action = menu.addAction(as_menu_text(qt(system.id)), &session, [&session, system, inlet] {
            session.edit("Add trigger", [&](Json& root) { connect(root, system, inlet); });
        });
        action->setEnabled(!why);
        action->setToolTip(qt(why.value_or("Its particles fire this emitter.")));
    }
}

void fill_states(Session& session, QMenu& menu, const NodeRef& from) {
    for (const NodeRef& to : nodes_of(session.json(), Section::States)) {
        menu.addAction("To " + as_menu_text(qt(to.id)), &session, [&session, from, to] {
            session.edit("Add transition", [&](Json& root) { add_transition(root, from, to); });
        });
    }
}

void add_inner_parts(Session& session, QVBoxLayout& column, const Path& list, NodeKind kind) {
    const bool is_implied = kind == NodeKind::Renderer && find(session.json(), list) == nullptr;
    for (const Path& path : is_implied ? std::vector<Path>{list} : parts_at(session.json(), list))
        add_inner_part(session, column, path, kind);
    if (kind == NodeKind::Solver && find(session.json(), list) != nullptr) return;
    const QString text = "Add " + (kind == NodeKind::Shading ? "shading step" : qt(kind_name(kind)));
    const auto fill = [&session, list, kind](QMenu& menu) {
        if (kind == NodeKind::Transition) return fill_states(session, menu, {Section::States, list[1]});
        kind == NodeKind::Trigger ? fill_parents(session, menu, list) : fill_types(session, menu, list, kind);
    };
    column.addWidget(make_menu_button("add", text, fill, text));
}

}  // namespace

QComboBox* make_type_combo(Session& session, const Part& part) {
    QComboBox* combo = make_combo();
    combo->setObjectName(qt(kind_name(part.kind)) + " type");
    for (const std::string& name : session.catalog().library().type_names(part.kind)) {
        combo->addItem(qt(as_label(name)), qt(name));
        combo->setItemData(combo->count() - 1,
                           theme::plain_tip(qt(session.catalog().library().find(part.kind, name)->help)),
                           Qt::ToolTipRole);
    }
    combo->setPlaceholderText(qt(text_at(session.json(), part.path / "type")) + " (unknown)");
    combo->setCurrentIndex(part.type == nullptr ? -1 : combo->findData(qt(part.type->name)));
    if (part.type != nullptr) combo->setToolTip(theme::plain_tip(qt(part.type->help)));
    QObject::connect(combo, &QComboBox::activated, &session, [&session, combo, path = part.path, kind = part.kind] {
        const std::string name = combo->currentData().toString().toStdString();
        session.edit("Change type", [&](Json& root) {
            change_type(root, session.catalog(), session.catalog().part(root, path, kind), name);
        });
    });
    return combo;
}

void add_unknown_members(Session& session, QVBoxLayout& column, const Path& object,
                         const std::vector<std::string>& known) {
    const Json* found = find(session.json(), object);
    if (found == nullptr || !found->is(Json::Kind::Object)) return;
    for (const Json& member : found->items) {
        if (std::ranges::count(known, member.key) > 0) continue;
        QHBoxLayout* line = line_in(column);
        line->addWidget(
            make_note(qt(in_quotes(member.key)) + " is not understood, and is kept as it is.", theme::warning), 1);
        line->addWidget(make_button("delete", "Remove it", [&session, path = object / member.key] {
            session.edit("Remove", [&](Json& root) { erase(root, path); });
        }));
    }
}

void add_part_controls(Session& session, QVBoxLayout& column, const Part& part) {
    std::vector<std::string> known = {"type", "enabled", "seed"};
    std::ranges::transform(part.properties, std::back_inserter(known), &PropertySpec::name);
    if (part.type != nullptr) add_properties(session, column, part);
    const bool is_light = part.type != nullptr && part.type->lights;
    for (const auto& [outer, key, inner] : inner_parts) {
        if (part.kind == outer && !is_light)
            add_inner_parts(session, column, part.path / known.emplace_back(key), inner);
    }
    if (part.kind == NodeKind::Subeffect) known.emplace_back("parameters");
    if (part.kind == NodeKind::System)
        known.insert(known.end(), {"emitters", "fields", "colliders", "handlers", "capacity"});
    add_unknown_members(session, column, part.path, known);
}

}  // namespace rparticle::editor
