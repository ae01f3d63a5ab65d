/* rparticle fragment 1
{
  "kind": "handler",
  "help": "Moves each particle as far as its parent has moved.",
  "attributes": {
    "leader": { "type": "uint", "help": "One more than its parent's id, or 0 if it follows none." },
    "leader_position": { "type": "position", "help": "Where its parent was last." },
    "leader_velocity": { "type": "vec3", "help": "Its parent's velocity at its birth." },
    "leader_jump": { "type": "vec3", "help": "How far its parent was relocated in this step." }
  }
}
*/
#include "drift.glsl"
#include "frame.glsl"
#include "inbox.glsl"

void birth(Self self, inout Particle p, Birth at) {
    p.leader = at.parent.leader;
    p.leader_position = point_from_world(at.parent.position, at.delay);
    p.leader_velocity = vector_from_world(at.parent.velocity, at.delay);
}

// A newborn has to guess where its parent ends the step. The next step makes up the difference.
void force(Self self, inout Particle p, inout Step step) {
    vec3 there = p.leader_position;
    p.leader_jump = vec3(0.0);
    if (IN_BIRTH_PASS) {
        if (p.leader != 0u) there += p.leader_velocity * step.seconds;
    } else if (p.leader != 0u && event_count() > 0u) {
        uint event = find_event(LEADER_WORDS, LEADER_ID, p.leader);
        if (inbox_words[event + LEADER_ID] == p.leader) {
            vec3 position = inbox_vec3(event + LEADER_POSITION), from = point_from_world(position - inbox_vec3(event + LEADER_WAY), 0.0);
            there = point_from_world(position, step_seconds());
            if (distance(from, p.leader_position) > distance(there, from) + 0.05) {
                p.leader_jump = from - p.leader_position;
            }
        }
    }
    add_drift(step, there - p.leader_position - p.leader_jump);
    p.leader_position = there;
}

void relocate(Self self, inout Particle p, inout Step step) {
    p.position += p.leader_jump;
}
