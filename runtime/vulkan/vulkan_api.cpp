// The C API of rparticle_vulkan.h: the device, and frames.
#include "vulkan/vulkan_gpu.h"

namespace rparticle::runtime {

rp_result VulkanGpu::attach_simulation(Pool& pool) {
    RP_TRY(primitives.build(device));
    Owned<VulkanSimulation> simulation =
        make_owned<VulkanSimulation>(device.services.allocator, pool, device, primitives, depth, timer);
    if (!simulation) return device.services.errors.out_of_memory();
    RP_TRY(simulation->create());
    pool.simulation = std::move(simulation);
    return RP_OK;
}

void VulkanGpu::retire(Owned<Pool> pool) {
    pool->retired_in_frame = device.frame;
    pool->next = std::move(retired);
    retired = std::move(pool);
}

void VulkanGpu::free_retired(uint64_t frame) {
    Owned<Pool>* link = &retired;
    while (*link && (*link)->retired_in_frame > frame) link = &(*link)->next;
    while (*link) *link = Owned<Pool>(std::move((*link)->next));
}

rp_result find_gpu(rp_context* context, VulkanGpu*& gpu) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    if (!context->gpu) return context->services.errors.fail(RP_ERROR_STATE, "rp_vk_attach() has not been called");
    gpu = static_cast<VulkanGpu*>(context->gpu.get());
    return RP_OK;
}

rp_result find_recording_gpu(rp_context* context, VulkanGpu*& gpu) {
    RP_TRY(find_gpu(context, gpu));
    if (gpu->device.commands != VK_NULL_HANDLE) return RP_OK;
    return context->services.errors.fail(RP_ERROR_STATE, "rp_vk_begin_frame() has not been called");
}

}  // namespace rparticle::runtime

using namespace rparticle::runtime;

rp_result rp_vk_attach(rp_context* context, const rp_vk_desc* desc) {
    RP_TRY(require_sized(context, desc, "desc"));
    Services& services = context->services;
    if (context->gpu) return services.errors.fail(RP_ERROR_STATE, "the context has a device already");
    const rp_vk_desc given = read_sized(desc);
    if (given.get_instance_proc_addr == nullptr || given.instance == nullptr || given.physical_device == nullptr ||
        given.device == nullptr) {
        return services.errors.fail(RP_ERROR_ARGUMENT,
                                    "the loader, instance, physical device and device are all needed");
    }
    Owned<VulkanGpu> gpu = make_owned<VulkanGpu>(services.allocator, services);
    if (!gpu) return services.errors.out_of_memory();
    RP_TRY(gpu->device.open(given));
    RP_TRY(gpu->timer.create());
    context->gpu = std::move(gpu);
    return RP_OK;
}

rp_result rp_vk_detach(rp_context* context) {
    VulkanGpu* gpu = nullptr;
    RP_TRY(find_gpu(context, gpu));
    RP_TRY(require_idle(context));
    context->pools.visit([&](Pool& pool) {
        pool.drawing.reset();
        if (pool.backend() == RP_BACKEND_VULKAN) context->pools.exchange(pool.index, {});
    });
    context->gpu.reset();
    return RP_OK;
}

rp_result rp_vk_begin_frame(rp_context* context, VkCommandBuffer commands) {
    VulkanGpu* gpu = nullptr;
    RP_TRY(find_gpu(context, gpu));
    RP_TRY(require(context, commands, "commands"));
    if (gpu->device.commands != VK_NULL_HANDLE)
        return context->services.errors.fail(RP_ERROR_STATE, "the last frame has not ended");
    if (gpu->device.is_lost) return gpu->device.check(VK_ERROR_DEVICE_LOST, "begin a frame");
    gpu->device.commands = commands;
    const uint64_t frame = ++gpu->device.frame;
    if (frame >= gpu->device.frames_in_flight) gpu->free_retired(frame - gpu->device.frames_in_flight);
    gpu->timer.collect();
    context->pools.visit([](Pool& pool) {
        if (pool.backend() == RP_BACKEND_VULKAN && simulation_of(pool).collect_report(pool.events)) pool.note_endings();
    });
    return RP_OK;
}

rp_result rp_vk_end_frame(rp_context* context) {
    VulkanGpu* gpu = nullptr;
    RP_TRY(find_recording_gpu(context, gpu));
    gpu->timer.begin(&rp_vk_timings::upkeep_seconds);
    context->pools.visit([](const Pool& pool) {
        if (pool.backend() == RP_BACKEND_VULKAN) simulation_of(pool).record_report();
    });
    gpu->timer.end();
    gpu->device.commands = VK_NULL_HANDLE;
    return RP_OK;
}

rp_result rp_vk_get_timings(rp_context* context, rp_vk_timings* timings) {
    VulkanGpu* gpu = nullptr;
    RP_TRY(find_gpu(context, gpu));
    if (!gpu->device.takes_timings)
        return context->services.errors.fail(RP_ERROR_STATE, "rp_vk_attach() was not asked for timings");
    return write_sized(context, gpu->timer.timings(), timings);
}

rp_result rp_vk_read_back(rp_context* context, rp_pool pool) {
    VulkanGpu* gpu = nullptr;
    Pool* found = nullptr;
    RP_TRY(find_recording_gpu(context, gpu));
    RP_TRY(find(context, pool, found));
    return found->backend() == RP_BACKEND_VULKAN ? simulation_of(*found).read_back() : RP_OK;
}
