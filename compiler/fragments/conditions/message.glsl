/* rparticle fragment 1
{
  "kind": "condition",
  "help": "A message has come in this step, from the game, another instance or the script itself. The transition uses it up.",
  "properties": { "name": { "type": "name", "default": "go", "help": "The message." } }
}
*/
bool holds(Self self, float seconds) {
    return SCRIPT(self.name) != 0u;
}

void take(Self self) {
    cause_hops = max(cause_hops, SCRIPT(self.name));
    SCRIPT(self.name) = 0u;
}
