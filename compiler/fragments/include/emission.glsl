// An emitter's state in one instance. It starts as zeros, and takes EMISSION_WORDS words in the glue.
#include "effect.glsl"

struct Emission {
    uint count;         // births in this step; the runtime reads this word
    uint serial;        // births in earlier steps
    uint streamed;      // how many of `count` come from the rate
    float first_delay;  // seconds into the step of the first of those
    float spacing;      // seconds between them
    float pause_at;     // those from here on come `pause` later, as the emitter rests until the loop starts over
    float pause;
    float carry;        // the fraction of a birth that is owed, less a half
};

Emission load_emission(uint at) {
    return Emission(state_words[at], state_words[at + 1u], state_words[at + 2u], uintBitsToFloat(state_words[at + 3u]),
                    uintBitsToFloat(state_words[at + 4u]), uintBitsToFloat(state_words[at + 5u]),
                    uintBitsToFloat(state_words[at + 6u]), uintBitsToFloat(state_words[at + 7u]));
}

// A macro, so that shaders which may not write can include this file.
#define STORE_EMISSION(at, e)                                                                               \
    state_words[at] = e.count, state_words[at + 1u] = e.serial, state_words[at + 2u] = e.streamed,         \
    state_words[at + 3u] = floatBitsToUint(e.first_delay), state_words[at + 4u] = floatBitsToUint(e.spacing), \
    state_words[at + 5u] = floatBitsToUint(e.pause_at), state_words[at + 6u] = floatBitsToUint(e.pause),      \
    state_words[at + 7u] = floatBitsToUint(e.carry)

// Fewer than MOST_BIRTHS, more than any system holds, and exact in a float.
const float most_at_once = 16777216.0;

// How many births a rate has in some seconds. They fall at the middles of its intervals, so a round rate over a round
// time gives a round number. `first` gets the seconds until the first.
uint stream(float rate, float seconds, inout float carry, out float first, out float spacing) {
    float owed = carry + 0.5, due = min(owed + rate * seconds, most_at_once);
    spacing = 1.0 / max(rate, 1e-18);
    first = (1.0 - owed) * spacing;
    carry = fract(due) - 0.5;
    return uint(int(due));
}

uint whole_count(float count) {
    return uint(int(min(count + 0.5, most_at_once)));
}

// The share of its particles that an emitter emits, given its `lod`.
float detail_of(bool lod) {
    return lod ? record_float(RECORD_DETAIL) : 1.0;
}

// A flash is a burst of one, and must not be rounded away.
uint thinned_count(float count, bool lod) {
    float detail = detail_of(lod);
    return detail < 1.0 ? uint(int(ceil(float(int(whole_count(count))) * detail * (1.0 - 1e-6)))) : whole_count(count);
}
