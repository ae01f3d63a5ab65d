#include "targets/shader_layouts.h"

#include <cstddef>

#include "rpfx/streams.h"

// Of the struct that the enclosing scope calls Struct.
#define MEMBER(type, name) {#name, #type, offsetof(Struct, name)}

namespace rparticle {
namespace {

ShaderLayout group_layout() {
    using Struct = rpfx::Group;
    return {"group",
            sizeof(Struct),
            {MEMBER(uint, instance), MEMBER(uint, page), MEMBER(uint, lanes), MEMBER(uint, element)}};
}

ShaderLayout ring_layout() {
    using Struct = rpfx::Ring;
    return {"ring",
            sizeof(Struct),
            {MEMBER(uint, head), MEMBER(uint, count), MEMBER(uint, first_id), MEMBER(uint, born), MEMBER(uint, dropped),
             MEMBER(uint, first_page), MEMBER(uint, slots), MEMBER(uint, epoch), MEMBER(uint, inbox)}};
}

ShaderLayout queue_layout() {
    using Struct = rpfx::QueueHeader;
    return {"queue_header",
            sizeof(Struct),
            {MEMBER(uint, events), MEMBER(uint, births), MEMBER(uint, epoch), MEMBER(uint, delivered)}};
}

ShaderLayout game_event_layout() {
    using Struct = rpfx::GameEvent;
    return {"game_event",
            sizeof(Struct),
            {MEMBER(uint, earlier), MEMBER(vec3, position), MEMBER(vec3, velocity), MEMBER(vec3, normal),
             MEMBER(uint, particle), MEMBER(uint, steps), MEMBER(float, delay)}};
}

ShaderLayout pose_layout() {
    using Struct = rpfx::Pose;
    return {"pose", sizeof(Struct), {MEMBER(vec3, position), MEMBER(float, scale), MEMBER(vec4, rotation)}};
}

ShaderLayout instance_layout() {
    using Struct = rpfx::InstanceHeader;
    return {"instance_header",
            sizeof(Struct),
            {MEMBER(uint, flags),       MEMBER(uint, epoch),        MEMBER(uint, seed),        MEMBER(uint, steps),
             MEMBER(float, time_start), MEMBER(float, time_end),    MEMBER(float, restart),    MEMBER(float, emitting),
             MEMBER(vec3, origin),      MEMBER(float, duration),    MEMBER(pose, pose_start),  MEMBER(pose, pose_end),
             MEMBER(float, loop_start), MEMBER(float, outro_start), MEMBER(float, outro_end),  MEMBER(float, rewind),
             MEMBER(vec3, world),       MEMBER(float, detail),      MEMBER(uint, fired_after), MEMBER(vec3, spare)}};
}

}  // namespace

ShaderLayout view_constants_layout() {
    using Struct = rpfx::ViewConstants;
    return {"view_constants",
            sizeof(Struct),
            {MEMBER(mat4, clip_from_eye),
             MEMBER(mat4, shadow_from_eye),
             MEMBER(vec3, eye),
             MEMBER(float, perspective),
             MEMBER(vec3, right),
             MEMBER(float, pixel),
             MEMBER(vec3, up),
             MEMBER(uint, given),
             MEMBER(vec4, depth_terms),
             MEMBER(vec4, viewport),
             MEMBER(vec3, sun_direction),
             MEMBER(float, shadow_span),
             MEMBER(vec3, sun_color),
             MEMBER(uint, light_count),
             MEMBER(vec3, sky_color),
             MEMBER(float, fog_start),
             MEMBER(vec3, ground_color),
             MEMBER(float, fog_density),
             MEMBER(vec3, fog_color),
             MEMBER(uint, land_cells),
             MEMBER(vec4[64], lights)}};
}

ShaderLayout draw_constants_layout() {
    using Struct = rpfx::StreamConstants;
    return {"draw_constants",
            sizeof(Struct),
            {MEMBER(uint, order_at), MEMBER(uint, strips_at), MEMBER(uint, groups_at), MEMBER(uint, instances_at),
             MEMBER(uint, table_at), MEMBER(uint, particles_at), MEMBER(uint, spare_0), MEMBER(uint, spare_1)}};
}

std::vector<ShaderLayout> buffer_layouts() {
    return {group_layout(), instance_layout(), pose_layout(), ring_layout(), queue_layout(), game_event_layout()};
}

}  // namespace rparticle
