/* rparticle fragment 1
{
  "kind": "shading",
  "help": "Bends the surface that the lit, fresnel, reflect and refract steps see.",
  "properties": {
    "image": {
      "type": "image", "settings": { "content": "data" }, "help": "A normal map, in which red is to the right and green is up."
    },
    "strength": { "type": "area", "default": 1, "help": "Multiplies its slopes. Make the second negative if green is down." },
    "roundness": { "type": "area", "default": 0, "min": 0, "max": 1, "help": "At 1, a flat shape is shaded as a ball; at [1, 0], as a tube." },
    "faceted": { "type": "bool", "default": false, "help": "Each triangle is shaded as flat." }
  }
}
*/
#include "scene.glsl"

void warp(Self self, Particle p, inout Pixel pixel) {
    vec3 way_x = dFdx(pixel.from_eye), way_y = dFdy(pixel.from_eye);
    vec2 uv_x = dFdx(pixel.shape_uv), uv_y = dFdy(pixel.shape_uv);
    if (self.faceted) {
        vec3 face = direction_or(cross(way_x, way_y), pixel.normal);
        pixel.normal = dot(face, towards_eye(pixel)) < 0.0 ? -face : face;
    }
    float turn = uv_x.x * uv_y.y < uv_y.x * uv_x.y ? -1.0 : 1.0;
    vec3 right = (way_x * uv_y.y - way_y * uv_x.y) * turn, up = (way_x * uv_y.x - way_y * uv_x.x) * turn;
    right = direction_or(right - pixel.normal * dot(right, pixel.normal), vec3(0.0));
    up = direction_or(up - pixel.normal * dot(up, pixel.normal), vec3(0.0));

    vec2 lean = (pixel.shape_uv * 2.0 - 1.0) * vec2(1.0, -1.0) * self.roundness;
    vec3 bent = vec3(lean, sqrt(max(1.0 - dot(lean, lean), 0.0)));
    if (image_given) {
        vec3 mapped = image_sample(pixel.uv).rgb * 2.0 - 1.0;
        bent = vec3(bent.xy + mapped.xy * self.strength, bent.z * mapped.z);
    }
    pixel.normal = direction_or(mat3(right, up, pixel.normal) * bent, pixel.normal);
}
