/* rparticle fragment 1
{
  "kind": "field",
  "help": "A goal of a flock: to head the same way as their mates.",
  "uses": ["goal"],
  "enables": ["SEES_MATES"]
}
*/

Urge want(Self self, Frame frame, inout Particle p) {
    vec3 sum = vec3(0.0);
    for (uint nth = 0u; nth < senses.mates; ++nth) sum += mate(nth).velocity;
    return Urge(direction_or(sum, senses.heading) * gait.speed, float(int(senses.mates)));
}
