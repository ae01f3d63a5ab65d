#include "starter/puff.h"

#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "starter/noise.h"

namespace rparticle::starter {
namespace {

constexpr int lobes = 18;
constexpr int buds_on_lobe = 13;
/// Depths are not known further outside the lobes than this.
constexpr float margin = 0.2F;

/// One of `count` directions that are spread about evenly.
vec3 spread_direction(int index, int count, const vec3& jitter) {
    const float height = 1 - 2 * (static_cast<float>(index) + 0.5F) / static_cast<float>(count);
    const float angle = 2.39996F * static_cast<float>(index);
    const float across = std::sqrt(1 - height * height);
    return glm::normalize(vec3(across * std::cos(angle), height, across * std::sin(angle)) + 0.5F * (jitter - 0.5F));
}

}  // namespace

Puff::Puff()
    : eddies_(Volume<vec3>::of([](const vec3& place) {
          return vec3(fractal_noise(place, 4, 3, 0.55F, 40), fractal_noise(place, 4, 3, 0.55F, 41),
                      fractal_noise(place, 4, 3, 0.55F, 42));
      })),
      billows_(Volume<float>::of([](const vec3& place) {
          const float large = cellular_noise(place, 6, 43);
          const float small = cellular_noise(place, 13, 44);
          return 0.45F - large * large - 0.45F * small * small;
      })) {}

void Puff::set_age(float age) {
    age_ = age;
    // It bursts out, and slows.
    const float progress = mix(age, 1 - (1 - age) * (1 - age), 0.7F);
    size_ = mix(0.98F, 1.2F, progress);
    thickness_ = 22 * std::exp(-2.3F * age) * fade(0.45F, 1.08F, age);
    depths_ = Volume<float>(-margin);
    add_ball(vec3(0), 0.38F);
    for (int lobe = 0; lobe < lobes; ++lobe) {
        const vec3 chance = random_triple({lobe, 0, 0}, 45);
        const vec3 start = spread_direction(lobe, lobes, random_triple({lobe, 0, 0}, 46));
        // As in a vortex ring, smoke wells up towards the viewer and the top, and turns under at the sides.
        const vec3 axis = glm::normalize(glm::cross(vec3(0, 0.6F, 0.8F), start));
        const vec3 centre = glm::angleAxis(0.3F * progress, axis) * start * mix(0.34F, 0.52F, chance.x);
        const float radius = mix(0.15F, 0.27F, chance.y);
        const glm::quat roll = glm::angleAxis(mix(2.0F, 3.2F, chance.z) * progress, axis);
        add_ball(centre, radius);
        for (int bud = 0; bud < buds_on_lobe; ++bud) {
            const vec3 way = roll * spread_direction(bud, buds_on_lobe, random_triple({lobe, bud, 0}, 47));
            add_ball(centre + way * radius * 0.8F, radius * mix(0.3F, 0.58F, random_triple({lobe, bud, 0}, 48).x));
        }
    }
}

float Puff::density(const vec3& place) const {
    const vec3 unscaled = place / size_;
    if (glm::dot(unscaled, unscaled) > 1) return 0;
    const vec3 eddy = eddies_.at(unscaled * 0.42F + vec3(0, -0.1F, -0.14F) * age_);
    const vec3 stirred = unscaled + eddy * (0.025F + 0.09F * age_);
    const float depth = depths_.at(stirred * 0.5F);
    if (depth <= -0.9F * margin) return 0;
    const float billow = billows_.at(stirred * 0.85F - vec3(0, 0.1F, 0.2F) * age_);
    const float grain = eddies_.at(stirred * 1.1F + vec3(0, 0, -0.15F) * age_).x;
    const float inside = depth + billow * mix(0.06F, 0.1F, age_) + grain * mix(0.012F, 0.05F, age_);
    const float softness = mix(0.025F, 0.045F, age_);
    // A thin veil hangs round the lobes, so that puffs that overlap show no outlines.
    const float veil = smoothstep(-0.12F, 0.06F, inside);
    const float body = 0.88F * smoothstep(-softness, softness, inside - 0.1F * age_ * age_) + 0.12F * veil * veil;
    const float holes = smoothstep(-1.3F + 1.3F * age_, -0.4F + 1.3F * age_, 0.6F * eddy.z + billow + 0.4F * grain);
    // Seen from the front, the rim is thinner than the middle.
    const float rim = fade(0.3F, 1.02F, glm::length(vec2(unscaled)));
    return thickness_ * body * holes * rim * fade(0.84F, 0.96F, glm::length(place));
}

void Puff::add_ball(const vec3& centre, float radius) {
    constexpr float nodes_in_unit = 0.5F * Volume<float>::side;
    const glm::ivec3 first(glm::ceil((centre - radius - margin) * nodes_in_unit));
    const glm::ivec3 last(glm::floor((centre + radius + margin) * nodes_in_unit));
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                float& depth = depths_.node(x, y, z);
                depth = std::max(depth, radius - glm::distance(vec3(x, y, z) / nodes_in_unit, centre));
            }
        }
    }
}

}  // namespace rparticle::starter
