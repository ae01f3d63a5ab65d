// The tables of the emitters whose births are bodies. fragments/include/spring_body.glsl and rig.glsl give their forms.
#pragma once

#include <glm/vec4.hpp>

#include "document/effect.h"
#include "resources/bakers.h"

namespace rparticle {

inline constexpr size_t max_body_points = 1 << 18;

/// Of a property that takes only constants, with one number standing for all four.
inline glm::dvec4 constant_of(const Property& property) {
    const Numbers& numbers = property.value.constant;
    return property.value.width == 1 ? glm::dvec4(numbers[0])
                                     : glm::dvec4(numbers[0], numbers[1], numbers[2], numbers[3]);
}

/// Whether a spring body's table needs the faces that cracks lay bare.
bool can_break(const Node& emitter);

/// `model` is that of a soft mesh. Empty after a fault, which is then in `problem`.
Table bake_spring_body(const Node& emitter, const Mesh* model, std::string& problem);
Table bake_rig(const Node& emitter);
Table bake_chain(const Node& emitter);

}  // namespace rparticle
