// An emitter's state in one instance. It starts as zeros, and takes EMISSION_WORDS words in the glue.
#include "binding.glsl"

struct Emission {
    uint count;         // births in this step; the runtime reads this word
    uint serial;        // births in earlier steps
    uint streamed;      // how many of `count` come from the rate; they come first
    float first_delay;  // seconds into the step of the first of those
    float spacing;      // seconds between them
    float carry;        // the fraction of a birth that is owed, less a half
};

Emission load_emission(uint at) {
    return Emission(state_words[at], state_words[at + 1u], state_words[at + 2u], uintBitsToFloat(state_words[at + 3u]),
                    uintBitsToFloat(state_words[at + 4u]), uintBitsToFloat(state_words[at + 5u]));
}

// A macro, so that shaders which may not write can include this file.
#define STORE_EMISSION(at, e)                                                                               \
    state_words[at] = e.count, state_words[at + 1u] = e.serial, state_words[at + 2u] = e.streamed,         \
    state_words[at + 3u] = floatBitsToUint(e.first_delay), state_words[at + 4u] = floatBitsToUint(e.spacing), \
    state_words[at + 5u] = floatBitsToUint(e.carry)
