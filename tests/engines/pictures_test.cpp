// The stage's picture of the showcase, drawn again with OpenGL ES, and by hosts with other axes and units.
#include "engines/pictures.h"

#include <glm/gtc/packing.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "engines/showcase.h"
#include "resources/srgb.h"
#include "stage/recording.h"
#include "stage/views.h"
#include "support/drawing.h"
#include "targets/asset_writer.h"
#include "targets/engine_shaders.h"

extern "C" {
#include "offscreen.h"
}

namespace rparticle::test {
namespace {

constexpr uint32_t width = 240;
constexpr uint32_t height = 180;
constexpr uint32_t shadow_side = 2048;

const Camera perspective{{1.5F, 2.5F, 5}, {0, 0.7F, 0}, 45};
const Camera parallel{
    .eye = perspective.eye, .target = perspective.target, .orthographic_height = 5, .reversed_depth = false};
const Scenery scenery{.fog_color = {0.1F, 0.2F, 0.5F}, .fog_start = 4, .fog_density = 0.3F};

struct Space {
    bool z_up = false;
    bool left_handed = false;
    float units_per_metre = 1;
    /// Whether the view matrix looks along +Z.
    bool looks_ahead = false;

    [[nodiscard]] glm::mat4 host_from_effect() const {
        const float mirror = left_handed ? -1 : 1;
        const glm::mat3 axes =
            z_up ? glm::mat3(1, 0, 0, 0, 0, 1, 0, -mirror, 0) : glm::mat3(1, 0, 0, 0, 1, 0, 0, 0, mirror);
        return {axes * units_per_metre};
    }
};

/// Two instances that differ in seed, place, size and parameter.
void play_showcase(rp_context* context, rp_asset asset, const Space& space) {
    const rp_pool_desc pool{.struct_size = sizeof pool, .max_instances = 2, .asset = asset};
    rp_instance_desc start{sizeof start};
    rp_instance instance{};
    check(context, rp_pool_create(context, &pool, &start.pool));
    check(context, rp_instance_create(context, &start, &instance));
    const glm::vec3 place = space.host_from_effect() * glm::vec4(-2, 0.5, -2, 1);
    start.seed = 5;
    start.transform = {{place.x, place.y, place.z}, {}, 0.7F};
    check(context, rp_instance_create(context, &start, &instance));
    const float tint = 0.1F;
    check(context, rp_instance_set_parameter(context, instance, "tint", &tint, 1));
    check(context, rp_context_set_interpolation(context, 1));
    check(context, rp_advance(context, 1.21));
}

Picture on_the_stage(const Camera& camera) {
    static const std::array pictures = [] {
        const Host host(&gpu(), 1);
        play_showcase(host.context(), load_asset(host, build_showcase().asset), {});
        Stage stage(gpu(), width, height, true);
        stage.scenery = scenery;
        return std::array{stage.draw(host, perspective), stage.draw(host, parallel)};
    }();
    return pictures[camera == perspective ? 0 : 1];
}

void put(const glm::mat4& matrix, float* numbers) {
    std::copy_n(glm::value_ptr(matrix), 16, numbers);
}

/// A host with a space of its own, which sees what the stage sees.
class Game {
public:
    explicit Game(const Space& space) : space_(space) {
        const rp_context_desc desc{.struct_size = sizeof desc,
                                   .z_up = space.z_up ? 1U : 0U,
                                   .left_handed = space.left_handed ? 1U : 0U,
                                   .units_per_metre = space.units_per_metre};
        check(nullptr, rp_context_create(&desc, &context_));
    }
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game() { rp_context_destroy(context_); }

    Picture draw_with_gles(const Camera& camera, rp_stream_form form) {
        static const Targets targets = offscreen_open(width, height);
        static const std::string name = save_showcase();
        ::Particles* particles = particles_create(context_, form);
        play_showcase(context_, particles_load(particles, name.c_str()), space_);
        const std::array<rp_vk_view, 2> views = views_of(camera);

        static const Targets shadows = make_shadow_map();
        const rp_view sun = for_opengl(views[1]);
        clear(shadows, sun, 1);
        particles_draw(particles, &sun, &shadows);
        glActiveTexture(GL_TEXTURE0 + RP_SLOT_SHADOW_MAP);
        glBindTexture(GL_TEXTURE_2D, shadows.copied_depth);
        rp_view view = for_opengl(views[0]);
        view.scene_images = RP_IMAGE_SCENE_DEPTH | RP_IMAGE_SCENE_COLOR | RP_IMAGE_SHADOW_MAP;
        clear(targets, view, camera.reversed_depth ? 0 : 1);
        particles_draw(particles, &view, &targets);
        glActiveTexture(GL_TEXTURE0 + RP_SLOT_SHADOW_MAP);
        glBindTexture(GL_TEXTURE_2D, 0);
        particles_destroy(particles);

        std::vector<uint8_t> pixels(size_t{3} * width * height);
        offscreen_read(width, height, pixels.data());
        return opaque_picture(width, height, pixels.data());
    }

