// Emitters' shapes, against their geometry and their distributions.
#include <cmath>
#include <numbers>

#include "support/playing.h"

namespace rparticle::test {
namespace {

using std::numbers::pi;

constexpr int count = 40000;
/// Four standard deviations of a share near a half.
constexpr double noise = 0.01;
constexpr double rounding = 1e-4;

/// Where a particle was born, and which way it left.
struct Sample {
    double x, y, z;
    Vector direction;

    [[nodiscard]] double from_axis() const { return std::hypot(x, z); }
    [[nodiscard]] double outward() const { return (direction[0] * x + direction[2] * z) / from_axis(); }
};

class Shapes : public BackendTest {
protected:
    void emit(const std::string& members, const std::string& launch = "normal") {
        const Particles born =
            play(Sketch{.emitter = members + ", 'speed': 1, 'launch': '" + launch + "', " + burst(count)}, 1.0 / 60);
        ASSERT_EQ(born.count, count);
        samples_.clear();
        for (uint32_t i = 0; i < born.count; ++i) {
            const auto start = [&](size_t axis) { return born.positions[i][axis] - born.velocities[i][axis] / 60.0; };
            samples_.push_back({start(0), start(1), start(2), born.velocities[i]});
            ASSERT_NEAR(distance(born.velocities[i], {}), 1, rounding);
        }
    }

