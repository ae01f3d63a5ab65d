// How far `t` is through the stretch between two keys, given where it starts and one over its length.
float ramp_blend(float t, float start, float steepness) {
    return clamp((t - start) * steepness, 0.0, 1.0);
}
