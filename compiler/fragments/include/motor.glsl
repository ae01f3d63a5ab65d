// How a creature gets from the velocity that it has towards the one that it wants.
#include "direction.glsl"

// The limits of one step. `ease` is the share of the difference that it would take.
struct Motor {
    float ease;
    float least_speed;
    float top_speed;
    float turn;
    float pitch;
    float change;
};

float pitch_of(vec3 direction) {
    return atan(direction.y, length(direction.xz) + 1e-12);
}

// It turns about the upright, so that it never loops or flies on its back.
vec3 steered(Motor motor, vec3 velocity, vec3 heading, vec3 wanted) {
    vec3 level = direction_or(vec3(heading.x, 0.0, heading.z), vec3(0.0, 0.0, 1.0)), left = vec3(level.z, 0.0, -level.x);
    vec3 aim = direction_or(wanted, heading);
    float pitch = pitch_of(heading);
    vec3 turn = vec3(atan(dot(aim, left), dot(aim, level) + 1e-6), clamp(pitch_of(aim), -motor.pitch, motor.pitch) - pitch, 0.0);
    turn = limited(turn * motor.ease, motor.turn);
    vec3 direction = (level * cos(turn.x) + left * sin(turn.x)) * cos(pitch + turn.y) + vec3(0.0, sin(pitch + turn.y), 0.0);
    float speed = min(mix(length(velocity), clamp(length(wanted), motor.least_speed, motor.top_speed), motor.ease), motor.top_speed);
    return velocity + limited(direction * speed - velocity, motor.change);
}
