// What a host asks of the runtime in order to draw.
#include <cmath>

#include "stage/views.h"
#include "support/drawing.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;

ON_BOTH_BACKENDS(DrawingApi);

TEST_P(DrawingApi, the_youngest_particles_of_each_instance_are_lights) {
    const Player& player =
        play(Sketch{.emitter = "'bursts': [{'times': 5, 'interval': 0.1}], 'speed': 10",
                    .system = "'space': 'local', 'lifetime': 1, 'color': [1, {'ramp': 'rise'}, 0], 'intensity': 3, "
                              "'render': [{}, {'type': 'light', 'limit': 2, 'range': 4}]",
                    .top = rise});
    const rp_transform moved{{7, 0, 0}, {}, 2};
    host->check(rp_instance_teleport(host->context(), player.instance, &moved));
    std::ignore = look();
    std::array<rp_light, 3> lights{};
    uint32_t count = 0;
    host->check(rp_context_get_lights(host->context(), lights.data(), 1, &count));
    EXPECT_EQ(count, 2U);
    EXPECT_EQ(lights[1].range, 0);
    host->check(rp_context_get_lights(host->context(), lights.data(), 3, &count));
    for (const size_t i : {0, 1}) {
        const double age = 0.1 * static_cast<double>(i + 1);
        EXPECT_THAT(std::to_array(lights[i].position), IsNear(7, 20 * age, 0, 1e-3));
        EXPECT_THAT(std::to_array(lights[i].color), IsNear(12, 12 * age, 0, 1e-3));
        EXPECT_EQ(lights[i].range, 8);
    }
    host->check(rp_instance_reset(host->context(), player.instance));
    host->check(rp_context_get_lights(host->context(), nullptr, 0, &count));
    EXPECT_EQ(count, 0U);
}

TEST_P(DrawingApi, needs_name_only_what_is_drawn_and_read) {
    const auto needs_of = [&](const std::string& render) {
        players.clear();
        play(Sketch{.system = "'render': " + render}, 0);
        rp_vk_needs needs{sizeof needs};
        host->check(rp_vk_get_needs(host->context(), &needs));
        return std::vector{needs.phases, needs.scene_depth, needs.shadow_map};
    };
    EXPECT_THAT(needs_of("[]"), testing::ElementsAre(0, 0, 0));
    EXPECT_THAT(needs_of("{'blend': 'additive'}"), testing::ElementsAre(RP_PHASE_TRANSLUCENT, 0, 0));
    EXPECT_THAT(needs_of("{'blend': 'opaque', 'shading': {'type': 'lit'}}"),
                testing::ElementsAre(RP_PHASE_OPAQUE, 0, 1));
    EXPECT_THAT(needs_of("{'shading': {'type': 'soft'}}"), testing::ElementsAre(RP_PHASE_TRANSLUCENT, 1, 0));
    EXPECT_THAT(needs_of("{'shading': {'type': 'refract'}}"), testing::ElementsAre(RP_PHASE_REFRACTING, 1, 0));
}

TEST_P(DrawingApi, bad_views_and_calls_out_of_order_are_named_and_harm_nothing) {
    play(Sketch{.emitter = burst(1), .system = "'size': 1, " + solid()});
    rp_context* context = host->context();
    const rp_vk_view good = camera_view(front, {}, {0, 0, 9, 9, 0, 1});
    const auto refusal = [&](const auto& spoil) -> std::string {
        std::array views = {good, good};
        spoil(views[1]);
        EXPECT_EQ(rp_vk_prepare_draw(context, views.data(), 2), RP_ERROR_ARGUMENT);
        return rp_context_error(context);
    };
    host->frame([&](VkCommandBuffer) {
        EXPECT_EQ(rp_vk_draw(context, 0, RP_PHASE_ALL), RP_ERROR_STATE);
        EXPECT_THAT(refusal([](rp_vk_view& view) { view.view[3] = NAN; }), HasSubstr("view 1 has a matrix"));
        EXPECT_THAT(refusal([](rp_vk_view& view) { view.viewport = {}; }), HasSubstr("no viewport"));
        EXPECT_THAT(refusal([](rp_vk_view& view) { view.light_count = 1; }), HasSubstr("no lights"));
        EXPECT_EQ(rp_vk_prepare_draw(context, nullptr, 1), RP_ERROR_ARGUMENT);
        EXPECT_EQ(rp_vk_prepare_draw(context, &good, RP_VK_MAX_VIEWS + 1), RP_ERROR_LIMIT);
        EXPECT_EQ(rp_vk_prepare_draw(context, &good, 1), RP_OK);
        EXPECT_EQ(rp_vk_prepare_draw(context, &good, 1), RP_ERROR_STATE);
        EXPECT_EQ(rp_vk_draw(context, 1, RP_PHASE_ALL), RP_ERROR_STATE);
    });
    EXPECT_EQ(total_red(look()), 400);
}

}  // namespace
}  // namespace rparticle::test
