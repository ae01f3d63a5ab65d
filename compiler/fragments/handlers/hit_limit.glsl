/* rparticle fragment 1
{
  "kind": "handler",
  "help": "Kills a particle at one of its collisions.",
  "properties": { "hits": { "type": "float", "default": 3, "min": 1, "help": "The collision at which it dies." } },
  "attributes": { "own_hits": { "type": "float", "help": "Its collisions so far." } }
}
*/

void collided(Self self, inout Particle p, inout Step step) {
    p.own_hits += 1.0;
    if (p.own_hits + 0.5 > self.hits) step.dead = true;
}
