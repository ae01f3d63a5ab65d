// The depth buffer and the textures that a game supplies.
#include <rparticle/rparticle_draws.h>

#include <cmath>
#include <cstring>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/packing.hpp>

#include "stage/recording.h"
#include "stage/views.h"
#include "support/drawing.h"
#include "targets/asset_writer.h"

namespace rparticle::test {
namespace {

using glm::dmat4;
using glm::dvec3;
using glm::dvec4;
using testing::HasSubstr;

constexpr VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;

struct Lens {
    const char* name;
    dmat4 projection;
    double cleared_to;
    /// A viewport with a negative height.
    bool flips = false;
};

std::vector<Lens> lenses() {
    dmat4 endless = glm::perspectiveRH_ZO(1.0, 1.0, 0.1, 100.0);
    const dmat4 normal = endless;
    endless[2][2] = 0;
    endless[3][2] = 0.1;
    return {{"normal", normal, 1},
            {"reversed and endless", endless, 0, true},
            {"orthographic", glm::orthoRH_ZO(-5.0, 5.0, -5.0, 5.0, -1.0, 30.0), 1}};
}

/// A floor from -3 to 3 each way with a ball of radius 1 on it, traced into a depth buffer.
class Scene {
public:
    explicit Scene(const Lens& lens) {
        const dmat4 camera = glm::lookAtRH(dvec3(1, 6, 7), dvec3(0), dvec3(0, 1, 0));
        for (int i = 0; i < 16; ++i) {
            view.view[i] = static_cast<float>(camera[i / 4][i % 4]);
            view.projection[i] = static_cast<float>(lens.projection[i / 4][i % 4]);
        }
        view.viewport = lens.flips ? VkViewport{0, side, side, -1.0F * side, 0, 1} : depth_.viewport();
        view.scene_depth = {depth_.view, general};
        const dmat4 to_clip = lens.projection * camera;
        const dmat4 from_clip = glm::inverse(to_clip);
        const HostBuffer texels(gpu(), sizeof(float) * side * side, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
        for (uint32_t i = 0; i < side * side; ++i) {
            const uint32_t row = lens.flips ? side - 1 - i / side : i / side;
            const auto at_depth = [&](double z) {
                const dvec4 point =
                    from_clip * dvec4((i % side + 0.5) * 2 / side - 1, (row + 0.5) * 2 / side - 1, z, 1);
                return dvec3(point) / point.w;
            };
            const dvec3 from = at_depth(1 - lens.cleared_to);
            const std::optional<dvec3> hit = trace(from, glm::normalize(at_depth(0.5) - from));
            const dvec4 clip = to_clip * dvec4(hit.value_or(from), 1);
            const auto depth = static_cast<float>(hit ? clip.z / clip.w : lens.cleared_to);
            std::memcpy(texels.bytes + sizeof depth * i, &depth, sizeof depth);
        }
        gpu().run([&](VkCommandBuffer commands) {
            const VkBufferImageCopy copy{.imageSubresource = {depth_.aspect(), 0, 0, 1},
                                         .imageExtent = {side, side, 1}};
            constexpr VkImageLayout receiving = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
            depth_.change_layout(commands, general, receiving);
            vkCmdCopyBufferToImage(commands, texels.buffer, depth_.image, receiving, 1, &copy);
            depth_.change_layout(commands, receiving, general);
        });
    }

    rp_vk_view view{sizeof view};

private:
    static constexpr uint32_t side = 384;

    static std::optional<dvec3> trace(dvec3 from, dvec3 way) {
        const dvec3 apart = dvec3(0, 1, 0) - from;
        const double along = glm::dot(apart, way);
        if (const double inside = 1 + along * along - glm::dot(apart, apart); inside > 0)
            return from + way * (along - std::sqrt(inside));
        const dvec3 floor = from - way * (from.y / way.y);
        return way.y < 0 && std::max(std::abs(floor.x), std::abs(floor.z)) < 3 ? std::optional(floor) : std::nullopt;
    }

    Target depth_{gpu(), {side, side}, depth_format};
};

/// The effect is placed by its instance, and takes its velocity from a parameter, so one asset serves every test.
const Sketch shower{
    .emitter =
        "'type': 'box', 'size': [0.5, 0, 0.5], 'direction': {'param': 'way'}, "
        "'speed': {'param': 'speed'}, " +
        burst(100),
    .fields = {gravity},
    .colliders = {"'type': 'game_depth'"},
    .system = "'radius': 0.02",
    .top = "'parameters': {'way': {'type': 'direction', 'default': [0, -1, 0]}, 'speed': {'default': 0}}"};

struct Throw {
    Vector from;
    Vector way;
    float speed;
    double seconds;
};

Particles thrown(const Host& host, rp_asset asset, const Throw& how, const rp_vk_view* depth,
                 rp_backend backend = RP_BACKEND_VULKAN) {
    const Player player(host, asset, backend, 0);
    const rp_transform start{{how.from[0], how.from[1], how.from[2]}};
    host.check(rp_instance_teleport(host.context(), player.instance, &start));
    host.check(rp_instance_set_parameter(host.context(), player.instance, "way", how.way.data(), 3));
    host.check(rp_instance_set_parameter(host.context(), player.instance, "speed", &how.speed, 1));
    host.frame([&](VkCommandBuffer) {
        if (depth != nullptr) host.check(rp_vk_set_collision_depth(host.context(), depth));
        host.check(rp_advance(host.context(), how.seconds));
    });
    return player.particles(0);
}

double furthest_apart(const Particles& a, const Particles& b) {
    double furthest = a.count == 100 && b.count == 100 ? 0 : INFINITY;
    for (size_t i = 0; i < std::min(a.count, b.count); ++i)
        furthest = std::max(furthest, distance(a.positions[i], b.positions[i]));
    return furthest;
}

TEST(GameDepth, acts_as_the_authored_colliders_of_what_it_shows_through_any_lens) {
    const std::unique_ptr<Host> host = vulkan.make_host();
    Sketch solids = shower;
    solids.colliders = {"'type': 'plane', 'anchor': 'world'",
                        "'type': 'sphere', 'anchor': 'world', 'position': [0, 1, 0], 'side': 'outside'"};
    const rp_asset authored = load_effect(*host, solids);
    const rp_asset seen = load_effect(*host, shower);
    const std::vector<std::pair<Throw, double>> throws = {
        {{{-2, 0.5, 2}, {1, -1, 0}, 2, 1.2}, 0.01},      // comes to rest on the floor
        {{{2, 3, 2}, {0, -1, 0}, 120, 1.0 / 30}, 0.01},  // two metres a step
        {{{0, 2.5, 0.3F}, {0, -1, 0}, 3, 0.25}, 0.03}};  // off the ball
    for (const Lens& lens : lenses()) {
        const Scene scene(lens);
        for (const auto& [how, within] : throws) {
            EXPECT_LT(furthest_apart(thrown(*host, seen, how, &scene.view),
                                     thrown(*host, authored, how, nullptr, RP_BACKEND_CPU)),
                      within)
                << lens.name << ", at " << how.speed << " m/s";
        }
    }
}

TEST(GameDepth, holds_up_cloth_and_pieces) {
    const std::unique_ptr<Host> host = vulkan.make_host();
    const Scene scene(lenses()[0]);
    Sketch dropped = shower;
    for (const auto& [emitter, solver, height] :
         {std::tuple("'type': 'sheet', 'size': 0.4, 'columns': 2, 'rows': 2, 'rotation': [90, 0, 0]", "springs", 0.01),
          {"'bursts': [{}]", "debris", 0.15}}) {
        dropped.emitter = emitter;
        dropped.system = std::string("'size': 0.3, 'solver': {'substeps': 4, 'type': '") + solver + "'}";
        const Particles lying = thrown(*host, load_effect(*host, dropped), {{-2, 0.5, 2}, {}, 0, 1.5}, &scene.view);
        ASSERT_GT(lying.count, 0U);
        for (const Vector& position : lying.positions) EXPECT_NEAR(position[1], height, 0.02) << solver;
    }
}

TEST(GameDepth, lets_pass_what_is_well_behind_a_surface_beside_it_or_in_the_sky) {
    const std::unique_ptr<Host> host = vulkan.make_host();
    const rp_asset asset = load_effect(*host, shower);
    const Scene scene(lenses()[0]);
    for (const Throw& how : {Throw{{-2, 0.9F, -2}, {1, 0.2F, 0}, 12, 0.3}, Throw{{0, 0.5, -3.4F}, {0, -1, 0}, 1, 0.6},
                             Throw{{0, 8, 0}, {0, 0, -1}, 400, 0.5}, Throw{{1, 7, 4}, {0, 0, 1}, 20, 0.3}}) {
        EXPECT_EQ(furthest_apart(thrown(*host, asset, how, &scene.view), thrown(*host, asset, how, nullptr)), 0)
            << how.speed << " m/s";
    }
    const auto height_from = [&](float y) {
        return mean(thrown(*host, asset, {{2, y, 2}, {0, -1, 0}, 0, 0.2}, &scene.view).positions,
                    [](Vector p) { return p[1]; });
    };
    EXPECT_NEAR(height_from(-0.1F), 0.02, 1e-3);
    EXPECT_NEAR(height_from(-0.5F), -0.5 - 9.81 * 0.02, 1e-3);
}

TEST(GameDepth, does_nothing_on_the_cpu_or_in_a_frame_without_it_and_names_bad_calls) {
    const std::unique_ptr<Host> host = vulkan.make_host();
    rp_context* context = host->context();
    const rp_asset asset = load_effect(*host, shower);
    const Scene scene(lenses()[0]);
    const auto height = [&](const rp_vk_view* depth, rp_backend backend) {
        rp_vk_needs needs{sizeof needs};
        {
            const Player player(*host, asset, backend, 0);
            host->check(rp_vk_get_needs(context, &needs));
        }
        EXPECT_EQ(needs.collision_depth, backend == RP_BACKEND_VULKAN ? 1U : 0U);
        return mean(thrown(*host, asset, {{2, 0.1F, 2}, {0, -1, 0}, 0, 0.5}, depth, backend).positions,
                    [](Vector p) { return p[1]; });
    };
    EXPECT_NEAR(height(&scene.view, RP_BACKEND_VULKAN), 0.02, 0.005);
    EXPECT_NEAR(height(nullptr, RP_BACKEND_VULKAN), 0.1 - 9.81 / 8, 1e-3);
    EXPECT_NEAR(height(&scene.view, RP_BACKEND_CPU), 0.1 - 9.81 / 8, 1e-3);

    EXPECT_EQ(rp_vk_set_collision_depth(context, &scene.view), RP_ERROR_STATE);
    host->frame([&](VkCommandBuffer) {
        const auto refusal = [&](const auto& spoil) -> std::string {
            rp_vk_view view = scene.view;
            spoil(view);
            EXPECT_EQ(rp_vk_set_collision_depth(context, &view), RP_ERROR_ARGUMENT);
            return rp_context_error(context);
        };
        EXPECT_THAT(refusal([](rp_vk_view& view) { view.scene_depth = {}; }), HasSubstr("no scene_depth"));
        EXPECT_THAT(refusal([](rp_vk_view& view) { view.view[2] = NAN; }), HasSubstr("not finite"));
        EXPECT_THAT(refusal([](rp_vk_view& view) { view.projection[0] = 0; }), HasSubstr("cannot be undone"));
        EXPECT_EQ(rp_vk_set_collision_depth(context, nullptr), RP_ERROR_ARGUMENT);
        EXPECT_EQ(rp_vk_set_collision_depth(context, &scene.view), RP_OK);
        EXPECT_EQ(rp_vk_set_collision_depth(context, &scene.view), RP_ERROR_STATE);
    });
}

TEST(GameDepth, is_given_in_the_hosts_space_as_it_is_after_an_origin_shift) {
    const Scene scene(lenses()[0]);
    // The same camera, for a host that is Z-up, left-handed and in centimetres.
    rp_vk_view view = scene.view;
    std::swap_ranges(view.view + 4, view.view + 8, view.view + 8);
    for (float& number : std::span(view.view).subspan(12, 3)) number *= 100;
    for (float& number : std::span(view.projection).subspan(12)) number *= 100;

    const rp_context_desc foreign{.struct_size = sizeof foreign, .z_up = 1, .left_handed = 1, .units_per_metre = 100};
    rp_context* context = nullptr;
    ASSERT_EQ(rp_context_create(&foreign, &context), RP_OK);
    const std::unique_ptr<rp_context, void (*)(rp_context*)> owner(context, rp_context_destroy);
    const auto check = [&](rp_result result) { ASSERT_EQ(result, RP_OK) << rp_context_error(context); };
    const rp_vk_desc device{sizeof device,         1,           vkGetInstanceProcAddr, gpu().instance,
                            gpu().physical_device, gpu().device};
    check(rp_vk_attach(context, &device));
    const std::array<double, 3> offset = {1e7, 0, -500};
    check(rp_context_shift_origin(context, offset.data()));
    const std::string bytes = write_asset(build(shower, {.keep_state = true}).asset);
    rp_pool_desc pool{.struct_size = sizeof pool, .backend = RP_BACKEND_VULKAN};
    rp_instance_desc start{.struct_size = sizeof start, .transform = {{200, 200, 10}}};
    rp_instance instance{};
    check(rp_asset_load(context, bytes.data(), bytes.size(), &pool.asset));
    check(rp_pool_create(context, &pool, &start.pool));
    check(rp_instance_create(context, &start, &instance));
    gpu().run([&](VkCommandBuffer commands) {
        check(rp_vk_begin_frame(context, commands));
        check(rp_vk_set_collision_depth(context, &view));
        check(rp_advance(context, 0.6));
        check(rp_vk_read_back(context, start.pool));
        check(rp_vk_end_frame(context));
    });
    std::array<Vector, 100> positions{};
    check(rp_instance_read(context, instance, 0, "position", positions.data(), sizeof positions));
    for (const Vector& position : positions) ASSERT_NEAR(position[2], 2, 0.1);
}

/// A square that fills the view. Its texture is white and named, and is multiplied by the same file without a name.
Sketch banner() {
    save("white.tga", image_file(1, 1, {255, 255, 255, 255}));
    return {.emitter = burst(1),
            .system =
                "'size': 20, 'color': [0.5, 0.5, 0.5], 'render': {'texture': {'file': 'white.tga', 'name': 'logo'}, "
                "'shading': {'type': 'multiply', 'image': 'white.tga'}}"};
}

class GameTextures : public testing::TestWithParam<Backend> {};
INSTANTIATE_TEST_SUITE_P(, GameTextures, testing::Values(best_cpu, vulkan), testing::PrintToStringParamName());

TEST_P(GameTextures, each_frame_in_flight_is_drawn_with_the_image_that_it_was_given) {
    constexpr size_t frames = 4;
    const std::array<float, 2> levels = {0.5F, 0.25F};
    std::deque<Target> images;
    for (const float level : levels) {
        const Target& image = images.emplace_back(gpu(), VkExtent2D{2, 2}, scene_format);
        gpu().run([&](VkCommandBuffer commands) {
            record_pass(commands, {&image, level}, {}, [] {});
            image.change_layout(commands, general, general);
        });
    }
    const Target color(gpu(), {1, 1}, scene_format);
    std::deque<HostBuffer> pictures;

    const Host host(nullptr, 1);
    rp_context* context = host.context();
    const rp_vk_desc device{sizeof device,         frames,       vkGetInstanceProcAddr, gpu().instance,
                            gpu().physical_device, gpu().device, scene_format};
    host.check(rp_vk_attach(context, &device));
    const Player player(host, load_effect(host, banner()), GetParam().kind, 0);
    const rp_vk_view view = camera_view(front, {}, color.viewport());
    // One submission holds them all, so each is still to be drawn when the next is recorded.
    gpu().run([&](VkCommandBuffer commands) {
        for (size_t frame = 0; frame < frames; ++frame) {
            const rp_vk_image image{images[frame % 2].view, general};
            if (frame > 0) host.check(rp_vk_set_texture(context, player.pool, "logo", frame < 3 ? &image : nullptr));
            host.check(rp_vk_begin_frame(context, commands));
            host.check(rp_advance(context, 0.02));
            host.check(rp_vk_prepare_draw(context, &view, 1));
            record_pass(commands, {&color, 0}, {}, [&] { host.check(rp_vk_draw(context, 0, RP_PHASE_ALL)); });
            record_download(commands, color, pictures.emplace_back(gpu(), 8, VK_BUFFER_USAGE_TRANSFER_DST_BIT));
            host.check(rp_vk_end_frame(context));
        }
    });
    std::vector<float> reds;
    for (const HostBuffer& picture : pictures) {
        uint16_t red = 0;
        std::memcpy(&red, picture.bytes, sizeof red);
        reds.push_back(glm::unpackHalf1x16(red));
    }
    EXPECT_THAT(reds, testing::Pointwise(testing::FloatNear(1e-3F), {0.5F, 0.125F, 0.25F, 0.5F}));

    const rp_vk_image unready{images[0].view, VK_IMAGE_LAYOUT_UNDEFINED};
    EXPECT_EQ(rp_vk_set_texture(context, player.pool, "logo", &unready), RP_ERROR_ARGUMENT);
    EXPECT_EQ(rp_vk_set_texture(context, player.pool, "crest", nullptr), RP_ERROR_NOT_FOUND);
    EXPECT_THAT(rp_context_error(context), HasSubstr("no texture named 'crest'"));
    EXPECT_EQ(rp_vk_set_texture(context, player.pool, nullptr, nullptr), RP_ERROR_ARGUMENT);
}

/// An image of the game's, of 4 x 4 texels, with one colour in each layer.
class Layers {
public:
    Layers(VkImageViewType type, const std::vector<Vector>& colors) {
        VkDevice device = gpu().device;
        const auto count = static_cast<uint32_t>(colors.size());
        const VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, count};
        VkImage layers = cleanups_.create(
            device, vkCreateImage, vkDestroyImage,
            {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
             .flags = type == VK_IMAGE_VIEW_TYPE_CUBE ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
             .imageType = VK_IMAGE_TYPE_2D,
             .format = scene_format,
             .extent = {4, 4, 1},
             .mipLevels = 1,
             .arrayLayers = count,
             .samples = VK_SAMPLE_COUNT_1_BIT,
             .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
        VkMemoryRequirements needs{};
        vkGetImageMemoryRequirements(device, layers, &needs);
        VkDeviceMemory memory = cleanups_.create(
            device, vkAllocateMemory, vkFreeMemory,
            {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, gpu().memory_type(needs.memoryTypeBits, 0)});
        check_vulkan(vkBindImageMemory(device, layers, memory, 0), "bind an image");
        image.view = cleanups_.create(
            device, vkCreateImageView, vkDestroyImageView,
            {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, nullptr, 0, layers, type, scene_format, {}, whole});
        gpu().run([&](VkCommandBuffer commands) {
            const auto change_layout = [&](VkImageLayout from, VkImageLayout to) {
                const VkImageMemoryBarrier barrier{
                    .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                    .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                    .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                    .oldLayout = from,
                    .newLayout = to,
                    .image = layers,
                    .subresourceRange = whole};
                constexpr VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
                vkCmdPipelineBarrier(commands, all, all, 0, 0, nullptr, 0, nullptr, 1, &barrier);
            };
            change_layout(VK_IMAGE_LAYOUT_UNDEFINED, general);
            for (uint32_t i = 0; i < count; ++i) {
                const VkClearColorValue color{{colors[i][0], colors[i][1], colors[i][2], 1}};
                const VkImageSubresourceRange layer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, i, 1};
                vkCmdClearColorImage(commands, layers, general, &color, 1, &layer);
            }
            change_layout(general, image.layout);
        });
    }

