// The two scenes in which rparticle's solvers meet Bullet's. rparticle plays them from the templates in effects/.
#pragma once

#include <array>
#include <memory>
#include <vector>

namespace rparticle::bench {

using Point = std::array<float, 3>;

inline constexpr double scene_step = 1.0 / 60;

/// A square that starts out level, swings down from the edge that is pinned, and hangs. Points are numbered row by row.
struct Cloth {
    static constexpr int side_points = 64;
    static constexpr float side = 2;
    static constexpr float drag = 1;

    int substeps = 1;
    /// In each substep.
    int iterations = 1;
};

/// Cubes that fall in ten layers into a pit, which is as wide as that takes.
struct Boxes {
    static constexpr float size = 0.9F;
    static constexpr float friction = 0.5;

    /// Degrees about X, then Y, then Z; the same for all.
    static constexpr Point rotation = {25, 10, 15};

    [[nodiscard]] float pit_half_width() const { return 0.725F * static_cast<float>(across) + 0.5F; }

    int across = 0;
    std::vector<Point> positions;
    int substeps = 1;
};

class Scene {
public:
    Scene() = default;
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    virtual ~Scene() = default;

    virtual void step() = 0;
    [[nodiscard]] virtual std::vector<Point> positions() const = 0;
};

std::unique_ptr<Scene> bullet_scene(const Cloth& cloth);
std::unique_ptr<Scene> bullet_scene(const Boxes& boxes);

}  // namespace rparticle::bench
