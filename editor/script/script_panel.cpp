#include "script/script_panel.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QPainter>
#include <QToolBar>
#include <QToolButton>
#include <algorithm>
#include <cmath>
#include <utility>

#include "controls/theme.h"
#include "graph/painting.h"
#include "model/graph_edits.h"
#include "timeline/script_bar.h"

namespace rparticle::editor {

ScriptView::ScriptView(Session& session, Preview& preview) : session_(session) {
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(200, 150);
    setAccessibleName("Script");
    setObjectName("script view");
    add_actions();
    connect(&session, &Session::changed, this, &ScriptView::follow);
    connect(&session, &Session::problems_changed, this, [this] { drag_ == Drag::None ? follow() : void(); });
    connect(&session, &Session::selection_changed, this, [this] {
        picked_.clear();
        update();
    });
    connect(&session, &Session::opened, this, &ScriptView::frame);
    connect(&preview, &Preview::drawn, this, [this](const PreviewFrame& shown) {
        const ScriptStatus old = std::exchange(live_, shown.script);
        if (old.state != live_.state || std::lround(10 * old.seconds) != std::lround(10 * live_.seconds)) update();
    });
    follow();
}

void ScriptView::add_actions() {
    const auto add = [this](const char* icon, const char* text, const QKeySequence& key,
                            const std::function<void()>& act) {
        QAction* action = addAction(theme::icon(icon), text, key, this, act);
        action->setObjectName(text);
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setToolTip(QString("%1 (%2)").arg(text, key.toString(QKeySequence::NativeText)));
    };
    add("add", "Add State", {"Shift+A"}, [this] {
        const QRectF taken = diagram_.bounds();
        add_state_at(taken.isEmpty() ? QPointF() : QPointF(taken.center().x(), taken.bottom() + 90));
    });
    add("to_start", "Start Here", {"Home"}, [this] {
        if (const std::optional<NodeRef> state = selected())
            session_.edit("Start here", [&](Json& root) {
                store_places(root, diagram_.places());
                move_item(root, state->path(), -static_cast<int>(diagram_.states.size()));
            });
    });
    add("delete", "Delete", QKeySequence::Delete, [this] { remove_selected(); });
    add("frame", "Frame", {"F"}, [this] { frame(); });
}

std::optional<NodeRef> ScriptView::selected() const {
    const std::set<NodeRef>& nodes = session_.selection();
    return nodes.size() == 1 && nodes.begin()->section == Section::States ? std::optional(*nodes.begin())
                                                                          : std::nullopt;
}

void ScriptView::follow() {
    const size_t arrows = diagram_.arrows.size();
    diagram_.follow(session_);
    if (arrows != diagram_.arrows.size()) picked_.clear();
    if (drag_ != Drag::Pan) drag_ = Drag::None;
    frames_itself_ ? frame() : update();
}

void ScriptView::frame() {
    const QRectF wanted = diagram_.bounds().adjusted(-16, -24, 16, 24);
    const double zoom = std::clamp(std::min(width() / wanted.width(), height() / wanted.height()), 0.1, 1.0);
    const QPointF offset = QRectF(rect()).center() - wanted.center() * zoom;
    view_ = QTransform(zoom, 0, 0, zoom, offset.x(), offset.y());
    frames_itself_ = true;
    update();
}

void ScriptView::add_state_at(QPointF middle, const std::optional<NodeRef>& from) {
    NodeRef added;
    session_.edit("Add state", [&](Json& root) {
        store_places(root, diagram_.places());
        added = add_state(root, {middle.x() - 78, middle.y() - 24});
        if (from) add_transition(root, *from, added);
    });
    session_.select({added});
}

void ScriptView::remove_selected() {
    const std::optional<NodeRef> state = selected();
    if (!state) return;
    session_.edit("Delete", [&](Json& root) {
        store_places(root, diagram_.places());
        picked_.empty() ? remove_nodes(root, session_.catalog(), {*state}) : remove_part(root, picked_);
    });
}

void ScriptView::mousePressEvent(QMouseEvent* event) {
    pressed_at_ = pointer_ = view_.inverted().map(event->position());
    drag_ = Drag::Pan;
    if (event->button() != Qt::LeftButton) return;
    if (const std::optional<size_t> state = diagram_.state_at(pointer_)) {
        session_.select({diagram_.states[*state].ref});
        picked_.clear();
        held_ = *state;
        drag_ = diagram_.knob_at(pointer_) == state ? Drag::Arrow : Drag::State;
    } else if (const std::optional<size_t> arrow = diagram_.arrow_at(pointer_)) {
        const Path path = diagram_.arrows[*arrow].path;
        session_.reveal(path / "to");
        picked_ = path;
    } else {
        session_.select({});
    }
    update();
}

void ScriptView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF now = view_.inverted().map(event->position());
    if (drag_ == Drag::Pan) {
        view_.translate(now.x() - pressed_at_.x(), now.y() - pressed_at_.y());
        frames_itself_ = false;
    } else if (drag_ == Drag::State) {
        diagram_.states[held_].box.translate(now - pointer_);
        diagram_.route();
    }
    pointer_ = now;
    update();
}

