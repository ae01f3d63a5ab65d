#pragma once

#include <rparticle/rparticle.h>

#include <array>

#include "core/errors.h"
#include "core/host_space.h"

namespace rparticle::runtime {

/// Reads a mesh in the host's memory, in the runtime's space.
class MeshView {
public:
    MeshView(const rp_mesh& given, const HostSpace& space);

    /// The rest may be called only if this succeeds.
    rp_result check(const char* name, Errors& errors) const;

    [[nodiscard]] uint32_t vertex_count() const { return mesh_.vertex_count; }
    [[nodiscard]] uint32_t triangle_count() const { return corner_count() / 3; }
    [[nodiscard]] bool has_normals() const { return mesh_.normals != nullptr; }
    [[nodiscard]] bool teleports() const { return mesh_.teleports != 0; }

    [[nodiscard]] std::array<float, 3> position(uint32_t vertex) const;
    [[nodiscard]] std::array<float, 3> normal(uint32_t vertex) const;
    /// Anticlockwise seen from the front.
    [[nodiscard]] std::array<uint32_t, 3> triangle(uint32_t index) const;

private:
    [[nodiscard]] uint32_t corner_count() const {
        return mesh_.indices != nullptr ? mesh_.index_count : mesh_.vertex_count;
    }
    [[nodiscard]] uint32_t corner(size_t index) const;
    [[nodiscard]] const char* fault_of_layout() const;

    rp_mesh mesh_;
    const HostSpace& space_;
};

}  // namespace rparticle::runtime
