/* rparticle fragment 1
{
  "kind": "action",
  "help": "Plays a subeffect from its start. The particles of an earlier run live on. A subeffect that any action creates is not there until then.",
  "properties": {
    "subeffect": { "type": "id", "default": "", "help": "Which one." },
    "until": { "type": "choice", "choices": ["destroyed", "leaving"], "default": "destroyed", "help": "Whether it plays until an action destroys it, or only in this state." }
  }
}
*/
void enter(Self self) {
    start_switch(self.subeffect, SWITCH_RENEWED);
}

void leave(Self self) {
    if (self.until == until_leaving) destroy_switch(self.subeffect, false);
}
