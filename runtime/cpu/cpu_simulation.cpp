#include "cpu/cpu_simulation.h"

#include <cstring>

#include "core/ring.h"
#include "cpu/bounds.h"
#include "cpu/page_pass.h"
#include "cpu/primitives.h"
#include "cpu/sorting.h"

namespace rparticle::runtime {
namespace {

using rpfx::Binding;
using rpfx::Domain;
using rpfx::Group;
using rpfx::page_lanes;

class CpuSimulation final : public Simulation {
public:
    CpuSimulation(const Pool& pool, bool only_listens) : pool_(pool), only_listens_(only_listens) {}

    bool allocate() {
        const Allocator& allocator = pool_.services().allocator;
        if (!systems_.grow(allocator, pool_.asset().system_count())) return false;
        for (uint32_t i = 0; i < systems_.size(); ++i) {
            if (!plays(i)) continue;
            const size_t pages = size_t{pool_.slots()} * pool_.ring_pages(i);
            if (!systems_[i].particles.grow(allocator, pages * page_lanes * pool_.asset().system(i).particle_words()) ||
                !systems_[i].rings.grow(allocator, pool_.slots()) || !groups_.grow(allocator, pages) ||
                !systems_[i].ranges.grow(allocator, pool_.slots()) ||
                !marks_.grow(allocator, pages * mark_words_per_group) ||
                !shortcut_marks_.grow(allocator, pages * shortcut_words_per_group)) {
                return false;
            }
        }
        return boxes_.grow(allocator, pool_.slots()) && inbox_.grow(allocator, pool_.inbox_words()) &&
               outbox_.grow(allocator, pool_.outbox_words());
    }

    void step() override {
        pool_.asset().each_dispatch([this](uint32_t pass, bool is_again) {
            if (!plays(pool_.asset().pass(pass).system())) return;
            pool_.profile(pass, RP_BACKEND_CPU, [&] {
                if (!is_again) listed_ = {groups_.data(), list_groups(pool_.asset().pass(pass))};
                pool_.asset().pass(pass).domain() == Domain::Solve ? solve(pass, listed_) : run(pass, listed_);
            });
        });
    }

    void shift(uint32_t system, const Shift& shift) override {
        if (shift.buffer != Binding::Inbox && !plays(system)) return;
        forget_ranges();
        uint32_t* first = buffer_of(system, shift.buffer) + shift.first;
        for (size_t i = 0; i < shift.count; ++i) {
            uint32_t* position = first + i / page_lanes * shift.page_stride + i % page_lanes * shift.lane_stride;
            for (size_t axis = 0; axis < 3; ++axis)
                position[axis * shift.axis_stride] = shifted_word(position[axis * shift.axis_stride], shift.by[axis]);
        }
    }

    void write(uint32_t system, Binding buffer, size_t word, std::span<const uint8_t> bytes) override {
        if (buffer != Binding::Inbox && !plays(system)) return;
        forget_ranges();
        std::memcpy(buffer_of(system, buffer) + word, bytes.data(), bytes.size());
    }

    void hand_over_events(GameEvents& events) override {
        for (uint32_t queue = 0; queue < pool_.asset().queue_count(); ++queue) {
            if (!is_for_game(pool_.asset().queue(queue))) continue;
            pool_.each_instance([&](uint32_t slot, const Pool::Instance&) {
                events.add(pool_.asset(), queue, slot, pool_.stamp(slot), &inbox_[pool_.queue_address(queue, slot)]);
                open_queue(queue, slot).deliver();
            });
        }
    }

    rpfx::HeardEvents take_heard(uint32_t queue, uint32_t slot) override {
        rpfx::HeardEvents heard{open_queue(queue, slot).deliver()};
        if (heard.count == 0 || pool_.queue(queue).capacity == 0) return heard;
        rpfx::GameEvent first{};
        std::memcpy(&first, &inbox_[pool_.queue_address(queue, slot) + rpfx::words_of<rpfx::QueueHeader>],
                    sizeof first);
        heard.position = first.position;
        return heard;
    }

    void measure() override {
        std::fill_n(boxes_.data(), pool_.used_slots(), Box());
        for (uint32_t system = 0; system < systems_.size(); ++system) {
            const std::optional<uint32_t> pass = pool_.asset().extent_pass(system);
            if (!pass) continue;
            if (const std::optional<Ranging> ranging = ranging_of(system)) {
                measure_by_ranges(system, *pass, *ranging);
            } else {
                measure_each(system, *pass);
            }
        }
    }

