/* rparticle fragment 1
{
  "solver": "rigid",
  "attributes": { "whirl": { "type": "vec3" }, "piece_shape": { "type": "uint" } }
}
*/
// An emitter of pieces that joints hold together.
#include "rig.glsl"

vec3 part_place(Self self, uint part) {
    return shared_vec3(piece_record(self.body, part) + PIECE_PLACE);
}

void form(Self self, inout Particle p, Birth at) {
    uint record = piece_record(self.body, at.part);
    p.whirl = place_part(self, p, at);
    p.turn = turn_after(p.turn, shared_vec4(record + PIECE_TURN));
    p.piece_shape = shared_words[record + PIECE_SHAPE];
    p.scale = shared_vec3(record + PIECE_SIZE) * (p.body_scale / effect_frame().scale);
    p.tint *= shared_vec4(record + PIECE_COLOR);
}

void hold_piece(Self self, inout Particle p, inout Step step) {
    uint record = piece_record(self.body, p.part);
    p.mass *= shared_float(record + PIECE_MASS);
#ifdef HAS_PINNED_PIECES
    if (shared_words[self.body + RIG_IS_PINNED] != 0u) follow_teleport(self, p, step);
    if (shared_words[record + PIECE_IS_PINNED] == 0u) return;
    pin_part(self, p, part_place(self, p.part) * self.scale, step);
    held_turn = p.own_anchored != 0u ? turn_after(turn_of_axes(own_frame(self).axes), shared_vec4(record + PIECE_TURN)) : p.turn;
#endif
}
