#pragma once

#include <QTimer>
#include <QWidget>

#include "document/view.h"
#include "live/preview.h"
#include "viewport/overlays.h"

class QLabel;

namespace rparticle {

class BusyNote;
class Switches;

/// Of the frame that is on the screen, which lags the camera while that moves.
struct ViewportScene {
    Lens lens;
    glm::dvec3 effect_position{};
    double seconds = 0;
};

/// Something that works in the picture, in whose coordinates it paints and gets events.
class ViewportTool {
public:
    virtual ~ViewportTool() = default;

    virtual void paint(QPainter& painter, const ViewportScene& scene) = 0;
    /// Gets the mouse's, the keyboard's and the focus's events first, except while the camera is being dragged. Returns
    /// whether it took the event.
    virtual bool take(QEvent& event, const ViewportScene& scene) = 0;
    /// A press of the left button that it did not take has ended without a drag.
    virtual void click(const QMouseEvent& release, const ViewportScene& scene) = 0;
    /// For the corner of the picture.
    [[nodiscard]] virtual QString note() const { return {}; }
};

/// Shows a preview's frames under a toolbar, and moves its camera.
class Viewport : public QWidget {
    Q_OBJECT

public:
    explicit Viewport(Preview& preview, QWidget* parent = nullptr);

    [[nodiscard]] Camera camera() const { return camera_; }
    /// After Preview::clear(), this takes the place of framing the first effect.
    void set_camera(const Camera& camera);
    /// Fits the whole effect in, from where the camera looks now.
    void frame_effect();
    /// The first effect after Preview::clear() is framed unasked, or shown in its own view. This makes sure of it where
    /// the file's name is the same.
    void frame_next_effect();
    /// Has it frame an effect again that an edit took out of view, unless the user has moved the camera or used the
    /// tool since it was last framed.
    void follow_edits();

    /// A banner over the last good effect. Empty hides it.
    void set_error(const QString& error);
    [[nodiscard]] QString error() const { return error_; }

    /// They are listed under its own statistics.
    void set_games(std::vector<GameStatus> games);
    [[nodiscard]] const std::vector<GameStatus>& games() const { return games_; }
    /// Leaves only the picture, as for a wall of screens.
    void make_bare();

    /// Null for none.
    void set_tool(ViewportTool* tool);
    [[nodiscard]] ViewportTool* tool() const { return tool_; }
    /// Its shortcut works while the picture has the keyboard.
    void add_tool_action(QAction* action);
    /// For a menu: framing and the views, then the switches.
    [[nodiscard]] QList<QAction*> view_actions() const;

    /// The part below the toolbar.
    [[nodiscard]] QWidget& picture() const { return *picture_; }
    [[nodiscard]] const PreviewFrame& frame() const { return frame_; }
    [[nodiscard]] ViewportScene scene() const;

    [[nodiscard]] QSize sizeHint() const override { return {720, 480}; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Framing : uint8_t { Done, AwaitsEffect, AwaitsSize, AskedAnew, AskedFromHere, AskedToCheck };
    enum class Motion : uint8_t { Orbit, Pan, Zoom };
    struct Drag {
        Motion motion = Motion::Orbit;
        Qt::MouseButton button = Qt::LeftButton;
        QPointF last;
        bool has_begun = false;
    };

    void add_views();
    void follow_preview();
    void take_report(const BuildReport& report);
    /// Returns whether the effect has a camera of its own.
    bool show_own_view();
    void check_framing();
    void take_framing(const Camera& found);
    void move_camera(const Camera& camera);
    void look_from(glm::dvec3 direction);
    void send_view();

    bool take(QEvent& event);
    bool take_key(QKeyEvent& event);
    void press(const QMouseEvent& event);
    void drag(Drag& drag, QPointF to);
    void click(const QMouseEvent& event);

    void paint();
    [[nodiscard]] QRect overlay_area() const;

    Preview& preview_;
    Switches* switches_;
    QWidget* picture_;
    QLabel* banner_;
    QLabel* fault_;
    BusyNote* busy_note_;
    QAction* orthographic_ = nullptr;
    QAction* separator_ = nullptr;
    QList<QAction*> views_;
    ViewportTool* tool_ = nullptr;

    Camera camera_ = default_camera();
    PreviewFrame frame_;
    QSize pixels_;
    QString error_;
    Framing framing_ = Framing::AwaitsEffect;
    bool is_left_as_framed_ = true;
    /// Checking replays the effect, so it waits until the edits pause.
    QTimer check_{this};
    /// The last effect that was built, and whether the time has gone back to the start since then.
    std::filesystem::path file_;
    bool was_rewound_ = false;
    View view_;
    std::optional<Drag> drag_;
    /// A view along an axis made it orthographic, so orbiting brings the perspective back.
    bool flat_for_now_ = false;
    QRect statistics_area_;
    bool statistics_unfolded_ = false;
    std::vector<GameStatus> games_;
    bool is_bare_ = false;
};

}  // namespace rparticle
