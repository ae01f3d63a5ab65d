#include "timeline/time_sheet.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QScrollBar>
#include <QToolTip>
#include <algorithm>
#include <cmath>

#include "controls/number_text.h"
#include "controls/theme.h"

namespace rparticle {
namespace {

using Part = TrackGrip::Part;

constexpr int left_margin = 10;
/// With room for the scroll bar.
constexpr int right_margin = 24;
constexpr double reach = 6;
constexpr double zoom_a_notch = 1.25;
constexpr double fewest_steps_shown = 10;

}  // namespace

TimeSheet::TimeSheet(QWidget* parent) : QWidget(parent), scroll_bar_(new QScrollBar(Qt::Vertical, this)) {
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    scroll_bar_->setSingleStep(row_height);
    scroll_bar_->setCursor(Qt::ArrowCursor);
    connect(scroll_bar_, &QScrollBar::valueChanged, this, qOverload<>(&QWidget::update));
    place_scroll_bar();
}

void TimeSheet::set_scale(const Scale& scale) {
    if (scale.length != scale_.length && !drag_) zoom_ = 1;
    scale_ = scale;
    update();
}

void TimeSheet::set_time(double seconds) {
    // This comes with every frame, so only the playhead is drawn again.
    for (const double each : {seconds_, seconds}) update(qRound(x_of(std::min(each, length()))) - 7, 0, 15, height());
    seconds_ = seconds;
}

void TimeSheet::set_tracks(std::vector<Track> tracks) {
    if (tracks == tracks_) return;
    const bool has_other_rows = tracks.size() != tracks_.size();
    tracks_ = std::move(tracks);
    update();
    if (!has_other_rows) return;
    end_drag(true);
    updateGeometry();
    place_scroll_bar();
}

void TimeSheet::scroll_to(size_t track) {
    const int top = static_cast<int>(track) * row_height;
    scroll_bar_->setValue(std::min(top, std::max(scroll_bar_->value(), top + row_height - scroll_bar_->pageStep())));
}

QSize TimeSheet::sizeHint() const {
    return {600, ruler_height + row_height * static_cast<int>(std::min<size_t>(tracks_.size(), 5))};
}

QSize TimeSheet::minimumSizeHint() const {
    return {200, ruler_height + row_height * static_cast<int>(std::min<size_t>(tracks_.size(), 3))};
}

void TimeSheet::place_scroll_bar() {
    const int room = std::max(height() - ruler_height, 0);
    const int thickness = scroll_bar_->sizeHint().width();
    scroll_bar_->setGeometry(width() - thickness, ruler_height, thickness, room);
    scroll_bar_->setRange(0, std::max(static_cast<int>(tracks_.size()) * row_height - room, 0));
    scroll_bar_->setPageStep(room);
    scroll_bar_->setVisible(scroll_bar_->maximum() > 0);
}

void TimeSheet::resizeEvent(QResizeEvent*) {
    place_scroll_bar();
}

int TimeSheet::names_width() const {
    return tracks_.empty() ? 0 : std::min(130, width() / 4);
}

double TimeSheet::length() const {
    return drag_ ? drag_->length : std::max(scale_.length, 1e-3);
}

double TimeSheet::pixels_per_second() const {
    return std::max(width() - names_width() - left_margin - right_margin, 1) / span();
}

double TimeSheet::first_shown() const {
    return std::clamp(scrolled_seconds_, 0.0, length() - span());
}

void TimeSheet::zoom(double factor, double x) {
    const double held = seconds_at(x);
    zoom_ = std::max(std::min(zoom_ * factor, length() / (fewest_steps_shown * scale_.step)), 1.0);
    scrolled_seconds_ = first_shown() + held - seconds_at(x);
}

double TimeSheet::x_of(double seconds) const {
    return std::clamp(names_width() + left_margin + (seconds - first_shown()) * pixels_per_second(), -100.0,
                      width() + 100.0);
}

double TimeSheet::seconds_at(double x) const {
    return first_shown() + (x - names_width() - left_margin) / pixels_per_second();
}

double TimeSheet::snapped(double seconds, Qt::KeyboardModifiers modifiers) const {
    if (modifiers & Qt::ControlModifier) seconds = round_to(seconds, round_step_above(14 / pixels_per_second()));
    return std::round(std::max(seconds, 0.0) / scale_.step) * scale_.step;
}

QRect TimeSheet::row_of(size_t track) const {
    return {0, ruler_height + static_cast<int>(track) * row_height - scroll_bar_->value(), width(), row_height};
}

QPoint TimeSheet::ruler_point(double seconds) const {
    return {qRound(x_of(seconds)), ruler_height / 2};
}

QPoint TimeSheet::track_point(size_t track, double seconds) const {
    return {qRound(x_of(seconds)), row_of(track).center().y()};
}

double TimeSheet::shown_end(const Track& track) const {
    if (!track.bar) return 0;
    return track.bar->end < Track::forever ? track.bar->end
                                           : std::max(std::min(track.limit, length()), track.bar->start);
}

std::optional<TrackGrip> TimeSheet::mark_at(size_t track, double x) const {
    std::optional<TrackGrip> nearest;
    double least = reach;
    const std::vector<Track::Mark>& marks = tracks_[track].marks;
    for (size_t index = 0; index < marks.size(); ++index) {
        const Track::Mark& mark = marks[index];
        // The mark itself is drawn over repeats, also those of others.
        const bool is_first = std::abs(x_of(mark.time) - x) < reach;
        const double repeat =
            is_first ? 0
                     : std::max(0.0, std::min(std::round((seconds_at(x) - mark.time) / mark.interval), mark.times - 1));
        const double time = mark.time + repeat * mark.interval;
        if (repeat > 0 && time >= std::min(shown_end(tracks_[track]), tracks_[track].limit)) continue;
        const double away = std::abs(x_of(time) - x) - (is_first ? reach : 0);
        if (away >= least) continue;
        least = away;
        nearest = TrackGrip{track, repeat > 0 ? Part::Repeat : Part::Mark, index, repeat};
    }
    return nearest;
}

std::optional<TrackGrip> TimeSheet::grip_at(QPointF point) const {
    if (point.y() < ruler_height) return std::nullopt;
    const auto index = static_cast<size_t>((point.y() - ruler_height + scroll_bar_->value()) / row_height);
    if (index >= tracks_.size()) return std::nullopt;
    const Track& track = tracks_[index];
    if (point.x() < names_width() || !track.bar) return TrackGrip{index};
    if (const auto mark = mark_at(index, point.x())) return mark;
    const double start = x_of(track.bar->start);
    const double end = x_of(shown_end(track));
    if (point.x() < start - reach || point.x() > end + reach) return TrackGrip{index};
    // A short bar keeps a middle to be moved by.
    const double edge = std::min(reach, (end - start) / 4);
    if (track.bar->can_resize && point.x() >= end - edge) return TrackGrip{index, Part::End};
    const bool can_trim = track.bar->can_resize && track.bar->can_move && track.bar->end < Track::forever;
    return TrackGrip{index, can_trim && point.x() <= start + edge ? Part::Start : Part::Bar};
}

std::optional<double> TimeSheet::seconds_of(const TrackGrip& grip) const {
    const Track& track = tracks_[grip.track];
    if (grip.part == Part::Row || !track.bar) return std::nullopt;
    if (grip.part == Part::End) return shown_end(track);
    if (grip.part == Part::Bar || grip.part == Part::Start)
        return track.bar->can_move ? std::optional(track.bar->start) : std::nullopt;
    const Track::Mark& mark = track.marks[grip.mark];
    if (!(grip.part == Part::Mark ? mark.can_move : mark.can_space)) return std::nullopt;
    return mark.time + grip.repeat * mark.interval;
}

QString TimeSheet::tip_at(QPointF point) const {
    const std::optional<TrackGrip> grip = grip_at(point);
    if (!grip) {
        const double seconds = seconds_at(point.x());
        return seconds >= 0 && seconds < scale_.prewarm ? tr("Prewarm: this is over when playing starts.")
                                                        : tr("Drag to scrub. The wheel zooms, and with Shift it pans.");
    }
    const Track& track = tracks_[grip->track];
    if (grip->part == Part::Mark || grip->part == Part::Repeat) return track.marks[grip->mark].tip;
    return point.x() < names_width() || !track.bar ? track.name : track.bar->tip;
}

void TimeSheet::scrub(const QMouseEvent& mouse) {
    Q_EMIT scrubbed(snapped(std::min(seconds_at(mouse.position().x()), length()), mouse.modifiers()));
}

void TimeSheet::mousePressEvent(QMouseEvent* event) {
    if (drag_) {
        end_drag(false);
        return;
    }
    const bool is_left = event->button() == Qt::LeftButton;
    if (const std::optional<TrackGrip> grip = grip_at(event->position())) {
        const std::optional<double> seconds = seconds_of(*grip);
        if (is_left && seconds) drag_ = Drag{*grip, event->position().x(), *seconds, length()};
        Q_EMIT pressed(*grip);
    } else if (is_left && event->position().x() >= names_width()) {
        is_scrubbing_ = true;
        scrub(*event);
    }
}

void TimeSheet::mouseDoubleClickEvent(QMouseEvent* event) {
    const std::optional<TrackGrip> grip = grip_at(event->position());
    const bool is_on_mark = grip && grip->part == Part::Mark;
    if (grip && !is_on_mark && event->button() == Qt::LeftButton && event->position().x() >= names_width()) {
        Q_EMIT double_clicked(*grip, snapped(seconds_at(event->position().x()), event->modifiers()));
    } else {
        mousePressEvent(event);
    }
}

void TimeSheet::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (is_scrubbing_) {
        scrub(*event);
    } else if (!drag_) {
        const std::optional<TrackGrip> grip = grip_at(event->position());
        const bool is_edge = grip && (grip->part == Part::Start || grip->part == Part::End);
        const Qt::CursorShape on_part = is_edge ? Qt::SplitHCursor : Qt::SizeHorCursor;
        setCursor(grip && seconds_of(*grip) ? on_part : Qt::ArrowCursor);
    } else if (drag_->has_begun || std::abs(x - drag_->first_x) >= 3) {
        const TrackGrip grip = drag_->grip;
        const double seconds = drag_->first_seconds + (x - drag_->first_x) / pixels_per_second();
        const bool is_endless = grip.part == Part::End && x > x_of(length()) + reach;
        if (!std::exchange(drag_->has_begun, true)) Q_EMIT drag_began(grip);
        Q_EMIT dragged(is_endless ? Track::forever : snapped(std::min(seconds, length()), event->modifiers()));
    }
}

