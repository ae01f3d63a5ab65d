#pragma once

#include <QPixmap>
#include <QWidget>

#include "graph/painting.h"
#include "graph/wiring.h"

namespace rparticle::editor {

/// Shows a session's nodes and wires, and lets the mouse move, select and wire them.
class GraphView : public QWidget {
    Q_OBJECT

public:
    explicit GraphView(Session& session, QWidget* parent = nullptr);

    [[nodiscard]] const GraphScene& scene() const { return scene_; }
    /// Between the graph's units and the widget's pixels.
    [[nodiscard]] QPointF to_graph(QPointF point) const { return (point - offset_) / zoom_; }
    [[nodiscard]] QPoint to_widget(QPointF point) const { return (point * zoom_ + offset_).toPoint(); }
    /// Where the pointer is, or the middle if it is elsewhere.
    [[nodiscard]] QPoint spot() const;

    /// A wire or a note, which is selected in place of nodes.
    [[nodiscard]] Hit picked() const { return picked_; }
    /// The selection, or else everything.
    void frame();
    /// By as little as brings them into view. Of too many, it shows the top left.
    void pan_to(const std::set<NodeRef>& nodes);
    /// Has the user search for one, to stand at that point of the widget.
    void add_node(QPoint point, const LooseWire& loose = {});
    /// Types over a node's name, or a note's text.
    void edit_text(Hit what);

Q_SIGNALS:
    void menu_wanted(QPoint point);

private:
    enum class Drag : uint8_t { None, Pan, Box, Nodes, Wire, Note, NoteCorner };
    /// What a drag leaves in place is painted once.
    enum class Layer : uint8_t { All, Still, Moving };

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool event(QEvent* event) override;

    void follow();
    void show_area(const QRectF& area);
    void bring_into_view(const NodeRef& node);
    [[nodiscard]] Hit hit_at(QPointF point) const;
    [[nodiscard]] QString tooltip_for(Hit hit) const;

    void begin_left_drag(Hit hit, bool adds);
    void begin_wire(Hit hit);
    void drag_to(QPointF point);
    void end_drag(Drag ended, QPoint point);
    void drop_wire(QPoint point);
    [[nodiscard]] Landing landing_at(Hit hit) const;
    [[nodiscard]] std::set<NodeRef> boxed_nodes() const;

    void paint_layer(QPainter& painter, Layer layer) const;
    [[nodiscard]] Emphasis emphasis_of(size_t wire) const;
    void paint_drag(QPainter& painter) const;

    Session& session_;
    GraphScene scene_;
    double zoom_ = 1;
    QPointF offset_;
    /// Until the user moves the view, it keeps everything in sight.
    bool frames_itself_ = true;
    Hit picked_;

    Drag drag_ = Drag::None;
    bool has_moved_ = false;
    bool adds_to_selection_ = false;
    Hit pressed_;
    QPointF pressed_at_;
    QPointF pointer_;
    LooseWire loose_;
    /// The nodes that cannot take the loose wire.
    std::set<NodeRef> unfit_;
    QPixmap still_;
    /// Why the wire cannot go where it is, or where it was last dropped.
    QString refusal_;
};

}  // namespace rparticle::editor
