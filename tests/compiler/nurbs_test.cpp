#include "resources/nurbs.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <numbers>
#include <random>

namespace rparticle::test {
namespace {

using Samples = std::vector<CurveSample>;
using testing::HasSubstr;
using testing::StartsWith;

/// Checks what holds for every curve.
Samples flattened(const Nurbs& curve) {
    if (const std::optional<CurveFault> fault = find_fault(curve)) throw std::runtime_error(fault->message);
    Samples samples = flatten(curve);
    EXPECT_GE(samples.size(), 2);
    double distance = 0;
    for (size_t i = 0; i < samples.size() && !testing::Test::HasFailure(); ++i) {
        if (i > 0) distance += glm::distance(samples[i - 1].position, samples[i].position);
        EXPECT_DOUBLE_EQ(samples[i].distance, distance);
        EXPECT_NEAR(glm::length(samples[i].tangent), 1, 1e-12);
    }
    return samples;
}

std::string fault_of(const Nurbs& curve) {
    const std::optional<CurveFault> fault = find_fault(curve);
    return fault ? fault->property + ": " + fault->message : "none";
}

double distance_to(const Samples& samples, const glm::dvec3& point) {
    double least = INFINITY;
    for (size_t i = 1; i < samples.size(); ++i) {
        const glm::dvec3 side = samples[i].position - samples[i - 1].position;
        const glm::dvec3 offset = point - samples[i - 1].position;
        const double t =
            side == glm::dvec3(0) ? 0 : std::clamp(glm::dot(offset, side) / glm::dot(side, side), 0.0, 1.0);
        least = std::min(least, glm::distance(offset, side * t));
    }
    return least;
}

void expect_samples(const Samples& samples, const Samples& expected, double tolerance = 1e-12) {
    ASSERT_EQ(samples.size(), expected.size());
    for (size_t i = 0; i < samples.size(); ++i) {
        EXPECT_LE(glm::distance(samples[i].position, expected[i].position), tolerance) << i;
        EXPECT_LE(glm::distance(samples[i].tangent, expected[i].tangent), tolerance) << i;
    }
}

/// The textbook's recursive definition of a B-spline.
double basis(const std::vector<double>& knots, size_t i, size_t degree, double u) {
    if (u < knots[i] || u >= knots[i + degree + 1]) return 0;
    if (degree == 0) return 1;
    const auto ratio = [](double a, double b) { return b == 0 ? 0 : a / b; };
    return ratio(u - knots[i], knots[i + degree] - knots[i]) * basis(knots, i, degree - 1, u) +
           ratio(knots[i + degree + 1] - u, knots[i + degree + 1] - knots[i + 1]) * basis(knots, i + 1, degree - 1, u);
}

glm::dvec3 point_by_definition(const Nurbs& curve, double u) {
    glm::dvec4 sum(0);
    for (size_t i = 0; i < curve.points.size(); ++i) {
        sum += glm::dvec4(curve.points[i], 1) * curve.weights[i] * basis(curve.knots, i, curve.degree, u);
    }
    return glm::dvec3(sum) / sum.w;
}

std::vector<glm::dvec3> random_points(size_t count, std::mt19937& random) {
    std::uniform_real_distribution<double> unit;
    std::vector<glm::dvec3> points(count);
    for (glm::dvec3& point : points) point = {unit(random), unit(random), unit(random)};
    return points;
}

const std::vector<glm::dvec3> square = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
constexpr glm::dvec3 east(1, 0, 0);
constexpr glm::dvec3 north(0, 1, 0);

TEST(Curves, a_circle_has_its_radius_length_and_tangents_at_any_size_and_place) {
    for (const auto& [radius, offset] : {std::pair{1.0, 0.0}, {1e-6, 0.0}, {1e6, 0.0}, {2.0, 1e6}}) {
        const double w = std::sqrt(0.5);
        Nurbs circle{
            {{1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {-1, 1, 0}, {-1, 0, 0}, {-1, -1, 0}, {0, -1, 0}, {1, -1, 0}, {1, 0, 0}},
            2,
            {1, w, 1, w, 1, w, 1, w, 1},
            {0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4}};
        for (glm::dvec3& point : circle.points) point = point * radius + offset;
        const Samples samples = flattened(circle);
        EXPECT_LT(samples.size(), 400);
        EXPECT_NEAR(samples.back().distance / radius, 2 * std::numbers::pi, 1e-3);
        for (size_t i = 1; i < samples.size(); ++i) {
            const glm::dvec3 out = (samples[i].position - offset) / radius;
            EXPECT_NEAR(glm::length(out), 1, 1e-8);
            EXPECT_LT(glm::distance(samples[i].tangent, {-out.y, out.x, 0}), 1e-6);
            EXPECT_GT(samples[i].distance, samples[i - 1].distance);
        }
    }
}

TEST(Curves, four_points_make_a_bezier_curve) {
    const Samples samples = flattened({square, 3, {}, {}});
    EXPECT_EQ(samples.front().position, square.front());
    EXPECT_EQ(samples.back().position, square.back());
    // Its speed is 3 (1 - 2t + 2t^2).
    EXPECT_NEAR(samples.back().distance, 2, 2e-4);
    for (int i = 0; i <= 200; ++i) {
        const double t = i / 200.0;
        EXPECT_LT(distance_to(samples, {3 * t * (1 - t), t * t * (3 - 2 * t), 0}), 1.25e-4);
    }
}

TEST(Curves, random_unclamped_curves_follow_the_definition) {
    std::mt19937 random(7);
    std::uniform_real_distribution<double> step(0.1, 3);
    for (const uint32_t degree : {1U, 2U, 3U, 4U, 7U, 15U}) {
        Nurbs curve{random_points(degree + 6, random), degree, {}, {-5}};
        while (curve.weights.size() < curve.points.size()) curve.weights.push_back(step(random));
        while (curve.knots.size() <= curve.points.size() + degree)
            curve.knots.push_back(curve.knots.back() + step(random));
        const Samples samples = flattened(curve);
        const double first = curve.knots[degree];
        const double last = curve.knots[curve.points.size()];
        EXPECT_LT(glm::distance(samples.front().position, point_by_definition(curve, first)), 1e-12);
        EXPECT_LT(glm::distance(samples.back().position, point_by_definition(curve, last)), 1e-12);
        for (int i = 0; i <= 50; ++i) {
            EXPECT_LT(distance_to(samples, point_by_definition(curve, std::lerp(first, last, i / 50.0))), 1.8e-4);
        }
    }
}

TEST(Curves, a_periodic_curve_closes_smoothly_with_either_count_of_knots) {
    Nurbs loop{square, 3, {}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}};
    loop.points.insert(loop.points.end(), square.begin(), square.begin() + 3);
    const Samples samples = flattened(loop);
    const CurveSample seam{{5.0 / 6, 1.0 / 6, 0}, glm::normalize(east + north)};
    expect_samples({samples.front(), samples.back()}, {seam, seam});
    loop.knots = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    expect_samples(flattened(loop), samples);
}

TEST(Curves, no_knots_means_clamped_and_uniform) {
    std::mt19937 random(1);
    const std::vector<glm::dvec3> points = random_points(6, random);
    expect_samples(flattened({points, 3, {}, {}}), flattened({points, 3, {}, {0, 0, 0, 0, 1, 2, 3, 3, 3, 3}}));
}

TEST(Curves, the_degree_is_lowered_to_fit) {
    expect_samples(flattened({square, 9, {}, {}}), flattened({square, 3, {}, {}}));
    expect_samples(flattened({{east, east + north}, 3, {}, {}}), {{east, north}, {east + north, north}});
}

TEST(Curves, a_point_faces_along_x) {
    const glm::dvec3 point(0.1, 0.2, 0.3);
    expect_samples(flattened({{point}, 3, {}, {}}), {{point, east}, {point, east}}, 0);
    expect_samples(flattened({{point, point, point}, 2, {1, 3, 7}, {}}), {{point, east}, {point, east}}, 0);
}

TEST(Curves, a_corner_has_a_sample_for_each_side) {
    const glm::dvec3 a = square[0];
    const glm::dvec3 b = square[1];
    const glm::dvec3 c = square[2];
    for (const Nurbs& curve : std::vector<Nurbs>{
             {{a, b, c}, 1, {}, {}},
             {{a, a, b, b, c, c}, 1, {}, {}},
             {{a, b, b, b, c}, 3, {}, {}},
             {{a, east / 2.0, b, b + north / 4.0, c}, 2, {1, 5, 2, 1, 3}, {0, 0, 0, 1, 1, 2, 2, 2}},
         }) {
        expect_samples(flattened(curve), {{a, east}, {b, east}, {b, north}, {c, north}}, 0);
    }
}

TEST(Curves, a_curve_that_doubles_back_has_a_corner_there) {
    // x = 4t - 3t^2, which turns at 4/3.
    expect_samples(flattened({{{0, 0, 0}, east * 2.0, east}, 2, {}, {}}),
                   {{{0, 0, 0}, east}, {east * 4.0 / 3.0, east}, {east * 4.0 / 3.0, -east}, {east, -east}}, 1e-9);
}

TEST(Curves, a_straight_curve_needs_only_its_ends) {
    const glm::dvec3 way = glm::dvec3(2, 3, 6) / 7.0;
    Nurbs line;
    for (int i = 0; i <= 100; ++i) line.points.push_back(way * static_cast<double>(i * i));
    expect_samples(flattened(line), {{{0, 0, 0}, way}, {way * 1e4, way}});
}

TEST(Curves, a_break_is_crossed_in_a_straight_line) {
    expect_samples(flattened({square, 1, {}, {0, 0, 1, 1, 2, 2}}), flattened({square, 1, {}, {}}));
}

TEST(Curves, extreme_weights_pull_the_curve_onto_its_points) {
    EXPECT_NEAR(flattened({square, 3, {1e-300, 1e-289, 1e-289, 1e-300}, {}}).back().distance, 3, 1e-3);
    EXPECT_NEAR(flattened({square, 3, {1e300, 1e289, 1e289, 1e300}, {}}).back().distance, 1, 1e-3);
}

TEST(Curves, the_longest_tangle_has_a_bounded_number_of_samples) {
    std::mt19937 random(3);
    const Nurbs tangle{random_points(10'000, random), 3, {}, {}};
    const Samples samples = flattened(tangle);
    EXPECT_LE(samples.size(), 100'000);
    const glm::dvec3 on_a_knot = (tangle.points[9900] + 4.0 * tangle.points[9901] + tangle.points[9902]) / 6.0;
    EXPECT_LT(distance_to(samples, on_a_knot), 1e-12);
}

TEST(Curves, a_fault_names_its_property_and_cause) {
    EXPECT_EQ(fault_of({}), "points: a curve needs at least one point");
    EXPECT_EQ(fault_of({std::vector(10'001, east), 3, {}, {}}),
              "points: there are 10001 points, and the limit is 10000");
    EXPECT_THAT(fault_of({{east, {0, NAN, 0}}, 3, {}, {}}), StartsWith("points: the point at index 1 is not finite"));
    EXPECT_EQ(fault_of({square, 0, {}, {}}), "degree: the degree is 0, and must be from 1 to 15");
    EXPECT_THAT(fault_of({square, 16, {}, {}}), StartsWith("degree: "));
    EXPECT_THAT(fault_of({square, 4, {}, {0, 0, 0, 0, 1, 1, 1}}), HasSubstr("needs at least 5 points, not 4"));
    EXPECT_EQ(fault_of({square, 3, {1, 1}, {}}), "weights: there must be one weight a point: 4, not 2");
    EXPECT_THAT(fault_of({square, 3, {1, 1, 0, 1}, {}}), StartsWith("weights: the weight at index 2 is 0"));
    EXPECT_THAT(fault_of({square, 3, {1, NAN, 1, 1}, {}}), StartsWith("weights: "));
    EXPECT_THAT(fault_of({square, 3, {1, 1e13, 1, 1}, {}}), StartsWith("weights: the largest"));
    EXPECT_EQ(fault_of({square, 3, {}, {0, 1}}), "knots: 4 points of degree 3 take 8 knots, or 6 as in Maya, not 2");
    EXPECT_EQ(fault_of({square, 1, {}, {0, 2, 1, 3}}), "knots: knots must not decrease, but 1 follows 2 at index 2");
    EXPECT_THAT(fault_of({square, 1, {}, {0, 1, NAN, 3}}), StartsWith("knots: "));
    EXPECT_THAT(fault_of({square, 3, {}, {0, 1, 2, 3, 3, 4, 5, 6}}), StartsWith("knots: the knots span nothing"));
}

}  // namespace
}  // namespace rparticle::test
