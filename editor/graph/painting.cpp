#include "graph/painting.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "controls/theme.h"
#include "ramps/ramp_editor.h"

namespace rparticle::editor {
namespace {

constexpr double corner = 5;
constexpr double margin = 10;
constexpr double port_radius = 4.5;
/// Below these zooms, the small print and then the titles are too small to read.
constexpr double least_zoom_for_rows = 0.45;
constexpr double least_zoom_for_titles = 0.22;

double zoom_of(const QPainter& painter) {
    return painter.worldTransform().m11();
}

void set_font(QPainter& painter, int pixels, bool is_bold = false) {
    QFont font = painter.font();
    font.setPixelSize(pixels);
    font.setBold(is_bold);
    font.setHintingPreference(QFont::PreferNoHinting);
    painter.setFont(font);
}

/// Returns how wide it came out.
double put_text(QPainter& painter, const QRectF& area, const QString& text, QColor color,
                Qt::Alignment side = Qt::AlignLeft) {
    const QFontMetricsF metrics(painter.font());
    const QString shown = metrics.elidedText(text, Qt::ElideRight, area.width());
    painter.setPen(color);
    painter.drawText(area, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextSingleLine, shown);
    return metrics.horizontalAdvance(shown);
}

void paint_port(QPainter& painter, QPointF place, QColor color, bool is_filled) {
    painter.setPen(QPen(color, 1.4));
    painter.setBrush(is_filled ? color : theme::canvas);
    painter.drawEllipse(place, port_radius, port_radius);
}

void paint_title(QPainter& painter, const NodeShape& node) {
    QRectF room(node.place + QPointF(margin, 0), QSizeF(node_width - 2 * margin, NodeShape::title_height));
    if (zoom_of(painter) < least_zoom_for_rows) {
        set_font(painter, 20);
        put_text(painter, room, qt(node.ref.id), theme::text);
        return;
    }
    const auto badge = [&](const char* name, QColor color) {
        theme::icon(name, color).paint(&painter, QRectF(room.right() - 14, room.top() + 5, 14, 14).toRect());
        room.setRight(room.right() - 17);
    };
    if (node.fault)
        badge(*node.fault == Severity::Error ? "error" : "warning",
              *node.fault == Severity::Error ? theme::error : theme::warning);
    if (node.is_muted) badge("mute", theme::text);
    if (node.is_solo) badge("solo", theme::warning);
    set_font(painter, 12, true);
    room.setLeft(room.left() + put_text(painter, room, qt(node.ref.id), Qt::white) + 6);
    set_font(painter, 11);
    const QString kind =
        node.type.isEmpty() || node.type == qt(node.ref.id) ? qt(noun_of(node.ref.section)) : node.type;
    if (room.width() > 28)
        put_text(painter, room, kind, theme::mix(color_of(node.ref.section), Qt::white, 0.35F), Qt::AlignRight);
}

void paint_rows(QPainter& painter, const NodeShape& node) {
    set_font(painter, 11);
    const auto row = [&](size_t index) {
        return QRectF(node.inlet(index) + QPointF(margin, -NodeShape::row_height / 2),
                      QSizeF(node_width - 2 * margin, NodeShape::row_height));
    };
    for (size_t index = 0; index < node.ports.size(); ++index) {
        const NodeShape::Port& port = node.ports[index];
        put_text(painter, row(index), qt(port.inlet.label), port.is_wired ? theme::text : theme::faint_text);
        paint_port(painter, node.inlet(index), port.color, port.is_wired);
    }
    put_text(painter, row(node.ports.size()), node.summary, theme::faint_text, Qt::AlignRight);
    paint_port(painter, node.outlet(), color_of(node.ref.section), true);
}

}  // namespace

void paint_backdrop(QPainter& painter, const QRectF& area) {
    painter.fillRect(area, theme::canvas);
    const double pitch = zoom_of(painter) < least_zoom_for_rows ? 200 : 40;
    QList<QLineF> lines;
    for (auto x = std::lround(area.left() / pitch); static_cast<double>(x) * pitch < area.right(); ++x)
        lines << QLineF(static_cast<double>(x) * pitch, area.top(), static_cast<double>(x) * pitch, area.bottom());
    for (auto y = std::lround(area.top() / pitch); static_cast<double>(y) * pitch < area.bottom(); ++y)
        lines << QLineF(area.left(), static_cast<double>(y) * pitch, area.right(), static_cast<double>(y) * pitch);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(theme::mix(theme::canvas, theme::panel, 0.6F), 0));
    painter.drawLines(lines);
    painter.setRenderHint(QPainter::Antialiasing);
}

