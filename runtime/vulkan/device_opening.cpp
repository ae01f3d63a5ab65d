// Finding out whether the host's device can do what is needed.
#include "rpfx/container.h"
#include "rpfx/drawing.h"
#include "vulkan/device.h"
#include "vulkan/storage_sizes.h"

namespace rparticle::runtime {

rp_result Device::open(const rp_vk_desc& desc) {
    handle = desc.device;
    physical_device_ = desc.physical_device;
    pipeline_cache = desc.pipeline_cache;
    takes_timings = desc.timings != 0;
    frames_in_flight = desc.frames_in_flight == 0 ? 2 : desc.frames_in_flight;
    if (frames_in_flight > max_frames_in_flight) {
        return services.errors.fail(RP_ERROR_LIMIT, "at most %u frames may be in flight", max_frames_in_flight);
    }
    RP_TRY(load_functions(desc));
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(physical_device_, &properties);
    vkGetPhysicalDeviceMemoryProperties(physical_device_, &memory_);
    limits = properties.limits;
    api_version_ = properties.apiVersion;
    RP_TRY(check_limits());
    if (desc.color_format != VK_FORMAT_UNDEFINED || desc.depth_format != VK_FORMAT_UNDEFINED) {
        RP_TRY(add_target({0, desc.color_format, desc.depth_format, desc.stencil_format, desc.samples, desc.render_pass,
                           desc.subpass}));
    }
    return create_layouts();
}

rp_result Device::load_functions(const rp_vk_desc& desc) {
    const char* missing = nullptr;
    const auto load = [&]<class Function>(Function& function, PFN_vkVoidFunction address, const char* name) {
        function = reinterpret_cast<Function>(address);
        if (address == nullptr) missing = name;
    };
#define RP_LOAD(name) load(name, desc.get_instance_proc_addr(desc.instance, #name), #name);
    RP_VK_INSTANCE_FUNCTIONS(RP_LOAD)
#undef RP_LOAD
    if (missing == nullptr) {
#define RP_LOAD(name) load(name, vkGetDeviceProcAddr(handle, #name), #name);
        RP_VK_DEVICE_FUNCTIONS(RP_LOAD)
#undef RP_LOAD
    }
    if (missing != nullptr) return services.errors.fail(RP_ERROR_DEVICE, "the loader has no %s", missing);
    const auto either = [&](const char* core, const char* extension) {
        const PFN_vkVoidFunction address = vkGetDeviceProcAddr(handle, extension);
        return address != nullptr ? address : vkGetDeviceProcAddr(handle, core);
    };
#define RP_LOAD(name) load(name, either(#name, #name "EXT"), #name);
    RP_VK_DRAWING_FUNCTIONS(RP_LOAD)
#undef RP_LOAD
    return RP_OK;
}

/// Only those that ask for more than Vulkan promises.
rp_result Device::check_limits() const {
    struct Need {
        const char* name;
        uint32_t has;
        uint32_t needs;
    };
    for (const auto& [name, has, needs] :
         {Need{"maxPerStageDescriptorStorageBuffers", limits.maxPerStageDescriptorStorageBuffers, all_bindings + 1},
          Need{"maxDescriptorSetStorageBuffers", limits.maxDescriptorSetStorageBuffers, all_bindings + 1},
          Need{"timestampComputeAndGraphics", limits.timestampComputeAndGraphics, takes_timings ? 1U : 0U}}) {
        if (has < needs)
            return services.errors.fail(RP_ERROR_DEVICE, "the device's %s is %u, and %u is needed", name, has, needs);
    }
    return RP_OK;
}

rp_result Device::add_target(rp_vk_target target) {
    Errors& errors = services.errors;
    if (target_count == targets.size())
        return errors.fail(RP_ERROR_LIMIT, "there can be %d targets at most", RP_VK_MAX_TARGETS);
    if (vkCmdSetFrontFace == nullptr || vkCmdSetDepthCompareOp == nullptr)
        return errors.fail(RP_ERROR_DEVICE, "drawing needs Vulkan 1.3, or VK_EXT_extended_dynamic_state");
    if (target.render_pass == VK_NULL_HANDLE && api_version_ < VK_API_VERSION_1_3 &&
        vkGetDeviceProcAddr(handle, "vkCmdBeginRenderingKHR") == nullptr)
        return errors.fail(RP_ERROR_DEVICE, "the device has no dynamic rendering, so a target needs a render pass");
    if (target.color_format == VK_FORMAT_UNDEFINED && target.depth_format == VK_FORMAT_UNDEFINED)
        return errors.fail(RP_ERROR_ARGUMENT, "a target needs a colour format or a depth format");

    if (target.samples == 0) target.samples = VK_SAMPLE_COUNT_1_BIT;
    const auto check_attachment = [&](VkFormat format, VkFormatFeatureFlags use, const char* doing,
                                      VkSampleCountFlags sample_counts) {
        if (format == VK_FORMAT_UNDEFINED) return RP_OK;
        VkFormatProperties properties{};
        vkGetPhysicalDeviceFormatProperties(physical_device_, format, &properties);
        if ((properties.optimalTilingFeatures & use) == 0)
            return errors.fail(RP_ERROR_DEVICE, "the device cannot %s format %d", doing, static_cast<int>(format));
        if ((sample_counts & target.samples) == 0 || !std::has_single_bit(static_cast<uint32_t>(target.samples)))
            return errors.fail(RP_ERROR_DEVICE, "the device cannot draw with %d samples",
                               static_cast<int>(target.samples));
        return RP_OK;
    };
    RP_TRY(check_attachment(target.color_format, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT, "blend into",
                            limits.framebufferColorSampleCounts));
    RP_TRY(check_attachment(target.depth_format, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT, "keep depth in",
                            limits.framebufferDepthSampleCounts));
    targets[target_count++] = target;
    return RP_OK;
}

}  // namespace rparticle::runtime
