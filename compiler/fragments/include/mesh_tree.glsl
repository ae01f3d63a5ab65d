// A bounding-volume hierarchy's table: its number of nodes, its largest coordinate, the corner and the cell of the
// grid that its boxes are rounded to, the nodes, then nine numbers for each triangle.
//
// Nodes are in depth-first order, so they are walked without a stack. Each is the two 16-bit ends of its box on each
// axis, and a link: to the node after its subtree, or for a leaf, to its triangle.
#include "shared.glsl"
#include "triangle.glsl"

const uint TREE_HEADER_WORDS = 8u, TREE_LEAF = 1u << 31;

// Where a path enters and leaves the slab between the two ends that a word holds.
vec2 slab(uint word, float per_cell, vec2 starts) {
    vec2 ends = vec2(ivec2(word & 65535u, word >> 16)) * per_cell + starts;
    return vec2(min(ends.x, ends.y), max(ends.x, ends.y));
}

// Whether the box round a path meets the one round the whole mesh.
bool is_near_mesh(uint tree, Path path) {
    uint root = tree + TREE_HEADER_WORDS;
    uvec3 ends = uvec3(shared_words[root], shared_words[root + 1u], shared_words[root + 2u]);
    vec3 corner = shared_vec3(tree + 2u), cell = shared_vec3(tree + 5u);
    vec3 margin = cell + (path.radius + 2.0 * (path.skin + 1e-6 * shared_float(tree + 1u)));
    vec3 beyond = max(corner + vec3(ivec3(ends & 65535u)) * cell - max(path.from, path.to),
                      min(path.from, path.to) - (corner + vec3(ivec3(ends >> 16)) * cell));
    return !any(greaterThan(beyond, margin));
}

bool sweep_mesh(uint tree, Path path, out Contact contact) {
    path.skin += 1e-6 * shared_float(tree + 1u);
    vec3 cell = shared_vec3(tree + 5u), start = (path.from - shared_vec3(tree + 2u)) / cell;
    vec3 way = (path.to - path.from) / cell, margin = (path.radius + path.skin) / cell;
    vec3 per_cell = mix(vec3(1.0), vec3(-1.0), lessThan(way, vec3(0.0))) / max(abs(way), 1e-3);
    vec3 lows = -(start + margin) * per_cell, highs = -(start - margin) * per_cell;

    // A GPU's min and max pass over a NaN, which would then enter every box.
    uint count = all(lessThan(abs(way), vec3(1e30))) ? shared_words[tree] : 0u;
    uint nodes = tree + TREE_HEADER_WORDS, node = 0u;
    float share = 1.0;
    contact = Contact(vec3(0.0), vec3(0.0));
    while (node < count) {
        // Every lane finds its next leaf before any tests a triangle, which costs far more than a box.
        uint leaf = 0u;
        while (all(bvec2(leaf < TREE_LEAF, node < count))) {
            uint at = nodes + 4u * node, link = shared_words[at + 3u];
            vec2 x = slab(shared_words[at], per_cell.x, vec2(lows.x, highs.x));
            vec2 y = slab(shared_words[at + 1u], per_cell.y, vec2(lows.y, highs.y));
            vec2 z = slab(shared_words[at + 2u], per_cell.z, vec2(lows.z, highs.z));
            bool enters = max(max(x.x, y.x), max(z.x, 0.0)) <= min(min(x.y, y.y), min(z.y, path.wants_nearest ? max(share, 0.0) : share));
            leaf = enters ? link : 0u;
            node = max(node + 1u, enters || link >= TREE_LEAF ? 0u : link);
        }
        if (leaf >= TREE_LEAF) {
            uint at = nodes + 4u * count + 9u * (leaf - TREE_LEAF);
            vec3 a = shared_vec3(at);
            sweep_triangle(a, shared_vec3(at + 3u) - a, shared_vec3(at + 6u) - a, path, share, contact);
        }
    }
    return share < 1.0;
}
