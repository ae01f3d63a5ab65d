/* rparticle fragment 1
{
  "kind": "collider",
  "help": "Whatever the game's depth buffer shows. It does nothing off screen, on the CPU back end, or in a preview.",
  "game_input": "depth",
  "defaults": { "anchor": "world", "show": "hidden" },
  "properties": {
    "thickness": {
      "type": "float", "unit": "m", "default": 0.2, "min": 0,
      "help": "How far a surface is taken to be solid. It pushes out what is that near behind it, and the rest passes."
    }
  }
}
*/
// rpfx/game_inputs.h gives the form of the camera. Places here are measured from its eye.
#include "depth_image.glsl"
#include "direction.glsl"
#include "shared.glsl"

const uint CAMERA_EYE = 0u, CAMERA_NEAR = 3u, CAMERA_FAR = 4u, CAMERA_CORNERS = 5u, CAMERA_TO_SCREEN = 9u,
           CAMERA_FROM_SCREEN = 25u;
const float pixels_between_looks = 4.0, most_looks = 32.0;

vec4 column_at(uint at) {
    return vec4(shared_vec3(at), shared_float(at + 3u));
}

vec4 transformed(uint matrix, vec3 v) {
    return column_at(matrix) * v.x + column_at(matrix + 4u) * v.y + column_at(matrix + 8u) * v.z + column_at(matrix + 12u);
}

// What is behind the eye is far off screen.
vec2 pixel_of(uint camera, vec3 point) {
    vec4 place = transformed(camera + CAMERA_TO_SCREEN, point);
    return place.w > 1e-9 ? floor(place.xy / place.w) : vec2(-1e9);
}

vec3 point_at(uint camera, vec2 pixel, float depth) {
    vec4 point = transformed(camera + CAMERA_FROM_SCREEN, vec3(pixel + 0.5, depth));
    return point.xyz / point.w;
}

float depth_at(vec2 pixel) {
    return texelFetch(game_depth_image, ivec2(pixel), 0).x;
}

// False for the sky, and for a pixel without a neighbour on every side.
bool shows_surface(uint camera, vec2 pixel, out float depth) {
    vec4 corners = column_at(camera + CAMERA_CORNERS);
    vec2 end = min(corners.zw, vec2(textureSize(game_depth_image, 0)));
    float far = shared_float(camera + CAMERA_FAR);
    depth = far;
    if (all(bvec4(greaterThanEqual(pixel, corners.xy + 1.0), lessThan(pixel, end - 1.0)))) depth = depth_at(pixel);
    return depth != far;
}

// The way to a neighbour. Of the two, that with the more similar depth is less likely to be across an edge.
vec3 tangent_at(uint camera, vec2 pixel, float depth, vec3 point, vec2 aside) {
    float before = depth_at(pixel - aside), after = depth_at(pixel + aside), far = shared_float(camera + CAMERA_FAR);
    bool goes_back = after == far || (before != far && abs(before - depth) < abs(after - depth));
    float other = goes_back ? before : after;
    return point_at(camera, goes_back ? pixel - aside : pixel + aside, other == far ? depth : other) - point;
}

struct Surface {
    vec3 point;
    vec3 normal;
    vec3 to_eye;
    float grain;  // a distance that a few pixels cover there
};

Surface surface_at(uint camera, vec2 pixel, float depth) {
    vec3 point = point_at(camera, pixel, depth);
    vec3 along_x = tangent_at(camera, pixel, depth, point, vec2(1.0, 0.0));
    vec3 along_y = tangent_at(camera, pixel, depth, point, vec2(0.0, 1.0));
    vec3 to_eye = direction_or(point_at(camera, pixel, shared_float(camera + CAMERA_NEAR)) - point, vec3(0.0, 1.0, 0.0));
    vec3 normal = direction_or(cross(direction_or(along_x, to_eye), direction_or(along_y, to_eye)), to_eye);
    return Surface(point, dot(normal, to_eye) < 0.0 ? -normal : normal, to_eye, 2.0 * (length(along_x) + length(along_y)));
}

// Takes the surface that is seen at `to` for a plane, and finds where the way there meets it. That counts if the
// buffer shows that place to be on a surface too, or within the thickness behind one.
bool meets_surface(Self self, uint camera, Path path, vec3 to, inout Contact contact) {
    vec2 pixel = pixel_of(camera, to);
    float depth, reach = path.radius + path.skin;
    if (!shows_surface(camera, pixel, depth)) return false;
    Surface seen = surface_at(camera, pixel, depth);
    vec3 heights = seen.normal * mat3(path.from - seen.point, to - seen.point, path.to - seen.point) - reach;
    if (max(heights.y, heights.z) >= -0.5 * path.skin || -heights.x > self.thickness + reach + seen.grain) return false;

    vec3 centre = heights.x > 0.0 ? mix(path.from, to, heights.x / (heights.x - heights.y)) : path.from - seen.normal * heights.x;
    vec3 touch = centre - seen.normal * reach;
    pixel = pixel_of(camera, touch);
    if (!shows_surface(camera, pixel, depth)) return false;
    Surface met = surface_at(camera, pixel, depth);
    // On a curved surface, the normal at the place itself is the truer one.
    bool is_truer = dot(met.normal, seen.normal) > 0.9 && dot(path.to - centre, met.normal) < -0.5 * path.skin;
    contact = Contact(centre, is_truer ? met.normal : seen.normal);
    float behind = dot(met.point - touch, met.to_eye);
    return behind > -seen.grain && behind < self.thickness + seen.grain;
}

bool may_touch(Self self, Particle p, Path path) {
    return shared_words[self.game_input] != 0u;
}

bool sweep(Self self, Particle p, Path path, out Contact contact) {
    uint camera = shared_words[self.game_input];
    contact = Contact(vec3(0.0), vec3(0.0));
    if (camera == 0u) return false;
    vec3 eye = shared_vec3(camera + CAMERA_EYE);
    path.from -= eye;
    path.to -= eye;
    float pixels = distance(pixel_of(camera, path.from), pixel_of(camera, path.to));
    float looks = clamp(ceil(pixels / pixels_between_looks), 1.0, most_looks);
    bool found = false;
    for (float look = 1.0; look <= looks && !found; ++look)
        found = meets_surface(self, camera, path, mix(path.from, path.to, look / looks), contact);
    contact.point += eye;
    return found;
}
