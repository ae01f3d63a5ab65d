// The C API of rparticle_vulkan.h.
#include "core/context.h"
#include "vulkan/vulkan_drawing.h"

using namespace rparticle::runtime;

namespace {

class VulkanGpu final : public Gpu {
public:
    explicit VulkanGpu(Services& services) : device(services) {}

    rp_result attach_simulation(Pool& pool) override {
        RP_TRY(primitives.build(device));
        Owned<VulkanSimulation> simulation =
            make_owned<VulkanSimulation>(device.services.allocator, pool, device, primitives);
        if (!simulation) return device.services.errors.out_of_memory();
        RP_TRY(simulation->create());
        pool.simulation = std::move(simulation);
        return RP_OK;
    }

    Device device;
    Primitives primitives;
};

rp_result find_device(rp_context* context, Device*& device) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    if (!context->gpu) return context->services.errors.fail(RP_ERROR_STATE, "rp_vk_attach() has not been called");
    device = &static_cast<VulkanGpu&>(*context->gpu).device;
    return RP_OK;
}

rp_result find_recording_device(rp_context* context, Device*& device) {
    RP_TRY(find_device(context, device));
    if (device->commands != VK_NULL_HANDLE) return RP_OK;
    return context->services.errors.fail(RP_ERROR_STATE, "rp_vk_begin_frame() has not been called");
}

rp_result attach_drawing(Pool& pool, const Device& device) {
    if (pool.drawing) return RP_OK;
    Owned<VulkanDrawing> drawing = make_owned<VulkanDrawing>(device.services.allocator, pool, device);
    if (!drawing) return device.services.errors.out_of_memory();
    RP_TRY(drawing->create());
    pool.drawing = std::move(drawing);
    return RP_OK;
}

/// Shaders work relative to the eye, which keeps their precision far from the world's origin.
rpfx::DrawConstants draw_constants(const rp_vk_view& given) {
    const float* view = given.view;
    rpfx::DrawConstants constants{};
    for (size_t axis = 0; axis < 3; ++axis) {
        const float* column = view + 4 * axis;
        constants.right[axis] = column[0];
        constants.up[axis] = column[1];
        constants.eye[axis] = -(column[0] * view[12] + column[1] * view[13] + column[2] * view[14]);
        for (size_t row = 0; row < 4; ++row) {
            for (size_t k = 0; k < 3; ++k)
                constants.clip_from_eye[4 * axis + row] += given.projection[4 * k + row] * column[k];
        }
    }
    std::copy_n(given.projection + 12, 4, &constants.clip_from_eye[12]);
    return constants;
}

}  // namespace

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
    context->gpu = std::move(gpu);
    return RP_OK;
}

rp_result rp_vk_begin_frame(rp_context* context, VkCommandBuffer commands) {
    Device* device = nullptr;
    RP_TRY(find_device(context, device));
    RP_TRY(require(context, commands, "commands"));
    if (device->commands != VK_NULL_HANDLE)
        return context->services.errors.fail(RP_ERROR_STATE, "the last frame has not ended");
    device->commands = commands;
    ++device->frame;
    return RP_OK;
}

rp_result rp_vk_end_frame(rp_context* context) {
    Device* device = nullptr;
    RP_TRY(find_recording_device(context, device));
    device->commands = VK_NULL_HANDLE;
    return RP_OK;
}

rp_result rp_vk_prepare_draw(rp_context* context) {
    Device* device = nullptr;
    RP_TRY(find_recording_device(context, device));
    if (device->color_format == VK_FORMAT_UNDEFINED) {
        return context->services.errors.fail(RP_ERROR_STATE, "rp_vk_attach() was given no color_format");
    }
    RP_TRY(context->pools.each([&](Pool& pool) { return attach_drawing(pool, *device); }));
    return context->pools.each([](Pool& pool) {
        static_cast<VulkanDrawing&>(*pool.drawing).prepare();
        return RP_OK;
    });
}

rp_result rp_vk_draw(rp_context* context, const rp_vk_view* view) {
    Device* device = nullptr;
    RP_TRY(find_recording_device(context, device));
    RP_TRY(require_sized(context, view, "view"));
    const rpfx::DrawConstants constants = draw_constants(read_sized(view));
    device->vkCmdPushConstants(device->commands, *device->layout, Device::constant_stages, 0, sizeof constants,
                               &constants);
    return context->pools.each([](const Pool& pool) {
        if (pool.drawing) static_cast<const VulkanDrawing&>(*pool.drawing).draw();
        return RP_OK;
    });
}

rp_result rp_vk_read_back(rp_context* context, rp_pool pool) {
    Device* device = nullptr;
    Pool* found = nullptr;
    RP_TRY(find_recording_device(context, device));
    RP_TRY(find(context, pool, found));
    return found->backend() == RP_BACKEND_VULKAN ? static_cast<VulkanSimulation&>(*found->simulation).read_back()
                                                 : RP_OK;
}
