#pragma once

#include "core/pool.h"
#include "vulkan/hazards.h"
#include "vulkan/light_download.h"
#include "vulkan/primitives.h"
#include "vulkan/storage_sizes.h"

namespace rparticle::runtime {

/// Keeps a pool's particles on the device, and records its passes. The host never learns how many there are.
class VulkanSimulation final : public Simulation {
public:
    VulkanSimulation(const Pool& pool, const Device& device, const Primitives& primitives)
        : pool_(pool), device_(device), primitives_(primitives), lights_(pool, device) {}

    rp_result create();

    [[nodiscard]] bool can_step() const override { return device_.commands != VK_NULL_HANDLE; }
    void step() override;
    [[nodiscard]] std::optional<ParticleView> view(uint32_t system) const override;
    [[nodiscard]] std::optional<LightWords> light(uint32_t system, uint32_t list, uint32_t slot,
                                                  uint32_t nth) const override {
        return lights_.light(system, list, slot, nth);
    }

    rp_result read_back();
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
    void upload_inputs(std::span<const uint32_t> records);
    void upload(VkDeviceSize offset, std::span<const uint32_t> words) const;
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
    LightDownload lights_;
    Buffer storage_;
    Buffer mirror_;
    Range records_;
    Range shared_;
    Handle<VkDescriptorPool> descriptors_;
    Array<Storage> systems_;
    Array<SharedPipeline> kernels_;
    Hazards hazards_;
    uint32_t uploaded_tuning_ = 0;
    bool mirror_is_current_ = false;
};

}  // namespace rparticle::runtime
