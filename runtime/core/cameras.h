// What the host's cameras can see, and how far things are from them. Places are as the host now counts them, but in
// the runtime's axes and units.
#pragma once

#include <limits>
#include <span>

#include "core/errors.h"
#include "core/host_space.h"

namespace rparticle::runtime {

/// Larger than anything that has bounds.
inline constexpr float boundless = 1e18F;

struct Box {
    static constexpr float infinity = std::numeric_limits<float>::infinity();

    std::array<float, 3> lowest = {infinity, infinity, infinity};
    std::array<float, 3> highest = {-infinity, -infinity, -infinity};

    [[nodiscard]] bool is_empty() const { return !(lowest[0] <= highest[0]); }
};

class Cameras {
public:
    /// A place is inside if its product with the first three, plus the last, is not negative.
    using Plane = std::array<float, 4>;
    static constexpr uint32_t planes_each = 4;

    rp_result set(const rp_camera* cameras, uint32_t count, const HostSpace& space, Errors& errors);
    void shift(const Place& offset);

    [[nodiscard]] bool cull() const { return count_ > 0; }
    [[nodiscard]] std::span<const Plane> planes() const { return {planes_.data(), size_t{count_} * planes_each}; }
    /// shaders/plan.comp says the same.
    [[nodiscard]] bool can_see(const Box& box, const std::array<float, 3>& origin) const;
    /// To the nearest that counts, or 0 if none does.
    [[nodiscard]] double distance_to(const Place& place) const;

private:
    std::array<Plane, size_t{RP_MAX_CAMERAS} * planes_each> planes_{};
    std::array<Place, RP_MAX_CAMERAS> eyes_{};
    uint32_t count_ = 0;
    uint32_t eye_count_ = 0;
};

}  // namespace rparticle::runtime
