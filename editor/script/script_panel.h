#pragma once

#include <QWidget>

#include "live/preview.h"
#include "script/diagram.h"

namespace rparticle::editor {

/// Shows a session's states and transitions, with the one that the preview is in. The mouse moves and joins them.
class ScriptView : public QWidget {
public:
    ScriptView(Session& session, Preview& preview);

    [[nodiscard]] const Diagram& diagram() const { return diagram_; }
    [[nodiscard]] QPoint to_widget(QPointF point) const { return view_.map(point).toPoint(); }
    [[nodiscard]] const std::string& live_state() const { return live_.state; }

private:
    enum class Drag : uint8_t { None, Pan, State, Arrow };

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    void add_actions();
    void follow();
    void frame();
    [[nodiscard]] std::optional<NodeRef> selected() const;
    /// With a transition to it, if it is given a state to come from.
    void add_state_at(QPointF middle, const std::optional<NodeRef>& from = std::nullopt);
    void remove_selected();

    Session& session_;
    Diagram diagram_;
    ScriptStatus live_;
    QTransform view_;
    /// Until the user moves the view, it keeps everything in sight.
    bool frames_itself_ = true;
    /// The transition that was clicked, while its state is selected.
    Path picked_;
    Drag drag_ = Drag::None;
    size_t held_ = 0;
    /// In the diagram's units.
    QPointF pressed_at_;
    QPointF pointer_;
};

/// That view, under its toolbar and over the preview's messages.
QWidget* make_script_panel(Session& session, Preview& preview);

}  // namespace rparticle::editor
