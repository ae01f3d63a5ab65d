#include "engines/pictures.h"

#include <algorithm>
#include <cstdlib>

namespace rparticle::test {

Picture opaque_picture(uint32_t width, uint32_t height, const uint8_t* pixels) {
    Picture picture{width, height, std::vector<uint8_t>(size_t{4} * width * height, 255)};
    for (size_t i = 0; i < picture.pixels.size() / 4; ++i) std::copy_n(pixels + 3 * i, 3, &picture.pixels[4 * i]);
    return picture;
}

testing::AssertionResult look_alike(const Picture& seen, const Picture& wanted) {
    constexpr int levels = 3;
    if (seen.width != wanted.width || seen.height != wanted.height)
        return testing::AssertionFailure() << "sizes differ";
    size_t lit = 0;
    size_t different = 0;
    for (size_t at = 0; at < wanted.pixels.size(); at += 4) {
        int difference = 0;
        for (size_t i = at; i < at + 3; ++i)
            difference = std::max(difference, std::abs(seen.pixels[i] - wanted.pixels[i]));
        lit += *std::max_element(&wanted.pixels[at], &wanted.pixels[at + 3]) > levels ? 1 : 0;
        different += difference > levels ? 1 : 0;
    }
    return testing::AssertionResult(lit >= 500 && different <= lit / 200)
           << different << " pixels differ, and " << lit << " are not black";
}

}  // namespace rparticle::test
