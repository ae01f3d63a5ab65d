// Numbers in the system's table.
#include "binding.glsl"

float table_float(uint at) {
    return uintBitsToFloat(table_words[at]);
}

vec2 table_vec2(uint at) {
    return vec2(table_float(at), table_float(at + 1u));
}

vec3 table_vec3(uint at) {
    return vec3(table_float(at), table_float(at + 1u), table_float(at + 2u));
}

vec4 table_vec4(uint at) {
    return vec4(table_vec3(at), table_float(at + 3u));
}
