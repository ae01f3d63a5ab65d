#pragma once

#include "core/pool.h"
#include "vulkan/frame_timer.h"
#include "vulkan/storage_sizes.h"

namespace rparticle::runtime {

/// Brings a Vulkan pool's counts, bounds, events and time to the host without waiting, so they are some frames old.
class PoolReport {
public:
    PoolReport(const Pool& pool, const Device& device, FrameTimer& timer)
        : pool_(pool), device_(device), timer_(timer) {}

    rp_result create();

    /// These time the steps, and note who took any.
    void begin_steps();
    void end_steps();

    /// Once a frame, with the report's pipeline bound. `bind(system)` binds a system's buffers. `boxes_at` is given if
    /// they were measured in this frame.
    template <class Bind>
    void record(std::optional<uint32_t> boxes_at, Bind bind) {
        begin_recording(boxes_at.has_value());
        for (uint32_t system = 0; system < pool_.asset().system_count(); ++system) {
            bind(system);
            record_rings(system);
        }
        record_the_rest(boxes_at);
    }
    /// As a frame begins, takes in the report of the frame that must have finished by then. False if there is none.
    bool collect(GameEvents& events);

    [[nodiscard]] Tally tally(uint32_t system, uint32_t slot) const {
        return tally_of(rings_[size_t{system} * pool_.slots() + slot], pool_.epoch(slot));
    }
    [[nodiscard]] uint64_t tallied_after(uint32_t slot) const {
        return known_[slot].stamp.epoch == pool_.epoch(slot) ? known_[slot].stamp.steps : 0;
    }
    [[nodiscard]] Bounds bounds(uint32_t slot) const {
        return known_[slot].stamp.epoch == pool_.epoch(slot) ? known_[slot].bounds : Bounds();
    }
    [[nodiscard]] double gpu_seconds() const { return gpu_seconds_; }

private:
    struct Copy {
        Range range;
        VkDescriptorSet set = VK_NULL_HANDLE;
        Array<InstanceStamp> stamps;
        /// Those that it holds; 0 once it has been collected.
        uint32_t slots = 0;
        /// The same for the instances as they were when they raised their events, which they may not have outlived.
        Array<InstanceStamp> raisers;
        uint32_t raiser_slots = 0;
        bool has_boxes = false;
        /// The timer's number for the frame's first advance.
        std::optional<uint32_t> stretch;
    };

    struct Known {
        InstanceStamp stamp;
        Bounds bounds;
    };

    [[nodiscard]] uint32_t turn() const { return static_cast<uint32_t>(device_.frame % copies_.size()); }
    /// A copy holds the rings of each system, the boxes, and the game's queues.
    [[nodiscard]] uint32_t rings_at(uint32_t system) const {
        return system * pool_.slots() * rpfx::words_of<rpfx::Ring>;
    }
    [[nodiscard]] uint32_t boxes_at() const { return rings_at(pool_.asset().system_count()); }
    [[nodiscard]] uint64_t queue_at(uint32_t queue) const;

    void begin_recording(bool has_boxes);
    void record_rings(uint32_t system) const;
    void record_the_rest(std::optional<uint32_t> boxes_from) const;

    const Pool& pool_;
    const Device& device_;
    FrameTimer& timer_;
    Buffer buffer_;
    Handle<VkDescriptorPool> descriptors_;
    /// One for each frame in flight.
    Array<Copy> copies_;
    Array<rpfx::Ring> rings_;
    Array<Known> known_;
    double gpu_seconds_ = 0;
};

}  // namespace rparticle::runtime
