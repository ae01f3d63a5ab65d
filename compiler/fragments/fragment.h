// A fragment: GLSL under a header that says what it adds to the graph. See docs/fragments.md.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "document/json.h"

namespace rparticle {

enum class NodeKind : uint8_t { System, Emitter, Field, Collider, Renderer };
enum class PropertyType : uint8_t { Float, Vector, Direction, Color, Size, Choice, Image, List, Bool };

/// When a property's value is worked out, and so what its random numbers hang on.
enum class Sampling : uint8_t {
    Live,      ///< whenever it is used, for one particle
    Birth,     ///< once for each particle
    Instance,  ///< each step, with one draw for the whole instance
    Step,      ///< each step, with a new draw
};

const std::string& kind_name(NodeKind kind);

/// How many numbers a value of the type has; 0 if it is not made of numbers.
int value_width(PropertyType type);

struct PropertySpec {
    std::string name;
    PropertyType type = PropertyType::Float;
    Sampling sampling = Sampling::Live;
    std::string unit;
    std::string help;
    Json default_value;
    /// The fragment that `default_value` is in.
    std::string file;
    double lowest = -std::numeric_limits<double>::infinity();
    double highest = std::numeric_limits<double>::infinity();
    std::vector<std::string> choices;
    /// Words that stand for numbers, which may lie outside the range.
    std::vector<std::pair<std::string, double>> words;
    /// The properties of each item of a list.
    std::vector<PropertySpec> item;
};

enum class AttributeType : uint8_t { Float, Vec2, Vec3, Vec4, Uint, Position, Tick };

struct AttributeSpec {
    std::string name;
    AttributeType type = AttributeType::Float;

    [[nodiscard]] uint32_t components() const;
    [[nodiscard]] bool is_integer() const { return type == AttributeType::Uint || type == AttributeType::Tick; }
    [[nodiscard]] std::string glsl_type() const;
};

struct Fragment {
    std::string file;
    /// The whole file. Its header is a GLSL comment.
    std::string text;
    /// Absent in a part that several kinds share.
    std::optional<NodeKind> kind;
    std::string help;
    std::vector<std::string> uses;
    std::vector<PropertySpec> properties;
    /// Other defaults for properties that the kind declares, as an object.
    Json defaults;
    std::vector<AttributeSpec> attributes;
    /// For a renderer: how many it makes of each particle.
    uint32_t vertices = 0;
};

std::optional<Fragment> read_fragment(const std::string& file, std::string_view bytes, Diagnostics& diagnostics);

}  // namespace rparticle
