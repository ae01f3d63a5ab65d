// A surface's table: its number of triangles, their shares of its area, three indices for each, then the vertices:
// a position, a normal and a colour in half floats.
#include "direction.glsl"
#include "shared.glsl"

struct SurfacePoint {
    vec3 position;
    vec3 normal;
    vec4 color;
};

void add_vertex(uint at, float weight, inout SurfacePoint sum) {
    sum.position += shared_vec3(at) * weight;
    sum.normal += shared_vec3(at + 3u) * weight;
    sum.color += vec4(unpackHalf2x16(shared_words[at + 6u]), unpackHalf2x16(shared_words[at + 7u])) * weight;
}

// Spreads three uniform numbers evenly over the surface.
SurfacePoint surface_point(uint mesh, vec3 uniforms) {
    uint count = shared_words[mesh], vertices = mesh + 2u + 4u * count;
    float unused, reach = sqrt(uniforms.y);
    uint corners = mesh + 2u + count + 3u * find_part(mesh + 1u, count, uniforms.x, unused);
    SurfacePoint point = SurfacePoint(vec3(0.0), vec3(0.0), vec4(0.0));
    add_vertex(vertices + 8u * shared_words[corners], 1.0 - reach, point);
    add_vertex(vertices + 8u * shared_words[corners + 1u], reach * (1.0 - uniforms.z), point);
    add_vertex(vertices + 8u * shared_words[corners + 2u], reach * uniforms.z, point);
    point.normal = direction_or(point.normal, vec3(0.0, 1.0, 0.0));
    return point;
}
