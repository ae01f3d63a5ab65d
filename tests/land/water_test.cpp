// Waves are measured as a buoy would: by particles that float on them.
#include <complex>
#include <set>

#include "land/lands.h"
#include "physics/bodies.h"
#include "support/drawing.h"

namespace rparticle::test {
namespace {

using std::numbers::pi;

constexpr double level = 5;

std::string sea(const std::string& terrain, const std::string& more) {
    return fmt::format("{}, 'waters': {{'w': {{'terrain': 't', 'level': {}, 'variety': 0, {}}}}}", terrain, level,
                       more);
}

class Waves : public BackendTest {
protected:
    /// Floats that ride the surface closely.
    [[nodiscard]] std::unique_ptr<Player> launch(const std::string& water,
                                                 const std::vector<std::array<double, 2>>& places) const {
        std::vector<std::string> points;
        points.reserve(places.size());
        for (const auto& [x, z] : places) points.push_back(fmt::format("[{}, {}, {}]", x, level, z));
        return start(
            Sketch{.emitter = fmt::format("'type': 'points', 'placement': 'even', 'points': [{}], {}",
                                          fmt::join(points, ", "), burst(static_cast<int>(places.size()))),
                   .fields = {gravity,
                              "'type': 'buoyancy', 'water': 'w', 'lift': 19.62, 'draft': 0.05, 'drag': 60, 'wash': 0"},
                   .system = "'lifetime': 100",
                   .top = water});
    }

