// A ramp in the table: the number of stretches, then for each key its t, its stretch's steepness and four values.
#include "ramp.glsl"
#include "table.glsl"

vec4 table_ramp(uint at, float t) {
    const uint KEY_WORDS = 6u;
    uint low = 0u, high = table_words[at];
    while (high - low > 1u) {
        uint middle = (low + high) >> 1;
        if (table_float(at + 1u + middle * KEY_WORDS) < t) low = middle; else high = middle;
    }
    uint key = at + 1u + low * KEY_WORDS;
    float blend = ramp_blend(t, table_float(key), table_float(key + 1u));
    return mix(table_vec4(key + 2u), table_vec4(key + KEY_WORDS + 2u), blend);
}