    [[nodiscard]] Tally tally(uint32_t system, uint32_t slot) const override {
        return tally_of(systems_[system].rings[slot], pool_.epoch(slot));
    }
    [[nodiscard]] uint64_t tallied_after(uint32_t slot) const override { return pool_.instance(slot).steps; }
    [[nodiscard]] Bounds bounds(uint32_t slot) const override { return {boxes_[slot], pool_.instance(slot).origin}; }

    [[nodiscard]] std::optional<ParticleView> view(uint32_t system) const override {
        return ParticleView{systems_[system].rings.data(), systems_[system].particles.data(), inbox_.data()};
    }

    [[nodiscard]] std::optional<LightWords> light(uint32_t system, uint32_t list, uint32_t slot,
                                                  uint32_t nth) const override {
        const rpfx::System& stored = pool_.asset().system(system);
        const rpfx::Ring& ring = systems_[system].rings[slot];
        if (ring.epoch != pool_.epoch(slot) || nth >= ring.count) return std::nullopt;
        const size_t address = address_of(ring, slot_of(ring, ring.count - 1 - nth), stored.particle_words());
        std::array<uint32_t, rpfx::words_of<LightWords>> words{};
        for (size_t i = 0; i < words.size(); ++i) {
            const size_t word = i < 3 ? i : stored.lights()->Get(list)->word() + i - 3;
            words[i] = systems_[system].particles[address + word * page_lanes];
        }
        return std::bit_cast<LightWords>(words);
    }

private:
    struct Storage {
        Array<uint32_t> particles;
        Array<rpfx::Ring> rings;
        /// They hold all of an instance's particles if they have the present stamp.
        Array<rpfx::Ranges> ranges;
        /// Of the last pass over all of its particles.
        bool went_backwards = false;
        bool moved_many = false;
    };

    [[nodiscard]] bool plays(uint32_t system) const {
        return !only_listens_ || pool_.asset().system(system).is_heard();
    }

    void solve(uint32_t index, std::span<Group> groups) const {
        pool_.workers().dispatch(pool_.asset().plans(index).whole,
                                 buffers_for(pool_.asset().pass(index).system(), groups),
                                 static_cast<uint32_t>(groups.size()));
    }

    void run(uint32_t index, std::span<Group> groups) {
        const rpfx::Pass& pass = pool_.asset().pass(index);
        std::optional<Ranging> ranging = start_ranging(pass);
        if (groups.empty()) return;
        const auto count = static_cast<uint32_t>(groups.size());
        Buffers buffers = buffers_for(pass.system(), groups);
        buffers[static_cast<size_t>(Binding::Marks)] = {marks_.data(), count * mark_words_per_group};
        const bool is_shared = pool_.workers().jobs_for(count) > 1;
        if (ranging) ranging->is_shared = is_shared;
        const PagePass pages{pool_.asset().plans(index),
                             buffers,
                             groups,
                             pool_.asset().system(pass.system()).particle_words(),
                             shortcut_marks_,
                             ranging ? &*ranging : nullptr,
                             pool_.services().range_measures};

        Storage& storage = systems_[pass.system()];
        const bool is_birth = pass.domain() == Domain::Birth;
        Compaction compaction{storage.rings.data(), storage.particles.data(),
                              pool_.asset().system(pass.system()).particle_words(),
                              is_birth ? Closing::TowardsOld : Closing::TowardsYoung};
        const auto compact = [&](uint32_t first, uint32_t end) {
            pool_.services().compactor(compaction, groups.subspan(first, end - first),
                                       &marks_[first * mark_words_per_group]);
        };
        // Gaps are closed while their pages are still in the cache, unless something else may be looking at those.
        const bool kills = (pass.writes() & bit(Binding::Marks)) != 0;
        const bool can_close_at_once = kills && !is_shared && (pass.reads() & bit(Binding::Rings)) == 0;
        // Going to and fro starts each pass with what the last one left in the cache. Only going back can close gaps.
        const bool is_update = pass.domain() == Domain::Particle;
        const bool backwards = is_update && (!storage.went_backwards || (can_close_at_once && storage.moved_many));
        const bool closes_at_once = can_close_at_once && (is_birth || backwards);
        pool_.workers().share(count, backwards, [&](uint32_t first, uint32_t end, uint32_t* scratch) {
            pages.run(first, end, scratch);
            if (closes_at_once) compact(first, end);
        });
        if (kills && !closes_at_once) compact(0, count);
        compaction.finish_instance();
        if (is_update) {
            storage.went_backwards = backwards;
            storage.moved_many = compaction.moved_pages > count / 8;
        }
        for (const uint32_t queue : span_of(pass.raises())) route_events(pass, queue, groups);
    }

