#include "ramps/ramp_canvas.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "controls/color_field.h"
#include "controls/number_text.h"
#include "controls/theme.h"

namespace rparticle::editor {
namespace {

constexpr int curve_height = 140;
constexpr int gradient_height = 62;
constexpr double reach = 8;
constexpr double handle_length = 30;

double distance(QPointF from, QPointF to) {
    return QLineF(from, to).length();
}

/// With no more digits than the pointer can choose; coarser still with Ctrl.
double snapped(double number, double per_pixel, Qt::KeyboardModifiers modifiers) {
    return round_to(
        number, modifiers & Qt::ControlModifier ? round_step_above(8 * per_pixel) : power_of_ten_below(3 * per_pixel));
}

bool is_own_key(const QKeyEvent& key) {
    return key.key() == Qt::Key_Delete || key.key() == Qt::Key_Backspace || key.key() == Qt::Key_Left ||
           key.key() == Qt::Key_Right;
}

}  // namespace

RampCanvas::RampCanvas(bool is_color, QWidget* parent) : QWidget(parent), ramp_(is_color) {
    setFocusPolicy(Qt::ClickFocus);
    setMouseTracking(true);
    setMinimumWidth(100);
    setToolTip(
        tr("Double-click to add a key, drag to move it, and press Delete to remove it. Ctrl snaps.\n"
           "Shift keeps a key to one direction, and turns a handle without its twin."));
    refresh();
}

QStringList RampCanvas::interpolation_names() {
    return {tr("Linear"), tr("Step"), tr("Eased"), tr("Tangents")};
}

void RampCanvas::set_ramp(const Json& ramp) {
    ramp_.set_json(ramp);
    refresh();
}

void RampCanvas::refresh() {
    component_ = std::min(component_, ramp_.shape().width - 1);
    setFixedHeight(ramp_.is_gradient() ? gradient_height : curve_height);
    update();
    Q_EMIT shown();
}

void RampCanvas::change(const Change& change) {
    const Json before = ramp_.json();
    change(ramp_);
    refresh();
    // The owner may call set_ramp() while it reads this.
    if (const Json after = ramp_.json(); !same_value(before, after)) Q_EMIT changed(after);
}

void RampCanvas::edit(const Change& change) {
    EditableRamp edited = ramp_;
    change(edited);
    if (same_value(edited.json(), ramp_.json())) return;
    Q_EMIT began();
    this->change([&](EditableRamp& ramp) { ramp = edited; });
    Q_EMIT ended();
}

void RampCanvas::select(size_t key, int component) {
    ramp_.select(key);
    component_ = component;
    refresh();
}

Plot RampCanvas::plot() const {
    const Interval times = drag_ ? drag_->plot.times : ramp_.shape().times();
    if (ramp_.is_gradient()) return {QRectF(rect()).adjusted(7, 1, -7, -22), times};
    Interval values = values_to_show(ramp_.shape());
    const double step = round_step_above((values.highest - values.lowest) / 5.001);
    values = {std::floor(values.lowest / step + 1e-4) * step, std::ceil(values.highest / step - 1e-4) * step};
    if (drag_) {
        // It grows to keep the curve in sight, but does not shrink under the pointer.
        const Interval curve = ramp_.shape().values();
        values = {std::min(curve.lowest, drag_->plot.values.lowest),
                  std::max(curve.highest, drag_->plot.values.highest)};
    }
    return {QRectF(rect()).adjusted(34, 12, -11, -20), times, values};
}

QPointF RampCanvas::key_point(size_t key, int component) const {
    const RampKey& found = ramp_.shape().keys[key];
    const Plot now = plot();
    const QPointF point = now.point(found.t, found.value[component]);
    return ramp_.is_gradient() ? QPointF(point.x(), now.area.bottom() + 12) : point;
}

std::optional<QPointF> RampCanvas::handle_point(Side side, int component) const {
    const std::optional<double> slope = ramp_.slope(side, component);
    if (!slope || ramp_.is_gradient()) return std::nullopt;
    const Plot now = plot();
    QPointF way(1, -*slope * now.t_per_pixel() / now.value_per_pixel());
    way *= (side == Side::In ? -handle_length : handle_length) / distance({}, way);
    // It is shorter where it would leave the widget.
    const QPointF key = key_point(ramp_.selected(), component);
    const double room = way.y() < 0 ? key.y() - 4 : height() - 4 - key.y();
    return key + way * std::min(1.0, room / std::max(std::abs(way.y()), 1.0));
}

std::optional<RampCanvas::Grip> RampCanvas::grip_at(QPointF point) const {
    std::optional<Grip> nearest;
    double least = reach;
    const auto consider = [&](const Grip& grip, QPointF place) {
        if (ramp_.is_gradient()) place.setY(point.y());
        // Of several in one place, the selected one is on top.
        const double away = distance(point, place) - (grip.key == ramp_.selected() ? 0.01 : 0) -
                            (grip.component == component_ ? 0.01 : 0);
        if (away >= least) return;
        least = away;
        nearest = grip;
    };
    const Plot now = plot();
    for (size_t key = 0; key < ramp_.shape().keys.size(); ++key) {
        const RampKey& each = ramp_.shape().keys[key];
        for (int c = 0; c < ramp_.shape().width; ++c) consider({key, c}, now.point(each.t, each.value[c]));
    }
    for (const Side side : {Side::In, Side::Out}) {
        if (const auto handle = handle_point(side, component_)) consider({ramp_.selected(), component_, side}, *handle);
    }
    return nearest;
}

void RampCanvas::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const RampShape& shape = ramp_.shape();
    const Plot now = plot();
    if (ramp_.is_gradient()) {
        paint_gradient(painter, now.area, shape, now.times, 10);
        painter.setRenderHint(QPainter::Antialiasing);
        paint_stops(painter);
    } else {
        painter.fillRect(rect(), theme::canvas);
        paint_grid(painter, now);
        paint_curves(painter, now, shape);
        painter.setRenderHint(QPainter::Antialiasing);
        paint_keys(painter);
    }
    if (!shape.keys.empty() && shape.unreadable == 0) return;
    const QString note =
        shape.unreadable > 0 ? tr("Unreadable keys: %1").arg(shape.unreadable) : tr("No keys. Choose a preset.");
    const QRectF box = painter.boundingRect(now.area, Qt::AlignHCenter | Qt::AlignTop, note).translated(0, 3);
    painter.fillRect(box.adjusted(-4, -1, 4, 1), theme::canvas);
    painter.setPen(theme::warning);
    painter.drawText(box, note);
}

