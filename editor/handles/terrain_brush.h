#pragma once

#include <QPointer>
#include <QTimer>

#include "build.h"
#include "model/paint.h"
#include "session/session.h"
#include "viewport/viewport.h"

class QToolBar;

namespace rparticle::editor {

/// Paints the selected terrain in a viewport. Its toolbar shows while one is selected, and it takes the place of the
/// viewport's tool while a brush is chosen there.
class TerrainBrush : public QObject, private ViewportTool {
public:
    TerrainBrush(Session& session, Preview& preview, Viewport& viewport);
    ~TerrainBrush() override;

private:
    struct Stroke {
        /// As it was when the stroke began, or the brush would climb what it raises.
        PlacedTerrain terrain;
        glm::dvec2 last_dab;
    };

    void add_brushes();
    void add_settings();
    void follow_selection();
    void choose(QAction* brush);
    [[nodiscard]] std::optional<NodeRef> selected() const;
    [[nodiscard]] const PlacedTerrain* shape() const;

    void paint(QPainter& painter, const ViewportScene& scene) override;
    bool take(QEvent& event, const ViewportScene& scene) override;
    void click(const QMouseEvent& /*release*/, const ViewportScene& /*scene*/) override {}
    [[nodiscard]] QString note() const override;

    bool take_key(QKeyEvent& key);
    void point_at(QPointF pixel, const ViewportScene& scene);
    bool press(const QMouseEvent& press);
    /// Along the way from the last dab. With `dwells`, at least one.
    void dab(bool dwells);
    void lift(bool keeps);

    Session& session_;
    QPointer<Viewport> viewport_;
    ViewportTool* usual_tool_;
    QPointer<QToolBar> bar_;
    QList<QAction*> brushes_;
    QAction* color_ = nullptr;
    std::function<void()> show_size_;
    Brush brush_;
    std::map<std::string, PlacedTerrain> terrains_;
    /// The place on the terrain that the pointer is over.
    std::optional<glm::dvec2> pointed_;
    std::optional<Stroke> stroke_;
    /// A brush that is held still goes on working.
    QTimer dwell_;
};

/// Where a ray first meets the ground, as a place from 0 to 1 each way.
std::optional<glm::dvec2> pick(const PlacedTerrain& terrain, const Ray& ray);
/// The ground at such a place, in the effect's frame.
glm::dvec3 point_on(const PlacedTerrain& terrain, glm::dvec2 place);

}  // namespace rparticle::editor
