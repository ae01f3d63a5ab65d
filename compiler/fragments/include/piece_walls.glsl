// A piece feels for the colliders with the sweeps that particles use. Probes first find up to three directions in which
// a collider is near; for each, the corners that face it are then swept that way, to make a patch.
#include "piece_patches.glsl"

#ifdef SOLVING
struct Leads {
    uint count;
    mat3 normals;
    Touch nearest;
    // Where a ball inside the piece comes nearest, which finds the collider's edges; and its gap.
    vec4 inner;
};

// The first probe is round the whole piece. Two more slide the inner ball towards what that has found. The rest go from
// the middle to the corners of its box.
Leads find_leads(Particle p, uint collider, Piece piece, vec3 start, vec3 way, float margin) {
    float bounding = length(piece.core) + piece.radius, inner_radius = max(piece.radius, 0.5 * thickness_of(piece.core, piece.radius));
    vec3 room = piece.core + piece.radius - inner_radius, inner = vec3(0.0);
    Leads leads = Leads(0u, mat3(0.0), no_touch, vec4(0.0, 0.0, 0.0, no_gap));
    uint probes = 11u;
    for (uint probe = 0u; probe < probes; ++probe) {
        bool is_wide = probe < 3u;
        uint nth = probe - 3u;
        vec3 corner = piece.axes * ((piece.core + piece.radius) * (vec3(ivec3(uvec3(nth >> 1, nth, nth >> 2) & 1u)) * 2.0 - 1.0));
        vec3 tip = corner + way + with_length(corner, margin);
        Touch touch = feel(p, collider, start + (is_wide ? inner : vec3(0.0)), start + (is_wide ? inner + way : tip), is_wide ? bounding + margin : 0.0);
        if (probe == 0u && (!touch.is_found || touch.is_endless)) probes = 0u;
        if (!touch.is_found) continue;
        if (is_wide) {
            leads = Leads(1u, mat3(touch.normal, vec3(0.0), vec3(0.0)), touch, vec4(inner - touch.normal * inner_radius, touch.height - inner_radius));
            inner = piece.axes * clamp((inner - touch.normal * touch.height) * piece.axes, -room, room);
        } else if (all(bvec2(leads.count < 3u, all(lessThan(touch.normal * leads.normals, vec3(0.9)))))) {
            leads.normals = mat3(leads.normals[0], leads.count == 1u ? touch.normal : leads.normals[1], leads.count == 2u ? touch.normal : vec3(0.0));
            ++leads.count;
        }
    }
    return leads;
}

// Opposite corners come first, since pressing at those settles the most.
mat4x3 corners_towards(Piece piece, vec3 normal) {
    mat3 face = is_box(piece) ? face_towards(piece, -normal) : mat3(-normal * piece.radius, piece.axes[1] * piece.core.y, vec3(0.0));
    return mat4x3(face[0] + face[1] + face[2], face[0] - face[1] - face[2], face[0] + face[1] - face[2], face[0] - face[1] + face[2]);
}

// `surface` gets the touch of the deepest corner.
vec4 sweep_corners(Particle p, uint collider, Piece piece, vec3 start, Patch touch, float reach, inout Touch surface) {
    vec4 gaps = vec4(no_gap);
    float thickness = thickness_of(piece.core, piece.radius);
    for (uint nth = 0u; nth < (is_box(piece) ? 4u : piece.core.y > 0.0 ? 2u : 1u); ++nth) {
        bvec4 is_this = equal(uvec4(nth), uvec4(0u, 1u, 2u, 3u));
        // It starts well inside, clear of any other surface that the piece is against.
        vec3 corner = touch.points * vec4(is_this), from = 0.9 * corner + touch.normal * (0.5 * thickness);
        Touch found = feel(p, collider, start + from, start + corner - touch.normal * reach, 0.0);
        float facing = dot(found.normal, touch.normal), gap = (found.height + dot(corner - from, found.normal)) / max(facing, 0.7);
        if (!found.is_found || facing < 0.7) continue;
        if (gap < least_of(gaps)) surface = found;
        gaps = mix(gaps, vec4(gap), is_this);
    }
    return gaps;
}

