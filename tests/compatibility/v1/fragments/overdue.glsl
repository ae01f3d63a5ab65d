/* rparticle fragment 1
{ "kind": "condition", "properties": { "by": { "type": "float", "default": 1 } } }
*/
bool holds(Self self, float seconds) { return seconds > self.by + 0.005; }
