#version 450
#extension GL_GOOGLE_include_directive : require
// One lane a particle. Widens its instance's box by its position and the extent in the outbox.
#include "primitive.glsl"
#include "boxes.glsl"

shared uint keys[BOX_WORDS];

void main() {
    Group group = load_group(GROUP_INDEX);
    uint lane = gl_LocalInvocationID.x, at = page_address(group.page, lane, job.particle_words);
    if (lane < BOX_WORDS) keys[lane] = 0u;
    barrier();
    if (in_use(group, lane)) {
        vec3 place = uintBitsToFloat(
            uvec3(particle_words[at], particle_words[at + PAGE_LANES], particle_words[at + 2u * PAGE_LANES]));
        if (job.is_local != 0u) {
            uint pose = group.instance * job.record_words + RECORD_POSE_END;
            vec3 axis = record_vector(pose + 4u), once = cross(axis, place);
            place += 2.0 * (cross(axis, once) + uintBitsToFloat(instance_words[pose + 7u]) * once);
            place = record_vector(pose) + place * uintBitsToFloat(instance_words[pose + 3u]);
        }
        float extent = uintBitsToFloat(outbox_words[page_address(GROUP_INDEX, lane, 1u)]);
        for (uint i = 0u; i < BOX_WORDS; ++i) {
            float bound = (i < 3u ? -place[i] : place[i - 3u]) + extent;
            if (!isnan(bound)) atomicMax(keys[i], key_of_bound(min(bound, 1e18)));
        }
    }
    barrier();
    if (lane < BOX_WORDS) atomicMax(inbox_words[job.boxes_at + group.instance * BOX_WORDS + lane], keys[lane]);
}
