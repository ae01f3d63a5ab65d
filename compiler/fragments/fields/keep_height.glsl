/* rparticle fragment 1
{
  "kind": "field",
  "help": "A goal of a flock: to stay at a height over the system's colliders, or where there is none below, over its own position.",
  "uses": ["goal"],
  "enables": ["SEES_GROUND"],
  "properties": {
    "height": { "type": "float", "unit": "m", "default": 5, "help": "Straight up." },
    "leeway": { "type": "float", "unit": "m", "default": 2, "min": 1e-6, "help": "They care fully once they are this far off." }
  },
  "defaults": { "weight": 2 }
}
*/

Urge want(Self self, Frame frame, inout Particle p) {
    float height = senses.has_ground ? senses.height : p.position.y - frame.origin.y;
    float lack = (self.height - height / frame.scale) / self.leeway;
    vec3 level = with_length(vec3(gait.amble.x, 0.0, gait.amble.z), gait.speed);
    float rise = -dot(level, senses.ground_normal) / max(senses.ground_normal.y, 0.2);
    return Urge(level + vec3(0.0, rise + clamp(lack, -1.0, 1.0) * 0.7 * gait.speed, 0.0), abs(lack) + 0.25 * abs(p.velocity.y - rise) / max(gait.speed, 1e-9));
}
