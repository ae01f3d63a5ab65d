// A script's step. Its kernel works on a copy of the records, so that an action sees what those before it have set.
// rpfx/script.h says what the runtime knows of these words. The glue defines SCRIPT_START.
#include "frame.glsl"
#include "keys.glsl"

#define instance_words state_words
#define SCRIPT(word) record_uint(word)

const uint SCRIPT_STATE = SCRIPT_START, SCRIPT_ENTERED = SCRIPT_START + 1u, SCRIPT_OUTCOME = SCRIPT_START + 2u,
           SCRIPT_FIRST_STATE = SCRIPT_START + 4u;
const uint SCRIPT_SIGNALLED = 1u, SCRIPT_LOOPED = 2u, SCRIPT_ENDED = 4u;
const uint SIGNAL_HOPS = 0u, SIGNAL_POSITION = 1u, SIGNAL_DISTANCE = 4u, SIGNAL_VOLUME = 5u, SIGNAL_PITCH = 6u;

// What has led to the present state in this step: the hops of a message, and the place of an event.
uint cause_hops;
vec3 cause_position;

// The glue defines these. A state is one more than its index.
void set_switches();
void begin_turn();
void end_turn();
void enter_state(uint state);
void stay_state(uint state);
void leave_state(uint state);
uint choose_state(uint state);

// Up to the start of this step.
float seconds_from(uint steps) {
    return float(int(record_uint(RECORD_STEPS) - steps)) * step_seconds();
}

// Whether some seconds are up, but for rounding.
bool has_passed(float seconds, float wanted) {
    return seconds >= wanted * (1.0 - 1e-6) - 1e-3 * step_seconds();
}

// The particle that values see. It is born when the state is entered, so random numbers are drawn anew for each visit.
Particle visitor() {
    Particle p = blank_particle;
    p.key = scramble(instance_key() + SCRIPT(SCRIPT_ENTERED));
    p.age = seconds_from(SCRIPT(SCRIPT_ENTERED));
    return p;
}

void signal(uint word, vec3 position, float reach) {
    SCRIPT(SCRIPT_OUTCOME) |= SCRIPT_SIGNALLED;
    SCRIPT(word + SIGNAL_HOPS) = cause_hops + 1u;
    for (uint i = 0u; i < 3u; ++i) SCRIPT(word + SIGNAL_POSITION + i) = floatBitsToUint(position[i]);
    SCRIPT(word + SIGNAL_DISTANCE) = floatBitsToUint(reach);
}

void start_switch(uint word, uint flags) {
    SCRIPT(word) = SCRIPT(word) & ~(SWITCH_OFF | SWITCH_DEAF) | flags;
    SCRIPT(word + SWITCH_STARTED) = record_uint(RECORD_STEPS);
}

// The subeffect's outro plays, unless it vanishes.
void destroy_switch(uint word, bool vanishes) {
    if ((SCRIPT(word) & SWITCH_OFF) == 0u) SCRIPT(word + SWITCH_DESTROYED) = record_uint(RECORD_STEPS);
    if (vanishes) SCRIPT(word + SWITCH_DESTROYED) = 0u;
    SCRIPT(word) |= SWITCH_OFF | SWITCH_RENEWED | (vanishes ? SWITCH_DEAF | SWITCH_CLEARED : 0u);
}

void rest_switch(uint word) {
    SCRIPT(word) &= ~(SWITCH_RENEWED | SWITCH_CLEARED);
    SCRIPT(word + SWITCH_BURST) = 0u;
}

void time_switch(uint word) {
    uint started = SCRIPT(word + SWITCH_STARTED);
    SCRIPT(word + SWITCH_LEAD) = floatBitsToUint(started != 0u ? seconds_from(started - 1u) - time_now() : 0.0);
}

// It follows transitions until none holds. No state is entered twice in a step, which cuts any loop.
void run_script() {
    cause_hops = 0u;
    cause_position = pose(ANCHOR_EFFECT, AT_END).origin;
    SCRIPT(SCRIPT_OUTCOME) = 0u;
    uint state = SCRIPT(SCRIPT_STATE);
    if (state == 0u) set_switches();
    begin_turn();
    uvec2 entered = uvec2(0u);
    for (bool goes_on = record_float(RECORD_EMITTING) > 0.0; goes_on;) {
        uint next = state == 0u ? SCRIPT(SCRIPT_FIRST_STATE) + 1u : choose_state(state);
        uvec2 mark = uvec2(next - 1u < 32u, next - 33u < 32u) << (next - 1u & 31u);
        bool is_loop = (entered & mark) != uvec2(0u);
        if (is_loop) SCRIPT(SCRIPT_OUTCOME) |= SCRIPT_LOOPED;
        goes_on = mark != uvec2(0u) && !is_loop;
        if (goes_on) {
            leave_state(state);
            entered |= mark;
            SCRIPT(SCRIPT_STATE) = state = next;
            SCRIPT(SCRIPT_ENTERED) = record_uint(RECORD_STEPS);
            enter_state(state);
        } else {
            stay_state(state);
        }
    }
    end_turn();
}
