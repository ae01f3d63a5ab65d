// The events that were handed to this pass. Each takes `words` words, and is found by its address in the inbox.
#include "effect.glsl"
#include "random.glsl"

// The last event in which the given word, which rises from each to the next, is at most `wanted`. Otherwise the first.
uint find_event(uint words, uint word, uint wanted) {
    uint queue = ring_word(selected_instance, RING_INBOX), first = queue + QUEUE_WORDS;
    // Ids wrap round, so the words are measured from the first.
    uint least = inbox_words[first + word], low = 0u, high = inbox_words[queue + QUEUE_DELIVERED];
    while (high - low > 1u) {
        uint middle = (low + high) >> 1;
        bool early = inbox_words[first + middle * words + word] - least <= wanted - least;
        low = early ? middle : low;
        high = early ? high : middle;
    }
    return first + low * words;
}

vec3 inbox_vec3(uint at) {
    return uintBitsToFloat(uvec3(inbox_words[at], inbox_words[at + 1u], inbox_words[at + 2u]));
}

uint event_count() {
    return inbox_words[ring_word(selected_instance, RING_INBOX) + QUEUE_DELIVERED];
}

uint event_at_place(uint words, uint nth) {
    return ring_word(selected_instance, RING_INBOX) + QUEUE_WORDS + nth * words;
}

// What a leader sends, after the births before it.
const uint LEADER_POSITION = 1u, LEADER_ID = 4u, LEADER_WAY = 5u, LEADER_WORDS = 8u;

// In a cycle of triggers an event can be of the last step. Its children are then born at the start of this one.
Birth birth_after(Event parent, uint index) {
    float nth = float(int(index)), delay = clamp(parent.delay + parent.spacing * nth, 0.0, step_seconds());
    parent.position += parent.stride * nth;
    return Birth(parent.step == record_uint(RECORD_STEPS) ? delay : 0.0, index, parent.count, parent.serial + index,
                 0u, 0u, 0u, true, parent);
}

uint child_key(uint emitter_salt, Birth at) {
    return scramble(scramble(at.parent.key + at.index) ^ emitter_salt);
}
