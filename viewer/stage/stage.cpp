#include "stage/stage.h"

#include <rparticle/rparticle_vulkan.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "shaders/backdrop_frag.h"
#include "shaders/develop_frag.h"
#include "shaders/shrink_frag.h"
#include "shaders/spread_frag.h"

namespace rparticle {
namespace {

constexpr VkFormat output_format = VK_FORMAT_R8G8B8A8_UNORM;
constexpr size_t bloom_levels = 7;
constexpr uint32_t max_supersampled_side = 2048;

/// The power of ten that shows a handful of squares across the view.
float grid_spacing(const Camera& camera) {
    const float distance = std::hypot(camera.eye[0] - camera.target[0], camera.eye[1] - camera.target[1],
                                      camera.eye[2] - camera.target[2]);
    return std::pow(10.0F, std::floor(std::log10(distance / 3)));
}

}  // namespace

Stage::Stage(const Gpu& gpu, uint32_t width, uint32_t height, bool plain) : passes_(gpu), plain_(plain) {
    if (std::max(width, height) > gpu.properties.limits.maxImageDimension2D)
        throw std::runtime_error("the picture is too large for this device");
    // Sparks are often thinner than a pixel.
    const uint32_t samples = plain || std::max(width, height) > max_supersampled_side ? 1 : 2;
    scene_ = passes_.make_target({width * samples, height * samples}, scene_format);
    output_ = passes_.make_target({width, height}, output_format);
    std::tie(download_, downloaded_) = passes_.make_download(VkDeviceSize{4} * width * height);
    develop_ = passes_.make_pipeline(develop_frag, output_format, false);
    if (plain) return;
    for (VkExtent2D size = scene_.size; bloom_.size() < bloom_levels;) {
        size = {(size.width + 1) / 2, (size.height + 1) / 2};
        bloom_.push_back(passes_.make_target(size, scene_format));
    }
    backdrop_ = passes_.make_pipeline(backdrop_frag, scene_format, false);
    shrink_ = passes_.make_pipeline(shrink_frag, scene_format, false);
    spread_ = passes_.make_pipeline(spread_frag, scene_format, true);
}

Picture Stage::draw(const Host& host, const Camera& camera) const {
    const auto [width, height] = output_.size;
    const CameraMatrices matrices = matrices_of(camera, static_cast<float>(width) / static_cast<float>(height));
    const ScreenConstants constants{matrices.ray_from_clip, camera.eye, grid_spacing(camera), plain_ ? 1.0F : 0.0F};
    rp_vk_view view{sizeof view};
    std::ranges::copy(matrices.view, view.view);
    std::ranges::copy(matrices.projection, view.projection);

    view.viewport = {0, 0, static_cast<float>(scene_.size.width), static_cast<float>(scene_.size.height), 0, 1};
    host.check(rp_context_set_interpolation(host.context(), 0));

    host.frame([&](VkCommandBuffer commands) {
        host.check(rp_vk_prepare_draw(host.context(), &view, 1));
        ScreenPasses::begin(commands, scene_, true);
        if (!plain_) passes_.draw(commands, backdrop_, constants, {});
        host.check(rp_vk_draw(host.context(), 0, RP_VK_PHASE_ALL));
        vkCmdEndRendering(commands);

        if (!plain_) record_bloom(commands, constants);
        ScreenPasses::begin(commands, output_, true);
        passes_.draw(commands, develop_, constants, {&scene_, plain_ ? &scene_ : bloom_.data()});
        vkCmdEndRendering(commands);
        ScreenPasses::download(commands, output_, download_);
    });
    return {width, height, {downloaded_, downloaded_ + size_t{4} * width * height}};
}

void Stage::record_bloom(VkCommandBuffer commands, const ScreenConstants& constants) const {
    const auto pass = [&](VkPipeline pipeline, const Target& from, const Target& to) {
        ScreenPasses::begin(commands, to, pipeline == shrink_);
        passes_.draw(commands, pipeline, constants, {&from});
        vkCmdEndRendering(commands);
    };
    for (size_t level = 0; level < bloom_.size(); ++level)
        pass(shrink_, level == 0 ? scene_ : bloom_[level - 1], bloom_[level]);
    for (size_t level = bloom_.size() - 1; level > 0; --level) pass(spread_, bloom_[level], bloom_[level - 1]);
}

}  // namespace rparticle
