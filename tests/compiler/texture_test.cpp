#include "resources/texture.h"

#include <gmock/gmock.h>
#include <stb/stb_image_write.h>
#include <tinyexr.h>

#include <cmath>
#include <cstring>
#include <glm/gtc/packing.hpp>
#include <numbers>
#include <random>

#include "resources/image.h"
#include "rpfx/container.h"
#include "support/effects.h"

namespace rparticle::test {
namespace {

using rpfx::TextureFormat;
using rpfx::TextureShape;
using testing::ElementsAre;
using testing::HasSubstr;
using Bytes = std::vector<uint8_t>;
using Floats = std::vector<float>;

constexpr TextureRecipe data{.content = TextureContent::Data};
constexpr TextureRecipe cube{.content = TextureContent::Data, .is_cube = true};

void append(void* file, void* bytes, int size) {
    static_cast<std::string*>(file)->append(static_cast<char*>(bytes), size);
}

std::string png_file(int width, int height, const Bytes& rgba) {
    std::string file;
    stbi_write_png_to_func(append, &file, width, height, 4, rgba.data(), 0);
    return file;
}

std::string radiance_file(int width, int height, const Floats& rgb) {
    std::string file;
    stbi_write_hdr_to_func(append, &file, width, height, 3, rgb.data());
    return file;
}

/// Every channel of a pixel has the same level.
std::string grey_file(int width, int height, const Bytes& levels) {
    Bytes rgba;
    for (const uint8_t level : levels) rgba.insert(rgba.end(), 4, level);
    return png_file(width, height, rgba);
}

struct ExrFile {
    int width = 1;
    int height = 1;
    std::vector<std::pair<std::string, Floats>> channels;
    int compression = TINYEXR_COMPRESSIONTYPE_ZIP;
    int type = TINYEXR_PIXELTYPE_FLOAT;
    /// Tiles are as wide as the image, so that their pixels are in the same order.
    int tile_height = 0;

