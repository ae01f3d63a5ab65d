/* rparticle fragment 1
{
  "kind": "handler",
  "help": "Tells the game where and when something happens to a particle, under this node's id.",
  "uses": ["noticing"],
  "notifies": true,
  "properties": {
    "probability": { "type": "float", "default": 1, "min": 0, "max": 1, "help": "The share of events that count." },
    "limit": {
      "type": "integer", "fixed": true, "default": 64, "min": 1, "max": 65536,
      "help": "The most events of one instance in a frame. The rest are only counted."
    }
  }
}
*/
bool counts(Self self, Particle p) {
    if ((record_uint(RECORD_FLAGS) & INSTANCE_SILENT) != 0u) return false;
    return self.probability >= 1.0 || random(key_of_part(p) + record_uint(RECORD_STEPS), self.seed, 0u) < self.probability;
}
