#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "document/diagnostics.h"
#include "targets/source.h"

namespace rparticle {

/// For measuring: is told as the work of another's library begins and ends.
enum class Tool : uint8_t { Glslang, Optimizer };
using ToolListener = std::function<void(Tool tool, bool begins)>;

/// GLSL to optimised SPIR-V for Vulkan: one function in SSA form, without names. Errors name the fragment's line and
/// the node; those in glue are put down to `effect_file`. Lines can be kept only if there is users' code.
std::optional<std::vector<uint32_t>> compile_to_spirv(const Source& source, const std::string& effect_file,
                                                      Diagnostics& diagnostics, bool keeps_lines = false,
                                                      const ToolListener& on_tool = nullptr);

/// The locations of the inputs that a shader has.
std::set<uint32_t> input_locations(std::span<const uint32_t> spirv);

/// The bindings of a descriptor set that a shader uses, one bit each.
uint32_t used_bindings(std::span<const uint32_t> spirv, uint32_t set);

std::string disassemble_spirv(std::span<const uint32_t> spirv);

}  // namespace rparticle
