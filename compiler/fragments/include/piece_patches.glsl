// A patch is where a piece touches one other thing: up to four points with one normal. It is found once a step, and each
// substep pushes at its points and rubs at its middle. Those with colliders are walls; those with pieces, pairs.
#include "piece_work.glsl"

#ifdef SOLVING
const float no_gap = 1e9;

// Points are measured from the piece, and the normal leads towards it. One that is not in use has no_gap.
struct Patch {
    vec3 normal;
    mat4x3 points;
    vec4 gaps;
};

// The points are at (x, y) from the middle, along the side and the normal times the side. What the normal impulses do
// depends only on their sum and their moments in x and y, and the response holds the six numbers of that matrix.
const uint PATCH_OTHER = 0u, PATCH_NORMAL = 1u, PATCH_SIDE = 4u, PATCH_ARM = 7u, PATCH_OTHER_ARM = 10u, PATCH_X = 13u,
           PATCH_Y = 17u, PATCH_GAPS = 21u, PATCH_RESPONSE = 25u, PATCH_SLIDING = 31u, PATCH_SLIDE_MASS = 37u,
           PATCH_TWIST_MASS = 38u, PATCH_FRICTION = 39u, PATCH_BOUNCE = 40u, PATCH_WIDTH = 41u, PATCH_PARTING = 42u,
           PATCH_SLIP = 43u, PATCH_YIELDS = 46u, PATCH_KEY = 48u, PATCH_SPEED = 49u, PATCH_PRESSED = 50u, PATCH_ROWS = 51u;
// A wall has its collider for the other, and the velocity of the surface for the other's arm.
const uint FIRST_WALL = 0u, FIRST_PAIR = MOST_WALLS, MOST_PATCHES = MOST_WALLS + MOST_PAIRS;
const uint PIECE_WORK_ROWS = ROW_PATCHES + MOST_PATCHES * PATCH_ROWS;
// What is kept of a patch: whom it was with, how deep it was pressed, and how far friction had been strained.
const uint KEPT_KEY = 0u, KEPT_DEPTH = 1u, KEPT_SLIP = 2u, KEPT_PATCH_ROWS = 5u;

uint patch_at(uint nth) {
    return my_work + (ROW_PATCHES + nth * PATCH_ROWS) * PAGE_LANES;
}

float least_of(vec4 v) {
    return min(min(v.x, v.y), min(v.z, v.w));
}

float most_of(vec4 v) {
    return max(max(v.x, v.y), max(v.z, v.w));
}

// The other side of a patch moves at `velocity` where the piece is, and turns by `whirl`.
struct Facing {
    uint key;
    vec3 velocity;
    vec3 whirl;
    float friction;
    float restitution;
};

// For each point, how fast the gap grows.
vec4 rising_of(Patch touch, Piece piece, Facing facing) {
    return dot(piece.velocity - facing.velocity, touch.normal) + cross(touch.normal, piece.whirl - facing.whirl) * touch.points;
}

// Takes up where the patch of the same key left off, among `count` from `first` on. Returns how deep that was.
float recall_patch(uint key, uint first, uint count, out vec3 slip) {
    uint found = NOBODY;
    for (uint nth = 0u; nth < count; ++nth) found = KEPT((first + nth) * KEPT_PATCH_ROWS + KEPT_KEY) == key ? first + nth : found;
    slip = vec3(0.0);
    if (found == NOBODY) return 0.0;
    uint row = found * KEPT_PATCH_ROWS;
    slip = vec3(kept_float(row + KEPT_SLIP), kept_float(row + KEPT_SLIP + 1u), kept_float(row + KEPT_SLIP + 2u));
    return kept_float(row + KEPT_DEPTH);
}

