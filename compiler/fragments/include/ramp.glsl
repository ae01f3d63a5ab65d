// How far `t` is through the stretch between two keys, given where it starts and one over its length.
float ramp_blend(float t, float start, float steepness) {
    return clamp((t - start) * steepness, 0.0, 1.0);
}

float ramp_ease(float blend) {
    return blend * blend * (3.0 - 2.0 * blend);
}

// What the tangents at both ends of a stretch add to an eased blend, each for a rise of 1 over the stretch.
float ramp_leaving(float blend) {
    return blend * (1.0 - blend) * (1.0 - blend);
}

float ramp_arriving(float blend) {
    return blend * blend * (blend - 1.0);
}
