#include "stage/picture.h"

#include <algorithm>
#include <queue>

namespace rparticle {

void bleed_colors(Picture& picture) {
    const uint32_t width = picture.width;
    const uint32_t count = width * picture.height;
    std::vector<bool> colored(count);
    std::queue<uint32_t> front;
    for (uint32_t at = 0; at < count; ++at) {
        colored[at] = picture.pixels[size_t{4} * at + 3] != 0;
        if (colored[at]) front.push(at);
    }
    for (; !front.empty(); front.pop()) {
        const uint32_t from = front.front();
        const auto reach = [&](uint32_t to) {
            if (colored[to]) return;
            colored[to] = true;
            std::copy_n(&picture.pixels[size_t{4} * from], 3, &picture.pixels[size_t{4} * to]);
            front.push(to);
        };
        if (from % width > 0) reach(from - 1);
        if (from % width < width - 1) reach(from + 1);
        if (from >= width) reach(from - width);
        if (from + width < count) reach(from + width);
    }
}

void paste(const Picture& part, uint32_t left, uint32_t top, Picture& whole) {
    for (size_t row = 0; row < part.height; ++row) {
        std::copy_n(&part.pixels[4 * row * part.width], size_t{4} * part.width,
                    &whole.pixels[4 * ((top + row) * whole.width + left)]);
    }
}

}  // namespace rparticle
