#pragma once

#include "fragments/library.h"

namespace rparticle {

/// The manual of a library's nodes, in Markdown.
std::string make_reference(const Library& library);

}  // namespace rparticle
