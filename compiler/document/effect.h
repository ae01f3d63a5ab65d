// An effect as it will play: checked, with defaults filled in, and without the nodes that are loose or switched off.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "document/value.h"
#include "fragments/library.h"

namespace rparticle {

struct Property {
    const PropertySpec* spec = nullptr;
    Location location;
    Value value;
    /// The spec's, unless the value asks to be sampled at birth.
    Sampling sampling = Sampling::Live;
    /// An index into the spec's choices, or 0 or 1 for a bool.
    size_t choice = 0;
    /// Relative to the effect's file, with forward slashes. Empty for no image.
    std::string path;
    std::vector<std::vector<Property>> items;
};

/// For the properties that every node of a kind has.
const Property& find_property(const std::vector<Property>& properties, std::string_view name);

struct Node {
    const NodeType* type = nullptr;
    std::string id;
    /// How messages name it, such as `emitter "jet"`.
    std::string label;
    Location location;
    uint32_t salt = 0;
    std::vector<Property> properties;

    [[nodiscard]] const Property& property(std::string_view name) const { return find_property(properties, name); }
};

struct System {
    Node node;
    std::optional<uint32_t> capacity;
    std::vector<Node> emitters;
    std::vector<Node> fields;
    std::vector<Node> colliders;
    std::vector<Node> renderers;
};

/// In the order of rpfx::ParameterType.
enum class ParameterType : uint8_t { Float, Int, Bool, Position, Direction, Color };

struct Parameter {
    std::string id;
    ParameterType type = ParameterType::Float;
    int width = 1;
    Numbers initial{};
    Numbers lowest{};
    Numbers highest{};
};

struct Effect {
    std::string name;
    double step = 1.0 / 60;
    std::optional<double> duration;
    bool loop = false;
    /// Sorted by id.
    std::vector<Parameter> parameters;
    /// In the file's order, which is the order of drawing.
    std::vector<System> systems;
};

inline constexpr int document_version = 1;
inline constexpr const char* default_renderer = "billboard";
inline constexpr size_t max_systems = 256;
inline constexpr size_t max_wires = 64;
inline constexpr size_t max_list_items = 256;
inline constexpr size_t max_ramp_keys = 4096;
inline constexpr size_t max_value_parts = 256;
inline constexpr size_t max_section_entries = 10'000;

/// Reports all the faults that it can find. With errors, the effect holds what was sound.
Effect check_effect(const Json& document, const std::string& file, const Library& library, Diagnostics& diagnostics);

}  // namespace rparticle
