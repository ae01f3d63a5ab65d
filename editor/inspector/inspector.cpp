#include "inspector/inspector.h"

#include <fmt/core.h>

#include <QLineEdit>
#include <QScrollBar>
#include <QTimer>
#include <algorithm>
#include <cmath>

#include "controls/theme.h"
#include "document/effect.h"
#include "inspector/parts.h"
#include "model/graph_edits.h"
#include "model/transfer.h"
#include "rpfx/container.h"

namespace rparticle::editor {
namespace {

PropertySpec limited(PropertySpec spec, double lowest, double highest = INFINITY) {
    spec.lowest = lowest;
    spec.highest = highest;
    return spec;
}

/// Without a number, the property is left out of the file.
PropertySpec optional_number(const std::string& name, const std::string& word, const std::string& help,
                             const std::string& unit = "") {
    PropertySpec spec = spec_for(name, PropertyType::Float, '"' + word + '"', help, unit);
    spec.words = {{word, 0}};
    return spec;
}

void add_constants(Session& session, QVBoxLayout& column, const Path& object, const std::vector<PropertySpec>& specs) {
    for (const PropertySpec& spec : specs)
        column.addWidget(make_row(session, {.path = object / spec.name, .spec = spec, .is_constant = true}));
}

/// What a parameter of a type holds, and what that is by default.
std::pair<PropertyType, const char*> shape_of_parameter(const std::string& type) {
    const std::map<std::string, std::pair<PropertyType, const char*>> shapes = {
        {"int", {PropertyType::Integer, "0"}},
        {"bool", {PropertyType::Bool, "false"}},
        {"position", {PropertyType::Vector, "[0, 0, 0]"}},
        {"direction", {PropertyType::Vector, "[0, 1, 0]"}},
        {"color", {PropertyType::Color, "[1, 1, 1, 1]"}}};
    return shapes.contains(type) ? shapes.at(type) : std::pair(PropertyType::Float, "0");
}

std::vector<std::string> effect_keys() {
    std::vector<std::string> keys = {"rparticle", "name", "seed",      "duration", "loop",   "intro",
                                     "prewarm",   "step", "fragments", "view",     "editor", "$schema"};
    std::ranges::transform(all_sections, std::back_inserter(keys), key_of);
    return keys;
}

/// The keys of a part that have no row, which would follow them by itself.
std::string other_members(const Json& root, const Part& part) {
    std::string keys;
    for (const Json& member : items_at(root, part.path)) {
        const bool has_row = member.key == "capacity" || (member.key == "render" && member.is(Json::Kind::Object));
        if (!has_row && std::ranges::count(part.properties, member.key, &PropertySpec::name) == 0)
            keys += member.key + ',';
    }
    return keys;
}

}  // namespace

Inspector::Inspector(Session& session, QWidget* parent) : QScrollArea(parent), session_(session) {
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(300);
    for (const auto signal : {&Session::changed, &Session::selection_changed})
        connect(&session, signal, this, &Inspector::follow);
    connect(&session, &Session::revealed, this, &Inspector::reveal);
    follow();
}

std::optional<NodeRef> Inspector::shown_node() const {
    return session_.selection().size() == 1 ? std::optional(*session_.selection().begin()) : std::nullopt;
}

std::string Inspector::shape() const {
    const Json& root = session_.json();
    const std::optional<NodeRef> node = shown_node();
    std::string text = std::to_string(session_.selection().size());
    if (!node) {
        const std::vector<std::string> known = effect_keys();
        for (const Json& member : root.items) text += std::ranges::count(known, member.key) > 0 ? "" : member.key + ',';
        return text;
    }
    text += key_of(node->section) + node->id + text_at(root, node->path() / "type");
    if (node->section == Section::Subeffects) text += text_at(root, node->path() / "file");
    if (node->section == Section::Ramps) text += is_gradient(session_, *node) ? "gradient" : "curve";
    for (const Part& part : session_.catalog().parts_of(root, *node)) {
        if (part.kind == NodeKind::Image || (part.type == nullptr && !part.properties.empty())) continue;
        // Writing to the billboard that a system has without saying so must not end a drag.
        const bool is_implied =
            part.path.back() == "render" && part.type != nullptr && part.type->name == default_renderer;
        if (!is_implied) text += fmt::format("|{} {}", part.path.back(), static_cast<const void*>(part.type));
        text += is_enabled(root, part.path) ? "" : "off";
        text += other_members(root, part);
    }
    return text;
}

void Inspector::follow() {
    if (std::string now = shape(); now == std::exchange(shape_, now)) return;
    const std::optional<NodeRef> node = shown_node();
    const int scrolled = node == std::exchange(node_, node) ? verticalScrollBar()->value() : 0;
    auto* page = new QWidget;
    QVBoxLayout* column = column_in(*page);
    column->setContentsMargins(8, 8, 4, 8);
    if (node) {
        add_node(*column, *node);
    } else if (session_.selection().empty()) {
        add_effect(*column);
    } else {
        column->addWidget(
            make_note(QString("%1 nodes are selected.").arg(session_.selection().size()), theme::faint_text));
    }
    column->addStretch();
    // One of its controls may be why this runs.
    if (QWidget* old = takeWidget()) {
        old->hide();
        old->deleteLater();
    }
    setWidget(page);
    QTimer::singleShot(0, page, [this, scrolled] { verticalScrollBar()->setValue(scrolled); });
}

void Inspector::reveal(const Path& path) {
    const auto find_row = [&]() -> QWidget* {
        for (QWidget* child : widget()->findChildren<QWidget*>()) {
            if (const auto* row = dynamic_cast<Row*>(child);
                row != nullptr && row->isVisibleTo(widget()) && starts_with(path, row->path()))
                return child;
        }
        return nullptr;
    };
    for (QWidget* child : widget()->findChildren<QWidget*>()) {
        if (auto* fold = dynamic_cast<Fold*>(child); fold != nullptr && path.size() > 2 && find_row() == nullptr)
            fold->set_open(true);
    }
    if (QWidget* row = find_row()) QTimer::singleShot(1, row, [this, row] { ensureWidgetVisible(row); });
}

void Inspector::add_effect(QVBoxLayout& column) {
    column.addWidget(make_note("The effect as a whole. Select a node to see its own properties.", theme::faint_text));
    QLineEdit* name = make_text_field(
        session_, [this] { return text_at(session_.json(), {"name"}); },
        [this](const std::string& text) { session_.set("Change name", {"name"}, Json::string(text)); });
    name->setPlaceholderText("Its name, for people");
    column.addWidget(name);
    add_constants(session_, column, {},
                  {limited(optional_number("duration", "endless", "When the emitters stop, or start over.", "s"), 0.02),
                   spec_for("loop", PropertyType::Bool, "false",
                            "The emitters start over after the duration. Living particles go on."),
                   limited(spec_for("intro", PropertyType::Float, "0",
                                    "The time that a loop goes back to, so that what is before it plays once.", "s"),
                           0),
                   limited(spec_for("prewarm", PropertyType::Float, "0",
                                    "It starts as if it had played for this long already.", "s"),
                           0),
                   limited(spec_for("step", PropertyType::Float, "0.0166667",
                                    "How much time one step of the simulation takes.", "s"),
                           rpfx::min_step_seconds, rpfx::max_step_seconds),
                   limited(spec_for("seed", PropertyType::Integer, "0",
                                    "Each gives other random numbers. Play > Contact Sheet shows several."),
                           0, UINT32_MAX)});
    add_unknown_members(session_, column, {}, effect_keys());
}

void Inspector::add_heading(QVBoxLayout& column, const NodeRef& node) {
    QHBoxLayout* line = line_in(column);
    auto* icon = new QLabel;
    icon->setPixmap(
        theme::icon(qt(noun_of(node.section)), color_of(node.section)).pixmap(QSize(18, 18), devicePixelRatioF()));
    icon->setToolTip(qt(as_label(noun_of(node.section))));
    line->addWidget(icon);
    line->addSpacing(4);
    line->addWidget(
        make_text_field(
            session_, [node] { return node.id; }, [this, node](const std::string& id) { session_.rename(node, id); }),
        1);

    // Those of its properties are shown at their rows.
    QLabel* problems = make_note({}, theme::error);
    const auto refresh = [this, problems, node] {
        QStringList messages;
        for (const Problem& problem : session_.problems()) {
            const Json* place = editor::find(session_.json(), problem.path);
            const bool is_of_part =
                problem.path.size() == 2 || (place != nullptr && (place->find("type") != nullptr ||
                                                                  place->key == "type" || place->key == "render"));
            const bool is_of_list =
                problem.path.size() > 2 && node_at(Path(problem.path.begin() + 2, problem.path.end())).has_value();
            if (node_at(problem.path) == node && (is_of_part || is_of_list))
                messages << qt(as_label(problem.diagnostic.message));
        }
        problems->setText(messages.join('\n'));
        problems->setVisible(!messages.isEmpty());
    };
    column.addWidget(problems);
    connect(&session_, &Session::problems_changed, problems, refresh);
    refresh();
}

void Inspector::add_node(QVBoxLayout& column, const NodeRef& node) {
    add_heading(column, node);
    if (node.section == Section::Ramps) column.addWidget(make_ramp_editor(session_, node));
    if (node.section == Section::Parameters) add_parameter(column, node);
    if (node.section == Section::Anchors) {
        add_constants(
            session_, column, node.path(),
            {spec_for("position", PropertyType::Vector, "[0, 0, 0]",
                      "Where it is in the effect, until the game moves it.", "m"),
             spec_for("rotation", PropertyType::Vector, "[0, 0, 0]", "About X, then Y, then Z.", "degrees"),
             limited(spec_for("scale", PropertyType::Float, "1", "Multiplies the lengths and speeds of what is on it."),
                     0.001, 1000)});
    }
    const std::optional<NodeKind> kind = kind_of(node.section);
    if (!kind) return;
    const Part part = session_.catalog().part(session_.json(), node.path(), *kind);
    if (node.section == Section::Terrains)
        column.addWidget(make_note("Choose a brush in the viewport to paint it.", theme::faint_text));
    if (std::ranges::count(wired_kinds, kind) > 0) {
        column.addWidget(make_type_combo(session_, part));
        if (part.type != nullptr) column.addWidget(make_note(qt(part.type->help), theme::faint_text));
    }
    add_part_controls(session_, column, part);
    if (kind == NodeKind::Subeffect) add_overrides(column, node);
    if (kind == NodeKind::System) add_system_extras(column, node);
}

void Inspector::add_parameter(QVBoxLayout& column, const NodeRef& node) {
    column.addWidget(
        make_note("The game sets this by its name. Try other values in the Parameters panel.", theme::faint_text));
    const std::string type = lower_case(text_at(session_.json(), node.path() / "type", "float"));
    QComboBox* types = make_combo();
    for (const char* name : {"float", "int", "bool", "position", "direction", "color"})
        types->addItem(qt(as_label(name)), name);
    types->setCurrentIndex(types->findData(qt(type)));
    connect(types, &QComboBox::activated, this, [this, types, node, type] {
        const std::string chosen = types->currentData().toString().toStdString();
        if (chosen != type) session_.set("Change type", node.path(), Json::object({{"type", Json::string(chosen)}}));
    });
    column.addWidget(types);
    const auto [shape, usual] = shape_of_parameter(type);
    add_constants(session_, column, node.path(),
                  {spec_for("default", shape, usual, "What it is until the game sets it.")});
    if (shape == PropertyType::Bool) return;
    add_constants(
        session_, column, node.path(),
        {optional_number("min", "none", "The game's values are kept above this."),
         optional_number("max", "none", "And below this, which also bounds the capacity that the effect needs.")});
}

void Inspector::add_overrides(QVBoxLayout& column, const NodeRef& subeffect) {
    const Json inner =
        read_subeffect(session_.file().parent_path(), text_at(session_.json(), subeffect.path() / "file"));
    if (!items_at(inner, {"parameters"}).empty()) column.addWidget(make_note("Its parameters", theme::faint_text));
    for (const Json& parameter : items_at(inner, {"parameters"})) {
        const auto [shape, usual] = shape_of_parameter(lower_case(text_at(parameter, {"type"})));
        PropertySpec spec = spec_for(parameter.key, shape, usual, "A constant, or a parameter of this effect.");
        if (const Json* given = parameter.find("default")) spec.default_value = *given;
        column.addWidget(
            make_row(session_, {subeffect.path() / "parameters" / parameter.key, spec, NodeKind::Subeffect}));
    }
}

void Inspector::add_system_extras(QVBoxLayout& column, const NodeRef& node) {
    column.addWidget(new Fold("Capacity and order", "capacity", Fold::Style::Closed, [this, node](QVBoxLayout& inner) {
        PropertySpec capacity =
            limited(spec_for("capacity", PropertyType::Integer, R"("automatic")",
                             "The most particles that can live at once. Reset, it is worked out for you."),
                    0, rpfx::max_capacity);
        capacity.words = {{"automatic", 1000}};
        add_constants(session_, inner, node.path(), {capacity});
        QHBoxLayout* line = line_in(inner);
        QLabel* order = make_note({}, theme::faint_text);
        const auto refresh = [this, order, node] {
            const std::vector<NodeRef> systems = nodes_of(session_.json(), Section::Systems);
            order->setText(QString("Drawn as number %1 of %2")
                               .arg(std::ranges::find(systems, node) - systems.begin() + 1)
                               .arg(systems.size()));
        };
        connect(&session_, &Session::changed, order, refresh);
        refresh();
        line->addWidget(order, 1);
        for (const int places : {-1, 1}) {
            line->addWidget(
                make_button(places < 0 ? "up" : "down",
                            places < 0 ? "Draw it earlier" : "Draw it later, over the others", [this, node, places] {
                                session_.edit("Reorder", [&](Json& root) { move_item(root, node.path(), places); });
                            }));
        }
    }));
}

}  // namespace rparticle::editor
