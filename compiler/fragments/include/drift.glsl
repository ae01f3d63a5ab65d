// Motion on top of a particle's own velocity, which lasts for one step. A system that has none stores none.
#define HAS_DRIFT

vec3 step_drift = vec3(0.0);

// For a field: moves the particle by `way` in the course of this step. Colliders still stop it.
void add_drift(Step step, vec3 way) {
    step_drift += way * (step.share / max(step.seconds, 1e-3 * step_seconds()));
}
