#pragma once

#include <map>

#include "document/effect.h"
#include "document/reporter.h"

namespace rparticle {

/// A constant as it was written: one to four numbers, or a hex colour, which has four.
struct Constant {
    int width = 1;
    Numbers numbers{};
};

std::optional<Constant> check_constant(const Json& json, const Reporter& reporter);

/// Pads a colour's alpha or a size's depth. Empty if the constant has the wrong width for the type.
std::optional<Numbers> widen(const Constant& constant, PropertyType type);

/// "a number", "three numbers" and so on.
std::string describe_type(PropertyType type);

struct Ramp {
    int width = 1;
    std::vector<RampKey> keys;
};

/// What values can refer to. A ramp without keys is one whose fault has been reported.
struct Definitions {
    std::vector<Parameter> parameters;
    std::map<std::string, Ramp> ramps;
    std::optional<double> duration;
    /// That of the nodes which hold images' settings.
    const NodeType* image_type = nullptr;
};

struct CheckedValue {
    Value value;
    Sampling sampling;
};

std::optional<CheckedValue> check_value(const Json& json, const PropertySpec& spec, NodeKind owner, uint32_t salt,
                                        const Definitions& definitions, const Reporter& reporter);

}  // namespace rparticle
