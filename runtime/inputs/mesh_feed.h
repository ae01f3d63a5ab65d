#pragma once

#include "inputs/input_words.h"
#include "inputs/mesh_view.h"
#include "rpfx/game_inputs.h"

namespace rparticle::runtime {

/// Keeps one named mesh for each of a pool's instances, with the positions that it had before.
class MeshFeed {
public:
    [[nodiscard]] bool reserve(const Allocator& allocator, uint32_t slots, uint32_t max_vertices,
                               uint32_t max_triangles, InputWords& words);
    [[nodiscard]] uint32_t address() const { return address_; }
    [[nodiscard]] uint32_t max_vertices() const { return max_vertices_; }
    [[nodiscard]] uint32_t max_triangles() const { return max_triangles_; }

    /// `owner` is the instance's generation. The mesh has no fault, and there is room for it.
    void set(uint32_t slot, uint32_t owner, const MeshView& mesh, InputWords& words);
    void clear(uint32_t slot) { skins_[slot] = {}; }

    /// For a step that ends some fraction of the way through an advance by `seconds`.
    void describe_step(uint32_t slot, uint32_t owner, double fraction, double seconds, InputWords& words) const;
    void end_advance(uint32_t slot) { skins_[slot].header.earlier_at = skins_[slot].header.positions_at; }

private:
    struct Skin {
        uint32_t owner = 0;
        uint32_t vertices = 0;
        rpfx::MeshHeader header{};
    };

    Array<Skin> skins_;
    uint32_t max_vertices_ = 0;
    uint32_t max_triangles_ = 0;
    uint32_t address_ = 0;
    uint32_t storage_at_ = 0;
    uint32_t storage_stride_ = 0;
};

}  // namespace rparticle::runtime
