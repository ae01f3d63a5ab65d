// The life of a pool's instances.
#include <bit>
#include <cmath>
#include <cstring>

#include "core/pool.h"

namespace rparticle::runtime {
namespace {

/// How much of an instance's past a reload plays again.
constexpr double replayed_seconds = 5;

float fit(const rpfx::Parameter& parameter, uint32_t component, float value) {
    if (parameter.type() == rpfx::ParameterType::Int) value = std::round(value);
    if (parameter.type() == rpfx::ParameterType::Bool) value = value != 0 ? 1 : 0;
    return std::clamp(value, parameter.lowest()->Get(component), parameter.highest()->Get(component));
}

}  // namespace

std::optional<uint32_t> Pool::add(const Instance& instance, uint32_t seed) {
    while (first_free_ < slots() && instances_[first_free_].generation != 0) ++first_free_;
    if (first_free_ == slots()) return std::nullopt;
    start(first_free_, instance, seed);
    return first_free_;
}

void Pool::start(uint32_t slot, const Instance& instance, uint32_t seed) {
    used_slots_ = std::max(used_slots_, slot + 1);
    instances_[slot] = instance;
    std::ranges::fill(anchors(slot), Anchor{});
    rpfx::InstanceHeader seeded = header(slot);
    seeded.seed = seed;
    set_header(slot, seeded);
    for (uint32_t i = 0; i < asset_->parameter_count(); ++i)
        set_parameter(slot, i, span_of(asset_->parameter(i).initial()));
    reset(slot);
}

void Pool::remove(uint32_t slot) {
    instances_[slot].generation = 0;
    record(slot)[0] = 0;
    first_free_ = std::min(first_free_, slot);
    while (used_slots_ > 0 && instances_[used_slots_ - 1].generation == 0) --used_slots_;
}

void Pool::reset(uint32_t slot) {
    rewind(slot);
    if (script) script->forget_messages(slot);
}

void Pool::rewind(uint32_t slot) {
    Instance& instance = instances_[slot];
    const uint32_t warming = asset_->root().prewarm_steps() + instance.prewarm_steps;
    static_cast<Progress&>(instance) = {.played_from = warming, .to = instance.to, .warming = warming};
    // The records name it in floats, which must be exact.
    const Place place = place_of(slot);
    for (size_t i = 0; i < 3; ++i) instance.origin[i] = static_cast<float>(place[i]) + services_.origin_shift[i];

    next_epoch(slot);
    set_header(slot, {.flags = rpfx::instance_alive,
                      .epoch = epoch(slot),
                      .seed = header(slot).seed,
                      .outro_start = -1,
                      .outro_end = -1,
                      .detail = 1});
    describe_origin(slot);
    teleport(slot, instance.to);
    arrive(slot);
    for (uint32_t i = 0; i < systems_.size(); ++i) std::ranges::fill(state(i, slot), 0);
    if (script) script->restart(slot);
}

void Pool::describe_origin(uint32_t slot) const {
    const Place& origin = instances_[slot].origin;
    rpfx::InstanceHeader placed = header(slot);
    for (size_t i = 0; i < 3; ++i) {
        placed.origin[i] = static_cast<float>(origin[i] - services_.origin_shift[i]);
        placed.world[i] = static_cast<float>(-origin[i]);
    }
    set_header(slot, placed);
    bounds_are_stale = true;
}

void Pool::stop(uint32_t slot) {
    Instance& instance = instances_[slot];
    if (instance.stopped_after < 0)
        instance.stopped_after = static_cast<int64_t>(instance.warmed_steps()) - instance.cycle_start;
}

void Pool::kill(uint32_t slot) {
    stop(slot);
    next_epoch(slot);
    instances_[slot].is_finished = true;
}

rp_result Pool::retrigger(uint32_t slot) {
    Instance& instance = instances_[slot];
    if (!instance.is_finished && desc_.overlaps < 2) {
        return services_.errors.fail(RP_ERROR_LIMIT,
                                     "the instance has not finished, and its pool has no room for 'overlaps'");
    }
    instance.cycle_start = instance.played_from = static_cast<int64_t>(instance.steps);
    instance.warming = 0;
    instance.stopped_after = -1;
    instance.empty_at = 0;
    if (script) {
        script->restart(slot);
        script->forget_messages(slot);
    }
    // No ribbon joins the two firings.
    ++instance.teleports;
    if (!std::exchange(instance.is_finished, false)) return RP_OK;
    // Its poses have not been kept up.
    teleport(slot, instance.to);
    arrive(slot);
    return RP_OK;
}

void Pool::teleport(uint32_t slot, const rp_transform& transform) {
    Instance& instance = instances_[slot];
    instance.from = instance.to = transform;
    std::copy_n(transform.position, 3, instance.posed_at.begin());
    ++instance.teleports;
    rpfx::InstanceHeader moved = header(slot);
    moved.pose_start = moved.pose_end = pose_at(transform, instance.origin);
    set_header(slot, moved);
    for (uint32_t i = 0; i < asset_->anchor_count(); ++i) {
        if (!anchors(slot)[i].is_set) pose_anchor(slot, i, 1, true);
    }
}

void Pool::skip_moves(uint32_t slot) {
    // A teleport would break its ribbons.
    if (!is_same(instances_[slot].from, instances_[slot].to)) teleport(slot, instances_[slot].to);
    for (uint32_t i = 0; i < asset_->anchor_count(); ++i) {
        if (!is_same(anchors(slot)[i].from, anchors(slot)[i].to)) pose_anchor(slot, i, 1, true);
    }
}

void Pool::arrive(uint32_t slot) {
    skip_moves(slot);
    for (uint32_t i = 0; i < asset_->anchor_count(); ++i) pose_anchor(slot, i, 1, true);
}

void Pool::move(uint32_t slot, const rp_transform& transform) {
    if (owes_) {
        staged_moves_[slot] = transform;
    } else {
        instances_[slot].to = transform;
    }
}

void Pool::set_anchor(uint32_t slot, uint32_t index, const rp_transform& transform, bool teleports) {
    Anchor& anchor = anchors(slot)[index];
    anchor.to = transform;
    if (!std::exchange(anchor.is_set, true) || teleports) pose_anchor(slot, index, 1, true);
}

/// Writes an anchor's poses for a step that ends some fraction of the way through an advance.
void Pool::pose_anchor(uint32_t slot, uint32_t index, double fraction, bool jumps) const {
    Anchor& anchor = anchors(slot)[index];
    if (jumps) anchor.from = anchor.to;
    const rpfx::Pose end = anchor.is_set
                               ? pose_at(transform_between(anchor.from, anchor.to, fraction), instances_[slot].origin)
                               : compose(header(slot).pose_end, initial_transform(asset_->anchor(index)));
    uint32_t* start_words = record(slot) + asset_->anchor_word(index);
    uint32_t* end_words = start_words + rpfx::words_of<rpfx::Pose>;
    std::memcpy(start_words, jumps ? static_cast<const void*>(&end) : end_words, sizeof end);
    std::memcpy(end_words, &end, sizeof end);
}

void Pool::set_parameter(uint32_t slot, uint32_t index, std::span<const float> values) {
    write_parameter(slot, index, values);
    if (script) script->note_given(slot, index);
}

void Pool::write_parameter(uint32_t slot, uint32_t index, std::span<const float> values) {
    const size_t first = size_t{slot} * asset_->record_words() + asset_->parameter_word(index);
    for (uint32_t i = 0; i < values.size(); ++i) {
        const auto bits = std::bit_cast<uint32_t>(fit(asset_->parameter(index), i, values[i]));
        if (owes_) {
            staged_words_[first + i] = bits;
        } else {
            records_[first + i] = bits;
        }
    }
    if (!owes_) bounds_are_stale = true;
}

bool Pool::can_emit_after(uint32_t slot, uint64_t steps) const {
    const Instance& instance = instances_[slot];
    const Timeline time = timeline();
    const double seconds = static_cast<double>(static_cast<int64_t>(steps) - instance.cycle_start) * time.step;
    double last = time.end_seconds(instance.stopped_after) + asset_->root().outro_seconds();
    if (asset_->root().emission_seconds() > 0) last = std::min(last, asset_->root().emission_seconds());
    return !instance.is_finished && !(seconds > last + 0.5 * time.step);
}

void Pool::note_endings() {
    each_instance([&](uint32_t slot, Instance& instance) {
        const uint64_t seen = simulation->tallied_after(slot);
        // In a cycle of triggers, children can come a step after the last parent has died.
        if (can_emit_after(slot, seen) || total(slot).living > 0) {
            instance.empty_at = 0;
        } else if (instance.empty_at == 0) {
            instance.empty_at = seen;
        } else if (seen > instance.empty_at) {
            instance.is_finished = true;
        }
        if (instance.is_finished && instance.fire_and_forget) remove(slot);
    });
}

rp_state Pool::state_of(uint32_t slot) const {
    const Instance& instance = instances_[slot];
    if (instance.is_finished) return RP_STATE_FINISHED;
    const Timeline time = timeline();
    const auto steps = static_cast<double>(static_cast<int64_t>(instance.warmed_steps()) - instance.cycle_start);
    const bool has_ended = (steps + 0.5) * time.step > time.end_seconds(instance.stopped_after);
    return has_ended || !can_still_emit(slot) ? RP_STATE_ENDING : RP_STATE_PLAYING;
}

double Pool::seconds_played(uint32_t slot) const {
    const Instance& instance = instances_[slot];
    const int64_t steps = static_cast<int64_t>(instance.warmed_steps()) - instance.played_from;
    return static_cast<double>(steps) * asset_->root().step() + instance.lag;
}

Tally Pool::total(uint32_t slot) const {
    Tally sum;
    for (uint32_t system = 0; system < systems_.size(); ++system) {
        if (asset_->system(system).is_scenery()) continue;
        const Tally each = simulation->tally(system, slot);
        sum = {sum.living + each.living, sum.born + each.born, sum.dropped + each.dropped};
    }
    return sum;
}

InstanceStamp Pool::stamp(uint32_t slot) const {
    const Instance& instance = instances_[slot];
    return {instance.generation, epoch(slot), instance.steps, instance.played_from, instance.origin};
}

void Pool::succeed(const Pool& old) {
    is_reloaded_ = true;
    index = old.index;
    serial = old.serial;
    layer = old.layer;
    hidden = old.hidden;
    is_measured = old.is_measured;
    lod = old.lod;
    profiler = old.profiler;
    profiler_user = old.profiler_user;
    old.each_instance([&](uint32_t slot, const Instance&) { carry_on(slot, old); });
}

void Pool::follow_defaults(const Asset& old) {
    for (uint32_t i = 0; i < std::min(old.parameter_count(), asset_->parameter_count()); ++i) {
        const std::span<const float> was = span_of(old.parameter(i).initial());
        const std::span<const float> is = span_of(asset_->parameter(i).initial());
        if (was.size() != is.size() || std::ranges::equal(was, is)) continue;
        each_instance([&](uint32_t slot, const Instance&) {
            std::array<float, 4> values{};
            const uint32_t* given = script ? script->given_record(slot) : record(slot);
            std::memcpy(values.data(), given + asset_->parameter_word(i), is.size_bytes());
            if (std::ranges::equal(std::span(values).first(is.size()), was)) set_parameter(slot, i, is);
        });
    }
}

void Pool::carry_on(uint32_t slot, const Pool& old) {
    const Instance& was = old.instance(slot);
    const Asset& other = old.asset();
    // The two builds may have different steps.
    const auto converted = [&](int64_t steps) {
        return std::llround(static_cast<double>(steps) * other.root().step() / asset_->root().step());
    };
    start(slot, was, old.header(slot).seed);
    Instance& instance = instances_[slot];
    const auto steps = static_cast<int64_t>(was.warmed_steps());
    const int64_t in_cycle = converted(steps - was.cycle_start);
    int64_t replayed = std::min<int64_t>(in_cycle, std::llround(replayed_seconds / asset_->root().step()));
    if (script && old.script) {
        if (const std::optional<uint32_t> in_state = script->carry_on(slot, *old.script, replayed == in_cycle))
            replayed = std::min<int64_t>(replayed, converted(*in_state));
    }
    instance.warming = static_cast<uint32_t>(replayed);
    instance.cycle_start = instance.warming - in_cycle;
    instance.played_from = instance.warming - converted(steps - was.played_from);
    instance.stopped_after = was.stopped_after < 0 ? -1 : converted(was.stopped_after);
    instance.lag = was.lag;
    instance.is_finished = was.is_finished;

    for (uint32_t i = 0; i < asset_->parameter_count(); ++i) {
        const std::optional<uint32_t> same = other.find_parameter(asset_->parameter_id(i));
        const std::span<const float> initial = span_of(asset_->parameter(i).initial());
        if (!same || other.parameter(*same).type() != asset_->parameter(i).type() ||
            size_of(other.parameter(*same).initial()) != initial.size())
            continue;
        std::array<float, 4> values{};
        const uint32_t* given = old.script ? old.script->given_record(slot) : old.record(slot);
        std::memcpy(values.data(), given + other.parameter_word(*same), initial.size_bytes());
        // One that stood at its default follows the new default.
        const std::span<const float> set = std::span(values).first(initial.size());
        if (!std::ranges::equal(set, span_of(other.parameter(*same).initial()))) set_parameter(slot, i, set);
    }
    for (uint32_t i = 0; i < asset_->anchor_count(); ++i) {
        const std::optional<uint32_t> same = other.find_anchor(asset_->anchor_id(i));
        if (same && old.anchors(slot)[*same].is_set) set_anchor(slot, i, old.anchors(slot)[*same].to, true);
    }
}

}  // namespace rparticle::runtime
