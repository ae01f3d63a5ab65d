/* rparticle fragment 1
{
  "kind": "renderer",
  "help": "The springs along a rope, or along the grid or the edges of any other spring body, as wide as the particles' size. A texture's X runs across them, and its Y once along a rope.",
  "uses": ["in_body", "of_bodies", "thin"],
  "vertices": [6, "body_lines"],
  "defaults": { "blend": "opaque", "pattern": "solid" }
}
*/
#include "quad.glsl"

float share_along(Particle p, uint part) {
    return float(int(part)) / max(float(int(shared_words[p.body_table + BODY_POINTS])) - 1.0, 1.0);
}

void vertex(Self self, Particle p, Look look, View view, uint index, inout Vertex v) {
    uint slot = index / 6u;
    v.position = p.position;
    if (!is_drawn(self, p) || slot >= shared_words[p.body_table + BODY_EDGE_SLOTS]) return;
    Slot far_end = slot_of(p.body_table, p.part, slot);
    if (far_end.is_empty || far_end.part < p.part || (p.broken >> slot & 1u) != 0u) return;
    Particle other = particle_after(int(far_end.part - p.part));
    Look other_look = appear(other);
    if (other.gone != 0u) return;
    vec2 corner = quad_corner(index % 6u);
    bool is_far = corner.y > 0.0;
    vec3 end = is_far ? other.position : p.position, way = direction_or(other.position - p.position, view.up);
    vec3 sight = sight_to(view, end), side = beside(view, sight, way);
    float width = widened(self, view, end, is_far ? other_look.size.x * self.size.x : look.size.x, v);
    // They overlap a little, so that bends show no gap.
    v.position = end + (side * corner.x + way * (0.5 * corner.y)) * width;
    v.local = point_vec3(p.body_table, is_far ? far_end.part : p.part, POINT_PLACE);
    v.normal = side * (2.0 * corner.x) + cross(side, way) * 0.5;
    v.uv = vec2(0.5 + corner.x, share_along(p, is_far ? far_end.part : p.part));
    v.color = is_far ? other_look.color : look.color;
}

void extend(Self self, Particle p, Look look, inout float extent) {
    extent = look.size.x;
}
