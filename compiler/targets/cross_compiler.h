// SPIR-V to the text of other shading languages.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace rparticle {

enum class ShaderLanguage : uint8_t { Hlsl, Msl, Glsl, Essl };

struct LanguageFacts {
    /// On the command line, in descriptions, and at the end of a file's name.
    const char* name;
    const char* version;
    const char* entry_point;
};

/// By language.
inline constexpr std::array<LanguageFacts, 4> shader_languages = {
    {{"hlsl", "5.0", "main"}, {"msl", "2.0", "main0"}, {"glsl", "430", "main"}, {"essl", "310 es", "main"}}};

/// A buffer or a texture: where the SPIR-V has it, and where and what it is to be in the text.
struct ShaderResource {
    uint32_t set = 0;
    uint32_t binding = 0;
    uint32_t slot = 0;
    std::string name;
    bool is_written = false;
    std::vector<std::string> members;
};

/// `resources` has all that the shader uses. Throws if it uses something that the language lacks.
std::string cross_compile(std::span<const uint32_t> spirv, ShaderLanguage language,
                          std::span<const ShaderResource> resources);

}  // namespace rparticle
