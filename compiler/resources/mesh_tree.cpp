// Builds a bounding-volume hierarchy with one triangle in each leaf, splitting where the surface areas say.
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <limits>
#include <numeric>

#include "resources/bakers.h"

namespace rparticle {
namespace {

constexpr uint32_t header_words = 8;
constexpr uint32_t node_words = 4;
constexpr uint32_t leaf_flag = 1U << 31;
constexpr int bin_count = 16;
/// Deeper down it splits in halves, so that no mesh can make the tree a list.
constexpr int most_free_depth = 40;
/// Boxes are rounded outwards to a grid, and then widened by a cell for the rounding of the test.
constexpr double grid_cells = 65535;
constexpr double spare_cells = 2;

struct Box {
    glm::dvec3 lowest{std::numeric_limits<double>::max()};
    glm::dvec3 highest{std::numeric_limits<double>::lowest()};

    void add(const Box& other) {
        lowest = min(lowest, other.lowest);
        highest = max(highest, other.highest);
    }
    [[nodiscard]] glm::dvec3 middle() const { return (lowest + highest) / 2.0; }
    [[nodiscard]] double area() const {
        const glm::dvec3 size = highest - lowest;
        return size.x * size.y + size.y * size.z + size.z * size.x;
    }
};

struct Bin {
    Box box;
    size_t count = 0;

    void add(const Bin& other) {
        box.add(other.box);
        count += other.count;
    }
};

/// Triangles whose middles lie in a bin before `bin` go first.
struct Split {
    int axis = 0;
    int bin = 0;
    double cost = std::numeric_limits<double>::infinity();
};

class TreeBuilder {
public:
    explicit TreeBuilder(const Mesh& mesh) : mesh_(mesh), order_(mesh.triangles.size()) {
        std::iota(order_.begin(), order_.end(), 0);
        for (const auto& corners : mesh.triangles) {
            Box& box = boxes_.emplace_back();
            for (const uint32_t corner : corners) box.add({mesh.positions[corner], mesh.positions[corner]});
            whole_.add(box);
        }
        const glm::dvec3 size = whole_.highest - whole_.lowest;
        const glm::dvec3 reach = max(abs(whole_.lowest), abs(whole_.highest));
        largest_ = std::max({reach.x, reach.y, reach.z});
        // A cell that a float cannot tell apart would be of no use.
        cell_ = glm::vec3(max(size / (grid_cells - 4 * spare_cells), std::max(largest_ * 1e-6, 1e-12)));
        corner_ = glm::vec3(whole_.lowest - cell_ * (2 * spare_cells));
    }

    Table build() {
        table_ = {static_cast<uint32_t>(2 * order_.size() - 1)};
        add_float(table_, largest_);
        add_vector(table_, corner_);
        add_vector(table_, cell_);
        add_node(order_, 0);
        for (const uint32_t triangle : order_) {
            for (const uint32_t corner : mesh_.triangles[triangle]) add_vector(table_, mesh_.positions[corner]);
        }
        return std::move(table_);
    }

private:
    void add_node(std::span<uint32_t> triangles, int depth) {
        Box box;
        Box middles;
        for (const uint32_t triangle : triangles) {
            box.add(boxes_[triangle]);
            middles.add({boxes_[triangle].middle(), boxes_[triangle].middle()});
        }
        const glm::uvec3 low = clamp(floor((box.lowest - corner_) / cell_) - 1.0, 0.0, grid_cells);
        const glm::uvec3 high = clamp(ceil((box.highest - corner_) / cell_) + 1.0, 0.0, grid_cells);
        for (int axis = 0; axis < 3; ++axis) table_.push_back(low[axis] | high[axis] << 16);
        const size_t link = table_.size();
        table_.push_back(leaf_flag | static_cast<uint32_t>(triangles.data() - order_.data()));
        if (triangles.size() == 1) return;

        const size_t first_part = partition(triangles, middles, depth);
        add_node(triangles.first(first_part), depth + 1);
        add_node(triangles.subspan(first_part), depth + 1);
        table_[link] = static_cast<uint32_t>((table_.size() - header_words) / node_words);
    }

    [[nodiscard]] int bin_of(uint32_t triangle, const Box& middles, int axis) const {
        const double share =
            (boxes_[triangle].middle()[axis] - middles.lowest[axis]) / (middles.highest[axis] - middles.lowest[axis]);
        return std::min(static_cast<int>(share * bin_count), bin_count - 1);
    }

    [[nodiscard]] Split best_split(std::span<const uint32_t> triangles, const Box& middles, int axis) const {
        Split best{axis};
        if (middles.highest[axis] == middles.lowest[axis]) return best;
        std::array<Bin, bin_count> bins;
        for (const uint32_t triangle : triangles) bins[bin_of(triangle, middles, axis)].add({boxes_[triangle], 1});
        std::array<Bin, bin_count> from_here = bins;
        for (int bin = bin_count - 2; bin > 0; --bin) from_here[bin].add(from_here[bin + 1]);
        Bin before;
        for (int bin = 1; bin < bin_count; ++bin) {
            before.add(bins[bin - 1]);
            const double cost = before.box.area() * static_cast<double>(before.count) +
                                from_here[bin].box.area() * static_cast<double>(from_here[bin].count);
            if (cost < best.cost) best = {axis, bin, cost};
        }
        return best;
    }

    /// Returns the size of the first part. Neither is empty.
    [[nodiscard]] size_t partition(std::span<uint32_t> triangles, const Box& middles, int depth) const {
        if (triangles.size() == 2 || depth >= most_free_depth) return triangles.size() / 2;
        const Split split = std::ranges::min(
            {best_split(triangles, middles, 0), best_split(triangles, middles, 1), best_split(triangles, middles, 2)},
            {}, &Split::cost);
        if (split.bin == 0) return triangles.size() / 2;
        const auto later = std::ranges::stable_partition(
            triangles, [&](uint32_t triangle) { return bin_of(triangle, middles, split.axis) < split.bin; });
        return triangles.size() - later.size();
    }

    const Mesh& mesh_;
    std::vector<uint32_t> order_;
    std::vector<Box> boxes_;
    Box whole_;
    double largest_ = 0;
    glm::dvec3 corner_{};
    glm::dvec3 cell_{};
    Table table_;
};

}  // namespace

Table bake_mesh_tree(const Mesh& mesh) {
    return TreeBuilder(mesh).build();
}

}  // namespace rparticle
