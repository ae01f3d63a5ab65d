#include "handles/terrain_brush.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPainter>
#include <QToolBar>
#include <algorithm>
#include <glm/glm.hpp>
#include <numbers>
#include <utility>

#include "controls/color_field.h"
#include "controls/number_field.h"
#include "controls/theme.h"
#include "resources/land.h"

namespace rparticle::editor {
namespace {

constexpr int dwell_ms = 60;
/// In radii.
constexpr double dab_spacing = 0.3;
constexpr double least_radius = 0.005;
constexpr double most_radius = 0.5;

constexpr std::array<std::array<const char*, 3>, 6> brush_kinds = {
    {{"raise", "Raise", "Builds the ground up"},
     {"lower", "Lower", "Digs it out"},
     {"smooth", "Smooth", "Evens out bumps"},
     {"flatten", "Flatten", "Levels it to the height where the stroke began"},
     {"color", "Colour", "Paints over the ground's own colours"},
     {"erase", "Erase", "Takes that paint off"}}};

/// A brush is round in metres.
glm::dvec2 radii_on(const PlacedTerrain& terrain, double radius) {
    return radius * glm::dvec2(1, terrain.size.x / terrain.size.z);
}

}  // namespace

glm::dvec3 point_on(const PlacedTerrain& terrain, glm::dvec2 place) {
    return terrain.placement *
           glm::dvec4(glm::dvec3(place.x - 0.5, terrain.land->height_at(place), place.y - 0.5) * terrain.size, 1);
}

std::optional<glm::dvec2> pick(const PlacedTerrain& terrain, const Ray& ray) {
    // In the unit cube that the land fills.
    const glm::dmat4 into = inverse(terrain.placement);
    const glm::dvec3 from = glm::dvec3(into * glm::dvec4(ray.origin, 1)) / terrain.size + glm::dvec3(0.5, 0, 0.5);
    const glm::dvec3 way = normalize(glm::dvec3(into * glm::dvec4(ray.direction, 0)) / terrain.size) + 1e-12;
    const glm::dvec3 enters = min((-0.001 - from) / way, (1.001 - from) / way);
    const glm::dvec3 leaves = max((-0.001 - from) / way, (1.001 - from) / way);
    const double first = std::max({enters.x, enters.y, enters.z, 0.0});
    const double length = std::min({leaves.x, leaves.y, leaves.z}) - first;
    const int steps = length > 0 ? static_cast<int>(length * 4 * terrain.land->side) + 1 : -1;
    for (int step = 0; step <= steps; ++step) {
        const glm::dvec3 at = from + way * (first + length * step / steps);
        if (at.y <= terrain.land->height_at({at.x, at.z})) return clamp(glm::dvec2(at.x, at.z), 0.0, 1.0);
    }
    return std::nullopt;
}

TerrainBrush::TerrainBrush(Session& session, Preview& preview, Viewport& viewport)
    : session_(session), viewport_(&viewport), usual_tool_(viewport.tool()), bar_(new QToolBar) {
    bar_->setObjectName("brushes");
    bar_->layout()->setSpacing(1);
    static_cast<QBoxLayout*>(viewport.layout())->insertWidget(1, bar_);
    add_brushes();
    add_settings();
    connect(&preview, &Preview::built, this, [this](const BuildReport& report) {
        if (report.build) terrains_ = report.build->terrains;
    });
    connect(&session, &Session::selection_changed, this, &TerrainBrush::follow_selection);
    connect(&dwell_, &QTimer::timeout, this, [this] { dab(true); });
    follow_selection();
}

TerrainBrush::~TerrainBrush() {
    if (viewport_ && viewport_->tool() == this) viewport_->set_tool(usual_tool_);
    delete bar_;
}

void TerrainBrush::add_brushes() {
    for (const auto& [kind, text, help] : brush_kinds) {
        QAction* action = brushes_.emplace_back(bar_->addAction(theme::icon(QString("brush_") + kind), text));
        action->setObjectName(QString("brush ") + kind);
        action->setData(kind);
        action->setToolTip(QString("%1: %2").arg(text, help));
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [this, action](bool is_on) { choose(is_on ? action : nullptr); });
    }
    bar_->setIconSize({16, 16});
}

void TerrainBrush::add_settings() {
    const auto add_share = [this](const char* label, double lowest, double highest, double Brush::* share) {
        auto* field =
            new NumberField({.lowest = 100 * lowest, .highest = 100 * highest, .is_whole = true, .unit = "%"});
        field->setObjectName(QString("brush ") + label);
        field->set_label(label);
        field->setFixedWidth(116);
        field->set_value(100 * (brush_.*share));
        connect(field, &NumberField::changed, this, [this, share](double percent) { brush_.*share = percent / 100; });
        bar_->addWidget(field);
        return field;
    };
    bar_->addSeparator();
    NumberField* size = add_share("Size", 0.01, most_radius, &Brush::radius);
    size->setToolTip("Its radius, as a share of the terrain's width ([ and ])");
    show_size_ = [this, size] { size->set_value(std::round(100 * brush_.radius)); };
    add_share("Strength", 0.01, 1, &Brush::strength);
    auto* color = new ColorField;
    color->setObjectName("brush color");
    color->setFixedWidth(44);
    color->set_value({brush_.color[0], brush_.color[1], brush_.color[2], 1});
    connect(color, &ColorField::changed, this,
            [this](const Rgba& value) { brush_.color = {value[0], value[1], value[2]}; });
    color_ = bar_->addWidget(color);
}

std::optional<NodeRef> TerrainBrush::selected() const {
    const std::set<NodeRef>& nodes = session_.selection();
    return nodes.size() == 1 && nodes.begin()->section == Section::Terrains ? std::optional(*nodes.begin())
                                                                            : std::nullopt;
}

