// The committed starter textures: that the program makes them, and that they are what the manual says.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <glm/glm.hpp>
#include <map>

#include "resources/layers.h"
#include "resources/png.h"
#include "starter/starter.h"
#include "support/effects.h"

namespace rparticle::test {
namespace {

namespace fs = std::filesystem;
using starter::Picture;

constexpr uint32_t cell_side = 128;
constexpr uint32_t frames = 64;

Picture read(const fs::path& path) {
    std::string problem;
    const std::optional<Picture> picture = load_image<uint8_t>(path, 4096, problem);
    if (!picture) throw std::runtime_error(path.string() + ": " + problem);
    return *picture;
}

Picture committed(const std::string& name) {
    return read(project_file("examples/textures/" + name));
}

glm::vec4 pixel(const Picture& picture, uint32_t x, uint32_t y) {
    const uint8_t* levels = &picture.levels[4 * (y * picture.width + x)];
    return {levels[0], levels[1], levels[2], levels[3]};
}

glm::vec4 frame_pixel(const Picture& sheet, uint32_t frame, uint32_t x, uint32_t y) {
    return pixel(sheet, frame % 8 * cell_side + x, frame / 8 * cell_side + y);
}

template <class Value>
double mean(uint32_t width, uint32_t height, Value value) {
    double sum = 0;
    for (uint32_t y = 0; y < height; ++y)
        for (uint32_t x = 0; x < width; ++x) sum += value(x, y);
    return sum / (width * height);
}

/// How much each frame differs from the next, and the last from the first.
std::vector<double> changes(const Picture& sheet) {
    std::vector<double> result(frames);
    for (uint32_t frame = 0; frame < frames; ++frame) {
        result[frame] = mean(cell_side, cell_side, [&](uint32_t x, uint32_t y) {
            return glm::distance(frame_pixel(sheet, frame, x, y), frame_pixel(sheet, (frame + 1) % frames, x, y));
        });
    }
    return result;
}

TEST(Starter, the_command_makes_the_committed_files) {
    const fs::path folder = scratch_folder() / "new" / "textures";
    const std::string line = fmt::format("'{}' textures -o '{}'", RPARTICLE_PROGRAM, folder.string());
    ASSERT_EQ(std::system(line.c_str()), 0);  // NOLINT(bugprone-command-processor)
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 9);
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
        const Picture made = read(file);
        const Picture kept = committed(file.path().filename());
        ASSERT_EQ(std::pair(made.width, made.height), std::pair(kept.width, kept.height)) << file;
        int furthest = 0;
        for (size_t at = 0; at < made.levels.size(); ++at)
            furthest = std::max(furthest, std::abs(made.levels[at] - kept.levels[at]));
        EXPECT_LE(furthest, 2) << file << ": run rparticle textures -o examples/textures";
    }
}

TEST(Starter, png_files_keep_every_level_with_or_without_color_and_alpha) {
    for (const std::string name : {"smoke.png", "noise.png"}) {
        Picture picture = committed(name);
        for (const size_t changed : {0, 3}) {
            picture.levels[changed] ^= 1;
            EXPECT_TRUE(read(save("again.png", encode_png(picture))).levels == picture.levels) << name;
        }
    }
    const Picture grey{2, 1, {7, 7, 7, 255, 9, 9, 9, 255}};
    EXPECT_EQ(read(save("grey.png", encode_png(grey))).levels, grey.levels);
}

TEST(Starter, sprites_and_cells_are_clear_at_their_borders_and_solid_somewhere) {
    const std::map<std::string, uint32_t> sides = {
        {"glow.png", 256}, {"spark.png", 256}, {"ring.png", 512}, {"smoke.png", cell_side}, {"flame.png", cell_side}};
    for (const auto& [name, side] : sides) {
        const Picture picture = committed(name);
        std::array<uint8_t, 2> most{};
        for (uint32_t at = 0; at < picture.width * picture.height; ++at) {
            const bool is_border = (at + 1) % side < 2 || (at / picture.width + 1) % side < 2;
            most[is_border ? 1 : 0] = std::max(most[is_border ? 1 : 0], picture.levels[4 * at + 3]);
        }
        EXPECT_THAT(most, testing::ElementsAre(testing::Gt(240), 0)) << name;
    }
}

