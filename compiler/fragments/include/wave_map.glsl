// A water's table: its vertices a side; for each of them the waves' phase, then as halves their wave vector, their gain
// and the depth; then the vertices in the order of depth over gain, the dry ones last.
#include "shared.glsl"

// What the nodes on a water borrow of it.
struct Sea {
    uint map;
    vec2 size;
    float level;
    float period;
    float height;
    float sharpness;
    float variety;
};

#define SEA_OF(self) Sea(self.wave_map, max(self.size.xz, 1e-6), self.level, self.period, self.wave_height, self.sharpness, self.variety)

// The waves at one place and time, in the terrain's frame.
struct Wave {
    float angle;      // 0 at a crest, and rising ahead of it
    vec2 way;         // that they travel
    float number;     // radians a metre
    float depth;      // of still water; negative on land
    float rise;       // the radii of the water's orbits
    float sway;
    float breaking;   // from 0 to 1
};

// A wave breaks when it is this share of the depth high.
const float breaking_height = 0.78;

vec4 wave_cell(uint at) {
    return vec4(unpackHalf2x16(shared_words[at + 1u]), unpackHalf2x16(shared_words[at + 2u]));
}

// Past the terrain's edge, they go on as they were there.
Wave wave_at(Sea sea, vec2 point, float seconds) {
    uint side = shared_words[sea.map];
    float cells = float(int(side) - 1);
    vec2 inside = clamp(point, -0.5 * sea.size, 0.5 * sea.size), at = (inside / sea.size + 0.5) * cells;
    vec2 cell = min(floor(at), cells - 1.0), within = at - cell;
    uint a = sea.map + 1u + 3u * (uint(int(cell.y)) * side + uint(int(cell.x))), b = a + 3u * side;
    vec4 mixed = mix(mix(wave_cell(a), wave_cell(a + 3u), within.x), mix(wave_cell(b), wave_cell(b + 3u), within.x), within.y);
    float phase = mix(mix(shared_float(a), shared_float(a + 3u), within.x), mix(shared_float(b), shared_float(b + 3u), within.x), within.y);

    float frequency = radians(360.0) / sea.period, deep_number = frequency * frequency / 9.81;
    Wave wave;
    wave.number = max(length(mixed.xy), deep_number);
    wave.way = mixed.xy / wave.number;
    wave.depth = mixed.w;
    wave.angle = phase + dot(mixed.xy, point - inside) - frequency * seconds;
    // Crests bend a little, and come in sets.
    vec2 far = point * deep_number;
    float bend = sin(0.83 * far.x + 0.3 * far.y + 0.11 * frequency * seconds) + 0.6 * sin(1.9 * far.x - 1.1 * far.y + 2.0);
    float set = sin(0.23 * wave.angle + 0.9 * far.x) + sin(0.37 * wave.angle - 1.7 * far.x + 0.8 * far.y);
    wave.angle += 0.5 * sea.variety * bend;
    float height = sea.height * mixed.z * (1.0 + 0.35 * sea.variety * set);
    // What has broken washes a little way up the beach.
    float room = breaking_height * max(wave.depth + 0.3 * height, 0.0);
    wave.breaking = smoothstep(0.85, 1.15, height / max(room, 1e-6));
    wave.rise = 0.5 * min(height, room);
    wave.sway = min(sea.sharpness * wave.rise * wave.number / deep_number, 0.85 / wave.number);
    return wave;
}

// From where a drop of the surface rests. Each goes round an ellipse, which makes a trochoid of them all.
vec3 wave_offset(Wave wave) {
    vec2 along = wave.way * (-wave.sway * sin(wave.angle));
    return vec3(along.x, wave.rise * cos(wave.angle), along.y);
}

vec3 wave_velocity(Sea sea, Wave wave) {
    vec2 along = wave.way * (wave.sway * cos(wave.angle));
    return vec3(along.x, wave.rise * sin(wave.angle), along.y) * (radians(360.0) / sea.period);
}

vec2 wave_slope(Wave wave) {
    return wave.way * (-wave.rise * wave.number * sin(wave.angle) / (1.0 - wave.sway * wave.number * cos(wave.angle)));
}

// That of the drop which has been carried to the point.
Wave wave_over(Sea sea, vec2 point, float seconds) {
    Wave wave = wave_at(sea, point, seconds);
    // Kepler's equation, by Newton's method.
    float wanted = wave.angle, pinch = wave.sway * wave.number;
    wave.angle += pinch * sin(wanted) * inversesqrt(1.0 - 2.0 * pinch * cos(wanted) + pinch * pinch);
    for (int i = 0; i < 2; ++i) wave.angle -= (wave.angle - pinch * sin(wave.angle) - wanted) / (1.0 - pinch * cos(wave.angle));
    return wave;
}
