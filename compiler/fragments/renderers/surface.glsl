/* rparticle fragment 1
{
  "kind": "renderer",
  "help": "The faces of the system's sheets, lattices and soft meshes. They tear where springs have broken.",
  "uses": ["in_body", "of_bodies"],
  "vertices": [3, "body_faces"],
  "defaults": { "blend": "opaque", "pattern": "solid" },
  "properties": {
    "inner_color": { "type": "color", "default": [1, 1, 1, 1], "min": 0, "help": "Multiplies the colour of what a lattice shows where it has cracked." }
  }
}
*/

// A face belongs to one of its points, and stays with that when it is torn from the others.
void vertex(Self self, Particle p, Look look, View view, uint index, inout Vertex v) {
    uint counts = is_drawn(self, p) ? point_word(p.body_table, p.part, POINT_FACE_COUNTS) : 0u;
    v.position = p.position;
    if (index >= 3u * (p.broken != 0u ? counts >> 8 : counts & 255u)) return;
    Corner corner = corner_of(p.body_table, p.part, p.broken, index);
    Particle other = particle_after(int(corner.part - p.part));
    Look other_look = appear(other);
    bool is_torn = corner.is_torn || other.gone != 0u;
    v.local = point_vec3(p.body_table, corner.part, POINT_PLACE);
    v.position = is_torn ? p.position + look.axes * (v.local - point_vec3(p.body_table, p.part, POINT_PLACE)) * drawn_scale(p) : other.position;
    v.normal = is_torn ? look.axes * shared_vec3(corner.vertex + 1u) : other_look.axes * shared_vec3(corner.vertex + 1u);
    v.uv = vec2(shared_float(corner.vertex + 4u), shared_float(corner.vertex + 5u));
    v.color = (is_torn ? look.color : other_look.color) * (index < 3u * (counts & 255u) ? vec4(1.0) : self.inner_color) *
              vec4(unpackHalf2x16(shared_words[corner.vertex + 6u]), unpackHalf2x16(shared_words[corner.vertex + 7u]));
}

void extend(Self self, Particle p, Look look, inout float extent) {
    extent = p.maker != 0u ? shared_float(p.body_table + BODY_LONGEST) * drawn_scale(p) : 0.0;
}
