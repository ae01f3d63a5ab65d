#include "ramps/ramp_painting.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "controls/color_field.h"
#include "controls/number_text.h"
#include "controls/theme.h"
#include "ramps/ramp_editor.h"

namespace rparticle::editor {
namespace {

QPolygonF curve_of(const Plot& plot, const RampShape& shape, int component) {
    QPolygonF line{plot.point(plot.times.lowest, shape.keys.front().value[component])};
    for (size_t key = 0; key < shape.keys.size(); ++key) {
        const RampKey& from = shape.keys[key];
        const double end = key + 1 < shape.keys.size() ? shape.keys[key + 1].t : plot.times.highest;
        const bool is_straight =
            from.interpolation == Interpolation::Linear || from.interpolation == Interpolation::Step;
        const int pieces =
            is_straight ? 1 : static_cast<int>(std::clamp((end - from.t) / plot.t_per_pixel() / 3, 1.0, 48.0));
        for (int piece = 0; piece <= pieces; ++piece) {
            const double share = static_cast<double>(piece) / pieces;
            line.push_back(plot.point(from.t + (end - from.t) * share, shape.after_key(key, share)[component]));
        }
    }
    return line;
}

QString label_of(double number) {
    return std::abs(number) >= 1000 && std::abs(number) < 1e6 ? write_number(number / 1000, 1) + "k"
                                                              : QString::number(number, 'g', 3);
}

/// Round numbers in a range, at least `least_step` apart.
std::vector<double> marks_in(Interval range, double least_step) {
    const double step = round_step_above(least_step);
    const double first = std::ceil(range.lowest / step - 1e-6);
    std::vector<double> marks;
    for (int index = 0; index < 100 && (first + index) * step <= range.highest + 1e-6 * step; ++index) {
        marks.push_back((first + index) * step + 0.0);
    }
    return marks;
}

}  // namespace

QPointF Plot::point(double t, double value) const {
    return {area.left() + (t - times.lowest) / t_per_pixel(),
            area.bottom() - (value - values.lowest) / value_per_pixel()};
}

Interval values_to_show(const RampShape& shape) {
    const Interval values = shape.values();
    const Interval shown{std::min(values.lowest, 0.0), std::max(values.highest, 0.0)};
    return shown.highest - shown.lowest > 1e-12 ? shown : Interval{0, 1};
}

QColor curve_color(const RampShape& shape, int component) {
    return shape.width == 1 ? theme::accent : theme::axes[component];
}

void paint_curves(QPainter& painter, const Plot& plot, const RampShape& shape) {
    if (shape.keys.empty() || plot.area.isEmpty()) return;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (int component = shape.width - 1; component >= 0; --component) {
        const QPolygonF line = curve_of(plot, shape, component);
        QColor color = curve_color(shape, component);
        painter.setPen(QPen(color, 1.5, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
        painter.drawPolyline(line);
        if (shape.width > 1) continue;
        color.setAlpha(28);
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.drawPolygon(QPolygonF(line) << plot.point(plot.times.highest, 0) << plot.point(plot.times.lowest, 0));
    }
    painter.restore();
}

void paint_gradient(QPainter& painter, const QRectF& area, const RampShape& shape, Interval times,
                    double opaque_height) {
    painter.fillRect(area, checker());
    if (shape.keys.empty() || area.isEmpty()) return;
    QImage strip(std::clamp(qRound(area.width()), 2, 512), 1, QImage::Format_ARGB32);
    auto* pixels = reinterpret_cast<QRgb*>(strip.bits());
    for (int x = 0; x < strip.width(); ++x) {
        pixels[x] = display_color(shape.at(std::lerp(times.lowest, times.highest, (x + 0.5) / strip.width()))).rgba();
    }
    painter.drawImage(area, strip);
    if (opaque_height <= 0) return;
    for (int x = 0; x < strip.width(); ++x) pixels[x] |= 0xff000000;
    painter.drawImage(area.adjusted(0, area.height() - opaque_height, 0, 0), strip);
}

void paint_grid(QPainter& painter, const Plot& plot) {
    painter.save();
    QFont font = painter.font();
    font.setPointSizeF(font.pointSizeF() * 0.8);
    painter.setFont(font);
    painter.setPen(theme::faint_text);
    const QRectF& area = plot.area;
    for (const double value : marks_in(plot.values, 19 * plot.value_per_pixel())) {
        const double y = std::floor(plot.point(0, value).y());
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), value == 0 ? theme::border : theme::panel);
        painter.drawText(QRectF(0, y - 8, area.left() - 6, 16), Qt::AlignRight | Qt::AlignVCenter, label_of(value));
    }
    for (const double t : marks_in(plot.times, 36 * plot.t_per_pixel())) {
        const double x = std::floor(plot.point(t, 0).x());
        painter.fillRect(QRectF(x, area.top(), 1, area.height()), t == 0 || t == 1 ? theme::border : theme::panel);
        painter.drawText(QRectF(x - 25, area.bottom() + 4, 50, 14), Qt::AlignCenter, label_of(t));
    }
    painter.restore();
}

void paint_ramp(QPainter& painter, const QRectF& area, const Json& ramp, bool is_color) {
    const RampShape shape(ramp);
    if (is_color && (shape.width >= 3 || shape.keys.empty())) {
        paint_gradient(painter, area, shape, shape.times());
        return;
    }
    painter.fillRect(area, theme::canvas);
    paint_curves(painter, {area.adjusted(1, 2.5, -1, -2.5), shape.times(), values_to_show(shape)}, shape);
}

}  // namespace rparticle::editor