void paint_note(QPainter& painter, const Note& note, bool is_selected) {
    const QRectF box = box_of(note);
    painter.setPen(QPen(is_selected ? theme::text : theme::mix(theme::canvas, theme::warning, 0.35F), 1.2));
    painter.setBrush(theme::mix(theme::canvas, theme::warning, 0.1F));
    painter.drawRoundedRect(box, corner, corner);
    painter.drawLine(box.bottomRight() - QPointF(11, 3), box.bottomRight() - QPointF(3, 11));
    set_font(painter, 13);
    painter.setPen(theme::mix(theme::text, theme::warning, 0.4F));
    painter.drawText(box.adjusted(margin, 6, -margin, -6), Qt::TextWordWrap, qt(note.text));
}

void paint_wire(QPainter& painter, const QPainterPath& curve, QColor color, Emphasis emphasis) {
    color.setAlphaF(std::array{0.22F, 0.7F, 1.0F}.at(static_cast<size_t>(emphasis)));
    const double width = emphasis == Emphasis::Strong ? 2.2 : 1.5;
    // A hairline is drawn many times faster.
    const bool is_hairline = emphasis == Emphasis::Faint || width * zoom_of(painter) < 1.2;
    painter.strokePath(curve, QPen(color, is_hairline ? 0 : width));
}

void paint_wire(QPainter& painter, const GraphScene& scene, const WireShape& wire, Emphasis emphasis) {
    const QPainterPath curve = scene.curve_of(wire);
    if (wire.from) {
        paint_wire(painter, curve, color_of(wire.wire.from.section), emphasis);
        return;
    }
    paint_wire(painter, curve, theme::error, emphasis == Emphasis::Strong ? emphasis : Emphasis::Plain);
    set_font(painter, 11);
    const QString name = qt(wire.wire.from.id).left(24) + " is missing";
    const double width = QFontMetricsF(painter.font()).horizontalAdvance(name) + 10;
    const QRectF tag(curve.pointAtPercent(0) - QPointF(width, 9), QSizeF(width, 18));
    painter.setPen(theme::error);
    painter.setBrush(theme::canvas);
    painter.drawRoundedRect(tag, 4, 4);
    painter.drawText(tag, Qt::AlignCenter, name);
}

void paint_node(QPainter& painter, const Json& root, const NodeShape& node, Emphasis emphasis) {
    const QRectF box = node.box();
    const QColor color = color_of(node.ref.section);
    const bool is_far = zoom_of(painter) < least_zoom_for_rows;
    painter.setOpacity(node.is_muted || emphasis == Emphasis::Faint ? 0.45 : 1);
    const QRectF title(box.topLeft(), QSizeF(box.width(), NodeShape::title_height));
    const QColor title_color = theme::mix(theme::raised, color, 0.36F);
    if (is_far) {
        painter.fillRect(box, theme::raised);
        painter.fillRect(title, title_color);
    } else {
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::raised);
        painter.drawRoundedRect(box, corner, corner);
        painter.setBrush(title_color);
        painter.drawRoundedRect(title, corner, corner);
        if (box.height() > title.height()) painter.fillRect(title.adjusted(0, corner, 0, 0), title_color);
    }
    const Json* ramp = node.ref.section == Section::Ramps ? find(root, node.ref.path()) : nullptr;
    if (ramp != nullptr && zoom_of(painter) >= least_zoom_for_titles)
        paint_ramp(painter, box.adjusted(6, NodeShape::title_height + 5, -6, -6), *ramp, node.is_gradient);
    if (emphasis == Emphasis::Strong || node.fault == Severity::Error) {
        painter.setPen(QPen(emphasis == Emphasis::Strong ? QColor(Qt::white) : theme::error,
                            1.5 / std::min(zoom_of(painter), 1.0)));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(box, corner, corner);
    }
    if (zoom_of(painter) >= least_zoom_for_titles) paint_title(painter, node);
    if (!is_far) paint_rows(painter, node);
    painter.setOpacity(1);
}

void paint_callout(QPainter& painter, const QRect& area, QPoint point, const QString& text, QColor color) {
    QRect box = painter.fontMetrics().boundingRect({0, 0, 260, 0}, Qt::TextWordWrap, text).adjusted(0, 0, 16, 10);
    box.moveTo(std::max(std::min(point.x() + 14, area.right() - box.width()), 0),
               point.y() + 18 + box.height() < area.bottom() ? point.y() + 18 : point.y() - 12 - box.height());
    painter.setPen(color);
    painter.setBrush(theme::panel);
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(theme::text);
    painter.drawText(box.adjusted(8, 5, -8, -5), Qt::TextWordWrap, text);
}

}  // namespace rparticle::editor
