#pragma once

#include <QObject>

#include "schedule/emitter_times.h"
#include "timeline/time_sheet.h"

namespace rparticle {
class Timeline;
}

namespace rparticle::editor {

class Session;

/// Gives a timeline a track for each emitter that runs by itself, and turns what is done to them into edits. It has
/// no parent, and must not outlive either.
class Schedule : public QObject {
    Q_OBJECT

public:
    Schedule(Session& session, Timeline& timeline);

private:
    struct Drag {
        TrackGrip grip;
        /// As they were at its start.
        EmitterTimes times;
    };

    void refresh();
    void follow_selection();
    void begin_drag(const TrackGrip& grip);
    void drag_to(double seconds);
    void end_drag(bool is_kept);
    void add_burst(const EmitterTimes& times, double seconds);
    void open_menu(const TrackGrip& grip, double seconds, QPoint on_screen);

    Session& session_;
    TimeSheet& sheet_;
    /// One for each track.
    std::vector<EmitterTimes> emitters_;
    std::optional<Drag> drag_;
};

}  // namespace rparticle::editor
