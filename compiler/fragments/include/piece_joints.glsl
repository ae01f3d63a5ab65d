// Joints. Each holds two pieces together at a pivot, and keeps three angles between them within ranges.
#include "piece_work.glsl"

#if defined(SOLVING) && defined(HAS_JOINTS)
// The joints that a piece works out, from one type up to another.
uvec2 joints_of(uint work, uint first_type, uint end_type) {
    uint rig = WORK(work, ROW_RIG), part = WORK(work, ROW_PART);
    return rig == NOBODY ? uvec2(0u) : uvec2(first_joint(rig, part, first_type), first_joint(rig, part, end_type));
}

uint other_end(uint joint) {
    return work_of(my_index + shared_words[joint + JOINT_OTHER] - WORK(my_work, ROW_PART));
}

bool holds_to(uint work, uint other) {
    uvec2 joints = joints_of(work, 0u, JOINT_TYPES);
    bool is_found = false;
    for (uint whole = ~WORK(work, ROW_BROKEN); joints.x < joints.y; joints.x += JOINT_WORDS, whole >>= 1)
        is_found = any(bvec2(is_found, all(bvec2(shared_words[joints.x + JOINT_OTHER] == WORK(other, ROW_PART), (whole & 1u) != 0u))));
    return is_found;
}

// Those that are pass through each other.
bool are_joined(uint other) {
    if (WORK(other, ROW_FAMILY) != WORK(my_work, ROW_FAMILY)) return false;
    return any(bvec2(holds_to(my_work, other), holds_to(other, my_work)));
}

void count_joints() {
    uvec2 joints = joints_of(my_work, 0u, JOINT_TYPES);
    for (uint whole = ~WORK(my_work, ROW_BROKEN); joints.x < joints.y; joints.x += JOINT_WORDS, whole >>= 1) {
        if ((whole & 1u) == 0u) continue;
        atomicAdd(WORK(my_work, ROW_CROWDING), 2u);
        atomicAdd(WORK(other_end(joints.x), ROW_CROWDING), 2u);
    }
}

struct End {
    vec3 arm;
    vec4 frame;
    vec3 velocity;  // at the pivot
    vec3 whirl;
    mat3 gyre;  // with its lightness
};

End end_of(uint work, vec3 pivot, vec4 frame, float lightness) {
    vec4 turn = work_vec4(work, ROW_TURN);
    mat3 axes = quaternion_axes(turn);
    vec3 arm = axes * pivot, whirl = work_vec3(work, ROW_WHIRL), gyre = work_vec3(work, ROW_GYRE) * lightness;
    return End(arm, turn_after(turn, frame), work_vec3(work, ROW_VELOCITY) + cross(whirl, arm), whirl,
               mat3(axes[0] * gyre.x, axes[1] * gyre.y, axes[2] * gyre.z) * transpose(axes));
}

// Each of the columns, crossed from the left.
mat3 crossed(vec3 v, mat3 m) {
    return mat3(cross(v, m[0]), cross(v, m[1]), cross(v, m[2]));
}

mat3 inverse_of_symmetric(mat3 m) {
    mat3 minors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return minors * (1.0 / max(dot(m[0], minors[0]), 1e-30));
}

// How the piece is turned against the other about three axes, and how far to either side it may be.
struct Angles {
    mat3 axes;
    vec3 values;
    vec3 ranges;
};

Angles angles_of(uint type, uint joint, vec4 own_frame, vec4 other_frame) {
    vec4 relative = turn_after(turn_back(other_frame), own_frame);
    relative *= relative.w < 0.0 ? -1.0 : 1.0;
    mat3 axes = quaternion_axes(other_frame);
    if (type == FIXED_JOINT) return Angles(axes, 2.0 * relative.xyz, vec3(0.0));
    vec3 own_axis = turned_by(own_frame, vec3(1.0, 0.0, 0.0)), swung = cross(axes[0], own_axis);
    float twist = 2.0 * atan(relative.x, relative.w + 1e-12), range = shared_float(joint + JOINT_RANGE);
    if (type == HINGE_JOINT) return Angles(axes, vec3(twist, dot(swung, axes[1]), dot(swung, axes[2])), vec3(range, 0.0, 0.0));
    vec3 between = direction_or(axes[0] + own_axis, axes[2]), swing_axis = dot(swung, swung) > 1e-10 ? normalize(swung) : axes[1];
    return Angles(mat3(between, swing_axis, cross(between, swing_axis)), vec3(twist, atan(length(swung), dot(axes[0], own_axis) + 1e-12), 0.0),
                  vec3(range, shared_float(joint + JOINT_SWING), 1e9));
}

// Friction slows the axis, and then its speed is kept within bounds.
float hold_axis(float speed, float response, float friction, float lowest, float highest) {
    return (clamp(speed - clamp(speed, -friction * response, friction * response), lowest, highest) - speed) / response;
}