void RampCanvas::paint_keys(QPainter& painter) const {
    const RampShape& shape = ramp_.shape();
    if (shape.keys.empty()) return;
    const QPointF selected = key_point(ramp_.selected(), component_);
    painter.setPen(theme::faint_text);
    painter.setBrush(theme::canvas);
    for (const Side side : {Side::In, Side::Out}) {
        const auto handle = handle_point(side, component_);
        if (!handle) continue;
        painter.drawLine(selected, *handle);
        painter.drawRect(QRectF(*handle - QPointF(2.5, 2.5), QSizeF(5, 5)));
    }
    const Plot now = plot();
    painter.setPen(theme::canvas);
    for (int c = shape.width - 1; c >= 0; --c) {
        painter.setBrush(curve_color(shape, c));
        for (const RampKey& key : shape.keys) painter.drawEllipse(now.point(key.t, key.value[c]), 4, 4);
    }
    painter.setPen(QPen(Qt::white, 1.5));
    painter.setBrush(curve_color(shape, component_));
    painter.drawEllipse(selected, 4.5, 4.5);
}

void RampCanvas::paint_stops(QPainter& painter) const {
    const auto paint_stop = [&](size_t key, const QPen& pen) {
        const Numbers& value = ramp_.shape().keys[key].value;
        const QPointF middle = key_point(key, 0);
        painter.setPen(pen);
        painter.setBrush(display_color({value[0], value[1], value[2], 1}));
        painter.drawPolygon(QPolygonF({{0, -10}, {5.5, -4}, {5.5, 7}, {-5.5, 7}, {-5.5, -4}}).translated(middle));
    };
    for (size_t key = 0; key < ramp_.shape().keys.size(); ++key) paint_stop(key, theme::faint_text);
    if (ramp_.key() == nullptr) return;
    paint_stop(ramp_.selected(), QPen(theme::accent, 3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    paint_stop(ramp_.selected(), theme::canvas);
}

void RampCanvas::mousePressEvent(QMouseEvent* event) {
    if (drag_) {
        end_drag(false);
        return;
    }
    const std::optional<Grip> grip = grip_at(event->position());
    if (!grip) return;
    select(grip->key, grip->component);
    if (event->button() == Qt::LeftButton) drag_ = Drag{*grip, event->position(), ramp_, plot()};
}

void RampCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && !grip_at(event->position())) {
        add_key_at(event->position());
    } else {
        mousePressEvent(event);
    }
}

void RampCanvas::add_key_at(QPointF point) {
    const Plot now = plot();
    const double t =
        std::clamp(snapped(now.t_at(point.x()), now.t_per_pixel(), {}), now.times.lowest, now.times.highest);
    const KeyValue there = ramp_.shape().at(t);
    const auto away = [&](int component) { return std::abs(now.point(t, there[component]).y() - point.y()); };
    for (int c = 0; c < ramp_.shape().width; ++c) component_ = away(c) < away(component_) ? c : component_;
    edit([&](EditableRamp& ramp) {
        // A click on the curve leaves its shape alone.
        if (!ramp.add_key(t) || ramp.is_gradient() || away(component_) < 4) return;
        ramp.set_component(component_, snapped(now.value_at(point.y()), now.value_per_pixel(), {}));
    });
}

void RampCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_) {
        setCursor(grip_at(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
        return;
    }
    if (!drag_->has_begun && distance(event->position(), drag_->start) < 3) return;
    EditableRamp moved = drag_->ramp;
    if (drag_->grip.side) {
        turn_handle(*drag_, *drag_->grip.side, *event, moved);
    } else {
        move_key(*drag_, *event, moved);
    }
    if (!std::exchange(drag_->has_begun, true)) Q_EMIT began();
    change([&](EditableRamp& ramp) { ramp = moved; });
}

void RampCanvas::move_key(const Drag& drag, const QMouseEvent& mouse, EditableRamp& ramp) const {
    const Plot& plot = drag.plot;
    const RampKey key = *ramp.key();
    QPointF way = mouse.position() - drag.start;
    if (mouse.modifiers() & Qt::ShiftModifier) (std::abs(way.x()) < std::abs(way.y()) ? way.rx() : way.ry()) = 0;
    if (way.x() != 0) {
        const double t = snapped(key.t + way.x() * plot.t_per_pixel(), plot.t_per_pixel(), mouse.modifiers());
        ramp.set_t(std::clamp(t, plot.times.lowest, plot.times.highest));
    }
    if (way.y() == 0 || ramp.is_gradient()) return;
    double value = key.value[component_] - way.y() * plot.value_per_pixel();
    // Most curves are meant to reach zero exactly.
    if (std::abs(value) < 3 * plot.value_per_pixel()) value = 0;
    ramp.set_component(component_, snapped(value, plot.value_per_pixel(), mouse.modifiers()));
}

void RampCanvas::turn_handle(const Drag& drag, Side side, const QMouseEvent& mouse, EditableRamp& ramp) {
    const Plot& plot = drag.plot;
    const int component = drag.grip.component;
    const QPointF way =
        (mouse.position() - plot.point(ramp.key()->t, ramp.key()->value[component])) * (side == Side::In ? -1 : 1);
    const double diagonal = plot.value_per_pixel() / plot.t_per_pixel();
    const double slope =
        snapped(-way.y() / std::max(way.x(), 2.0) * diagonal, diagonal / handle_length, mouse.modifiers());
    const Side other = side == Side::In ? Side::Out : Side::In;
    const double gap = ramp.slope(side, component).value_or(0) - ramp.slope(other, component).value_or(0);
    const bool are_twins = std::abs(gap) < 1e-3 * diagonal && !(mouse.modifiers() & Qt::ShiftModifier);
    ramp.set_slope(side, component, slope);
    if (are_twins) ramp.set_slope(other, component, slope);
}

void RampCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) end_drag(true);
}

void RampCanvas::end_drag(bool keeps) {
    const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
    if (!drag || !drag->has_begun) return;
    if (!keeps) change([before = drag->ramp](EditableRamp& ramp) { ramp = before; });
    update();
    Q_EMIT ended();
}

bool RampCanvas::event(QEvent* event) {
    // Otherwise Delete would remove the selected node.
    if (event->type() == QEvent::ShortcutOverride && (drag_ || is_own_key(*static_cast<QKeyEvent*>(event)))) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::Hide) end_drag(true);
    return QWidget::event(event);
}

void RampCanvas::keyPressEvent(QKeyEvent* event) {
    if (drag_) {
        if (event->key() == Qt::Key_Escape) end_drag(false);
    } else if (event->key() == Qt::Key_Left) {
        select(std::max<size_t>(ramp_.selected(), 1) - 1, component_);
    } else if (event->key() == Qt::Key_Right) {
        select(ramp_.selected() + 1, component_);
    } else if (is_own_key(*event)) {
        edit(&EditableRamp::remove_key);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void RampCanvas::contextMenuEvent(QContextMenuEvent* event) {
    if (event->reason() == QContextMenuEvent::Mouse && QGuiApplication::mouseButtons().testFlag(Qt::LeftButton)) return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (grip_at(event->pos())) {
        menu->addAction(theme::icon("delete"), tr("Delete key"), this, [this] { edit(&EditableRamp::remove_key); })
            ->setEnabled(ramp_.shape().keys.size() > 1);
        menu->addAction(tr("Automatic tangents"), this, [this] { edit(&EditableRamp::clear_slopes); })
            ->setVisible(ramp_.slope(Side::In, 0) || ramp_.slope(Side::Out, 0));
    } else {
        menu->addAction(theme::icon("add"), tr("Add key"), this, [this, point = event->pos()] { add_key_at(point); });
    }
    QMenu* all = menu->addMenu(tr("All keys"));
    const QStringList names = interpolation_names();
    for (int index = 0; index < names.size(); ++index) {
        all->addAction(names[index], this, [this, index] {
            edit([&](EditableRamp& ramp) { ramp.set_all_interpolations(static_cast<Interpolation>(index)); });
        });
    }
    menu->popup(event->globalPos());
}

}  // namespace rparticle::editor
