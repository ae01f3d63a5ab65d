#include <cmath>
#include <thread>

#include "audience.h"
#include "live/overdraw.h"
#include "live/painter.h"
#include "stage/player.h"
#include "targets/asset_writer.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;

/// One white square, a quarter of a metre wide, that goes right from the origin at a metre a second.
Sketch runner() {
    return {.emitter = burst(1) + ", 'direction': [1, 0, 0], 'speed': 1",
            .system = "'size': 0.25, 'render': {'pattern': 'solid'}"};
}

Sketch spray() {
    return {.emitter = "'type': 'omni', 'rate': 100, 'speed': {'min': 0.5, 'max': 1}",
            .system = "'lifetime': {'min': 0.5, 'max': 1.5}, 'size': 0.1, 'render': {'blend': 'additive'}"};
}

/// In metres: the middle of what is bright in the row through the origin.
double middle_of_light(const QImage& image) {
    double sum = 0;
    double weights = 0;
    for (int x = 0; x < image.width(); ++x) {
        const double weight = std::max(qGray(image.pixel(x, image.height() / 2)) - 100, 0);
        sum += weight * (x + 0.5);
        weights += weight;
    }
    return (sum / weights / image.width() - 0.5) * 4 * image.width() / image.height();
}

using Playing = Audience;

class OnEitherBackEnd : public Audience, public testing::WithParamInterface<bool> {};
INSTANTIATE_TEST_SUITE_P(Playing, OnEitherBackEnd, testing::Bool());

TEST_P(OnEitherBackEnd, SeeksBothWaysAsIfPlayedStraightThere) {
    Sketch effect = spray();
    effect.top = "'prewarm': 0.25";
    change([](PreviewSettings& settings) {
        settings.on_gpu = GetParam();
        settings.seed = 7;
        settings.moves = true;
    });
    show(effect);
    const PreviewFrame straight = seek(1);

    const Host host(nullptr, 1);
    Player player(host, host.load(write_asset(build(effect).asset)), RP_BACKEND_CPU, 7);
    player.play(1);
    ASSERT_EQ(straight.systems.size(), 1);
    EXPECT_EQ(straight.systems[0].living, player.particles(0).count);
    EXPECT_GT(straight.systems[0].milliseconds, 0);
    EXPECT_NEAR(straight.effect_position[0], 0, 1e-5);
    EXPECT_NEAR(straight.effect_position[2], -1, 1e-5);

    EXPECT_NE(seek(1.5).image, straight.image);
    EXPECT_EQ(seek(1).image, straight.image);
    for (const double seconds : {0.0, 0.123, 0.124, 0.71}) EXPECT_EQ(seek(seconds).seconds, seconds);
    EXPECT_EQ(seek(1).image, straight.image);
    EXPECT_NE(change([](PreviewSettings& settings) { settings.seed = 8; }).image, straight.image);
}

TEST_F(Playing, DrawsTheMomentsBetweenSteps) {
    Sketch effect = runner();
    effect.top = "'step': 0.5";
    show(effect);
    for (const double seconds : {0.5, 0.625, 0.875, 1.0, 0.75})
        EXPECT_NEAR(middle_of_light(seek(seconds).image), seconds, 0.03);

    change([](PreviewSettings& settings) { settings.speed = 0.5; });
    frames.clear();
    ASSERT_TRUE(play_to(1.1));
    ASSERT_GE(frames.size(), 3);
    for (const PreviewFrame& frame : frames) EXPECT_NEAR(middle_of_light(frame.image), frame.seconds, 0.1);
}

TEST_F(Playing, StartsOverAtTheEndOnlyIfItLoops) {
    show(replaced(spray(), "100", "60"));
    change([](PreviewSettings& settings) { settings.length_seconds = 0.3; });
    frames.clear();
    preview->set_playing(true);
    ASSERT_TRUE(handle_events_until(
        [&] { return frames.size() > 1 && frames.back().seconds < frames[frames.size() - 2].seconds; }));
    for (const PreviewFrame& frame : frames) {
        EXPECT_LE(frame.seconds, 0.3);
        EXPECT_NEAR(frame.systems.at(0).living, 60 * frame.seconds, 2);
    }
    change([](PreviewSettings& settings) { settings.loops = false; });
    EXPECT_TRUE(play_to(0.5));
}

TEST_F(Playing, FitsTheTimelineToTheEffect) {
    Sketch effect = spray();
    show(effect);
    EXPECT_EQ(preview->length_seconds(), 10);
    effect.top = "'duration': 2";
    show(effect);
    EXPECT_EQ(preview->length_seconds(), 3.5);
    effect.top = "'duration': 1.5, 'loop': true";
    show(effect);
    EXPECT_EQ(preview->length_seconds(), 4.5);
    EXPECT_TRUE(preview->effect().loops);

    seek(1);
    preview->clear();
    EXPECT_THAT(settle().systems, testing::IsEmpty());
    EXPECT_EQ(preview->seconds(), 0);
    EXPECT_EQ(preview->effect().duration_seconds, 0);
}

