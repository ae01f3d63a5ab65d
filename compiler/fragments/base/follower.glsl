/* rparticle fragment 1
{
  "kind": "handler",
  "help": "Moves each particle as far as its parent has moved.",
  "attributes": {
    "leader": { "type": "uint", "help": "One more than its parent's id, or 0 if it follows none." },
    "leader_position": { "type": "vec3", "help": "Where its parent was last." },
    "leader_velocity": { "type": "vec3", "help": "Its parent's velocity at its birth." }
  }
}
*/
#include "drift.glsl"
#include "frame.glsl"
#include "inbox.glsl"

// What a leader sends: the births before it, its position and its id.
const uint leader_words = 5u;

void birth(Self self, inout Particle p, Birth at) {
    p.leader = at.parent.leader;
    p.leader_position = point_from_world(at.parent.position, at.delay);
    p.leader_velocity = vector_from_world(at.parent.velocity, at.delay);
}

// A newborn has to guess where its parent ends the step. The next step makes up the difference.
void force(Self self, inout Particle p, inout Step step) {
    vec3 there = p.leader_position;
    if (IN_BIRTH_PASS) {
        if (p.leader != 0u) there += p.leader_velocity * step.seconds;
    } else if (p.leader != 0u && has_events()) {
        uint event = find_event(leader_words, 4u, p.leader);
        vec3 position = uintBitsToFloat(uvec3(inbox_words[event + 1u], inbox_words[event + 2u], inbox_words[event + 3u]));
        if (inbox_words[event + 4u] == p.leader) there = point_from_world(position, step_seconds());
    }
    add_drift(step, there - p.leader_position);
    p.leader_position = there;
}
