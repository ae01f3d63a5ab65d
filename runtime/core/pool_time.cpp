// Letting time pass for a pool's instances.
#include <bit>
#include <chrono>
#include <cmath>

#include "core/pool.h"

namespace rparticle::runtime {

using rpfx::Binding;
using rpfx::page_lanes;

namespace {

constexpr double max_steps_at_once = 1 << 24;
/// Up to here a float tells positions 0.1 mm apart.
constexpr double farthest_from_origin = 1024;

}  // namespace

Timeline Pool::timeline() const {
    return {asset_->root().step(), asset_->root().duration(), asset_->root().loop(), asset_->root().intro()};
}

rp_result Pool::check_advance(double seconds) const {
    if (used_slots_ == 0) return RP_OK;
    if (timeline().whole_steps(seconds) > max_steps_at_once) {
        return services_.errors.fail(RP_ERROR_LIMIT, "%g s is more than %.0f steps", seconds, max_steps_at_once);
    }
    return simulation->check_can_work(services_.errors);
}

void Pool::begin_advance(double seconds) {
    const bool defers = desc_.deferred != 0 && !script;
    cpu_seconds = 0;
    wanted_bounds_ = wants_bounds();
    if (std::exchange(is_reloaded_, false)) {
        // The paused would otherwise stay empty.
        each_instance([](uint32_t, Instance& instance) { instance.is_advancing = instance.paused; });
        take_steps(0, true);
    }
    each_instance([&](uint32_t, Instance& instance) {
        const bool is_new = instance.steps == 0 || std::cmp_equal(instance.steps, instance.cycle_start);
        instance.is_advancing = !instance.paused && (!defers || is_new);
        instance.is_owed = !instance.paused && !instance.is_advancing;
        owes_ = owes_ || instance.is_owed;
    });
    begin_steps(seconds, false);
}

void Pool::end_advance() {
    end_steps();
    conclude();
    if (owes_) owed_seconds_ = steps_.seconds;
}

void Pool::advance_one(uint32_t slot, double seconds, bool is_silent) {
    cpu_seconds = 0;
    wanted_bounds_ = wants_bounds();
    instances_[slot].is_advancing = true;
    take_steps(seconds, is_silent);
    conclude();
}

void Pool::pay() {
    const std::optional<double> seconds = std::exchange(owed_seconds_, std::nullopt);
    if (!seconds) return;
    each_instance([](uint32_t, Instance& instance) { instance.is_advancing = std::exchange(instance.is_owed, false); });
    take_steps(*seconds, false);
}

void Pool::pay_as_job() {
    is_job_ = true;
    pay();
    is_job_ = false;
}

void Pool::settle() {
    if (!std::exchange(owes_, false)) return;
    pay();
    for (uint32_t slot = 0; slot < used_slots_; ++slot) {
        if (const auto transform = std::exchange(staged_moves_[slot], std::nullopt)) move(slot, *transform);
    }
    for (size_t i = 0; i < records().size() && asset_->parameter_count() > 0; ++i)
        records_[i] = std::exchange(staged_words_[i], std::nullopt).value_or(records_[i]);
    conclude();
}

void Pool::conclude() {
    simulation->hand_over_events(events);
    note_endings();
}

/// For the instances that are marked as advancing.
void Pool::begin_steps(double seconds, bool is_silent) {
    const Timeline time = timeline();
    steps_ = {seconds, is_silent};
    each_instance([&](uint32_t slot, Instance& instance) {
        if (seconds == 0 && instance.is_advancing) skip_moves(slot);
        const auto whole = static_cast<uint32_t>(time.whole_steps(instance.lag + seconds));
        instance.due = instance.is_advancing ? instance.warming + whole : 0;
        instance.earlier_steps = instance.steps;
        if (!instance.is_finished) steps_.due = std::max(steps_.due, instance.due);
    });
}

void Pool::take_step() {
    const auto began = std::chrono::steady_clock::now();
    if (steps_.taken == 0) simulation->begin_steps();
    each_instance([&](uint32_t slot, const Instance&) { describe_step(slot); });
    if (script) script->run();
    run_instance_passes();
    each_simulation([](Simulation& each) { each.step(); });
    if (script) script->listen(listener ? *listener : *simulation);
    if (++steps_.taken == steps_.due) simulation->end_steps();
    cpu_seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

void Pool::end_steps() {
    const double step = asset_->root().step();
    each_instance([&](uint32_t slot, Instance& instance) {
        if (!std::exchange(instance.is_advancing, false)) return;
        if (instance.is_finished) instance.steps += instance.due;
        instance.lag += steps_.seconds - (instance.due - std::exchange(instance.warming, 0)) * step;
        instance.from = instance.to;
        for (Anchor& anchor : anchors(slot)) anchor.from = anchor.to;
        if (inputs) inputs->end_advance(slot);
    });
    bounds_are_stale = true;
}

void Pool::take_steps(double seconds, bool is_silent) {
    begin_steps(seconds, is_silent);
    while (has_steps_left()) take_step();
    end_steps();
}

double Pool::end_of_step(uint32_t slot) const {
    const Instance& instance = instances_[slot];
    return (double{1} + steps_.taken - instance.warming) * asset_->root().step() - instance.lag;
}

uint64_t Pool::steps_before(uint32_t slot, double seconds) const {
    const Instance& instance = instances_[slot];
    if (!instance.is_advancing) return instance.warmed_steps();
    const auto begun = static_cast<uint64_t>(timeline().begun_steps(seconds + instance.lag));
    return std::max(instance.earlier_steps + instance.warming + begun, instance.steps);
}

/// Writes an instance's record for the next step.
void Pool::describe_step(uint32_t slot) const {
    Instance& instance = instances_[slot];
    if (steps_.taken >= instance.due || instance.is_finished) {
        record(slot)[0] &= ~rpfx::instance_stepping;
        return;
    }
    const Timeline time = timeline();
    const double seconds = steps_.seconds;
    const bool is_warming = steps_.taken < instance.warming;
    const double elapsed = end_of_step(slot);
    const double fraction = is_warming || elapsed <= 0 ? 0 : elapsed < seconds ? elapsed / seconds : 1;
    const rp_transform reached = transform_between(instance.from, instance.to, fraction);
    const Place place = {reached.position[0], reached.position[1], reached.position[2]};
    keep_origin_near(slot, place);
    instance.posed_at = place;

    rpfx::InstanceHeader next = header(slot);
    next.flags = rpfx::instance_alive | rpfx::instance_stepping |
                 (steps_.is_silent || is_warming ? rpfx::instance_silent : 0) |
                 instance.teleports << rpfx::instance_teleports_shift;
    time.describe_step(instance.steps - instance.cycle_start, instance.stopped_after, next);
    next.steps = static_cast<uint32_t>(++instance.steps);
    next.detail = instance.detail;
    next.fired_after = static_cast<uint32_t>(std::max<int64_t>(instance.cycle_start, 0));
    next.pose_start = next.pose_end;
    next.pose_end = pose_at(reached, instance.origin);
    set_header(slot, next);
    for (uint32_t i = 0; i < asset_->anchor_count(); ++i) pose_anchor(slot, i, fraction, false);
    if (inputs) inputs->describe_step(slot, fraction, seconds);
}

/// Moves the origin of an instance that has travelled far, and all that is measured from it.
void Pool::keep_origin_near(uint32_t slot, const Place& place) const {
    Instance& instance = instances_[slot];
    Shift shift;
    for (size_t i = 0; i < 3; ++i) shift.by[i] = static_cast<float>(place[i] - instance.origin[i]);
    if (std::ranges::all_of(shift.by, [](float way) { return std::abs(way) <= farthest_from_origin; })) return;

    rpfx::InstanceHeader moved = header(slot);
    for (size_t i = 0; i < 3; ++i) {
        instance.origin[i] += shift.by[i];
        moved.pose_end.position[i] = static_cast<float>(instance.posed_at[i] - instance.origin[i]);
    }
    set_header(slot, moved);
    describe_origin(slot);
    for (uint32_t i = 0; i < asset_->anchor_count(); ++i) {
        uint32_t* position = record(slot) + asset_->anchor_word(i) + rpfx::words_of<rpfx::Pose>;
        for (size_t axis = 0; axis < 3; ++axis) position[axis] = shifted_word(position[axis], shift.by[axis]);
        if (!anchors(slot)[i].is_set) pose_anchor(slot, i, 0, true);
    }

    for (uint32_t system = 0; system < systems_.size(); ++system) {
        const rpfx::System& stored = asset_->system(system);
        const uint32_t page_words = stored.particle_words() * page_lanes;
        for (uint32_t i = 0; i < size_of(stored.attributes()); ++i) {
            const rpfx::Attribute& attribute = *stored.attributes()->Get(i);
            if (attribute.encoding() != rpfx::Encoding::Position) continue;
            const uint32_t first = slot * ring_pages(system) * page_words + attribute.offset() / 2 * page_lanes;
            shift = {shift.by, Binding::Particles, first, ring_pages(system) * page_lanes, page_words, 1, page_lanes};
            each_simulation([&](Simulation& each) { each.shift(system, shift); });
        }
    }
    for (uint32_t i = 0; i < queues_.size(); ++i) {
        const uint32_t words = asset_->queue(i).words();
        const uint32_t first = queue_address(i, slot) + rpfx::words_of<rpfx::QueueHeader> + 1;
        shift = {shift.by, Binding::Inbox, first, queues_[i].capacity, words * page_lanes, words, 1};
        if (words >= 4) each_simulation([&](Simulation& each) { each.shift(0, shift); });
    }
}

void Pool::run_instance_passes() const {
    for (uint32_t i = 0; i < asset_->pass_count(); ++i) {
        const rpfx::Pass& pass = asset_->pass(i);
        if (pass.domain() != rpfx::Domain::Instance) continue;
        for (uint32_t turn = 0; turn < pass.repeat(); ++turn)
            profile(i, RP_BACKEND_CPU,
                    [&] { run_for_instances(asset_->plans(i).whole, shared_buffers(pass.system())); });
    }
}

void Pool::run_for_instances(const Plan& plan, Buffers buffers) const {
    uint32_t groups = 0;
    for (uint32_t first = 0; first < used_slots_; first += page_lanes) {
        instance_groups_[groups++] = {0, 0, std::min(page_lanes, used_slots_ - first) << 8, first};
    }
    buffers[static_cast<size_t>(Binding::Groups)] = as_words(std::span(instance_groups_));
    workers().dispatch(plan, buffers, groups);
}

}  // namespace rparticle::runtime