TEST_F(Playing, DrawsNothingNewAtRestAndNeverFloods) {
    show(spray());
    seek(1);
    frames.assign(1, {});
    preview->set_view(camera, {side, side});
    change([](PreviewSettings& settings) {
        settings.speed = 2;
        settings.loops = false;
    });
    handle_events_for(400);
    EXPECT_EQ(frames.size(), 1);

    ASSERT_TRUE(play_to(1.1));
    frames.clear();
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    ASSERT_TRUE(handle_events_until([&] { return !frames.empty(); }));
    EXPECT_LE(frames.size(), 2);

    preview->set_view(camera, {0, 0});
    preview->set_playing(false);
    ASSERT_TRUE(handle_events_until([&] { return !preview->is_busy(); }));
    frames.assign(1, {});
    seek(0.5);
    EXPECT_EQ(frames.size(), 1);
    preview->set_view(camera, {40, 20});
    ASSERT_TRUE(handle_events_until([&] { return frames.size() > 1; }));
    EXPECT_EQ(frames.back().image.size(), QSize(40, 20));
    EXPECT_EQ(frames.back().seconds, 0.5);
}

TEST_F(Playing, ReportsEachSystemAndShowsCollidersOnlyIfAsked) {
    Sketch effect = runner();
    effect.emitter = burst(5) + ", 'direction': [1, 0, 0], 'speed': 1";
    effect.system += ", 'capacity': 3";
    effect.colliders = {"'type': 'sphere', 'position': [-1, 1, 0], 'radius': 0.5"};
    show(effect);
    const PreviewFrame shown = seek(1);
    EXPECT_FALSE(shown.systems.at(0).bounds);
    const PreviewFrame bare = change([](PreviewSettings& settings) {
        settings.shows_colliders = false;
        settings.shows_bounds = true;
    });
    EXPECT_NE(color_at(shown, -1, 1), color_at(bare, -1, 1));
    EXPECT_EQ(color_at(bare, -1, 1), color_at(bare, -1.75, 1));

    ASSERT_EQ(shown.systems.size(), 1);
    ASSERT_EQ(bare.systems.size(), 1);
    const SystemStatus& status = bare.systems[0];
    EXPECT_EQ(std::tie(status.name, status.living, status.capacity, status.dropped), std::tuple("s", 3, 3, 2));
    EXPECT_EQ(status.bytes, 3 * 4 * reports.back().build->asset.systems[0]->particle_words);
    const auto [least, greatest] = status.bounds.value_or(std::array<Point, 2>());
    EXPECT_THAT(least, testing::Pointwise(testing::FloatNear(1e-3F), Point{0.875F, -0.125F, -0.125F}));
    EXPECT_THAT(greatest, testing::Pointwise(testing::FloatNear(1e-3F), Point{1.125F, 0.125F, 0.125F}));
}

TEST_F(Playing, CountsEveryFragmentForTheHeatMap) {
    // Round and all but invisible, yet the corners of their squares are shaded too.
    const auto stack = [](int count, const std::string& blend) {
        return Sketch{.emitter = burst(count) + ", 'speed': 0",
                      .colliders = {"'type': 'sphere', 'position': [-1.5, 1.5, 0], 'radius': 0.4"},
                      .system = "'size': 2, 'alpha': 0.01, 'render': {'blend': '" + blend + "'}"};
    };
    change([](PreviewSettings& settings) { settings.shows_overdraw = true; });
    seek(0.1);
    QRgb below = qRgb(0, 0, 0);
    for (const auto& [count, color] : overdraw_scale) {
        if (count > 1) {
            EXPECT_EQ(color_at(show(stack(count - 1, "alpha")), 0.9, 0.9).rgb(), below) << count - 1;
        }
        EXPECT_EQ(color_at(show(stack(count, "alpha")), 0.9, 0.9).rgb(), color) << count;
        below = color;
    }
    EXPECT_EQ(color_at(show(stack(300, "alpha")), 0, 0).rgb(), overdraw_scale.back().color);
    const PreviewFrame opaque = show(stack(4, "opaque"));
    EXPECT_EQ(color_at(opaque, 0.9, 0.9).rgb(), overdraw_scale[2].color);
    EXPECT_EQ(color_at(opaque, -1.5, 1.5), QColor(Qt::black));
}

