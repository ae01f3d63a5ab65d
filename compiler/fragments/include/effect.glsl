// The instance that is being played. The glue defines RECORD_WORDS and step_seconds(), and selects the instance.
#include "binding.glsl"

uint selected_instance, instance_record;

void select_instance(uint instance) {
    selected_instance = instance;
    instance_record = instance * RECORD_WORDS;
}

// Macros, since there are hundreds of uses, and inlining them took a third of the time of compiling.
#define record_uint(word) instance_words[instance_record + (word)]
#define record_float(word) uintBitsToFloat(record_uint(word))
#define record_vec3(word) vec3(record_float(word), record_float(word + 1u), record_float(word + 2u))
#define record_vec4(word) vec4(record_vec3(word), record_float(word + 3u))

// The effect's time, some seconds into the step.
float time_after(float seconds) {
    float restart = record_float(RECORD_RESTART);
    return seconds < restart ? record_float(RECORD_TIME_START) + seconds
                             : record_float(RECORD_LOOP_START) + (seconds - restart);
}

// The effect's time at the end of the step.
float time_now() {
    return record_float(RECORD_TIME_END);
}

// The middle of the part of the step in which emitters run.
float time_midway() {
    return time_after(0.5 * record_float(RECORD_EMITTING));
}

// Seconds since the effect ended, or 0.
float outro_time() {
    return max(record_float(RECORD_OUTRO_END), 0.0);
}

// Seconds since the instance started, at the middle of the step. A loop does not set it back.
float time_played() {
    return (float(record_uint(RECORD_STEPS)) - 0.5) * step_seconds();
}

// When drawing: how long before the end of the last step that moment is, and the seconds from the start up to it.
float rewind_seconds() {
    return record_float(RECORD_REWIND);
}

float time_drawn() {
    return float(record_uint(RECORD_STEPS)) * step_seconds() - rewind_seconds();
}

// Seconds from a tick to the end of the step.
float seconds_since(uint tick) {
    return float(record_uint(RECORD_STEPS) * TICKS_PER_STEP - tick) * (step_seconds() / float(TICKS_PER_STEP));
}

// A script runs an emitter or a subeffect by a switch, whose words in the record are these. It starts as zeros.
const uint SWITCH_FLAGS = 0u,
           SWITCH_STARTED = 1u,    // the instance's steps when it was last started, and when it was last destroyed
           SWITCH_DESTROYED = 2u,
           SWITCH_BURST = 3u,      // the births that are ordered for this step
           SWITCH_LEAD = 4u;       // its own time, less the effect's
const uint SWITCH_OFF = 1u,
           SWITCH_DEAF = 2u,       // to triggers
           SWITCH_RENEWED = 4u,    // in this step only: what lives with its effect dies; or all of it does
           SWITCH_CLEARED = 8u;

bool switch_has(uint word, uint flag) {
    return word != 0u && (record_uint(word) & flag) != 0u;
}

// Whether a life is over at the end of this step: by its age, and because it was to last as long as the effect.
bvec2 expiry(float age, float lifetime, float lost) {
    // The factor covers a float's rounding, which passes a thousandth of a step in a life of minutes.
    float limit = lifetime * (1.0 - 2.4e-7) * (1.0 - lost) - 0.001 * step_seconds();
    bool ended = (record_uint(RECORD_FLAGS) & INSTANCE_ENDED) != 0u;
#ifdef SYSTEM_SWITCH
    ended = any(bvec2(ended, !IN_BIRTH_PASS && switch_has(SYSTEM_SWITCH, SWITCH_RENEWED)));
    if (!IN_BIRTH_PASS && switch_has(SYSTEM_SWITCH, SWITCH_CLEARED)) limit = -1.0;
#endif
    float cut_from = ended ? 1e18 : 3e38;
    return bvec2(age >= limit, lifetime >= cut_from);
}
