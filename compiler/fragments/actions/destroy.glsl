/* rparticle fragment 1
{
  "kind": "action",
  "help": "Ends a subeffect.",
  "properties": {
    "subeffect": { "type": "id", "default": "", "help": "Which one." },
    "particles": { "type": "choice", "choices": ["live_on", "vanish"], "default": "live_on", "help": "Whether they live out their lives while its outro plays, or go at once." }
  }
}
*/
void enter(Self self) {
    destroy_switch(self.subeffect, self.particles == particles_vanish);
}
