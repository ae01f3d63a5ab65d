#version 450
// A cube from -1 to 1, made from the index of each of its 36 vertices.
layout(push_constant) uniform Box { mat4 clip_from_box; vec4 color; } box;
layout(location = 0) out vec3 color;

void main() {
    int face = gl_VertexIndex / 6, axis = face / 2, corner = gl_VertexIndex % 6;
    vec3 place;
    place[axis] = face % 2 * 2 - 1;
    place[(axis + 1) % 3] = corner % 2 * 2 - 1;
    place[(axis + 2) % 3] = corner < 2 || corner == 3 ? -1 : 1;
    gl_Position = box.clip_from_box * vec4(place, 1);
    color = box.color.rgb * vec3(0.45, 1.0, 0.25)[axis];
}
