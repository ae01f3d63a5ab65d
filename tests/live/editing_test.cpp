#include "audience.h"

namespace rparticle::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

using Editing = Audience;

Sketch stream(const std::string& rate, const std::string& color) {
    return {.emitter = "'speed': 0, 'rate': " + rate,
            .system = "'capacity': 4000, 'size': 1, 'color': " + color + ", 'render': {'pattern': 'solid'}"};
}

bool is_green(const QColor& color) {
    return color.green() > 150 && color.red() < 60;
}

std::string flat_image(uint8_t red, uint8_t green) {
    return image_file(1, 1, {red, green, 0, 255});
}

TEST_F(Editing, AValueShowsWhilePlayingWithNoCompileAndNoRestart) {
    show(stream("10", "[1, 0, 0]"));
    EXPECT_GT(reports.back().compilations, 0);
    seek(2);
    ASSERT_TRUE(play_to(2.05));
    const PreviewFrame edited = show(stream("0", "[0, 1, 0]"));
    EXPECT_EQ(reports.back().compilations, 0);
    EXPECT_TRUE(is_green(color_at(edited, 0, 0)));
    // Had it started over, there would be none.
    EXPECT_GE(edited.systems.at(0).living, 20);

    preview->set_playing(false);
    EXPECT_GE(settle().systems.at(0).living, 20);
    EXPECT_EQ(seek(preview->seconds() + 1).systems.at(0).living, 0);
}

TEST_F(Editing, WhatIsSampledAtBirthShowsWhilePaused) {
    Sketch effect{.emitter = burst(1) + ", 'direction': [1, 0, 0], 'speed': 0.5",
                  .system = "'size': 0.25, 'color': [0, 1, 0], 'render': {'pattern': 'solid'}"};
    show(effect);
    EXPECT_TRUE(is_green(color_at(seek(1), 0.5, 0)));
    for (const double speed : {1.5, 1.0, 0.25}) {
        const PreviewFrame frame = show(replaced(effect, "0.5", std::to_string(speed)));
        EXPECT_EQ(reports.back().compilations, 0);
        EXPECT_EQ(frame.seconds, 1);
        EXPECT_TRUE(is_green(color_at(frame, speed, 0))) << speed;
        EXPECT_FALSE(is_green(color_at(frame, 0.5, 0))) << speed;
    }
}

