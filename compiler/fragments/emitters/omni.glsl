/* rparticle fragment 1
{ "kind": "emitter", "help": "Emits from a point, in all directions alike." }
*/

void shape(Self self, inout Particle p, inout Launch launch) {
    launch.spread = 180.0;
    if (self.placement != placement_random) launch.aim = launch.u.xy;
}
