// A model's table: its number of triangles, its extent, three indices for each, then the vertices: a position, a
// normal, texture coordinates, and a colour in half floats.
#include "shared.glsl"

// The nth corner of its triangles, as the file has it.
Vertex model_vertex(uint model, uint corner) {
    uint at = model + 4u + 3u * shared_words[model] + 10u * shared_words[model + 4u + corner];
    return Vertex(shared_vec3(at), shared_vec3(at), shared_vec3(at + 3u), vec2(shared_float(at + 6u), shared_float(at + 7u)),
                  vec4(unpackHalf2x16(shared_words[at + 8u]), unpackHalf2x16(shared_words[at + 9u])), 1.0);
}

// How far it reaches from zero along each axis.
vec3 model_extent(uint model) {
    return shared_vec3(model + 1u);
}
