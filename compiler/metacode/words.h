// GLSL that moves attributes to and from 32-bit words.
#pragma once

#include <fmt/format.h>

#include "fragments/fragment.h"

namespace rparticle {

inline std::string component_of(const AttributeSpec& attribute, uint32_t component) {
    return attribute.components() == 1 ? "p." + attribute.name
                                       : fmt::format("p.{}.{}", attribute.name, "xyzw"[component]);
}

inline std::string to_word(const AttributeSpec& attribute, uint32_t component) {
    return fmt::format("{}({})", attribute.is_integer() ? "" : "floatBitsToUint", component_of(attribute, component));
}

inline std::string from_word(const AttributeSpec& attribute, const std::string& word) {
    return attribute.is_integer() ? word : "uintBitsToFloat(" + word + ")";
}

/// One of the words in a shader's vertex attributes.
inline std::string attribute_word(uint32_t word) {
    return fmt::format("particle_{}.{}", word / 4, "xyzw"[word % 4]);
}

/// A statement that sets an attribute from an expression for each component.
inline std::string assignment(const AttributeSpec& attribute, const std::vector<std::string>& components) {
    return fmt::format("    p.{} = {}({});\n", attribute.name, attribute.glsl_type(), fmt::join(components, ", "));
}

}  // namespace rparticle
