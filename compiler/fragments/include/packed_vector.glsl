// A vector in one word: an exponent of five bits, then three signed numbers of nine. Zero stays zero.
float packed_unit(uint word) {
    return uintBitsToFloat(((word >> 27) + 105u) << 23);
}

uint pack_vector(vec3 v) {
    uint word = (clamp(floatBitsToUint(max(abs(v.x), max(abs(v.y), abs(v.z)))) >> 23, 112u, 143u) - 112u) << 27;
    uvec3 parts = uvec3(ivec3(clamp(round(v / packed_unit(word)), -255.0, 255.0))) & 511u;
    return word | parts.x << 18 | parts.y << 9 | parts.z;
}

vec3 unpack_vector(uint word) {
    return vec3(ivec3(word << 5, word << 14, word << 23) >> 23) * packed_unit(word);
}
