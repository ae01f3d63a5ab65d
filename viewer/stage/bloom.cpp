#include "stage/bloom.h"

#include <algorithm>

#include "shaders/glare_frag.h"
#include "shaders/shrink_frag.h"
#include "shaders/spread_frag.h"

namespace rparticle {
namespace {

constexpr uint32_t coarsest_height = 12;

/// The share of a level's light that is blurred further. Fine levels hand on nearly all, so that the glow is as wide,
/// for the picture's height, at any resolution.
float handed_on(const Target& level) {
    return std::clamp(0.68F + static_cast<float>(level.size.height) / 1500, 0.0F, 0.97F);
}

}  // namespace

Bloom::Bloom(const Gpu& gpu, VkExtent2D picture_size)
    : gpu_(gpu),
      glare_(gpu, {glare_frag}),
      shrink_(gpu, {shrink_frag}),
      spread_(gpu, {.spirv = spread_frag, .blends = true}) {
    resize(picture_size);
}

uint32_t Bloom::coarsest_texel(uint32_t picture_height) {
    uint32_t side = 2;
    while (picture_height > side * coarsest_height) side *= 2;
    return side;
}

void Bloom::resize(VkExtent2D picture_size) {
    picture_size_ = picture_size;
    levels_.clear();
    for (VkExtent2D size = picture_size; levels_.empty() || size.height > coarsest_height;) {
        size = {(size.width + 1) / 2, (size.height + 1) / 2};
        levels_.emplace_back(gpu_, size, scene_format);
    }
}

const Target& Bloom::record(VkCommandBuffer commands, const Target& scene, float exposure) const {
    glare_.record(commands, levels_[0], {scene.as_texture},
                  {static_cast<float>(picture_size_.width), static_cast<float>(picture_size_.height), exposure});
    for (size_t level = 1; level < levels_.size(); ++level)
        shrink_.record(commands, levels_[level], {levels_[level - 1].as_texture});
    for (size_t level = levels_.size() - 1; level > 0; --level)
        spread_.record(commands, levels_[level - 1], {levels_[level].as_texture}, {handed_on(levels_[level - 1])});
    return levels_[0];
}

}  // namespace rparticle
