/* rparticle fragment 1
{
  "kind": "image",
  "help": "An image is a path, or an object with a \"file\" and these. It can be PNG, JPEG, TGA, BMP, OpenEXR or Radiance HDR.",
  "properties": {
    "content": {
      "type": "choice", "choices": ["color", "premultiplied", "data"], "default": "color",
      "help": "sRGB with plain alpha, sRGB that is premultiplied, or four numbers. A texture follows its blend; masks and normals are data."
    },
    "wrap": {
      "type": "choice", "choices": ["clamp", "repeat", "mirror", "repeat_x", "repeat_y"], "default": "clamp",
      "help": "What lies beyond its edges. Layers repeat by default, and so does what is tiled, offset, scrolled or polar."
    },
    "polar": {
      "type": "bool", "default": false, "help": "X runs clockwise round the shape from its top, and Y from its rim to its middle."
    },
    "rotation": { "type": "float", "unit": "degrees", "default": 0, "help": "Anticlockwise, about its middle." },
    "tiling": { "type": "area", "default": 1, "help": "How many times it fits." },
    "offset": { "type": "area", "default": 0, "help": "Moves it right and down, by shares of itself." },
    "scroll": { "type": "area", "unit": "1/s", "default": 0, "help": "How fast the offset grows." },
    "columns": { "type": "integer", "fixed": true, "default": 1, "min": 1, "max": 2048, "help": "Of a flipbook, which is read like text." },
    "rows": { "type": "integer", "fixed": true, "default": 1, "min": 1, "max": 2048, "help": "Likewise." },
    "frames": { "type": "integer", "fixed": true, "default": 0, "min": 0, "max": 2048, "help": "How many cells are in use; 0 for all." },
    "fps": {
      "type": "float", "unit": "1/s", "default": "life", "min": 0, "words": { "life": 1e18 },
      "help": "Frames a second. With \"life\", it plays once in the particle's life."
    },
    "frame": { "type": "float", "default": 0, "help": "Is added to the frame, from 0. With an fps of 0, it is the frame." },
    "random_start": { "type": "bool", "default": false, "help": "Each particle starts at any frame." },
    "loop": { "type": "bool", "default": true, "help": "After the last frame it starts over, rather than staying." },
    "blend_frames": { "type": "bool", "default": true, "help": "Each frame fades into the next." },
    "name": { "type": "name", "default": "", "help": "With a name, the game can put an image of its own in its place." }
  },
  "attributes": {
    "own_scrolled": { "type": "vec2", "help": "What a changing scroll has added up to; when it is drawn, any." },
    "own_played": { "type": "float", "help": "The same for its frames." }
  }
}
*/
// Each frame of a flipbook is a layer of its own, so none can bleed into another. The node's index is its binding.
#include "random.glsl"

#if self.columns * self.rows > 1
#define Image sampler2DArray
#define at_frame(uv, frame) vec3(uv, frame)
#else
#define Image sampler2D
#define at_frame(uv, frame) (uv)
#endif

layout(set = 1, binding = self.index) uniform Image image;

// Derivatives are given where they would jump.
vec4 texel(vec2 uv, float frame, bool has_slopes, vec2 along_x, vec2 along_y) {
#if defined(IN_PROBE)
    return vec4(uv.x + uv.y + frame);
#elif defined(IN_PIXEL_STAGE)
    return has_slopes ? textureGrad(image, at_frame(uv, frame), along_x, along_y) : texture(image, at_frame(uv, frame));
#else
    return textureLod(image, at_frame(uv, frame), 0.0);
#endif
}

Self settings;
vec2 shift;
float shown_frame;

float frame_count(Self self) {
    return float(self.frames > 0 ? self.frames : self.columns * self.rows);
}

void stepped(Self self, inout Particle p, inout Step step) {
    if (!scroll_is_steady) p.own_scrolled += self.scroll * (step_seconds() - step.began);
    if (!fps_is_steady) p.own_played += self.fps * (step_seconds() - step.began);
}

// A strip is older at its tail than at its head, so it goes by the instance's clock.
void animate(Self self, inout Particle p, bool is_strip) {
    float seconds = is_strip ? time_drawn() : p.age, back = min(rewind_seconds(), seconds_since(p.birth_tick));
    p.own_scrolled = scroll_is_steady || is_strip ? self.scroll * seconds : p.own_scrolled - self.scroll * back;
    // Large offsets leave too few bits for the pixels.
    if (scroll_is_steady && (self.wrap == wrap_repeat || self.wrap == wrap_mirror)) p.own_scrolled = mod(p.own_scrolled, 2.0);
    float frames = frame_count(self), frame = fps_is_steady || is_strip ? self.fps * seconds : p.own_played - self.fps * back;
    if (self.fps >= 1e18) frame = self.blend_frames ? p.life * (frames - 1.0) : min(p.life * frames, frames - 1.0);
    if (self.random_start && !is_strip) frame += floor(random(p.key, self.seed, 0u) * frames);
    // A frame that falls due exactly must not be missed by rounding.
    p.own_played = self.blend_frames ? frame + self.frame : floor(frame + self.frame + 1e-3);
}

void ready(Self self, Particle p) {
    settings = self;
    shift = self.offset + (self.scroll != vec2(0.0) ? p.own_scrolled : vec2(0.0));
    shown_frame = self.columns * self.rows > 1 ? p.own_played : 0.0;
}

vec4 read_with(Self self, vec2 uv) {
    if (self.rotation != 0.0) {
        float c = cos(radians(self.rotation)), s = sin(radians(self.rotation));
        uv = 0.5 + mat2(c, s, -s, c) * (uv - 0.5);
    }
    if (self.polar) uv = vec2(fract(atan(uv.x - 0.5, 0.5 - uv.y + 1e-12) / radians(360.0)), 1.0 - 2.0 * length(uv - 0.5));
    vec2 along_x = dFdx(uv), along_y = dFdy(uv);
    along_x = (along_x - vec2(round(along_x.x), 0.0)) * self.tiling;
    along_y = (along_y - vec2(round(along_y.x), 0.0)) * self.tiling;
    uv = uv * self.tiling - shift;
    if (self.columns * self.rows == 1) return texel(uv, 0.0, self.polar, along_x, along_y);

    float frames = frame_count(self), first = floor(shown_frame + (self.blend_frames ? 0.0 : 0.5));
    vec2 pair = first + vec2(0.0, 1.0);
    pair = self.loop ? pair - frames * floor((pair + 0.5) / frames) : clamp(pair, 0.0, frames - 1.0);
    vec4 color = texel(uv, pair.x, self.polar, along_x, along_y);
    return self.blend_frames ? mix(color, texel(uv, pair.y, self.polar, along_x, along_y), shown_frame - first) : color;
}

vec4 read(vec2 uv) {
    return read_with(settings, uv);
}
