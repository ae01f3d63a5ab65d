/* rparticle fragment 1
{
  "kind": "action",
  "help": "Sends a message.",
  "memory": 7,
  "properties": {
    "name": { "type": "name", "default": "go", "help": "The message." },
    "to": {
      "type": "choice", "choices": ["others", "game", "self"], "default": "others",
      "help": "The scripts of other instances, of any effect, which hear it in their next step; the game; or this script, at once."
    },
    "range": {
      "type": "float", "unit": "m", "default": "any", "min": 0, "words": { "any": 1e18 }, "help": "Instances that are further off do not hear it."
    }
  }
}
*/
void begin(Self self) {
    SCRIPT(self.script_word + SIGNAL_HOPS) = 0u;
}

void enter(Self self) {
    if (self.to == to_self) SCRIPT(self.name) = max(cause_hops, 1u);
    if (self.to != to_self) signal(self.script_word, home_pose().origin, self.range * home_pose().scale);
}
