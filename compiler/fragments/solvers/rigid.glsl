/* rparticle fragment 1
{
  "kind": "solver",
  "help": "Makes the particles rigid pieces, which meet the colliders and each other, stack up, and fall asleep. A system that has a rig and no solver gets this one.",
  "uses": ["of_pieces"],
  "enables": ["HAS_PIECES", "HAS_PAIRS"]
}
*/
