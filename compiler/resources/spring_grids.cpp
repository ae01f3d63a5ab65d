// Ropes, sheets and lattices: spring bodies whose points are a grid.
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include "resources/spring_net.h"

namespace rparticle {
namespace {

using glm::dvec3;
using glm::ivec3;

/// Points are numbered along X first.
struct Grid {
    ivec3 cells;

    [[nodiscard]] size_t size() const { return static_cast<size_t>(cells.x + 1) * (cells.y + 1) * (cells.z + 1); }
    [[nodiscard]] int index(ivec3 at) const { return at.x + (cells.x + 1) * (at.y + (cells.y + 1) * at.z); }
    [[nodiscard]] ivec3 at(size_t index) const {
        const auto nth = static_cast<int>(index);
        return {nth % (cells.x + 1), nth / (cells.x + 1) % (cells.y + 1), nth / (cells.x + 1) / (cells.y + 1)};
    }
    [[nodiscard]] bool holds(ivec3 at) const { return at == clamp(at, ivec3(0), cells); }
};

void add_slot(SpringNet& net, SpringNet::Kind kind, const Grid& grid, ivec3 way) {
    if (!grid.holds(abs(way))) return;
    std::vector<SpringNet::Slot>& slot = net.slots.at(kind).emplace_back();
    for (size_t point = 0; point < grid.size(); ++point) {
        const ivec3 other = grid.at(point) + way;
        slot.push_back(
            {static_cast<uint32_t>(std::clamp(grid.index(other), 0, grid.index(grid.cells))), !grid.holds(other)});
    }
}

/// A solid needs nothing against bending, and has no slots left for it.
void add_springs(SpringNet& net, const Grid& grid) {
    const Grid around{ivec3(2)};
    for (size_t i = 0; i < around.size(); ++i) {
        const ivec3 way = around.at(i) - 1;
        const int axes = std::abs(way.x) + std::abs(way.y) + std::abs(way.z);
        if (axes > 0) add_slot(net, axes == 1 ? SpringNet::Edge : SpringNet::Shear, grid, way);
        if (axes == 1 && grid.cells.z == 0) add_slot(net, SpringNet::Bend, grid, 2 * way);
    }
}

/// From -1 to 1 on each axis that has cells. Points on the outside stay on it.
std::vector<dvec3> shares_of(const Grid& grid, const Node& emitter) {
    const double shake = 0.7 * constant_of(emitter.property("unevenness")).x;
    std::vector<dvec3> shares(grid.size(), dvec3(0));
    for (uint32_t point = 0; point < shares.size(); ++point) {
        for (int axis = 0; axis < 3; ++axis) {
            const int nth = grid.at(point)[axis];
            const bool is_inside = nth > 0 && nth < grid.cells[axis];
            const double shaken = nth + (is_inside ? shake * (body_random(emitter.salt, 3 * point + axis) - 0.5) : 0);
            if (grid.cells[axis] > 0) shares[point][axis] = 2 * shaken / grid.cells[axis] - 1;
        }
    }
    return shares;
}

/// The corners are anticlockwise.
void add_square(SpringNet& net, uint32_t owner, bool is_inner, const std::array<uint32_t, 4>& corners) {
    net.faces.push_back({owner, is_inner, {corners[0], corners[1], corners[2]}});
    net.faces.push_back({owner, is_inner, {corners[0], corners[2], corners[3]}});
}

double greatest(dvec3 v) {
    return std::max({v.x, v.y, v.z});
}

class LatticeMaker {
public:
    LatticeMaker(const Node& emitter, const Grid& grid)
        : grid_(grid),
          size_(constant_of(emitter.property("size"))),
          roundness_(constant_of(emitter.property("roundness")).x),
          shares_(shares_of(grid, emitter)),
          made_(12 * grid.size(), none) {}

    SpringNet make(bool with_inner_faces) {
        net_.spacing = greatest(size_ / dvec3(grid_.cells));
        net_.is_closed = true;
        for (const dvec3& share : shares_) net_.points.push_back(0.5 * size_ * rounded(share));
        add_springs(net_, grid_);
        net_.guarded_slots = net_.slots[SpringNet::Edge].size();
        for (uint32_t point = 0; point < grid_.size(); ++point) {
            for (int side = 0; side < 6 && grid_.holds(grid_.at(point) + 1); ++side)
                add_side(point, side, with_inner_faces);
        }
        return std::move(net_);
    }

private:
    static constexpr uint32_t none = ~0U;

    [[nodiscard]] double power() const { return 2 / std::max(roundness_, 0.02); }

