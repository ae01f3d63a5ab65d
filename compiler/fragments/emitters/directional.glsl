/* rparticle fragment 1
{ "kind": "emitter", "help": "Emits from a point, in one direction or in a cone." }
*/

void shape(Self self, inout Particle p, inout Launch launch) {
    if (self.placement != placement_random) launch.aim = launch.u.xy;
}
