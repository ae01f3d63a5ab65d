/* rparticle fragment 1
{ "kind": "trigger", "help": "Tells the particles that follow this system's where those are, in each step." }
*/
#include "frame.glsl"

void stepped(Self self, inout Particle p, inout Step step) {
    Event e = no_event;
    e.leader = p.id + 1u;
    e.position = point_to_world(p.position, step_seconds());
    raise(1u, e);
}
