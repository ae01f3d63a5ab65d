#include "inputs/mesh_feed.h"

#include <bit>
#include <cmath>

namespace rparticle::runtime {
namespace {

constexpr uint32_t header_words = rpfx::words_of<rpfx::MeshHeader>;
/// A shorter advance has no motion to speak of, and dividing by it could overflow.
constexpr double least_seconds = 1e-6;

/// False if they were there already, as they are in most frames.
bool write_corners(const MeshView& mesh, uint32_t at, InputWords& words) {
    bool differs = false;
    for (uint32_t i = 0; i < mesh.triangle_count(); ++i, at += 3) {
        const std::array<uint32_t, 3> corners = mesh.triangle(i);
        if (std::ranges::equal(corners, words.all().subspan(at, 3))) continue;
        words.write(at, corners);
        differs = true;
    }
    return differs;
}

template <class Vector>
void write_vectors(uint32_t count, uint32_t at, InputWords& words, Vector vector) {
    uint32_t* word = words.change(at, size_t{3} * count).data();
    for (uint32_t i = 0; i < count; ++i) {
        for (const float component : vector(i)) *word++ = std::bit_cast<uint32_t>(component);
    }
}

double area_of(const uint32_t* corners, const uint32_t* positions) {
    std::array<std::array<double, 3>, 2> sides{};
    for (size_t side = 0; side < 2; ++side) {
        for (size_t axis = 0; axis < 3; ++axis) {
            sides[side][axis] = double{std::bit_cast<float>(positions[size_t{3} * corners[side + 1] + axis])} -
                                std::bit_cast<float>(positions[size_t{3} * corners[0] + axis]);
        }
    }
    const auto& [u, v] = sides;
    const std::array across = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
    return std::sqrt(across[0] * across[0] + across[1] * across[1] + across[2] * across[2]) / 2;
}

/// As find_part() reads them. If the mesh has no area at all, its triangles count alike.
void write_shares(const rpfx::MeshHeader& mesh, InputWords& words) {
    const std::span<uint32_t> shares = words.change(mesh.shares_at, mesh.triangles + 1);
    const uint32_t* all = words.all().data();
    double sum = 0;
    shares[0] = 0;
    for (size_t i = 0; i < mesh.triangles; ++i) {
        sum += area_of(all + mesh.corners_at + 3 * i, all + mesh.positions_at);
        shares[i + 1] = std::bit_cast<uint32_t>(static_cast<float>(sum));
    }
    const auto total = static_cast<float>(sum);
    for (uint32_t i = 1; i <= mesh.triangles; ++i) {
        shares[i] = std::bit_cast<uint32_t>(total > 0 ? std::bit_cast<float>(shares[i]) / total
                                                      : static_cast<float>(i) / static_cast<float>(mesh.triangles));
    }
}

}  // namespace

bool MeshFeed::reserve(const Allocator& allocator, uint32_t slots, uint32_t max_vertices, uint32_t max_triangles,
                       InputWords& words) {
    max_vertices_ = max_vertices;
    max_triangles_ = max_triangles;
    storage_stride_ = static_cast<uint32_t>(rpfx::mesh_words(max_vertices, max_triangles)) - header_words;
    address_ = words.reserve(uint64_t{slots} * header_words);
    storage_at_ = words.reserve(uint64_t{slots} * storage_stride_);
    return skins_.grow(allocator, slots);
}

void MeshFeed::set(uint32_t slot, uint32_t owner, const MeshView& mesh, InputWords& words) {
    const Skin last = skins_[slot];
    rpfx::MeshHeader header{.triangles = mesh.triangle_count(), .shares_at = storage_at_ + slot * storage_stride_};
    header.corners_at = header.shares_at + max_triangles_ + 1;
    const uint32_t normals_at = header.corners_at + 3 * max_triangles_;
    // Two sets of positions take turns.
    header.positions_at = normals_at + 3 * max_vertices_;
    if (header.positions_at == last.header.positions_at) header.positions_at += 3 * max_vertices_;

    const bool has_new_corners = write_corners(mesh, header.corners_at, words);
    const bool is_same_mesh = last.owner == owner && last.vertices == mesh.vertex_count() &&
                              last.header.triangles == header.triangles && !has_new_corners;
    header.earlier_at = is_same_mesh && !mesh.teleports() ? last.header.positions_at : header.positions_at;
    write_vectors(mesh.vertex_count(), header.positions_at, words, [&](uint32_t i) { return mesh.position(i); });
    if (mesh.has_normals()) {
        header.normals_at = normals_at;
        write_vectors(mesh.vertex_count(), normals_at, words, [&](uint32_t i) { return mesh.normal(i); });
    }
    write_shares(header, words);
    skins_[slot] = {owner, mesh.vertex_count(), header};
}

void MeshFeed::describe_step(uint32_t slot, uint32_t owner, double fraction, double seconds, InputWords& words) const {
    rpfx::MeshHeader header = skins_[slot].owner == owner ? skins_[slot].header : rpfx::MeshHeader{};
    if (header.earlier_at != header.positions_at && seconds >= least_seconds) {
        header.left = static_cast<float>(1 - fraction);
        header.pace = static_cast<float>(1 / seconds);
    }
    words.write(address_ + slot * header_words, header);
}

}  // namespace rparticle::runtime
