/* rparticle fragment 1
{
  "kind": "action",
  "help": "Sets or eases a parameter that is a position or a direction.",
  "uses": ["easing"],
  "properties": { "to": { "type": "vector", "default": [0, 1, 0], "help": "Its new value." } }
}
*/
vec4 target(Self self) {
    return vec4(self.to, 0.0);
}

uint width() {
    return 3u;
}
