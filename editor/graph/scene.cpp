#include "graph/scene.h"

#include <QStringList>
#include <algorithm>
#include <cmath>
#include <ranges>

#include "document/effect.h"
#include "document/text.h"

namespace rparticle::editor {
namespace {

using Takes = Inlet::Takes;

/// A wire from nowhere is a stub this long.
constexpr double stub_length = 70;
constexpr double note_corner = 16;

QColor color_of(const Inlet& inlet) {
    for (const Section section : all_sections | std::views::reverse) {
        if (takes_section(inlet, section)) return color_of(section);
    }
    return {};
}

/// The rest show once they are wired.
bool is_always_shown(const Inlet& inlet) {
    if (inlet.takes == Takes::List) return inlet.path.back() != "handlers";
    if (inlet.takes == Takes::Trigger) return true;
    if (inlet.takes == Takes::Node) return inlet.path.size() == 3;
    return inlet.path.size() == 3 && inlet.owner == NodeKind::System &&
           (inlet.path.back() == "size" || inlet.path.back() == "color");
}

/// States have a diagram of their own.
std::vector<NodeRef> drawn_nodes(const Json& root) {
    std::vector<NodeRef> nodes = nodes_of(root);
    std::erase_if(nodes, [](const NodeRef& node) { return node.section == Section::States; });
    return nodes;
}

QString renderers_of(const Json& root, const NodeRef& system) {
    if (find(root, system.path() / "render") == nullptr) return default_renderer;
    QStringList types;
    for (const Path& renderer : parts_at(root, system.path() / "render"))
        types << qt(text_at(root, renderer / "type", default_renderer));
    types.removeDuplicates();
    return types.isEmpty() ? "not drawn" : types.join(" + ");
}

QString summary_of(const Json& root, const Library& library, const NodeRef& node) {
    const auto value = [&](const char* key) {
        const Json* found = find(root, node.path() / key);
        return found == nullptr ? QString() : describe_value(*found);
    };
    if (node.section == Section::Parameters) return value("default");
    if (node.section == Section::Subeffects) return value("file").section('/', -1).remove(".rparticle");
    if (node.section != Section::Emitters) return {};
    const std::vector<Path> triggers = parts_at(root, node.path() / "trigger");
    if (!triggers.empty()) return "on " + qt(text_at(root, triggers[0] / "on"));
    const NodeType* type = library.find(NodeKind::Emitter, lower_case(text_at(root, node.path() / "type")));
    QStringList parts;
    if (type != nullptr && type->body != Body::None && find(root, node.path() / "bursts") == nullptr)
        parts << "one at the start";
    if (!value("rate").isEmpty() && value("rate") != "0") parts << value("rate") + " a second";
    if (const size_t bursts = items_at(root, node.path() / "bursts").size(); bursts > 0)
        parts << (bursts == 1 ? "a burst" : QString("%1 bursts").arg(bursts));
    return parts.isEmpty() && value("per_metre").isEmpty() ? "no rate and no bursts" : parts.join(", ");
}

NodeShape shape_of(const Session& session, const NodeRef& node, const std::set<Path>& wired) {
    const Json& root = session.json();
    NodeShape shape{.ref = node,
                    .type = qt(text_at(root, node.path() / "type")),
                    .summary = summary_of(root, session.catalog().library(), node),
                    .is_muted = !is_enabled(root, node.path()),
                    .is_solo = session.solo().contains(node),
                    .is_gradient = node.section == Section::Ramps && is_gradient(session, node)};
    if (node.section == Section::Systems) shape.summary = renderers_of(root, node);
    if (node.section == Section::Terrains || node.section == Section::Waters) shape.type = qt(noun_of(node.section));
    const auto is_order = [&](const Wire& wire) { return wire.from == node && wire.to.section == Section::States; };
    if (node.section == Section::Emitters && std::ranges::any_of(session.wires(), is_order))
        shape.summary = "run by the script";
    for (Inlet& inlet : inlets_of(root, session.catalog(), node)) {
        const bool is_wired = wired.contains(inlet.path);
        if (is_wired || is_always_shown(inlet)) shape.ports.push_back({inlet, color_of(inlet), is_wired});
    }
    return shape;
}

bool is_near(const QPainterPath& curve, QPointF point, double reach) {
    if (!curve.controlPointRect().adjusted(-reach, -reach, reach, reach).contains(point)) return false;
    QPainterPathStroker stroker;
    stroker.setWidth(reach);
    return stroker.createStroke(curve).contains(point);
}

Hit hit_ports(const NodeShape& node, size_t index, QPointF point, double reach) {
    const auto is_at = [&](QPointF port) {
        return std::abs(port.x() - point.x()) <= reach && std::abs(port.y() - point.y()) <= NodeShape::row_height / 2;
    };
    if (is_at(node.outlet())) return {Hit::Kind::Outlet, index};
    for (size_t port = 0; port < node.ports.size(); ++port) {
        if (is_at(node.inlet(port))) return {Hit::Kind::Inlet, index, port};
    }
    return node.box().contains(point) ? Hit{Hit::Kind::Node, index} : Hit{};
}

}  // namespace

double NodeShape::height() const {
    if (ref.section == Section::Ramps) return title_height + picture_height;
    const size_t rows = ports.size() + (summary.isEmpty() ? 0 : 1);
    return title_height + (rows == 0 ? 0 : static_cast<double>(rows) * row_height + 6);
}

QPointF NodeShape::inlet(size_t port) const {
    return place + QPointF(0, title_height + 3 + (static_cast<double>(port) + 0.5) * row_height);
}

QPainterPath wire_curve(QPointF from, QPointF to) {
    const double across = to.x() - from.x();
    const QPointF pull(across > 0 ? std::clamp(across / 2, 30.0, 200.0) : std::min(50 - across / 4, 160.0), 0);
    QPainterPath curve(from);
    curve.cubicTo(from + pull, to - pull, to);
    return curve;
}

QRectF box_of(const Note& note) {
    return {note.place[0], note.place[1], std::max(note.size[0], 60.0), std::max(note.size[1], 30.0)};
}

void GraphScene::follow(const Session& session) {
    std::set<Path> wired;
    for (const Wire& wire : session.wires()) wired.insert(wire.port);
    nodes.clear();
    indices_.clear();
    for (const NodeRef& node : drawn_nodes(session.json())) {
        indices_[node] = nodes.size();
        nodes.push_back(shape_of(session, node, wired));
    }
    wires.clear();
    for (const Wire& wire : session.wires()) {
        if (wire.to.section == Section::States) continue;
        std::vector<NodeShape::Port>& ports = nodes[indices_.at(wire.to)].ports;
        const auto port = static_cast<size_t>(
            std::ranges::find(ports, wire.port, [](const auto& p) { return p.inlet.path; }) - ports.begin());
        if (port == ports.size())
            ports.push_back({{wire.port, Takes::Value, as_label(wire.port.back())}, color_of(Section::Ramps), true});
        const auto from = indices_.find(wire.from);
        wires.push_back(
            {wire, from == indices_.end() ? std::nullopt : std::optional(from->second), indices_.at(wire.to), port});
    }
    for (const Problem& problem : session.problems()) {
        const auto found = indices_.find(node_at(problem.path).value_or(NodeRef()));
        if (found != indices_.end())
            nodes[found->second].fault =
                std::max(nodes[found->second].fault, std::optional(problem.diagnostic.severity));
    }
    notes = notes_of(session.json());
    place_nodes(session);
}

void GraphScene::place_nodes(const Session& session) {
    Places given = stored_places(session.json());
    const auto is_gone = [&](const auto& entry) { return !indices_.contains(entry.first); };
    std::erase_if(given, is_gone);
    for (const NodeShape& node : nodes) {
        if (given.contains(node.ref)) continue;
        // One that comes as another goes has been renamed.
        if (!found_places_.contains(node.ref) && std::ranges::count_if(found_places_, is_gone) == 1)
            found_places_[node.ref] = std::ranges::find_if(found_places_, is_gone)->second;
        if (const auto found = found_places_.find(node.ref); found != found_places_.end()) given.insert(*found);
    }
    std::erase_if(found_places_, is_gone);
    for (const auto& [node, place] : arranged(session, given)) {
        nodes[indices_.at(node)].place = {place[0], place[1]};
        if (!given.contains(node)) found_places_[node] = place;
    }
}

Places GraphScene::arranged(const Session& session, const Places& given) const {
    return arrange(
        drawn_nodes(session.json()), session.wires(),
        [&](const NodeRef& node) { return nodes[indices_.at(node)].height(); }, given);
}

Places GraphScene::tidy_places(const Session& session) const {
    return arranged(session, {});
}

const NodeShape* GraphScene::find(const NodeRef& ref) const {
    const auto found = indices_.find(ref);
    return found == indices_.end() ? nullptr : &nodes[found->second];
}

Hit GraphScene::hit(QPointF point, double reach) const {
    for (size_t index = nodes.size(); index-- > 0;) {
        if (const Hit found = hit_ports(nodes[index], index, point, reach); found.is_on_node()) return found;
    }
    for (size_t index = 0; index < wires.size(); ++index) {
        if (is_near(curve_of(wires[index]), point, reach)) return {Hit::Kind::Wire, index};
    }
    for (size_t index = notes.size(); index-- > 0;) {
        const QRectF box = box_of(notes[index]);
        if (box.contains(point))
            return {(box.bottomRight() - point).manhattanLength() < 1.5 * note_corner ? Hit::Kind::NoteCorner
                                                                                      : Hit::Kind::Note,
                    index};
    }
    return {};
}

QPainterPath GraphScene::curve_of(const WireShape& wire) const {
    const QPointF end = nodes[wire.to].inlet(wire.port);
    return wire_curve(wire.from ? nodes[*wire.from].outlet() : end - QPointF(stub_length, 0), end);
}

QRectF GraphScene::bounds(const std::set<NodeRef>& some) const {
    QRectF all;
    for (const NodeShape& node : nodes) {
        if (some.empty() || some.contains(node.ref)) all |= node.box();
    }
    for (const Note& note : notes) {
        if (some.empty()) all |= box_of(note);
    }
    return all;
}

Places GraphScene::places() const {
    Places all;
    for (const NodeShape& node : nodes) all[node.ref] = {node.place.x(), node.place.y()};
    return all;
}

}  // namespace rparticle::editor
