/* rparticle fragment 1
{
  "kind": "action",
  "help": "Sets or eases a parameter that is a number or a bool.",
  "uses": ["easing"],
  "properties": { "to": { "type": "float", "default": 1, "help": "Its new value." } }
}
*/
vec4 target(Self self) {
    return vec4(self.to);
}

uint width() {
    return 1u;
}
