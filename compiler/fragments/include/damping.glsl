// The exact solution over a step; see Step. For weak damping the closed forms cancel badly, so a series stands in.
vec3 damped_weights(float damping, float seconds) {
    float x = damping * seconds;
    float second = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x * (1.0 / 720.0))));
    float first = 1.0 - x * second, kept = 1.0 - x * first;
    if (x > 0.25) {
        kept = exp(-x);
        first = (1.0 - kept) / x;
        second = (1.0 - first) / x;
    }
    return vec3(kept, first * seconds, second * seconds * seconds);
}

// For a field: brings the particle to a velocity, as dv/dt = -strength (v - wind).
void add_drag(inout Step step, float strength, vec3 wind) {
    step.acceleration += wind * strength;
    step.blown += wind * (strength * step.share);
    step.damping += strength * step.share;
    step.weights = damped_weights(step.damping, step.seconds);
}
