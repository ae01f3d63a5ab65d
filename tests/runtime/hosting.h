// The runtime on a host's own device, through a loader that counts and can fail, and an allocator that does too.
#pragma once

#include <cstdlib>

#include "game.h"
#include "stage/views.h"

namespace rparticle::test {

/// Of allocations on the host and of things that are made on the device alike.
struct Faults {
    int made = 0;
    int pipelines = 0;
    int outstanding = 0;
    /// The one that fails.
    int failing = -1;
    VkResult failure = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkPipelineCache cache = VK_NULL_HANDLE;
    std::string missing;
    /// Functions of the instance or the device that a test stands in for.
    std::map<std::string, PFN_vkVoidFunction> stand_ins;
    std::function<void(VkPhysicalDeviceLimits&)> weaken = [](VkPhysicalDeviceLimits&) {};

    bool fail_now() { return made++ == failing; }
};
inline Faults faults;

template <auto Function>
struct Failing;

template <class... Arguments, VkResult(VKAPI_PTR* Function)(Arguments...)>
struct Failing<Function> {
    static VKAPI_ATTR VkResult VKAPI_CALL call(Arguments... arguments) {
        if constexpr (sizeof...(arguments) == 6) {
            if constexpr (std::is_same_v<std::tuple_element_t<1, std::tuple<Arguments...>>, VkPipelineCache>) {
                ++faults.pipelines;
                EXPECT_EQ(std::get<1>(std::tuple(arguments...)), faults.cache);
            }
        }
        // A graphics card has other types of memory, which the runtime tries next.
        constexpr bool takes_memory = std::is_same_v<decltype(Function), PFN_vkAllocateMemory>;
        if (takes_memory && faults.failing >= 0 && faults.made == faults.failing + 1) return faults.failure;
        return faults.fail_now() ? faults.failure : Function(arguments...);
    }
};

inline PFN_vkVoidFunction device_function(VkDevice device, const char* wanted) {
    const std::string name = wanted;
    if (faults.stand_ins.contains(name)) return faults.stand_ins.at(name);
    EXPECT_THAT(name, testing::Not(testing::HasSubstr("Wait")));
    if (!faults.missing.empty() && name.starts_with(faults.missing)) return nullptr;
#define FAILING(function) {#function, reinterpret_cast<PFN_vkVoidFunction>(Failing<function>::call)}
    static const std::map<std::string, PFN_vkVoidFunction> failing = {FAILING(vkAllocateDescriptorSets),
                                                                      FAILING(vkAllocateMemory),
                                                                      FAILING(vkBindBufferMemory),
                                                                      FAILING(vkBindImageMemory),
                                                                      FAILING(vkCreateBuffer),
                                                                      FAILING(vkCreateComputePipelines),
                                                                      FAILING(vkCreateDescriptorPool),
                                                                      FAILING(vkCreateDescriptorSetLayout),
                                                                      FAILING(vkCreateGraphicsPipelines),
                                                                      FAILING(vkCreateImage),
                                                                      FAILING(vkCreateImageView),
                                                                      FAILING(vkCreatePipelineLayout),
                                                                      FAILING(vkCreateQueryPool),
                                                                      FAILING(vkCreateSampler),
                                                                      FAILING(vkCreateShaderModule),
                                                                      FAILING(vkMapMemory)};
#undef FAILING
    return failing.contains(name) ? failing.at(name) : vkGetDeviceProcAddr(device, wanted);
}

inline void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
    vkGetPhysicalDeviceProperties(device, properties);
    faults.weaken(properties->limits);
}