    rp_vk_image image{VK_NULL_HANDLE, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};

private:
    Cleanups cleanups_;
};

const std::vector<Vector> six_colors = {{1, 0, 0}, {0, 1, 1}, {0, 1, 0}, {1, 0, 1}, {0, 0, 1}, {1, 1, 0}};

ON_BOTH_BACKENDS(GameLayers);

TEST_P(GameLayers, a_ball_mirrors_each_face_of_the_games_cube) {
    save("sky.tga", image_file(6, 1, std::vector<uint8_t>(24, 255)));
    camera = orthographic(front);
    const Player& player = play(
        Sketch{.emitter = burst(1),
               .system = "'size': 8, 'render': {'type': 'mesh', 'sides': 'front', 'segments': 128, 'rings': 64, "
                         "'shading': {'type': 'reflect', 'image': 'sky.tga', 'image_name': 'sky', 'strength': 1}}"});
    const Layers cube(VK_IMAGE_VIEW_TYPE_CUBE, six_colors);
    host->check(rp_vk_set_texture(host->context(), player.pool, "sky", &cube.image));
    const Picture picture = look();
    const std::array<std::array<size_t, 2>, 6> places = {
        {{156, 100}, {43, 100}, {100, 43}, {100, 156}, {100, 100}, {178, 100}}};
    for (size_t i = 0; i < places.size(); ++i)
        EXPECT_LT(distance(color_at(picture, places[i][0], places[i][1]), six_colors[i]), 0.05) << "face " << i;

    host->check(rp_vk_set_texture(host->context(), player.pool, "sky", nullptr));
    EXPECT_THAT(color_at(look(), 100, 100), IsNear(1, 1, 1, 0.007));
}

TEST_P(GameLayers, a_flipbook_fades_through_the_layers_of_the_games_array) {
    save("book.tga", image_file(3, 2, std::vector<uint8_t>(24, 255)));
    // A cell lasts 12 steps, and it starts half way into the first.
    Player& player = play(
        Sketch{.emitter = burst(1),
               .system = "'size': 8, " +
                         solid(", 'texture': {'file': 'book.tga', 'name': 'book', 'columns': 3, 'rows': 2, 'fps': 5}")},
        0.1);
    host->check(rp_context_set_interpolation(host->context(), 0));
    rp_input_info input{sizeof input};
    host->check(rp_asset_get_input(host->context(), player.asset, 0, &input));
    ASSERT_EQ(input.layers, six_colors.size());
    const Layers book(VK_IMAGE_VIEW_TYPE_2D_ARRAY, six_colors);
    host->check(rp_vk_set_texture(host->context(), player.pool, "book", &book.image));
    for (size_t cell = 0; cell < 6; ++cell, player.play(0.2)) {
        const Vector& from = six_colors[cell];
        const Vector& to = six_colors[(cell + 1) % 6];
        EXPECT_THAT(color_at(look(), 100, 100),
                    IsNear((from[0] + to[0]) / 2, (from[1] + to[1]) / 2, (from[2] + to[2]) / 2, 0.012))
            << "cell " << cell;
    }

    host->check(rp_vk_set_texture(host->context(), player.pool, "book", nullptr));
    EXPECT_THAT(color_at(look(), 100, 100), IsNear(1, 1, 1, 0.007));
}

TEST(GameTextureNames, are_listed_with_their_shapes_and_one_name_has_one_shape) {
    save("sky.tga", image_file(6, 1, std::vector<uint8_t>(24, 200)));
    const std::string mirror = replaced(banner(), json("'multiply', 'image': 'white.tga'"),
                                        json("'reflect', 'image': 'sky.tga', 'image_name': 'sky'"));
    const Host host(nullptr, 1);
    const rp_asset asset = load_effect(host, mirror);
    std::vector<std::string> listed;
    for (uint32_t i = 0; i < host.info(asset).input_count; ++i) {
        rp_input_info input{sizeof input};
        host.check(rp_asset_get_input(host.context(), asset, i, &input));
        EXPECT_EQ(input.kind, RP_INPUT_TEXTURE);
        listed.push_back(input.name + std::to_string(input.layers) + (input.is_cube != 0 ? " cube" : ""));
    }
    EXPECT_THAT(listed, testing::ElementsAre("logo1", "sky6 cube"));
    rp_renderer_info renderer{sizeof renderer};
    host.check(rp_asset_get_renderer(host.context(), asset, 0, &renderer));
    EXPECT_STREQ(renderer.textures[1].name, "sky");
    EXPECT_THAT([&] { build(replaced(mirror, json("'sky'"), json("'logo'"))); },
                testing::ThrowsMessage<std::exception>(HasSubstr(R"("logo" also names an image of another shape)")));
}

}  // namespace
}  // namespace rparticle::test
