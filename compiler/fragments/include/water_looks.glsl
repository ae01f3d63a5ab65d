// The patterns on water. Places are measured in lengths of the largest ripples, and `blur` is the width of a pixel.
#include "speckle.glsl"

// In metres, for waves of a period.
float ripple_length(float period) {
    return 0.11 * period * period;
}

// Each train of ripples is shorter and quicker than the last, and runs the golden angle away from it.
vec2 ripple_slope(vec2 place, float time, float blur) {
    vec2 slope = vec2(0.0), way = vec2(0.8, 0.6);
    float number = 2.0;
    for (int i = 0; i < 9; ++i) {
        float angle = dot(way, place + 1.2 * slope.yx) * number - sqrt(9.81 * number) * 0.6 * time + 1.7 * float(i);
        slope += way * (cos(angle) * 0.042 / (1.0 + blur * blur * number * number));
        way = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * way;
        number *= 1.36;
    }
    return slope;
}

// A net of bright lines, whose mean is about 0.
float caustics(vec2 place, float time) {
    float a = speckle(place * 1.7 + vec2(1.3, 0.4) * time), b = speckle(mat2(1.5, 1.1, -1.1, 1.5) * place - vec2(0.5, 1.1) * time);
    return 0.9 * pow(max(1.0 - 2.5 * abs(a - b), 0.0), 4.0) - 0.18;
}

// How much of a place foam covers. As there is less of it, holes open and leave a lace.
float foam_at(vec2 place, float time, float blur, float amount) {
    vec2 turned = mat2(0.8, 0.6, -0.6, 0.8) * place;
    float lace = 0.45 * abs(2.0 * speckle(1.9 * turned + 0.4 * time) - 1.0) + 0.3 * abs(2.0 * speckle(4.7 * place - 0.5 * time) - 1.0);
    lace = mix(lace + 0.2 * speckle(11.0 * turned), 0.37, min(2.0 * blur, 0.8)) + 0.35 * speckle(0.5 * place + 0.1 * time);
    return smoothstep(0.0, 0.25 + min(blur, 0.3), amount - lace + 0.12) * min(5.0 * amount, 1.0);
}