void TimeSheet::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) end_drag(true);
}

void TimeSheet::end_drag(bool keeps) {
    const bool has_begun = drag_ && drag_->has_begun;
    is_scrubbing_ = false;
    drag_.reset();
    update();
    if (has_begun) Q_EMIT drag_ended(keeps);
}

void TimeSheet::wheelEvent(QWheelEvent* event) {
    if (drag_) return;
    const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(notches.x()) > std::abs(notches.y())) {
        scrolled_seconds_ = first_shown() - (notches.x() + notches.y()) * span() / 10;
    } else if (event->modifiers().testFlag(Qt::ControlModifier) || !grip_at(event->position())) {
        zoom(std::pow(zoom_a_notch, notches.y()), event->position().x());
    } else {
        scroll_bar_->setValue(scroll_bar_->value() - qRound(notches.y() * row_height));
    }
    update();
}

void TimeSheet::keyPressEvent(QKeyEvent* event) {
    if (!drag_) {
        QWidget::keyPressEvent(event);
    } else if (event->key() == Qt::Key_Escape) {
        end_drag(false);
    }
}

void TimeSheet::contextMenuEvent(QContextMenuEvent* event) {
    const std::optional<TrackGrip> grip = grip_at(event->pos());
    if (!grip || QGuiApplication::mouseButtons().testFlag(Qt::LeftButton)) return;
    Q_EMIT menu_wanted(*grip, snapped(seconds_at(event->x()), {}), event->globalPos());
}

bool TimeSheet::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && drag_) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), theme::plain_tip(tip_at(help->pos())), this);
        return true;
    }
    if (event->type() == QEvent::Hide) end_drag(true);
    return QWidget::event(event);
}

}  // namespace rparticle
