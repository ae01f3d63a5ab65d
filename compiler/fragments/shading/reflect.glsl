/* rparticle fragment 1
{
  "kind": "shading",
  "help": "Mirrors a cube map.",
  "properties": {
    "image": { "type": "cube", "help": "A strip of six faces (+X, -X, +Y, -Y, +Z, -Z), a 4:3 cross or a 2:1 panorama." },
    "image_name": { "type": "name", "default": "", "help": "With a name, the game can put a cube map of its own in its place." },
    "strength": { "type": "float", "default": 0.5, "min": 0, "max": 1, "help": "How much it mirrors face on." },
    "rim_strength": { "type": "float", "default": 1, "min": 0, "max": 1, "help": "And edge on." },
    "color": { "type": "color", "default": [1, 1, 1, 1], "min": 0, "help": "Tints what it mirrors." },
    "blur": { "type": "float", "default": 0, "min": 0, "max": 16, "help": "Each 1 more makes that twice as blurred." }
  }
}
*/
#include "scene.glsl"

void shade(Self self, Particle p, inout Pixel pixel) {
    vec3 to_eye = towards_eye(pixel), mirrored = image_sample(reflect(-to_eye, pixel.normal), self.blur).rgb;
    float rim = pow(clamp(1.0 - dot(pixel.normal, to_eye), 1e-6, 1.0), 5.0);
    pixel.color.rgb = mix(pixel.color.rgb, mirrored * self.color.rgb * pixel.color.a, mix(self.strength, self.rim_strength, rim));
}
