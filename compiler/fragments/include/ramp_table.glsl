// A ramp in the table: the number of keys, then for each its t, its stretch's steepness, and the four terms of a cubic.
#include "ramp.glsl"
#include "table.glsl"

const uint RAMP_KEY_WORDS = 18u;

uint find_key(uint at, float t) {
    uint low = 0u, high = table_words[at];
    while (high - low > 1u) {
        uint middle = (low + high) >> 1;
        if (table_float(at + 1u + middle * RAMP_KEY_WORDS) <= t) low = middle; else high = middle;
    }
    return at + 1u + low * RAMP_KEY_WORDS;
}

vec4 table_straight_ramp(uint at, float t) {
    uint key = find_key(at, t);
    return table_vec4(key + 2u) + table_vec4(key + 6u) * ramp_blend(t, table_float(key), table_float(key + 1u));
}

vec4 table_ramp(uint at, float t) {
    uint key = find_key(at, t);
    float s = ramp_blend(t, table_float(key), table_float(key + 1u));
    return table_vec4(key + 2u) + (table_vec4(key + 6u) + (table_vec4(key + 10u) + table_vec4(key + 14u) * s) * s) * s;
}
