#include <QPaintEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "controls/number_text.h"
#include "controls/theme.h"
#include "timeline/time_sheet.h"

namespace rparticle {
namespace {

QColor color_of(const Track& track) {
    return track.is_muted ? theme::mix(theme::faint_text, theme::canvas, 0.3F) : track.color;
}

void draw_diamond(QPainter& painter, QPointF middle, double radius) {
    painter.drawPolygon(QPolygonF({{-radius, 0}, {0, -radius}, {radius, 0}, {0, radius}}).translated(middle));
}

}  // namespace

void TimeSheet::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::canvas);
    painter.fillRect(0, 0, names_width(), height(), theme::panel);
    paint_ruler(painter);
    painter.setClipRect(rect().adjusted(0, ruler_height, 0, 0));
    for (size_t index = 0; index < tracks_.size(); ++index) {
        if (row_of(index).intersects(event->rect())) paint_row(painter, index);
    }
    painter.setClipRect(rect().adjusted(names_width(), 0, 0, 0));
    paint_playhead(painter);
}

void TimeSheet::paint_ruler(QPainter& painter) const {
    painter.save();
    const int left = names_width();
    painter.setClipRect(rect().adjusted(left, 0, 0, 0));
    painter.fillRect(left, 0, width() - left, ruler_height, theme::raised);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.87);
    painter.setFont(small);

    if (scale_.prewarm > 0) {
        painter.fillRect(QRectF(x_of(0), 0, x_of(scale_.prewarm) - x_of(0), height()),
                         QBrush(theme::border, Qt::BDiagPattern));
    }

    // The effect's end, with its word, has the right of way over the numbers.
    QRectF taken;
    if (scale_.duration > 0 && scale_.duration <= length() * 1.0001) {
        const double x = std::round(x_of(scale_.duration));
        painter.fillRect(QRectF(x, 0, width() - x, height()), QColor(0, 0, 0, 60));
        painter.fillRect(QRectF(x, 0, 1, height()), theme::mix(theme::warning, theme::canvas, 0.4F));
        const QString word = scale_.loops ? tr("loop") : tr("end");
        taken = painter.boundingRect(QRectF(0, 0, x - 4, ruler_height - 5), Qt::AlignRight | Qt::AlignVCenter, word);
        painter.setPen(theme::mix(theme::warning, theme::raised, 0.2F));
        painter.drawText(taken, word);
    }

    const double step = round_step_above(64 / pixels_per_second());
    const int parts = std::abs(step / power_of_ten_below(step) - 2) < 0.1 ? 4 : 5;
    painter.setPen(theme::faint_text);
    const double last = std::min(length() * 1.0001, seconds_at(width()));
    for (auto tick = static_cast<int>(first_shown() * parts / step); tick * step / parts <= last; ++tick) {
        const double seconds = tick * step / parts;
        const double x = std::round(x_of(seconds));
        const int tall = tick % parts == 0 ? 8 : 3;
        painter.fillRect(QRectF(x, ruler_height - tall, 1, tall), theme::mix(theme::border, theme::faint_text, 0.4F));
        if (tick % parts != 0) continue;
        painter.fillRect(QRectF(x, ruler_height, 1, height()), QColor(255, 255, 255, 12));
        const QString label = write_number(seconds, 4);
        const QRectF box = painter.boundingRect(QRectF(x + 4, 0, 100, ruler_height - 5), Qt::AlignVCenter, label);
        if (box.right() < width() && !box.intersects(taken.adjusted(-3, 0, 3, 0))) painter.drawText(box, label);
    }
    painter.restore();
}

