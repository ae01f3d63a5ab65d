#pragma once

#include <QColor>
#include <QRectF>

#include "ramps/editable_ramp.h"

class QPainter;

namespace rparticle::editor {

/// Where a curve's points go.
struct Plot {
    QRectF area;
    Interval times{0, 1};
    Interval values{0, 1};

    [[nodiscard]] QPointF point(double t, double value) const;
    [[nodiscard]] double t_per_pixel() const { return (times.highest - times.lowest) / area.width(); }
    [[nodiscard]] double value_per_pixel() const { return (values.highest - values.lowest) / area.height(); }
    [[nodiscard]] double t_at(double x) const { return times.lowest + (x - area.left()) * t_per_pixel(); }
    [[nodiscard]] double value_at(double y) const { return values.lowest + (area.bottom() - y) * value_per_pixel(); }
};

/// What the curve comes to, and 0. It is never empty.
Interval values_to_show(const RampShape& shape);
QColor curve_color(const RampShape& shape, int component);

void paint_curves(QPainter& painter, const Plot& plot, const RampShape& shape);
/// The lowest `opaque_height` of it leaves out the alpha.
void paint_gradient(QPainter& painter, const QRectF& area, const RampShape& shape, Interval times,
                    double opaque_height = 0);
/// With labels to the left of the plot, and below it.
void paint_grid(QPainter& painter, const Plot& plot);

}  // namespace rparticle::editor