TEST_F(Editing, ACapacityMayOutgrowThePool) {
    const auto crowd = [](int count) { return Sketch{.emitter = burst(count), .system = "'size': 0.001"}; };
    show(crowd(10));
    EXPECT_EQ(seek(0.1).systems.at(0).living, 10);
    EXPECT_EQ(show(crowd(20'000)).systems.at(0).living, 20'000);
    EXPECT_EQ(reports.back().compilations, 0);
}

TEST_F(Editing, ParametersFollowTheSettingsOrElseTheirDefaults) {
    Sketch effect = stream("{'param': 'flow'}", "[0, 1, 0]");
    effect.top = "'parameters': {'flow': {'default': 10, 'min': 0, 'max': 100}}";
    show(effect);
    ASSERT_EQ(preview->effect().parameters.size(), 1);
    EXPECT_EQ(preview->effect().parameters[0].name, "flow");
    EXPECT_EQ(preview->effect().parameters[0].highest[0], 100);
    EXPECT_NEAR(seek(1).systems.at(0).living, 10, 1);
    const auto set = [](PreviewSettings& settings) { settings.parameters = {{"flow", {50}}, {"gone", {1}}}; };
    EXPECT_NEAR(change(set).systems.at(0).living, 50, 1);
    show(replaced(effect, "\"default\": 10", "\"default\": 30"));
    EXPECT_NEAR(change([](PreviewSettings& settings) { settings.parameters = {}; }).systems.at(0).living, 30, 1);
}

TEST_F(Editing, TheLastGoodEffectPlaysUntilTheNextHasCaughtUp) {
    const Sketch first = stream("10", "[0, 1, 0]");
    change([](PreviewSettings& settings) { settings.loops = false; });
    show(first);
    seek(3);
    ASSERT_TRUE(play_to(3.05));
    frames.clear();

    show(replaced(first, "\"rate\"", "\"rat\""));
    EXPECT_FALSE(reports.back().succeeded);
    EXPECT_THAT(reports.back().diagnostics.at(0).message, HasSubstr("rat"));
    ASSERT_TRUE(play_to(preview->seconds() + 0.1));

    const std::string second = with_children(first, "'rate': 20", "'size': 0.01");
    EXPECT_EQ(show(second).systems.size(), 2);
    double seconds = 3;
    for (const PreviewFrame& frame : frames) {
        EXPECT_GE(frame.seconds, std::exchange(seconds, frame.seconds));
        EXPECT_TRUE(is_green(color_at(frame, -0.3, -0.3)));
        EXPECT_NEAR(frame.systems.at(0).living, 10 * frame.seconds, 1.5);
    }
    EXPECT_NEAR(frames.back().systems[1].living, 20 * frames.back().seconds, 1.5);

    show(first);
    EXPECT_EQ(reports.back().compilations, 0);
    EXPECT_EQ(frames.back().systems.size(), 1);
}

TEST_F(Editing, OfManyEditsAtOnceTheLastWinsAndNoneOutlivesClearing) {
    preview->seek(1);
    for (int rate = 1; rate < 40; ++rate) preview->show(stream(std::to_string(rate), "[0, 1, 0]"), "e.rparticle");
    EXPECT_NEAR(show(stream("80", "[0, 1, 0]")).systems.at(0).living, 80, 1);
    EXPECT_LT(reports.size(), 40);

    reports.clear();
    preview->show(stream("5", "[0, 1, 0]"), "e.rparticle");
    preview->clear();
    handle_events_for(200);
    EXPECT_THAT(settle().systems, testing::IsEmpty());
    EXPECT_THAT(reports, testing::IsEmpty());
}

TEST_F(Editing, ATextureIsKeptThroughEditsAndReadAgainWhenItChanges) {
    const std::string effect =
        Sketch{.emitter = burst(1) + ", 'speed': 0", .system = "'size': 1.5, 'render': {'texture': 'late/paint.tga'}"};
    preview->seek(1);
    show(effect);
    EXPECT_FALSE(reports.back().succeeded);
    EXPECT_THAT(reports.back().inputs, Contains(scratch_folder() / "late/paint.tga"));

    // A file that has only just been written is read again by each build.
    std::filesystem::last_write_time(save("late/paint.tga", flat_image(0, 255)),
                                     std::filesystem::file_time_type::clock::now() - std::chrono::minutes(1));
    EXPECT_TRUE(is_green(color_at(show(effect), 0, 0)));
    for (const char* size : {"2.5", "3.5"}) EXPECT_TRUE(is_green(color_at(show(replaced(effect, "1.5", size)), 1, 1)));
    for (const char* more : {"2.5, 'space': 'local'", "2.5, 'alpha': {'min': 0.99, 'max': 1}"})
        EXPECT_TRUE(is_green(color_at(show(replaced(effect, "1.5", json(more))), 1, 1)));
    save("late/paint.tga", flat_image(255, 0));
    EXPECT_GT(color_at(show(effect), 0, 0).red(), 150);
    EXPECT_EQ(reports.back().compilations, 0);
}

TEST_F(Editing, AFragmentThatIsMissingOrBrokenIsAmongTheInputs) {
    const std::string effect = Sketch{.emitter = burst(1), .fields = {"'type': 'tether'"}};
    const std::filesystem::path file = scratch_folder() / "own/tether.glsl";
    const std::string sound = load(project_file("examples/tether.glsl"));
    for (const std::string& text : {std::string(), sound + "broken", sound + "#include \"lost.glsl\"\n", sound}) {
        if (!text.empty()) save("own/tether.glsl", text);
        show(effect, "own/effect.rparticle");
        EXPECT_EQ(reports.back().succeeded, text == sound);
        EXPECT_THAT(reports.back().inputs, Contains(file));
    }
    EXPECT_THAT(reports.at(2).inputs, Contains(scratch_folder() / "own/lost.glsl"));
}

}  // namespace
}  // namespace rparticle::test
