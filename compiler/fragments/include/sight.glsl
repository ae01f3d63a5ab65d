// How a vertex stage's view sees a point.
#include "direction.glsl"

vec3 sight_to(View view, vec3 point) {
    return view.perspective ? direction_or(point - view.eye, view.forward) : view.forward;
}

// The metres that a pixel is wide there.
float pixel_width_at(View view, vec3 point) {
    return view.pixel * (view.perspective ? max(dot(point - view.eye, view.forward), 0.0) : 1.0);
}

// To the right of a way that is seen pointing up. The nudge keeps it steady when the way is zero, or along the sight.
vec3 beside(View view, vec3 sight, vec3 way) {
    return direction_or(cross(sight, way + view.up * (1e-5 + 1e-5 * length(way))), view.right);
}