    /// Empty unless the system's bounds follow from ranges.
    [[nodiscard]] std::optional<Ranging> ranging_of(uint32_t system) const {
        const std::optional<uint32_t> pass = pool_.asset().extent_pass(system);
        if (!pass) return std::nullopt;
        const rpfx::Reach* reach = pool_.asset().pass(*pass).reach();
        if (reach == nullptr) return std::nullopt;
        Ranging ranging{systems_[system].ranges.data(), groups_.data(), systems_[system].particles.data(),
                        pool_.asset().system(system).particle_words(), ranges_stamp_};
        if (pool_.services().interpolates || pool_.asset().plans(*pass).reach_needs_motion) {
            ranging.motion_word = static_cast<uint32_t>(std::max(reach->motion_word(), 0));
            ranging.peak_word = static_cast<uint32_t>(std::max(reach->peak_word(), 0));
            ranging.stamp |= 1;
        }
        return ranging;
    }

    /// A pass over all particles starts their ranges over, and births widen them.
    std::optional<Ranging> start_ranging(const rpfx::Pass& pass) {
        const std::optional<Ranging> ranging = pool_.bounds_follow() ? ranging_of(pass.system()) : std::nullopt;
        if (ranging && pass.domain() == Domain::Birth) return ranging;
        const rpfx::Ranges fresh = empty_ranges(ranging.value_or(Ranging()));
        for (uint32_t slot = 0; slot < pool_.used_slots(); ++slot) {
            if ((pool_.flags(slot) & rpfx::instance_stepping) != 0) systems_[pass.system()].ranges[slot] = fresh;
        }
        return ranging;
    }

    void forget_ranges() { ranges_stamp_ = std::max(ranges_stamp_ + 2, 2U); }

    [[nodiscard]] Buffers buffers_for(uint32_t system, std::span<Group> groups) const {
        Buffers buffers = pool_.shared_buffers(system);
        buffers[static_cast<size_t>(Binding::Groups)] = as_words(groups);
        buffers[static_cast<size_t>(Binding::Particles)] = systems_[system].particles;
        buffers[static_cast<size_t>(Binding::Rings)] = as_words(std::span(systems_[system].rings));
        buffers[static_cast<size_t>(Binding::Outbox)] = outbox_;
        buffers[static_cast<size_t>(Binding::Inbox)] = inbox_;
        return buffers;
    }

    [[nodiscard]] uint32_t* buffer_of(uint32_t system, Binding buffer) const {
        return buffer == Binding::Inbox ? inbox_.data() : buffers_for(system, {})[static_cast<size_t>(buffer)].data();
    }

    void measure_by_ranges(uint32_t system, uint32_t pass, const Ranging& ranging) {
        Group* end = groups_.data();
        pool_.each_instance([&](uint32_t slot, const Pool::Instance&) {
            if (ranging.ranges[slot].stamp == ranging.stamp) return;
            ranging.ranges[slot] = empty_ranges(ranging);
            const rpfx::Ring& ring = current_ring(system, slot);
            end = list_pages(end, slot, ring, 0, ring.count);
        });
        RangeMeter meter(ranging);
        pool_.services().range_measures.widen(&meter, 0, static_cast<uint32_t>(end - groups_.data()));
        pool_.services().range_measures.flush(meter);

        Buffers buffers = pool_.shared_buffers(system);
        buffers[static_cast<size_t>(Binding::Instances)] = pool_.drawn_records();
        buffers[static_cast<size_t>(Binding::State)] = as_words(std::span(ranging.ranges, pool_.used_slots()));
        pool_.run_for_instances(pool_.asset().plans(pass).reach, buffers);
        const bool is_local = pool_.asset().system(system).is_local();
        pool_.each_instance([&](uint32_t slot, const Pool::Instance&) {
            // Whatever the kernel wrote.
            ranging.ranges[slot].lock = 0;
            if (tally(system, slot).living == 0) return;
            const rpfx::Pose pose = is_local ? pool_.drawn_header(slot).pose_end : rpfx::Pose();
            enclose(boxes_[slot], ranging.ranges[slot], is_local ? &pose : nullptr);
        });
    }

    void measure_each(uint32_t system, uint32_t pass) {
        Group* end = groups_.data();
        pool_.each_instance([&](uint32_t slot, const Pool::Instance&) {
            const rpfx::Ring& ring = current_ring(system, slot);
            end = list_pages(end, slot, ring, 0, ring.count);
        });
        const std::span<Group> groups(groups_.data(), end);
        if (groups.empty()) return;
        Buffers buffers = buffers_for(system, groups);
        buffers[static_cast<size_t>(Binding::Instances)] = pool_.drawn_records();
        pool_.workers().dispatch(pool_.asset().plans(pass).whole, buffers, static_cast<uint32_t>(groups.size()));

        const rpfx::System& stored = pool_.asset().system(system);
        rpfx::Pose pose{};
        for (size_t i = 0; i < groups.size(); ++i) {
            const Group& group = groups[i];
            if (stored.is_local() && (i == 0 || group.instance != groups[i - 1].instance))
                pose = pool_.drawn_header(group.instance).pose_end;
            enclose(boxes_[group.instance], group,
                    &systems_[system].particles[size_t{group.page} * stored.particle_words() * page_lanes],
                    &outbox_[i * page_lanes], stored.is_local() ? &pose : nullptr);
        }
    }

