#pragma once

#include "core/errors.h"
#include "core/memory.h"
#include "cpu/workers.h"

namespace rparticle::runtime {

/// What a context lends to everything in it.
struct Services {
    Allocator allocator;
    Errors errors;
    HandlerLookup find_handler = nullptr;
    Workers workers;
    bool interpolates = true;
};

}  // namespace rparticle::runtime
