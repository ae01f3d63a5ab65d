#pragma once

#include <QWidget>
#include <limits>
#include <optional>
#include <vector>

class QScrollBar;

namespace rparticle {

/// One row under the ruler: a bar, and marks on it. Times are in seconds.
struct Track {
    static constexpr double forever = std::numeric_limits<double>::infinity();

    struct Bar {
        double start = 0;
        double end = forever;
        /// Otherwise it is only a line that the marks stand on.
        bool is_solid = true;
        bool can_move = false;
        bool can_resize = false;
        QString tip;

        bool operator==(const Bar&) const = default;
    };
    struct Mark {
        double time = 0;
        /// How often it happens in all, and how far apart.
        double times = 1;
        double interval = 1;
        bool can_move = false;
        bool can_space = false;
        QString tip;

        bool operator==(const Mark&) const = default;
    };

    QString name;
    QColor color;
    bool is_selected = false;
    bool is_muted = false;
    std::optional<Bar> bar;
    std::vector<Mark> marks;
    /// Nothing happens from here on.
    double limit = forever;
    /// Shown in place of a bar.
    QString note;

    bool operator==(const Track&) const = default;
};

/// What the pointer is on.
struct TrackGrip {
    enum class Part : uint8_t { Row, Bar, Start, End, Mark, Repeat };

    size_t track = 0;
    Part part = Part::Row;
    size_t mark = 0;
    /// For Repeat: 1 is the first after the mark itself.
    double repeat = 0;
};

/// A ruler with a playhead, and tracks below it. It changes neither; it says what the user asks for.
class TimeSheet : public QWidget {
    Q_OBJECT

public:
    struct Scale {
        double length = 1;
        double step = 1.0 / 60;
        /// The effect's; 0 if it has none.
        double duration = 0;
        bool loops = false;
        /// What comes before this is over when playing starts.
        double prewarm = 0;
    };

    explicit TimeSheet(QWidget* parent = nullptr);

    void set_scale(const Scale& scale);
    void set_time(double seconds);
    void set_tracks(std::vector<Track> tracks);
    [[nodiscard]] const std::vector<Track>& tracks() const { return tracks_; }
    void scroll_to(size_t track);

    [[nodiscard]] QPoint ruler_point(double seconds) const;
    [[nodiscard]] QPoint track_point(size_t track, double seconds) const;

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

Q_SIGNALS:
    /// All times are whole steps.
    void scrubbed(double seconds);
    void pressed(const rparticle::TrackGrip& grip);
    void double_clicked(const rparticle::TrackGrip& grip, double seconds);
    void menu_wanted(const rparticle::TrackGrip& grip, double seconds, QPoint on_screen);
    void drag_began(const rparticle::TrackGrip& grip);
    /// Where the part is to be; for a bar, its start. An end that is pulled off the sheet is at Track::forever.
    void dragged(double seconds);
    void drag_ended(bool is_kept);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    static constexpr int ruler_height = 22;
    static constexpr int row_height = 20;

    struct Drag {
        TrackGrip grip;
        double first_x = 0;
        double first_seconds = 0;
        /// An edit may change the timeline's length, but not under the pointer.
        double length = 1;
        bool has_begun = false;
    };

    [[nodiscard]] int names_width() const;
    [[nodiscard]] double length() const;
    [[nodiscard]] double pixels_per_second() const;
    /// The time at the left end of the ruler, and how much of it is shown.
    [[nodiscard]] double first_shown() const;
    [[nodiscard]] double span() const { return length() / zoom_; }
    /// It stays near the widget, however far off the time is.
    [[nodiscard]] double x_of(double seconds) const;
    [[nodiscard]] double seconds_at(double x) const;
    [[nodiscard]] double snapped(double seconds, Qt::KeyboardModifiers modifiers) const;
    [[nodiscard]] QRect row_of(size_t track) const;
    [[nodiscard]] double shown_end(const Track& track) const;
    [[nodiscard]] std::optional<TrackGrip> grip_at(QPointF point) const;
    [[nodiscard]] std::optional<TrackGrip> mark_at(size_t track, double x) const;
    /// Empty if it cannot be dragged.
    [[nodiscard]] std::optional<double> seconds_of(const TrackGrip& grip) const;
    [[nodiscard]] QString tip_at(QPointF point) const;
    void zoom(double factor, double x);
    void scrub(const QMouseEvent& mouse);
    void end_drag(bool keeps);
    void place_scroll_bar();

    void paint_ruler(QPainter& painter) const;
    void paint_row(QPainter& painter, size_t index) const;
    void paint_bar(QPainter& painter, const Track& track, double y) const;
    void paint_mark(QPainter& painter, const Track& track, const Track::Mark& mark, double y) const;
    void paint_playhead(QPainter& painter) const;

    Scale scale_;
    double zoom_ = 1;
    double scrolled_seconds_ = 0;
    double seconds_ = 0;
    std::vector<Track> tracks_;
    QScrollBar* scroll_bar_ = nullptr;
    bool is_scrubbing_ = false;
    std::optional<Drag> drag_;
};

}  // namespace rparticle
