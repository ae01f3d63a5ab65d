/* rparticle fragment 1
{ "kind": "solver", "uses": ["in_body"] }
*/
#include "work.glsl"

#ifdef SOLVING
// Unless the colliders have had to stop it themselves, and have told of that.
void tell_of_contact(Self self, inout Particle p, inout Step step) {
    step.impact.happened = false;
    if (step.hits == 0u) step.impact = felt_impact;
}

// Points find each other by counting places, so a body leaves all at once.
void keep_body_whole(Self self, inout Particle p, inout Step step) {
    if (p.maker == 0u) return;
    p.gone = step.dead ? 1u : p.gone;
    step.dead = any(expiry(p.age, p.body_lifetime, 0.0));
}
#endif
