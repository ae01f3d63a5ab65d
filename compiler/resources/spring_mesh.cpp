// A model as a spring body.
#include <glm/geometric.hpp>
#include <map>
#include <set>

#include "resources/spring_net.h"

namespace rparticle {
namespace {

using glm::dvec3;
using Pair = std::pair<uint32_t, uint32_t>;

/// By kind. A point with more edges than this, such as the tip of a cone, goes without springs along the others.
constexpr std::array<size_t, SpringNet::kinds> most_slots = {14, 8, 10};
/// How many points each looks at for its braces.
constexpr uint32_t brace_trials = 192;

Pair pair_of(uint32_t a, uint32_t b) {
    return {std::min(a, b), std::max(a, b)};
}

class MeshMaker {
public:
    explicit MeshMaker(const Mesh& model) : model_(model) {}

    SpringNet make(bool is_solid) {
        weld();
        if (net_.points.size() > max_body_points) return {};
        for (std::vector<size_t>& taken : taken_) taken.resize(net_.points.size());
        const std::map<Pair, std::vector<uint32_t>> edges = find_edges();
        net_.is_closed = std::ranges::all_of(edges, [](const auto& edge) { return edge.second.size() % 2 == 0; });
        std::vector<Pair> shuffled;
        for (const auto& [edge, opposite] : edges) {
            net_.spacing +=
                distance(net_.points[edge.first], net_.points[edge.second]) / static_cast<double>(edges.size());
            shuffled.push_back(edge);
        }
        // So that those which a crowded point keeps are all round it.
        std::ranges::stable_sort(shuffled, {}, [](const Pair& edge) { return body_random(edge.first, edge.second); });
        for (const auto& [a, b] : shuffled) join(SpringNet::Edge, a, b);
        for (const auto& [edge, opposite] : edges) {
            if (opposite.size() == 2) join(SpringNet::Bend, opposite[0], opposite[1]);
        }
        for (uint32_t point = 0; point < net_.points.size() && is_solid && net_.is_closed; ++point) brace(point);
        if (is_solid && net_.is_closed)
            net_.guarded_slots = net_.slots[SpringNet::Edge].size() + net_.slots[SpringNet::Shear].size();
        share_out_faces();
        return std::move(net_);
    }

private:
    /// Vertices at one place are one point, whatever their normals and texture coordinates.
    void weld() {
        float extent = 0;
        for (const glm::vec3& position : model_.positions) extent = std::max(extent, length(position));
        std::map<std::array<long, 3>, uint32_t> known;
        std::vector<bool> is_used(model_.positions.size());
        for (const auto& corners : model_.triangles) {
            for (const uint32_t corner : corners) is_used[corner] = true;
        }
        for (size_t i = 0; i < model_.positions.size(); ++i) {
            const dvec3 cell = dvec3(model_.positions[i]) * (1e6 / extent);
            uint32_t point = 0;
            if (is_used[i]) {
                const auto [entry, is_new] =
                    known.try_emplace({std::lround(cell.x), std::lround(cell.y), std::lround(cell.z)}, known.size());
                if (is_new) net_.points.emplace_back(model_.positions[i]);
                point = entry->second;
            }
            net_.vertices.push_back(
                {point, model_.normals[i], {model_.uvs[i].x, 1 - model_.uvs[i].y}, model_.colors[i]});
        }
    }

    [[nodiscard]] std::array<uint32_t, 3> points_of(const std::array<uint32_t, 3>& vertices) const {
        return {net_.vertices[vertices[0]].point, net_.vertices[vertices[1]].point, net_.vertices[vertices[2]].point};
    }

    /// With the point opposite to each, in each of its triangles.
    std::map<Pair, std::vector<uint32_t>> find_edges() {
        std::map<Pair, std::vector<uint32_t>> edges;
        normals_.assign(net_.points.size(), dvec3(0));
        for (const auto& vertices : model_.triangles) {
            const auto [a, b, c] = points_of(vertices);
            if (a == b || b == c || c == a) continue;
            net_.faces.push_back({.vertices = vertices});
            for (const auto& [from, to, opposite] : {std::array{a, b, c}, {b, c, a}, {c, a, b}}) {
                edges[pair_of(from, to)].push_back(opposite);
                normals_[from] += cross(net_.points[b] - net_.points[a], net_.points[c] - net_.points[a]);
            }
        }
        for (dvec3& normal : normals_) normal /= std::max(length(normal), 1e-30);
        return edges;
    }

    [[nodiscard]] bool can_join(SpringNet::Kind kind, uint32_t a, uint32_t b) const {
        return a != b && std::max(taken_.at(kind)[a], taken_.at(kind)[b]) < most_slots.at(kind) &&
               !joined_.contains(pair_of(a, b));
    }

    void join(SpringNet::Kind kind, uint32_t a, uint32_t b) {
        if (!can_join(kind, a, b)) return;
        joined_.insert(pair_of(a, b));
        auto& slots = net_.slots.at(kind);
        for (const auto& [from, to] : {Pair(a, b), Pair(b, a)}) {
            const size_t slot = taken_.at(kind)[from]++;
            if (slot == slots.size()) {
                slots.emplace_back();
                for (uint32_t point = 0; point < net_.points.size(); ++point) slots.back().push_back({point});
            }
            slots[slot][from] = {to, false};
        }
    }

    /// A tripod of springs inwards, each to a near point whose own inside faces back.
    void brace(uint32_t point) {
        const dvec3 inward = -normals_[point];
        const dvec3 side = normalize(cross(inward, std::abs(inward.x) < 0.6 ? dvec3(1, 0, 0) : dvec3(0, 1, 0)) + 1e-12);
        const dvec3 up = cross(inward, side);
        const auto count = static_cast<uint32_t>(net_.points.size());
        for (const dvec3& lean : {side, 0.866 * up - 0.5 * side, -0.866 * up - 0.5 * side}) {
            const dvec3 wanted = normalize(inward + 0.6 * lean);
            std::pair<double, uint32_t> best(INFINITY, point);
            for (uint32_t trial = 0; trial < std::min(count, brace_trials); ++trial) {
                const auto other =
                    count <= brace_trials ? trial : static_cast<uint32_t>(body_random(point, trial) * count);
                const dvec3 way = net_.points[other] - net_.points[point];
                const double aim = dot(way, wanted) / std::max(length(way), 1e-30);
                if (aim < 0.5 || dot(way, normals_[other]) <= 0) continue;
                const double cost = length(way) * (1.1 - aim);
                if (cost < best.first && can_join(SpringNet::Shear, point, other)) best = {cost, other};
            }
            join(SpringNet::Shear, point, best.second);
        }
    }

    /// Every point is drawn with as many vertices as the one that has the most faces.
    void share_out_faces() {
        std::vector<size_t> owned(net_.points.size());
        for (SpringNet::Face& face : net_.faces) {
            face.owner = std::ranges::min(points_of(face.vertices), {}, [&](uint32_t point) { return owned[point]; });
            ++owned[face.owner];
        }
    }

    const Mesh& model_;
    SpringNet net_;
    std::vector<dvec3> normals_;
    std::set<Pair> joined_;
    /// By kind and point, the slots in use.
    std::array<std::vector<size_t>, SpringNet::kinds> taken_;
};

}  // namespace

SpringNet make_soft_mesh(const Mesh& model, bool is_solid) {
    return MeshMaker(model).make(is_solid);
}

}  // namespace rparticle
