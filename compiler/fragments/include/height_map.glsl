// A height map's table: its width and depth in pixels, its greatest height, then 16 bits a pixel, row by row.
// Each pixel is a vertex, and each cell between four of them is two triangles.
#include "shared.glsl"

float height_of_pixel(uint map, uint pixel) {
    return float(int(shared_words[map + 3u + (pixel >> 1)] >> (pixel << 4 & 16u) & 65535u)) * (1.0 / 65535.0);
}

vec2 height_map_cells(uint map) {
    return vec2(ivec2(shared_words[map], shared_words[map + 1u]) - 1);
}

// The height from 0 to 1 at a place that is measured in cells, and how it rises from one cell to the next.
float height_at(uint map, vec2 place, out vec2 slope) {
    vec2 cell = clamp(floor(place), vec2(0.0), height_map_cells(map) - 1.0), within = place - cell;
    uint width = shared_words[map], pixel = uint(int(cell.y)) * width + uint(int(cell.x));
    bool far = within.x + within.y > 1.0;
    float right = height_of_pixel(map, pixel + 1u), below = height_of_pixel(map, pixel + width);
    float corner = height_of_pixel(map, far ? pixel + width + 1u : pixel);
    slope = far ? corner - vec2(below, right) : vec2(right, below) - corner;
    return corner + dot(slope, far ? within - 1.0 : within);
}

// Follows a path over the map, a triangle at a time. The map is centred, and has the given size.
bool sweep_height_map(uint map, vec3 size, Path path, out Contact contact) {
    vec2 cells = height_map_cells(map), per_metre = cells / max(size.xz, 1e-6);
    vec2 start = path.from.xz * per_metre + 0.5 * cells, way = (path.to.xz - path.from.xz) * per_metre;
    // Triangles are cut apart by whole numbers of x, of z, and of their sum.
    vec3 lines = vec3(start, start.x + start.y), speeds = vec3(way, way.x + way.y);
    vec3 signs = mix(vec3(1.0), vec3(-1.0), lessThan(speeds, vec3(0.0))), each = 1.0 / max(abs(speeds), 1e-9);
    vec2 to_low = -start * signs.xy * each.xy, to_high = (cells - start) * signs.xy * each.xy;
    vec2 enters = min(to_low, to_high), leaves = max(to_low, to_high);
    float share = max(max(enters.x, enters.y), 0.0), end = min(min(leaves.x, leaves.y), 1.0);
    float reach = path.radius + path.skin, top = shared_float(map + 2u) * size.y + reach;
    float drop = path.from.y - path.to.y;
    if (drop > 0.0) share = max(share, (path.from.y - top) / drop);
    if (drop <= 0.0) end = min(end, (top - path.from.y) / max(-drop, 1e-18));

    vec3 ahead = (lines + speeds * share) * signs;
    vec3 next = share + (floor(ahead) + 1.0 - ahead) * each;
    contact = Contact(vec3(0.0), vec3(0.0));
    bool found = false;
    for (int pieces = 4 * int(cells.x + cells.y); share < end && pieces > 0; --pieces) {
        float until = min(min(next.x, next.y), min(next.z, end)), middle = 0.5 * (share + until);
        vec2 slope;
        vec3 point = mix(path.from, path.to, middle);
        point.y = height_at(map, start + way * middle, slope) * size.y;
        slope *= per_metre * size.y;
        vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
        contact = Contact(point + normal * reach, normal);
        // What is buried goes straight up. Along the normal, it would go a long way sideways.
        vec3 entry = mix(path.from, path.to, share);
        float depth = dot(point - entry, normal);
        if (depth > path.radius + 4.0 * path.skin) {
            contact = Contact(entry + vec3(0.0, (depth + reach) / normal.y, 0.0), vec3(0.0, 1.0, 0.0));
        }
        float above = dot(mix(path.from, path.to, until) - contact.point, contact.normal);
        found = max(above, dot(path.to - contact.point, contact.normal)) < -0.5 * path.skin;
        next += each * vec3(lessThanEqual(next, vec3(until)));
        share = found ? end : until;
    }
    return found;
}
