#pragma once

#include "core/asset.h"
#include "core/clock.h"
#include "core/game_events.h"
#include "core/pose.h"
#include "core/simulation.h"
#include "inputs/pool_inputs.h"
#include "script/pool_script.h"

namespace rparticle::runtime {

/// The instances of one asset: their clocks, poses, parameters and state. The particles are the back end's.
/// Its transforms and origins are in the world as it was before any origin shift; its records, as it is now.
class Pool {
public:
    static constexpr uint32_t max_instances = 0xFFFF;

    /// What a snapshot keeps of an instance, besides its record, its anchors and its systems.
    struct Progress {
        uint64_t steps = 0;
        /// The steps at which the effect's own time is zero, and the host's, which starts after the prewarm.
        int64_t cycle_start = 0;
        int64_t played_from = 0;
        /// From `cycle_start`, or -1.
        int64_t stopped_after = -1;
        /// The steps at which it was first seen to be over, or 0.
        uint64_t empty_at = 0;
        /// Time that has passed but does not fill a step yet.
        double lag = 0;
        /// Where the last advance left it, and where the next will.
        rp_transform from{};
        rp_transform to{};
        /// What its particles' positions are measured from, and where its last step ended.
        Place origin{};
        Place posed_at{};
        /// Steps that its next advance takes before any time passes.
        uint32_t warming = 0;
        uint32_t teleports = 0;
        bool is_finished = false;

        /// The steps that it counts as having taken.
        [[nodiscard]] uint64_t warmed_steps() const { return steps + warming; }
    };

    struct Instance : Progress {
        /// 0 in a free slot.
        uint32_t generation = 0;
        /// On top of the asset's.
        uint32_t prewarm_steps = 0;
        /// The steps that the current advance owes it, its warming included, and those that it had taken before.
        uint32_t due = 0;
        uint64_t earlier_steps = 0;
        float detail = 1;
        int8_t priority = 0;
        bool paused = false;
        bool fire_and_forget = false;
        /// Whether it takes part in the current advance, and in the one that a deferred pool owes.
        bool is_advancing = false;
        bool is_owed = false;
    };

    struct Anchor {
        /// Until then, it follows the instance.
        bool is_set = false;
        rp_transform from{};
        rp_transform to{};
    };

    /// Where one queue of every instance is in the inbox. It stays as it was made, whatever a retuned asset says.
    struct QueuePlace {
        uint32_t first = 0;
        uint32_t stride = 0;
        uint32_t capacity = 0;
    };

    /// The defaults of `desc` have been filled in.
    Pool(Services& services, Asset& asset, const rp_pool_desc& desc);
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    ~Pool() { leave_asset(); }

    // Storage: pool.cpp

    rp_result allocate();
    rp_result retune(Asset& asset);
    /// After these two, that cannot fail.
    [[nodiscard]] bool can_take_over(const Asset& next) const;
    [[nodiscard]] bool make_room_for_job(const Asset& asset);
    /// After this it can only be destroyed.
    void leave_asset();

    // The life of instances: pool_instances.cpp

    /// The slot of a new instance, if there is a free one.
    std::optional<uint32_t> add(const Instance& instance, uint32_t seed);
    void remove(uint32_t slot);
    void reset(uint32_t slot);
    /// The same, but its script will hear again what it has heard.
    void rewind(uint32_t slot);
    void stop(uint32_t slot);
    void kill(uint32_t slot);
    rp_result retrigger(uint32_t slot);
    void teleport(uint32_t slot, const rp_transform& transform);
    /// Completes the moves of an instance and its anchors at once.
    void arrive(uint32_t slot);
    /// The same, but it leaves alone what was not moved.
    void skip_moves(uint32_t slot);
    void set_anchor(uint32_t slot, uint32_t index, const rp_transform& transform, bool teleports);
    /// These two may be called while time is owed, and then take effect after it.
    void move(uint32_t slot, const rp_transform& transform);
    void set_parameter(uint32_t slot, uint32_t index, std::span<const float> values);
    /// Leaves what the host set for a rewind to go back to.
    void write_parameter(uint32_t slot, uint32_t index, std::span<const float> values);
    /// Makes a record name the instance's origin again, after either has moved.
    void describe_origin(uint32_t slot) const;
    /// Marks the instances that have finished, and destroys those that were to be forgotten.
    void note_endings();
    /// Carries on what a pool of the same size was playing, of another build of the asset.
    void succeed(const Pool& old);
    /// After a retune: parameters that stood at their old defaults take the new ones.
    void follow_defaults(const Asset& old);

    [[nodiscard]] rp_state state_of(uint32_t slot) const;
    [[nodiscard]] bool can_still_emit(uint32_t slot) const {
        return can_emit_after(slot, instances_[slot].warmed_steps());
    }
    [[nodiscard]] double seconds_played(uint32_t slot) const;
    /// Over all systems but scenery.
    [[nodiscard]] Tally total(uint32_t slot) const;
    [[nodiscard]] InstanceStamp stamp(uint32_t slot) const;

