/* rparticle fragment 1
{
  "properties": {
    "rate": {
      "type": "float", "unit": "1/s", "default": 0, "min": 0, "sampled": "instance",
      "help": "Particles a second; with a life trigger, for each parent."
    },
    "per_metre": {
      "type": "float", "unit": "1/m", "default": 0, "min": 0, "sampled": "instance",
      "help": "More particles, for each metre that it or the parent travels through the world."
    },
    "bursts": {
      "type": "list", "help": "Particles that are born all at once.",
      "item": {
        "time": {
          "type": "float", "unit": "s", "default": 0, "min": 0, "sampled": "instance", "help": "When, after the delay."
        },
        "count": { "type": "float", "default": 1, "min": 0, "sampled": "step", "help": "How many." },
        "times": {
          "type": "float", "default": 1, "min": 0, "words": { "forever": 1e18 }, "sampled": "instance",
          "help": "How often it goes off."
        },
        "interval": {
          "type": "float", "unit": "s", "default": 1, "min": 0.001, "sampled": "instance", "help": "From each time to the next."
        }
      }
    },
    "delay": {
      "type": "float", "unit": "s", "default": 0, "min": 0, "sampled": "instance",
      "help": "When it starts, in the effect's time; with a life trigger, in the parent's age."
    },
    "duration": {
      "type": "float", "unit": "s", "default": "forever", "min": 0, "words": { "forever": 1e18 }, "sampled": "instance",
      "help": "How long it then emits."
    },
    "outro": {
      "type": "bool", "default": false,
      "help": "It waits until the effect is stopped or its duration runs out, and counts its times from then."
    },
    "loops": {
      "type": "bool", "default": true, "help": "Whether it starts over when the effect loops. If not, its times run on."
    },
    "lod": {
      "type": "bool", "default": true,
      "help": "Whether its rate, its bursts and its triggers' counts shrink when the game thins the effect, for distance or for a budget."
    }
  }
}
*/
#include "emission.glsl"

// A step has two stretches of the emitter's clock. The second is empty unless a loop starts over.
struct Stretch {
    float from;
    float to;
    float delay;  // seconds into the step
    float seconds;
};

// This step, on a clock that began with an earlier one.
Stretch stretch_since(uint first_step, float seconds) {
    float steps = float(int(record_uint(RECORD_STEPS) - first_step));
    return Stretch(steps * step_seconds(), seconds < step_seconds() ? steps * step_seconds() + seconds : (steps + 1.0) * step_seconds(), 0.0, seconds);
}

Stretch stretch_of(Self self, bool second) {
    float emitting = record_float(RECORD_EMITTING), restart = record_float(RECORD_RESTART);
    bool restarts = restart < 2.0 * step_seconds();
    Stretch stretch = Stretch(record_float(RECORD_TIME_START), record_float(RECORD_DURATION), 0.0,
                              min(emitting, restart));
    if (!restarts) stretch.to = min(stretch.to, time_now());
    if (second) stretch = Stretch(record_float(RECORD_LOOP_START), time_now(), restart, max(emitting - restart, 0.0));
    bool runs = emitting > 0.0 && (restarts || !second);
    uint started = self.script_word != 0u ? record_uint(self.script_word + SWITCH_STARTED) : 0u;
    if (!self.loops || (self.script_word != 0u && started != 0u)) {
        stretch = stretch_since(started != 0u ? started : record_uint(RECORD_FIRED_AFTER) + 1u, emitting);
        runs = emitting > 0.0 && !second;
    }
    if (self.outro) {
        stretch = Stretch(record_float(RECORD_OUTRO_START), record_float(RECORD_OUTRO_END), 0.0, step_seconds());
        runs = !second;
    }
    if (self.script_word != 0u && switch_has(self.script_word, SWITCH_OFF)) {
        uint destroyed = record_uint(self.script_word + SWITCH_DESTROYED);
        stretch = stretch_since(destroyed, step_seconds());
        runs = self.outro && destroyed != 0u && !second;
    }
    return runs ? stretch : Stretch(0.0, 0.0, 0.0, 0.0);
}

// The seconds into the step at which the emitter starts and stops.
vec2 active_part(Self self, Stretch stretch) {
    return stretch.delay + clamp(vec2(0.0, self.duration) + (self.delay - stretch.from), 0.0, stretch.seconds);
}

// How often a burst has gone off before a time. Two steps ask about the very same time where they meet, so none is
// lost or doubled. One that is due there but for rounding falls to the later.
float times_before(bursts_Item burst, float first, float time) {
    float times = ceil((time - first) / burst.interval * (1.0 - 4e-7) - 1e-5);
    return time > first ? min(max(times, 1.0), floor(burst.times + 0.5)) : 0.0;
}

// What one burst does in one stretch.
struct Volley {
    uint births;
    uint each;    // of the times that it goes off
    float delay;  // of the first of them
    float interval;
};

