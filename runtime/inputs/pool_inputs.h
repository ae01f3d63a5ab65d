#pragma once

#include "inputs/mesh_feed.h"
#include "inputs/shape_feed.h"

namespace rparticle::runtime {

class Pool;

/// The shapes, meshes and depth that the game has supplied to a pool's steps.
class PoolInputs {
public:
    explicit PoolInputs(const Pool& pool) : pool_(pool) {}

    rp_result allocate();
    /// Takes the shared words of the pool's present asset.
    void copy_tables();

    /// For a step that ends some fraction of the way through an advance by `seconds`.
    void describe_step(uint32_t slot, double fraction, double seconds);
    void end_advance(uint32_t slot);

    /// Null if there is none of that name.
    [[nodiscard]] MeshFeed* find_mesh(const char* name) const;
    [[nodiscard]] bool reads_depth() const { return camera_at_ != 0; }
    /// Null if there is no depth buffer.
    void set_depth_camera(const rpfx::DepthCamera* camera);

    /// Kernels get these in place of the asset's shared words.
    InputWords words;

private:
    struct Input {
        /// The shared word that leads to it.
        uint32_t word = 0;
        uint32_t address = 0;
        Owned<ShapeFeed> shapes;
        Owned<MeshFeed> mesh;
    };

    [[nodiscard]] bool reserve(uint32_t index);

    const Pool& pool_;
    /// As the asset lists them, but with nothing for a texture.
    Array<Input> inputs_;
    uint32_t camera_word_ = 0;
    uint32_t camera_at_ = 0;
};

/// Gives the pool its inputs, if its asset has any but textures.
rp_result attach_inputs(Pool& pool);

}  // namespace rparticle::runtime
