// The graph's view: what it shows, and where.
#include "graph/graph_view.h"

#include <QLineEdit>
#include <QPainter>
#include <QPlainTextEdit>
#include <QToolTip>
#include <QWheelEvent>
#include <algorithm>
#include <cmath>

#include "controls/theme.h"
#include "model/graph_edits.h"

namespace rparticle::editor {
namespace {

constexpr double least_zoom = 0.05;
constexpr double most_zoom = 2.5;
constexpr double reach_pixels = 9;
constexpr int edge_pixels = 10;
/// Among more wires than this, longer ones are faint until one of their nodes is selected. Triggers never are.
constexpr size_t most_plain_wires = 24;
constexpr double longest_plain_wire = 620;

/// A field that lies over the graph until it loses the keyboard. Escape drops what was typed.
template <class Field>
class Overlay final : public Field {
public:
    Overlay(QWidget& parent, const QRect& area, std::function<void(Field&)> finish)
        : Field(&parent), finish_(std::move(finish)) {
        this->setGeometry(area);
        this->show();
        this->setFocus();
    }

private:
    void keyPressEvent(QKeyEvent* event) override {
        const bool enters = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
        if (event->key() == Qt::Key_Escape) finish_ = nullptr;
        const bool ends = finish_ == nullptr || (enters && !event->modifiers().testFlag(Qt::ShiftModifier));
        ends ? this->parentWidget()->setFocus() : Field::keyPressEvent(event);
    }

    void focusOutEvent(QFocusEvent* event) override {
        if (event->reason() == Qt::PopupFocusReason) return;
        this->deleteLater();
        if (const auto finish = std::exchange(finish_, nullptr)) finish(*this);
    }

