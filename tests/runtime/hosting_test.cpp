// The runtime on a host's own device, through a loader that counts and can fail, and an allocator that does too.
#include <cstdlib>
#include <cstring>

#include "game.h"
#include "stage/views.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;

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
    std::function<void(VkPhysicalDeviceLimits&)> weaken = [](VkPhysicalDeviceLimits&) {};

    bool fail_now() { return made++ == failing; }
} faults;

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
        return faults.fail_now() ? faults.failure : Function(arguments...);
    }
};

PFN_vkVoidFunction device_function(VkDevice device, const char* wanted) {
    const std::string name = wanted;
    EXPECT_THAT(name, testing::Not(HasSubstr("Wait")));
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

void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
    vkGetPhysicalDeviceProperties(device, properties);
    faults.weaken(properties->limits);
}

PFN_vkVoidFunction instance_function(VkInstance instance, const char* wanted) {
    const std::string name = wanted;
    if (name == "vkGetDeviceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(device_function);
    if (name == "vkGetPhysicalDeviceProperties") return reinterpret_cast<PFN_vkVoidFunction>(get_properties);
    return vkGetInstanceProcAddr(instance, wanted);
}

/// A white square in the middle of the picture, which tells the game of its birth and lives half a second.
const Sketch square{.emitter = burst(1),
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

TEST_F(Hosting, both_back_ends_draw_side_by_side_and_what_was_built_ahead_needs_nothing_more) {
    check(rp_vk_attach(context, &desc));
    const std::array pools = {make_pool(square, RP_BACKEND_CPU), make_pool(square, RP_BACKEND_VULKAN)};
    for (const rp_pool pool : pools) check(rp_vk_build_ahead(context, pool, 1));
    ASSERT_GT(faults.pipelines, 0);
    const int made = faults.made;
    fire(pools[0], -5);
    fire(pools[1], 5);
    EXPECT_EQ(frame(2 * step), "##....##");
    EXPECT_EQ(faults.made, made);
}

TEST_F(Hosting, reports_come_after_the_frames_in_flight_and_a_destroyed_pool_is_kept_as_long) {
    check(rp_vk_attach(context, &desc));
    const rp_pool pool = make_pool(square, RP_BACKEND_VULKAN);
    fire(pool);
    rp_pool_stats stats{sizeof stats};
    for (const uint32_t expected : {0, 0, 1}) {
        frame();
        check(rp_pool_get_stats(context, pool, &stats));
        EXPECT_EQ(std::tuple(take_events(), stats.living, stats.gpu_seconds > 0),
                  std::tuple(expected, expected, expected == 1));
    }
    const int held = faults.outstanding;
    check(rp_pool_destroy(context, pool));
    EXPECT_EQ(frame(), "........");
    EXPECT_EQ(faults.outstanding, held);
    frame();
    EXPECT_LT(faults.outstanding, held);
}

TEST_F(Hosting, timings_come_after_the_frames_in_flight_and_each_holds_only_its_own_work) {
    check(rp_vk_attach(context, &desc));
    fire(make_pool(square, RP_BACKEND_VULKAN));
    rp_vk_timings timings{sizeof timings};
    const auto idle_frame = [&] {
        device.run([&](VkCommandBuffer commands) {
            check(rp_vk_begin_frame(context, commands));
            check(rp_vk_end_frame(context));
        });
    };
    const auto reported = [&] {
        check(rp_vk_get_timings(context, &timings));
        EXPECT_EQ(timings.untimed, 0U);
        return std::tuple(timings.frame, timings.simulation_seconds > 0, timings.sort_seconds > 0,
                          timings.draw_seconds > 0);
    };
    frame();
    frame(0);
    EXPECT_EQ(reported(), std::tuple(0U, false, false, false));
    idle_frame();
    EXPECT_EQ(reported(), std::tuple(1U, true, true, true));
    EXPECT_GT(timings.upkeep_seconds, 0);
    idle_frame();
    EXPECT_EQ(reported(), std::tuple(2U, false, true, true));
    idle_frame();
    EXPECT_EQ(reported(), std::tuple(3U, false, false, false));

    rp_vk_timings older{.struct_size = offsetof(rp_vk_timings, simulation_seconds), .simulation_seconds = -1};
    check(rp_vk_get_timings(context, &older));
    EXPECT_EQ(std::tuple(older.frame, older.simulation_seconds), std::tuple(3U, -1));
    EXPECT_EQ(rp_vk_get_timings(context, nullptr), RP_ERROR_ARGUMENT);

    check(rp_vk_detach(context));
    desc.timings = 0;
    check(rp_vk_attach(context, &desc));
    EXPECT_EQ(rp_vk_get_timings(context, &timings), RP_ERROR_STATE);
}

TEST_F(Hosting, a_frame_that_runs_out_of_timestamps_says_how_much_it_left_out) {
    desc.frames_in_flight = 1;
    check(rp_vk_attach(context, &desc));
    // Two stretches of preparing leave room for 63 draws in a render pass, and for the end of the frame.
    draws_a_frame = 70;
    frame();
    draws_a_frame = 1;
    rp_vk_timings timings{sizeof timings};
    for (const uint32_t untimed : {7, 0}) {
        frame();
        check(rp_vk_get_timings(context, &timings));
        EXPECT_EQ(timings.untimed, untimed);
    }
}

TEST_F(Hosting, a_thousand_steady_frames_allocate_nothing) {
    check(rp_vk_attach(context, &desc));
    const std::array pools = {
        make_pool(square, RP_BACKEND_CPU), make_pool(square, RP_BACKEND_CPU, 1),
        make_pool(replaced(square, json("'pattern'"), json("'sort': 'none', 'pattern'")), RP_BACKEND_VULKAN)};
    rp_camera camera{sizeof camera};
    std::ranges::copy(view.view, camera.view);
    std::ranges::copy(view.projection, camera.projection);
    frame();
    const int made = faults.made;
    uint32_t events = 0;
    for (int i = 0; i < 1000; ++i) {
        for (size_t nth = 0; nth < pools.size() && i % 50 == 0; ++nth) fire(pools[nth], i % 100);
        check(rp_context_set_cameras(context, &camera, 1));
        check(rp_context_set_budget(context, 1000));
        const std::string row = frame(2 * step);
        ASSERT_TRUE(i % 50 != 0 || row == (i % 100 == 0 ? "..####.." : "........")) << i << row;
        check(rp_deferred_begin(context));
        events += take_events();
    }
    EXPECT_EQ(events, 60U);
    EXPECT_EQ(faults.made, made);
}

/// Each call is made again and again, with its next allocation or Vulkan object failing, until it gets through.
TEST_F(Hosting, each_allocation_and_each_vulkan_object_can_fail) {
    int failures = 0;
    const auto insist = [&](const std::function<rp_result()>& call) {
        for (int nth = 0;; ++nth, ++failures) {
            faults.failing = faults.made + nth;
            const rp_result result = call();
            const bool has_failed = faults.made > std::exchange(faults.failing, -1);
            ASSERT_EQ(result, has_failed ? RP_ERROR_OUT_OF_MEMORY : RP_OK) << rp_context_error(context);
            if (!has_failed) return;
        }
    };
    save("white.tga", image_file(1, 1, {255, 255, 255, 255}));
    const std::string bytes = bytes_of(replaced(square, json("'pattern'"), json("'texture': 'white.tga', 'pattern'")));
    rp_pool_desc storage{.struct_size = sizeof storage, .deferred = 1};
    insist([&] { return rp_vk_attach(context, &desc); });
    insist([&] { return rp_asset_load(context, bytes.data(), bytes.size(), &storage.asset); });
    for (const rp_backend backend : {RP_BACKEND_CPU, RP_BACKEND_VULKAN}) {
        rp_pool pool{};
        storage.backend = backend;
        insist([&] { return rp_pool_create(context, &storage, &pool); });
        insist([&] { return rp_vk_build_ahead(context, pool, 1); });
        fire(pool, backend == RP_BACKEND_CPU ? -5 : 5);
    }
    EXPECT_EQ(frame(2 * step), "##....##");
    insist([&] { return rp_asset_reload(context, storage.asset, bytes.data(), bytes.size()); });
    EXPECT_EQ(frame(), "##....##");
    EXPECT_GT(failures, 150);
}

TEST_F(Hosting, after_the_device_is_lost_cpu_pools_play_on_and_are_drawn_by_the_next) {
    check(rp_vk_attach(context, &desc));
    const rp_instance kept = fire(make_pool(square, RP_BACKEND_CPU), -5);
    const rp_instance lost = fire(make_pool(square, RP_BACKEND_VULKAN), 5);
    const rp_pool late = make_pool(fountain(), RP_BACKEND_CPU);
    check(rp_pool_set_hidden(context, late, 1));
    EXPECT_EQ(frame(2 * step), "##....##");

    faults.failure = VK_ERROR_DEVICE_LOST;
    rp_result result = RP_ERROR_OUT_OF_MEMORY;
    for (int nth = 0; result == RP_ERROR_OUT_OF_MEMORY; ++nth) {
        faults.failing = faults.made + nth;
        result = rp_vk_build_ahead(context, late, 2);
    }
    EXPECT_EQ(result, RP_ERROR_DEVICE_LOST);
    device.run(
        [&](VkCommandBuffer commands) { EXPECT_EQ(rp_vk_begin_frame(context, commands), RP_ERROR_DEVICE_LOST); });
    EXPECT_THAT(rp_context_error(context), HasSubstr("the device is lost"));

    check(rp_vk_detach(context));
    check(rp_advance(context, step));
    EXPECT_EQ(rp_instance_stop(context, lost), RP_ERROR_STALE_HANDLE);
    EXPECT_EQ(rp_instance_stop(context, kept), RP_OK);
    check(rp_vk_attach(context, &desc));
    EXPECT_EQ(frame(), "##......");
}

TEST_F(Hosting, a_device_that_falls_short_is_refused_by_name) {
    const auto refusal = [&](const rp_vk_desc& tried) {
        EXPECT_NE(rp_vk_attach(context, &tried), RP_OK);
        faults.missing.clear();
        faults.weaken = [](VkPhysicalDeviceLimits&) {};
        return std::string(rp_context_error(context));
    };
    faults.weaken = [](VkPhysicalDeviceLimits& limits) { limits.maxPerStageDescriptorStorageBuffers = 4; };
    EXPECT_THAT(refusal(desc), HasSubstr("maxPerStageDescriptorStorageBuffers is 4, and 13 is needed"));
    faults.weaken = [](VkPhysicalDeviceLimits& limits) { limits.timestampComputeAndGraphics = VK_FALSE; };
    EXPECT_THAT(refusal(desc), HasSubstr("timestampComputeAndGraphics"));
    faults.missing = "vkCmdSetFrontFace";
    EXPECT_THAT(refusal(desc), HasSubstr("VK_EXT_extended_dynamic_state"));
    rp_vk_desc wrong = desc;
    wrong.color_format = VK_FORMAT_BC1_RGB_UNORM_BLOCK;
    EXPECT_THAT(refusal(wrong), HasSubstr("cannot blend into"));
    wrong = desc;
    wrong.samples = VK_SAMPLE_COUNT_64_BIT;
    EXPECT_THAT(refusal(wrong), HasSubstr("64 samples"));
}

TEST_F(Hosting, a_target_of_depth_alone_takes_what_is_opaque) {
    const Target map(device, {side, side}, depth_format);
    const rp_vk_target shadows{.struct_size = sizeof shadows, .depth_format = depth_format};
    check(rp_vk_attach(context, &desc));
    check(rp_vk_add_target(context, &shadows, &view.target));
    fire(make_pool(replaced(square, json("'pattern'"), json("'blend': 'opaque', 'pattern'")), RP_BACKEND_CPU), -5);
    fire(make_pool(square, RP_BACKEND_CPU), 5);
    device.run([&](VkCommandBuffer commands) {
        check(rp_vk_begin_frame(context, commands));
        check(rp_advance(context, 2 * step));
        check(rp_vk_prepare_draw(context, &view, 1));
        const VkRenderingAttachmentInfo depth{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                              .imageView = map.view,
                                              .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                              .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
        const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                        .renderArea = {{}, map.size},
                                        .layerCount = 1,
                                        .pDepthAttachment = &depth};
        vkCmdBeginRendering(commands, &rendering);
        draw_into(commands, map);
        vkCmdEndRendering(commands);
        check(rp_vk_end_frame(context));
        download_from(commands, map);
    });
    std::array<float, side> row{};
    std::memcpy(row.data(), download.bytes + sizeof row * side / 2, sizeof row);
    EXPECT_GT(row.front(), 0);
    EXPECT_EQ(row.back(), 0);
    EXPECT_EQ(rp_vk_add_target(context, &shadows, &view.target), RP_ERROR_STATE);
}

}  // namespace
}  // namespace rparticle::test
