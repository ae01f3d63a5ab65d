// What the compiler and the runtime keep from one edit to the next.
#include <gmock/gmock.h>
#include <rparticle/rparticle_vulkan.h>

#include <cstring>

#include "stage/resources.h"
#include "support/effects.h"
#include "targets/asset_writer.h"

namespace rparticle::test {
namespace {

namespace fs = std::filesystem;

constexpr BuildOptions preview{.preview = true};

TEST(Reuse, AWarmBuildIsTheSameAsOneThatLinksEverything) {
    const Sketch parents{.emitter = "'rate': 5", .system = "'size': 0.5, 'render': {'blend': 'additive'}"};
    const std::string first = with_children(parents, "'speed': 2, 'trigger': {'system': 's', 'on': 'death'}");
    const std::vector<std::pair<std::string, std::string>> edits = {
        {"'rate': 5", "'rate': 9"},
        {"'size': 0.5", "'size': {'min': 0.5, 'max': 1}"},
        {"'size': 0.5", "'size': 0.5, 'space': 'local'"},
        {"'additive'", "'multiply'"},
        {"'additive'", "'additive', 'sides': 'front', 'layer': 3"},
        {"'death'", "'death', 'inherit_color': true"},
        {"'child'", "'renamed'"}};
    Compiler warm;
    Compiler forgetful;
    build(first, preview, warm);
    forgetful.shaders = warm.shaders;
    for (const auto& [from, to] : edits) {
        const std::string text = replaced(first, json(from), json(to));
        forgetful.links = {};
        const Build linked = build(text, preview, forgetful);
        warm.shaders = forgetful.shaders;
        const Build reused = build(text, preview, warm);
        EXPECT_TRUE(write_asset(reused.asset) == write_asset(linked.asset)) << to;
        EXPECT_TRUE(reused.reports[1].sources == linked.reports[1].sources) << to;
    }

    // A change of numbers does not even look for its shaders.
    warm.shaders = {};
    build(replaced(first, "0.5", "0.75"), preview, warm);
    EXPECT_EQ(warm.shaders.compilations(), 0);
}

TEST(Reuse, ThreadsChangeNothingAndAStoppedBuildFails) {
    Compiler threaded;
    threaded.shaders.threads = 3;
    EXPECT_TRUE(write_asset(build(fountain(), {}, threaded).asset) == write_asset(build(fountain()).asset));

    std::stop_source source;
    source.request_stop();
    threaded.shaders.stop = source.get_token();
    EXPECT_THAT(diagnostics_of(fountain(9), threaded), testing::HasSubstr("stopped"));
}

TEST(Reuse, CachesKeepWhatTheLastBuildUsedAndLittleElse) {
    const Sketch plain;
    const Sketch falling{.fields = {gravity}};
    Compiler compiler;
    compiler.spare_bytes = 0;
    build(plain, preview, compiler);
    const size_t bytes = compiler.shaders.bytes() + compiler.links.bytes();
    build(falling, preview, compiler);
    const size_t compilations = compiler.shaders.compilations();
    build(falling, preview, compiler);
    EXPECT_EQ(compiler.shaders.compilations(), compilations);
    build(plain, preview, compiler);
    EXPECT_GT(compiler.shaders.compilations(), compilations);
    EXPECT_EQ(compiler.shaders.bytes() + compiler.links.bytes(), bytes);
}

TEST(Reuse, ATextureIsBakedAgainOnlyWhenItsFileChanges) {
    const auto paint = [](uint8_t red, std::chrono::seconds age) {
        fs::last_write_time(save("kept.tga", image_file(1, 1, {red, 0, 0, 255})),
                            fs::file_time_type::clock::now() - age);
    };
    const Sketch effect{.system = "'render': {'texture': 'kept.tga'}"};
    paint(10, std::chrono::seconds(60));
    const Build first = build(effect, preview);
    EXPECT_EQ(build(effect, preview).asset.textures.at(0), first.asset.textures.at(0));
    paint(200, std::chrono::seconds(90));
    const Build second = build(effect, preview);
    EXPECT_EQ(second.asset.textures.at(0)->texels.at(0), 200);
    EXPECT_NE(second.asset.structure_hash, first.asset.structure_hash);
}

int pipelines_built = 0;

VKAPI_ATTR VkResult VKAPI_CALL count_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                               const VkGraphicsPipelineCreateInfo* infos,
                                               const VkAllocationCallbacks* allocator, VkPipeline* made) {
    ++pipelines_built;
    return vkCreateGraphicsPipelines(device, cache, count, infos, allocator, made);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_function(VkDevice device, const char* name) {
    return std::strcmp(name, "vkCreateGraphicsPipelines") == 0 ? reinterpret_cast<PFN_vkVoidFunction>(count_pipelines)
                                                               : vkGetDeviceProcAddr(device, name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL instance_function(VkInstance instance, const char* name) {
    return std::strcmp(name, "vkGetDeviceProcAddr") == 0 ? reinterpret_cast<PFN_vkVoidFunction>(device_function)
                                                         : vkGetInstanceProcAddr(instance, name);
}

TEST(Reuse, PoolsShareThePipelinesOfRenderersThatAreTheSame) {
    const Gpu gpu([](const std::string& message) { ADD_FAILURE() << message; });
    rp_context* context = nullptr;
    ASSERT_EQ(rp_context_create(nullptr, &context), RP_OK);
    const rp_vk_desc device{sizeof device,       1,          instance_function, gpu.instance,
                            gpu.physical_device, gpu.device, scene_format};
    EXPECT_EQ(rp_vk_attach(context, &device), RP_OK);
    std::vector<rp_pool> pools;
    const auto pipelines_for = [&](const std::string& effect) {
        const std::string bytes = write_asset(build(effect, preview).asset);
        rp_pool_desc storage{sizeof storage};
        EXPECT_EQ(rp_asset_load(context, bytes.data(), bytes.size(), &storage.asset), RP_OK);
        EXPECT_EQ(rp_pool_create(context, &storage, &pools.emplace_back()), RP_OK);
        gpu.run([&](VkCommandBuffer commands) {
            rp_vk_begin_frame(context, commands);
            EXPECT_EQ(rp_vk_prepare_draw(context, nullptr, 0), RP_OK);
            rp_vk_end_frame(context);
        });
        return std::exchange(pipelines_built, 0);
    };
    EXPECT_EQ(pipelines_for(Sketch()), 1);
    EXPECT_EQ(pipelines_for(with_children(Sketch(), "'rate': 1", "'render': {'sides': 'front'}")), 1);
    rp_pool_destroy(context, pools[0]);
    EXPECT_EQ(pipelines_for(Sketch()), 0);
    for (const rp_pool pool : pools) rp_pool_destroy(context, pool);
    EXPECT_EQ(pipelines_for(Sketch()), 1);
    rp_context_destroy(context);
}

}  // namespace
}  // namespace rparticle::test
