// A pool's storage.
#include "core/pool.h"

#include <cstring>

#include "rpfx/container.h"

namespace rparticle::runtime {

using rpfx::Binding;
using rpfx::page_lanes;

namespace {

/// Vector programs index buffers with signed 32-bit numbers.
constexpr uint64_t max_buffer_words = uint64_t{1} << 31;

template <class Table, class Same>
bool all_alike(const flatbuffers::Vector<Table>* a, const flatbuffers::Vector<Table>* b, Same same) {
    return size_of(a) == size_of(b) && (size_of(a) == 0 || std::equal(a->begin(), a->end(), b->begin(), same));
}

bool draws_alike(const rpfx::System& is, const rpfx::System& was) {
    return size_of(is.renderers()) == size_of(was.renderers()) &&
           all_alike(is.sorts(), was.sorts(), [](const auto* a, const auto* b) { return a->kind() == b->kind(); }) &&
           all_alike(is.lights(), was.lights(), [](const auto* a, const auto* b) { return a->limit() == b->limit(); });
}

bool scripts_alike(const Asset& is, const Asset& was) {
    if (is.script() == nullptr || was.script() == nullptr) return is.script() == was.script();
    return is.script_word() == was.script_word() && size_of(is.script()->signals()) == size_of(was.script()->signals());
}

}  // namespace

Pool::Pool(Services& services, Asset& asset, const rp_pool_desc& desc)
    : services_(services), asset_(&asset), desc_(desc) {
    ++asset_->users;
}

void Pool::leave_asset() {
    if (asset_ != nullptr) --std::exchange(asset_, nullptr)->users;
}

rp_result Pool::allocate() {
    const Allocator& allocator = services_.allocator;
    if (!instances_.grow(allocator, slots()) || !records_.grow(allocator, size_t{slots()} * asset_->record_words()) ||
        !drawn_records_.grow(allocator, records_.size()) || !systems_.grow(allocator, asset_->system_count()) ||
        !anchors_.grow(allocator, size_t{slots()} * asset_->anchor_count()) ||
        !queues_.grow(allocator, asset_->queue_count()) ||
        !instance_groups_.grow(allocator, rpfx::ring_pages(slots())) || !make_room_for_job(*asset_)) {
        return services_.errors.out_of_memory();
    }
    for (uint32_t i = 0; i < systems_.size(); ++i) RP_TRY(place_system(i));
    RP_TRY(place_queues());
    RP_TRY(attach_inputs(*this));
    if (asset_->script() != nullptr) {
        script = make_owned<PoolScript>(allocator, *this);
        if (!script || !script->allocate()) return services_.errors.out_of_memory();
    }
    return events.allocate(*asset_, slots(), allocator) ? RP_OK : services_.errors.out_of_memory();
}

bool Pool::make_room_for_job(const Asset& asset) {
    if (desc_.deferred == 0) return true;
    const Allocator& allocator = services_.allocator;
    for (uint32_t i = 0; i < asset.pass_count(); ++i) {
        if (!job_workers_.make_room_for(asset.plans(i), allocator)) return false;
    }
    return staged_moves_.grow(allocator, slots()) &&
           staged_words_.grow(allocator, asset.parameter_count() > 0 ? records_.size() : 0);
}

rp_result Pool::place_system(uint32_t system) {
    const rpfx::System& stored = asset_->system(system);
    const uint64_t reserved = uint64_t{stored.reserved()} * desc_.overlaps;
    if (reserved > rpfx::max_capacity) {
        return services_.errors.fail(RP_ERROR_LIMIT, "%u overlaps of system '%s' are more than %u particles",
                                     desc_.overlaps, text_of(stored.name()), rpfx::max_capacity);
    }
    systems_[system].ring_pages = rpfx::ring_pages(static_cast<uint32_t>(reserved));
    const uint64_t groups = uint64_t{slots()} * ring_pages(system);
    if ((groups + 1) * page_lanes * stored.particle_words() >= max_buffer_words) {
        return services_.errors.fail(RP_ERROR_LIMIT, "%u instances of system '%s' need more than 8 GiB", slots(),
                                     text_of(stored.name()));
    }
    // As with the particles, the spare groups are for the padding of a large dispatch.
    outbox_words_ = std::max(outbox_words_, (groups + groups / 32768 + 1) * page_lanes * asset_->outbox_rows(system));
    return systems_[system].words.grow(services_.allocator, size_t{slots()} * stored.state_words())
               ? RP_OK
               : services_.errors.out_of_memory();
}

rp_result Pool::place_queues() {
    for (uint32_t i = 0; i < queues_.size() && inbox_words_ < max_buffer_words; ++i) {
        const rpfx::Queue& queue = asset_->queue(i);
        const uint64_t capacity = std::min<uint64_t>(
            uint64_t{queue.capacity()} * (is_for_game(queue) ? 1 : desc_.overlaps), rpfx::max_capacity);
        const uint64_t stride = rpfx::words_of<rpfx::QueueHeader> + capacity * queue.words();
        queues_[i] = {static_cast<uint32_t>(inbox_words_), static_cast<uint32_t>(stride),
                      static_cast<uint32_t>(capacity)};
        inbox_words_ += slots() * stride;
    }
    if (std::max(inbox_words_, outbox_words_) < max_buffer_words) return RP_OK;
    return services_.errors.fail(RP_ERROR_LIMIT, "the events of %u instances need more than 8 GiB", slots());
}

bool Pool::can_take_over(const Asset& next) const {
    if (next.root().structure_hash() != asset_->root().structure_hash() ||
        next.record_words() != asset_->record_words() || next.system_count() != asset_->system_count() ||
        next.pass_count() != asset_->pass_count() || next.anchor_count() != asset_->anchor_count() ||
        next.queue_count() != asset_->queue_count() || !scripts_alike(next, *asset_) ||
        size_of(next.root().shared_words()) != size_of(asset_->root().shared_words())) {
        return false;
    }
    // The hash says what the compiler meant. Storage is sized by these, so they are not taken on trust.
    for (uint32_t i = 0; i < next.system_count(); ++i) {
        const rpfx::System& was = asset_->system(i);
        const rpfx::System& is = next.system(i);
        if (is.particle_words() != was.particle_words() || is.state_words() != was.state_words() ||
            is.outbox_words() != was.outbox_words() || next.outbox_rows(i) != asset_->outbox_rows(i) ||
            size_of(is.table_words()) != size_of(was.table_words()) ||
            uint64_t{is.capacity()} * desc_.overlaps > (ring_pages(i) - 1) * uint64_t{page_lanes} ||
            is.is_heard() != was.is_heard() || !draws_alike(is, was)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < next.queue_count(); ++i) {
        const rpfx::Queue& was = asset_->queue(i);
        const rpfx::Queue& is = next.queue(i);
        if (is.words() != was.words() || is_for_game(is) != is_for_game(was) ||
            (is_for_game(is) && is.capacity() != was.capacity()))
            return false;
    }
    for (uint32_t i = 0; i < next.pass_count(); ++i) {
        const rpfx::Pass& was = asset_->pass(i);
        const rpfx::Pass& is = next.pass(i);
        if (is.system() != was.system() || is.domain() != was.domain() || is.repeat() != was.repeat() ||
            is.followers() != was.followers()) {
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
    if (!make_room_for_job(asset)) return services_.errors.out_of_memory();
    // It may now last longer.
    each_instance([&](uint32_t slot, Instance& instance) {
        instance.empty_at = 0;
        if (instance.stopped_after < 0 && std::exchange(instance.is_finished, false)) teleport(slot, instance.to);
    });
    bounds_are_stale = true;
    leave_asset();
    asset_ = &asset;
    ++asset_->users;
    ++tuning_;
    if (inputs) inputs->copy_tables();
    return RP_OK;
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

std::span<uint32_t> Pool::state(uint32_t system, uint32_t slot) const {
    const size_t words = asset_->system(system).state_words();
    return state(system).subspan(slot * words, words);
}

std::span<const uint32_t> Pool::shared_words() const {
    return inputs ? inputs->words.all() : span_of(asset_->root().shared_words());
}

Buffers Pool::shared_buffers(uint32_t system) const {
    const std::span<const uint32_t> table = span_of(asset_->system(system).table_words());
    const std::span<const uint32_t> shared = shared_words();
    Buffers buffers;
    buffers[static_cast<size_t>(Binding::Instances)] = records();
    buffers[static_cast<size_t>(Binding::State)] = state(system);
    // No checked program writes to the tables.
    buffers[static_cast<size_t>(Binding::Table)] = {const_cast<uint32_t*>(table.data()), table.size()};
    buffers[static_cast<size_t>(Binding::Shared)] = {const_cast<uint32_t*>(shared.data()), shared.size()};
    return buffers;
}

}  // namespace rparticle::runtime
