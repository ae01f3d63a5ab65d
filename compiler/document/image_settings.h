// An image is a path, or an object with a file and settings.
#pragma once

#include "document/effect.h"
#include "document/reporter.h"

namespace rparticle {

/// Its settings as an object, with the defaults that follow from its use. `owner` is the node that it is written in.
Json image_settings(const Json& image, const PropertySpec& spec, const Json& owner);

/// Reports settings that do not go together.
void check_image_settings(const Node& settings, const Reporter& reporter);

/// Warns of images in a renderer of strips, or in its parts, whose pace differs from particle to particle.
void check_strip_images(const Node& node, const Reporter& reporter);

}  // namespace rparticle
