/* rparticle fragment 1
{ "kind": "field", "uses": ["placed", "confined"], "needs": ["apply"] }
*/

void force(Self self, inout Particle p, inout Step step) {
    vec3 before = step.acceleration;
    step.share = share_at(self, p.position);
    if (step.share > 0.0) apply(self, own_frame(self), p, step);
    if (IS_CONFINED) step.acceleration = before + (step.acceleration - before) * step.share;
    step.share = 1.0;
}
