#include "resources/texture.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <glm/gtc/packing.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "resources/image.h"
#include "resources/layers.h"
#include "resources/srgb.h"
#include "rpfx/container.h"

namespace rparticle {
namespace {

using rpfx::TextureFormat;
using rpfx::TextureShape;

/// Converts by table, since powers would take most of the time.
class SrgbBytes {
public:
    SrgbBytes() {
        for (size_t byte = 0; byte < lights_.size(); ++byte) {
            lights_[byte] = static_cast<float>(srgb_to_linear(static_cast<double>(byte) / 255));
            ceilings_[byte] = static_cast<float>(srgb_to_linear((static_cast<double>(byte) + 0.5) / 255));
        }
        for (size_t step = 0; step <= steps; ++step)
            guesses_[step] = std::ranges::upper_bound(ceilings_, static_cast<float>(step) / steps) - ceilings_.begin();
    }

    [[nodiscard]] float decode(uint8_t byte) const { return lights_[byte]; }

    [[nodiscard]] uint8_t encode(float light) const {
        const uint8_t guess = guesses_[std::min(static_cast<size_t>(light * steps), steps)];
        return light < ceilings_[guess] ? guess : guess + 1;
    }

private:
    /// So fine that a guess is never out by more than one.
    static constexpr size_t steps = 4096;

    std::array<float, 256> lights_{};
    std::array<float, 256> ceilings_{};
    std::array<uint8_t, steps + 1> guesses_{};
};

const SrgbBytes& srgb_bytes() {
    static const SrgbBytes tables;
    return tables;
}

Layer as_layer(const Image<uint8_t>& image, TextureContent content) {
    return {image.width, image.height, [&image, content, &srgb = srgb_bytes()](uint32_t x, uint32_t y) {
                const uint8_t* bytes = &image.levels[(size_t{y} * image.width + x) * image_channels];
                if (content == TextureContent::Data) return glm::vec4(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0F;
                const float alpha = static_cast<float>(bytes[3]) / 255;
                const glm::vec3 color(srgb.decode(bytes[0]), srgb.decode(bytes[1]), srgb.decode(bytes[2]));
                return glm::vec4(content == TextureContent::Color ? color * alpha : color, alpha);
            }};
}

Layer as_layer(const Image<float>& image, TextureContent content) {
    return {image.width, image.height, [&image, content](uint32_t x, uint32_t y) {
                const glm::vec4 texel = glm::make_vec4(&image.levels[(size_t{y} * image.width + x) * image_channels]);
                if (content == TextureContent::Data) return texel;
                return glm::clamp(texel, glm::vec4(0), glm::vec4(max_half, max_half, max_half, 1));
            }};
}

void append_texels(const Layer& layer, rpfx::TextureT& texture) {
    const SrgbBytes& srgb = srgb_bytes();
    const size_t texel_bytes = image_channels * (texture.format == TextureFormat::Half ? 2 : 1);
    const size_t start = texture.texels.size();
    texture.texels.resize(start + texel_bytes * layer.width * layer.height);
    uint8_t* bytes = &texture.texels[start];
    for (uint32_t y = 0; y < layer.height; ++y) {
        for (uint32_t x = 0; x < layer.width; ++x, bytes += texel_bytes) {
            const glm::vec4 texel = layer.texel(x, y);
            if (texture.format == TextureFormat::Half) {
                const uint64_t halves = glm::packHalf4x16(texel);
                std::memcpy(bytes, &halves, sizeof(halves));
                continue;
            }
            for (int c = 0; c < 4; ++c) {
                const bool is_srgb = texture.format == TextureFormat::Srgb8 && c < 3;
                bytes[c] = is_srgb ? srgb.encode(texel[c]) : static_cast<uint8_t>(std::lround(255 * texel[c]));
            }
        }
    }
}

TextureFormat format_for(const AnyImage& image, TextureContent content) {
    if (std::holds_alternative<Image<float>>(image)) return TextureFormat::Half;
    return content == TextureContent::Data ? TextureFormat::Linear8 : TextureFormat::Srgb8;
}

}  // namespace

std::shared_ptr<rpfx::TextureT> bake_texture(const std::filesystem::path& path, const TextureRecipe& recipe,
                                             std::string& problem) {
    const bool is_sheet = recipe.columns != 1 || recipe.rows != 1;
    if (is_sheet && recipe.is_cube) {
        problem = "a cube map cannot also be a flipbook";
        return nullptr;
    }
    const std::optional<AnyImage> image = load_any_image(path, rpfx::max_texture_side, problem);
    if (!image) return nullptr;
    const Layer whole = std::visit([&](const auto& levels) { return as_layer(levels, recipe.content); }, *image);
    std::vector<Layer> layers =
        recipe.is_cube ? cut_cube(whole, problem) : cut_frames(whole, recipe.columns, recipe.rows, problem);
    if (layers.empty()) return nullptr;

    auto texture = std::make_shared<rpfx::TextureT>();
    texture->width = layers[0].width;
    texture->height = layers[0].height;
    texture->layers = static_cast<uint32_t>(layers.size());
    texture->format = format_for(*image, recipe.content);
    texture->shape = recipe.is_cube ? TextureShape::Cube : is_sheet ? TextureShape::Frames : TextureShape::Flat;
    for (uint32_t level = 0; level < rpfx::mip_levels(texture->width, texture->height); ++level) {
        for (Layer& layer : layers) {
            if (level > 0) layer = shrunk(layer, rpfx::mip_side(layer.width, 1), rpfx::mip_side(layer.height, 1));
            append_texels(layer, *texture);
        }
    }
    return texture;
}

}  // namespace rparticle
