/* rparticle fragment 1
{
  "kind": "action",
  "help": "Sets or eases a parameter that is a colour.",
  "uses": ["easing"],
  "properties": { "to": { "type": "color", "default": [1, 1, 1, 1], "help": "Its new value." } }
}
*/
vec4 target(Self self) {
    return self.to;
}

uint width() {
    return 4u;
}
