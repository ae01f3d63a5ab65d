/* rparticle fragment 1
{
  "properties": {
    "channel": {
      "type": "choice", "choices": ["all", "red", "green", "blue", "alpha"], "default": "all",
      "help": "The one that is read. Where a single number is wanted, all is the brightness."
    }
  }
}
*/

float level_in(Self self, vec4 texel) {
    return self.channel == channel_all ? dot(texel.rgb, vec3(0.2126, 0.7152, 0.0722)) : texel[max(self.channel - 1, 0)];
}

// One channel is taken as an opaque grey.
vec4 color_in(Self self, vec4 texel) {
    return self.channel == channel_all ? texel : vec4(vec3(level_in(self, texel)), 1.0);
}
