#pragma once

#include "core/pool.h"
#include "vulkan/game_depth.h"
#include "vulkan/hazards.h"
#include "vulkan/light_download.h"
#include "vulkan/pool_report.h"
#include "vulkan/primitives.h"
#include "vulkan/storage_sizes.h"

namespace rparticle::runtime {

/// Keeps a pool's particles on the device, and records its passes. The host learns how many there are only later.
class VulkanSimulation final : public Simulation {
public:
    VulkanSimulation(const Pool& pool, const Device& device, const Primitives& primitives, GameDepth& depth,
                     FrameTimer& timer)
        : pool_(pool),
          device_(device),
          primitives_(primitives),
          depth_(depth),
          lights_(pool, device),
          report_(pool, device, timer) {}

    rp_result create();

    [[nodiscard]] rp_result check_can_work(Errors& errors) const override;
    void begin_steps() override { report_.begin_steps(); }
    void step() override;
    void end_steps() override { report_.end_steps(); }
    void measure() override;
    void shift(uint32_t system, const Shift& shift) override;
    void write(uint32_t system, rpfx::Binding buffer, size_t word, std::span<const uint8_t> bytes) override;
    [[nodiscard]] Tally tally(uint32_t system, uint32_t slot) const override { return report_.tally(system, slot); }
    [[nodiscard]] uint64_t tallied_after(uint32_t slot) const override { return report_.tallied_after(slot); }
    [[nodiscard]] Bounds bounds(uint32_t slot) const override { return report_.bounds(slot); }
    [[nodiscard]] double gpu_seconds() const override { return report_.gpu_seconds(); }
    [[nodiscard]] std::optional<ParticleView> view(uint32_t system) const override;
    [[nodiscard]] std::optional<LightWords> light(uint32_t system, uint32_t list, uint32_t slot,
                                                  uint32_t nth) const override {
        return lights_.light(system, list, slot, nth);
    }

    rp_result read_back();
    /// As a frame ends, and as one begins. The second is false if there was nothing to collect.
    void record_report();
    bool collect_report(GameEvents& events) { return report_.collect(events); }
    /// Lists the pages of every instance, readies the indirect draws, and sends the lights to the host.
    void prepare_draw();
    /// Call these before each dispatch of a sort, and after the last.
    void access_for_sorting();
    void access_for_drawing();
    [[nodiscard]] uint32_t spans_at(uint32_t system) const { return systems_[system].sizes.spans_at; }
    [[nodiscard]] VkDescriptorSet buffers(uint32_t system) const { return systems_[system].set; }
    void draw(uint32_t system, uint32_t renderer) const;

private:
    struct Storage {
        StorageSizes sizes;
        std::array<Range, all_bindings> ranges;
        Range mirrored_particles;
        Range mirrored_rings;
        VkDescriptorSet set = VK_NULL_HANDLE;

        [[nodiscard]] Range range(rpfx::Binding binding) const { return ranges[static_cast<size_t>(binding)]; }
        [[nodiscard]] VkDeviceSize control(uint32_t word) const {
            return ranges[control_binding].offset + word * sizeof(uint32_t);
        }
    };

    rp_result create_storage();
    void upload_game_inputs(PoolInputs& inputs);
    void upload_inputs(std::span<const uint32_t> records);
    void upload(VkDeviceSize offset, std::span<const std::byte> bytes) const;
    void upload(VkDeviceSize offset, std::span<const uint32_t> words) const { upload(offset, as_bytes(words)); }
    [[nodiscard]] uint32_t boxes_at() const { return static_cast<uint32_t>(pool_.inbox_words()); }
    [[nodiscard]] uint32_t planes_at() const { return boxes_at() + pool_.slots() * PoolReport::box_words; }
    void access(uint32_t reads, uint32_t writes);
    [[nodiscard]] PrimitiveConstants describe(uint32_t system, rpfx::Domain domain, uint32_t wanted_flag) const;
    void list_groups(uint32_t system, const PrimitiveConstants& job);
    void run(uint32_t pass, uint32_t first_element, uint32_t elements);
    void select_queue(uint32_t queue, PrimitiveConstants& job) const;
    void route_events(const Storage& storage, uint32_t queue, PrimitiveConstants job);
    void remove_marked(const Storage& storage, PrimitiveConstants job);
    void dispatch(VkPipeline pipeline, const Storage& storage, uint32_t control_word) const;

    const Pool& pool_;
    const Device& device_;
    const Primitives& primitives_;
    GameDepth& depth_;
    LightDownload lights_;
    PoolReport report_;
    Buffer storage_;
    Buffer mirror_;
    Range records_;
    Range shared_;
    Range mirrored_inbox_;
    Handle<VkDescriptorPool> descriptors_;
    Array<Storage> systems_;
    Array<SharedPipeline> kernels_;
    Hazards hazards_;
    uint32_t uploaded_tuning_ = 0;
    bool mirror_is_current_ = false;
    /// Since the last report.
    bool has_changed_ = false;
    bool has_measured_ = false;
};

/// Of a Vulkan pool.
inline VulkanSimulation& simulation_of(const Pool& pool) {
    return static_cast<VulkanSimulation&>(*pool.simulation);
}

}  // namespace rparticle::runtime
