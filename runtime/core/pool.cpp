#include "core/pool.h"

#include <bit>
#include <cmath>
#include <cstring>

namespace rparticle::runtime {

using rpfx::Binding;
using rpfx::page_lanes;

namespace {

constexpr uint32_t header_words = rpfx::words_of<rpfx::InstanceHeader>;
constexpr double max_steps_at_once = 1 << 24;
/// Vector programs index buffers with signed 32-bit numbers.
constexpr uint64_t max_buffer_words = uint64_t{1} << 31;

float fit(const rpfx::Parameter& parameter, uint32_t component, float value) {
    if (parameter.type() == rpfx::ParameterType::Int) value = std::round(value);
    if (parameter.type() == rpfx::ParameterType::Bool) value = value != 0 ? 1 : 0;
    return std::clamp(value, parameter.lowest()->Get(component), parameter.highest()->Get(component));
}

template <class Table, class Same>
bool all_alike(const flatbuffers::Vector<Table>* a, const flatbuffers::Vector<Table>* b, Same same) {
    return size_of(a) == size_of(b) && (size_of(a) == 0 || std::equal(a->begin(), a->end(), b->begin(), same));
}

bool draws_alike(const rpfx::System& is, const rpfx::System& was) {
    return size_of(is.renderers()) == size_of(was.renderers()) &&
           all_alike(is.sorts(), was.sorts(), [](const auto* a, const auto* b) { return a->kind() == b->kind(); }) &&
           all_alike(is.lights(), was.lights(), [](const auto* a, const auto* b) { return a->limit() == b->limit(); });
}

}  // namespace

Pool::Pool(Services& services, Asset& asset, rp_backend backend)
    : services_(services), asset_(&asset), backend_(backend) {
    ++asset_->users;
}

Pool::~Pool() {
    --asset_->users;
}

rp_result Pool::allocate(uint32_t slots) {
    const Allocator& allocator = services_.allocator;
    if (!instances_.grow(allocator, slots) || !records_.grow(allocator, size_t{slots} * asset_->record_words()) ||
        !drawn_records_.grow(allocator, records_.size()) || !systems_.grow(allocator, asset_->system_count()) ||
        !anchors_.grow(allocator, size_t{slots} * asset_->anchor_count()) ||
        !queues_.grow(allocator, asset_->queue_count()) || !instance_groups_.grow(allocator, rpfx::ring_pages(slots))) {
        return services_.errors.out_of_memory();
    }
    for (uint32_t i = 0; i < systems_.size(); ++i) {
        const rpfx::System& system = asset_->system(i);
        systems_[i].ring_pages = rpfx::ring_pages(system.reserved());
        systems_[i].max_groups = asset_->max_groups(i);
        if ((uint64_t{slots} * max_groups(i) + 1) * page_lanes * system.particle_words() >= max_buffer_words) {
            return services_.errors.fail(RP_ERROR_LIMIT, "%u instances of system '%s' need more than 8 GiB", slots,
                                         text_of(system.name()));
        }
        if (!systems_[i].words.grow(allocator, size_t{slots} * system.state_words()))
            return services_.errors.out_of_memory();
        // As with the particles, the spare groups are for the padding of a large dispatch.
        const uint64_t groups = uint64_t{slots} * max_groups(i);
        outbox_words_ = std::max(outbox_words_, (groups + groups / 32768 + 1) * page_lanes * system.outbox_words());
    }
    return place_queues();
}

rp_result Pool::place_queues() {
    for (uint32_t i = 0; i < queues_.size() && inbox_words_ < max_buffer_words; ++i) {
        const uint64_t stride = queue_words(asset_->queue(i));
        queues_[i] = {static_cast<uint32_t>(inbox_words_), static_cast<uint32_t>(stride), asset_->queue(i).capacity()};
        inbox_words_ += slots() * stride;
    }
    if (std::max(inbox_words_, outbox_words_) < max_buffer_words) return RP_OK;
    return services_.errors.fail(RP_ERROR_LIMIT, "the events of %u instances need more than 8 GiB", slots());
}

bool Pool::can_take_over(const Asset& next) const {
    if (next.root().structure_hash() != asset_->root().structure_hash() ||
        next.record_words() != asset_->record_words() || next.system_count() != asset_->system_count() ||
        next.pass_count() != asset_->pass_count() || next.anchor_count() != asset_->anchor_count() ||
        next.queue_count() != asset_->queue_count() ||
        size_of(next.root().shared_words()) != size_of(asset_->root().shared_words())) {
        return false;
    }
    // The hash says what the compiler meant. Storage is sized by these, so they are not taken on trust.
    for (uint32_t i = 0; i < next.system_count(); ++i) {
        const rpfx::System& was = asset_->system(i);
        const rpfx::System& is = next.system(i);
        if (is.particle_words() != was.particle_words() || is.state_words() != was.state_words() ||
            is.outbox_words() != was.outbox_words() || size_of(is.table_words()) != size_of(was.table_words()) ||
            rpfx::ring_pages(is.capacity()) > ring_pages(i) || !draws_alike(is, was)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < next.queue_count(); ++i) {
        if (next.queue(i).words() != asset_->queue(i).words()) return false;
    }
    for (uint32_t i = 0; i < next.pass_count(); ++i) {
        const rpfx::Pass& was = asset_->pass(i);
        const rpfx::Pass& is = next.pass(i);
        if (is.system() != was.system() || is.domain() != was.domain() ||
            !std::ranges::equal(span_of(is.batches()), span_of(was.batches()))) {
            return false;
        }
    }
    return true;
}

rp_result Pool::retune(Asset& asset) {
    if (!can_take_over(asset)) {
        return services_.errors.fail(RP_ERROR_INCOMPATIBLE,
                                     "the asset needs other programs or more storage than the pool has");
    }
    --asset_->users;
    asset_ = &asset;
    ++asset_->users;
    ++tuning_;
    return RP_OK;
}

std::optional<uint32_t> Pool::add(uint32_t generation, uint32_t seed, const rp_transform& transform) {
    while (first_free_ < slots() && instances_[first_free_].generation != 0) ++first_free_;
    if (first_free_ == slots()) return std::nullopt;
    const uint32_t slot = first_free_;
    used_slots_ = std::max(used_slots_, slot + 1);
    instances_[slot] = {.generation = generation, .to = transform};
    std::ranges::fill(anchors(slot), Anchor{});

    rpfx::InstanceHeader seeded = header(slot);
    seeded.seed = seed;
    set_header(slot, seeded);
    uint32_t* word = record(slot) + header_words;
    for (uint32_t i = 0; i < asset_->parameter_count(); ++i) {
        for (const float initial : span_of(asset_->parameter(i).initial())) *word++ = std::bit_cast<uint32_t>(initial);
    }
    reset(slot);
    return slot;
}

void Pool::remove(uint32_t slot) {
    instances_[slot].generation = 0;
    record(slot)[0] = 0;
    first_free_ = std::min(first_free_, slot);
    while (used_slots_ > 0 && instances_[used_slots_ - 1].generation == 0) --used_slots_;
}

void Pool::reset(uint32_t slot) {
    Instance& instance = instances_[slot];
    instance = {.generation = instance.generation, .paused = instance.paused, .to = instance.to};

    rpfx::InstanceHeader fresh{};
    fresh.flags = rpfx::instance_alive;
    fresh.epoch = std::max(epoch(slot) + 1, 1U);
    fresh.seed = header(slot).seed;
    for (int i = 0; i < 3; ++i) fresh.origin[i] = static_cast<float>(instance.to.position[i]);
    fresh.outro_start = fresh.outro_end = -1;
    set_header(slot, fresh);
    teleport(slot, instance.to);
    for (uint32_t i = 0; i < asset_->anchor_count(); ++i) pose_anchor(slot, i, 1, true);
    for (uint32_t i = 0; i < systems_.size(); ++i) {
        const size_t words = asset_->system(i).state_words();
        std::ranges::fill(state(i).subspan(slot * words, words), 0);
    }
}

void Pool::teleport(uint32_t slot, const rp_transform& transform) {
    instances_[slot].from = instances_[slot].to = transform;
    ++instances_[slot].teleports;
    rpfx::InstanceHeader moved = header(slot);
    moved.pose_start = moved.pose_end = pose_between(transform, transform, 0, moved.origin);
    set_header(slot, moved);
    for (uint32_t i = 0; i < asset_->anchor_count(); ++i) {
        if (!anchors(slot)[i].is_set) pose_anchor(slot, i, 1, true);
    }
}

void Pool::stop(uint32_t slot) {
    Instance& instance = instances_[slot];
    instance.stopped_after = instance.stopped_after.value_or(instance.steps);
}

rp_result Pool::set_anchor(uint32_t slot, const char* name, const rp_transform& transform, bool teleports) {
    for (uint32_t i = 0; i < asset_->anchor_count(); ++i) {
        if (std::strcmp(text_of(asset_->anchor(i).name()), name) != 0) continue;
        Anchor& anchor = anchors(slot)[i];
        anchor.to = transform;
        if (!std::exchange(anchor.is_set, true) || teleports) pose_anchor(slot, i, 1, true);
        return RP_OK;
    }
    return services_.errors.fail(RP_ERROR_NOT_FOUND, "the effect has no anchor '%s'", name);
}

/// Writes an anchor's poses for a step that ends some fraction of the way through an advance.
void Pool::pose_anchor(uint32_t slot, uint32_t index, double fraction, bool jumps) const {
    Anchor& anchor = anchors(slot)[index];
    if (jumps) anchor.from = anchor.to;
    const rpfx::InstanceHeader effect = header(slot);
    const rpfx::Pose end = anchor.is_set ? pose_between(anchor.from, anchor.to, fraction, effect.origin)
                                         : compose(effect.pose_end, initial_transform(asset_->anchor(index)));
    uint32_t* start_words = record(slot) + asset_->anchor_word(index);
    uint32_t* end_words = start_words + rpfx::words_of<rpfx::Pose>;
    std::memcpy(start_words, jumps ? static_cast<const void*>(&end) : end_words, sizeof end);
    std::memcpy(end_words, &end, sizeof end);
}

rp_result Pool::set_parameter(uint32_t slot, const char* name, std::span<const float> values) {
    Errors& errors = services_.errors;
    uint32_t* word = record(slot) + header_words;
    for (uint32_t i = 0; i < asset_->parameter_count(); ++i) {
        const rpfx::Parameter& parameter = asset_->parameter(i);
        const uint32_t components = size_of(parameter.initial());
        if (std::strcmp(text_of(parameter.name()), name) != 0) {
            word += components;
            continue;
        }
        if (values.size() != components) {
            return errors.fail(RP_ERROR_ARGUMENT, "parameter '%s' takes %u %s, not %zu", name, components,
                               components == 1 ? "number" : "numbers", values.size());
        }
        if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
            return errors.fail(RP_ERROR_ARGUMENT, "parameter '%s' was given a number that is not finite", name);
        }
        for (uint32_t c = 0; c < components; ++c) word[c] = std::bit_cast<uint32_t>(fit(parameter, c, values[c]));
        return RP_OK;
    }
    return errors.fail(RP_ERROR_NOT_FOUND, "the effect has no parameter '%s'", name);
}

rp_result Pool::check_advance(double seconds) const {
    if (used_slots_ == 0) return RP_OK;
    if (timeline().whole_steps(seconds) > max_steps_at_once) {
        return services_.errors.fail(RP_ERROR_LIMIT, "%g s is more than %.0f steps", seconds, max_steps_at_once);
    }
    if (!simulation->can_step()) {
        return services_.errors.fail(RP_ERROR_STATE, "a Vulkan pool advances only after rp_vk_begin_frame()");
    }
    return RP_OK;
}

void Pool::advance(double seconds, std::optional<uint32_t> only) {
    const Timeline time = timeline();
    const auto takes_part = [&](uint32_t slot) {
        return only ? slot == *only : instances_[slot].generation != 0 && !instances_[slot].paused;
    };
    uint32_t most_due = 0;
    for (uint32_t slot = 0; slot < used_slots_; ++slot) {
        Instance& instance = instances_[slot];
        instance.warming = instance.steps == 0 ? asset_->root().prewarm_steps() : 0;
        instance.due =
            takes_part(slot) ? instance.warming + static_cast<uint32_t>(time.whole_steps(instance.lag + seconds)) : 0;
        most_due = std::max(most_due, instance.due);
    }
    for (uint32_t step = 0; step < most_due; ++step) {
        for (uint32_t slot = 0; slot < used_slots_; ++slot) describe_step(slot, step, seconds);
        run_instance_passes();
        simulation->step();
    }
    for (uint32_t slot = 0; slot < used_slots_; ++slot) {
        if (!takes_part(slot)) continue;
        Instance& instance = instances_[slot];
        instance.lag += seconds - (instance.due - instance.warming) * time.step;
        instance.from = instance.to;
        for (Anchor& anchor : anchors(slot)) anchor.from = anchor.to;
    }
}

/// Writes an instance's record for one of the steps of an advance by `seconds`.
void Pool::describe_step(uint32_t slot, uint32_t step, double seconds) const {
    Instance& instance = instances_[slot];
    if (step >= instance.due) {
        record(slot)[0] &= ~rpfx::instance_stepping;
        return;
    }
    const Timeline time = timeline();
    rpfx::InstanceHeader next = header(slot);
    next.flags = rpfx::instance_alive | rpfx::instance_stepping | instance.teleports << rpfx::instance_teleports_shift;
    time.describe_step(instance.steps++, instance.stopped_after, next);
    double fraction = 0;
    if (step >= instance.warming) {
        const double elapsed = (step + 1 - instance.warming) * time.step - instance.lag;
        fraction = elapsed < seconds ? elapsed / seconds : 1;
    }
    next.pose_start = next.pose_end;
    next.pose_end = pose_between(instance.from, instance.to, fraction, next.origin);
    set_header(slot, next);
    for (uint32_t i = 0; i < asset_->anchor_count(); ++i) pose_anchor(slot, i, fraction, false);
}

void Pool::run_instance_passes() const {
    uint32_t groups = 0;
    for (uint32_t first = 0; first < used_slots_; first += page_lanes) {
        instance_groups_[groups++] = {0, 0, std::min(page_lanes, used_slots_ - first) << 8, first};
    }
    for (uint32_t i = 0; i < asset_->pass_count(); ++i) {
        const rpfx::Pass& pass = asset_->pass(i);
        if (pass.domain() != rpfx::Domain::Instance) continue;
        Buffers buffers = shared_buffers(pass.system());
        buffers[static_cast<size_t>(Binding::Groups)] = as_words(std::span(instance_groups_));
        for (uint32_t turn = 0; turn < pass.repeat(); ++turn)
            profile(i, RP_BACKEND_CPU, [&] { services_.workers.dispatch(asset_->plan(i), buffers, groups); });
    }
}

rpfx::InstanceHeader Pool::header(uint32_t slot) const {
    rpfx::InstanceHeader header;
    std::memcpy(&header, record(slot), sizeof header);
    return header;
}

void Pool::set_header(uint32_t slot, const rpfx::InstanceHeader& header) const {
    std::memcpy(record(slot), &header, sizeof header);
}

std::span<uint32_t> Pool::state(uint32_t system) const {
    return {systems_[system].words.data(), size_t{used_slots_} * asset_->system(system).state_words()};
}

Buffers Pool::shared_buffers(uint32_t system) const {
    const std::span<const uint32_t> table = span_of(asset_->system(system).table_words());
    const std::span<const uint32_t> shared = span_of(asset_->root().shared_words());
    Buffers buffers;
    buffers[static_cast<size_t>(Binding::Instances)] = records();
    buffers[static_cast<size_t>(Binding::State)] = state(system);
    // No checked program writes to the tables.
    buffers[static_cast<size_t>(Binding::Table)] = {const_cast<uint32_t*>(table.data()), table.size()};
    buffers[static_cast<size_t>(Binding::Shared)] = {const_cast<uint32_t*>(shared.data()), shared.size()};
    return buffers;
}

Timeline Pool::timeline() const {
    return {asset_->root().step(), asset_->root().duration(), asset_->root().loop(), asset_->root().intro()};
}

}  // namespace rparticle::runtime
