/* rparticle fragment 1
{
  "kind": "action",
  "help": "Starts an emitter, or starts it over. Its times count from now. An emitter that any action starts is off until then.",
  "properties": {
    "emitter": { "type": "id", "default": "", "help": "Which one." },
    "until": { "type": "choice", "choices": ["stopped", "leaving"], "default": "stopped", "help": "Whether it runs until an action stops it, or only in this state." }
  }
}
*/
void enter(Self self) {
    start_switch(self.emitter, 0u);
}

void leave(Self self) {
    if (self.until == until_leaving) SCRIPT(self.emitter) |= SWITCH_OFF | SWITCH_DEAF;
}
