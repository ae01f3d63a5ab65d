/* rparticle fragment 1
{ "kind": "field", "uses": ["placed"] }
*/
// The type supplies apply().

void force(Self self, inout Particle p, inout Step step) {
    apply(self, own_frame(self, effect_frame()), p, step);
}
