// The shapes that stand for a script, in the diagram's own units.
#pragma once

#include <QPainterPath>

#include "model/layout.h"
#include "session/look.h"

class QPainter;

namespace rparticle::editor {

struct StateShape {
    NodeRef ref;
    QRectF box;
    /// One for each action.
    QStringList lines;
    bool is_muted = false;
    bool is_first = false;
    bool has_fault = false;

    /// What is dragged to make a transition.
    [[nodiscard]] QPointF knob() const { return {box.right(), box.top() + 12}; }
};

struct ArrowShape {
    Path path;
    size_t from = 0;
    size_t to = 0;
    QString label;
    bool is_muted = false;
    QPainterPath curve;
    QRectF label_box;
};

struct Diagram {
    /// States that the document gives no place stand round a ring.
    void follow(const Session& session);
    /// After a state has moved.
    void route();

    [[nodiscard]] std::optional<size_t> state_at(QPointF point) const;
    [[nodiscard]] std::optional<size_t> knob_at(QPointF point) const;
    [[nodiscard]] std::optional<size_t> arrow_at(QPointF point) const;
    [[nodiscard]] QRectF bounds() const;
    [[nodiscard]] Places places() const;

    std::vector<StateShape> states;
    std::vector<ArrowShape> arrows;
};

/// `live_seconds` is how long the preview has been in it, if it is.
void paint_state(QPainter& painter, const StateShape& state, bool is_selected, std::optional<double> live_seconds);
void paint_arrow(QPainter& painter, const QPainterPath& curve, QColor color);
void paint_label(QPainter& painter, const ArrowShape& arrow, QColor color);

}  // namespace rparticle::editor
