#include "cpu/crowd.h"

#include "core/ring.h"

namespace rparticle::runtime {
namespace {

using rpfx::page_lanes;

/// How far ahead a stored position is: `offset`, plus its product with `slope`.
struct DepthPlane {
    std::array<float, 3> slope{};
    float offset = 0;
    float rewind = 0;

    DepthPlane() = default;
    DepthPlane(const rpfx::InstanceHeader& header, const Sight& sight, bool is_local)
        : slope(sight.forward), rewind(header.rewind) {
        rpfx::Pose inverse = header.pose_end;
        inverse.rotation[3] = -inverse.rotation[3];
        if (is_local) slope = vector_from(inverse, sight.forward);
        for (size_t i = 0; i < 3; ++i)
            offset += sight.forward[i] * (header.origin[i] - sight.eye[i] + (is_local ? inverse.position[i] : 0));
    }

    /// For one lane of three rows.
    [[nodiscard]] float product(const uint32_t* words) const {
        return slope[0] * std::bit_cast<float>(words[0]) + slope[1] * std::bit_cast<float>(words[page_lanes]) +
               slope[2] * std::bit_cast<float>(words[size_t{2} * page_lanes]);
    }
};

uint32_t depth_key(float depth) {
    const auto bits = std::bit_cast<uint32_t>(depth);
    return bits ^ (((bits >> 31) - 1) >> 1);
}

}  // namespace

void Crowd::find_keys(const rpfx::Sort& sort, const Sight& sight, uint32_t* keys) const {
    DepthPlane plane;
    for (size_t index = 0; index < groups.size(); ++index, keys += page_lanes) {
        const rpfx::Group& group = groups[index];
        if (sort.kind() == rpfx::SortKind::Strips) {
            std::copy_n(row(group, sort.key_word()), page_lanes, keys);
            continue;
        }
        if (index == 0 || group.instance != groups[index - 1].instance)
            plane = {pool.drawn_header(group.instance), sight, system.is_local()};
        std::array<float, page_lanes> depths;
        const uint32_t* positions = row(group, 0);
        for (size_t lane = 0; lane < page_lanes; ++lane) depths[lane] = plane.product(positions + lane) + plane.offset;
        if (sort.motion_word() >= 0 && plane.rewind > 0) {
            const uint32_t* motions = row(group, sort.motion_word());
            for (size_t lane = 0; lane < page_lanes; ++lane)
                depths[lane] -= plane.product(motions + lane) * plane.rewind;
        }
        for (size_t lane = 0; lane < page_lanes; ++lane) keys[lane] = depth_key(depths[lane]);
    }
}

Crowd gather_crowd(const Pool& pool, uint32_t system, const ParticleView& view, rpfx::Group* page_table) {
    rpfx::Group* end = page_table;
    for (uint32_t slot = 0; slot < pool.used_slots(); ++slot) {
        const rpfx::Ring& ring = view.rings[slot];
        if (!pool.is_drawn(slot) || ring.epoch != pool.epoch(slot)) continue;
        end = list_pages(end, slot, ring, 0, ring.count);
    }
    return {pool, pool.asset().system(system), view, {page_table, end}};
}

}  // namespace rparticle::runtime
