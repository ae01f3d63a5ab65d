/* rparticle fragment 1
{
  "kind": "condition",
  "help": "The state has lasted for some time.",
  "properties": {
    "seconds": { "type": "float", "unit": "s", "default": 1, "min": 0, "help": "It is rounded up to whole steps. A random one is drawn for each visit." }
  }
}
*/
bool holds(Self self, float seconds) {
    return has_passed(seconds, self.seconds);
}