// `slack` is the gap within which a point counts as touching. Returns the patch's middle.
vec3 store_patch(uint at, Patch touch, Piece piece, Facing facing, float slack, float depth, vec3 slip) {
    vec3 normal = touch.normal, side = across(normal), up = cross(normal, side);
    vec4 rising = rising_of(touch, piece, facing), ends = touch.gaps + min(rising, 0.0) * step_seconds();
    vec4 shares = vec4(lessThan(ends, vec4(max(least_of(ends), 0.0) + slack)));
    shares /= max(dot(shares, vec4(1.0)), 1.0);
    vec3 middle = touch.points * shares;
    vec4 x = side * touch.points - dot(side, middle), y = up * touch.points - dot(up, middle);
    float forgiven = max(-least_of(touch.gaps) - depth, 0.0);
    vec4 gaps = max(touch.gaps, min(touch.gaps + forgiven, 0.0));
    put_vec3(at, PATCH_NORMAL, normal);
    put_vec3(at, PATCH_SIDE, side);
    put_vec3(at, PATCH_ARM, middle);
    put_vec4(at, PATCH_X, x);
    put_vec4(at, PATCH_Y, y);
    // Each substep starts by adding the motion of the one before.
    put_vec4(at, PATCH_GAPS, gaps - rising * substep_seconds());
    put_vec4(at, PATCH_FRICTION, vec4(sqrt(vec2(facing.friction, facing.restitution) * vec2(work_float(my_work, ROW_FRICTION), work_float(my_work, ROW_RESTITUTION))),
                                      dot(sqrt(x * x + y * y), shares), parting_speed(forgiven)));
    put_vec3(at, PATCH_SLIP, slip * mat3(side, up, normal));
    put_float(at, PATCH_SPEED, least_of(ends) < 0.0 ? -dot(rising, shares) : 0.0);
    WORK(at, PATCH_KEY) = facing.key;
    WORK(at, PATCH_PRESSED) = 0u;
    return middle;
}

// How the velocities of a patch answer its impulses, summed over its pieces.
struct Response {
    vec3 squares;
    vec3 products;  // xy, xz and yz, of the sum and the two moments
    mat2x3 sliding;
    vec4 rubbing;  // along the side, across it, their product, and twisting
};

const Response no_response = Response(vec3(0.0), vec3(0.0), mat2x3(0.0), vec4(0.0));

void add_response(uint at, uint work, vec3 arm, float lightness, inout Response sum) {
    vec3 normal = work_vec3(at, PATCH_NORMAL), side = work_vec3(at, PATCH_SIDE), up = cross(normal, side);
    mat3 axes = quaternion_axes(work_vec4(work, ROW_TURN));
    vec3 roots = sqrt(work_vec3(work, ROW_GYRE) * lightness);
    mat3 weighed = mat3(axes[0] * roots.x, axes[1] * roots.y, axes[2] * roots.z);
    mat3 pressing = mat3(cross(arm, normal) * weighed, -up * weighed, side * weighed);
    vec3 first = cross(arm, side) * weighed, second = cross(arm, up) * weighed, twist = normal * weighed;
    sum.squares += vec3(dot(pressing[0], pressing[0]) + lightness, dot(pressing[1], pressing[1]), dot(pressing[2], pressing[2]));
    sum.products += vec3(dot(pressing[0], pressing[1]), dot(pressing[0], pressing[2]), dot(pressing[1], pressing[2]));
    sum.sliding += mat2x3(first * pressing, second * pressing);
    sum.rubbing += vec4(dot(first, first) + lightness, dot(second, second) + lightness, dot(first, second), dot(twist, twist));
}

void store_response(uint at, Response sum) {
    put_vec3(at, PATCH_RESPONSE, sum.squares);
    put_vec3(at, PATCH_RESPONSE + 3u, sum.products);
    put_vec3(at, PATCH_SLIDING, sum.sliding[0]);
    put_vec3(at, PATCH_SLIDING + 3u, sum.sliding[1]);
    // The mass of the way that gives most easily serves for all, so that friction is the same all round.
    float most = 0.5 * (sum.rubbing.x + sum.rubbing.y) + length(vec2(0.5 * (sum.rubbing.x - sum.rubbing.y), sum.rubbing.z));
    put_float(at, PATCH_SLIDE_MASS, 1.0 / max(most, 1e-30));
    put_float(at, PATCH_TWIST_MASS, 0.5 / max(sum.rubbing.w, 1e-30));
}

// `point` is (1, x, y), and `effect` what an impulse there does to `change`.
void press_point(vec3 point, vec4 effect, float wanted, inout float impulse, inout vec3 change) {
    float more = max((wanted - dot(point, change)) * effect.w, -impulse);
    impulse += more;
    change += effect.xyz * more;
}

vec4 effect_of(mat3 response, vec3 point) {
    vec3 effect = response * point;
    return vec4(effect, 1.0 / max(dot(effect, point), 1e-30));
}

