#pragma once

#include "starter/painting.h"
#include "starter/volume.h"

namespace rparticle::starter {

/// A puff of smoke within the unit sphere: lobes on lobes, which roll outwards and are torn apart by eddies.
class Puff {
public:
    Puff();

    /// From 0 to 1.
    void set_age(float age);

    /// The optical depth of a unit's length.
    [[nodiscard]] float density(const vec3& place) const;

private:
    void add_ball(const vec3& centre, float radius);

    Volume<vec3> eddies_;
    Volume<float> billows_;
    /// How far inside the lobes each place is.
    Volume<float> depths_{0};
    float age_ = 0;
    float size_ = 1;
    float thickness_ = 1;
};

}  // namespace rparticle::starter
