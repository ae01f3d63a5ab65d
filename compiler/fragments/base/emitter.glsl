/* rparticle fragment 1
{
  "kind": "emitter",
  "uses": ["placed"],
  "properties": {
    "rate": {
      "type": "float", "unit": "1/s", "default": 0, "min": 0, "sampled": "instance",
      "help": "Particles a second."
    },
    "bursts": {
      "type": "list", "help": "Particles that are born all at once.",
      "item": {
        "time": { "type": "float", "unit": "s", "default": 0, "min": 0, "sampled": "instance", "help": "When." },
        "count": { "type": "float", "default": 1, "min": 0, "sampled": "step", "help": "How many." }
      }
    },
    "speed": { "type": "float", "unit": "m/s", "default": 0, "sampled": "birth", "help": "How fast they leave." },
    "direction": {
      "type": "direction", "default": [0, 1, 0], "sampled": "birth",
      "help": "Which way they leave, in the emitter's frame. Its length does not matter."
    },
    "launch": {
      "type": "choice", "choices": ["direction", "normal", "tangent", "outward"], "default": "direction",
      "help": "Whether they leave along the direction, across or along the shape's surface, or away from its position."
    },
    "spread": {
      "type": "float", "unit": "degrees", "default": 0, "min": 0, "max": 180, "sampled": "birth",
      "help": "The half-angle of the cone that they fill."
    },
    "launch_offset": {
      "type": "float", "unit": "m", "default": 0, "sampled": "birth",
      "help": "How far along their direction they start."
    },
    "inherit": {
      "type": "float", "default": 0, "sampled": "birth",
      "help": "The share of the emitter's own velocity that they get."
    }
  }
}
*/
// The type supplies shape().
#include "direction.glsl"
#include "emission.glsl"
#include "random.glsl"

// More than any system holds, and exact in a float.
const float most_births = 16777216.0;

// Seconds into this step at which a burst goes off, or -1 if it does not.
float burst_delay(float time) {
    float start = record_float(RECORD_TIME_START), restart = record_float(RECORD_RESTART);
    bool restarts = restart < 2.0 * step_seconds(), reached = time < time_now();
    bool emits = all(bvec2(record_float(RECORD_EMITTING) > 0.0, time < record_float(RECORD_DURATION)));
    if (emits && time >= start && (restarts || reached)) return time - start;
    return emits && restarts && reached ? restart + time : -1.0;
}

// How many births a burst has in this step, and when.
uint burst_size(int burst, out float delay) {
    float time = bursts_item(burst, time_midway()).time;
    delay = burst_delay(time);
    return delay < 0.0 ? 0u : uint(int(min(bursts_item(burst, time).count + 0.5, most_births)));
}

// Births fall at the middles of the rate's intervals, so a round rate over a round time gives a round number.
void schedule(Self self, inout Emission e) {
    float owed = e.carry + 0.5, due = min(owed + self.rate * record_float(RECORD_EMITTING), most_births);
    e.serial += e.count;
    e.streamed = uint(int(due));
    e.spacing = 1.0 / max(self.rate, 1e-18);
    e.first_delay = (1.0 - owed) * e.spacing;
    e.carry = fract(due) - 0.5;
    e.count = e.streamed;
    if (bursts_count == 0) return;
    float delay;
    for (int i = 0; i < bursts_count; ++i) e.count = min(e.count + burst_size(i, delay), 1u << 30);
}

void time_birth(Self self, Emission e, uint index, inout Birth at) {
    at.delay = e.first_delay + float(int(index)) * e.spacing;
    if (bursts_count > 0) {
        uint earlier = e.streamed;
        for (int i = 0; i < bursts_count && earlier < e.count; ++i) {
            float delay;
            uint size = burst_size(i, delay);
            if (size > 0u && index >= earlier) at.delay = delay;
            earlier += size;
        }
    }
    at.delay = clamp(at.delay, 0.0, step_seconds());
}

// How fast a ramp moves its position: the median of three slopes, since one of them may span a jump or an end.
vec3 ramp_velocity(Self self, Particle p, float time) {
    float h = 0.25 * step_seconds();
    vec3 next = self_at(p, time + h).position;
    vec3 a = self.position - self_at(p, time - h).position, b = next - self.position;
    vec3 c = self_at(p, time + 2.0 * h).position - next;
    return max(min(a, b), min(max(a, b), c)) / h;
}

vec3 own_velocity(Self self, Particle p, Birth at) {
    vec3 carried = own_frame(self, effect_frame()).origin - own_frame(self, effect_frame_at(0.0)).origin;
    Frame anchor = anchor_frame(self, effect_frame());
    return carried / step_seconds() + vector_from(anchor, ramp_velocity(self, p, time_after(at.delay)));
}

void birth(Self self, inout Particle p, Birth at) {
    const vec3 up = vec3(0.0, 1.0, 0.0);
    Launch launch = Launch(vec3(0.0), direction_or(self.direction, up), up, vec3(1.0, 0.0, 0.0), self.spread);
    shape(self, p, launch);
    if (self.launch == launch_normal) launch.direction = launch.normal;
    if (self.launch == launch_tangent) launch.direction = launch.tangent;
    if (self.launch == launch_outward) launch.direction = direction_or(launch.position, launch.normal);
    if (launch.spread > 0.0) {
        vec2 uniforms = vec2(random(p.key, self.seed, 0xd1u), random(p.key, self.seed, 0xd2u));
        launch.direction = within_cone(launch.direction, launch.spread * radians(1.0), uniforms);
    }
    Frame frame = own_frame(self, effect_frame_at(at.delay / step_seconds()));
    p.position = point_from(frame, launch.position + launch.direction * self.launch_offset);
    p.velocity = vector_from(frame, launch.direction * self.speed);
    if (self.inherit != 0.0) p.velocity += own_velocity(self, p, at) * self.inherit;
}