// One substep. The piece moved at `was` against the other in the last, and would at `is` in this: at the middle, and turning.
bool press_patch(uint at, mat2x3 was, mat2x3 is, out Wrench wrench) {
    float h = substep_seconds();
    vec3 normal = work_vec3(at, PATCH_NORMAL), side = work_vec3(at, PATCH_SIDE), up = cross(normal, side);
    vec4 x = work_vec4(at, PATCH_X), y = work_vec4(at, PATCH_Y);
    vec4 risen = dot(was[0], normal) - x * dot(was[1], up) + y * dot(was[1], side);
    vec4 rising = dot(is[0], normal) - x * dot(is[1], up) + y * dot(is[1], side);
    vec4 gaps = work_vec4(at, PATCH_GAPS) + (risen - work_float(at, PATCH_PARTING)) * h;
    vec4 wanted = -rising - max(gaps, gaps * firmness) / h;
    put_vec4(at, PATCH_GAPS, gaps);
    wrench = Wrench(vec3(0.0), vec3(0.0));
    if (most_of(wanted) <= 0.0) return false;

    const float least_bouncing_speed = 0.5;
    float bounce = work_float(at, PATCH_BOUNCE);
    vec4 hits = vec4(greaterThan(min(wanted, -least_bouncing_speed - risen), vec4(0.0)));
    if (bounce > 0.0) wanted = mix(wanted, max(wanted, -rising - risen * bounce), notEqual(hits, vec4(0.0)));
    vec3 squares = work_vec3(at, PATCH_RESPONSE), products = work_vec3(at, PATCH_RESPONSE + 3u), change = vec3(0.0);
    mat3 response = mat3(squares.x, products.xy, products.x, squares.y, products.z, products.yz, squares.z);
    vec3 a = vec3(1.0, x.x, y.x), b = vec3(1.0, x.y, y.y), c = vec3(1.0, x.z, y.z), d = vec3(1.0, x.w, y.w);
    vec4 on_a = effect_of(response, a), on_b = effect_of(response, b), on_c = effect_of(response, c), on_d = effect_of(response, d);
    // There and back again, so that no point is favoured.
    vec4 impulses = vec4(0.0);
    press_point(a, on_a, wanted.x, impulses.x, change);
    press_point(b, on_b, wanted.y, impulses.y, change);
    press_point(c, on_c, wanted.z, impulses.z, change);
    press_point(d, on_d, wanted.w, impulses.w, change);
    press_point(c, on_c, wanted.z, impulses.z, change);
    press_point(b, on_b, wanted.y, impulses.y, change);
    press_point(a, on_a, wanted.x, impulses.x, change);
    vec3 sums = vec3(dot(impulses, vec4(1.0)), dot(impulses, x), dot(impulses, y));

    // Friction is a stiff spring that slips at Coulomb's limit, so what is at rest does not creep.
    float grip = sums.x * work_float(at, PATCH_FRICTION), twist_grip = grip * work_float(at, PATCH_WIDTH);
    vec3 masses = vec3(vec2(work_float(at, PATCH_SLIDE_MASS)), work_float(at, PATCH_TWIST_MASS)), stiffness = masses * (firmness / h);
    vec3 strain = (work_vec3(at, PATCH_SLIP) + vec3(dot(was[0], side), dot(was[0], up), dot(was[1], normal)) * h) * stiffness;
    strain = vec3(limited(vec3(strain.xy, 0.0), grip).xy, clamp(strain.z, -twist_grip, twist_grip));
    put_vec3(at, PATCH_SLIP, strain / stiffness);
    vec2 slides = vec2(dot(is[0], side) + dot(work_vec3(at, PATCH_SLIDING), sums), dot(is[0], up) + dot(work_vec3(at, PATCH_SLIDING + 3u), sums));
    vec3 rub = strain + vec3(slides, dot(is[1], normal)) * masses;
    rub = vec3(limited(vec3(rub.xy, 0.0), grip).xy, clamp(rub.z, -twist_grip, twist_grip));
    wrench = Wrench(normal * sums.x - side * rub.x - up * rub.y, side * sums.z - up * sums.y - normal * rub.z);
    return true;
}

// `count` are in use, of `most` from `first` on.
void keep_patches(uint first, uint count, uint most) {
    for (uint nth = 0u; nth < most; ++nth) {
        uint at = patch_at(first + nth), row = (first + nth) * KEPT_PATCH_ROWS;
        KEPT(row + KEPT_KEY) = nth < count ? WORK(at, PATCH_KEY) : NOBODY;
        if (nth >= count) continue;
        vec3 normal = work_vec3(at, PATCH_NORMAL), side = work_vec3(at, PATCH_SIDE);
        uvec3 slip = floatBitsToUint(mat3(side, cross(normal, side), normal) * work_vec3(at, PATCH_SLIP));
        KEPT(row + KEPT_DEPTH) = floatBitsToUint(max(-least_of(work_vec4(at, PATCH_GAPS)), 0.0));
        KEPT(row + KEPT_SLIP) = slip.x;
        KEPT(row + KEPT_SLIP + 1u) = slip.y;
        KEPT(row + KEPT_SLIP + 2u) = slip.z;
    }
}
#endif
