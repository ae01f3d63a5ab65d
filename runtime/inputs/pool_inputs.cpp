#include "inputs/pool_inputs.h"

#include "core/pool.h"
#include "inputs/asset_inputs.h"

namespace rparticle::runtime {

using rpfx::InputKind;

namespace {

/// Vector programs index buffers with signed 32-bit numbers.
constexpr uint64_t max_words = uint64_t{1} << 31;

}  // namespace

bool PoolInputs::reserve(uint32_t index) {
    const Allocator& allocator = pool_.services().allocator;
    const rpfx::Input& stored = *pool_.asset().root().inputs()->Get(index);
    if (stored.kind() == InputKind::Texture) return true;
    Input& input = inputs_[index];
    input.word = stored.word();
    if (stored.kind() == InputKind::Depth) {
        camera_word_ = stored.word();
        camera_at_ = words.reserve(rpfx::words_of<rpfx::DepthCamera>);
    } else if (stored.kind() == InputKind::Shapes) {
        input.shapes = make_owned<ShapeFeed>(allocator);
        if (!input.shapes || !input.shapes->reserve(allocator, pool_.slots(), words)) return false;
        input.address = input.shapes->address();
    } else {
        input.mesh = make_owned<MeshFeed>(allocator);
        if (!input.mesh ||
            !input.mesh->reserve(allocator, pool_.slots(), stored.max_vertices(), stored.max_triangles(), words))
            return false;
        input.address = input.mesh->address();
    }
    return true;
}

rp_result PoolInputs::allocate() {
    Services& services = pool_.services();
    if (!inputs_.grow(services.allocator, size_of(pool_.asset().root().inputs())))
        return services.errors.out_of_memory();
    words.reserve(size_of(pool_.asset().root().shared_words()));
    for (uint32_t i = 0; i < inputs_.size(); ++i) {
        if (!reserve(i)) return services.errors.out_of_memory();
    }
    if (words.reserved() >= max_words)
        return services.errors.fail(RP_ERROR_LIMIT, "the meshes of %u instances need more than 8 GiB", pool_.slots());
    if (!words.allocate(services.allocator)) return services.errors.out_of_memory();
    copy_tables();
    return RP_OK;
}

void PoolInputs::copy_tables() {
    // The GPU gets these from the asset.
    std::ranges::copy(span_of(pool_.asset().root().shared_words()), words.all().begin());
    for (const Input& input : inputs_) {
        if (input.address != 0) words.change(input.word, 1)[0] = input.address;
    }
}

void PoolInputs::describe_step(uint32_t slot, double fraction, double seconds) {
    const ShapeList* list = pool_.services().shapes.get();
    for (const Input& input : inputs_) {
        if (input.shapes && list != nullptr)
            input.shapes->describe_step(*list, slot, pool_.epoch(slot), fraction, words);
        if (input.mesh) input.mesh->describe_step(slot, pool_.instance(slot).generation, fraction, seconds, words);
    }
}

void PoolInputs::end_advance(uint32_t slot) {
    // One that has finished takes no steps, so if it is retriggered it has none to go on from.
    const uint32_t epoch = pool_.instance(slot).is_finished ? 0 : pool_.epoch(slot);
    const ShapeList* list = pool_.services().shapes.get();
    for (const Input& input : inputs_) {
        if (input.shapes && list != nullptr) input.shapes->end_advance(*list, slot, epoch);
        if (input.mesh) input.mesh->end_advance(slot);
    }
}

MeshFeed* PoolInputs::find_mesh(const char* name) const {
    const uint32_t index = find_input(pool_.asset().root(), InputKind::Mesh, name);
    return index < inputs_.size() ? inputs_[index].mesh.get() : nullptr;
}

void PoolInputs::set_depth_camera(const rpfx::DepthCamera* camera) {
    words.write(camera_word_, camera == nullptr ? 0 : camera_at_);
    if (camera != nullptr) words.write(camera_at_, *camera);
}

rp_result attach_inputs(Pool& pool) {
    const auto* listed = pool.asset().root().inputs();
    uint32_t textures = 0;
    while (textures < size_of(listed) && listed->Get(textures)->kind() == InputKind::Texture) ++textures;
    if (textures == size_of(listed)) return RP_OK;
    pool.inputs = make_owned<PoolInputs>(pool.services().allocator, pool);
    return pool.inputs ? pool.inputs->allocate() : pool.services().errors.out_of_memory();
}

}  // namespace rparticle::runtime
