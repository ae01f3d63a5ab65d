// Messages and cues in a preview, and how a speaker mixes them.
#include <cmath>

#include "live/audience.h"
#include "scripts/scripted.h"
#include "sound/speaker.h"

namespace rparticle::test {
namespace {

constexpr int rate = 44100;

std::string tone() {
    std::vector<int16_t> samples(rate / 10);
    for (size_t i = 0; i < samples.size(); ++i)
        samples[i] = static_cast<int16_t>(8000 * std::sin(0.1 * static_cast<double>(i)));
    return wave_file(samples, rate);
}

struct Heard {
    double left = 0;
    double right = 0;
    double seconds = 0;
};

/// Plays an effect's one cue into a mix.
Heard hear(const std::string& cue, const Camera& camera = {{0, 0, 0}, {0, 0, -1}}) {
    save("tone.wav", tone());
    const auto host = best_cpu.make_host();
    Player player(*host, load_effect(*host, scripted(state("a", "{'type': 'cue', 'file': 'tone.wav', " + cue + "}"))),
                  RP_BACKEND_CPU, 0);
    player.play(0.1);
    rp_event event{sizeof event};
    rp_sound_info sound{sizeof sound};
    uint32_t count = 0;
    host->check(rp_context_take_events(host->context(), &event, 1, &count));
    host->check(rp_asset_get_sound(host->context(), player.asset, event.sound, &sound));
    Speaker speaker(rate);
    EXPECT_TRUE(speaker.is_open());
    speaker.listen_from(camera);
    speaker.play(event, {sound.samples, sound.sample_count}, sound.sample_rate);
    const std::vector<float> mix = speaker.mix(rate / 2);
    Heard heard;
    for (size_t i = 0; i < mix.size(); i += 2) {
        heard.left = std::hypot(heard.left, mix[i]);
        heard.right = std::hypot(heard.right, mix[i + 1]);
        if (std::abs(mix[i]) + std::abs(mix[i + 1]) > 0.01) heard.seconds = 0.5 * static_cast<double>(i) / rate;
    }
    return heard;
}

TEST(Speakers, a_cue_on_the_left_is_louder_in_the_left_channel) {
    const Heard left = hear("'position': [-3, 0, -1]");
    const Heard right = hear("'position': [3, 0, -1]");
    EXPECT_GT(left.left, 3 * left.right);
    EXPECT_NEAR(right.right / left.left, 1, 0.01);
    const Heard turned = hear("'position': [-3, 0, -1]", {{0, 0, -2}, {0, 0, 0}});
    EXPECT_GT(turned.right, 3 * turned.left);
}

TEST(Speakers, volume_pitch_and_distance_are_as_the_cue_says) {
    const Heard near = hear("'position': [0, 0, -2], 'distance': 4");
    EXPECT_NEAR(near.left / near.right, 1, 0.01);
    EXPECT_NEAR(near.seconds, 0.1, 0.005);
    EXPECT_NEAR(hear("'position': [0, 0, -16], 'distance': 4").left / near.left, 0.25, 0.01);
    EXPECT_NEAR(hear("'position': [0, 0, -2], 'volume': 2").left / near.left, 2, 0.05);
    EXPECT_NEAR(hear("'pitch': 0.5").seconds, 0.2, 0.005);
}

/// It has no device, wherever the tests run.
class Listeners : public Audience {
protected:
    static void SetUpTestSuite() { qputenv("ALSOFT_DRIVERS", "wave"); }

    const PreviewFrame& show_bell() {
        save("tone.wav", tone());
        return show(scripted(
            state("still", "", on("ring", "ringing")) + ", " +
                state("ringing", "{'type': 'cue', 'file': 'tone.wav'}, {'type': 'set', 'parameter': 'size', 'to': 2}",
                      ""),
            {.emitter = burst(1),
             .system = "'size': {'param': 'size'}",
             .top = "'parameters': {'size': {'default': 0.1}, 'other': {}}"}));
    }
};

TEST_F(Listeners, a_message_that_was_sent_comes_again_at_its_time_until_it_is_forgotten) {
    EXPECT_EQ(show_bell().script.state, "");
    EXPECT_THAT(preview->effect().messages, testing::ElementsAre("ring"));
    seek(1);
    preview->send("ring");
    const PreviewFrame& later = seek(1.5);
    EXPECT_EQ(later.script.state, "ringing");
    EXPECT_NEAR(later.script.seconds, 0.5, 0.02);
    EXPECT_EQ(seek(0.9).script.state, "still");
    EXPECT_EQ(seek(3).script.state, "ringing");
    EXPECT_EQ(frames.back().sounds, 0) << "nothing is played on the way to a time";
    EXPECT_EQ(change([](PreviewSettings& settings) { settings.messages.clear(); }).script.state, "still");
}

TEST_F(Listeners, a_cue_is_played_once_while_it_runs_and_there_need_be_no_device) {
    show_bell();
    preview->set_playing(true);
    preview->send("ring");
    ASSERT_TRUE(handle_events_until([&] { return frames.back().sounds > 0; }));
    PreviewSettings settings = preview->settings();
    settings.parameters["other"] = {1};
    preview->set_settings(settings);
    ASSERT_TRUE(play_to(preview->seconds() + 0.3));
    EXPECT_EQ(frames.back().sounds, 1);
    EXPECT_EQ(preview->fault(), "");
    EXPECT_FALSE(Speaker().is_open());
}

}  // namespace
}  // namespace rparticle::test
