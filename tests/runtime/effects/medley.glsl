/* rparticle fragment 1
{
  "kind": "field",
  "help": "Uses the instructions that the library's fields do not.",
  "attributes": { "tally": { "type": "uint" } }
}
*/
void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    uint stack[4];
    for (uint i = 0u; i < p.id % 5u; ++i) stack[i] = p.tally / (i + 3u) + p.id;
    p.tally = (stack[p.tally & 3u] << 3) + uint(int(p.position.x * 100.0) >> 2);
    if (int(p.tally) < 900) step.acceleration.x += atan(p.position.z) + log(1.0 + exp(p.position.y));
    step.acceleration.z += roundEven(p.velocity.x) - float(p.tally % 3u) + floor(p.position.x);
}
