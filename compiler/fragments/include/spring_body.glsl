// A spring body's table. After its header come rows with a word for each point, then its faces and their vertices.
// Each point has the same number of slots for springs: first those along its grid or edges, then those that resist
// shear, then bending.
#include "shared.glsl"

const uint BODY_POINTS = 0u, BODY_SLOTS = 1u, BODY_EDGE_SLOTS = 3u, BODY_SHEAR_END = 4u, BODY_IS_CLOSED = 5u,
           BODY_SPACING = 6u, BODY_LOADS = 7u, BODY_VERTICES = 10u, BODY_LONGEST = 11u, BODY_GUARDS = 12u,
           BODY_HEADER_WORDS = 13u;
// A point's anchor is the nearest that is held, which may be itself, and its tether the distance to that.
// Its faces are the address of the first; their counts are the outer ones, and above bit 8 all of them.
const uint POINT_PLACE = 0u, POINT_NORMAL = 3u, POINT_SHARD = 6u, POINT_FACES = 7u, POINT_FACE_COUNTS = 8u,
           POINT_ANCHOR = 9u, POINT_TETHER = 10u, POINT_SLOTS = 11u;
// A face is three corners. Each is a vertex, and above bit 24 the slot of the spring that leads there.
const uint NO_SLOT = 255u, VERTEX_WORDS = 8u;

uint point_word(uint body, uint part, uint row) {
    return shared_words[body + BODY_HEADER_WORDS + row * shared_words[body + BODY_POINTS] + part];
}

vec3 point_vec3(uint body, uint part, uint row) {
    return uintBitsToFloat(uvec3(point_word(body, part, row), point_word(body, part, row + 1u), point_word(body, part, row + 2u)));
}

// An empty slot names a point too, as far on as for the others where it can, since the CPU reads such runs fastest.
struct Slot {
    uint part;
    bool is_empty;
};

Slot slot_of(uint body, uint part, uint slot) {
    uint word = point_word(body, part, POINT_SLOTS + slot);
    return Slot(word >> 1, (word & 1u) != 0u);
}

struct Corner {
    uint vertex;  // its address: the point, a normal, texture coordinates, and a colour in half floats
    uint part;
    bool is_torn;  // from the point that the face belongs to
};

Corner corner_of(uint body, uint part, uint broken, uint nth) {
    uint word = shared_words[body + point_word(body, part, POINT_FACES) + nth], slot = word >> 24;
    uint vertex = body + shared_words[body + BODY_VERTICES] + (word & 0xFFFFFFu) * VERTEX_WORDS;
    return Corner(vertex, shared_words[vertex], all(bvec2(slot != NO_SLOT, (broken >> (slot & 31u) & 1u) != 0u)));
}

// What a body's emitter tells the solver in each step. The stiffness is of each kind of spring.
struct Fabric {
    vec3 stiffness;
    float damping;
    float yield_load;
    float break_load;
    float break_stretch;
    float shard_strength;
    float sail;
    bool is_tethered;
};

Fabric fabric = Fabric(vec3(0.0), 0.0, 1e18, 1e18, 1e18, 1.0, 0.0, false);
