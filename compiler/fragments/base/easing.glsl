/* rparticle fragment 1
{
  "internal": true,
  "needs": ["target", "width"],
  "memory": 10,
  "properties": {
    "parameter": { "type": "id", "default": "", "help": "Which one." },
    "seconds": {
      "type": "float", "unit": "s", "default": 0, "min": 0,
      "help": "How long it takes to get there. It goes on when the state is left, until another action sets the parameter."
    },
    "easing": { "type": "choice", "choices": ["smooth", "linear", "ease_in", "ease_out"], "default": "smooth", "help": "Where it is slow: at both ends, nowhere, at first, or at last." }
  }
}
*/
// The parameter's id holds its word, and above bit 16 the word that says which action is easing it.
const uint EASE_STARTED = 0u, EASE_SECONDS = 1u, EASE_FROM = 2u, EASE_TO = 6u;

vec4 target(Self self);
uint width();

void move_on(Self self) {
    float seconds = seconds_from(SCRIPT(self.script_word + EASE_STARTED)), wanted = record_float(self.script_word + EASE_SECONDS);
    bool is_there = has_passed(seconds, wanted);
    float t = seconds / max(wanted, 1e-9);
    if (self.easing == easing_smooth) t *= t * (3.0 - 2.0 * t);
    if (self.easing == easing_ease_in) t *= t;
    if (self.easing == easing_ease_out) t *= 2.0 - t;
    for (uint i = 0u; i < width(); ++i) {
        float from = record_float(self.script_word + EASE_FROM + i), to = record_float(self.script_word + EASE_TO + i);
        SCRIPT((self.parameter & 65535u) + i) = floatBitsToUint(is_there ? to : mix(from, to, t));
    }
    SCRIPT(self.parameter >> 16) = is_there ? 0u : self.script_word;
}

void begin(Self self) {
    if (SCRIPT(self.parameter >> 16) == self.script_word) move_on(self);
}

void enter(Self self) {
    SCRIPT(self.script_word + EASE_STARTED) = record_uint(RECORD_STEPS);
    SCRIPT(self.script_word + EASE_SECONDS) = floatBitsToUint(self.seconds);
    for (uint i = 0u; i < width(); ++i) {
        SCRIPT(self.script_word + EASE_FROM + i) = SCRIPT((self.parameter & 65535u) + i);
        SCRIPT(self.script_word + EASE_TO + i) = floatBitsToUint(target(self)[i]);
    }
    move_on(self);
}
