// A take that is recorded from a game plays the same in a preview.
#include "link/linked.h"
#include "live/take.h"
#include "tuning/take_file.h"

namespace rparticle::test {
namespace {

class RecordedTakes : public Linked {};
INSTANTIATE_TEST_SUITE_P(, RecordedTakes, testing::Values(best_cpu, vulkan), testing::PrintToStringParamName());

TEST_P(RecordedTakes, give_the_games_particles_whatever_its_axes_and_its_frames) {
    const std::string effect =
        json(R"({'rparticle': 1, 'parameters': {'power': {'default': 1}}, 'anchors': {'hand': {}},
      'emitters': {'jet': {'type': 'directional', 'rate': 100, 'spread': 20, 'speed': {'param': 'power'}, 'inherit': 0.5},
                   'puff': {'type': 'omni', 'speed': 1, 'anchor': 'hand'}},
      'systems': {'s': {'emitters': ['jet', 'puff'], 'lifetime': 9, 'capacity': 500}},
      'states': {'a': {'transitions': {'to': 'a', 'when': {'type': 'message'}}, 'actions': {'type': 'burst', 'emitter': 'puff', 'count': 5}}}})");
    describe_context({.z_up = 1, .units_per_metre = 100});
    make_pool(effect);
    connect();
    sender.start_recording(game().address);
    const rp_instance instance = add({.seed = 42, .transform = {{100, 0, 0}}});
    double seconds = 0;
    for (int frame = 0; frame < 60; ++frame) {
        poll_until([&] { return sender.take().samples.size() == frame + 1U; });
        const double length = 0.011 + 0.013 * (frame % 3);
        seconds += length;
        const auto turn = static_cast<float>(seconds);
        const rp_transform place{{100 + 200 * seconds, frame < 30 ? 0.0 : 900.0, 50 * seconds},
                                 {std::sin(turn), 0, 0, std::cos(turn)},
                                 1 + turn};
        check((frame == 30 ? rp_instance_teleport : rp_instance_move)(context(), instance, &place));
        const rp_transform hand{{0, 300 * seconds, 200}};
        if (frame > 10) check(rp_instance_move_anchor(context(), instance, "hand", &hand));
        if (const float power = 1 + turn; frame > 5)
            check(rp_instance_set_parameter(context(), instance, "power", &power, 1));
        if (frame % 20 == 15) check(rp_instance_send(context(), instance, "go"));
        if (frame == 50) check(rp_instance_stop(context(), instance));
        advance(length);
    }
    poll_until([&] { return sender.take().samples.size() == 61; });
    const Particles played = particles(instance);
    check(rp_instance_destroy(context(), instance));
    poll_until([&] { return !sender.is_recording(); });

    const auto recorded = std::make_shared<RecordedTake>(link::read_take(link::write_take(sender.take())));
    EXPECT_NEAR(recorded->length_seconds(), seconds, 1e-9);
    const Host editor(&gpu(), 1);
    const auto program = std::make_shared<Program>(editor, std::make_shared<Build>(build(effect, {.preview = true})),
                                                   Program::Look::Bare);
    Take take(gpu(), editor,
              {.program = program, .seed = recorded->seed(), .messages = recorded->messages(), .recorded = recorded},
              nullptr);
    take.play_until(std::floor(seconds / step) * step, Clock::time_point::max());
    const Particles replayed = take.particles(0);
    ASSERT_GT(played.count, 130);
    ASSERT_EQ(replayed.count, played.count);
    for (size_t i = 0; i < played.count; ++i) {
        const auto [x, y, z] = played.positions[i];
        EXPECT_LT(distance(replayed.positions[i], {x / 100, z / 100, -y / 100}), 2e-3) << i;
    }
}

}  // namespace
}  // namespace rparticle::test
