#pragma once

#include "fragments/library.h"

namespace rparticle {

/// The JSON Schema (draft 7) of a .rparticle file that uses the library's types.
Json make_schema(const Library& library);

}  // namespace rparticle