    Picture draw_with_vulkan(const Camera& camera) {
        const rp_vk_desc device{
            sizeof device, 1,           vkGetInstanceProcAddr, gpu().instance, gpu().physical_device, gpu().device,
            scene_format,  depth_format};
        check(context_, rp_vk_attach(context_, &device));
        const std::string bytes = write_asset(build_showcase().asset);
        rp_asset asset{};
        check(context_, rp_asset_load(context_, bytes.data(), bytes.size(), &asset));
        play_showcase(context_, asset, space_);

        const Target color(gpu(), {width, height}, scene_format);
        const Target color_copy(gpu(), color.size, scene_format);
        const Target depth(gpu(), color.size, depth_format);
        const Target depth_copy(gpu(), color.size, depth_format);
        const Target shadow_color(gpu(), {shadow_side, shadow_side}, scene_format);
        const Target shadow_map(gpu(), shadow_color.size, depth_format);
        const HostBuffer download(gpu(), VkDeviceSize{8} * width * height, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
        std::array<rp_vk_view, 2> views = views_of(camera);
        views[0].scene_color = {color_copy.view, VK_IMAGE_LAYOUT_GENERAL};
        views[0].scene_depth = {depth_copy.view, VK_IMAGE_LAYOUT_GENERAL};
        views[0].shadow_map = {shadow_map.view, VK_IMAGE_LAYOUT_GENERAL};
        gpu().run([&](VkCommandBuffer commands) {
            const auto draw = [&](uint32_t view, rp_phase phase, const Attachment& to, const Attachment& behind) {
                record_pass(commands, to, behind, [&] { check(context_, rp_vk_draw(context_, view, phase)); });
            };
            check(context_, rp_vk_begin_frame(context_, commands));
            check(context_, rp_vk_prepare_draw(context_, views.data(), 2));
            draw(1, RP_PHASE_OPAQUE, {&shadow_color}, {&shadow_map, 1.0F});
            draw(0, RP_PHASE_OPAQUE, {&color, 0.0F}, {&depth, camera.reversed_depth ? 0.0F : 1.0F});
            record_copy(commands, depth, depth_copy);
            draw(0, RP_PHASE_TRANSLUCENT, {&color}, {&depth});
            record_copy(commands, color, color_copy);
            draw(0, RP_PHASE_REFRACTING, {&color}, {&depth});
            record_download(commands, color, download);
            check(context_, rp_vk_end_frame(context_));
        });
        Picture picture{width, height, std::vector<uint8_t>(size_t{4} * width * height)};
        for (size_t i = 0; i < picture.pixels.size(); ++i) {
            const double light = glm::unpackHalf1x16(download.bytes[2 * i] | download.bytes[2 * i + 1] << 8);
            picture.pixels[i] = static_cast<uint8_t>(std::lround(255 * linear_to_srgb(std::clamp(light, 0.0, 1.0))));
        }
        return picture;
    }

private:
    static std::string save_showcase() {
        for (const ShaderFile& file : make_engine_shaders(build_showcase(), {ShaderLanguage::Essl}))
            save("showcase.shaders/" + file.name, file.text);
        return save("showcase.rpfx", write_asset(build_showcase().asset)).replace_extension().string();
    }

    static Targets make_shadow_map() {
        Targets map{};
        glGenTextures(1, &map.copied_depth);
        glBindTexture(GL_TEXTURE_2D, map.copied_depth);
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT32F, shadow_side, shadow_side);
        for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
        glBindTexture(GL_TEXTURE_2D, 0);
        glGenFramebuffers(1, &map.scene);
        glBindFramebuffer(GL_FRAMEBUFFER, map.scene);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map.copied_depth, 0);
        return map;
    }

