// Frames of reference. Particles live in world space, measured from the instance's origin.
#include "effect.glsl"

struct Frame {
    vec3 origin;
    mat3 axes;
    float scale;
};

vec3 vector_from(Frame frame, vec3 local) {
    return frame.axes * local * frame.scale;
}

vec3 point_from(Frame frame, vec3 local) {
    return frame.origin + vector_from(frame, local);
}

vec3 point_into(Frame frame, vec3 point) {
    return (point - frame.origin) * (frame.axes * (1.0 / frame.scale));
}

mat3 quaternion_axes(vec4 q) {
    vec3 twice = q.xyz * (2.0 / dot(q, q)), squares = q.xyz * twice, crossed = q.yzx * twice.zxy, turned = q.w * twice;
    return mat3(1.0 - squares.y - squares.z, crossed.z + turned.z, crossed.y - turned.y,
                crossed.z - turned.z, 1.0 - squares.x - squares.z, crossed.x + turned.x,
                crossed.y + turned.y, crossed.x - turned.x, 1.0 - squares.x - squares.y);
}

// Degrees about the fixed X, then Y, then Z axis.
mat3 euler_axes(vec3 degrees) {
    float x = degrees.x * radians(1.0), y = degrees.y * radians(1.0), z = degrees.z * radians(1.0);
    float cx = cos(x), sx = sin(x), cy = cos(y), sy = sin(y), cz = cos(z), sz = sin(z);
    return mat3(cy * cz, cy * sz, -sy,
                sx * sy * cz - cx * sz, sx * sy * sz + cx * cz, sx * cy,
                cx * sy * cz + sx * sz, cx * sy * sz - sx * cz, cx * cy);
}

Frame world_frame() {
    return Frame(-record_vec3(RECORD_ORIGIN), mat3(1.0), 1.0);
}

// Where the game has put the effect, at the end of the step.
Frame effect_frame() {
    vec4 place = record_vec4(RECORD_POSE_END);
    return Frame(place.xyz, quaternion_axes(record_vec4(RECORD_POSE_END + 4u)), place.w);
}

// The same, some fraction of the way through the step.
Frame effect_frame_at(float fraction) {
    vec4 start = record_vec4(RECORD_POSE_START), place = start + (record_vec4(RECORD_POSE_END) - start) * fraction;
    vec4 from = record_vec4(RECORD_POSE_START + 4u), to = record_vec4(RECORD_POSE_END + 4u);
    to *= dot(from, to) < 0.0 ? -1.0 : 1.0;
    return Frame(place.xyz, quaternion_axes(from + (to - from) * fraction), place.w);
}
