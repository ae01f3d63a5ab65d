// Measuring pictures. 200 pixels span 10 m at the origin, which is at (100, 100).
#pragma once

#include <algorithm>
#include <deque>

#include "stage/stage.h"
#include "support/playing.h"

namespace rparticle::test {

inline const Camera front{{0, 0, 5}, {0, 0, 0}, 90};
/// +X is to the right, and +Z down the picture.
inline const Camera above{{0, 5, 0}, {0, 0, 0}, 90};

Camera orthographic(Camera camera);

/// The member for a ramp called "rise", which is what it runs over, from 0 to 1.
inline const std::string rise = "'ramps': {'rise': {'keys': [{'t': 0, 'value': 0}, {'t': 1, 'value': 1}]}}";

/// The member for a renderer that fills its whole shape.
std::string solid(const std::string& more = "");

/// The middle of one.
struct Pixel {
    double x;
    double y;
};

/// Those that are at least a fifth as bright as white.
std::vector<Pixel> lit(const Picture& picture);

/// These are in linear light.
Vector color_at(const Picture& picture, size_t x, size_t y);
double total_red(const Picture& picture);

template <class Measure>
double extent(const std::vector<Pixel>& pixels, Measure measure) {
    if (pixels.empty()) return 0;
    const auto [least, most] = std::ranges::minmax(pixels, {}, measure);
    return measure(most) - measure(least) + 1;
}

/// The left, top, right and bottom edges of what is lit.
std::array<double, 4> box_of(const Picture& picture);

MATCHER_P5(IsBox, left, top, right, bottom, within, "") {  // NOLINT
    const std::array<double, 4> wanted = {1.0 * left, 1.0 * top, 1.0 * right, 1.0 * bottom};
    return std::ranges::equal(arg, wanted, [&](double a, double b) { return std::abs(a - b) <= within; });
}

/// Draws on a plain stage. Instantiate a subclass with ON_BOTH_BACKENDS.
class DrawingTest : public testing::TestWithParam<Backend> {
protected:
    /// Adds an effect that stays for the rest of the test.
    Player& play(const std::string& text, double seconds = 0.5, const BuildOptions& options = {});
    /// Of that effect, and of those that stay.
    [[nodiscard]] Picture draw(const std::string& text, double seconds = 0.5, bool preview = false) const;
    [[nodiscard]] Picture look() const { return stage.draw(*host, camera); }

    std::unique_ptr<Host> host = GetParam().make_host(1, true);
    std::deque<Player> players;
    Stage stage{gpu(), 200, 200, true};
    Camera camera = front;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a class's name.
#define ON_BOTH_BACKENDS(Suite)          \
    class Suite : public DrawingTest {}; \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(best_cpu, vulkan), testing::PrintToStringParamName())
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace rparticle::test