    static void clear(const Targets& targets, const rp_view& view, float depth) {
        glBindFramebuffer(GL_FRAMEBUFFER, targets.scene);
        glViewport(0, 0, static_cast<GLsizei>(view.viewport.width), static_cast<GLsizei>(view.viewport.height));
        glClearDepthf(depth);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }

    static rp_view for_opengl(const rp_vk_view& given) {
        const glm::mat4 opengl_from_vulkan(1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 2, 0, 0, 0, -1, 1);
        rp_view view{.struct_size = sizeof view,
                     .phases = given.phases,
                     .clip_space = RP_CLIP_OPENGL,
                     .viewport = {.width = given.viewport.width, .height = given.viewport.height},
                     .lights = given.lights,
                     .light_count = given.light_count,
                     .fog_start = given.fog_start,
                     .fog_density = given.fog_density};
        std::ranges::copy(given.view, view.view);
        put(opengl_from_vulkan * glm::make_mat4(given.projection), view.projection);
        put(opengl_from_vulkan * glm::make_mat4(given.shadow_from_world), view.shadow_from_world);
        std::ranges::copy(given.sun_direction, view.sun_direction);
        std::ranges::copy(scenery.sun_color, view.sun_color);
        std::ranges::copy(scenery.sky_color, view.sky_color);
        std::ranges::copy(scenery.ground_color, view.ground_color);
        std::ranges::copy(scenery.fog_color, view.fog_color);
        return view;
    }

    /// The camera's and the sun's.
    std::array<rp_vk_view, 2> views_of(const Camera& camera) {
        std::array views = {camera_view(camera, scenery, {0, 0, width, height, 0, 1}),
                            sun_view(camera, 1.0F * width / height, scenery, {0, 0, shadow_side, shadow_side, 0, 1})};
        const float units = space_.units_per_metre;
        const glm::mat4 world = space_.host_from_effect();
        const glm::mat4 seen(glm::mat3(units, 0, 0, 0, units, 0, 0, 0, space_.looks_ahead ? -units : units));
        for (rp_vk_view& view : views) {
            put(seen * glm::make_mat4(view.view) * glm::inverse(world), view.view);
            put(glm::make_mat4(view.projection) * glm::inverse(seen), view.projection);
        }
        rp_vk_view& view = views[0];
        put(glm::make_mat4(views[1].projection) * glm::make_mat4(views[1].view), view.shadow_from_world);
        const glm::vec3 sun = glm::mat3(world) * glm::make_vec3(view.sun_direction);
        std::copy_n(glm::value_ptr(sun), 3, view.sun_direction);
        view.fog_start *= units;
        view.fog_density /= units;
        view.lights = lights_.data();
        check(context_, rp_context_get_lights(context_, lights_.data(), RP_MAX_VIEW_LIGHTS, &view.light_count));
        EXPECT_GT(view.light_count, 0U);
        return views;
    }

    Space space_;
    rp_context* context_ = nullptr;
    std::array<rp_light, RP_MAX_VIEW_LIGHTS> lights_{};
};

TEST(OtherRenderers, opengl_es_draws_the_same_from_either_form_of_streams) {
    for (const rp_stream_form form : {RP_STREAMS_BUFFERS, RP_STREAMS_ATTRIBUTES}) {
        for (const Camera& camera : {perspective, parallel})
            EXPECT_TRUE(look_alike(Game({}).draw_with_gles(camera, form), on_the_stage(camera))) << form;
    }
}

TEST(OtherRenderers, a_host_with_other_axes_and_units_gets_the_same_picture) {
    const Space unreal{.z_up = true, .left_handed = true, .units_per_metre = 100, .looks_ahead = true};
    const Space unity{.left_handed = true};
    const Space blender{.z_up = true};
    const Space direct3d{.left_handed = true, .looks_ahead = true};
    const std::vector<std::pair<Space, Camera>> hosts = {
        {unreal, perspective}, {unreal, parallel}, {unity, parallel}, {blender, perspective}, {direct3d, perspective}};
    for (size_t i = 0; i < hosts.size(); ++i) {
        SCOPED_TRACE(i);
        const auto& [space, camera] = hosts[i];
        EXPECT_TRUE(look_alike(Game(space).draw_with_vulkan(camera), on_the_stage(camera)));
        EXPECT_TRUE(look_alike(Game(space).draw_with_gles(camera, RP_STREAMS_ATTRIBUTES), on_the_stage(camera)));
    }
}

}  // namespace
}  // namespace rparticle::test