TEST(Starter, tiles_are_as_smooth_across_their_edges_as_within) {
    for (const std::string name : {"noise.png", "normals.png"}) {
        const Picture tile = committed(name);
        const uint32_t side = tile.width;
        for (const bool is_turned : {false, true}) {
            const auto at = [&](uint32_t x, uint32_t y) { return is_turned ? pixel(tile, y, x) : pixel(tile, x, y); };
            for (int c = 0; c < 3; ++c) {
                const double within = mean(
                    side - 1, side, [&](uint32_t x, uint32_t y) { return std::abs(at(x, y)[c] - at(x + 1, y)[c]); });
                const double across =
                    mean(1, side, [&](uint32_t, uint32_t y) { return std::abs(at(side - 1, y)[c] - at(0, y)[c]); });
                EXPECT_LT(across, 1.6 * within) << name << " " << c;
            }
        }
    }
}

TEST(Starter, noise_has_every_level_equally_often) {
    const Picture noise = committed("noise.png");
    std::array<std::array<int, 256>, 4> counts{};
    for (size_t at = 0; at < noise.levels.size(); ++at) ++counts[at % 4][noise.levels[at]];
    for (int c = 0; c < 3; ++c)
        EXPECT_THAT(counts[c], testing::Each(testing::AllOf(testing::Ge(252), testing::Le(260))));
    EXPECT_EQ(counts[3][255], 256 * 256);
}

TEST(Starter, normals_have_unit_length_and_face_the_viewer) {
    for (const std::string name : {"normals.png", "smoke_normals.png"}) {
        const Picture map = committed(name);
        const double share = mean(map.width, map.height, [&](uint32_t x, uint32_t y) {
            const glm::vec3 normal = glm::vec3(pixel(map, x, y)) / 127.5F - 1.0F;
            return std::abs(glm::length(normal) - 1) < 0.008 && normal.z > 0 ? 1 : 0;
        });
        EXPECT_EQ(share, 1) << name;
    }
}

TEST(Starter, the_smokes_normals_point_outwards_with_y_up) {
    const Picture normals = committed("smoke_normals.png");
    for (const uint32_t frame : {0, 20, 40}) {
        const auto lean = [&](int channel, uint32_t left, uint32_t top) {
            return mean(32, 32, [&](uint32_t x, uint32_t y) {
                return frame_pixel(normals, frame, left + x, top + y)[channel] - 127.5;
            });
        };
        EXPECT_LT(lean(0, 16, 48), -20);
        EXPECT_GT(lean(0, 80, 48), 20);
        EXPECT_GT(lean(1, 48, 16), 20);
        EXPECT_LT(lean(1, 48, 80), -20);
    }
}

TEST(Starter, the_smoke_swells_and_then_thins_to_nothing) {
    const Picture smoke = committed("smoke.png");
    const auto cover = [&](uint32_t frame) {
        return mean(cell_side, cell_side,
                    [&](uint32_t x, uint32_t y) { return frame_pixel(smoke, frame, x, y).a / 255; });
    };
    EXPECT_GT(cover(16), cover(0));
    for (uint32_t frame = 32; frame < frames; ++frame) EXPECT_LT(cover(frame), cover(frame - 1));
    EXPECT_LT(cover(frames - 1), 0.01);
}

TEST(Starter, the_flame_loops) {
    const std::vector<double> steps = changes(committed("flame.png"));
    EXPECT_GT(std::ranges::min(steps), 1);
    EXPECT_NEAR(steps.back() / steps.front(), 1, 0.25);
    EXPECT_NEAR(steps.back() / steps[frames - 2], 1, 0.25);
}

TEST(Starter, the_skys_faces_meet_without_seams) {
    const Picture sky = committed("sky.png");
    const uint32_t side = sky.height;
    ASSERT_EQ(sky.width, 6 * side);
    // Pixels at the rims of faces, by the point of the cube's edge that they touch.
    std::map<std::array<long, 3>, std::vector<glm::vec4>> meetings;
    for (uint32_t face = 0; face < 6; ++face) {
        for (uint32_t along = 0; along < side; ++along) {
            const float middle = static_cast<float>(2 * along + 1) / static_cast<float>(side) - 1;
            const auto add = [&](float right, float down, uint32_t x, uint32_t y) {
                const glm::vec3 point = cube_point(face, right, down) * static_cast<float>(side);
                meetings[{std::lround(point.x), std::lround(point.y), std::lround(point.z)}].push_back(
                    pixel(sky, face * side + x, y));
            };
            add(-1, middle, 0, along);
            add(1, middle, side - 1, along);
            add(middle, -1, along, 0);
            add(middle, 1, along, side - 1);
        }
    }
    ASSERT_EQ(meetings.size(), 12 * side);
    double sum = 0;
    for (const auto& [point, pixels] : meetings) sum += glm::distance(pixels.at(0), pixels.at(1));
    EXPECT_LT(sum / (12 * side), 1);
}

}  // namespace
}  // namespace rparticle::test