    // Time: pool_time.cpp

    /// Fails if time could not pass as asked.
    [[nodiscard]] rp_result check_advance(double seconds) const;
    /// For all that are not paused. Between these two, steps are taken until none is left. A deferred pool may be left
    /// owing the time.
    void begin_advance(double seconds);
    void end_advance();
    [[nodiscard]] bool has_steps_left() const { return steps_.taken < steps_.due; }
    void take_step();
    /// No instance's next step ends earlier into the advance than this.
    [[nodiscard]] double seconds_stepped() const { return steps_.taken * asset_->root().step(); }
    /// How far into the advance an instance's present step ends.
    [[nodiscard]] double end_of_step(uint32_t slot) const;
    /// Its steps once it has taken all that start before that moment of the advance; if it has no part in one, its
    /// next.
    [[nodiscard]] uint64_t steps_before(uint32_t slot, double seconds) const;
    void advance_one(uint32_t slot, double seconds, bool is_silent);
    [[nodiscard]] bool owes_time() const { return owes_; }
    /// During a step, whether bounds are likely to be asked for before another.
    [[nodiscard]] bool bounds_follow() const { return steps_.taken + 1 == steps_.due && wanted_bounds_; }
    /// With a lane for each slot.
    void run_for_instances(const Plan& plan, Buffers buffers) const;
    void pay_as_job();
    /// Makes up what is still owed, and does what had to wait for that. No job is at the pool.
    void settle();

    // What is drawn: drawn_moment.cpp

    /// Fills in the drawn records, measures a CPU pool if there is a reason to, and culls.
    void describe_drawing() const;
    /// These two as of the last describe_drawing(). A Vulkan pool culls more on the device.
    [[nodiscard]] std::span<uint32_t> drawn_records() const { return {drawn_records_.data(), records().size()}; }
    [[nodiscard]] bool is_drawn(uint32_t slot) const;
    [[nodiscard]] rpfx::InstanceHeader drawn_header(uint32_t slot) const;
    /// Where the host last put it, as it now counts places.
    [[nodiscard]] Place place_of(uint32_t slot) const { return services_.shifted(instances_[slot].to.position); }
    [[nodiscard]] double distance_of(uint32_t slot) const { return services_.cameras.distance_to(place_of(slot)); }
    [[nodiscard]] bool wants_bounds() const {
        return asset_->has_bounds() && (is_measured || services_.cameras.cull());
    }

    [[nodiscard]] Services& services() const { return services_; }
    [[nodiscard]] const Workers& workers() const { return is_job_ ? job_workers_ : services_.workers; }
    [[nodiscard]] const Asset& asset() const { return *asset_; }
    [[nodiscard]] const rp_pool_desc& desc() const { return desc_; }
    [[nodiscard]] rp_backend backend() const { return desc_.backend; }
    /// Changes whenever the asset's tables do.
    [[nodiscard]] uint32_t tuning() const { return tuning_; }
    [[nodiscard]] uint32_t slots() const { return desc_.max_instances; }
    /// No slot from here on is in use.
    [[nodiscard]] uint32_t used_slots() const { return used_slots_; }
    [[nodiscard]] uint32_t capacity(uint32_t system) const {
        return asset_->system(system).capacity() * desc_.overlaps;
    }
    /// Pages in each instance's ring. It stays as it was made, whatever a retuned asset reserves.
    [[nodiscard]] uint32_t ring_pages(uint32_t system) const { return systems_[system].ring_pages; }
    [[nodiscard]] const QueuePlace& queue(uint32_t index) const { return queues_[index]; }
    [[nodiscard]] uint32_t queue_address(uint32_t index, uint32_t slot) const {
        return queues_[index].first + slot * queues_[index].stride;
    }
    /// The lengths of the two buffers that all systems' events pass through.
    [[nodiscard]] uint64_t inbox_words() const { return inbox_words_; }
    [[nodiscard]] uint64_t outbox_words() const { return outbox_words_; }

