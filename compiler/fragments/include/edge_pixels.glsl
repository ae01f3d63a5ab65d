// In Mesa 22's lavapipe, a load from a storage buffer gives 0 in the pixels beside a triangle, which spoils derivatives
// along its edges. This takes such numbers from the rest of the quad, and changes nothing on other devices.
vec4 across_quad(vec4 numbers) {
    vec2 inward = vec2(1 - 2 * (ivec2(gl_FragCoord.xy) & 1));
    numbers += vec4(equal(numbers, vec4(0.0))) * dFdx(numbers) * inward.x;
    return numbers + vec4(equal(numbers, vec4(0.0))) * dFdy(numbers) * inward.y;
}