void TimeSheet::paint_row(QPainter& painter, size_t index) const {
    const Track& track = tracks_[index];
    const QRectF row = row_of(index);
    painter.save();
    if (track.is_selected) {
        QColor tint = theme::accent;
        tint.setAlpha(34);
        painter.fillRect(row, tint);
    }
    painter.fillRect(QRectF(0, row.bottom() - 1, row.width(), 1), QColor(0, 0, 0, 45));
    painter.fillRect(QRectF(6, row.top() + 5, 3, row.height() - 11), color_of(track));
    painter.setPen(track.is_muted ? theme::faint_text : theme::text);
    const int room = names_width() - 19;
    const int flags = Qt::AlignVCenter | Qt::TextSingleLine;
    painter.drawText(QRectF(15, row.top(), room, row.height() - 1), flags,
                     fontMetrics().elidedText(track.name, Qt::ElideRight, room));

    painter.setClipRect(row.adjusted(names_width(), 0, 0, 0), Qt::IntersectClip);
    painter.setPen(theme::faint_text);
    painter.drawText(row.adjusted(x_of(first_shown()), 0, 0, -1), flags, track.note);
    painter.setRenderHint(QPainter::Antialiasing);
    paint_bar(painter, track, row.center().y() - 0.5);
    for (const Track::Mark& mark : track.marks) paint_mark(painter, track, mark, row.center().y() - 0.5);
    painter.restore();
}

void TimeSheet::paint_bar(QPainter& painter, const Track& track, double y) const {
    if (!track.bar) return;
    const Track::Bar& bar = *track.bar;
    const bool is_endless = bar.end == Track::forever && track.limit > length();
    const double start = std::round(x_of(bar.start)) + 0.5;
    const double end = std::max(is_endless ? width() + 10 : std::round(x_of(shown_end(track))) + 0.5, start + 2);
    const double half = bar.is_solid ? 6 : 1;
    const QColor color = color_of(track);
    const Qt::PenStyle style = bar.can_move && bar.can_resize ? Qt::SolidLine : Qt::DotLine;
    const auto draw = [&](double from, double to, float faintness) {
        if (to <= from) return;
        painter.setPen(QPen(theme::mix(color, theme::canvas, faintness), 1, style));
        painter.setBrush(theme::mix(color, theme::canvas, 0.55F + 0.45F * faintness));
        painter.drawRoundedRect(QRectF(from, y - half, to - from, 2 * half), 2, 2);
    };
    const double limit = std::clamp(std::round(x_of(track.limit)) + 0.5, start, end);
    draw(limit, end, 0.75F);
    draw(start, limit, bar.is_solid ? 0.2F : 0.55F);
}

void TimeSheet::paint_mark(QPainter& painter, const Track& track, const Track::Mark& mark, double y) const {
    const double end = std::min(track.limit, track.bar ? track.bar->end : Track::forever);
    const QColor bright = theme::mix(color_of(track), Qt::white, track.is_muted ? 0 : 0.55F);
    // Repeats that are too close to tell apart are drawn every few pixels.
    const double spacing = std::max(mark.interval, 4 / pixels_per_second());
    const double last = std::min({mark.time + (mark.times - 0.999) * mark.interval, end - 1e-6, length()});
    painter.setPen(theme::canvas);
    painter.setBrush(bright);
    const double first = mark.time + std::max(std::floor((first_shown() - mark.time) / spacing), 1.0) * spacing;
    for (int repeat = 0; repeat < width() && first + repeat * spacing <= std::min(last, seconds_at(width()));
         ++repeat) {
        draw_diamond(painter, {x_of(first + repeat * spacing) + 0.5, y}, 4);
    }
    // One that never goes off is dim, and one that cannot be moved is hollow.
    const QColor color = mark.time < end && mark.times > 0 ? bright : theme::mix(bright, theme::canvas, 0.65F);
    painter.setPen(mark.can_move ? theme::canvas : color);
    painter.setBrush(mark.can_move ? color : theme::canvas);
    draw_diamond(painter, {std::round(x_of(mark.time)) + 0.5, y}, mark.can_move ? 7 : 5.5);
}

void TimeSheet::paint_playhead(QPainter& painter) const {
    const double x = std::round(x_of(std::min(seconds_, length())));
    painter.fillRect(QRectF(x, 0, 1, height()), theme::accent);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::accent);
    painter.drawPolygon(
        QPolygonF({{-4.5, -11}, {4.5, -11}, {4.5, -5}, {0, 0}, {-4.5, -5}}).translated(x + 0.5, ruler_height));
}

}  // namespace rparticle
