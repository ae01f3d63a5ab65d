#include "viewport/overlays.h"

#include <algorithm>
#include <numeric>

#include "controls/theme.h"
#include "live/overdraw.h"

namespace rparticle {
namespace {

constexpr int margin = 8;
constexpr int padding = 6;
constexpr int line_height = 14;
/// Of the height that there is.
constexpr size_t folded_share = 6;
constexpr double compass_reach = 22;
constexpr double compass_ball = 7;

QFontMetrics use_small_font(QPainter& painter) {
    QFont font = painter.font();
    font.setPixelSize(11);
    painter.setFont(font);
    return painter.fontMetrics();
}

QColor faded(QColor color, int alpha) {
    color.setAlpha(alpha);
    return color;
}

void paint_plate(QPainter& painter, QRect plate) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(theme::canvas, 215));
    painter.drawRoundedRect(plate, 4, 4);
}

QString count_text(uint64_t count) {
    if (count < 10'000) return QString::number(count);
    const bool millions = count >= 999'500;
    const double share = static_cast<double>(count) / (millions ? 1e6 : 1e3);
    return QString::number(share, 'f', share < 99.95 ? 1 : 0) + (millions ? "M" : "k");
}

QString bytes_text(uint64_t bytes) {
    if (bytes < 1000) return QString::number(bytes) + " B";
    const double kibibytes = static_cast<double>(bytes) / 1024;
    if (kibibytes < 999.5) return QString::number(kibibytes, 'f', kibibytes < 9.95 ? 1 : 0) + " KiB";
    return QString::number(kibibytes / 1024, 'f', 1) + " MiB";
}

struct Sum {
    uint64_t living = 0;
    uint64_t capacity = 0;
    uint64_t dropped = 0;
    uint64_t bytes = 0;
    double milliseconds = 0;

    Sum& add(const SystemStatus& system) {
        living += system.living;
        capacity += system.capacity;
        dropped += system.dropped;
        bytes += system.bytes;
        milliseconds += system.milliseconds;
        return *this;
    }

    [[nodiscard]] StatisticsRow row(const QString& name) const {
        return {{name, count_text(living) + " / " + count_text(capacity), dropped > 0 ? count_text(dropped) : "",
                 bytes_text(bytes), QString::number(milliseconds, 'f', 2)},
                dropped > 0};
    }
};

/// They do not depend on the counts of the moment, so that the table holds still.
std::array<int, 5> column_widths(const QFontMetrics& metrics, const std::vector<StatisticsRow>& rows) {
    constexpr int gap = 8;
    std::array<int, 5> widths{0, 0, 0, 0, metrics.horizontalAdvance("88.88") + gap};
    for (const StatisticsRow& row : rows) {
        const QString capacity = row.cells[1].section(' ', -1);
        const QString fullest = capacity.size() < 4 ? capacity : "88.8k";
        widths[0] = std::max(widths[0], std::min(metrics.horizontalAdvance(row.cells[0]) + 2, 90));
        widths[1] = std::max({widths[1], metrics.horizontalAdvance(fullest + " / " + capacity) + gap,
                              metrics.horizontalAdvance(row.cells[1]) + gap});
        if (!row.cells[3].isEmpty()) widths[3] = metrics.horizontalAdvance("88.8 MiB") + gap;
        if (row.overflows) widths[2] = metrics.horizontalAdvance("Dropped") + gap;
    }
    return widths;
}

size_t rows_fitting(QRect area) {
    return static_cast<size_t>(std::max((area.height() - 2 * (margin + padding)) / line_height - 3, 1));
}

/// The first row is its heading, and the last few are faint.
QRect paint_table(QPainter& painter, QRect area, const std::vector<StatisticsRow>& rows, size_t faint_rows,
                  QColor heading) {
    const QFontMetrics metrics = use_small_font(painter);
    const std::array<int, 5> widths = column_widths(metrics, rows);
    const QRect plate(area.topLeft() + QPoint(margin, margin),
                      QSize(std::reduce(widths.begin(), widths.end()) + 2 * padding,
                            static_cast<int>(rows.size()) * line_height + padding));
    paint_plate(painter, plate);
    for (size_t i = 0; i < rows.size(); ++i) {
        const QColor usual = i == 0 ? heading : i + faint_rows >= rows.size() ? theme::faint_text : theme::text;
        painter.setPen(rows[i].overflows ? theme::warning : usual);
        QRect cell(plate.left() + padding, plate.top() + padding / 2 + static_cast<int>(i) * line_height, 0,
                   line_height);
        for (size_t column = 0; column < widths.size(); ++column) {
            cell = {cell.left() + cell.width(), cell.top(), widths[column], line_height};
            if (cell.isEmpty()) continue;
            painter.drawText(cell, Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight),
                             metrics.elidedText(rows[i].cells[column], Qt::ElideMiddle, cell.width()));
        }
    }
    return plate;
}

