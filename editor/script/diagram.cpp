#include "script/diagram.h"

#include <QFontMetricsF>
#include <QGuiApplication>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "controls/theme.h"
#include "model/values.h"

namespace rparticle::editor {
namespace {

constexpr double state_width = 156;
constexpr double title_height = 24;
constexpr double line_height = 16;
constexpr int most_lines = 8;
constexpr double widest_label = 170;
constexpr double knob_radius = 5;

QFont diagram_font(bool is_bold = false) {
    QFont font = QGuiApplication::font();
    font.setPixelSize(is_bold ? 13 : 11);
    font.setBold(is_bold);
    return font;
}

/// A few words on an action or a condition.
QString describe(const Json& root, const Part& part) {
    const auto value = [&](const char* name) {
        const auto spec = std::ranges::find(part.properties, name, &PropertySpec::name);
        return spec == part.properties.end()
                   ? QString()
                   : describe_value(value_or_default(root, part.path / name, *spec)).simplified();
    };
    const QString type = qt(part.type == nullptr ? text_at(root, part.path / "type") : part.type->name);
    if (type == "timer") return "after " + value("seconds") + " s";
    if (type == "message") return "on \"" + value("name") + '"';
    if (type == "compare") return value("value") + ' ' + value("is").replace('_', ' ') + ' ' + value("than");
    if (type == "near") return value("anchor") + ' ' + value("is") + ' ' + value("distance") + " m";
    if (type == "event") return value("on") + " in " + value("system");
    if (type == "send") return "send \"" + value("name") + "\" to " + value("to");
    if (type == "cue") return "cue " + (value("name").isEmpty() ? value("file").section('/', -1) : value("name"));
    if (type.startsWith("set"))
        return (value("seconds") == "0" ? "set " : "ease ") + value("parameter") + " to " + value("to");
    return (type + ' ' + value("emitter") + value("subeffect")).trimmed();
}

QStringList describe_all(const Session& session, const Path& list, NodeKind kind) {
    QStringList lines;
    for (const Path& path : parts_at(session.json(), list)) {
        if (is_enabled(session.json(), path))
            lines << describe(session.json(), session.catalog().part(session.json(), path, kind));
    }
    return lines;
}

/// Clockwise from the top left.
QPointF place_on_ring(size_t index, size_t count) {
    const double angle =
        2 * std::numbers::pi * static_cast<double>(index) / static_cast<double>(count) - 0.75 * std::numbers::pi;
    return QPointF(std::cos(angle), 0.9 * std::sin(angle)) * std::max(54.0 * static_cast<double>(count), 200.0);
}

/// The part of a curve between two boxes.
QPainterPath between(const QPainterPath& curve, const QRectF& from, const QRectF& to) {
    constexpr int pieces = 96;
    QPolygonF points;
    for (int i = 0; i <= pieces; ++i) {
        const QPointF point = curve.pointAtPercent(double{1} * i / pieces);
        if (!from.contains(point) && !to.adjusted(-2, -2, 2, 2).contains(point)) points << point;
    }
    QPainterPath kept;
    kept.addPolygon(points);
    return kept;
}

}  // namespace

void Diagram::follow(const Session& session) {
    const Json& root = session.json();
    const std::vector<NodeRef> nodes = nodes_of(root, Section::States);
    const Places stored = stored_places(root);
    states.clear();
    arrows.clear();
    for (const NodeRef& node : nodes) {
        StateShape state{.ref = node,
                         .lines = describe_all(session, node.path() / "actions", NodeKind::Action),
                         .is_muted = !is_enabled(root, node.path())};
        if (state.lines.size() > most_lines)
            state.lines = state.lines.first(most_lines - 1)
                          << QString("and %1 more").arg(state.lines.size() - most_lines + 1);
        const auto place = stored.find(node);
        state.box = {
            place == stored.end() ? place_on_ring(states.size(), nodes.size())
                                  : QPointF(place->second[0], place->second[1]),
            QSizeF(state_width,
                   title_height + 8 + line_height * static_cast<double>(std::max<qsizetype>(state.lines.size(), 1)))};
        state.is_first = !state.is_muted && std::ranges::none_of(states, &StateShape::is_first);
        state.has_fault = std::ranges::any_of(session.problems(),
                                              [&](const Problem& problem) { return node_at(problem.path) == node; });
        for (const Path& path : parts_at(root, node.path() / "transitions")) {
            const auto to = std::ranges::find(nodes, text_at(root, path / "to"), &NodeRef::id);
            const QString label = describe_all(session, path / "when", NodeKind::Condition).join(" and ");
            if (to != nodes.end())
                arrows.push_back({path, states.size(), static_cast<size_t>(to - nodes.begin()),
                                  label.isEmpty() ? "at once" : label, !is_enabled(root, path)});
        }
        states.push_back(std::move(state));
    }
    route();
}

/// Arrows bow to their left, so that those each way between two states lie apart.
void Diagram::route() {
    const QFontMetricsF metrics(diagram_font());
    std::map<std::pair<size_t, size_t>, int> earlier;
    // How far out the labels of those reach.
    std::map<std::pair<size_t, size_t>, double> taken;
    for (ArrowShape& arrow : arrows) {
        const QRectF from = states[arrow.from].box;
        const QRectF to = states[arrow.to].box;
        const double lane = ++earlier[{arrow.from, arrow.to}];
        const QSizeF size(std::min(metrics.horizontalAdvance(arrow.label), widest_label) + 10, line_height + 2);
        QPainterPath curve(from.center());
        if (arrow.from == arrow.to) {
            const QPointF top(from.center().x(), from.top() + 2);
            curve = QPainterPath(top - QPointF(24, 0));
            curve.cubicTo(top + QPointF(-50, -24 - 28 * lane), top + QPointF(50, -24 - 28 * lane),
                          top + QPointF(24, 0));
        } else {
            const QLineF left = QLineF(from.center(), to.center() + QPointF(1e-3, 0)).normalVector().unitVector();
            const double room = std::abs(left.dx()) * size.width() + std::abs(left.dy()) * size.height() + 6;
            const double edge = taken[{arrow.from, arrow.to}] += room;
            curve.quadTo((from.center() + to.center()) / 2 + QPointF(left.dx(), left.dy()) * (2 * edge - room),
                         to.center());
        }
        arrow.curve = between(curve, from, to);
        const QPointF middle = arrow.curve.length() > 0 ? arrow.curve.pointAtPercent(0.5) : from.center();
        arrow.label_box = {middle - QPointF(size.width(), size.height()) / 2, size};
    }
}

std::optional<size_t> Diagram::state_at(QPointF point) const {
    for (size_t index = states.size(); index-- > 0;) {
        if (states[index].box.contains(point)) return index;
    }
    return knob_at(point);
}

std::optional<size_t> Diagram::knob_at(QPointF point) const {
    for (size_t index = states.size(); index-- > 0;) {
        if (QLineF(states[index].knob(), point).length() <= 2 * knob_radius) return index;
    }
    return std::nullopt;
}

std::optional<size_t> Diagram::arrow_at(QPointF point) const {
    const QPainterPathStroker stroker(QPen(Qt::black, 10));
    for (size_t index = arrows.size(); index-- > 0;) {
        if (arrows[index].label_box.contains(point) || stroker.createStroke(arrows[index].curve).contains(point))
            return index;
    }
    return std::nullopt;
}

QRectF Diagram::bounds() const {
    QRectF all;
    for (const StateShape& state : states) all |= state.box.adjusted(-26, 0, knob_radius, 0);
    for (const ArrowShape& arrow : arrows) all |= arrow.label_box;
    return all;
}

Places Diagram::places() const {
    Places all;
    for (const StateShape& state : states) all[state.ref] = {state.box.x(), state.box.y()};
    return all;
}

void paint_arrow(QPainter& painter, const QPainterPath& curve, QColor color) {
    if (curve.length() < 1) return;
    painter.strokePath(curve, QPen(color, 1.6));
    const QPointF tip = curve.currentPosition();
    const QLineF back = QLineF(tip, curve.pointAtPercent(std::max(1 - 8 / curve.length(), 0.0))).unitVector();
    const QPointF along(back.dx(), back.dy());
    const QPointF across(back.dy(), -back.dx());
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(QPolygonF({tip - along, tip + 10 * along + 4.5 * across, tip + 10 * along - 4.5 * across}));
}

void paint_label(QPainter& painter, const ArrowShape& arrow, QColor color) {
    painter.setFont(diagram_font());
    painter.setPen(theme::mix(color, theme::canvas, 0.6F));
    painter.setBrush(theme::canvas);
    painter.drawRoundedRect(arrow.label_box, 8, 8);
    painter.setPen(color);
    painter.drawText(arrow.label_box, Qt::AlignCenter,
                     QFontMetricsF(painter.font()).elidedText(arrow.label, Qt::ElideRight, widest_label + 1));
}

void paint_state(QPainter& painter, const StateShape& state, bool is_selected, std::optional<double> live_seconds) {
    const QColor own = color_of(Section::States);
    const QColor live(0x5f, 0xd0, 0x8a);
    const QRectF box = state.box;
    painter.setOpacity(state.is_muted ? 0.4 : 1);
    if (state.is_first) {
        QPainterPath start(box.topLeft() + QPointF(-22, title_height / 2));
        start.lineTo(box.topLeft() + QPointF(-2, title_height / 2));
        paint_arrow(painter, start, theme::text);
        painter.drawEllipse(start.pointAtPercent(0), 4, 4);
    }
    QPainterPath outline;
    outline.addRoundedRect(box, 8, 8);
    if (live_seconds) painter.strokePath(outline, QPen(theme::mix(live, theme::canvas, 0.55F), 9));
    painter.fillPath(outline, theme::panel);
    painter.save();
    painter.setClipRect(QRectF(box.topLeft(), QSizeF(box.width(), title_height)));
    painter.fillPath(outline, theme::mix(live_seconds ? live : own, theme::panel, 0.62F));
    painter.restore();
    painter.strokePath(outline, QPen(is_selected       ? theme::text
                                     : state.has_fault ? theme::warning
                                                       : theme::border,
                                     is_selected ? 2 : 1.2));
    painter.setPen(theme::canvas);
    painter.setBrush(own);
    painter.drawEllipse(state.knob(), knob_radius, knob_radius);

    QRectF line(box.left() + 9, box.top(), box.width() - 20, title_height);
    const auto write = [&](const QString& text, double spared) {
        painter.drawText(line, Qt::AlignVCenter,
                         QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, line.width() - spared));
    };
    painter.setPen(theme::text);
    painter.setFont(diagram_font(true));
    write(qt(state.ref.id).simplified(), live_seconds ? 36 : 0);
    painter.setFont(diagram_font());
    if (live_seconds)
        painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, QString("%1 s").arg(*live_seconds, 0, 'f', 1));
    line = {line.left(), line.bottom() + 4, line.width(), line_height};
    painter.setPen(theme::faint_text);
    for (const QString& text : state.lines.isEmpty() ? QStringList("no actions") : state.lines) {
        write(text, 0);
        line.translate(0, line_height);
    }
    painter.setOpacity(1);
}

}  // namespace rparticle::editor
