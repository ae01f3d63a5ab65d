// A spring body as it is made: its points, the springs between them, and the faces that are drawn and met.
#pragma once

#include <glm/vec2.hpp>

#include "resources/bodies.h"

namespace rparticle {

struct SpringNet {
    /// In the order of their slots.
    enum Kind : uint8_t { Edge, Shear, Bend };
    static constexpr size_t kinds = 3;

    /// One end of a spring, or a slot that is empty and only names some point.
    struct Slot {
        uint32_t other = 0;
        bool is_empty = true;
    };

    struct Vertex {
        uint32_t point = 0;
        glm::vec3 normal{};
        glm::vec2 uv{};
        glm::vec4 color{1};
    };

    struct Face {
        uint32_t owner = 0;
        /// It is inside a solid, and shows only where that has cracked.
        bool is_inner = false;
        std::array<uint32_t, 3> vertices{};
    };

    std::vector<glm::dvec3> points;
    /// By kind, then by slot, then by point. No point has more than 32 in all.
    std::array<std::vector<std::vector<Slot>>, kinds> slots;
    std::vector<Vertex> vertices;
    std::vector<Face> faces;
    /// About how far apart its points are.
    double spacing = 0;
    bool is_closed = false;
    /// So many of the first slots keep a solid from turning inside out.
    size_t guarded_slots = 0;
};

/// The held point that is nearest to another, by way of the body. A held point's is itself.
struct Tether {
    uint32_t anchor = ~0U;
    double length = 1e18;
};

/// One for each point. In a convex body the shortest way is straight; in any other it follows the edges.
std::vector<Tether> find_tethers(const SpringNet& net, std::string_view held, bool is_convex);

/// These are empty if there would be more than max_body_points.
SpringNet make_rope(const Node& emitter);
SpringNet make_sheet(const Node& emitter);
SpringNet make_lattice(const Node& emitter, bool with_inner_faces);
SpringNet make_soft_mesh(const Mesh& model, bool is_solid);

/// From 0 up to 1, and the same on every machine.
inline double body_random(uint32_t salt, uint32_t nth) {
    uint32_t bits = (salt + nth * 0x9E3779B9U) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 15) * 0xC2B2AE35U;
    return (bits ^ bits >> 16) * 0x1p-32;
}

}  // namespace rparticle
