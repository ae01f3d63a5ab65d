#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rparticle {

enum class ShaderStage : uint8_t { Compute, Vertex, Pixel };

/// GLSL in which every line knows where it came from.
struct Source {
    /// A run of lines from one file. `node` names the graph's node that they were pasted for, if any.
    struct Origin {
        size_t first_line = 0;
        std::string file;
        uint32_t line_in_file = 0;
        std::string node;
    };

    ShaderStage stage = ShaderStage::Compute;
    std::string text;
    std::vector<Origin> origins;
    size_t lines = 0;

    /// `code` ends with a line feed. Without a file, it is the compiler's own glue.
    void append(std::string_view code, std::string file = "", uint32_t line_in_file = 1, std::string node = "");
    /// With `line_in_file` adjusted. Lines count from 1.
    [[nodiscard]] Origin origin_of(size_t line) const;
};

}  // namespace rparticle
