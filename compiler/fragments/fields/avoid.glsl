/* rparticle fragment 1
{
  "kind": "field",
  "help": "A goal of a flock: to turn aside from the system's colliders before they get there.",
  "uses": ["goal"],
  "enables": ["SEES_OBSTACLES"],
  "defaults": { "weight": 8 }
}
*/

Urge want(Self self, Frame frame, inout Particle p) {
    vec3 normal = senses.obstacle_normal, along = senses.heading - normal * dot(senses.heading, normal);
    // Head on, any way round will do.
    along += cross(normal, vec3(0.0, 0.05, 0.01));
    return Urge(with_length(with_length(along, 1.0) + normal * (0.3 + senses.danger), gait.speed), 4.0 * senses.danger);
}
