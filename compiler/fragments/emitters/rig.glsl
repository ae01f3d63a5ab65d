/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Each birth is a set of rigid pieces, and the joints between them.",
  "body": "rig",
  "uses": ["in_body", "bodily", "rigged", "jointed"]
}
*/
