/* rparticle fragment 1
{
  "kind": "field",
  "help": "A goal of a flock: to go to the middle of their mates.",
  "uses": ["goal"],
  "enables": ["SEES_MATES"]
}
*/

Urge want(Self self, Frame frame, inout Particle p) {
    vec3 sum = vec3(0.0);
    for (uint nth = 0u; nth < senses.mates; ++nth) sum += mate(nth).offset;
    return Urge(gait.amble + with_length(sum, 0.5 * gait.speed), 2.0 * length(sum) / max(float(int(senses.mates)) * senses.range, 1e-9));
}
