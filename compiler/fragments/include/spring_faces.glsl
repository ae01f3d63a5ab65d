// Contact between spring bodies. Each point's faces have a box in the grid. A point on the outside of a body tests its
// path against those whose boxes it meets, and keeps the face that is nearest and the one that it would hit first.
#include "spring_work.glsl"
#include "triangle.glsl"

#ifdef HAS_FACE_CONTACTS
// A point's crowding is the weight that all contacts put on it, in 256ths.
const uint ROW_START = FIRST_FACE_ROW, ROW_WAY = ROW_START + 3u, ROW_RADIUS = ROW_WAY + 3u, 
           ROW_TABLE = ROW_RADIUS + 1u, ROW_PART = ROW_TABLE + 1u, ROW_FACE_COUNT = ROW_PART + 1u,
           ROW_IS_OUTER = ROW_FACE_COUNT + 1u, ROW_CROWDING = ROW_IS_OUTER + 1u, ROW_PUSHED = ROW_CROWDING + 1u,
           ROW_CONTACT_COUNT = ROW_PUSHED + 3u, ROW_CONTACTS = ROW_CONTACT_COUNT + 1u;
// The hold is where the point is from the face while friction has it at rest.
const uint CONTACT_CORNERS = 0u, CONTACT_WEIGHTS = 3u, CONTACT_NORMAL = 6u, CONTACT_GAP = 9u, CONTACT_HOLD = 10u,
           CONTACT_MASS = 13u, CONTACT_YIELDS = 14u, CONTACT_SPEED = 17u, CONTACT_PRESSED = 18u, CONTACT_ROWS = 19u;
const uint SPRING_WORK_ROWS = ROW_CONTACTS + FACE_CONTACTS * CONTACT_ROWS;

uint contact_at(uint nth) {
    return my_work + (ROW_CONTACTS + nth * CONTACT_ROWS) * PAGE_LANES;
}

void prepare_faces(Particle p, vec3 start, vec3 way) {
    bool is_in_body = all(bvec2(p.maker != 0u, p.gone == 0u));
    bool is_outer = p.maker == 0u || p.broken != 0u || shared_words[p.body_table + BODY_IS_CLOSED] == 0u ||
                    point_vec3(p.body_table, p.part, POINT_NORMAL) != vec3(0.0);
    clear_grid(p.id - p.part);
    put_vec3(my_work, ROW_START, start);
    put_vec4(my_work, ROW_WAY, vec4(way, p.radius));
    WORK(my_work, ROW_TABLE) = p.body_table;
    WORK(my_work, ROW_PART) = p.part;
    WORK(my_work, ROW_FACE_COUNT) = is_in_body ? point_word(p.body_table, p.part, POINT_FACE_COUNTS) & 255u : 0u;
    WORK(my_work, ROW_IS_OUTER) = uint(all(bvec2(is_outer, p.gone == 0u)));
    WORK(my_work, ROW_CROWDING) = WORK(my_work, ROW_CONTACT_COUNT) = 0u;
    put_vec3(my_work, ROW_PUSHED, vec3(0.0));
}

// The work of the nth corner of a point's faces, or NOBODY if the face is torn there.
uint corner_work(uint index, uint work, uint nth) {
    uint part = WORK(work, ROW_PART);
    Corner corner = corner_of(WORK(work, ROW_TABLE), part, WORK(work, ROW_BROKEN), nth);
    uint found = work_of(index + corner.part - part);
    return any(bvec2(corner.is_torn, WORK(found, ROW_IS_OUTER) == 0u)) ? NOBODY : found;
}

// How far round the middle of its way a point looks.
float own_reach() {
    return 2.0 * work_float(my_work, ROW_RADIUS) + 0.75 * length(work_vec3(my_work, ROW_WAY));
}

