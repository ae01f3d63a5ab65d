#version 450
#extension GL_GOOGLE_include_directive : require
// One work group an instance. Writes its epoch and its number of lights for the host, then their words.
#include "work_group.glsl"

layout(std430, set = 3, binding = 0) writeonly buffer Lights { uint light_words[]; };

layout(push_constant) uniform LightConstants {
    uint list_at;
    uint limit;
    uint word;
    uint particle_words;
    uint spans_at;
} job;

const uint LIGHT_WORDS = 7u;

void main() {
    uint instance = gl_WorkGroupID.x, living = SPAN(instance, SPAN_COUNT), count = min(living, job.limit);
    uint at = job.list_at + instance * (2u + job.limit * LIGHT_WORDS);
    if (gl_LocalInvocationID.x == 0u) {
        light_words[at] = RING(instance, RING_EPOCH);
        light_words[at + 1u] = count;
    }
    for (uint i = gl_LocalInvocationID.x; i < count * LIGHT_WORDS; i += PAGE_LANES) {
        uint address = particle_address(instance, living - 1u - i / LIGHT_WORDS, job.particle_words);
        uint word = i % LIGHT_WORDS;
        light_words[at + 2u + i] = particle_words[address + (word < 3u ? word : job.word + word - 3u) * PAGE_LANES];
    }
}
