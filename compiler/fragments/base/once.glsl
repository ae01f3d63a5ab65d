/* rparticle fragment 1
{
  "kind": "emitter",
  "internal": true,
  "help": "Makes the one particle that a terrain or a water is drawn for.",
  "defaults": { "bursts": [{}], "loops": false, "lod": false }
}
*/
void shape(Self self, inout Particle p, inout Launch launch) {}
