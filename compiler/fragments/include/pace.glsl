// A factor on a particle's own velocity, which lasts for one step. A system that has none stores none.
#define HAS_PACE

float step_pace = 1.0;

// For a field. The factor is divided out again in the next step, so it stops short of zero.
void scale_speed(Step step, float factor) {
    step_pace = clamp(step_pace * mix(1.0, factor, step.share), 1e-4, 1e4);
}
