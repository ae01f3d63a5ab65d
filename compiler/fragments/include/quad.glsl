// The nth of the six vertices of a square, from -0.5 to 0.5 with y up.
vec2 quad_corner(uint n) {
    return vec2(0x16u >> n & 1u, 0x34u >> n & 1u) - 0.5;
}

// An image's first row is its top.
vec2 quad_uv(vec2 corner) {
    return vec2(0.5 + corner.x, 0.5 - corner.y);
}

// The texture coordinates of the nth vertex of a grid of squares, which are taken row by row from the top left.
vec2 grid_uv(uint n, int columns, int rows) {
    uint square = n / 6u;
    return (vec2(square % uint(columns), square / uint(columns)) + quad_uv(quad_corner(n % 6u))) / vec2(columns, rows);
}