    [[nodiscard]] EventQueue open_queue(uint32_t queue, uint32_t slot) const {
        return {&inbox_[pool_.queue_address(queue, slot)], pool_.asset().queue(queue).words(),
                pool_.queue(queue).capacity, pool_.epoch(slot)};
    }

    void route_events(const rpfx::Pass& pass, uint32_t queue, std::span<const Group> groups) const {
        const size_t stride = size_t{pool_.asset().system(pass.system()).outbox_words()} * page_lanes;
        const uint32_t* rows = &outbox_[size_t{pool_.asset().queue(queue).first_row()} * page_lanes];
        for (size_t i = 0; i < groups.size(); ++i)
            open_queue(queue, groups[i].instance).route(groups[i], rows + i * stride);
    }

    /// Fills the page table and returns its end.
    Group* list_groups(const rpfx::Pass& pass) {
        const rpfx::System& system = pool_.asset().system(pass.system());
        const std::span<const uint32_t> state = pool_.state(pass.system());
        Group* end = groups_.data();
        for (uint32_t slot = 0; slot < pool_.used_slots(); ++slot) {
            if ((pool_.flags(slot) & rpfx::instance_stepping) == 0) continue;
            rpfx::Ring& ring = current_ring(pass.system(), slot);
            uint32_t wanted = 0;
            if (pass.inbox() >= 0) {
                ring.inbox = pool_.queue_address(pass.inbox(), slot);
                wanted = open_queue(pass.inbox(), slot).deliver();
            }
            if (pass.domain() == Domain::Birth) {
                if (pass.inbox() < 0) wanted = state[size_t{slot} * system.state_words() + pass.count_word()];
                const uint32_t born = spawn(ring, wanted, pass.brood(), pool_.capacity(pass.system()));
                end = list_pages(end, slot, ring, ring.count - born, born);
            } else {
                end = list_pages(end, slot, ring, 0, ring.count);
            }
        }
        return end;
    }

    rpfx::Ring& current_ring(uint32_t system, uint32_t slot) {
        rpfx::Ring& ring = systems_[system].rings[slot];
        if (ring.epoch != pool_.epoch(slot)) {
            ring = {};
            ring.first_page = slot * pool_.ring_pages(system);
            ring.slots = pool_.ring_pages(system) * page_lanes;
            ring.epoch = pool_.epoch(slot);
        }
        return ring;
    }

    const Pool& pool_;
    bool only_listens_;
    Array<Storage> systems_;
    Array<Group> groups_;
    /// Those of the present pass.
    std::span<Group> listed_;
    Array<uint32_t> marks_;
    Array<uint32_t> shortcut_marks_;
    Array<uint32_t> outbox_;
    Array<uint32_t> inbox_;
    Array<Box> boxes_;
    /// Even. Ranges that take in the motion have the next number.
    uint32_t ranges_stamp_ = 2;
};

}  // namespace

rp_result attach_cpu_simulation(Pool& pool) {
    const bool only_listens = pool.backend() != RP_BACKEND_CPU;
    bool is_needed = !only_listens;
    for (uint32_t i = 0; i < pool.asset().system_count(); ++i)
        is_needed = is_needed || pool.asset().system(i).is_heard();
    if (!is_needed) return RP_OK;
    Owned<CpuSimulation> simulation = make_owned<CpuSimulation>(pool.services().allocator, pool, only_listens);
    if (!simulation || !simulation->allocate()) return pool.services().errors.out_of_memory();
    (only_listens ? pool.listener : pool.simulation) = std::move(simulation);
    return RP_OK;
}

uint64_t cpu_bytes(const Asset& asset, uint32_t system) {
    const rpfx::System& stored = asset.system(system);
    const uint64_t words =
        uint64_t{rpfx::ring_pages(stored.reserved())} * page_lanes * stored.particle_words() +
        asset.max_groups(system) * (rpfx::words_of<Group> + mark_words_per_group + shortcut_words_per_group) +
        rpfx::words_of<rpfx::Ranges> + rpfx::words_of<rpfx::Ring> + stored.state_words() +
        size_of(stored.table_words()) + stored.shared_size() + asset.event_words(system);
    return words * sizeof(uint32_t) + cpu_sort_bytes(stored);
}

}  // namespace rparticle::runtime
