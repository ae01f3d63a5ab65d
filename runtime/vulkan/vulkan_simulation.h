#pragma once

#include "core/pool.h"
#include "vulkan/dispatcher.h"
#include "vulkan/game_depth.h"
#include "vulkan/light_download.h"
#include "vulkan/pool_report.h"

namespace rparticle::runtime {

/// Keeps a pool's particles on the device, and in step with the host. The host learns how many there are only later.
class VulkanSimulation final : public Simulation {
public:
    VulkanSimulation(const Pool& pool, const Device& device, const Primitives& primitives, GameDepth& depth,
                     FrameTimer& timer)
        : pool_(pool),
          device_(device),
          primitives_(primitives),
          depth_(depth),
          lights_(pool, device),
          report_(pool, device, timer),
          storage_(pool, device),
          barriers_(device),
          dispatcher_(pool, device, primitives, storage_, barriers_) {}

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
    /// Call these before each round of the sorts' commands, and after the last.
    void access_for_sorting(bool is_transfer = false);
    void access_for_drawing() { barriers_.before_drawing(); }
    [[nodiscard]] uint32_t spans_at(uint32_t system) const { return storage_.sizes(system).spans_at; }
    [[nodiscard]] VkDescriptorSet set(uint32_t system) const { return storage_.set(system); }
    void draw(uint32_t system, uint32_t renderer) const;

private:
    struct Mirrored {
        Range particles;
        Range rings;
    };

    [[nodiscard]] uint32_t system_count() const { return pool_.asset().system_count(); }
    void bind(uint32_t system) const { device_.bind_set(VK_PIPELINE_BIND_POINT_COMPUTE, 0, set(system)); }
    void upload_game_inputs(PoolInputs& inputs);
    void upload_inputs(std::span<const uint32_t> records);

    const Pool& pool_;
    const Device& device_;
    const Primitives& primitives_;
    GameDepth& depth_;
    LightDownload lights_;
    PoolReport report_;
    PoolStorage storage_;
    Barriers barriers_;
    Dispatcher dispatcher_;
    Buffer mirror_;
    /// By system.
    Array<Mirrored> mirrored_;
    Range mirrored_inbox_;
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
