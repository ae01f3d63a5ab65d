#pragma once

#include <string>

#include "starter/starter.h"

namespace rparticle::starter {

/// A small PNG file: it leaves out colour if the picture is grey, and alpha if it is opaque.
std::string encode_png(const Picture& picture);

}  // namespace rparticle::starter
