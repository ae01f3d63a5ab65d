#pragma once

#include "core/cameras.h"
#include "core/errors.h"
#include "core/memory.h"
#include "cpu/compaction.h"
#include "cpu/range_meter.h"
#include "cpu/workers.h"
#include "inputs/shape_list.h"

namespace rparticle::runtime {

/// What a context lends to everything in it.
struct Services {
    const rp_context* context = nullptr;
    Allocator allocator;
    Errors errors;
    SimdTarget simd = choose_simd_target();
    Compactor compactor = choose_compactor();
    RangeMeasures range_measures = choose_range_measures();
    /// Those that the game has compiled in, for that target.
    Array<native::Kernels> kernels;
    Workers workers;
    bool interpolates = true;
    HostSpace space;
    Cameras cameras;
    /// Null until the game lists any.
    Owned<ShapeList> shapes;
    /// The sum of the host's origin shifts.
    Place origin_shift{};

    /// A place from before any shift, as the host now counts it, but still in the runtime's axes and units.
    [[nodiscard]] Place shifted(const double* place) const {
        return {place[0] - origin_shift[0], place[1] - origin_shift[1], place[2] - origin_shift[2]};
    }
    /// The host's name for a point that is measured from an instance's origin.
    [[nodiscard]] Place place_out(const Place& origin, const std::array<float, 3>& point) const {
        Place place = shifted(origin.data());
        for (size_t i = 0; i < 3; ++i) place[i] += point[i];
        return space.vector_out(place.data());
    }
};

}  // namespace rparticle::runtime
