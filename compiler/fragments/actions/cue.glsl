/* rparticle fragment 1
{
  "kind": "action",
  "help": "Asks the game for a sound at a place. The viewer and the editor play its file.",
  "memory": 7,
  "properties": {
    "file": { "type": "sound", "default": "", "help": "WAV, AIFF, FLAC, Ogg or MP3. It goes into the asset, mixed down to one channel." },
    "name": { "type": "name", "default": "", "help": "What the game knows it by; without one, the file's name less its ending." },
    "volume": { "type": "float", "default": 1, "min": 0, "max": 16, "help": "Multiplies its samples." },
    "pitch": { "type": "float", "default": 1, "min": 0.0625, "max": 16, "help": "Multiplies their rate." },
    "distance": { "type": "float", "unit": "m", "default": 5, "min": 0.001, "help": "Further off than this, it grows quieter." },
    "at": {
      "type": "choice", "choices": ["position", "event"], "default": "position",
      "help": "At its position, or where the event happened that led to this state."
    },
    "position": { "type": "vector", "unit": "m", "default": [0, 0, 0], "help": "Relative to its anchor." },
    "anchor": { "type": "anchor", "default": "effect", "help": "The effect, the world, or a named anchor." },
    "every": { "type": "float", "unit": "s", "default": "never", "min": 0.01, "words": { "never": 1e18 }, "help": "It is repeated this often while the state lasts." }
  }
}
*/
void begin(Self self) {
    SCRIPT(self.script_word + SIGNAL_HOPS) = 0u;
}

void enter(Self self) {
    Frame anchor = pose(self.anchor, AT_END);
    signal(self.script_word, self.at == at_event ? cause_position : point_from(anchor, self.position), self.distance * anchor.scale);
    SCRIPT(self.script_word + SIGNAL_VOLUME) = floatBitsToUint(self.volume);
    SCRIPT(self.script_word + SIGNAL_PITCH) = floatBitsToUint(self.pitch);
}

void stay(Self self) {
    uint entered = SCRIPT(SCRIPT_ENTERED);
    vec2 rounds = floor((vec2(seconds_from(entered), seconds_from(entered + 1u)) + 0.01 * step_seconds()) / self.every);
    if (rounds.x > max(rounds.y, 0.0)) enter(self);
}
