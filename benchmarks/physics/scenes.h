// The two scenes in which rparticle's solvers meet Bullet's.
#pragma once

#include <array>
#include <memory>
#include <string>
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
    /// Bullet's, in each substep.
    int iterations = 1;
};

/// Cubes that fall in ten layers into a pit, which is as wide as that takes.
struct Boxes {
    static constexpr float size = 0.9F;
    static constexpr float friction = 0.5;

    explicit Boxes(int across);

    float pit_half_width;
    std::vector<Point> positions;
    /// Degrees about X, then Y, then Z; the same for all.
    Point rotation = {25, 10, 15};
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

/// The same as effects.
std::string effect_of(const Cloth& cloth);
std::string effect_of(const Boxes& boxes, const std::string& solver = "rigid");

}  // namespace rparticle::bench
