/* rparticle fragment 1
{
  "kind": "solver",
  "help": "Makes the particles rigid pieces that meet only the colliders, which costs far less. Joints still hold.",
  "uses": ["of_pieces"],
  "enables": ["HAS_PIECES"],
  "defaults": { "substeps": 2 }
}
*/
