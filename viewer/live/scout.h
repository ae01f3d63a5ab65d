#pragma once

#include "live/take.h"
#include "stage/viewfinder.h"

namespace rparticle {

/// Finds a camera for an effect, by looking at some moments of a take of its own.
class Scout {
public:
    Scout(const Gpu& gpu, const Host& host, Plan plan, const Take* other, double length_seconds,
          const Framing& framing);

    /// Has the camera once it has seen enough. All other takes must be hidden.
    std::optional<Camera> work_until(Clock::time_point deadline);

private:
    void look();

    const Host& host_;
    Take take_;
    Viewfinder finder_;
    Framing framing_;
    double length_seconds_;
    int seen_ = 0;
};

}  // namespace rparticle
