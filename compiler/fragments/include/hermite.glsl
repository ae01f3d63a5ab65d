// A cubic from `a` to `b`, that leaves and arrives with the given slopes. Before its start it is straight.
struct Hermite {
    vec3 a;
    vec3 leaving;
    vec3 b;
    vec3 arriving;
};

vec3 hermite_point(Hermite h, float t) {
    if (t < 0.0) return h.a + h.leaving * t;
    float s = 1.0 - t;
    return mix(h.a, h.b, t * t * (3.0 - 2.0 * t)) + (h.leaving * s - h.arriving * t) * (t * s);
}

vec3 hermite_slope(Hermite h, float t) {
    t = max(t, 0.0);
    float s = 1.0 - t;
    return (h.b - h.a) * (6.0 * t * s) + h.leaving * (s * (1.0 - 3.0 * t)) + h.arriving * (t * (3.0 * t - 2.0));
}