void bound_faces() {
    vec3 start = work_vec3(my_work, ROW_START), end = start + work_vec3(my_work, ROW_WAY);
    vec3 lowest = min(start, end), highest = max(start, end);
    for (uint nth = 0u; nth < 3u * WORK(my_work, ROW_FACE_COUNT); ++nth) {
        uint corner = corner_work(my_index, my_work, nth);
        corner = corner == NOBODY ? my_work : corner;
        start = work_vec3(corner, ROW_START);
        end = start + work_vec3(corner, ROW_WAY);
        lowest = min(lowest, min(start, end));
        highest = max(highest, max(start, end));
    }
    vec3 size = highest - lowest;
    if (WORK(my_work, ROW_FACE_COUNT) > 0u)
        size_grid(0.5 * (lowest + highest), 0.5 * max(size.x, max(size.y, size.z)) + work_float(my_work, ROW_RADIUS));
#ifndef BODIES_COLLIDE_ALL
    if (WORK(my_work, ROW_FAMILY) == WORK(work_of(0u), ROW_FAMILY)) return;
#endif
    stir();
}

#ifdef BODIES_COLLIDE_ALL
const bool meets_own_body = true;
#else
const bool meets_own_body = false;
#endif

// Points of one body that were made near each other are the springs' business.
bool is_own_neighbour(uint other) {
    if (!meets_own_body || WORK(other, ROW_FAMILY) != WORK(my_work, ROW_FAMILY)) return false;
    uint body = WORK(my_work, ROW_TABLE);
    vec3 apart = point_vec3(body, WORK(other, ROW_PART), POINT_PLACE) - point_vec3(body, WORK(my_work, ROW_PART), POINT_PLACE);
    return length(apart) < 3.5 * shared_float(body + BODY_SPACING);
}

void consider_owner(uint other, vec3 start, vec3 way, float reach, inout Shortlist list) {
    vec4 box = work_vec4(other, ROW_CENTRE);
    if (any(greaterThan(abs(box.xyz - (start + 0.5 * way)), vec3(box.w + reach))) || is_own_neighbour(other)) return;
    vec3 other_way = work_vec3(other, ROW_WAY);
    float nearest = length(nearest_on_edge(box.xyz - 0.5 * other_way - start, way - other_way));
    shortlist(list, true, 0.5 * (nearest + 0.5 * (grid_reaches().y - box.w)) / (grid_reaches().y + reach), WORK(other, ROW_INDEX));
}

Shortlist find_owners(vec3 start, vec3 way) {
    Shortlist list = nobody_listed;
    float reach = own_reach();
    for (uint grid = 0u; grid < grid_count(); ++grid) {
        for (Search search = begin_search(start + 0.5 * way, vec3(reach), grid == 1u); search.turns > 0;) {
            for (uint nth = 0u, count = search_on(search, !meets_own_body); nth < count; ++nth)
                consider_owner(WORK(my_work, ROW_FOUND + nth), start, way, reach, list);
        }
    }
    return list;
}

struct FaceContact {
    uvec3 corners;
    vec3 weights;
    vec3 normal;
    float gap;
    float rank;
};

vec3 weights_on(vec3 point, vec3 b, vec3 c) {
    vec3 normal = cross(b, c);
    vec2 far = max(vec2(dot(cross(point, c), normal), dot(cross(b, point), normal)) / max(dot(normal, normal), 1e-30), 0.0);
    far /= max(far.x + far.y, 1.0);
    return vec3(1.0 - far.x - far.y, far);
}

vec3 blend(uvec3 corners, uint row, vec3 weights) {
    return mat3(work_vec3(corners.x, row), work_vec3(corners.y, row), work_vec3(corners.z, row)) * weights;
}

