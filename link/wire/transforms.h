#pragma once

#include <rparticle/rparticle.h>

#include "link_generated.h"

namespace rparticle::link {

inline rplink::Transform to_wire(const rp_transform& given) {
    const auto& [at, turn, scale] = given;
    return {at[0], at[1], at[2], turn[0], turn[1], turn[2], turn[3], scale};
}

inline rp_transform from_wire(const rplink::Transform& sent) {
    return {{sent.x(), sent.y(), sent.z()}, {sent.qx(), sent.qy(), sent.qz(), sent.qw()}, sent.scale()};
}

}  // namespace rparticle::link
