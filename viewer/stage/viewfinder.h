#pragma once

#include "stage/stage.h"

namespace rparticle {

/// Finds how far effects reach by drawing them, since a beam, a model or a trail can lie far from its particle.
class Viewfinder {
public:
    /// With more, their positions alone say enough.
    static constexpr size_t most_particles_drawn = 100'000;

    explicit Viewfinder(const Gpu& gpu);

    /// Adds what the host's effects look like now, given their particles. The radii count if nothing can be seen.
    void look(const Host& host, std::span<const Point> points, std::span<const float> radii, Framing& framing) const;

private:
    Stage stage_;
};

}  // namespace rparticle
