/* rparticle fragment 1
{
  "kind": "trigger",
  "help": "Tells the particles that follow or watch this system's where those are, in each step.",
  "attributes": { "own_way": { "type": "vec3", "help": "How far it went in this step, apart from any jump." } }
}
*/
#include "frame.glsl"

void stepped(Self self, inout Particle p, inout Step step) {
    p.own_way = point_to_world(p.position, step_seconds()) - point_to_world(step.start, step.began);
}

void relocate(Self self, inout Particle p, inout Step step) {
    Event e = no_event;
    e.leader = p.id + 1u;
    e.position = point_to_world(p.position, step_seconds());
    e.stride = p.own_way;
    raise(1u, e);
}
