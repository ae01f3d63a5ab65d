/* rparticle fragment 1
{
  "kind": "condition",
  "help": "A value, such as a parameter, is above, below or at another.",
  "properties": {
    "value": { "type": "float", "default": 0, "help": "Usually a parameter. One that is true counts as 1." },
    "is": {
      "type": "choice", "choices": ["above", "at_least", "equal", "unequal", "at_most", "below"], "default": "above",
      "help": "How it must stand to the other."
    },
    "than": { "type": "float", "default": 0.5, "help": "The other." }
  }
}
*/
bool holds(Self self, float seconds) {
    if (self.is == is_above) return self.value > self.than;
    if (self.is == is_at_least) return self.value >= self.than;
    if (self.is == is_at_most) return self.value <= self.than;
    if (self.is == is_below) return self.value < self.than;
    return (self.value == self.than) == (self.is == is_equal);
}
