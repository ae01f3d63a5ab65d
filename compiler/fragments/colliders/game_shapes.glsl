/* rparticle fragment 1
{
  "kind": "collider",
  "help": "The planes, spheres, boxes and capsules that the game lists for the frame. It pushes out whatever is inside one. A preview has none.",
  "game_input": "shapes",
  "defaults": { "anchor": "world", "show": "hidden" },
  "properties": {
    "layer": { "type": "integer", "default": 0, "min": 0, "max": 31, "help": "It meets the shapes that the game has put on this layer." }
  },
  "attributes": { "own_holder": { "type": "uint", "help": "The tag of the shape that it sticks to." } }
}
*/
// rpfx/game_inputs.h gives the form of the list.
#include "course.glsl"
#include "direction.glsl"
#include "shared.glsl"

#define HAS_PARTS

const uint LIST_COUNT = 0u, LIST_STRIDE = 1u, LIST_SHAPES = 2u, LIST_CLOCKS = 3u;
const uint SHAPE_CENTRE = 0u, SHAPE_REACH = 3u, SHAPE_CORE = 4u, SHAPE_RADIUS = 7u, SHAPE_LAYERS = 8u, SHAPE_TAG = 9u,
           SHAPE_IS_PLANE = 10u, SHAPE_POSES = 11u;
const int most_turns = 16;

// The address of the one that sweep() meets.
uint swept_shape = 0u;

uint list_of(Self self) {
    return shared_words[self.game_input];
}

uint part_count(Self self) {
    return list_of(self) == 0u ? 0u : shared_words[list_of(self) + LIST_COUNT];
}

uint address_of(Self self, uint part) {
    return shared_words[list_of(self) + LIST_SHAPES] + part * shared_words[list_of(self) + LIST_STRIDE];
}

uint part_tag(Self self, uint part) {
    return shared_words[address_of(self, part) + SHAPE_TAG];
}

bool may_meet_part(Self self, uint part, Path path) {
    uint at = address_of(self, part);
    vec3 way = path.to - path.from, apart = shared_vec3(at + SHAPE_CENTRE) - path.from;
    apart -= way * clamp(dot(apart, way) / max(dot(way, way), 1e-18), 0.0, 1.0);
    float reach = shared_float(at + SHAPE_REACH) + path.radius + 4.0 * path.skin;
    return all(bvec2(dot(apart, apart) <= reach * reach, (shared_words[at + SHAPE_LAYERS] >> self.layer & 1u) != 0u));
}

bool may_touch(Self self, Particle p, Path path) {
    bool is_near = false;
    for (uint part = 0u; part < part_count(self); ++part) is_near = any(bvec2(is_near, may_meet_part(self, part, path)));
    return is_near;
}

vec4 between_poses(uint at, float share) {
    vec4 later = vec4(shared_vec3(at), shared_float(at + 3u));
    return later + (vec4(shared_vec3(at + 8u), shared_float(at + 11u)) - later) * share;
}

// Adding the centre by itself first keeps a shape precise when both it and the instance are far from the origin.
Frame frame_of_shape(uint at, Frame node, float lists_ago) {
    uint pose_at = at + SHAPE_POSES + 8u * uint(int(lists_ago));
    vec4 place = between_poses(pose_at, fract(lists_ago));
    node.origin = point_from(node, shared_vec3(at + SHAPE_CENTRE));
    return Frame(point_from(node, place.xyz), node.axes * quaternion_axes(between_poses(pose_at + 4u, fract(lists_ago))),
                 node.scale * place.w);
}

Course select_part(Self self, uint part, Course node) {
    swept_shape = address_of(self, part);
    uint clock = list_of(self) + LIST_CLOCKS + 2u * selected_instance;
    Frame start = frame_of_shape(swept_shape, node.start, shared_float(clock));
    Frame end = frame_of_shape(swept_shape, node.end, shared_float(clock + 1u));
    return Course(start, end, any(bvec4(start.origin != end.origin, start.axes[0] != end.axes[0],
                                        start.axes[1] != end.axes[1], start.scale != end.scale)));
}

// All but a plane are a box, a line or a point, with a radius round it.
float distance_to_core(vec3 core, bool is_plane, vec3 point, out vec3 normal) {
    vec3 beyond = abs(point) - core;
    bool on_x = beyond.x > max(beyond.y, beyond.z), on_y = beyond.y >= beyond.z;
    vec3 nearest_face = on_x ? vec3(1.0, 0.0, 0.0) : on_y ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    vec3 outward = direction_or(max(beyond, 0.0), nearest_face);
    normal = is_plane ? vec3(0.0, 1.0, 0.0) : mix(outward, -outward, lessThan(point, vec3(0.0)));
    return is_plane ? point.y : dot(beyond, outward);
}

// Newton's method from the outside, as in convex.glsl.
bool sweep(Self self, Particle p, Path path, out Contact contact) {
    vec3 core = shared_vec3(swept_shape + SHAPE_CORE), way = path.to - path.from, point = path.from, normal;
    bool is_plane = shared_words[swept_shape + SHAPE_IS_PLANE] != 0u;
    float reach = shared_float(swept_shape + SHAPE_RADIUS) + path.radius + path.skin, slack = 0.5 * path.skin;
    float gap = distance_to_core(core, is_plane, point, normal) - reach, left = 1.0;
    bool hits = gap + dot(way, normal) < -slack;
    for (int turn = 0; turn < most_turns && hits && gap > slack; ++turn) {
        float advance = min(gap / max(-dot(way, normal), 1e-18), left);
        point += way * advance;
        left -= advance;
        gap = distance_to_core(core, is_plane, point, normal) - reach;
        hits = gap + dot(way, normal) * left < -slack;
    }
    contact = Contact(point - normal * gap, normal);
    return hits;
}