// The path is taken as the nearest part of the face sees it.
void test_face(uvec3 corners, bool is_closed, vec3 start, vec3 way, inout FaceContact nearest, inout FaceContact first) {
    vec3 a = work_vec3(corners.x, ROW_START), b = work_vec3(corners.y, ROW_START) - a, c = work_vec3(corners.z, ROW_START) - a;
    vec3 from = start - a, front = direction_or(cross(b, c), vec3(0.0, 1.0, 0.0));
    vec3 away = away_from_triangle(from, b, c, front), weights = weights_on(from - away, b, c);
    float radius = work_float(my_work, ROW_RADIUS) + work_float(corners.x, ROW_RADIUS), far = length(away);
    bool is_behind = all(bvec2(is_closed, dot(away, front) < -0.7 * far));
    vec3 normal = far < 1e-6 ? front : away / (is_behind ? -far : far);
    way -= blend(corners, ROW_WAY, weights);
    float gap = (is_behind ? -far : far) - radius;
    // Of the faces that meet at an edge, one that the point is in front of is believed first.
    float rank = is_behind ? 1.001 * far : far;
    if (rank < nearest.rank) nearest = FaceContact(corners, weights, normal, gap, rank);
    if (any(bvec2(is_behind, far - 0.5 * radius > length(way)))) return;
    float share = first.rank;
    Contact contact = Contact(vec3(0.0), vec3(0.0));
    sweep_triangle(vec3(0.0), b, c, Path(from, from + way, 0.5 * radius, 1e-5, false), share, contact);
    if (share >= first.rank) return;
    gap = dot(from - contact.point, contact.normal) - 0.5 * radius;
    first = FaceContact(corners, weights_on(contact.point - contact.normal * (0.5 * radius), b, c), contact.normal, gap, share);
}

void keep_contact(FaceContact contact, uint nth) {
    uint at = contact_at(nth);
    uvec3 crowding = uvec3(ivec3(contact.weights * 256.0 + 0.999));
    WORK(at, CONTACT_CORNERS) = contact.corners.x;
    WORK(at, CONTACT_CORNERS + 1u) = contact.corners.y;
    WORK(at, CONTACT_CORNERS + 2u) = contact.corners.z;
    put_vec3(at, CONTACT_WEIGHTS, contact.weights);
    put_vec4(at, CONTACT_NORMAL, vec4(contact.normal, contact.gap));
    atomicAdd(WORK(my_work, ROW_CROWDING), 256u);
    atomicAdd(WORK(contact.corners.x, ROW_CROWDING), crowding.x);
    atomicAdd(WORK(contact.corners.y, ROW_CROWDING), crowding.y);
    atomicAdd(WORK(contact.corners.z, ROW_CROWDING), crowding.z);
}

void find_faces() {
    vec3 start = work_vec3(my_work, ROW_START), way = work_vec3(my_work, ROW_WAY);
    Shortlist list = find_owners(start, way);
    FaceContact nearest = FaceContact(uvec3(NOBODY), vec3(0.0), vec3(0.0), 1e18, 1e18), first = nearest;
    first.rank = 1.0;
    for (uint tried = 0u; all(bvec2(tried < 8u, list.first.x != NOBODY)); ++tried) {
        uint index = take_first(list), owner = work_of(index);
        bool is_closed = shared_words[WORK(owner, ROW_TABLE) + BODY_IS_CLOSED] != 0u;
        for (uint nth = 0u; nth < 3u * WORK(owner, ROW_FACE_COUNT); nth += 3u) {
            uvec3 corners = uvec3(corner_work(index, owner, nth), corner_work(index, owner, nth + 1u), corner_work(index, owner, nth + 2u));
            if (!any(equal(corners, uvec3(NOBODY)))) test_face(corners, is_closed, start, way, nearest, first);
        }
    }
    bool has_nearest = nearest.gap < own_reach();
    bool has_first = all(bvec2(first.rank < 1.0, !has_nearest || dot(first.normal, nearest.normal) < 0.99));
    uint count = uint(has_nearest) + uint(has_first);
    for (uint nth = 0u; nth < count; ++nth) keep_contact(nth == 0u && has_nearest ? nearest : first, nth);
    WORK(my_work, ROW_CONTACT_COUNT) = count;
}

uvec3 corners_at(uint at) {
    return uvec3(WORK(at, CONTACT_CORNERS), WORK(at, CONTACT_CORNERS + 1u), WORK(at, CONTACT_CORNERS + 2u));
}

// Of the point from its face.
vec3 relative_to_face(uint at, uint state, uint row) {
    return work_vec3(my_work + state, row) - blend(corners_at(at) + state, row, work_vec3(at, CONTACT_WEIGHTS));
}