    [[nodiscard]] double share(bool (*holds)(const Sample&)) const { return mean(samples_, holds); }

private:
    std::vector<Sample> samples_;
};

INSTANTIATE_TEST_SUITE_P(, Shapes, testing::ValuesIn(all_backends()), testing::PrintToStringParamName());

bool near(double a, double b) {
    return std::abs(a - b) < 10 * rounding;
}

TEST_P(Shapes, a_box_is_filled_and_covered_evenly) {
    emit("'type': 'box', 'size': [2, 4, 6]");
    EXPECT_EQ(share([](const Sample& s) {
                  return std::max({std::abs(s.x), std::abs(s.y) / 2, std::abs(s.z) / 3}) < 1 + rounding;
              }),
              1);
    EXPECT_NEAR(share([](const Sample& s) { return s.x > 0.5 && s.y < 1 && s.z > 0; }), 0.25 * 0.75 * 0.5, noise);
    emit("'type': 'box', 'size': [2, 4, 6], 'surface': true");
    EXPECT_EQ(share([](const Sample& s) {
                  return near(s.x * s.direction[0] + s.y * s.direction[1] / 2 + s.z * s.direction[2] / 3, 1);
              }),
              1);
    EXPECT_NEAR(share([](const Sample& s) { return s.direction[0] > 0.5; }), 24.0 / 88, noise);
    EXPECT_NEAR(share([](const Sample& s) { return s.direction[2] < -0.5 && s.y > 1; }), 2.0 / 88, noise / 3);
}

TEST_P(Shapes, a_sphere_is_filled_and_covered_evenly) {
    emit("'type': 'sphere', 'radius': 2");
    EXPECT_NEAR(share([](const Sample& s) { return std::hypot(s.x, s.y, s.z) < 1; }), 1.0 / 8, noise);
    EXPECT_NEAR(share([](const Sample& s) { return s.z > 1; }), 5.0 / 32, noise);
    emit("'type': 'sphere', 'radius': 2, 'surface': true");
    EXPECT_EQ(share([](const Sample& s) {
                  return near(s.x * s.direction[0] + s.y * s.direction[1] + s.z * s.direction[2], 2);
              }),
              1);
    EXPECT_NEAR(share([](const Sample& s) { return s.y > 1; }), 0.25, noise);
}

TEST_P(Shapes, a_cylinder_is_filled_and_covered_evenly) {
    emit("'type': 'cylinder', 'radius': 2, 'height': 6");
    EXPECT_NEAR(share([](const Sample& s) { return s.from_axis() < 1 && s.y > -1; }), 0.25 * 4 / 6, noise);
    emit("'type': 'cylinder', 'radius': 2, 'height': 6, 'surface': true");
    EXPECT_EQ(
        share([](const Sample& s) { return near(s.y * s.direction[1], 3) || near(s.from_axis() * s.outward(), 2); }),
        1);
    EXPECT_NEAR(share([](const Sample& s) { return s.direction[1] > 0.5; }), 4.0 / 32, noise);
}

TEST_P(Shapes, a_cone_is_filled_and_covered_evenly) {
    emit("'type': 'cone', 'radius': 3, 'height': 4");
    EXPECT_EQ(share([](const Sample& s) { return s.y > -rounding && s.from_axis() / 3 + s.y / 4 < 1 + rounding; }), 1);
    EXPECT_NEAR(share([](const Sample& s) { return s.y > 2; }), 1.0 / 8, noise);
    EXPECT_NEAR(share([](const Sample& s) { return s.from_axis() < 1.5; }), 0.5, noise);
    emit("'type': 'cone', 'radius': 3, 'height': 4, 'surface': true");
    EXPECT_NEAR(share([](const Sample& s) { return near(s.y, 0) && near(s.direction[1], -1); }), 9.0 / 24, noise);
    EXPECT_NEAR(share([](const Sample& s) {
                    return near(s.from_axis() / 3 + s.y / 4, 1) && near(s.outward(), 0.8) && s.y < 2;
                }),
                0.75 * 15 / 24, noise);
}

TEST_P(Shapes, a_torus_is_filled_and_covered_evenly) {
    emit("'type': 'torus', 'radius': 2, 'tube_radius': 1");
    EXPECT_NEAR(share([](const Sample& s) { return s.from_axis() > 2; }), 0.5 + 1 / (3 * pi), noise);
    EXPECT_NEAR(share([](const Sample& s) { return std::hypot(s.from_axis() - 2, s.y) < 0.5; }), 0.25, noise);
    emit("'type': 'torus', 'radius': 2, 'tube_radius': 1, 'surface': true");
    EXPECT_EQ(share([](const Sample& s) { return near((s.from_axis() - 2) * s.outward() + s.y * s.direction[1], 1); }),
              1);
    EXPECT_NEAR(share([](const Sample& s) { return s.from_axis() > 2; }), 0.5 + 1 / (2 * pi), noise);
}

TEST_P(Shapes, a_disc_has_an_arc_a_rim_and_every_launch) {
    emit("'type': 'disc', 'radius': 2, 'arc': 90", "outward");
    EXPECT_EQ(share([](const Sample& s) {
                  return s.x > -rounding && s.z < rounding && near(s.y, 0) && near(s.outward(), 1);
              }),
              1);
    EXPECT_NEAR(share([](const Sample& s) { return s.from_axis() < 1 && s.x > -s.z; }), 1.0 / 8, noise);
    emit("'type': 'disc', 'radius': 2, 'rim': true", "tangent");
    EXPECT_EQ(share([](const Sample& s) {
                  return near(s.from_axis(), 2) && near(s.z * s.direction[0] - s.x * s.direction[2], 2);
              }),
              1);
}

TEST_P(Shapes, zero_extents_give_a_point_or_a_line) {
    for (const std::string shape :
         {"'type': 'box', 'size': 0", "'type': 'sphere', 'radius': 0", "'type': 'cone', 'radius': 0, 'height': 0",
          "'type': 'cylinder', 'radius': 0, 'height': 0", "'type': 'torus', 'radius': 0, 'tube_radius': 0"}) {
        emit(shape + ", 'surface': true", "outward");
        EXPECT_EQ(share([](const Sample& s) { return near(std::hypot(s.x, s.y, s.z), 0); }), 1) << shape;
    }
    emit("'type': 'box', 'size': [4, 0, 0], 'surface': true");
    EXPECT_NEAR(share([](const Sample& s) { return s.x > 1; }), 0.25, noise);
}

}  // namespace
}  // namespace rparticle::test
