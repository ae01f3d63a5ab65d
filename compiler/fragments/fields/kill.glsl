/* rparticle fragment 1
{
  "kind": "field",
  "help": "Kills particles that end a step in its volume. For a wall that fast ones cannot skip, use a collider.",
  "defaults": { "volume": "box" }
}
*/

void apply(Self self, Frame frame, inout Particle p, inout Step step) {}

void end_step(Self self, inout Particle p, inout Step step) {
    if (share_at(self, p.position) > 0.0) step.dead = true;
}
