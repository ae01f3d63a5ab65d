/* rparticle fragment 1
{
  "solver": "flock",
  "properties": {
    "system": { "type": "id", "default": "", "help": "Whose particles they watch. All of a system's goals must watch the same one." },
    "range": { "type": "float", "unit": "m", "default": 10, "min": 1e-6, "help": "How far off they see one of those, within their field of view." }
  },
  "attributes": { "own_watched": { "type": "uint", "help": "One more than the id of the one that it has its eye on, or 0." } }
}
*/
// A goal about the nearest particle of another system, which sends where all of its own are in each step.
#include "frame.glsl"
#include "inbox.glsl"
#include "senses.glsl"

struct Sighting {
    uint id;
    vec3 offset;
    vec3 velocity;
    float far;
};

Sighting sighting_of(uint event, Particle p) {
    vec3 offset = point_from_world(inbox_vec3(event + LEADER_POSITION), step_seconds()) - p.position;
    return Sighting(inbox_words[event + LEADER_ID], offset, vector_from_world(inbox_vec3(event + LEADER_WAY), step_seconds()) / step_seconds(), length(offset));
}

// It glances at a few in each step, and keeps its eye on one until that is out of range or another is clearly nearer.
// So it costs the same however many there are.
Sighting watch(Self self, float scale, inout Particle p) {
    const uint most_glances = 32u;
    float range = self.range * scale;
    Sighting best = Sighting(0u, vec3(0.0), vec3(0.0), range);
    if (!senses.is_aware) return best;
    uint count = event_count();
    if (all(bvec2(p.own_watched != 0u, count > 0u))) {
        Sighting kept = sighting_of(find_event(LEADER_WORDS, LEADER_ID, p.own_watched), p);
        if (all(bvec2(kept.id == p.own_watched, kept.far < range))) best = kept;
    }
    float to_beat = best.id != 0u ? 0.8 * best.far : range;
    uint nth = (record_uint(RECORD_STEPS) * most_glances + (p.key >> 8)) % max(count, 1u);
    for (uint glance = 0u; glance < min(count, most_glances); ++glance, nth = nth + 1u < count ? nth + 1u : 0u) {
        Sighting seen = sighting_of(event_at_place(LEADER_WORDS, nth), p);
        if (!is_in_view(seen.offset, senses.heading, to_beat, senses.least_cosine)) continue;
        best = seen;
        to_beat = seen.far;
    }
    p.own_watched = best.id;
    return best;
}