// The impulses about the axes. `response` is for a pivot that is held meanwhile.
vec3 hold_angles(Angles angles, vec3 speeds, mat3 response, float friction) {
    vec3 below = angles.ranges + angles.values, above = angles.ranges - angles.values;
    vec3 lowest = -max(below, below * firmness) / substep_seconds(), highest = max(above, above * firmness) / substep_seconds();
    lowest = mix(lowest, angles.values * (-firmness / substep_seconds()), equal(angles.ranges, vec3(0.0)));
    highest = mix(highest, lowest, equal(angles.ranges, vec3(0.0)));
    vec3 impulses = vec3(0.0);
    for (int round = 0; round < (response[0].x > 0.0 ? 3 : 0); ++round) {
        impulses.z = hold_axis(speeds.z + dot(response[2].xy, impulses.xy), response[2].z, friction, lowest.z, highest.z);
        impulses.y = hold_axis(speeds.y + dot(response[1].xz, impulses.xz), response[1].y, friction, lowest.y, highest.y);
        impulses.x = hold_axis(speeds.x + dot(response[0].yz, impulses.yz), response[0].x, friction, lowest.x, highest.x);
    }
    return impulses;
}

void hold_joint(uint type, uint joint, uint bit, inout Wrench sum) {
    uint other = other_end(joint);
    vec2 lightness = vec2(shared_lightness(my_work), shared_lightness(other));
    if (any(bvec3(lightness == vec2(0.0), WORK(other, ROW_IS_GONE) != 0u, (WORK(my_work, ROW_BROKEN) & bit) != 0u))) return;
    // Reckoned for a joint of one kilogram, so that no product leaves the range of a float.
    float h = substep_seconds(), mass = 1.0 / (lightness.x + lightness.y), scale = work_float(my_work, ROW_SCALE);
    End own = end_of(my_work, shared_vec3(joint + JOINT_PIVOT) * scale, shared_vec4(joint + JOINT_FRAME), lightness.x * mass);
    End far = end_of(other, shared_vec3(joint + JOINT_OTHER_PIVOT) * scale, shared_vec4(joint + JOINT_OTHER_FRAME), lightness.y * mass);
    vec3 apart = (work_vec3(my_work, ROW_START) - work_vec3(other, ROW_START)) + (work_vec3(my_work, ROW_MOVED) - work_vec3(other, ROW_MOVED));
    vec3 wanted = far.velocity - own.velocity - (apart + own.arm - far.arm) * (firmness / h);

    // What a torque does at the pivot, the impulse that it takes to move the pivot, and so what a torque does if that is held.
    mat3 own_drag = crossed(-own.arm, own.gyre), far_drag = crossed(-far.arm, far.gyre), drag = own_drag + far_drag;
    mat3 pivot_mass = inverse_of_symmetric(mat3(1.0) + crossed(-own.arm, transpose(own_drag)) + crossed(-far.arm, transpose(far_drag)));
    Angles angles = angles_of(type, joint, own.frame, far.frame);
    mat3 drags = drag * angles.axes, response = transpose(angles.axes) * ((own.gyre + far.gyre) * angles.axes) - transpose(drags) * (pivot_mass * drags);
    vec3 speeds = (own.whirl - far.whirl) * angles.axes + (pivot_mass * wanted) * drags;
    vec3 impulses = type == FIXED_JOINT ? inverse_of_symmetric(response * (1.0 / response[0].x)) * (-speeds - angles.values * (firmness / h)) / response[0].x
                                        : hold_angles(angles, speeds, response, shared_float(joint + JOINT_FRICTION) * h / mass);
    Wrench wrench = Wrench(pivot_mass * (wanted - drags * impulses) * mass, angles.axes * impulses * mass);

#if defined(JOINTS_BREAK_BY_LOAD) || defined(JOINTS_BREAK_BY_TORQUE)
    float load = length(wrench.force) / h;
    if (any(bvec2(load > shared_float(joint + JOINT_BREAK_LOAD), length(wrench.torque) / h > shared_float(joint + JOINT_BREAK_TORQUE)))) {
        WORK(my_work, ROW_BROKEN) |= bit;
        WORK(my_work, ROW_BREAKS) += 1u;
        put_vec4(my_work, ROW_BREAK, vec4(own.arm, load));
        return;
    }
#endif
    sum = Wrench(sum.force + wrench.force, sum.torque + cross(own.arm, wrench.force) + wrench.torque);
    push_other(other, yields_of(other), far.arm, wrench);
}

void hold_joints_of_type(uint type, inout uint bit, inout Wrench sum) {
    for (uvec2 joints = joints_of(my_work, type, type + 1u); joints.x < joints.y; joints.x += JOINT_WORDS, bit <<= 1)
        hold_joint(type, joints.x, bit, sum);
}

void hold_joints(inout Wrench sum) {
    uint bit = 1u;
#ifdef JOINED_BY_BALL
    hold_joints_of_type(BALL_JOINT, bit, sum);
#endif
#ifdef JOINED_BY_HINGE
    hold_joints_of_type(HINGE_JOINT, bit, sum);
#endif
#ifdef JOINED_BY_FIXED
    hold_joints_of_type(FIXED_JOINT, bit, sum);
#endif
}
#elif defined(SOLVING)
bool are_joined(uint other) {
    return false;
}
#endif
