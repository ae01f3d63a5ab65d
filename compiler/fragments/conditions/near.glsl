/* rparticle fragment 1
{
  "kind": "condition",
  "help": "An anchor that the game moves, such as the player, is within a distance of the effect, or beyond it.",
  "properties": {
    "anchor": { "type": "anchor", "default": "effect", "help": "What is measured to." },
    "is": { "type": "choice", "choices": ["within", "beyond"], "default": "within", "help": "Which of the two." },
    "distance": { "type": "float", "unit": "m", "default": 2, "min": 0, "help": "It scales with the effect." }
  }
}
*/
bool holds(Self self, float seconds) {
    bool is_near = length(point_into(home_pose(), pose(self.anchor, AT_END).origin)) <= self.distance;
    return is_near == (self.is == is_within);
}
