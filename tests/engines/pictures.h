#pragma once

#include <gtest/gtest.h>

#include "stage/picture.h"

namespace rparticle::test {

/// From three bytes a pixel.
Picture opaque_picture(uint32_t width, uint32_t height, const uint8_t* pixels);

/// Two rasterisers round differently, and break ties at edges differently. So of the pixels that are not black, of
/// which there must be many, a few may differ by more than a few levels.
testing::AssertionResult look_alike(const Picture& seen, const Picture& wanted);

}  // namespace rparticle::test
