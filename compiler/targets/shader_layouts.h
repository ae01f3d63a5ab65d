// The structs that shaders share with their host, member by member.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rparticle {

struct LayoutMember {
    std::string name;
    /// As GLSL spells it.
    std::string type;
    size_t offset_bytes;
};

struct ShaderLayout {
    std::string name;
    size_t bytes;
    std::vector<LayoutMember> members;
};

ShaderLayout view_constants_layout();
ShaderLayout draw_constants_layout();
/// Those of the buffers' entries.
std::vector<ShaderLayout> buffer_layouts();

}  // namespace rparticle
