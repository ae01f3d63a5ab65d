// Cutting a picture into the layers of a texture, and shrinking those.
#pragma once

#include <cstdint>
#include <functional>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <string>
#include <vector>

namespace rparticle {

/// A picture whose texels may be averaged. They are worked out on demand, since the largest would take 1 GiB.
struct Layer {
    uint32_t width = 0;
    uint32_t height = 0;
    std::function<glm::vec4(uint32_t x, uint32_t y)> texel;
};

/// Each texel is the mean of the area that it covers. The result does not refer to `layer`.
Layer shrunk(const Layer& layer, uint32_t width, uint32_t height);

/// Row by row from the top left. On failure it is empty, and `problem` gets the reason.
std::vector<Layer> cut_frames(const Layer& sheet, uint32_t columns, uint32_t rows, std::string& problem);

/// From a 6:1 strip, a 4:3 cross or a 2:1 panorama. On failure it is empty, and `problem` gets the reason.
std::vector<Layer> cut_cube(const Layer& picture, std::string& problem);

/// Where a point of a cube's face lies, as Vulkan samples it. `right` and `down` run from -1 to 1.
glm::vec3 cube_point(uint32_t face, float right, float down);

}  // namespace rparticle
