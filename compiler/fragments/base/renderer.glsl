/* rparticle fragment 1
{
  "kind": "renderer",
  "needs": ["vertex"],
  "properties": {
    "blend": {
      "type": "choice", "choices": ["alpha", "additive", "premultiplied", "multiply", "opaque"], "default": "alpha",
      "help": "How it meets what is behind it. With premultiplied, RGB is added and alpha only covers. Opaque is cut off below an alpha of 0.5."
    },
    "texture": { "type": "image", "help": "It is multiplied by the colour." },
    "size": { "type": "size", "default": 1, "min": 0, "help": "Multiplies the particle's, for this renderer alone." },
    "color": { "type": "color", "default": [1, 1, 1, 1], "min": 0, "help": "Likewise." },
    "pattern": {
      "type": "choice", "choices": ["dot", "line", "solid"], "default": "dot",
      "help": "What is drawn without a texture: a soft dot, a line that is soft at both sides, or all of it."
    },
    "sort": {
      "type": "choice", "choices": ["auto", "depth", "incremental", "none"], "default": "auto",
      "help": "Far to near, exactly or over some frames, or in the order of birth. Auto is depth for the alpha and premultiplied blends."
    },
    "sort_passes": {
      "type": "integer", "fixed": true, "default": 16, "min": 1, "max": 512, "help": "What an incremental sort spends on each frame."
    },
    "layer": { "type": "integer", "fixed": true, "default": 0, "min": -1000, "max": 1000, "help": "Higher layers are drawn later." },
    "sides": {
      "type": "choice", "choices": ["both", "front", "back"], "default": "both", "help": "Which sides of its triangles are drawn."
    },
    "camera_offset": {
      "type": "float", "unit": "m", "default": 0, "help": "Brings it nearer to the camera, without changing its place on the screen."
    }
  }
}
*/
#include "sight.glsl"

void resize(Self self, inout Look look) {
    look.size *= self.size;
}

void finish_vertex(Self self, View view, inout Vertex v) {
    if (self.camera_offset != 0.0) {
        float room = view.perspective ? 0.9 * distance(v.position, view.eye) : 1e18;
        v.position -= sight_to(view, v.position) * min(self.camera_offset, room);
    }
    if (self.color != vec4(1.0)) v.color *= vec4(self.color.rgb, min(self.color.a, 1.0));
    if (self.blend != blend_premultiplied) v.color.rgb *= v.color.a;
    if (self.blend != blend_opaque) v.color *= v.cover;
}

float pattern_at(Self self, vec2 uv) {
    vec2 offset = uv * 2.0 - 1.0;
    float falloff = max(1.0 - (self.pattern == pattern_dot ? dot(offset, offset) : offset.x * offset.x), 0.0);
    return self.pattern == pattern_solid ? 1.0 : falloff * falloff;
}

void shade(Self self, Particle p, inout Pixel pixel) {
    pixel.covers = self.blend != blend_additive && self.blend != blend_multiply;
    pixel.paint = texture_given ? texture_sample(pixel.uv) : vec4(pattern_at(self, pixel.uv));
    pixel.color = pixel.paint * pixel.tint;
}

void finish_pixel(Self self, Particle p, inout Pixel pixel) {
    if (self.blend != blend_opaque) return;
    if (pixel.color.a < 0.5) discard;
    pixel.color /= pixel.color.a;
}
