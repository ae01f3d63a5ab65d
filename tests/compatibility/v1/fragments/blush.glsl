/* rparticle fragment 1
{ "kind": "handler", "properties": { "to": { "type": "color", "default": [1, 0, 0, 1] } }, "attributes": { "own_hit": { "type": "float" } } }
*/
void collided(Self self, inout Particle p, inout Step step) { p.own_hit = 1.0; }

void dress(Self self, Particle p, inout Look look) { look.color = mix(look.color, self.to, p.own_hit); }
