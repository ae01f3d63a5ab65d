#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostics.h"

namespace rparticle {

enum class ShaderStage : uint8_t { Compute, Vertex, Pixel };

/// GLSL in which every line knows where it came from.
struct Source {
    /// A run of lines from one file. `node` names the graph's node that they were pasted for, if any.
    struct Origin {
        /// Empty for the compiler's own glue.
        std::string file;
        uint32_t line_in_file = 0;
        std::string node;
        /// Whether a user wrote them.
        bool is_users = false;
        size_t first_line = 0;
    };

    ShaderStage stage = ShaderStage::Compute;
    std::string text;
    std::vector<Origin> origins;
    size_t lines = 0;

    /// `code` ends with a line feed.
    void append(std::string_view code, Origin origin);
    void append(std::string_view glue) { append(glue, {}); }
    [[nodiscard]] bool has_users_code() const;
    /// The first file of the users' in that node's code, or in any if `node` is empty; failing that, `otherwise`.
    [[nodiscard]] std::string users_file(const std::string& node, const std::string& otherwise) const;
    /// Puts an error down to the fragment's line and the node; one in glue, to `effect_file`.
    void report(size_t line, std::string message, const std::string& effect_file, Diagnostics& diagnostics) const;
    /// With `line_in_file` adjusted. Lines count from 1.
    [[nodiscard]] Origin origin_of(size_t line) const;
};

}  // namespace rparticle
