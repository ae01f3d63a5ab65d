// The sample, as it was built against the installed package.
#include <sstream>

#include "cli/program.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;

TEST(VulkanSample, its_sparks_land_on_the_games_scene_and_raise_steam) {
    const Outcome outcome = shell(
        fmt::format("'{}' '{}'", project_file("tests/samples/play_vulkan_sample").string(), RPARTICLE_VULKAN_SAMPLE));
    const std::string log = load("sample.log");
    ASSERT_EQ(outcome.status, 0) << outcome.err << log;
    EXPECT_THAT(log, testing::Not(HasSubstr("Validation ")));
    EXPECT_THAT(log, HasSubstr("effects/torch.rpfx: reloaded"));

    // The effect has no collider but the depth buffer. A few meet a block's side, or pass behind one.
    std::map<double, int> tops;
    int landings = 0;
    std::istringstream lines(log);
    for (std::string word; lines >> word;) {
        double x = 0;
        double y = 0;
        double z = 0;
        if (word != "at" || !(lines >> x >> y >> z)) continue;
        const bool on_tall = std::abs(x + 1.2) < 0.7 && std::abs(z) < 0.7;
        const bool on_low = std::abs(x - 1.6) < 0.6 && std::abs(z - 0.3) < 0.9;
        const double top = on_tall ? 1 : on_low ? 0.5 : 0;
        tops[top] += std::abs(y - top) < 0.03 ? 1 : 0;
        ++landings;
    }
    EXPECT_GT(tops[0], 0);
    EXPECT_GT(tops[1], 0);
    EXPECT_GT(tops[0] + tops[0.5] + tops[1], 0.85 * landings) << log;

    // An XWD file ends with its pixels: blue, green, red and a spare byte.
    constexpr size_t pixel_bytes = size_t{4} * 960 * 540;
    const std::string screen = load("screen.xwd");
    ASSERT_GT(screen.size(), pixel_bytes);
    int sparks = 0;
    int steam = 0;
    for (size_t at = screen.size() - pixel_bytes; at < screen.size(); at += 4) {
        const int redness = static_cast<uint8_t>(screen[at + 2]) - static_cast<uint8_t>(screen[at]);
        sparks += redness > 60 ? 1 : 0;
        steam += redness < -30 ? 1 : 0;
    }
    EXPECT_GT(sparks, 2000);
    EXPECT_GT(steam, 200);
}

}  // namespace
}  // namespace rparticle::test
