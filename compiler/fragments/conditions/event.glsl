/* rparticle fragment 1
{
  "kind": "condition",
  "help": "Something has happened to a system's particles since the state was entered.",
  "memory": 4,
  "properties": {
    "system": { "type": "id", "default": "", "help": "Whose particles." },
    "on": { "type": "choice", "choices": ["collision", "birth", "death", "break"], "default": "collision", "help": "The event." },
    "min_speed": {
      "type": "float", "unit": "m/s", "default": 0, "min": 0,
      "help": "Slower hits, measured into the surface, do not count."
    },
    "count": { "type": "float", "default": 1, "min": 1, "help": "How many it waits for." }
  }
}
*/
// Its memory is an rpfx::HeardEvents, which the runtime adds to.
void enter(Self self) {
    SCRIPT(self.script_word) = 0u;
}

bool holds(Self self, float seconds) {
    return float(int(SCRIPT(self.script_word))) + 0.5 > self.count;
}

void take(Self self) {
    cause_position = record_vec3(self.script_word + 1u);
}
