/* rparticle fragment 1
{
  "kind": "action",
  "help": "Has an emitter give birth to some particles at once, whether or not it is running.",
  "properties": {
    "emitter": { "type": "id", "default": "", "help": "Which one." },
    "count": { "type": "float", "default": 20, "min": 0, "help": "How many." }
  }
}
*/
void enter(Self self) {
    SCRIPT(self.emitter + SWITCH_BURST) = floatBitsToUint(record_float(self.emitter + SWITCH_BURST) + self.count);
}