    operator std::string() const {  // NOLINT(google-explicit-constructor)
        const size_t count = channels.size();
        std::vector<EXRChannelInfo> infos(count);
        for (size_t c = 0; c < count; ++c) channels[c].first.copy(infos[c].name, sizeof(infos[c].name) - 1);
        std::vector<int> given(count, TINYEXR_PIXELTYPE_FLOAT);
        std::vector<int> wanted(count, type);
        EXRHeader header{.data_window = {0, 0, width - 1, height - 1},
                         .tiled = tile_height > 0 ? 1 : 0,
                         .tile_size_x = width,
                         .tile_size_y = tile_height,
                         .channels = infos.data(),
                         .pixel_types = given.data(),
                         .num_channels = static_cast<int>(count),
                         .compression_type = compression,
                         .requested_pixel_types = wanted.data()};
        std::vector<std::vector<unsigned char*>> planes;
        std::vector<EXRTile> tiles;
        for (int y = 0; y < height; y += tile_height > 0 ? tile_height : height) {
            planes.emplace_back();
            for (const auto& [name, levels] : channels)
                planes.back().push_back(reinterpret_cast<unsigned char*>(const_cast<float*>(&levels[y * width])));
            tiles.push_back({0, static_cast<int>(tiles.size()), 0, 0, width, std::min(tile_height, height - y),
                             planes.back().data()});
        }
        const EXRImage image{.tiles = tile_height > 0 ? tiles.data() : nullptr,
                             .images = tile_height > 0 ? nullptr : planes[0].data(),
                             .width = width,
                             .height = height,
                             .num_channels = static_cast<int>(count),
                             .num_tiles = tile_height > 0 ? static_cast<int>(tiles.size()) : 0};
        unsigned char* bytes = nullptr;
        const size_t size = SaveEXRImageToMemory(&image, &header, &bytes, nullptr);
        const std::unique_ptr<unsigned char, void (*)(void*)> owned(bytes, std::free);
        return {bytes, bytes + size};
    }
};

/// Overwrites the start of the value of an OpenEXR attribute.
template <class Value>
std::string with_attribute(std::string file, const std::string& name, const Value& value) {
    const size_t type = file.find(name + '\0') + name.size() + 1;
    std::memcpy(&file[file.find('\0', type) + 1 + sizeof(int32_t)], &value, sizeof(value));
    return file;
}

rpfx::TextureT bake(const std::string& file, const TextureRecipe& recipe = {}) {
    std::string problem;
    const auto texture = bake_texture(save("texture.any", file), recipe, problem);
    if (!texture) throw std::runtime_error(problem);
    return *texture;
}

std::string problem_of(const std::string& file, const TextureRecipe& recipe = {}) {
    std::string problem;
    const bool is_baked = bake_texture(save("texture.any", file), recipe, problem) != nullptr;
    EXPECT_EQ(is_baked, problem.empty());
    return problem;
}

/// Every channel of every level.
Floats levels_of(const rpfx::TextureT& texture) {
    if (texture.format != TextureFormat::Half) return {texture.texels.begin(), texture.texels.end()};
    Floats levels;
    for (size_t at = 0; at < texture.texels.size(); at += 2)
        levels.push_back(glm::unpackHalf1x16(texture.texels[at] | texture.texels[at + 1] << 8));
    return levels;
}

Floats reds_of(const rpfx::TextureT& texture) {
    const Floats levels = levels_of(texture);
    Floats reds;
    for (size_t at = 0; at < levels.size(); at += 4) reds.push_back(levels[at]);
    return reds;
}

TEST(Texture, color_is_premultiplied_and_averaged_in_linear_light) {
    const Bytes rgba = {255, 128, 0, 128, 0, 255, 0, 0};
    for (const std::string& file : {png_file(2, 1, rgba), image_file(2, 1, rgba)}) {
        const rpfx::TextureT texture = bake(file);
        EXPECT_EQ(texture.format, TextureFormat::Srgb8);
        EXPECT_EQ(texture.shape, TextureShape::Flat);
        EXPECT_EQ(texture.layers, 1U);
        // In sRGB, 0.502 is 188 and 0.251 is 137; 128 is 0.216, of which those shares are 93 and 66.
        EXPECT_THAT(texture.texels, ElementsAre(188, 93, 0, 128, 0, 0, 0, 0, 137, 66, 0, 64));
    }
}

TEST(Texture, premultiplied_color_is_kept_even_without_alpha) {
    EXPECT_THAT(bake(png_file(2, 1, {255, 0, 0, 0, 0, 255, 0, 100}), {TextureContent::Premultiplied}).texels,
                ElementsAre(255, 0, 0, 0, 0, 255, 0, 100, 188, 188, 0, 50));
}

TEST(Texture, data_is_averaged_without_gamma_or_alpha) {
    const rpfx::TextureT texture = bake(png_file(2, 1, {200, 0, 10, 0, 0, 100, 30, 250}), data);
    EXPECT_EQ(texture.format, TextureFormat::Linear8);
    EXPECT_THAT(texture.texels, ElementsAre(200, 0, 10, 0, 0, 100, 30, 250, 100, 50, 20, 125));
}

TEST(Texture, every_byte_comes_through_unchanged) {
    Bytes levels;
    for (int level = 0; level < 256; ++level) levels.push_back(level);
    for (const TextureContent content : {TextureContent::Premultiplied, TextureContent::Data}) {
        const Floats reds = reds_of(bake(grey_file(256, 1, levels), {content}));
        EXPECT_TRUE(std::equal(levels.begin(), levels.end(), reds.begin()));
    }
}

TEST(Texture, a_jpeg_is_opaque) {
    std::string file;
    stbi_write_jpg_to_func(append, &file, 8, 8, 1, Bytes(64, 90).data(), 100);
    const Bytes texels = bake(file).texels;
    ASSERT_EQ(texels.size(), 4U * (64 + 16 + 4 + 1));
    EXPECT_THAT(Bytes(texels.end() - 4, texels.end()), ElementsAre(90, 90, 90, 255));
}

TEST(Texture, odd_sides_share_their_middle_texels) {
    const Bytes line = {0, 0, 250, 0, 100};
    EXPECT_THAT(reds_of(bake(grey_file(5, 1, line), data)), ElementsAre(0, 0, 250, 0, 100, 50, 90, 70));
    EXPECT_THAT(reds_of(bake(grey_file(1, 5, line), data)), ElementsAre(0, 0, 250, 0, 100, 50, 90, 70));
    // A ninth of white is 94 in sRGB.
    EXPECT_EQ(reds_of(bake(grey_file(3, 3, {0, 0, 0, 0, 0, 0, 0, 0, 255}))).back(), 94);
}

TEST(Texture, a_sheet_becomes_layers_with_their_own_mips) {
    const rpfx::TextureT texture =
        bake(grey_file(4, 2, {0, 20, 100, 120, 200, 220, 40, 60}), {TextureContent::Data, 2, 2});
    EXPECT_EQ(texture.shape, TextureShape::Frames);
    EXPECT_THAT((std::array{texture.width, texture.height, texture.layers}), ElementsAre(2, 1, 4));
    EXPECT_THAT(reds_of(texture), ElementsAre(0, 20, 100, 120, 200, 220, 40, 60, 10, 110, 210, 50));
}

TEST(Texture, uneven_cells_come_from_their_exact_rectangles) {
    // Each of the four texels covers 1.25 pixels.
    EXPECT_THAT(reds_of(bake(grey_file(5, 1, {0, 50, 100, 150, 200}), {TextureContent::Data, 2, 1})),
                ElementsAre(10, 70, 130, 190, 40, 160));
}

TEST(Texture, impossible_recipes_are_named) {
    const std::string file = grey_file(64, 50, Bytes(size_t{64} * 50));
    EXPECT_THAT(problem_of(file, {.columns = 65}), HasSubstr("it is 64x50, which is too small for 65x1 cells"));
    EXPECT_THAT(problem_of(file, {.rows = 51}), HasSubstr("too small for 1x51 cells"));
    EXPECT_THAT(problem_of(file, {.columns = 64, .rows = 33}),
                HasSubstr("2112 frames, and a flipbook has from 1 to 2048"));
    EXPECT_EQ(problem_of(file, {.columns = 64, .rows = 32}), "");
    EXPECT_THAT(problem_of(file, {.columns = 0}), HasSubstr("make 0 frames"));
    EXPECT_THAT(problem_of(file, {.columns = 65536, .rows = 65536}), HasSubstr("4294967296 frames"));
    EXPECT_THAT(problem_of(file, cube), HasSubstr("it is 64x50, and a cube map is a 6:1 strip"));
    EXPECT_THAT(problem_of(file, {.columns = 2, .is_cube = true}), HasSubstr("cannot also be a flipbook"));
}

TEST(Texture, strips_and_crosses_become_cubes) {
    const rpfx::TextureT strip = bake(grey_file(6, 1, {1, 2, 3, 4, 5, 6}), cube);
    EXPECT_EQ(strip.shape, TextureShape::Cube);
    EXPECT_THAT((std::array{strip.width, strip.height, strip.layers}), ElementsAre(1, 1, 6));
    EXPECT_THAT(reds_of(strip), ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_EQ(bake(grey_file(4, 3, {0, 3, 0, 0, 2, 5, 1, 6, 0, 4, 0, 0}), cube).texels, strip.texels);
}

TEST(Texture, a_panorama_of_directions_is_found_where_vulkan_looks_for_them) {
    constexpr int height = 32;
    constexpr int side = 16;
    ExrFile file{2 * height, height, {{"R", {}}, {"G", {}}, {"B", {}}}};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < 2 * height; ++x) {
            const double turn = (x + 0.5 - height) / height * std::numbers::pi;
            const double drop = (y + 0.5) / height * std::numbers::pi;
            const glm::vec3 way(std::sin(turn) * std::sin(drop), std::cos(drop), -std::cos(turn) * std::sin(drop));
            for (int c = 0; c < 3; ++c) file.channels[c].second.push_back(way[c]);
        }
    }
    const rpfx::TextureT texture = bake(file, cube);
    ASSERT_THAT((std::array{texture.width, texture.height, texture.layers}), ElementsAre(side, side, 6));
    const Floats levels = levels_of(texture);
    for (int at = 0; at < 6 * side * side; ++at) {
        const float x = levels[4 * at];
        const float y = levels[4 * at + 1];
        const float z = levels[4 * at + 2];
        // Vulkan's table for choosing a face: s, t and the major axis.
        const std::array<glm::vec3, 6> faces = {
            {{-z, -y, x}, {z, -y, -x}, {x, z, y}, {x, -z, -y}, {x, -y, z}, {-x, -y, -z}}};
        const glm::vec3 found = faces[at / (side * side)];
        ASSERT_GT(found.z, 0.5) << at;
        ASSERT_NEAR((found.x / found.z + 1) * side / 2, at % side + 0.5, 0.05) << at;
        ASSERT_NEAR((found.y / found.z + 1) * side / 2, std::floor(at / side % side) + 0.5, 0.05) << at;
    }
}

TEST(Texture, exr_is_half_floats_that_are_not_multiplied_again) {
    const rpfx::TextureT texture =
        bake(ExrFile{2, 1, {{"A", {0.5, 0}}, {"B", {0, 1}}, {"G", {0.25, 0.75}}, {"R", {100, 20}}}});
    EXPECT_EQ(texture.format, TextureFormat::Half);
    EXPECT_THAT(levels_of(texture), ElementsAre(100, 0.25, 0, 0.5, 20, 0.75, 1, 0, 60, 0.5, 0.5, 0.25));
}

TEST(Texture, exr_channels_are_found_by_name) {
    const auto texel = [](const std::vector<std::pair<std::string, Floats>>& channels) {
        return levels_of(bake(ExrFile{1, 1, channels}));
    };
    EXPECT_THAT(texel({{"B", {3}}, {"G", {2}}, {"R", {1}}, {"Z", {9}}}), ElementsAre(1, 2, 3, 1));
    EXPECT_THAT(texel({{"Y", {3}}}), ElementsAre(3, 3, 3, 1));
    EXPECT_THAT(texel({{"R", {3}}}), ElementsAre(3, 3, 3, 1));
    EXPECT_THAT(texel({{"height", {3}}}), ElementsAre(3, 3, 3, 1));
    EXPECT_THAT(texel({{"A", {0.5}}}), ElementsAre(0.5, 0.5, 0.5, 0.5));
    EXPECT_THAT(texel({{"A", {0.5}}, {"Y", {3}}}), ElementsAre(3, 3, 3, 0.5));
    EXPECT_THAT(texel({{"lit.B", {3}}, {"lit.G", {2}}, {"lit.R", {1}}}), ElementsAre(1, 2, 3, 1));
    EXPECT_THAT(problem_of(ExrFile{1, 1, {{"U", {1}}, {"V", {1}}}}), HasSubstr("none of its channels"));
}

TEST(Texture, wild_floats_become_finite) {
    const ExrFile file{1, 1, {{"A", {7}}, {"B", {-2}}, {"G", {INFINITY}}, {"R", {NAN}}}};
    EXPECT_THAT(levels_of(bake(file)), ElementsAre(0, 65504, 0, 1));
    EXPECT_THAT(levels_of(bake(file, data)), ElementsAre(0, 65504, -2, 7));
    EXPECT_THAT(reds_of(bake(ExrFile{3, 1, {{"Y", {1e30, 1e30, 1e30}}}})), testing::Each(65504));
}

ExrFile gradient_exr(int compression, int type, int tile_height) {
    Floats levels(size_t{24} * 70);
    for (size_t at = 0; at < levels.size(); ++at) levels[at] = std::floor(static_cast<float>(at) / 40);
    return {24, 70, {{"G", Floats(levels.size(), 1)}, {"R", levels}}, compression, type, tile_height};
}

TEST(Texture, exr_is_read_in_every_layout) {
    for (int compression = 0; compression <= TINYEXR_COMPRESSIONTYPE_PIZ; ++compression) {
        for (const int type : {TINYEXR_PIXELTYPE_HALF, TINYEXR_PIXELTYPE_FLOAT}) {
            for (const int tile_height : {0, 40}) {
                const ExrFile file = gradient_exr(compression, type, tile_height);
                const Floats& levels = file.channels[1].second;
                const Floats reds = reds_of(bake(file));
                EXPECT_TRUE(std::equal(levels.begin(), levels.end(), reds.begin()))
                    << compression << " " << type << " " << tile_height;
            }
        }
    }
}

TEST(Texture, exr_shows_its_display_window_whatever_the_order_of_its_lines) {
    const std::string file = ExrFile{2, 2, {{"Y", {1, 2, 3, 4}}}};
    EXPECT_THAT(levels_of(bake(with_attribute(file, "displayWindow", std::array{1, 1, 2, 1}))),
                ElementsAre(4, 4, 4, 1, 0, 0, 0, 0, 2, 2, 2, 0.5));
    EXPECT_THAT(reds_of(bake(with_attribute(file, "lineOrder", uint8_t{1}))), ElementsAre(1, 2, 3, 4, 2.5));
}

TEST(Texture, exr_files_that_cannot_be_read_say_why) {
    std::string file = ExrFile{1, 1, {{"Y", {1}}}};
    for (const std::string window : {"dataWindow", "displayWindow"}) {
        EXPECT_THAT(problem_of(with_attribute(file, window, std::array{0, 0, 8999, 0})),
                    HasSubstr("it is 9000x1, and the limit is 8192"));
        EXPECT_THAT(problem_of(with_attribute(file, window, std::array{INT32_MIN, 0, INT32_MAX, 0})),
                    HasSubstr("it is 4294967296x1"));
    }
    EXPECT_THAT(problem_of(with_attribute(file, "compression", uint8_t{8})), HasSubstr("save it with ZIP"));
    file[5] = 0x10;
    EXPECT_THAT(problem_of(file), HasSubstr("multi-part"));
    EXPECT_THAT(problem_of("text"), HasSubstr("PNG, JPEG, TGA, BMP, OpenEXR or Radiance HDR"));
}

TEST(Texture, radiance_files_are_half_floats) {
    const rpfx::TextureT texture = bake(radiance_file(2, 1, {8, 4, 2, 0.5, 0.25, 0}));
    EXPECT_EQ(texture.format, TextureFormat::Half);
    EXPECT_THAT(levels_of(texture), ElementsAre(8, 4, 2, 1, 0.5, 0.25, 0, 1, 4.25, 2.125, 1, 1));
    EXPECT_THAT(problem_of("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 9000\n"), HasSubstr("the limit is 8192"));
}

TEST(Texture, damaged_float_files_give_a_problem_or_the_same_texture_every_time) {
    std::vector<std::string> files = {radiance_file(16, 4, Floats(size_t{3} * 16 * 4, 2))};
    for (int compression = 0; compression <= TINYEXR_COMPRESSIONTYPE_PIZ; ++compression)
        files.push_back(gradient_exr(compression, TINYEXR_PIXELTYPE_HALF, compression % 2 * 40));
    std::mt19937 random(1);  // NOLINT(cert-msc51-cpp)
    for (const std::string& file : files) {
        for (int trial = 0; trial < 40; ++trial) {
            EXPECT_THAT(problem_of(file.substr(0, random() % file.size())), HasSubstr("it is not a whole"));
            std::string damaged = file;
            damaged[random() % file.size()] = static_cast<char>(random());
            if (!problem_of(damaged).empty()) continue;
            EXPECT_EQ(bake(damaged).texels, bake(damaged).texels);
        }
    }
}

TEST(Texture, floats_serve_as_heights_and_as_emitters_images) {
    const auto path =
        save("map.exr", std::string(ExrFile{1, 1, {{"A", {0.5}}, {"B", {-1}}, {"G", {3}}, {"R", {0.25}}}}));
    std::string problem;
    EXPECT_THAT(load_image<uint16_t>(path, 1, problem).value_or(Image<uint16_t>()).levels,
                ElementsAre(16384, 65535, 0, 32768));
    EXPECT_THAT(load_image<uint8_t>(path, 1, problem).value_or(Image<uint8_t>()).levels, ElementsAre(188, 255, 0, 128));
}

}  // namespace
}  // namespace rparticle::test
