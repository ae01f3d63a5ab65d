#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>
#include <algorithm>
#include <array>

#include "controls/theme.h"

namespace rparticle::theme {
namespace {

/// SVG paths on a grid of 16 units: one that is stroked, and one that is filled too.
struct Drawing {
    const char* name;
    const char* lines;
    const char* solids = "";
};

// clang-format off
constexpr auto drawings = std::to_array<Drawing>({
    {"add", "M8 3v10M3 8h10"},
    {"brush_color", "M13.5 2.5 7.5 8.5", "M6.5 8q2.5.5 1.5 3T2.5 13.5q1.5-1 1.5-3T6.5 8z"},
    {"brush_erase", "M6 13.5h8M6 13.5 2.5 10l7-7.5 4.5 4.5-6 6.5M5.5 7 10 11.3"},
    {"brush_flatten", "M1.5 13.5 5 7.5h6l3.5 6M3 4h10"},
    {"brush_lower", "M1.5 8.5q3 0 4 3t5 0 4-3M8 1.5v6M5.5 5 8 7.5 10.5 5"},
    {"brush_raise", "M1.5 14q3 0 4-2.5t5 0 4 2.5M8 7.5v-6M5.5 4 8 1.5 10.5 4"},
    {"brush_smooth", "M1.5 6 4 3l2.5 3L9 3l2.5 3L14 3M1.5 12q3-3 6.5-1t6.5-1"},
    {"link", "M6.5 9.5l3-3M7 4.5l1.2-1.2a3 3 0 0 1 4.5 4.5L11.5 9M9 11.5l-1.2 1.2a3 3 0 0 1-4.5-4.5L4.5 7"},
    {"record", "", "O8,8,4"},
    {"sound", "M10.5 5.5q2 2.5 0 5M12.5 3.5q3.5 4.5 0 9", "M2 6h2.5L8 3v10L4.5 10H2z"},
    {"state", "M2.5 2.5h6v4h-6zM7.5 9.5h6v4h-6zM4.5 6.5v5h3"},
    {"terrain", "M1.5 13 6 4l3 5.5 2-3 3.5 6.5z"},
    {"water", "M2 5.5q1.5-2.5 3 0t3 0 3 0 3 0M2 10.5q1.5-2.5 3 0t3 0 3 0 3 0"},
    {"anchor", "M8 5.5v8.5M5.5 7.5h5M2.5 9.5a5.5 4.5 0 0 0 11 0 O8,3.7,1.7"},
    {"app", "", "M7 4q.6 4.4 5 5q-4.4.6-5 5q-.6-4.4-5-5q4.4-.6 5-5z O12.5,3.5,1.1 O3,3.5,.5 O13,13,.5"},
    {"background", "M2.5 2.5h11v11h-11z", "M13.5 2.5v11h-11z"},
    {"bounds", "M2.5 5.5v-3h3M10.5 2.5h3v3M13.5 10.5v3h-3M5.5 13.5h-3v-3", "O6.5,9.5,.7 O9.5,6.5,.7"},
    {"check", "M3.5 8.5l3 3 6-7"},
    {"close", "M4 4l8 8M12 4l-8 8"},
    {"code", "M5 4.5L1.5 8 5 11.5M11 4.5L14.5 8 11 11.5M9.2 3l-2.4 10"},
    {"collapse", "M6.5 4.5L10 8l-3.5 3.5"},
    {"collider", "M1.5 13.5h13M2.5 4l4.5 7.5 3.5-5", "O12,4.2,1.3"},
    {"components", "M4.5 2.5h-2v11h2M11.5 2.5h2v11h-2M6.5 5h3M6.5 8h3M6.5 11h3"},
    {"constant", "M3.5 6h9M3.5 10h9"},
    {"copy", "M5.5 5.5h8v8h-8zM3.5 10.5h-1v-8h8v1"},
    {"cpu", "M3.5 3.5h9v9h-9zM6.5 6.5h3v3h-3zM6.5 1.5v2M9.5 1.5v2M6.5 12.5v2M9.5 12.5v2"
            "M1.5 6.5h2M1.5 9.5h2M12.5 6.5h2M12.5 9.5h2"},
    {"cut", "M5.5 10.5L11.5 2M10.5 10.5L4.5 2 O4.3,12,1.9 O11.7,12,1.9"},
    {"delete", "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9M6.7 7v4M9.3 7v4"},
    {"dice", "M4 2.5h8q1.5 0 1.5 1.5v8q0 1.5-1.5 1.5h-8q-1.5 0-1.5-1.5v-8q0-1.5 1.5-1.5z",
     "O5.4,5.4,.4 O10.6,5.4,.4 O8,8,.4 O5.4,10.6,.4 O10.6,10.6,.4"},
    {"down", "M8 3v10M4 9l4 4 4-4"},
    {"duplicate", "M5.5 5.5h8v8h-8zM3.5 10.5h-1v-8h8v1M9.5 7.5v4M7.5 9.5h4"},
    {"emitter", "M8 9V5M6 10L4 7M10 10l2-3", "O8,12.5,1.4 O8,2.3,.5 O2.5,4.7,.5 O13.5,4.7,.5"},
    {"error", "M5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4 O8,8,6"},
    {"expand", "M4.5 6.5L8 10l3.5-3.5"},
    {"export", "M2.5 9.5v4h11v-4M8 10V2.5M5 5.5l3-3 3 3"},
    {"eye", "M1.5 8Q8-.5 14.5 8Q8 16.5 1.5 8z O8,8,1.9"},
    {"field", "M1.5 5.5h7a1.8 1.8 0 1 0-1.7-2.4M1.5 8.5h11a2 2 0 1 0-1.2-3.6M1.5 11.5h8a1.6 1.6 0 1 1-1.4 2.4"},
    {"float", "M2.5 5.5h8v8h-8zM5.5 3.5v-1h8v8h-1"},
    {"folder", "M1.5 3.5h4.5l1.5 2h7v7.5h-13z"},
    {"frame", "M2.5 5.5v-3h3M10.5 2.5h3v3M13.5 10.5v3h-3M5.5 13.5h-3v-3 O8,8,2"},
    {"gpu", "M1.5 2.5v11M1.5 4.5h13v7h-13M4.5 11.5v2h5v-2M4.5 7v2 O10,8,1.7"},
    {"grid", "M2.5 2.5h11v11h-11zM6.2 2.5v11M9.8 2.5v11M2.5 6.2h11M2.5 9.8h11"},
    {"handler", "M9 1.5L3.5 9h4l-.5 5.5L12.5 7h-4z"},
    {"home", "M2 8l6-5.5 6 5.5M3.5 7v6.5h3v-4h3v4h3V7"},
    {"image", "M2.5 2.5h11v11h-11zM2.5 11.5l3.5-3.5 5.5 5.5", "O10.3,5.8,.7"},
    {"info", "M8 7.5v3.5 O8,8,6", "O8,5.1,.2"},
    {"loop", "M2.5 8V7q0-2.5 2.5-2.5h8M11 2.5l2 2-2 2M13.5 8v1q0 2.5-2.5 2.5h-8M5 9.5l-2 2 2 2"},
    {"mesh", "M8 1.8l5.5 3v6.4L8 14.2l-5.5-3V4.8zM2.5 4.8L8 7.8l5.5-3M8 7.8v6.4"},
    {"more", "", "O3.5,8,.6 O8,8,.6 O12.5,8,.6"},
    {"motion", "M1.5 8h4M3 5h3.5M3 11h3.5 O11,8,3.2"},
    {"move", "M8 1.5v13M1.5 8h13M6 3.5l2-2 2 2M6 12.5l2 2 2-2M3.5 6l-2 2 2 2M12.5 6l2 2-2 2"},
    {"mute", "M3.9 12.1l8.2-8.2 O8,8,5.8"},
    {"new", "M3.5 1.5h6l3 3v10h-9zM9.5 1.5v3h3"},
    {"note", "M2.5 2.5h11v7l-4 4h-7zM13.5 9.5h-4v4M5 5.5h6M5 8h2.5"},
    {"open", "M1.5 13V3.5h4l1.5 2h5.5v2M1.5 13l2.5-5.5h10.5L12.3 13z"},
    {"overdraw", "O8,5.5,3.6 O5.3,10,3.6 O10.7,10,3.6"},
    {"parameter", "M2 5h2M7.6 5H14M2 11h6.4M12 11h2 O5.8,5,1.8 O10.2,11,1.8"},
    {"paste", "M5.5 3.5h-2v11h9v-11h-2M5.5 1.5h5v3h-5zM6 8.5h4M6 11.5h4"},
    {"pause", "", "M4.5 3.5h1.7v9h-1.7zM9.8 3.5h1.7v9h-1.7z"},
    {"play", "", "M5 3.2L12.5 8 5 12.8z"},
    {"ramp", "M3.7 12C9 12 7 4 12.3 4", "O2.8,12,.9 O13.2,4,.9"},
    {"random", "M2 4.5h2c4 0 3 7 7 7h3M2 11.5h2c4 0 3-7 7-7h3M12 2.5l2 2-2 2M12 9.5l2 2-2 2"},
    {"redo", "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3"},
    {"renderer", "M1.5 2.5h13v8.5h-13zM5.5 13.5h5M8 11v2.5", "O8,6.7,1"},
    {"reset", "M2.7 6.5A5.5 5.5 0 1 1 3 10.5M2.5 2.5v4h4"},
    {"rotate", "M13.3 6.5A5.5 5.5 0 1 0 13 10.5M13.5 2.5v4h-4", "O8,8.2,.6"},
    {"save", "M2.5 2.5h9l2 2v9h-11zM5.5 2.5v3h4v-3M4.5 13.5v-5h7v5"},
    {"scale", "M2.5 8.5h5v5h-5zM7.5 8.5l6-6M9.5 2.5h4v4"},
    {"search", "M10.2 10.2L14 14 O6.8,6.8,4.5"},
    {"settings", "M6.8 1.7h2.4l.4 1.8 1.5.9 1.8-.6 1.2 2.1-1.4 1.2v1.8l1.4 1.2-1.2 2.1-1.8-.6-1.5.9-.4 1.8"
                 "H6.8l-.4-1.8-1.5-.9-1.8.6-1.2-2.1 1.4-1.2V7.1L1.9 5.9l1.2-2.1 1.8.6 1.5-.9z O8,8,1.9"},
    {"shading", "O8,8,5.8", "M12.1 3.9a5.8 5.8 0 0 1-8.2 8.2q7.5-.7 8.2-8.2z"},
    {"shapes", "M6.5 6.5h7v7h-7z O6.2,6.2,4"},
    {"solo", "O8,8,5.8", "O8,8,2"},
    {"stats", "M2 13.5h12M4 11V8M8 11V3M12 11V6"},
    {"step_back", "M12 4v8", "M9 4.3L3.8 8 9 11.7z"},
    {"step_forward", "M4 4v8", "M7 4.3L12.2 8 7 11.7z"},
    {"subeffect", "M2 2.5h12v11h-12z", "O8,8,1.5 O5,5.5,.7 O11,5.5,.7 O5,10.7,.7 O11,10.7,.7"},
    {"system", "", "O8,8,1.5 O3.2,4.5,.8 O12,3.5,1 O13,10.5,.6 O4,12,1 O9.3,13.3,.4 O7.3,2.5,.3"},
    {"tidy", "M1.5 6.5h4v3h-4zM10.5 2.5h4v3h-4zM10.5 10.5h4v3h-4zM5.5 8H8M10.5 4H8v8h2.5"},
    {"to_start", "M3.5 3.5v9", "M12.5 3.8L6.2 8l6.3 4.2z"},
    {"trigger", "M3.5 14.5v-12h9.5l-2.3 3 2.3 3H3.5"},
    {"undo", "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7"},
    {"up", "M8 13V3M4 7l4-4 4 4"},
    {"warning", "M8 2l6.5 11.5h-13zM8 6.5v3", "O8,11.5,.15"},
    {"word", "M3.5 5V3.5h9V5M8 3.5v9M6 12.5h4"},
});
// clang-format on

/// SVG has no short way to put a circle in a path, so the drawings write `Ox,y,radius`.
QString path_of(const char* text) {
    QStringList parts = QString(text).split(" O");
    if (parts.front().startsWith('O')) parts = (" " + QString(text)).split(" O");
    QString path = parts.takeFirst();
    for (const QString& circle : std::as_const(parts)) {
        const double radius = circle.section(',', 2).toDouble();
        path += QString("M%1m%2 0a%2 %2 0 1 0 -%3 0a%2 %2 0 1 0 %3 0z")
                    .arg(circle.section(',', 0, 1))
                    .arg(radius)
                    .arg(2 * radius);
    }
    return path;
}

class Engine : public QIconEngine {
public:
    Engine(const Drawing& drawing, QColor color) : drawing_(drawing), color_(color) {}

