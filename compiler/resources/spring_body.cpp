// From a spring body's emitter to its table.
#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <numeric>
#include <utility>

#include "resources/spring_net.h"

namespace rparticle {
namespace {

using glm::dvec3;
using Slots = std::vector<const std::vector<SpringNet::Slot>*>;

constexpr uint32_t header_words = 13;
constexpr uint32_t rows_before_slots = 11;
constexpr uint32_t no_slot = 255;
constexpr size_t max_faces_of_point = 255;

Slots slots_of(const SpringNet& net, std::initializer_list<SpringNet::Kind> kinds) {
    Slots all;
    for (const SpringNet::Kind kind : kinds) {
        for (const auto& slot : net.slots.at(kind)) all.push_back(&slot);
    }
    return all;
}

/// The largest eigenvalue of the springs' Laplacian, by the power method and with a margin for where that stops short.
/// No way of moving the points strains springs of one unit more than this.
double greatest_load(const Slots& slots, size_t points) {
    constexpr int rounds = 80;
    std::vector<float> mode(points);
    std::vector<float> next(points);
    for (uint32_t point = 0; point < points; ++point) mode[point] = static_cast<float>(body_random(0, point) - 0.5);
    double growth = 0;
    for (int round = 0; round < rounds && !slots.empty(); ++round) {
        std::ranges::fill(next, 0);
        for (const auto* slot : slots) {
            for (size_t point = 0; point < points; ++point)
                next[point] += (*slot)[point].is_empty ? 0 : mode[point] - mode[(*slot)[point].other];
        }
        growth = std::sqrt(std::inner_product(next.begin(), next.end(), next.begin(), 0.0));
        for (size_t point = 0; point < points; ++point)
            mode[point] = next[point] / std::max(static_cast<float>(growth), 1e-30F);
    }
    return 1.02 * growth;
}

/// The greatest load is convex in the kinds' shares of the stiffness, so it is at most their dot product with these.
dvec3 loads_of(const SpringNet& net) {
    const auto load = [&](std::initializer_list<SpringNet::Kind> kinds) {
        return greatest_load(slots_of(net, kinds), net.points.size());
    };
    const double edges = load({SpringNet::Edge});
    return {edges, std::max(load({SpringNet::Edge, SpringNet::Shear}) - edges, 0.0), load({SpringNet::Bend})};
}

/// For each point, one more than the index of the nearest of so many seeds, or 0 without any.
Table shards_of(const SpringNet& net, uint32_t count, uint32_t salt) {
    std::vector<dvec3> seeds;
    seeds.reserve(count);
    for (uint32_t i = 0; i < count; ++i)
        seeds.push_back(
            net.points[static_cast<size_t>(body_random(~salt, i) * static_cast<double>(net.points.size()))]);
    Table shards;
    for (const dvec3& point : net.points) {
        const auto nearest =
            std::ranges::min_element(seeds, {}, [&](const dvec3& seed) { return dot(seed - point, seed - point); });
        shards.push_back(seeds.empty() ? 0 : static_cast<uint32_t>(nearest - seeds.begin()) + 1);
    }
    return shards;
}

class TableWriter {
public:
    explicit TableWriter(SpringNet net)
        : net_(std::move(net)),
          slots_(slots_of(net_, {SpringNet::Edge, SpringNet::Shear, SpringNet::Bend})),
          faces_(net_.points.size()) {
        std::ranges::stable_sort(net_.faces, {},
                                 [](const SpringNet::Face& face) { return std::pair(face.owner, face.is_inner); });
        for (const SpringNet::Face& face : net_.faces) {
            Faces& own = faces_[face.owner];
            ++own.all;
            own.outer += face.is_inner ? 0 : 1;
            most_faces = std::max(most_faces, own.all);
            for (const uint32_t vertex : face.vertices) {
                const uint32_t point = net_.vertices[vertex].point;
                if (!face.is_inner) faces_[point].normal += dvec3(net_.vertices[vertex].normal);
                longest_ = std::max(longest_, distance(net_.points[point], net_.points[face.owner]));
            }
        }
    }

