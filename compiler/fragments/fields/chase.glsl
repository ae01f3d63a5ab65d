/* rparticle fragment 1
{
  "kind": "field",
  "help": "A goal of a flock: to head off the nearest particle of another system, as fast as they can.",
  "uses": ["goal", "watching"],
  "defaults": { "weight": 4, "range": 20 }
}
*/

Urge want(Self self, Frame frame, inout Particle p) {
    Sighting prey = watch(self, frame.scale, p);
    float seconds = min(prey.far / max(gait.top_speed, 1e-9), 1.0);
    return Urge(with_length(prey.offset + prey.velocity * seconds, gait.top_speed), float(prey.id != 0u));
}
