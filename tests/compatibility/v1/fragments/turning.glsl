vec3 on_circle(float turns) {
    return vec3(cos(radians(360.0 * turns)), 0.0, sin(radians(360.0 * turns)));
}