    [[nodiscard]] QIconEngine* clone() const override { return new Engine(drawing_, color_); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override {
        const int side = std::min(area.width(), area.height());
        QRect square(0, 0, side, side);
        square.moveCenter(area.center());
        const int pixels = std::clamp(qRound(painter->deviceTransform().mapRect(QRectF(square)).width()), 1, 1024);
        painter->drawPixmap(square, pixmap({pixels, pixels}, mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override {
        const int side = std::min(size.width(), size.height());
        const QColor color = mode == QIcon::Disabled ? mix(color_, panel, 0.62F) : color_;
        const QString key = QString("rparticle %1 %2 %3").arg(drawing_.name).arg(color.rgba()).arg(side);
        QPixmap picture;
        if (side <= 0 || QPixmapCache::find(key, &picture)) return picture;
        const QString svg =
            QString(
                "<svg viewBox='0 0 16 16'><g stroke='%1' stroke-width='1.2' stroke-linecap='round' "
                "stroke-linejoin='round' opacity='%2'><path fill='none' d='%3'/><path fill='%1' d='%4'/></g></svg>")
                .arg(color.name(), QString::number(color.alphaF()), path_of(drawing_.lines), path_of(drawing_.solids));
        picture = QPixmap(side, side);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        QSvgRenderer(svg.toUtf8()).render(&painter);
        painter.end();
        QPixmapCache::insert(key, picture);
        return picture;
    }

private:
    const Drawing& drawing_;
    QColor color_;
};

}  // namespace

QIcon icon(const QString& name, QColor color) {
    const auto found =
        std::ranges::find_if(drawings, [&](const Drawing& each) { return name == QLatin1String(each.name); });
    return found == drawings.end() ? QIcon() : QIcon(new Engine(*found, color));
}

QStringList icon_names() {
    QStringList names;
    for (const Drawing& drawing : drawings) names.push_back(drawing.name);
    return names;
}

}  // namespace rparticle::theme
