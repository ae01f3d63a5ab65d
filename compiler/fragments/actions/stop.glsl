/* rparticle fragment 1
{
  "kind": "action",
  "help": "Stops an emitter, also one that has triggers. Its particles live on.",
  "properties": { "emitter": { "type": "id", "default": "", "help": "Which one." } }
}
*/
void enter(Self self) {
    SCRIPT(self.emitter) |= SWITCH_OFF | SWITCH_DEAF;
}
