// The starter set of textures, all made from noise. docs/command-line.md describes each.
#pragma once

#include <string>
#include <vector>

#include "resources/image.h"

namespace rparticle::starter {

using Picture = Image<uint8_t>;

struct File {
    std::string name;
    Picture picture;
};

std::vector<File> make_all();

struct Smoke {
    Picture color;
    Picture normals;
};

Picture make_glow();
Picture make_spark();
Picture make_ring();
Smoke make_smoke();
Picture make_flame();
Picture make_noise();
Picture make_ripples();
Picture make_sky();

}  // namespace rparticle::starter