const PlacedTerrain* TerrainBrush::shape() const {
    const auto found = terrains_.find(selected().value_or(NodeRef()).id);
    return found == terrains_.end() ? nullptr : &found->second;
}

void TerrainBrush::follow_selection() {
    lift(true);
    bar_->setVisible(selected().has_value());
    if (!selected()) choose(nullptr);
}

void TerrainBrush::choose(QAction* brush) {
    lift(true);
    for (QAction* action : brushes_) action->setChecked(action == brush);
    if (brush != nullptr) brush_.kind = brush->data().toString().toStdString();
    color_->setVisible(brush != nullptr && brush_.kind == "color");
    pointed_.reset();
    viewport_->set_tool(brush != nullptr ? this : usual_tool_);
}

QString TerrainBrush::note() const {
    return shape() == nullptr ? "Only a terrain that is drawn can be painted."
                              : "Drag to paint. Alt-drag turns the view. Esc puts the brush down.";
}

void TerrainBrush::paint(QPainter& painter, const ViewportScene& scene) {
    const PlacedTerrain* terrain = shape();
    if (terrain == nullptr || !pointed_) return;
    constexpr int sides = 64;
    QList<QLineF> lines;
    for (const double share : {1.0, 0.06}) {
        const auto corner = [&](int i) {
            const double angle = 2 * std::numbers::pi * i / sides;
            const glm::dvec2 place =
                *pointed_ + radii_on(*terrain, share * brush_.radius) * glm::dvec2(std::cos(angle), std::sin(angle));
            return point_on(*terrain, clamp(place, 0.0, 1.0)) + scene.effect_position;
        };
        for (int i = 0; i < sides; ++i) {
            if (const auto ends = scene.lens.project(corner(i), corner(i + 1)))
                lines << QLineF((*ends)[0].x, (*ends)[0].y, (*ends)[1].x, (*ends)[1].y);
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 110), 3.5), QPen(Qt::white, 1.5)}) {
        painter.setPen(pen);
        painter.drawLines(lines);
    }
}

void TerrainBrush::point_at(QPointF pixel, const ViewportScene& scene) {
    const PlacedTerrain* terrain = stroke_ ? &stroke_->terrain : shape();
    Ray ray = scene.lens.ray({pixel.x(), pixel.y()});
    ray.origin -= scene.effect_position;
    pointed_ = terrain == nullptr ? std::nullopt : pick(*terrain, ray);
    viewport_->picture().update();
}

bool TerrainBrush::take(QEvent& event, const ViewportScene& scene) {
    const QEvent::Type type = event.type();
    if (type == QEvent::KeyPress || type == QEvent::ShortcutOverride) return take_key(static_cast<QKeyEvent&>(event));
    if (type == QEvent::FocusOut) lift(true);
    if (type == QEvent::Leave && !stroke_) point_at({-1e6, -1e6}, scene);
    const auto* mouse = dynamic_cast<QMouseEvent*>(&event);
    if (mouse == nullptr) return false;
    point_at(mouse->position(), scene);
    if (!stroke_) return type != QEvent::MouseMove && type != QEvent::MouseButtonRelease && press(*mouse);
    mouse->buttons().testFlag(Qt::LeftButton) ? dab(false) : lift(true);
    return true;
}

/// During a stroke it takes every key, since an Undo would end the gesture under it.
bool TerrainBrush::take_key(QKeyEvent& key) {
    const bool resizes = key.key() == Qt::Key_BracketLeft || key.key() == Qt::Key_BracketRight;
    if (!resizes && key.key() != Qt::Key_Escape && !stroke_) return false;
    if (key.type() != QEvent::KeyPress) return true;
    if (key.key() == Qt::Key_Escape) stroke_ ? lift(false) : choose(nullptr);
    if (resizes && !stroke_) {
        brush_.radius =
            std::clamp(brush_.radius * (key.key() == Qt::Key_BracketLeft ? 0.8 : 1.25), least_radius, most_radius);
        show_size_();
        viewport_->picture().update();
    }
    return true;
}

bool TerrainBrush::press(const QMouseEvent& press) {
    const std::optional<NodeRef> terrain = selected();
    if (press.button() != Qt::LeftButton || press.modifiers() != Qt::NoModifier || !pointed_ || !terrain) return false;
    const glm::dvec2 place = *pointed_;
    stroke_ = {*shape(), place};
    session_.begin_gesture();
    session_.edit("Paint", [&](Json& root) {
        begin_stroke(root, *terrain, brush_);
        add_dab(root, *terrain, place);
    });
    dwell_.start(dwell_ms);
    return true;
}

void TerrainBrush::dab(bool dwells) {
    const std::optional<NodeRef> terrain = selected();
    if (!stroke_ || !pointed_ || !terrain) return;
    const glm::dvec2 from = stroke_->last_dab;
    const glm::dvec2 way = *pointed_ - from;
    const double spacings = length(way / radii_on(stroke_->terrain, brush_.radius)) / dab_spacing;
    if (spacings < 1 && !dwells) return;
    const int count = std::max(static_cast<int>(spacings), 1);
    const glm::dvec2 each = way / std::max(spacings, 1.0);
    stroke_->last_dab = from + each * static_cast<double>(count);
    dwell_.start(dwell_ms);
    session_.edit("Paint", [&](Json& root) {
        for (int i = 1; i <= count; ++i) add_dab(root, *terrain, from + each * static_cast<double>(i));
    });
}

void TerrainBrush::lift(bool keeps) {
    dwell_.stop();
    if (std::exchange(stroke_, std::nullopt)) keeps ? session_.end_gesture() : session_.cancel_gesture();
}

}  // namespace rparticle::editor
