// What the viewport paints over its picture. Each takes the area that it may use.
#pragma once

#include <QPainter>

#include "live/preview.h"
#include "viewport/lens.h"

namespace rparticle {

struct StatisticsRow {
    /// Name, living of capacity, dropped, memory, time.
    std::array<QString, 5> cells;
    bool overflows = false;
};

/// The systems in their order, and their total. If more than `most`, those that overflow and then the largest get rows
/// of their own, and the rest share one.
std::vector<StatisticsRow> statistics_rows(const std::vector<SystemStatus>& systems, size_t most);

/// How the effect is doing in a game that is linked.
struct GameStatus {
    QString name;
    uint32_t instances = 0;
    /// Sums over those, without memory or times.
    std::vector<SystemStatus> systems;
    /// Each with its milliseconds a frame.
    std::vector<std::pair<QString, double>> timings;
};

/// These two return what they covered.
QRect paint_game_statistics(QPainter& painter, QRect area, const GameStatus& game);
QRect paint_statistics(QPainter& painter, QRect area, const PreviewFrame& frame, bool unfolded);
void paint_bounds(QPainter& painter, const Lens& lens, const std::vector<SystemStatus>& systems);
void paint_overdraw_legend(QPainter& painter, QRect area);
void paint_note(QPainter& painter, QRect area, const QString& note);

void paint_compass(QPainter& painter, QRect area, const Lens& lens);
/// The direction whose end of the compass is at a point.
std::optional<glm::dvec3> compass_direction(QRect area, const Lens& lens, QPointF point);

inline QPointF to_qt(glm::dvec2 pixel) {
    return {pixel.x, pixel.y};
}

inline glm::dvec2 from_qt(QPointF pixel) {
    return {pixel.x(), pixel.y()};
}

}  // namespace rparticle
