#include "inputs/mesh_view.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace rparticle::runtime {
namespace {

using Vector = std::array<float, 3>;

/// As for models; the areas then fit a float.
constexpr float max_coordinate = 1e9;

/// The host's memory need not be aligned.
template <class Item>
Item item_at(const void* items, size_t stride, size_t index) {
    Item item{};
    std::memcpy(&item, static_cast<const uint8_t*>(items) + index * stride, sizeof item);
    return item;
}

bool is_in_range(const Vector& vector) {
    return std::ranges::all_of(vector, [](float component) { return std::abs(component) <= max_coordinate; });
}

}  // namespace

MeshView::MeshView(const rp_mesh& given, const HostSpace& space) : mesh_(given), space_(space) {
    if (mesh_.position_stride == 0) mesh_.position_stride = sizeof(Vector);
    if (mesh_.normal_stride == 0) mesh_.normal_stride = sizeof(Vector);
    if (mesh_.index_size == 0) mesh_.index_size = sizeof(uint32_t);
}

const char* MeshView::fault_of_layout() const {
    if (mesh_.positions == nullptr) return "has no positions";
    if (std::min(mesh_.position_stride, mesh_.normal_stride) < sizeof(Vector)) return "has a stride below 12 bytes";
    if (mesh_.index_size != 2 && mesh_.index_size != 4) return "has an index_size other than 2 or 4";
    if (mesh_.indices == nullptr && mesh_.index_count > 0) return "has an index_count but no indices";
    if (corner_count() == 0) return "has no triangles";
    if (corner_count() % 3 == 0) return nullptr;
    return mesh_.indices != nullptr ? "has an index_count that is not a multiple of 3"
                                    : "has no indices, and a vertex_count that is not a multiple of 3";
}

rp_result MeshView::check(const char* name, Errors& errors) const {
    if (const char* fault = fault_of_layout()) return errors.fail(RP_ERROR_ARGUMENT, "mesh '%s' %s", name, fault);
    for (uint32_t i = 0; i < corner_count(); ++i) {
        if (corner(i) < vertex_count()) continue;
        return errors.fail(RP_ERROR_ARGUMENT, "index %u of mesh '%s' is %u, and it has %u vertices", i, name, corner(i),
                           vertex_count());
    }
    for (uint32_t i = 0; i < vertex_count(); ++i) {
        if (is_in_range(position(i)) && (!has_normals() || is_in_range(normal(i)))) continue;
        return errors.fail(RP_ERROR_ARGUMENT, "vertex %u of mesh '%s' is not finite, or is beyond 1e9 m", i, name);
    }
    return RP_OK;
}

uint32_t MeshView::corner(size_t index) const {
    if (mesh_.indices == nullptr) return static_cast<uint32_t>(index);
    return mesh_.index_size == 2 ? item_at<uint16_t>(mesh_.indices, 2, index)
                                 : item_at<uint32_t>(mesh_.indices, 4, index);
}

Vector MeshView::position(uint32_t vertex) const {
    return space_.vector_in(item_at<Vector>(mesh_.positions, mesh_.position_stride, vertex).data());
}

Vector MeshView::normal(uint32_t vertex) const {
    return space_.direction_in(item_at<Vector>(mesh_.normals, mesh_.normal_stride, vertex).data());
}

std::array<uint32_t, 3> MeshView::triangle(uint32_t index) const {
    const size_t first = size_t{3} * index;
    const size_t swap = space_.is_left_handed() ? 1 : 0;
    return {corner(first), corner(first + 1 + swap), corner(first + 2 - swap)};
}

}  // namespace rparticle::runtime
