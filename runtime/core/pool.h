#pragma once

#include "core/asset.h"
#include "core/clock.h"
#include "core/pose.h"
#include "core/simulation.h"

namespace rparticle::runtime {

/// The instances of one asset: their clocks, poses, parameters and state. The particles are the back end's.
class Pool {
public:
    static constexpr uint32_t max_instances = 0xFFFF;

    struct Instance {
        /// 0 in a free slot.
        uint32_t generation = 0;
        bool paused = false;
        uint32_t teleports = 0;
        uint64_t steps = 0;
        std::optional<uint64_t> stopped_after;
        /// Time that has passed but does not fill a step yet.
        double lag = 0;
        /// Where the last advance left it, and where the next will.
        rp_transform from{};
        rp_transform to{};
        /// The steps that the current advance owes it, and how many of them are its prewarm.
        uint32_t due = 0;
        uint32_t warming = 0;
    };

    /// Where one queue of every instance is in the inbox. It stays as it was made, whatever a retuned asset says.
    struct QueuePlace {
        uint32_t first = 0;
        uint32_t stride = 0;
        uint32_t capacity = 0;
    };

    Pool(Services& services, Asset& asset, rp_backend backend);
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    ~Pool();

    rp_result allocate(uint32_t slots);
    rp_result retune(Asset& asset);

    /// The slot of a new instance, if there is a free one.
    std::optional<uint32_t> add(uint32_t generation, uint32_t seed, const rp_transform& transform);
    void remove(uint32_t slot);
    void reset(uint32_t slot);
    void teleport(uint32_t slot, const rp_transform& transform);
    void stop(uint32_t slot);
    rp_result set_anchor(uint32_t slot, const char* name, const rp_transform& transform, bool teleports);
    rp_result set_parameter(uint32_t slot, const char* name, std::span<const float> values);

    /// Fails if advance() could not do as asked.
    [[nodiscard]] rp_result check_advance(double seconds) const;
    /// Advances the given instance, or else all that are not paused.
    void advance(double seconds, std::optional<uint32_t> only);

    [[nodiscard]] Services& services() const { return services_; }
    [[nodiscard]] const Asset& asset() const { return *asset_; }
    [[nodiscard]] rp_backend backend() const { return backend_; }
    /// Changes whenever the asset's tables do.
    [[nodiscard]] uint32_t tuning() const { return tuning_; }
    [[nodiscard]] uint32_t slots() const { return static_cast<uint32_t>(instances_.size()); }
    /// No slot from here on is in use.
    [[nodiscard]] uint32_t used_slots() const { return used_slots_; }
    /// Pages in each instance's ring. It stays as it was made, whatever a retuned asset reserves.
    [[nodiscard]] uint32_t ring_pages(uint32_t system) const { return systems_[system].ring_pages; }
    [[nodiscard]] uint32_t max_groups(uint32_t system) const { return systems_[system].max_groups; }
    [[nodiscard]] const QueuePlace& queue(uint32_t index) const { return queues_[index]; }
    /// The lengths of the two buffers that all systems' events pass through.
    [[nodiscard]] uint64_t inbox_words() const { return inbox_words_; }
    [[nodiscard]] uint64_t outbox_words() const { return outbox_words_; }

    [[nodiscard]] Instance& instance(uint32_t slot) const { return instances_[slot]; }
    [[nodiscard]] rpfx::InstanceHeader header(uint32_t slot) const;
    [[nodiscard]] uint32_t flags(uint32_t slot) const { return record(slot)[0]; }
    [[nodiscard]] uint32_t epoch(uint32_t slot) const { return record(slot)[1]; }
    [[nodiscard]] std::span<uint32_t> records() const {
        return {records_.data(), size_t{used_slots_} * asset_->record_words()};
    }
    /// The records for the moment that is drawn, as of the last describe_drawing().
    [[nodiscard]] std::span<uint32_t> drawn_records() const { return {drawn_records_.data(), records().size()}; }
    [[nodiscard]] rpfx::InstanceHeader drawn_header(uint32_t slot) const;
    void describe_drawing() const;
    [[nodiscard]] std::span<uint32_t> state(uint32_t system) const;
    /// The records, state and tables of a system, for a vector program.
    [[nodiscard]] Buffers shared_buffers(uint32_t system) const;

    /// Calls `run`, which does one pass, and tells the host's profiler.
    template <class Run>
    void profile(uint32_t pass, rp_backend where, Run run) const {
        if (profiler != nullptr) profiler(profiler_user, asset_->pass(pass).system(), where, 1);
        run();
        if (profiler != nullptr) profiler(profiler_user, asset_->pass(pass).system(), where, 0);
    }

    Owned<Simulation> simulation;
    Owned<Drawing> drawing;
    /// The same for rp_draws_prepare().
    Owned<Drawing> host_drawing;
    /// Rises from each pool that is made to the next.
    uint32_t serial = 0;
    int32_t layer = 0;
    bool hidden = false;
    rp_profiler profiler = nullptr;
    void* profiler_user = nullptr;

private:
    struct SystemState {
        Array<uint32_t> words;
        uint32_t ring_pages = 0;
        uint32_t max_groups = 0;
    };

    struct Anchor {
        /// Until then, it follows the instance.
        bool is_set = false;
        rp_transform from{};
        rp_transform to{};
    };

    rp_result place_queues();
    [[nodiscard]] std::span<Anchor> anchors(uint32_t slot) const {
        return {anchors_.data() + size_t{slot} * asset_->anchor_count(), asset_->anchor_count()};
    }
    void pose_anchor(uint32_t slot, uint32_t index, double fraction, bool jumps) const;
    [[nodiscard]] uint32_t* record(uint32_t slot) const { return &records_[size_t{slot} * asset_->record_words()]; }
    [[nodiscard]] Timeline timeline() const;
    [[nodiscard]] bool can_take_over(const Asset& next) const;
    void set_header(uint32_t slot, const rpfx::InstanceHeader& header) const;
    void describe_step(uint32_t slot, uint32_t step, double seconds) const;
    void run_instance_passes() const;

    Services& services_;
    Asset* asset_;
    rp_backend backend_;
    uint32_t tuning_ = 1;
    uint32_t used_slots_ = 0;
    /// No slot before this is free.
    uint32_t first_free_ = 0;
    Array<Instance> instances_;
    uint64_t inbox_words_ = 0;
    uint64_t outbox_words_ = 0;
    Array<Anchor> anchors_;
    Array<QueuePlace> queues_;
    Array<uint32_t> records_;
    Array<uint32_t> drawn_records_;
    Array<SystemState> systems_;
    Array<rpfx::Group> instance_groups_;
};

template <class T>
std::span<uint32_t> as_words(std::span<T> items) {
    return {reinterpret_cast<uint32_t*>(items.data()), items.size() * rpfx::words_of<T>};
}

}  // namespace rparticle::runtime
