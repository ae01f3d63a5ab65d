#include "vulkan/pool_storage.h"

namespace rparticle::runtime {

rp_result PoolStorage::create() {
    constexpr uint32_t plane_words = RP_MAX_CAMERAS * Cameras::planes_each * rpfx::words_of<Cameras::Plane>;
    const Asset& asset = pool_.asset();
    if (!systems_.grow(pool_.services().allocator, asset.system_count()))
        return pool_.services().errors.out_of_memory();
    RangeLayout layout;
    const std::array<std::pair<uint32_t, Range>, 3> of_the_pool = {
        {{buffers::instances, layout.take_words(uint64_t{pool_.slots()} * asset.record_words())},
         {buffers::shared, layout.take_words(pool_.shared_words().size())},
         {buffers::inbox, layout.take_words(planes_at() + plane_words)}}};
    for (uint32_t i = 0; i < systems_.size(); ++i) {
        System& system = systems_[i];
        system.sizes = StorageSizes(asset, i, pool_.slots(), pool_.ring_pages(i));
        for (uint32_t binding = 0; binding < all_bindings; ++binding) {
            const auto* common = std::ranges::find(of_the_pool, 1U << binding, &std::pair<uint32_t, Range>::first);
            system.ranges[binding] =
                common != of_the_pool.end() ? common->second : layout.take_words(system.sizes.words[binding]);
        }
    }
    RP_TRY(device_.create_storage(layout, Memory::Device, buffer_));
    RP_TRY(device_.create_descriptor_pool({.buffers = asset.system_count()}, descriptors_));
    for (System& system : systems_) {
        RP_TRY(device_.allocate_set(*descriptors_, *device_.buffers_layout, system.set));
        for (uint32_t binding = 0; binding < all_bindings; ++binding)
            device_.write_binding(system.set, binding, buffer_, system.ranges[binding]);
    }
    return RP_OK;
}

/// The words travel in the command buffer, so any number of steps can be recorded without staging memory.
void PoolStorage::upload(VkDeviceSize offset, std::span<const std::byte> bytes) const {
    constexpr size_t max_update_bytes = 65536;
    for (size_t done = 0; done < bytes.size(); done += max_update_bytes) {
        device_.vkCmdUpdateBuffer(device_.commands, buffer(), offset + done,
                                  std::min(max_update_bytes, bytes.size() - done), &bytes[done]);
    }
}

}  // namespace rparticle::runtime