inline PFN_vkVoidFunction instance_function(VkInstance instance, const char* wanted) {
    const std::string name = wanted;
    if (faults.stand_ins.contains(name)) return faults.stand_ins.at(name);
    if (name == "vkGetDeviceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(device_function);
    if (name == "vkGetPhysicalDeviceProperties") return reinterpret_cast<PFN_vkVoidFunction>(get_properties);
    return vkGetInstanceProcAddr(instance, wanted);
}

/// A white square in the middle of the picture, which tells the game of its birth and lives half a second.
inline const Sketch square{.emitter = burst(1),
                           .system = "'size': 5, 'lifetime': 0.5, 'handlers': ['born'], " + solid(),
                           .top = "'duration': 0.1, 'handlers': {'born': {'type': 'notify', 'on': 'birth'}}"};

/// It has a device of its own, so that validation reports what is left on it. It draws in a render pass.
class Hosting : public testing::Test {
protected:
    static constexpr uint32_t side = 8;

    Hosting() {
        faults = {};
        const VkAttachmentDescription attachment{.format = color.format,
                                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                                 .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                                 .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                                 .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                                                 .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
        const VkAttachmentReference reference{0, VK_IMAGE_LAYOUT_GENERAL};
        const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &reference};
        desc.render_pass =
            cleanups.create(device.device, vkCreateRenderPass, vkDestroyRenderPass,
                            {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 1, &attachment, 1, &subpass});
        framebuffer = cleanups.create(
            device.device, vkCreateFramebuffer, vkDestroyFramebuffer,
            {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, desc.render_pass, 1, &color.view, side, side, 1});
        faults.cache = desc.pipeline_cache =
            cleanups.create(device.device, vkCreatePipelineCache, vkDestroyPipelineCache,
                            {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO});
        const rp_context_desc counted{.struct_size = sizeof counted,
                                      .allocate = [](void*, size_t size, size_t alignment) -> void* {
                                          if (faults.fail_now()) return nullptr;
                                          ++faults.outstanding;
                                          return std::aligned_alloc(alignment,
                                                                    (size + alignment - 1) / alignment * alignment);
                                      },
                                      .release =
                                          [](void*, void* memory) {
                                              --faults.outstanding;
                                              std::free(memory);
                                          }};
        EXPECT_EQ(rp_context_create(&counted, &context), RP_OK);
    }
    ~Hosting() override {
        rp_context_destroy(context);
        EXPECT_EQ(faults.outstanding, 0);
    }

    void check(rp_result result) const {
        if (result != RP_OK) throw std::runtime_error(rp_context_error(context));
    }

    [[nodiscard]] rp_pool make_pool(const std::string& text, rp_backend backend, uint32_t deferred = 0) const {
        const std::string bytes = bytes_of(text);
        rp_pool_desc storage{
            .struct_size = sizeof storage, .max_instances = 8, .backend = backend, .deferred = deferred};
        rp_pool pool{};
        check(rp_asset_load(context, bytes.data(), bytes.size(), &storage.asset));
        check(rp_pool_create(context, &storage, &pool));
        return pool;
    }

    /// Most of its instances are forgotten at once.
    rp_instance fire(rp_pool pool, double x = 0) const {  // NOLINT(modernize-use-nodiscard)
        const rp_instance_desc start{
            .struct_size = sizeof start, .pool = pool, .transform = {{x, 0, 0}}, .fire_and_forget = 1};
        rp_instance instance{};
        check(rp_instance_create(context, &start, &instance));
        return instance;
    }

    void draw_into(VkCommandBuffer commands, const Target& target) const {
        const VkRect2D area{{}, target.size};
        vkCmdSetViewport(commands, 0, 1, &view.viewport);
        vkCmdSetScissor(commands, 0, 1, &area);
        check(rp_vk_draw(context, 0, RP_PHASE_ALL));
    }

    void download_from(VkCommandBuffer commands, const Target& target) const {
        constexpr VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
        target.change_layout(commands, VK_IMAGE_LAYOUT_GENERAL, source);
        const VkBufferImageCopy copy{.imageSubresource = {target.aspect(), 0, 0, 1}, .imageExtent = {side, side, 1}};
        vkCmdCopyImageToBuffer(commands, target.image, source, download.buffer, 1, &copy);
        target.change_layout(commands, source, VK_IMAGE_LAYOUT_GENERAL);
    }

    /// Returns the middle row of the picture, as # for white and . for black.
    std::string frame(double seconds = step) {
        device.run([&](VkCommandBuffer commands) {
            check(rp_vk_begin_frame(context, commands));
            check(rp_advance(context, seconds));
            check(rp_vk_prepare_draw(context, &view, 1));
            const VkClearValue black{};
            const VkRenderPassBeginInfo begin{VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                              nullptr,
                                              desc.render_pass,
                                              framebuffer,
                                              {{}, color.size},
                                              1,
                                              &black};
            vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
            for (int i = 0; i < draws_a_frame; ++i) draw_into(commands, color);
            vkCmdEndRenderPass(commands);
            check(rp_vk_end_frame(context));
            download_from(commands, color);
        });
        std::string row;
        for (size_t x = 0; x < side; ++x) row += download.bytes[4 * (size_t{side} * side / 2 + x)] > 128 ? '#' : '.';
        return row;
    }

    [[nodiscard]] uint32_t take_events() const {
        std::array<rp_event, 16> events{{{sizeof(rp_event)}}};
        uint32_t count = 0;
        check(rp_context_take_events(context, events.data(), events.size(), &count));
        return count;
    }

    Gpu device{[](const std::string& message) { ADD_FAILURE() << message; }};
    Cleanups cleanups;
    Target color{device, {side, side}, VK_FORMAT_R8G8B8A8_UNORM};
    HostBuffer download{device, VkDeviceSize{4} * side* side, VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkFramebuffer framebuffer = VK_NULL_HANDLE;
    rp_vk_desc desc{.struct_size = sizeof desc,
                    .frames_in_flight = 2,
                    .get_instance_proc_addr = instance_function,
                    .instance = device.instance,
                    .physical_device = device.physical_device,
                    .device = device.device,
                    .color_format = color.format,
                    .timings = 1};
    rp_vk_view view = camera_view(front, {}, color.viewport());
    int draws_a_frame = 1;
    rp_context* context = nullptr;
};

}  // namespace rparticle::test