// A script's burst comes before the emitter's own.
#define FIRST_VOLLEY (self.script_word != 0u ? -1 : 0)
#define HAS_VOLLEYS (bursts_count > 0 || self.script_word != 0u)

Volley volley_of(Self self, int number) {
    if (self.script_word != 0u && number < 0) {
        uint ordered = thinned_count(record_float(self.script_word + SWITCH_BURST), self.lod);
        return Volley(ordered, max(ordered, 1u), 0.0, 0.0);
    }
    Stretch stretch = stretch_of(self, (number & 1) != 0);
    bursts_Item burst = bursts_item(number >> 1, time_midway());
    float first = self.delay + burst.time, end = self.delay + self.duration;
    float done = times_before(burst, first, min(stretch.from, end)), time = first + done * burst.interval;
    float times = max(times_before(burst, first, min(stretch.to, end)) - done, 0.0);
    uint each = thinned_count(bursts_item(number >> 1, time).count, self.lod);
    return Volley(uint(int(min(times * float(int(each)), most_at_once))), each, stretch.delay + (time - stretch.from),
                  burst.interval);
}

// How fast a ramp moves its position: the median of three slopes, since one of them may span a jump or an end.
vec3 ramp_velocity(Self self, Particle p, float time) {
    float h = 0.25 * step_seconds();
    vec3 next = self_at(p, time + h).position;
    vec3 a = self.position - self_at(p, time - h).position, b = next - self.position;
    vec3 c = self_at(p, time + 2.0 * h).position - next;
    return max(min(a, b), min(max(a, b), c)) / h;
}

// Given its anchor at both ends of the step.
vec3 own_velocity(Self self, Particle p, Frame start, Frame end, float time) {
    vec3 velocity = (point_from(end, self.position) - point_from(start, self.position)) / step_seconds();
    if (!position_is_steady) velocity += vector_from(end, ramp_velocity(self, p, time));
    return velocity;
}

void schedule(Self self, Particle p, inout Emission e) {
    float rate = self.rate;
    if (self.per_metre > 0.0) {
        Frame end = pose(self.anchor, AT_END);
        vec3 velocity = own_velocity(self, p, pose(self.anchor, AT_START), end, time_midway());
        rate += self.per_metre * length(velocity) / end.scale;
    }
    vec2 first = active_part(self, stretch_of(self, false)), second = active_part(self, stretch_of(self, true));
    e.serial += e.count;
    rate *= detail_of(self.lod);
    e.streamed = stream(rate, (first.y - first.x) + (second.y - second.x), e.carry, e.first_delay, e.spacing);
    e.first_delay += first.x;
    e.pause_at = first.y;
    e.pause = second.y > second.x ? second.x - first.y : 0.0;
    e.count = e.streamed;
    if (!HAS_VOLLEYS) return;
    for (int i = FIRST_VOLLEY; i < 2 * bursts_count; ++i) e.count = min(e.count + volley_of(self, i).births, MOST_BIRTHS);
}

// A burst takes its place in the stream by its time, so that a ribbon through them does not double back.
void time_birth(Self self, Emission e, uint index, inout Birth at) {
    uint in_stream = index;
    at.serial = e.serial + index;
    if (HAS_VOLLEYS) {
        uint streamed = 0u, bursted = 0u;
        for (int i = FIRST_VOLLEY; i < 2 * bursts_count && e.streamed + bursted < e.count; ++i) {
            Volley volley = volley_of(self, i);
            float due = clamp(ceil((volley.delay - e.first_delay) / e.spacing), 0.0, float(int(e.streamed)));
            if (volley.births > 0u) streamed = max(streamed, uint(int(due)));
            uint earlier = streamed + bursted;
            if (index - earlier < volley.births) {
                uint nth = (index - earlier) / volley.each;
                at.delay = volley.delay + float(int(nth)) * volley.interval;
                at.index = index - earlier - nth * volley.each;
                at.count = volley.each;
            }
            if (index >= earlier + volley.births) in_stream -= volley.births;
            bursted += volley.births;
        }
    }
    float delay = e.first_delay + float(int(in_stream)) * e.spacing;
    if (delay >= e.pause_at) delay += e.pause;
    at.delay = clamp(HAS_VOLLEYS && at.count > 0u ? at.delay : delay, 0.0, step_seconds());
    float set_back = time_played() + (at.delay - 0.5 * step_seconds()) - time_after(at.delay), end = record_float(RECORD_DURATION);
    if (self.loops && (self.delay > 0.0 || self.duration < end)) at.run = uint(int(set_back / max(end - record_float(RECORD_LOOP_START), 1e-6) + 0.5));
    if (self.script_word != 0u) at.run += record_uint(self.script_word + SWITCH_STARTED);
}