    std::function<void(Field&)> finish_;
};

}  // namespace

GraphView::GraphView(Session& session, QWidget* parent) : QWidget(parent), session_(session) {
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(200, 150);
    setAccessibleName("Graph");
    connect(&session, &Session::changed, this, &GraphView::follow);
    connect(&session, &Session::problems_changed, this, [this] { drag_ == Drag::None ? follow() : void(); });
    connect(&session, &Session::selection_changed, this, [this] {
        if (!session_.selection().empty()) picked_ = {};
        update();
    });
    connect(&session, &Session::revealed, this,
            [this](const Path& path) { bring_into_view(node_at(path).value_or(NodeRef())); });
    connect(&session, &Session::opened, this, [this] {
        scene_.forget_places();
        follow();
        frames_itself_ = true;
        show_area(scene_.bounds());
    });
    follow();
}

void GraphView::follow() {
    const std::array counts = {scene_.wires.size(), scene_.notes.size()};
    scene_.follow(session_);
    // What a drag holds may be gone.
    if (drag_ != Drag::Pan) drag_ = Drag::None;
    if (counts != std::array{scene_.wires.size(), scene_.notes.size()}) picked_ = {};
    still_ = {};
    update();
}

QPoint GraphView::spot() const {
    const QPoint pointer = mapFromGlobal(QCursor::pos());
    return rect().contains(pointer) ? pointer : rect().center();
}

Hit GraphView::hit_at(QPointF point) const {
    return scene_.hit(to_graph(point), std::min(reach_pixels / zoom_, 20.0));
}

void GraphView::frame() {
    frames_itself_ = false;
    show_area(scene_.bounds(session_.selection()));
}

void GraphView::show_area(const QRectF& area) {
    const QRectF wanted = area.adjusted(-24, -24, 24, 24);
    zoom_ = std::clamp(std::min(width() / wanted.width(), height() / wanted.height()), least_zoom, 1.0);
    offset_ = QRectF(rect()).center() - wanted.center() * zoom_;
    update();
}

void GraphView::bring_into_view(const NodeRef& node) {
    const NodeShape* shape = scene_.find(node);
    if (shape == nullptr) return;
    const QRect box(to_widget(shape->box().topLeft()), to_widget(shape->box().bottomRight()));
    if (rect().contains(box) && zoom_ > 0.5) return;
    frames_itself_ = false;
    zoom_ = std::max(zoom_, 0.8);
    offset_ = QRectF(rect()).center() - shape->box().center() * zoom_;
    update();
}

void GraphView::pan_to(const std::set<NodeRef>& nodes) {
    if (nodes.empty()) return;
    const QRectF area = scene_.bounds(nodes);
    const QRect room = rect().adjusted(edge_pixels, edge_pixels, -edge_pixels, -edge_pixels);
    const QPoint least = room.topLeft() - to_widget(area.topLeft());
    const QPoint most = room.bottomRight() - to_widget(area.bottomRight());
    offset_ += QPoint(std::max(least.x(), std::min(most.x(), 0)), std::max(least.y(), std::min(most.y(), 0)));
    update();
}

void GraphView::add_node(QPoint point, const LooseWire& loose) {
    if (const auto added = add_by_search(session_, scene_, *this, mapToGlobal(point), to_graph(point), loose))
        pan_to({*added});
}

void GraphView::resizeEvent(QResizeEvent* /*event*/) {
    still_ = {};
    if (frames_itself_) show_area(scene_.bounds());
}

void GraphView::wheelEvent(QWheelEvent* event) {
    if (drag_ != Drag::None) return;
    const QPointF under = to_graph(event->position());
    zoom_ = std::clamp(zoom_ * std::pow(1.2, event->angleDelta().y() / 120.0), least_zoom, most_zoom);
    offset_ = event->position() - under * zoom_;
    frames_itself_ = false;
    update();
}

void GraphView::edit_text(Hit what) {
    if (what.is_on_node()) {
        const NodeRef node = scene_.nodes.at(what.index).ref;
        bring_into_view(node);
        const QRect area(to_widget(scene_.nodes[what.index].place),
                         QSize(std::max(qRound(node_width * zoom_), 120), 24));
        auto* field = new Overlay<QLineEdit>(
            *this, area, [this, node](QLineEdit& typed) { session_.rename(node, typed.text().toStdString()); });
        field->setText(qt(node.id));
        field->selectAll();
        return;
    }
    Note note = scene_.notes.at(what.index);
    const QRect area(to_widget(box_of(note).topLeft()), (box_of(note).size() * zoom_).toSize().expandedTo({160, 60}));
    auto* field = new Overlay<QPlainTextEdit>(*this, area, [this, note, what](QPlainTextEdit& typed) mutable {
        note.text = typed.toPlainText().toStdString();
        session_.edit("Edit note", [&](Json& root) { store_note(root, what.index, note); });
    });
    field->setPlainText(qt(note.text));
    field->selectAll();
}

QString GraphView::tooltip_for(Hit hit) const {
    if (hit.kind == Hit::Kind::Wire) {
        const Wire& wire = scene_.wires[hit.index].wire;
        return qt(wire.from.id + " → " + wire.to.id);
    }
    if (!hit.is_on_node()) return {};
    const NodeShape& node = scene_.nodes[hit.index];
    if (hit.kind == Hit::Kind::Outlet) return "Drag to another node to wire it, or to empty space to add one.";
    if (hit.kind == Hit::Kind::Inlet) {
        const Inlet& inlet = node.ports[hit.port].inlet;
        return qt(inlet.label + (inlet.spec == nullptr ? "" : ": " + inlet.spec->help)) +
               "\nDrag to empty space to add what goes here.";
    }
    QStringList lines = {qt(node.ref.id)};
    for (const Problem& problem : session_.problems()) {
        if (node_at(problem.path) == node.ref) lines << qt(problem.diagnostic.message);
    }
    return lines.join('\n');
}

bool GraphView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* asked = static_cast<QHelpEvent*>(event);
    QToolTip::showText(asked->globalPos(), theme::plain_tip(tooltip_for(hit_at(asked->pos()))), this);
    return true;
}

Emphasis GraphView::emphasis_of(size_t wire) const {
    const WireShape& shape = scene_.wires[wire];
    const std::set<NodeRef>& selection = session_.selection();
    if (picked_ == Hit{Hit::Kind::Wire, wire} || selection.contains(shape.wire.from) ||
        selection.contains(shape.wire.to))
        return Emphasis::Strong;
    const NodeShape& from = scene_.nodes[shape.from.value_or(shape.to)];
    const bool is_long = scene_.wires.size() > most_plain_wires && from.ref.section != Section::Systems &&
                         QLineF(from.outlet(), scene_.nodes[shape.to].place).length() > longest_plain_wire;
    return is_long || from.is_muted || picked_.kind == Hit::Kind::Wire ? Emphasis::Faint : Emphasis::Plain;
}