void ScriptView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const Drag ended = std::exchange(drag_, Drag::None);
    update();
    if (ended == Drag::State && pointer_ != pressed_at_) {
        frames_itself_ = false;
        session_.edit("Move", [&](Json& root) { store_places(root, diagram_.places()); });
    }
    if (ended != Drag::Arrow || QLineF(pointer_, pressed_at_).length() < 12) return;
    const NodeRef from = diagram_.states[held_].ref;
    const std::optional<size_t> to = diagram_.state_at(pointer_);
    if (!to) return add_state_at(pointer_, from);
    Path added;
    session_.edit("Add transition", [&](Json& root) { added = add_transition(root, from, diagram_.states[*to].ref); });
    session_.reveal(added / "to");
    picked_ = added;
}

void ScriptView::mouseDoubleClickEvent(QMouseEvent* event) {
    const QPointF point = view_.inverted().map(event->position());
    if (event->button() != Qt::LeftButton || diagram_.state_at(point) || diagram_.arrow_at(point))
        return mousePressEvent(event);
    add_state_at(point);
}

void ScriptView::wheelEvent(QWheelEvent* event) {
    const QPointF under = view_.inverted().map(event->position());
    const double zoom = std::clamp(view_.m11() * std::pow(1.2, event->angleDelta().y() / 120.0), 0.1, 2.5);
    const QPointF offset = event->position() - under * zoom;
    view_ = QTransform(zoom, 0, 0, zoom, offset.x(), offset.y());
    frames_itself_ = false;
    update();
}

void ScriptView::resizeEvent(QResizeEvent* /*event*/) {
    if (frames_itself_) frame();
}

void ScriptView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(view_);
    paint_backdrop(painter, view_.inverted().mapRect(QRectF(rect())).adjusted(-10, -10, 10, 10));
    const auto color_for = [&](const ArrowShape& arrow) {
        if (arrow.path == picked_) return theme::accent;
        if (arrow.is_muted) return theme::border;
        return diagram_.states[arrow.from].ref.id == live_.state ? theme::text : theme::faint_text;
    };
    for (const ArrowShape& arrow : diagram_.arrows) paint_arrow(painter, arrow.curve, color_for(arrow));
    for (const StateShape& state : diagram_.states)
        paint_state(painter, state, session_.selection().contains(state.ref),
                    state.ref.id == live_.state ? std::optional(live_.seconds) : std::nullopt);
    for (const ArrowShape& arrow : diagram_.arrows) paint_label(painter, arrow, color_for(arrow));
    if (drag_ == Drag::Arrow) {
        QPainterPath loose(diagram_.states[held_].knob());
        loose.lineTo(pointer_);
        paint_arrow(painter, loose, theme::accent);
    }
    if (diagram_.states.size() > 1) return;
    painter.resetTransform();
    painter.setFont(font());
    painter.setPen(theme::faint_text);
    const bool is_empty = diagram_.states.empty();
    painter.drawText(rect().adjusted(20, 20, -20, -20),
                     (is_empty ? Qt::AlignCenter : Qt::AlignHCenter | Qt::AlignBottom) | Qt::TextWordWrap,
                     is_empty ? "A script makes the effect react: its states start emitters, set parameters and cue "
                                "sounds.\n\nDouble-click to add a state."
                              : "Give it actions in the Inspector. Drag from its knob to make a transition.");
}

QWidget* make_script_panel(Session& session, Preview& preview) {
    auto* panel = new QWidget;
    auto* view = new ScriptView(session, preview);
    auto* tools = new QToolBar;
    tools->setIconSize({16, 16});
    tools->addActions(view->actions());
    static_cast<QToolButton*>(tools->widgetForAction(view->actions().front()))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(tools);
    column->addWidget(view, 1);
    column->addWidget(new ScriptBar(preview));
    return panel;
}

}  // namespace rparticle::editor
