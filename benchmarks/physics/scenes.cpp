#include "physics/scenes.h"

#include <fmt/format.h>

#include <cmath>

namespace rparticle::bench {

Boxes::Boxes(int across) : pit_half_width(0.75F * static_cast<float>(across)) {
    constexpr int layers = 10;
    for (int i = 0; i < across * across * layers; ++i) {
        const auto place = [&](int nth, float phase) {
            return 1.45F * (static_cast<float>(nth) - 0.5F * static_cast<float>(across - 1)) +
                   0.04F * std::sin(phase * static_cast<float>(i));
        };
        const int layer = i / across / across;
        positions.push_back(
            {place(i % across, 1.7F), 1 + 1.45F * static_cast<float>(layer), place(i / across % across, 2.9F)});
    }
}

std::string effect_of(const Cloth& cloth) {
    return fmt::format(R"({{
  "rparticle": 1,
  "emitters": {{"cloth": {{"type": "sheet", "size": {0}, "columns": {1}, "rows": {1}, "rotation": [90, 0, 0], "held": "bottom",
    "stiffness": 1e9, "bend": 0, "sail": 0}}}},
  "fields": {{"gravity": {{"type": "gravity"}}, "air": {{"type": "drag", "strength": {2}}}}},
  "systems": {{"cloth": {{"emitters": ["cloth"], "fields": ["gravity", "air"], "lifetime": 1000,
    "solver": {{"type": "springs", "substeps": {3}, "collide": "none"}}, "render": {{"type": "surface", "shading": {{"type": "lit"}}}}}}}}
}})",
                       Cloth::side, Cloth::side_points - 1, Cloth::drag, cloth.substeps);
}

std::string effect_of(const Boxes& boxes, const std::string& solver) {
    std::vector<std::string> points;
    points.reserve(boxes.positions.size());
    for (const Point& point : boxes.positions) points.push_back(fmt::format("[{}]", fmt::join(point, ", ")));
    const std::string wall = fmt::format(R"("type": "plane", "friction": {}, "restitution": 0)", Boxes::friction);
    return fmt::format(R"({{
  "rparticle": 1,
  "emitters": {{"boxes": {{"type": "points", "points": [{points}], "bursts": [{{"count": {count}}}]}}}},
  "fields": {{"gravity": {{"type": "gravity"}}}},
  "colliders": {{"floor": {{{wall}}},
    "left": {{{wall}, "position": [-{half}, 0, 0], "rotation": [0, 0, -90]}}, "right": {{{wall}, "position": [{half}, 0, 0], "rotation": [0, 0, 90]}},
    "back": {{{wall}, "position": [0, 0, -{half}], "rotation": [90, 0, 0]}}, "front": {{{wall}, "position": [0, 0, {half}], "rotation": [-90, 0, 0]}}}},
  "systems": {{"boxes": {{"emitters": ["boxes"], "fields": ["gravity"], "colliders": ["floor", "left", "right", "back", "front"],
    "lifetime": 1000, "size": {size}, "orientation": [{rotation}],
    "solver": {{"type": "{solver}", "friction": {friction}, "restitution": 0}}, "render": {{"type": "piece", "detail": 0, "shading": {{"type": "lit"}}}}}}}}
}})",
                       fmt::arg("points", fmt::join(points, ", ")), fmt::arg("count", points.size()),
                       fmt::arg("wall", wall), fmt::arg("half", boxes.pit_half_width), fmt::arg("size", Boxes::size),
                       fmt::arg("solver", solver), fmt::arg("rotation", fmt::join(boxes.rotation, ", ")),
                       fmt::arg("friction", Boxes::friction));
}

}  // namespace rparticle::bench
