#include "stage/stage.h"

#include <algorithm>
#include <cmath>

#include "shaders/develop_frag.h"

namespace rparticle {
namespace {

constexpr VkFormat output_format = VK_FORMAT_R8G8B8A8_UNORM;
constexpr uint32_t max_supersampled_side = 2048;
/// How much of the glare a bloom of 1 spreads.
constexpr float bloom_share = 0.35F;

VkExtent2D checked_size(const Gpu& gpu, uint32_t width, uint32_t height) {
    if (std::max(width, height) > gpu.properties.limits.maxImageDimension2D)
        throw std::runtime_error("the picture is too large for this device");
    return {width, height};
}

/// Sparks are often thinner than a pixel.
uint32_t samples_for(VkExtent2D size, bool plain) {
    return plain || std::max(size.width, size.height) > max_supersampled_side ? 1 : 2;
}

}  // namespace

Stage::Stage(const Gpu& gpu, uint32_t width, uint32_t height, bool plain)
    : scenery(plain ? Scenery() : named_scenery("night").value_or(Scenery())),
      gpu_(gpu),
      plain_(plain),
      scene_(std::make_unique<Scene>(gpu)),
      bloom_(plain ? nullptr : std::make_unique<Bloom>(gpu, VkExtent2D{1, 1})),
      develop_(gpu, {develop_frag, output_format, std::vector(2, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)}) {
    resize(width, height);
}

void Stage::resize(uint32_t width, uint32_t height, Detail detail, Slice slice) {
    // What lies beside a slice glows into it, and its bloom must have the texels of the whole's.
    const uint32_t texel = Bloom::coarsest_texel(height);
    const uint32_t margin = Bloom::reach * texel;
    whole_width_ = width * slice.count;
    slice_width_ = width;
    slice_left_ = width * slice.index;
    drawn_left_ = (slice_left_ - std::min(slice_left_, margin)) / texel * texel;
    const VkExtent2D size =
        checked_size(gpu_, std::min(slice_left_ + width + margin, whole_width_) - drawn_left_, height);
    output_ = std::make_unique<Target>(gpu_, size, output_format);
    download_ =
        std::make_unique<HostBuffer>(gpu_, VkDeviceSize{4} * size.width * height, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    scene_->resize(size, samples_for({whole_width_, height}, plain_ || !detail.is_supersampled), detail);
    if (bloom_) bloom_->resize(size);
}

Picture Stage::draw(const Host& host, const Camera& whole_view) const {
    const auto [width, height] = output_->size;
    Camera camera = whole_view;
    camera.whole_widths = static_cast<float>(whole_width_) / static_cast<float>(width);
    camera.part_shift = static_cast<float>((2.0 * drawn_left_ + width - whole_width_) / width);
    Scenery shown = scenery;
    shown.grid = shown.grid && !plain_;
    const float exposure = std::exp2(shown.exposure_stops);
    const float spread = plain_ ? 0 : bloom_share * std::clamp(shown.bloom, 0.0F, Scenery::max_bloom);
    const Color flat = shown.landscape || shown.transparent ? Color{} : shown.background;

    scene_->prepare(host, shown);
    // The lights of a Vulkan pool come a frame late.
    host.frame([&](VkCommandBuffer) { host.check(rp_vk_prepare_draw(host.context(), nullptr, 0)); });
    host.frame([&](VkCommandBuffer commands) {
        const Target& light = scene_->record(commands, host, camera, shown);
        const Target& glow = spread > 0 ? bloom_->record(commands, light, exposure) : light;
        develop_.record(
            commands, *output_, {light.as_texture, glow.as_texture},
            {flat[0], flat[1], flat[2], exposure, spread, plain_ ? 1.0F : 0.0F, shown.transparent ? 1.0F : 0.0F});
        record_download(commands, *output_, *download_);
    });
    Picture picture{slice_width_, height};
    picture.pixels.reserve(size_t{4} * slice_width_ * height);
    for (size_t row = 0; row < height; ++row) {
        const auto* first = download_->bytes + 4 * (row * width + slice_left_ - drawn_left_);
        picture.pixels.insert(picture.pixels.end(), first, first + size_t{4} * slice_width_);
    }
    if (shown.transparent) bleed_colors(picture);
    return picture;
}

}  // namespace rparticle
