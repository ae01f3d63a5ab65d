// Drawing the graph's shapes. The painter works in the graph's units.
#pragma once

#include "graph/scene.h"

class QPainter;

namespace rparticle::editor {

enum class Emphasis : uint8_t { Faint, Plain, Strong };

void paint_backdrop(QPainter& painter, const QRectF& area);
void paint_note(QPainter& painter, const Note& note, bool is_selected);
void paint_wire(QPainter& painter, const QPainterPath& curve, QColor color, Emphasis emphasis);
void paint_wire(QPainter& painter, const GraphScene& scene, const WireShape& wire, Emphasis emphasis);
/// A strong node is selected.
void paint_node(QPainter& painter, const Json& root, const NodeShape& node, Emphasis emphasis);

/// A message in a box near a point, within `area`. This one is in the widget's pixels.
void paint_callout(QPainter& painter, const QRect& area, QPoint point, const QString& text, QColor color);

}  // namespace rparticle::editor