struct CompassEnd {
    glm::dvec3 direction;
    int axis = 0;
    QPointF place;
};

QPointF compass_middle(QRect area) {
    const double inset = margin + compass_reach + compass_ball;
    return {area.right() - inset, area.top() + inset};
}

/// From the back to the front.
std::vector<CompassEnd> compass_ends(QRect area, const Lens& lens) {
    std::vector<CompassEnd> ends;
    for (int end = 0; end < 6; ++end) {
        glm::dvec3 direction(0);
        direction[end % 3] = end < 3 ? 1 : -1;
        const QPointF offset(glm::dot(direction, lens.right()), -glm::dot(direction, lens.up()));
        ends.push_back({direction, end % 3, compass_middle(area) + offset * compass_reach});
    }
    std::ranges::sort(ends, std::greater(),
                      [&](const CompassEnd& end) { return glm::dot(end.direction, lens.forward()); });
    return ends;
}

}  // namespace

std::vector<StatisticsRow> statistics_rows(const std::vector<SystemStatus>& systems, size_t most) {
    std::vector<size_t> order(systems.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](size_t i) { return std::pair(systems[i].dropped > 0, systems[i].capacity); });
    const size_t alone = systems.size() <= most ? systems.size() : std::max<size_t>(most, 1) - 1;
    std::sort(order.begin(), order.begin() + static_cast<ptrdiff_t>(alone));

    std::vector<StatisticsRow> rows;
    Sum rest;
    Sum total;
    for (size_t place = 0; place < order.size(); ++place) {
        const SystemStatus& system = systems[order[place]];
        total.add(system);
        if (place < alone) {
            rows.push_back(Sum().add(system).row(QString::fromStdString(system.name).simplified()));
        } else {
            rest.add(system);
        }
    }
    if (alone < systems.size()) rows.push_back(rest.row(QString("%1 more…").arg(systems.size() - alone)));
    if (systems.size() > 1) rows.push_back(total.row("Total"));
    return rows;
}

QRect paint_statistics(QPainter& painter, QRect area, const PreviewFrame& frame, bool unfolded) {
    if (frame.systems.empty()) return {};
    const size_t fitting = rows_fitting(area);
    std::vector<StatisticsRow> rows =
        statistics_rows(frame.systems, unfolded ? fitting : std::max<size_t>(fitting / folded_share, 3));
    rows.insert(rows.begin(), StatisticsRow{{"System", "Alive / max", "Dropped", "Memory", "ms"}});
    rows.push_back({{"Drawing", "", "", "", QString::number(frame.draw_milliseconds, 'f', 1)}});
    const QRect plate = paint_table(painter, area, rows, 1, theme::faint_text);
    if (frame.systems.size() > 1) {
        const double y = plate.bottom() + 1.5 - padding / 2.0 - 2 * line_height;
        painter.setPen(theme::border);
        painter.drawLine(QPointF(plate.left() + padding, y), QPointF(plate.right() - padding, y));
    }
    return plate;
}