    Table write(const std::vector<Tether>& tethers, uint32_t shards, uint32_t salt) {
        const size_t points = net_.points.size();
        const auto faces_at = static_cast<uint32_t>(header_words + (rows_before_slots + slots_.size()) * points);
        write_header(faces_at + 3 * static_cast<uint32_t>(net_.faces.size()));
        write_vectors([&](size_t point) { return net_.points[point]; });
        write_vectors(
            [&](size_t point) { return faces_[point].normal / std::max(length(faces_[point].normal), 1e-30); });
        std::ranges::copy(shards_of(net_, shards, salt), std::back_inserter(table_));
        for (uint32_t at = faces_at; const Faces& own : faces_) table_.push_back(std::exchange(at, at + 3 * own.all));
        for (const Faces& own : faces_) table_.push_back(own.outer | own.all << 8);
        for (const Tether& tether : tethers) table_.push_back(tether.anchor);
        for (const Tether& tether : tethers) add_float(table_, tether.length);
        for (const auto* slot : slots_) {
            for (const SpringNet::Slot& end : *slot) table_.push_back(end.other << 1 | (end.is_empty ? 1 : 0));
        }
        for (const SpringNet::Face& face : net_.faces) {
            for (const uint32_t vertex : face.vertices)
                table_.push_back(vertex | slot_to(face.owner, net_.vertices[vertex].point) << 24);
        }
        for (const SpringNet::Vertex& vertex : net_.vertices) {
            table_.push_back(vertex.point);
            add_vector(table_, vertex.normal);
            add_float(table_, vertex.uv.x);
            add_float(table_, vertex.uv.y);
            add_color(table_, vertex.color);
        }
        return std::move(table_);
    }

    uint32_t most_faces = 0;

private:
    struct Faces {
        uint32_t outer = 0;
        uint32_t all = 0;
        dvec3 normal{0};
    };

    void write_header(uint32_t vertices_at) {
        const auto count = [](const auto& items) { return static_cast<uint32_t>(items.size()); };
        const uint32_t edges = count(net_.slots[SpringNet::Edge]);
        table_ = {
            count(net_.points),      count(slots_), most_faces, edges, edges + count(net_.slots[SpringNet::Shear]),
            net_.is_closed ? 1U : 0U};
        add_float(table_, net_.spacing);
        add_vector(table_, loads_of(net_));
        table_.push_back(vertices_at);
        add_float(table_, longest_);
        table_.push_back(static_cast<uint32_t>(net_.guarded_slots));
    }

    void write_vectors(auto vector_of) {
        for (int axis = 0; axis < 3; ++axis) {
            for (size_t point = 0; point < net_.points.size(); ++point) add_float(table_, vector_of(point)[axis]);
        }
    }

    [[nodiscard]] uint32_t slot_to(uint32_t from, uint32_t to) const {
        const auto found = std::ranges::find_if(
            slots_, [&](const auto* slot) { return !(*slot)[from].is_empty && (*slot)[from].other == to; });
        return found == slots_.end() ? no_slot : static_cast<uint32_t>(found - slots_.begin());
    }

    SpringNet net_;
    Slots slots_;
    /// By point.
    std::vector<Faces> faces_;
    double longest_ = 0;
    Table table_;
};

}  // namespace

bool can_break(const Node& emitter) {
    return is_on(emitter.property("break_load")) || is_on(emitter.property("break_stretch"));
}

Table bake_spring_body(const Node& emitter, const Mesh* model, std::string& problem) {
    const Body body = emitter.type->body;
    SpringNet net = model != nullptr      ? make_soft_mesh(*model, emitter.property("solid").choice != 0)
                    : body == Body::Rope  ? make_rope(emitter)
                    : body == Body::Sheet ? make_sheet(emitter)
                                          : make_lattice(emitter, can_break(emitter));
    problem = fmt::format("the body would have more than {} points", max_body_points);
    if (net.points.empty()) return {};
    const Property& held = emitter.property("held");
    const std::vector<Tether> tethers =
        find_tethers(net, held.spec->choices.at(held.choice), body == Body::Sheet || body == Body::Lattice);
    TableWriter writer(std::move(net));
    problem = fmt::format("more than {} of its triangles lie on the same corners", max_faces_of_point);
    if (writer.most_faces > max_faces_of_point) return {};
    return writer.write(tethers, emitter.property("shards").integer(), emitter.salt);
}

}  // namespace rparticle