    /// Each shell of the cube goes to a superellipsoid.
    [[nodiscard]] dvec3 rounded(dvec3 share) const {
        const double shell = greatest(abs(share));
        if (roundness_ == 0 || shell == 0) return share;
        return share / std::pow(dot(pow(abs(share) / shell, dvec3(power())), dvec3(1)), 1 / power());
    }

    /// A cell belongs to its lowest corner. Odd sides face along their axis, and even ones against it.
    void add_side(uint32_t cell, int side, bool with_inner_faces) {
        ivec3 out(0);
        out[side / 2] = side % 2 == 1 ? 1 : -1;
        const ivec3 up = out.y == 0 ? ivec3(0, 1, 0) : ivec3(0, 0, -out.y);
        const ivec3 right(cross(dvec3(up), dvec3(out)));
        const ivec3 beyond = grid_.at(cell) + out;
        const bool is_inner = grid_.holds(beyond) && grid_.holds(beyond + 1);
        if (is_inner && !with_inner_faces) return;
        std::array<uint32_t, 4> corners{};
        for (size_t i = 0; const ivec3 corner : {-right - up, right - up, right + up, up - right}) {
            const auto point = static_cast<uint32_t>(grid_.index(grid_.at(cell) + (corner + out + 1) / 2));
            uint32_t& vertex = made_[12 * point + 2 * side + (is_inner ? 1 : 0)];
            corners.at(i++) = vertex = vertex != none ? vertex : add_vertex(point, is_inner, {right, up, out});
        }
        add_square(net_, cell, is_inner, corners);
    }

    uint32_t add_vertex(uint32_t point, bool is_inner, const std::array<dvec3, 3>& frame) {
        const dvec3 share = shares_[point];
        const dvec3 normal = is_inner || roundness_ == 0
                                 ? frame[2]
                                 : normalize(sign(share) * pow(abs(share), dvec3(power() - 1)) / size_);
        net_.vertices.push_back({point, normal, 0.5 + 0.5 * glm::dvec2(dot(share, frame[0]), -dot(share, frame[1]))});
        return static_cast<uint32_t>(net_.vertices.size() - 1);
    }

    Grid grid_;
    dvec3 size_;
    double roundness_;
    std::vector<dvec3> shares_;
    /// The vertices, by point, side, and whether they are inner.
    std::vector<uint32_t> made_;
    SpringNet net_;
};

}  // namespace

SpringNet make_rope(const Node& emitter) {
    const std::vector<double>& numbers = emitter.property("points").numbers;
    Nurbs curve{.degree = static_cast<uint32_t>(emitter.property("degree").integer())};
    for (size_t i = 0; i < numbers.size(); i += 3)
        curve.points.emplace_back(numbers[i], numbers[i + 1], numbers[i + 2]);
    const std::vector<CurveSample> samples = flatten(curve);
    const Grid grid{{emitter.property("segments").integer(), 0, 0}};
    SpringNet net{.spacing = samples.back().distance / grid.cells.x};
    for (int point = 0; point <= grid.cells.x; ++point) {
        const double way = point * net.spacing;
        const auto after =
            std::ranges::lower_bound(samples.begin() + 1, samples.end() - 1, way, {}, &CurveSample::distance);
        const CurveSample& before = after[-1];
        net.points.push_back(mix(before.position, after->position,
                                 (way - before.distance) / std::max(after->distance - before.distance, 1e-30)));
    }
    add_springs(net, grid);
    return net;
}

SpringNet make_sheet(const Node& emitter) {
    const Grid grid{{emitter.property("columns").integer(), emitter.property("rows").integer(), 0}};
    if (grid.size() > max_body_points) return {};
    const dvec3 size(glm::dvec2(constant_of(emitter.property("size"))), 0);
    SpringNet net{.spacing = std::max(size.x / grid.cells.x, size.y / grid.cells.y)};
    for (const dvec3& share : shares_of(grid, emitter)) {
        const auto point = static_cast<uint32_t>(net.points.size());
        const uint32_t above = point + grid.cells.x + 1;
        net.points.push_back(0.5 * size * share);
        net.vertices.push_back({point, {0, 0, 1}, 0.5 + 0.5 * glm::dvec2(share.x, -share.y)});
        if (grid.holds(grid.at(point) + ivec3(1, 1, 0)))
            add_square(net, point, false, {point, point + 1, above + 1, above});
    }
    add_springs(net, grid);
    return net;
}

SpringNet make_lattice(const Node& emitter, bool with_inner_faces) {
    const auto cells = [&](const char* name) { return emitter.property(name).integer(); };
    const Grid grid{{cells("columns"), cells("rows"), cells("layers")}};
    return grid.size() > max_body_points ? SpringNet() : LatticeMaker(emitter, grid).make(with_inner_faces);
}

}  // namespace rparticle