// It takes the place of the highest corner, unless the corners are as low themselves.
void add_inner_point(vec4 inner, float slack, inout Patch touch) {
    float highest = most_of(touch.gaps);
    if (highest < inner.w + slack) return;
    bvec4 is_highest = equal(touch.gaps, vec4(highest));
    bvec4 is_taken = bvec4(is_highest.x && !any(is_highest.yzw), is_highest.y && !any(is_highest.zw), is_highest.z && !is_highest.w, is_highest.w);
    touch.gaps = mix(touch.gaps, vec4(inner.w), is_taken);
    touch.points = mat4x3(is_taken.x ? inner.xyz : touch.points[0], is_taken.y ? inner.xyz : touch.points[1],
                          is_taken.z ? inner.xyz : touch.points[2], is_taken.w ? inner.xyz : touch.points[3]);
}

// Returns a number that stays the same for as long as the piece and its walls do.
float find_walls(Particle p, vec3 way, bool is_free) {
    vec3 start = work_vec3(my_work, ROW_START);
    Piece piece = piece_at(my_work, start);
    float thickness = thickness_of(piece.core, piece.radius), slack = 0.02 * thickness, setting = 0.0;
    float margin = 0.25 * thickness + 0.25 * length(way), sweep = min(length(piece.whirl) * step_seconds(), 1.0) * length(piece.core);
    uint count = 0u;
    for (uint collider = 0u; collider < (is_free ? COLLIDER_COUNT : 0u); ++collider) {
        Leads leads = find_leads(p, collider, piece, start, way, margin);
        for (uint lead = 0u; all(bvec2(lead < leads.count, count < MOST_WALLS)); ++lead) {
            vec3 normal = leads.normals * vec3(equal(uvec3(lead), uvec3(0u, 1u, 2u)));
            Patch touch = Patch(normal, corners_towards(piece, normal), vec4(0.0));
            Touch surface = leads.nearest;
            float reach = margin + sweep + max(dot(surface.velocity * step_seconds() - way, normal), 0.0);
            if (surface.is_endless) {
                touch.gaps = surface.height + normal * touch.points;
            } else {
                touch.gaps = sweep_corners(p, collider, piece, start, touch, reach + length(way), surface);
                if (lead == 0u) add_inner_point(leads.inner, slack, touch);
            }
            if (least_of(touch.gaps) > reach) continue;
            uint at = patch_at(FIRST_WALL + count++), key = 4u * collider + lead;
            vec3 slip;
            float depth = recall_patch(key, FIRST_WALL, MOST_WALLS, slip);
            vec3 arm = store_patch(at, touch, piece, Facing(key, surface.velocity, vec3(0.0), surface.friction, surface.restitution), slack, depth, slip);
            Response response = no_response;
            add_response(at, my_work, arm, work_float(my_work, ROW_LIGHTNESS), response);
            store_response(at, response);
            put_vec3(at, PATCH_OTHER_ARM, surface.velocity);
            WORK(at, PATCH_OTHER) = collider;
            setting += least_of(touch.gaps) + dot(normal, vec3(0.3, 0.5, 0.7)) + surface.friction + 1e3 * dot(surface.velocity, surface.velocity);
        }
    }
    WORK(my_work, ROW_WALL_COUNT) = count;
    return setting;
}

// Walls come last in a substep, and one after another, so they have the last word. `gyre` is in the system's space.
void press_walls(mat2x3 was, mat3 gyre, inout mat2x3 motion) {
    for (uint nth = 0u; nth < WORK(my_work, ROW_WALL_COUNT); ++nth) {
        uint at = patch_at(FIRST_WALL + nth);
        vec3 arm = work_vec3(at, PATCH_ARM), surface = work_vec3(at, PATCH_OTHER_ARM);
        Wrench wrench;
        if (!press_patch(at, mat2x3(was[0] + cross(was[1], arm) - surface, was[1]),
                         mat2x3(motion[0] + cross(motion[1], arm) - surface, motion[1]), wrench)) continue;
        motion += mat2x3(wrench.force, gyre * (cross(arm, wrench.force) + wrench.torque)) * work_float(my_work, ROW_LIGHTNESS);
        WORK(at, PATCH_PRESSED) = 1u;
    }
}

void note_wall_impacts(float least) {
    for (uint nth = 0u; nth < WORK(my_work, ROW_WALL_COUNT); ++nth) {
        uint at = patch_at(FIRST_WALL + nth);
        if (WORK(at, PATCH_PRESSED) == 0u) continue;
        note_impact(WORK(at, PATCH_OTHER), work_float(at, PATCH_SPEED), least, work_vec3(at, PATCH_NORMAL), work_vec3(at, PATCH_ARM));
    }
}
#endif