// All contacts push at once, so each may move only its share of a point.
float shared_lightness(uint work) {
    return work_float(work, ROW_LIGHTNESS) * float(int(WORK(work, ROW_CROWDING))) * (1.0 / 256.0);
}

void weigh_face_contacts() {
    for (uint nth = 0u; nth < WORK(my_work, ROW_CONTACT_COUNT); ++nth) {
        uint at = contact_at(nth), state = ROW_STATES * PAGE_LANES;
        uvec3 corners = corners_at(at);
        vec3 weights = work_vec3(at, CONTACT_WEIGHTS), normal = work_vec3(at, CONTACT_NORMAL);
        vec3 apart = relative_to_face(at, state, STATE_PLACE), velocity = relative_to_face(at, state, STATE_VELOCITY);
        float lightness = shared_lightness(my_work) +
                          dot(weights, vec3(shared_lightness(corners.x), shared_lightness(corners.y), shared_lightness(corners.z)));
        vec3 yields = vec3(work_float(corners.x, ROW_LIGHTNESS), work_float(corners.y, ROW_LIGHTNESS), work_float(corners.z, ROW_LIGHTNESS));
        put_float(at, CONTACT_GAP, work_float(at, CONTACT_GAP) - dot(apart - velocity * (look_ahead * substep_seconds()), normal));
        put_vec4(at, CONTACT_HOLD, vec4(apart, lightness > 0.0 ? 1.0 / lightness : 0.0));
        put_vec4(at, CONTACT_YIELDS, vec4(weights * yields * (-1.0 / sum_unit), -dot(velocity, normal)));
        WORK(at, CONTACT_PRESSED) = 0u;
    }
}

// It sees the velocities that the springs have left in the next state.
void press_faces(float friction) {
    const float firmness = 0.5, fastest_parting = 2.0;
    float h = substep_seconds();
    for (uint nth = 0u; nth < WORK(my_work, ROW_CONTACT_COUNT); ++nth) {
        uint at = contact_at(nth);
        vec3 normal = work_vec3(at, CONTACT_NORMAL), apart = relative_to_face(at, state_offset(false), STATE_PLACE);
        vec3 velocity = relative_to_face(at, state_offset(true), STATE_VELOCITY);
        float gap = work_float(at, CONTACT_GAP) + dot(apart, normal);
        float push = max((gap > 0.0 ? -gap / h : min(-firmness * gap / h, fastest_parting)) - dot(velocity, normal), 0.0);
        vec3 slip = (apart - work_vec3(at, CONTACT_HOLD)) * (firmness / h);
        slip = limited(slip - normal * dot(slip, normal), friction * push);
        put_vec3(at, CONTACT_HOLD, apart - slip * (h / firmness));
        if (push == 0.0) continue;
        vec3 impulse = normal * push - limited(velocity - normal * dot(velocity, normal) + slip, friction * push);
        impulse *= work_float(at, CONTACT_MASS);
        uvec3 corners = corners_at(at);
        vec3 yields = work_vec3(at, CONTACT_YIELDS);
        add_to_sum(my_work, ROW_PUSHED, impulse * (work_float(my_work, ROW_LIGHTNESS) / sum_unit));
        add_to_sum(corners.x, ROW_PUSHED, impulse * yields.x);
        add_to_sum(corners.y, ROW_PUSHED, impulse * yields.y);
        add_to_sum(corners.z, ROW_PUSHED, impulse * yields.z);
        WORK(at, CONTACT_PRESSED) = 1u;
    }
}

void note_face_impacts(float radius, float least) {
    for (uint nth = 0u; nth < WORK(my_work, ROW_CONTACT_COUNT); ++nth) {
        uint at = contact_at(nth);
        vec3 normal = work_vec3(at, CONTACT_NORMAL);
        if (WORK(at, CONTACT_PRESSED) != 0u) note_impact(NO_COLLIDER, work_float(at, CONTACT_SPEED), least, normal, -normal * radius);
    }
}
#elif defined(SOLVING)
const uint SPRING_WORK_ROWS = FIRST_FACE_ROW;
#endif
