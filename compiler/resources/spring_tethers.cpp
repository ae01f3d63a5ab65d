// Which of a body's points are held, and how far each of the others is from the nearest of those.
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>
#include <queue>

#include "resources/spring_net.h"

namespace rparticle {
namespace {

struct Box {
    glm::dvec3 lowest;
    glm::dvec3 highest;
};

bool is_held(const SpringNet& net, const Box& bounds, std::string_view held, size_t point) {
    const double slack = 0.1 * net.spacing;
    const glm::bvec3 low = lessThan(net.points[point], bounds.lowest + slack);
    const glm::bvec3 high = greaterThan(net.points[point], bounds.highest - slack);
    const bool on_side = low.x || high.x;
    const bool on_end = low.y || high.y;
    if (held == "start") return point == 0;
    if (held == "ends") return point == 0 || point + 1 == net.points.size();
    if (held == "left") return low.x;
    if (held == "right") return high.x;
    if (held == "top") return high.y;
    if (held == "bottom") return low.y;
    if (held == "top_corners") return on_side && high.y;
    if (held == "corners") return on_side && on_end;
    return held == "rim" && (on_side || on_end);
}

}  // namespace

std::vector<Tether> find_tethers(const SpringNet& net, std::string_view held, bool is_convex) {
    std::vector<Tether> tethers(net.points.size());
    std::priority_queue<std::pair<double, uint32_t>, std::vector<std::pair<double, uint32_t>>, std::greater<>> open;
    Box bounds{net.points.at(0), net.points[0]};
    for (const glm::dvec3& point : net.points) bounds = {min(bounds.lowest, point), max(bounds.highest, point)};
    for (uint32_t point = 0; point < tethers.size(); ++point) {
        if (!is_held(net, bounds, held, point)) continue;
        tethers[point] = {point, 0};
        open.emplace(0, point);
    }
    while (!open.empty()) {
        const auto [length, point] = open.top();
        open.pop();
        if (length > tethers[point].length) continue;
        const uint32_t anchor = tethers[point].anchor;
        for (const std::vector<SpringNet::Slot>& slot : net.slots[SpringNet::Edge]) {
            const uint32_t next = slot[point].other;
            const double farther = is_convex ? distance(net.points[next], net.points[anchor])
                                             : length + distance(net.points[next], net.points[point]);
            if (slot[point].is_empty || farther >= tethers[next].length) continue;
            tethers[next] = {anchor, farther};
            open.emplace(farther, next);
        }
    }
    return tethers;
}

}  // namespace rparticle
