// What a renderer's vertex stage works out for its pixel stage.
#pragma once

#include <span>

#include "metacode/node_code.h"

namespace rparticle {

/// Of the 16 that every device has, the position takes one.
inline constexpr size_t max_varying_locations = 15;

struct Varying {
    enum class Source : uint8_t { Instance, Vertex, Attribute, Property };

    Source source = Source::Instance;
    AttributeSpec value;
    /// Whose property it is.
    const NodeCode* node = nullptr;
    uint32_t location = 0;
    uint32_t first_component = 0;

    /// An expression for its part of its location, in either stage.
    [[nodiscard]] std::string handed() const;
};

class Varyings {
public:
    Varyings() = default;
    /// All that the nodes could read, each at a location of its own.
    Varyings(std::span<const NodeCode* const> nodes, const std::vector<Attribute>& attributes);

    /// Keeps those at the given locations, and packs them tightly.
    void keep(const std::set<uint32_t>& locations);

    [[nodiscard]] const std::vector<Varying>& all() const { return all_; }
    [[nodiscard]] size_t location_count() const { return locations_.size(); }
    /// `direction` is "in" or "out".
    [[nodiscard]] std::string declarations(std::string_view direction) const;

private:
    void add(Varying varying);

    std::vector<Varying> all_;
    /// The type of each.
    std::vector<AttributeSpec> locations_;
};

}  // namespace rparticle
