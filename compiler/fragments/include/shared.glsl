// The tables that properties such as meshes are baked to. Such a property is its table's address.
#include "binding.glsl"

float shared_float(uint at) {
    return uintBitsToFloat(shared_words[at]);
}

vec3 shared_vec3(uint at) {
    return vec3(shared_float(at), shared_float(at + 1u), shared_float(at + 2u));
}

// A table of `count` + 1 rising shares, from 0 to 1, cuts that range into `count` parts. Returns the part that `u` is
// in, and how far through it.
uint find_part(uint at, uint count, float u, out float within) {
    uint low = 0u, high = count;
    while (high - low > 1u) {
        uint middle = (low + high) >> 1;
        bool early = shared_float(at + middle) <= u;
        low = early ? middle : low;
        high = early ? high : middle;
    }
    float start = shared_float(at + low);
    within = clamp((u - start) / max(shared_float(at + low + 1u) - start, 1e-30), 0.0, 1.0);
    return low;
}

// A list of numbers or points: its length, then its items. An item past the end is zero.
uint list_size(uint list) {
    return shared_words[list];
}

float list_number(uint list, uint index) {
    return index < list_size(list) ? shared_float(list + 1u + index) : 0.0;
}

vec3 list_point(uint list, uint index) {
    return index < list_size(list) ? shared_vec3(list + 1u + 3u * index) : vec3(0.0);
}