    /// Of their bobbing, as complex numbers: its size, and its phase.
    [[nodiscard]] std::vector<std::complex<double>> bobbing(const std::string& water, double period,
                                                            const std::vector<std::array<double, 2>>& places) const {
        const auto player = launch(water, places);
        player->play(1);
        std::vector<std::complex<double>> sums(places.size());
        for (int i = 0; i < 6; ++i, player->play(period / 6)) {
            const Particles floats = player->particles(0);
            for (size_t j = 0; j < sums.size(); ++j)
                sums[j] += std::polar(1.0 / 3, i * pi / 3) * (floats.positions.at(j)[1] - level);
        }
        return sums;
    }
};
INSTANTIATE_TEST_SUITE_P(, Waves, testing::Values(best_cpu, vulkan), testing::PrintToStringParamName());

/// Radians a metre, from two floats that are less than half a wave apart.
double wave_number(std::complex<double> earlier, std::complex<double> later, double apart) {
    return std::arg(later / earlier) / apart;
}

TEST_P(Waves, in_shallow_water_their_length_follows_the_root_of_the_depth) {
    // They travel toward -Z, up a slope from 4 m deep.
    const auto depth = [](double z) { return 2.1 + z * 0.019; };
    const std::string water = sea(terrain_of(
                                      200, 10, [&](double, double z) { return level - depth(z); }, 256),
                                  "'period': 10, 'wave_height': 0.05, 'sharpness': 0");
    std::vector<std::array<double, 2>> places;
    for (const double z : {90, 40, -10, -50, -80}) places.insert(places.end(), {{7, z + 2}, {7, z - 2}});
    const auto bobs = bobbing(water, 10, places);
    for (size_t i = 0; i < places.size(); i += 2) {
        const double deep = depth(places[i][1] - 2);
        EXPECT_NEAR(2 * pi / wave_number(bobs[i], bobs[i + 1], 4) / (10 * std::sqrt(g * deep)), 1, 0.05)
            << deep << " m deep";
        // Green's law.
        EXPECT_NEAR(std::abs(bobs[i] / bobs[0]) / std::pow(depth(92) / depth(places[i][1]), 0.25), 1, 0.05)
            << deep << " m deep";
    }
}

TEST_P(Waves, in_deep_water_their_length_and_height_are_as_given_and_they_spread_from_a_point) {
    const std::string water =
        sea(terrain_of(40, 10, [](double, double) { return 0; }),
            "'period': 2, 'wave_height': 0.1, 'sharpness': 0, 'source': 'point', 'origin': [3, 0, -2]");
    const auto bobs = bobbing(water, 2, {{13, -2}, {14, -2}, {-3, 6}, {-3.6, 6.8}});
    for (const size_t i : {0, 2})
        EXPECT_NEAR(2 * pi / wave_number(bobs[i], bobs[i + 1], 1) / (g * 4 / (2 * pi)), 1, 0.02);
    EXPECT_NEAR(std::arg(bobs[2] / bobs[0]), 0, 0.25) << "both are 10 m out";
    EXPECT_NEAR(std::abs(bobs[0]), 0.05, 0.005);
}

TEST_P(Waves, crests_turn_toward_a_sloping_beach_by_snells_law) {
    const auto depth = [](double z) { return 2.05 + z * 0.039; };
    const std::string water = sea(terrain_of(
                                      100, 10, [&](double, double z) { return level - depth(z); }, 256),
                                  "'period': 6, 'wave_height': 0.03, 'sharpness': 0, 'heading': 40");
    std::vector<std::array<double, 2>> places;
    for (const double z : {45, 10, -20, -44}) places.insert(places.end(), {{-1, z}, {1, z}, {0, z + 1}, {0, z - 1}});
    const auto bobs = bobbing(water, 6, places);
    std::vector<double> angles;
    for (size_t i = 0; i < places.size(); i += 4) {
        angles.push_back(std::atan2(wave_number(bobs[i + 1], bobs[i], 2), wave_number(bobs[i + 2], bobs[i + 3], 2)));
        // Their speed, from the first two terms for shallow water.
        const auto speed = [&](double z) {
            return std::sqrt(g * depth(z)) * (1 - std::pow(2 * pi / 6, 2) * depth(z) / (6 * g));
        };
        EXPECT_NEAR(angles.back(), std::asin(std::sin(40 * degree) * speed(places[i][1]) / speed(50)), 1 * degree)
            << places[i][1];
    }
    EXPECT_LT(angles.back(), 12 * degree);
}

TEST_P(Waves, a_float_goes_round_a_circle_so_that_crests_are_trochoids) {
    const std::string water =
        sea(terrain_of(40, 10, [](double, double) { return 0; }), "'period': 2, 'wave_height': 0.6, 'sharpness': 1");
    const auto player = launch(water, {{0, 0}});
    player->play(2);
    std::vector<Vector> orbit;
    for (int i = 0; i < 20; ++i, player->play(0.1)) orbit.push_back(player->particles(0).positions.at(0));
    for (const Vector& at : orbit) EXPECT_NEAR(distance(at, middle_of(orbit)), 0.3, 0.04);
}

TEST_P(Waves, spray_comes_only_from_crests_where_it_is_shallow_enough_to_break) {
    const auto depth = [](double z) { return 0.08 * z + 1; };
    const std::string beach = terrain_of(60, 10, [&](double, double z) { return level - depth(z); });
    const auto spray = [&](double height) {
        return play(Sketch{.emitter = "'type': 'spray', 'water': 'w', 'speed': 0, " + burst(3000, 0.99),
                           .top = sea(beach, fmt::format("'period': 3, 'wave_height': {}", height))},
                    1);
    };
    const Particles drops = spray(0.6);
    ASSERT_GT(drops.count, 300);
    std::set<int> crests;
    for (size_t i = 0; i < drops.count; ++i) {
        const double deep = depth(drops.positions[i][2]);
        EXPECT_LT(deep, 0.6 / 0.78 * 1.2);
        EXPECT_GT(drops.positions[i][1], level + 0.4 * 0.3 * 0.95);
        EXPECT_NEAR(-drops.velocities[i][2] / std::sqrt(g * deep), 1, 0.12) << "it is thrown at the crest's speed";
        crests.insert(static_cast<int>(std::lround(drops.positions[i][2] * 4)));
    }
    EXPECT_LE(crests.size(), 4);
    EXPECT_EQ(spray(0).count, 0);
}

TEST_P(Waves, what_is_heavier_than_the_lift_sinks_and_a_body_floats_like_a_particle) {
    const std::string calm = sea(terrain_of(20, 10, [](double, double) { return 0; }, 16), "'wave_height': 0");
    const auto height = [&](double lift, const std::string& system) {
        return play(Sketch{.emitter = "'position': [0, 5.5, 0], " + burst(1),
                           .fields = {gravity,
                                      fmt::format("'type': 'buoyancy', 'water': 'w', 'draft': 0.4, 'lift': {}", lift)},
                           .system = system,
                           .top = calm},
                    4)
            .positions.at(0)[1];
    };
    // A quarter of it is under.
    EXPECT_NEAR(height(4 * g, ""), level + 0.1, 0.002);
    EXPECT_NEAR(height(4 * g, "'solver': {'type': 'debris'}"), level + 0.1, 0.01);
    EXPECT_LT(height(0.5 * g, ""), level - 1);
}

ON_BOTH_BACKENDS(DrawnWater);

/// A bed 2 m under still, clear water. It is white where x < 0, and black elsewhere.
std::string pool_of(const std::string& more) {
    std::vector<uint8_t> halves;
    for (int i = 0; i < 200; ++i) halves.insert(halves.end(), {0, 0, 0, 255});
    std::fill_n(halves.begin(), 400, 255);
    save("halves.tga", image_file(200, 1, halves));
    return json(
        "{'rparticle': 1, 'terrains': {'t': {'form': 'flat', 'size': [20, 4, 20], 'position': [0, -3, 0], 'colors': "
        "'halves.tga', 'grain': 0}}, "
        "'waters': {'w': {'terrain': 't', 'level': 3, 'ripples': 0, 'foam': 0, 'deep_color': [0, 0, 0], 'tint': [1, 1, "
        "1], " +
        more + "}}}");
}

TEST_P(DrawnWater, the_bed_is_seen_where_snells_law_puts_it) {
    // It looks down at 45 degrees, along -X. Up the picture is then -X.
    camera = orthographic({{5, 5, 0}, {0, 0, 0}, 90});
    const auto edge = [&](const std::string& blend) {
        const Picture picture = draw(pool_of("'wave_height': 0, 'clarity': 1000, 'blend': '" + blend + "'"));
        size_t row = 0;
        while (row < 199 && color_at(picture, 100, row)[0] > 0.5 * color_at(picture, 100, 10)[0]) ++row;
        // Where that ray meets the surface.
        return (static_cast<double>(row) - 100) / 200 * camera.orthographic_height.value_or(0) * std::numbers::sqrt2;
    };
    EXPECT_NEAR(edge("opaque"), 2 * std::tan(std::asin(std::sin(45 * degree) / 1.33)), 0.1);
    EXPECT_NEAR(edge("alpha"), 2, 0.1);
}

TEST_P(DrawnWater, it_mirrors_the_sky_more_at_a_low_angle_and_crests_are_narrower_than_troughs) {
    std::vector<uint8_t> red;
    for (int i = 0; i < 6; ++i) red.insert(red.end(), {255, 0, 0, 255});
    save("red.tga", image_file(6, 1, red));
    const auto mirrored = [&](double degrees) {
        camera = {{5, static_cast<float>(5 * std::tan(degrees * degree)), 5}, {5, 0, 0}, 10};
        return color_at(draw(pool_of("'wave_height': 0, 'clarity': 0.001, 'sky': 'red.tga'")), 100, 100)[0];
    };
    // Schlick's approximation to Fresnel's.
    EXPECT_NEAR(
        mirrored(10) / mirrored(25),
        (0.02 + 0.98 * std::pow(1 - std::sin(10 * degree), 5)) / (0.02 + 0.98 * std::pow(1 - std::sin(25 * degree), 5)),
        0.4);

    // Seen from the side, it stands above its middle level for 1/2 - k a / pi of its length.
    camera = {{30, 0, 0}, {0, 0, 0}, 90, 10.0F};
    const Picture side =
        draw(replaced(pool_of("'wave_height': 0.8, 'period': 1.79, 'variety': 0, 'sharpness': 1, 'clarity': 0.001"),
                      "[0, 0, 0]", "[9, 9, 9]"));
    double raised = 0;
    for (size_t x = 0; x < 200; ++x)
        raised += (color_at(side, x, 99)[1] > 0.2 ? 0.0025 : 0) + (color_at(side, x, 100)[1] > 0.2 ? 0.0025 : 0);
    EXPECT_NEAR(raised, 0.5 - 2 * pi / 5 * 0.4 / pi, 0.04);
}

}  // namespace
}  // namespace rparticle::test