void GraphView::paint_layer(QPainter& painter, Layer layer) const {
    const QRectF seen = QRectF(to_graph({0, 0}), to_graph(QPointF(width(), height()))).adjusted(-10, -10, 10, 10);
    const auto is_in_layer = [&](bool is_selected) {
        return layer == Layer::All || (layer == Layer::Moving) == (is_selected && drag_ == Drag::Nodes);
    };
    const std::set<NodeRef>& selection = session_.selection();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(offset_);
    painter.scale(zoom_, zoom_);
    if (layer != Layer::Moving) paint_backdrop(painter, seen);
    for (size_t index = 0; index < scene_.notes.size() && layer != Layer::Moving; ++index)
        paint_note(painter, scene_.notes[index], picked_ == Hit{Hit::Kind::Note, index});
    const auto paint_wires = [&](bool are_whole) {
        for (size_t index = 0; index < scene_.wires.size(); ++index) {
            const WireShape& wire = scene_.wires[index];
            const bool is_pulled = drag_ == Drag::Wire && loose_.pulled && loose_.pulled->name == wire.wire.name;
            const bool is_selected = selection.contains(wire.wire.from) || selection.contains(wire.wire.to);
            const bool is_due = wire.from.has_value() == are_whole && !is_pulled && is_in_layer(is_selected);
            if (is_due && seen.intersects(scene_.curve_of(wire).controlPointRect().adjusted(-node_width, -10, 1, 10)))
                paint_wire(painter, scene_, wire, emphasis_of(index));
        }
    };
    paint_wires(true);
    for (const NodeShape& node : scene_.nodes) {
        const bool is_selected = selection.contains(node.ref);
        const Emphasis usual = is_selected ? Emphasis::Strong : Emphasis::Plain;
        if (is_in_layer(is_selected) && seen.intersects(node.box()))
            paint_node(painter, session_.json(), node,
                       drag_ == Drag::Wire && unfit_.contains(node.ref) ? Emphasis::Faint : usual);
    }
    paint_wires(false);
    painter.restore();
}

void GraphView::paint_drag(QPainter& painter) const {
    painter.setRenderHint(QPainter::Antialiasing);
    if (drag_ == Drag::Box) {
        painter.setPen(theme::accent);
        painter.setBrush(QColor(theme::accent.red(), theme::accent.green(), theme::accent.blue(), 36));
        painter.drawRect(QRectF(pressed_at_, pointer_).normalized());
    }
    if (drag_ == Drag::Wire) {
        const NodeShape* from = loose_.from ? scene_.find(*loose_.from) : nullptr;
        const NodeShape& held = scene_.nodes[pressed_.index];
        const QPainterPath curve = from != nullptr ? wire_curve(to_widget(from->outlet()), pointer_)
                                                   : wire_curve(pointer_, to_widget(held.inlet(pressed_.port)));
        const QColor color = from != nullptr ? color_of(from->ref.section) : held.ports[pressed_.port].color;
        paint_wire(painter, curve, refusal_.isEmpty() ? color : theme::error, Emphasis::Strong);
    }
    if (!refusal_.isEmpty()) paint_callout(painter, rect(), pointer_.toPoint(), refusal_, theme::error);
}

void GraphView::paintEvent(QPaintEvent* /*event*/) {
    const bool has_still = has_moved_ && (drag_ == Drag::Nodes || drag_ == Drag::Wire || drag_ == Drag::Box);
    if (has_still && still_.isNull()) {
        still_ = QPixmap(size() * devicePixelRatioF());
        still_.setDevicePixelRatio(devicePixelRatioF());
        QPainter painter(&still_);
        paint_layer(painter, Layer::Still);
    }
    QPainter painter(this);
    if (has_still) painter.drawPixmap(0, 0, still_);
    paint_layer(painter, has_still ? Layer::Moving : Layer::All);
    paint_drag(painter);
    if (!scene_.nodes.empty() || !scene_.notes.empty()) return;
    painter.setPen(theme::faint_text);
    painter.drawText(rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     "Press Tab or double-click to add a node.\n\nStart with Particles, then drag from its Emitters "
                     "port to empty space.");
}

}  // namespace rparticle::editor
