#include "schedule/schedule.h"

#include <QMenu>
#include <algorithm>
#include <cmath>

#include "controls/number_text.h"
#include "controls/theme.h"
#include "document/effect.h"
#include "document/text.h"
#include "session/look.h"
#include "session/session.h"
#include "timeline/timeline.h"

namespace rparticle::editor {
namespace {

using Number = EmitterTimes::Number;
using Grasped = TrackGrip::Part;

constexpr double usual_burst = 20;
constexpr double least_interval = 0.001;

QString text_of(const Number& number) {
    return (number.is_constant ? "" : Schedule::tr("about ")) + write_number(number.value, 3);
}

QString with_hint(const QString& tip, bool is_constant, const QString& hint) {
    return tip + "\n" + (is_constant ? hint : Schedule::tr("What is not a constant is changed in the inspector."));
}

Track::Bar bar_of(const EmitterTimes& times) {
    const QString tip =
        std::isinf(times.duration.value)
            ? Schedule::tr("Runs after a delay of %1 s").arg(text_of(times.delay))
            : Schedule::tr("Runs for %1 s, after a delay of %2 s").arg(text_of(times.duration), text_of(times.delay));
    return {.start = times.start(),
            .end = times.start() + times.duration.value,
            .is_solid = times.streams,
            .can_move = times.delay.is_constant,
            .can_resize = times.duration.is_constant,
            .tip = with_hint(tip, times.delay.is_constant && times.duration.is_constant,
                             Schedule::tr("Drag it or its ends. Double-click to add a burst."))};
}

Track::Mark mark_of(const EmitterTimes& times, const EmitterTimes::Burst& burst) {
    QString tip = Schedule::tr("A burst of %1, at %2 s after the delay").arg(text_of(burst.count), text_of(burst.time));
    const double repeats = std::round(burst.times.value);
    if (repeats > 1) tip += Schedule::tr(", and again every %1 s").arg(text_of(burst.interval));
    return {.time = times.start() + burst.time.value,
            .times = repeats,
            .interval = std::max(burst.interval.value, least_interval),
            .can_move = burst.time.is_constant,
            .can_space = burst.interval.is_constant,
            .tip = with_hint(tip, burst.time.is_constant && burst.interval.is_constant,
                             Schedule::tr("Drag to move it. Right-click to delete it."))};
}

Track track_of(const EmitterTimes& times, const Session& session) {
    const bool is_wired = std::ranges::find(session.wires(), times.node, &Wire::from) != session.wires().end();
    Track track{.name = QString::fromStdString(times.node.id),
                .color = color_of(Section::Emitters),
                .is_selected = session.selection().contains(times.node),
                .is_muted = !is_enabled(session.json(), times.node.path()) || !is_wired};
    const auto starts = [&](const Wire& wire) {
        return wire.from == times.node && lower_case(text_at(session.json(), parent_of(wire.name) / "type")) == "start";
    };
    if (std::ranges::any_of(session.wires(), starts)) {
        track.note = Schedule::tr("Runs when the script starts it");
        return track;
    }
    if (!times.origin) {
        track.note = Schedule::tr("Runs when the effect is stopped");
        return track;
    }
    track.bar = bar_of(times);
    if (!times.is_outro) track.limit = effect_duration(session.json()).value_or(Track::forever);
    for (const EmitterTimes::Burst& burst : times.bursts) track.marks.push_back(mark_of(times, burst));
    return track;
}

/// Differences of times that were written with six digits leave crumbs.
Json seconds_json(double seconds) {
    return seconds < 1e-5 ? number_json(0) : number_json(round_to(seconds, 1e-5));
}

}  // namespace

Schedule::Schedule(Session& session, Timeline& timeline) : session_(session), sheet_(timeline.sheet()) {
    connect(&session_, &Session::changed, this, &Schedule::refresh);
    connect(&session_, &Session::selection_changed, this, &Schedule::follow_selection);
    connect(&sheet_, &TimeSheet::pressed, this,
            [this](const TrackGrip& grip) { session_.select({emitters_[grip.track].node}); });
    connect(&sheet_, &TimeSheet::double_clicked, this,
            [this](const TrackGrip& grip, double seconds) { add_burst(emitters_[grip.track], seconds); });
    connect(&sheet_, &TimeSheet::menu_wanted, this, &Schedule::open_menu);
    connect(&sheet_, &TimeSheet::drag_began, this, &Schedule::begin_drag);
    connect(&sheet_, &TimeSheet::dragged, this, &Schedule::drag_to);
    connect(&sheet_, &TimeSheet::drag_ended, this, &Schedule::end_drag);
    refresh();
}

void Schedule::refresh() {
    emitters_ = emitter_times(session_.json(), session_.catalog());
    std::vector<Track> tracks;
    tracks.reserve(emitters_.size());
    for (const EmitterTimes& times : emitters_) tracks.push_back(track_of(times, session_));
    sheet_.set_tracks(std::move(tracks));
}

void Schedule::follow_selection() {
    refresh();
    const auto first = std::ranges::find(sheet_.tracks(), true, &Track::is_selected);
    if (first != sheet_.tracks().end()) sheet_.scroll_to(first - sheet_.tracks().begin());
}

void Schedule::begin_drag(const TrackGrip& grip) {
    const EmitterTimes& times = emitters_[grip.track];
    if (grip.mark > 0 && grip.mark >= times.bursts.size()) return;
    drag_ = Drag{grip, times};
    session_.begin_gesture();
}

void Schedule::drag_to(double seconds) {
    if (!drag_) return;
    const TrackGrip grip = drag_->grip;
    const EmitterTimes times = drag_->times;
    const Path node = times.node.path();
    const Path burst = node / "bursts" / grip.mark;
    const double origin = times.origin.value_or(0);
    const double end = times.start() + times.duration.value;
    switch (grip.part) {
        case Grasped::Bar: session_.set("Move emitter in time", node / "delay", seconds_json(seconds - origin)); break;
        case Grasped::Start:
            seconds = std::clamp(seconds, origin, end);
            session_.edit("Change emitter's start", [&](Json& root) {
                put(root, node / "delay", seconds_json(seconds - origin));
                put(root, node / "duration", seconds_json(end - seconds));
            });
            break;
        case Grasped::End:
            session_.set("Change emitter's duration", node / "duration",
                         std::isinf(seconds) ? Json::string("forever") : seconds_json(seconds - times.start()));
            break;
        case Grasped::Mark: session_.set("Move burst", burst / "time", seconds_json(seconds - times.start())); break;
        case Grasped::Repeat:
            if (grip.mark < times.bursts.size()) {
                const double since = seconds - times.start() - times.bursts[grip.mark].time.value;
                session_.set("Change burst's interval", burst / "interval",
                             seconds_json(std::max(since / grip.repeat, 10 * least_interval)));
            }
            break;
        case Grasped::Row: break;
    }
}

void Schedule::end_drag(bool is_kept) {
    if (!std::exchange(drag_, std::nullopt)) return;
    if (is_kept) {
        session_.end_gesture();
    } else {
        session_.cancel_gesture();
    }
}

void Schedule::add_burst(const EmitterTimes& times, double seconds) {
    const Path path = times.node.path() / "bursts";
    const Json* list = find(session_.json(), path);
    if (list != nullptr && !list->is(Json::Kind::Array)) {
        Q_EMIT session_.said(tr("This emitter's bursts are not a list."));
        return;
    }
    const size_t count = times.bursts.size();
    if (count >= max_list_items) {
        Q_EMIT session_.said(tr("An emitter can have %1 bursts.").arg(max_list_items));
        return;
    }
    const double time = times.origin ? seconds - times.start() : 0;
    const Json burst =
        Json::object({{"time", seconds_json(time)},
                      {"count", number_json(count > 0 ? times.bursts.back().count.value : usual_burst)}});
    const Track::Bar bar = bar_of(times);
    const double limit = times.is_outro ? Track::forever : effect_duration(session_.json()).value_or(Track::forever);
    const bool is_too_late = bar.start + time >= std::min(bar.end, limit);
    session_.edit("Add burst", [&, is_first = list == nullptr](Json& root) {
        if (is_first) put(root, path, Json::array());
        put(root, path / count, burst);
    });
    if (is_too_late) Q_EMIT session_.said(tr("The emitter has stopped by then, so this burst will not go off."));
}

void Schedule::open_menu(const TrackGrip& grip, double seconds, QPoint on_screen) {
    const EmitterTimes times = emitters_[grip.track];
    const Path node = times.node.path();
    auto* menu = new QMenu(&sheet_);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // Its entries are about the document as it is now.
    connect(&session_, &Session::changed, menu, &QMenu::close);
    if (grip.part == Grasped::Mark || grip.part == Grasped::Repeat) {
        menu->addAction(theme::icon("delete"), tr("Delete burst"), this, [this, path = node / "bursts" / grip.mark] {
            session_.edit("Delete burst", [&](Json& root) { erase(root, path); });
        });
    } else {
        menu->addAction(theme::icon("add"), tr("Add burst"), this, [=, this] { add_burst(times, seconds); });
    }
    menu->addAction(
            tr("Run for ever"), this,
            [=, this] { session_.set("Change emitter's duration", node / "duration", Json::string("forever")); })
        ->setEnabled(!std::isinf(times.duration.value));
    menu->popup(on_screen);
}

}  // namespace rparticle::editor