TEST_F(Playing, FramesTheWholeTimelineOfTheEffectThatIsOnItsWay) {
    std::optional<Camera> found;
    QObject::connect(preview.get(), &Preview::framed, [&](const Camera& framing) { found = framing; });
    preview->show(runner(), "runner.rparticle");
    preview->find_framing();
    ASSERT_TRUE(handle_events_until([&] { return found.has_value(); }));
    preview->set_view(found.value_or(camera), {side, side});
    for (const double seconds : {0.5, 9.0}) {
        const QImage image = seek(seconds).image;
        int brightest = 0;
        for (int i = 0; i < side * side; ++i) brightest = std::max(brightest, qGray(image.pixel(i % side, i / side)));
        EXPECT_GT(brightest, 100) << seconds;
    }
    EXPECT_LT(view_height(found.value_or(camera)), 20);
}

TEST_F(Playing, PlaysAnAssetAndRefusesADamagedOne) {
    const std::string asset = write_asset(build(runner()).asset);
    show(asset, "runner.rpfx");
    EXPECT_EQ(reports.back().build, nullptr);
    EXPECT_NEAR(middle_of_light(seek(1).image), 1, 0.03);

    EXPECT_NEAR(middle_of_light(show(asset.substr(0, 100), "runner.rpfx").image), 1, 0.03);
    EXPECT_FALSE(reports.back().succeeded);
    EXPECT_THAT(reports.back().diagnostics.at(0).message, HasSubstr("damaged"));
}

TEST_F(Playing, SaysWhyAnEffectCannotPlayAndRecovers) {
    Sketch huge = runner();
    huge.system += ", 'capacity': 16000000";
    change([](PreviewSettings& settings) { settings.on_gpu = true; });
    // The device must bind 128 MiB, but a card may well bind all of this.
    if (Gpu().properties.limits.maxStorageBufferRange < 16'000'000U * 28) {
        EXPECT_THAT([&] { show(huge); }, testing::ThrowsMessage<std::runtime_error>(HasSubstr("MiB")));
    }
    preview->seek(1);
    EXPECT_NEAR(middle_of_light(show(runner()).image), 1, 0.03);
}

TEST_F(Playing, EndsInTheMiddleOfAnyWork) {
    show(spray());
    preview->seek(1e6);
    preview->show(load(project_file("examples/campfire.rparticle")), project_file("examples/campfire.rparticle"));
    handle_events_for(100);
    EXPECT_TRUE(preview->is_busy());
    const size_t seen = frames.size() + reports.size();
    preview.reset();
    handle_events_for(50);
    EXPECT_EQ(frames.size() + reports.size(), seen);
}

TEST_F(Playing, FollowsADraftWithTheBestPicture) {
    const QSize large(400, 300);
    preview->set_view(camera, large);
    show(runner());
    EXPECT_NEAR(middle_of_light(seek(1).image), 1, 0.01);
    const auto first = std::ranges::find(frames, 1.0, &PreviewFrame::seconds);
    EXPECT_EQ(first->is_draft, Gpu().properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU);
    EXPECT_EQ(first->image.size(), large);
    EXPECT_NEAR(middle_of_light(first->image), 1, 0.02);
}

TEST(Pace, SettlesWhereTheDeviceKeepsUpAndIgnoresOneSlowFrame) {
    const auto settled_level = [](int start, double milliseconds_without_supersampling) {
        Pace pace(start);
        std::set<int> late_levels;
        for (int frame = 0; frame < 400; ++frame) {
            const double share = pace.level() == 0 ? 3.5 : std::pow(Pace::scale_of(pace.level()), 2);
            pace.note(frame % 50 == 49 ? 900 : share * milliseconds_without_supersampling);
            if (frame > 250) late_levels.insert(pace.level());
        }
        return late_levels;
    };
    EXPECT_EQ(settled_level(2, 2), std::set{0});
    EXPECT_EQ(settled_level(0, 20), std::set{1});
    EXPECT_EQ(settled_level(0, 60), std::set{2});
    EXPECT_EQ(settled_level(0, 5000), std::set{Pace::coarsest});
}

TEST(WithoutVulkan, ItStillCompilesAndSaysWhatToInstall) {
    const QByteArray drivers = qgetenv("VK_ICD_FILENAMES");
    qputenv("VK_ICD_FILENAMES", "/nonexistent");
    {
        Preview preview;
        std::optional<BuildReport> report;
        QObject::connect(&preview, &Preview::built, [&](const BuildReport& built) { report = built; });
        preview.set_view({}, {64, 64});
        preview.show(runner(), "runner.rparticle");
        preview.find_framing();
        EXPECT_TRUE(handle_events_until([&] { return !preview.is_busy() && preview.seconds() > 0; }));
        EXPECT_NE(report.value_or(BuildReport()).build, nullptr);
        EXPECT_THAT(preview.fault().toStdString(), HasSubstr("mesa-vulkan-drivers"));
    }
    drivers.isEmpty() ? qunsetenv("VK_ICD_FILENAMES") : qputenv("VK_ICD_FILENAMES", drivers);
}

}  // namespace
}  // namespace rparticle::test
