// The instance that is being played. The glue defines RECORD_WORDS and step_seconds(), and selects the instance.
#include "binding.glsl"

uint instance_record;

void select_instance(uint instance) {
    instance_record = instance * RECORD_WORDS;
}

uint record_uint(uint word) {
    return instance_words[instance_record + word];
}

float record_float(uint word) {
    return uintBitsToFloat(record_uint(word));
}

vec3 record_vec3(uint word) {
    return vec3(record_float(word), record_float(word + 1u), record_float(word + 2u));
}

vec4 record_vec4(uint word) {
    return vec4(record_vec3(word), record_float(word + 3u));
}

// The effect's time, some seconds into the step.
float time_after(float seconds) {
    float restart = record_float(RECORD_RESTART);
    return seconds < restart ? record_float(RECORD_TIME_START) + seconds : seconds - restart;
}

// The effect's time at the end of the step.
float time_now() {
    return record_float(RECORD_TIME_END);
}

// The middle of the part of the step in which emitters run.
float time_midway() {
    return time_after(0.5 * record_float(RECORD_EMITTING));
}
