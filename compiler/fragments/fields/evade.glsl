/* rparticle fragment 1
{
  "kind": "field",
  "help": "A goal of a flock: to get out of the way of the nearest particle of another system, as fast as they can.",
  "uses": ["goal", "watching"],
  "defaults": { "weight": 6, "range": 5 }
}
*/

Urge want(Self self, Frame frame, inout Particle p) {
    Sighting threat = watch(self, frame.scale, p);
    // From where it is about to be, which makes them break to the sides.
    vec3 away = -threat.offset - limited(threat.velocity * 0.5, 0.7 * threat.far);
    return Urge(direction_or(away, senses.heading) * gait.top_speed, 3.0 * (1.0 - threat.far / (self.range * frame.scale)));
}
