// The graph's view: what the mouse does in it.
#include <QApplication>
#include <QMouseEvent>
#include <algorithm>

#include "graph/graph_view.h"

namespace rparticle::editor {

void GraphView::mousePressEvent(QMouseEvent* event) {
    if (drag_ != Drag::None) return;
    pressed_at_ = pointer_ = event->position();
    pressed_ = hit_at(pointer_);
    has_moved_ = frames_itself_ = false;
    still_ = {};
    refusal_.clear();
    if (event->button() == Qt::LeftButton && !event->modifiers().testFlag(Qt::AltModifier)) {
        begin_left_drag(pressed_, event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier));
    } else {
        drag_ = Drag::Pan;
    }
    update();
}

void GraphView::begin_left_drag(Hit hit, bool adds) {
    adds_to_selection_ = adds;
    picked_ = {};
    if (hit.kind == Hit::Kind::Outlet || hit.kind == Hit::Kind::Inlet) {
        begin_wire(hit);
    } else if (hit.kind == Hit::Kind::Node) {
        const NodeRef node = scene_.nodes[hit.index].ref;
        std::set<NodeRef> selection =
            adds || session_.selection().contains(node) ? session_.selection() : std::set<NodeRef>();
        if (!selection.insert(node).second && adds) selection.erase(node);
        session_.select(selection);
        drag_ = selection.contains(node) ? Drag::Nodes : Drag::None;
    } else if (hit.kind == Hit::Kind::Note || hit.kind == Hit::Kind::NoteCorner) {
        session_.select({});
        picked_ = {Hit::Kind::Note, hit.index};
        drag_ = hit.kind == Hit::Kind::Note ? Drag::Note : Drag::NoteCorner;
    } else {
        drag_ = Drag::Box;
    }
}

/// A property gives up its wire. A list, which has several, starts another.
void GraphView::begin_wire(Hit hit) {
    const NodeShape& node = scene_.nodes[hit.index];
    loose_ = {.from = node.ref};
    if (hit.kind == Hit::Kind::Inlet) {
        const Inlet& inlet = node.ports[hit.port].inlet;
        const auto held = std::ranges::find_if(
            scene_.wires, [&](const WireShape& wire) { return wire.from && wire.wire.port == inlet.path; });
        const bool pulls = held != scene_.wires.end() && inlet.takes != Inlet::Takes::List;
        loose_ = pulls ? LooseWire{.from = held->wire.from, .pulled = held->wire} : LooseWire{.inlet = inlet};
    }
    unfit_.clear();
    for (const NodeShape& other : scene_.nodes) {
        const bool fits = loose_.inlet
                              ? takes_section(*loose_.inlet, other.ref.section)
                              : std::ranges::any_of(
                                    inlets_of(session_.json(), session_.catalog(), other.ref), [&](const Inlet& inlet) {
                                        return takes_section(inlet, loose_.from.value_or(node.ref).section);
                                    });
        if (!fits && other.ref != node.ref) unfit_.insert(other.ref);
    }
    drag_ = Drag::Wire;
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
    has_moved_ =
        has_moved_ || (event->position() - pressed_at_).manhattanLength() >= QApplication::startDragDistance() / 2.0;
    if (drag_ == Drag::None || !has_moved_) return;
    drag_to(event->position());
    pointer_ = event->position();
    update();
}

void GraphView::drag_to(QPointF point) {
    const QPointF way = (point - pointer_) / zoom_;
    if (drag_ == Drag::Pan) offset_ += point - pointer_;
    for (NodeShape& node : scene_.nodes) {
        if (drag_ == Drag::Nodes && session_.selection().contains(node.ref)) node.place += way;
    }
    if (drag_ == Drag::Note || drag_ == Drag::NoteCorner) {
        Note& note = scene_.notes[pressed_.index];
        Place& moved = drag_ == Drag::Note ? note.place : note.size;
        moved = {moved[0] + way.x(), moved[1] + way.y()};
    }
    if (drag_ == Drag::Wire) refusal_ = qt(landing_at(hit_at(point)).refusal);
}

Landing GraphView::landing_at(Hit hit) const {
    if (!hit.is_on_node() || (hit.index == pressed_.index && !loose_.pulled)) return {};
    const NodeShape& node = scene_.nodes[hit.index];
    const Inlet* port = hit.kind == Hit::Kind::Inlet ? &node.ports[hit.port].inlet : nullptr;
    return landing_of(session_.json(), session_.catalog(), loose_, node.ref, port);
}

std::set<NodeRef> GraphView::boxed_nodes() const {
    const QRectF box = QRectF(to_graph(pressed_at_), to_graph(pointer_)).normalized();
    std::set<NodeRef> nodes = adds_to_selection_ ? session_.selection() : std::set<NodeRef>();
    for (const NodeShape& node : scene_.nodes) {
        if (has_moved_ && box.intersects(node.box())) nodes.insert(node.ref);
    }
    return nodes;
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton) return;
    const Drag ended = std::exchange(drag_, Drag::None);
    update();
    if (event->button() == Qt::RightButton && ended == Drag::Pan && !has_moved_) {
        if (pressed_.is_on_node() && !session_.selection().contains(scene_.nodes[pressed_.index].ref))
            session_.select({scene_.nodes[pressed_.index].ref});
        if (!pressed_.is_on_node()) session_.select({});
        picked_ = pressed_.is_on_node() ? Hit() : pressed_;
        Q_EMIT menu_wanted(event->pos());
        return;
    }
    end_drag(ended, event->pos());
}

void GraphView::end_drag(Drag ended, QPoint point) {
    if (ended == Drag::Box) {
        session_.select(boxed_nodes());
        if (!has_moved_ && pressed_.kind == Hit::Kind::Wire) picked_ = pressed_;
    }
    if (ended == Drag::Nodes && !has_moved_ && !adds_to_selection_) session_.select({scene_.nodes[pressed_.index].ref});
    if (!has_moved_) return;
    if (ended == Drag::Nodes) session_.edit("Move", [&](Json& root) { store_places(root, scene_.places()); });
    if (ended == Drag::Note || ended == Drag::NoteCorner)
        session_.edit("Move note", [&](Json& root) { store_note(root, pressed_.index, scene_.notes[pressed_.index]); });
    if (ended == Drag::Wire) drop_wire(point);
}

void GraphView::drop_wire(QPoint point) {
    const Hit hit = hit_at(point);
    const LooseWire loose = loose_;
    if (hit.is_on_node()) {
        const Landing landing = landing_at(hit);
        if (!landing.refusal.empty()) Q_EMIT session_.said(qt(landing.refusal));
        land(session_, *this, mapToGlobal(point), loose, landing);
    } else if (loose.pulled) {
        session_.edit("Disconnect", [&](Json& root) { editor::disconnect(root, *loose.pulled); });
    } else if (rect().contains(point)) {
        add_node(point, loose);
    }
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
    const Hit hit = hit_at(event->position());
    if (event->button() != Qt::LeftButton || hit.kind == Hit::Kind::Outlet || hit.kind == Hit::Kind::Inlet ||
        hit.kind == Hit::Kind::Wire) {
        mousePressEvent(event);
    } else if (hit.kind == Hit::Kind::Nothing) {
        add_node(event->pos());
    } else {
        edit_text(hit);
    }
}

void GraphView::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape) return QWidget::keyPressEvent(event);
    refusal_.clear();
    if (drag_ == Drag::None) session_.select({});
    follow();
}

}  // namespace rparticle::editor
