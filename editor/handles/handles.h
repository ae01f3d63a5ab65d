#pragma once

#include <QPointer>
#include <QThreadPool>

#include "handles/gizmo.h"
#include "session/session.h"
#include "viewport/viewport.h"

namespace rparticle::editor {

/// Draws a session's emitters, fields, colliders and anchors in a viewport, to be picked, moved, turned and scaled.
class Handles : public QObject, private ViewportTool {
    Q_OBJECT

public:
    Handles(Session& session, Viewport& viewport);
    ~Handles() override;

    [[nodiscard]] HandleMode mode() const { return mode_; }
    /// Move, rotate, scale, and the switch for the shapes. They are in the viewport's toolbar already.
    [[nodiscard]] const QList<QAction*>& actions() const { return actions_; }

private:
    struct Drag {
        GripDrag grip;
        glm::dvec2 pressed_at;
        Json start;
        std::vector<Figure> figures;
        /// If only this point of the first figure is dragged.
        std::optional<size_t> dot;
        bool has_begun = false;
        std::string readout;
        std::string refusal;
    };

    struct FileOutline {
        std::filesystem::file_time_type written;
        Outline outline;
    };

    void add_actions();
    void invalidate();
    const std::vector<Figure>& figures();
    Outline outline_of(const std::string& name, PropertyType type);
    [[nodiscard]] bool is_selected(const Figure& figure) const;
    [[nodiscard]] bool is_shown(const Figure& figure) const;
    /// The one that carries the handles.
    const Figure* leader();
    std::vector<GripOnScreen> grips(const ViewportScene& scene);
    /// Those of the leader that can be dragged, by their index.
    std::map<size_t, glm::dvec2> loose_dots(const ViewportScene& scene);
    std::optional<size_t> dot_at(glm::dvec2 pixel, const ViewportScene& scene);
    /// The nearest first.
    std::vector<NodeRef> nodes_at(glm::dvec2 pixel, const ViewportScene& scene);

    void paint(QPainter& painter, const ViewportScene& scene) override;
    bool take(QEvent& event, const ViewportScene& scene) override;
    void click(const QMouseEvent& release, const ViewportScene& scene) override;
    [[nodiscard]] QString note() const override;

    void hover(std::optional<glm::dvec2> pixel, const ViewportScene& scene);
    bool grab(const QMouseEvent& press, const ViewportScene& scene);
    bool take_while_dragging(Drag& drag, QEvent& event, const ViewportScene& scene);
    void write(Drag& drag, bool snaps);
    void let_go(bool keeps);

    Session& session_;
    QPointer<Viewport> viewport_;
    QList<QAction*> actions_;
    HandleMode mode_ = HandleMode::Move;
    bool shows_shapes_ = true;

    std::vector<Figure> figures_;
    bool is_stale_ = true;
    std::map<std::filesystem::path, FileOutline> files_;

    std::optional<NodeRef> hovered_;
    std::optional<Grip> hot_grip_;
    std::optional<size_t> hot_dot_;
    std::optional<NodeRef> last_picked_;
    std::optional<glm::dvec2> last_click_;
    std::optional<Drag> drag_;
    /// Last, so that it is waited for first.
    QThreadPool readers_;
};

}  // namespace rparticle::editor