QRect paint_game_statistics(QPainter& painter, QRect area, const GameStatus& game) {
    std::vector<StatisticsRow> rows =
        statistics_rows(game.systems, std::max<size_t>(rows_fitting(area) / folded_share, 3));
    for (StatisticsRow& row : rows) row.cells[3] = row.cells[4] = QString();
    rows.insert(rows.begin(),
                StatisticsRow{{game.name, QString("%1 playing").arg(game.instances), "Dropped", "", "ms"}});
    for (const auto& [name, milliseconds] : game.timings)
        rows.push_back({{name, "", "", "", QString::number(milliseconds, 'f', milliseconds < 10 ? 2 : 1)}});
    return paint_table(painter, area, rows, game.timings.size(), theme::accent);
}

void paint_bounds(QPainter& painter, const Lens& lens, const std::vector<SystemStatus>& systems) {
    painter.setPen(QPen(faded(theme::accent, 130), 1));
    for (const SystemStatus& system : systems) {
        if (!system.bounds) continue;
        const std::array<Point, 2>& box = *system.bounds;
        const auto corner = [&](unsigned bits) {
            return glm::dvec3(box[bits & 1U][0], box[bits >> 1U & 1U][1], box[bits >> 2U][2]);
        };
        for (unsigned edge = 0; edge < 24; ++edge) {
            const unsigned from = edge / 3;
            const unsigned to = from | 1U << edge % 3;
            if (from == to) continue;
            if (const auto ends = lens.project(corner(from), corner(to)))
                painter.drawLine(to_qt((*ends)[0]), to_qt((*ends)[1]));
        }
    }
}

void paint_overdraw_legend(QPainter& painter, QRect area) {
    use_small_font(painter);
    constexpr int cell = 24;
    const int width = cell * static_cast<int>(overdraw_scale.size());
    const QRect plate(area.right() - margin - width - 2 * padding, area.bottom() - margin - 46, width + 2 * padding,
                      46);
    paint_plate(painter, plate);
    painter.setPen(theme::faint_text);
    painter.drawText(plate.adjusted(padding, 3, 0, 0), Qt::AlignLeft | Qt::AlignTop, "Times a pixel is shaded");
    painter.setPen(theme::text);
    QRect swatch(plate.left() + padding, plate.top() + 20, cell, 8);
    for (const auto& [count, color] : overdraw_scale) {
        painter.fillRect(swatch, QColor::fromRgb(color));
        painter.drawText(swatch.adjusted(-4, 9, 4, 15), Qt::AlignCenter, QString::number(count));
        swatch.translate(cell, 0);
    }
}

void paint_note(QPainter& painter, QRect area, const QString& note) {
    const QFontMetrics metrics = use_small_font(painter);
    const int width = std::min(metrics.horizontalAdvance(note) + 2, area.width() - 2 * (margin + padding));
    const QRect plate(area.left() + margin, area.bottom() - margin - 20, width + 2 * padding, 20);
    paint_plate(painter, plate);
    painter.setPen(theme::text);
    painter.drawText(plate, Qt::AlignCenter, metrics.elidedText(note, Qt::ElideRight, width));
}

void paint_compass(QPainter& painter, QRect area, const Lens& lens) {
    QFont font = painter.font();
    font.setPixelSize(9);
    font.setBold(true);
    painter.save();
    painter.setFont(font);
    for (const CompassEnd& end : compass_ends(area, lens)) {
        const QColor color = theme::axes.at(end.axis);
        const bool positive = end.direction[end.axis] > 0;
        painter.setPen(QPen(color, 1.5));
        if (positive) painter.drawLine(compass_middle(area), end.place);
        painter.setPen(Qt::NoPen);
        painter.setBrush(positive ? color : faded(color, 90));
        const double radius = positive ? compass_ball : compass_ball - 2;
        painter.drawEllipse(end.place, radius, radius);
        painter.setPen(theme::canvas);
        if (positive)
            painter.drawText(QRectF(end.place - QPointF(8, 8), QSizeF(16, 16)), Qt::AlignCenter, QChar('X' + end.axis));
    }
    painter.restore();
}

std::optional<glm::dvec3> compass_direction(QRect area, const Lens& lens, QPointF point) {
    std::optional<glm::dvec3> found;
    for (const CompassEnd& end : compass_ends(area, lens)) {
        if (QLineF(end.place, point).length() <= compass_ball + 1) found = end.direction;
    }
    return found;
}

}  // namespace rparticle