    [[nodiscard]] Instance& instance(uint32_t slot) const { return instances_[slot]; }
    /// Calls `visit(slot, instance)` for each that is in use.
    template <class Visit>
    void each_instance(Visit visit) const {
        for (uint32_t slot = 0; slot < used_slots_; ++slot) {
            if (instances_[slot].generation != 0) visit(slot, instances_[slot]);
        }
    }
    [[nodiscard]] std::span<Anchor> anchors(uint32_t slot) const {
        return {anchors_.data() + size_t{slot} * asset_->anchor_count(), asset_->anchor_count()};
    }
    [[nodiscard]] uint32_t* record(uint32_t slot) const { return &records_[size_t{slot} * asset_->record_words()]; }
    [[nodiscard]] rpfx::InstanceHeader header(uint32_t slot) const;
    void set_header(uint32_t slot, const rpfx::InstanceHeader& header) const;
    [[nodiscard]] uint32_t flags(uint32_t slot) const { return record(slot)[0]; }
    [[nodiscard]] uint32_t epoch(uint32_t slot) const { return record(slot)[1]; }
    /// Empties its rings and queues.
    void next_epoch(uint32_t slot) const { record(slot)[1] = std::max(epoch(slot) + 1, 1U); }
    [[nodiscard]] std::span<uint32_t> records() const {
        return {records_.data(), size_t{used_slots_} * asset_->record_words()};
    }
    [[nodiscard]] std::span<uint32_t> state(uint32_t system) const;
    [[nodiscard]] std::span<uint32_t> state(uint32_t system, uint32_t slot) const;
    /// Those that its steps read.
    [[nodiscard]] std::span<const uint32_t> shared_words() const;
    /// The records, state and tables of a system, for a vector program.
    [[nodiscard]] Buffers shared_buffers(uint32_t system) const;

    /// Calls `run`, which does one pass, and tells the host's profiler.
    template <class Run>
    void profile(uint32_t pass, rp_backend where, Run run) const {
        if (profiler != nullptr) profiler(profiler_user, asset_->pass(pass).system(), where, 1);
        run();
        if (profiler != nullptr) profiler(profiler_user, asset_->pass(pass).system(), where, 0);
    }

    /// Calls `visit` with the simulation, and with the listener.
    template <class Visit>
    void each_simulation(Visit visit) const {
        visit(*simulation);
        if (listener) visit(*listener);
    }

    Owned<Simulation> simulation;
    /// A script cannot wait for the GPU, so the systems that it listens to are also played on the CPU.
    Owned<Simulation> listener;
    /// Null without one.
    Owned<PoolScript> script;
    Owned<Drawing> drawing;
    /// The same for rp_draws_prepare().
    Owned<Drawing> host_drawing;
    GameEvents events;
    /// Null unless its kernels read something that the game supplies.
    Owned<PoolInputs> inputs;
    /// Its place in the context, and a number that rises from each pool that is made to the next.
    uint32_t index = 0;
    uint32_t serial = 0;
    int32_t layer = 0;
    bool hidden = false;
    /// Whether the host has ever asked for bounds, and whether anything has changed since they were measured.
    bool is_measured = false;
    mutable bool bounds_are_stale = true;
    /// In metres.
    std::optional<rp_lod> lod;
    double cpu_seconds = 0;
    rp_profiler profiler = nullptr;
    void* profiler_user = nullptr;
    /// During a reload, the pool that will take its place. Once it is retired, the one that was before it.
    Owned<Pool> next;
    uint64_t retired_in_frame = 0;

private:
    struct SystemState {
        Array<uint32_t> words;
        uint32_t ring_pages = 0;
    };

    /// Those of the current advance.
    struct Steps {
        double seconds = 0;
        bool is_silent = false;
        uint32_t due = 0;
        uint32_t taken = 0;
    };

    rp_result place_system(uint32_t system);
    rp_result place_queues();

    void start(uint32_t slot, const Instance& instance, uint32_t seed);
    void carry_on(uint32_t slot, const Pool& old);
    void pose_anchor(uint32_t slot, uint32_t index, double fraction, bool jumps) const;
    [[nodiscard]] bool can_emit_after(uint32_t slot, uint64_t steps) const;

    [[nodiscard]] Timeline timeline() const;
    void pay();
    void begin_steps(double seconds, bool is_silent);
    void end_steps();
    void take_steps(double seconds, bool is_silent);
    void describe_step(uint32_t slot) const;
    void keep_origin_near(uint32_t slot, const Place& place) const;
    void run_instance_passes() const;
    void conclude();

    Services& services_;
    Asset* asset_;
    rp_pool_desc desc_;
    uint32_t tuning_ = 1;
    /// Until its first advance.
    bool is_reloaded_ = false;
    Steps steps_;
    /// As the advance began. A job must not look at the cameras, which the host may be setting.
    bool wanted_bounds_ = false;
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

    /// The rest is a deferred pool's. Its job takes the seconds, and leaves `owes_` to the calling thread.
    bool owes_ = false;
    std::optional<double> owed_seconds_;
    bool is_job_ = false;
    Workers job_workers_;
    /// By slot, and as the records.
    Array<std::optional<rp_transform>> staged_moves_;
    Array<std::optional<uint32_t>> staged_words_;
};

template <class T>
std::span<uint32_t> as_words(std::span<T> items) {
    return {reinterpret_cast<uint32_t*>(items.data()), items.size() * rpfx::words_of<T>};
}

}  // namespace rparticle::runtime
