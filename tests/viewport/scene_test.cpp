// Viewers on the link, each in a process of its own.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <QApplication>
#include <QScreen>
#include <csignal>

#include "app/viewer_window.h"
#include "scene/circle.h"
#include "support/child.h"
#include "support/desktop.h"
#include "support/effects.h"
#include "targets/asset_writer.h"
#include "tuning/sender.h"

namespace rparticle::test {
namespace {

using rplink::CueKind;
using testing::HasSubstr;

constexpr int side = 200;

/// Sparks that glow across the seams, and lit balls with shadows, whose state hangs on a parameter's past and on a
/// message.
const std::string show =
    json(R"({'rparticle': 1, 'view': {'eye': [0, 1.5, 4], 'target': [0, 1, 0], 'background': 'dusk'},
  'parameters': {'power': {'default': 3}},
  'emitters': {'jet': {'type': 'box', 'size': [7, 0, 1], 'rate': 150, 'spread': 30, 'speed': {'param': 'power'}},
               'toss': {'type': 'box', 'size': [7, 1, 1], 'position': [0, 1, 0], 'speed': {'param': 'power', 'scale': 0.001}}},
  'fields': {'down': {'type': 'gravity'}},
  'systems': {'sparks': {'emitters': ['jet'], 'fields': ['down'], 'color': [9, 4, 1], 'size': 0.06, 'render': {'type': 'streak', 'blend': 'additive'}},
              'balls': {'emitters': ['toss'], 'lifetime': 1000, 'capacity': 40, 'size': 0.3, 'render': {'type': 'mesh', 'blend': 'opaque', 'shading': {'type': 'lit'}}}},
  'states': {'a': {'transitions': {'to': 'a', 'when': {'type': 'message'}}, 'actions': {'type': 'burst', 'emitter': 'toss', 'count': 8}}}})");

std::string square(const std::string& color) {
    return Sketch{.emitter = burst(1),
                  .system = "'lifetime': 'effect', 'size': 0.7, 'color': " + color,
                  .top = "'view': {'eye': [0, 0, 2], 'target': [0, 0, 0]}"};
}

std::unique_ptr<Child> start_viewer(std::vector<std::string> words, QRect place) {
    words.insert(words.begin(), {RPARTICLE_VIEWER, fmt::format("--window={}x{}+{}+{}", place.width(), place.height(),
                                                               place.x(), place.y())});
    return std::make_unique<Child>(words);
}

QImage screen(QRect area) {
    return QApplication::primaryScreen()->grabWindow(0, area.x(), area.y(), area.width(), area.height()).toImage();
}

/// The share of pixels that differ by more than rounding.
double share_unlike(const QImage& a, const QImage& b) {
    int unlike = 0;
    for (int at = 0; at < a.width() * a.height(); ++at) {
        const QRgb one = a.pixel(at % a.width(), at / a.width());
        const QRgb other = b.pixel(at % a.width(), at / a.width());
        unlike += std::max({std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                            std::abs(qBlue(one) - qBlue(other))}) > 2
                      ? 1
                      : 0;
    }
    return unlike / static_cast<double>(a.width() * a.height());
}

/// A member of a scene that only listens.
class Onlooker {
public:
    struct Heard {
        uint64_t member;
        rplink::CueT cue;
        size_t bytes;
    };

    explicit Onlooker(const std::string& address) {
        node.listen({.port = 0});
        node.dial(link::Address::parse(address));
    }

    [[nodiscard]] bool until(const std::function<bool()>& condition) {
        return wait_until([&] {
            for (link::Event& event : node.poll()) {
                log += event.sentence() + '\n';
                for (const link::Letter& letter : circle.take(std::move(event))) {
                    if (letter.message && letter.message->body.AsCue() != nullptr)
                        heard.push_back(
                            {letter.member, *letter.message->body.AsCue(), link::encode(*letter.message).size()});
                }
            }
            return condition();
        });
    }
    [[nodiscard]] ptrdiff_t count(CueKind kind) const {
        return std::ranges::count(heard, kind, [](const Heard& each) { return each.cue.kind; });
    }

    link::Node node{{.name = "onlooker", .role = rplink::Role::Viewer}};
    link::Circle circle{node};
    std::vector<Heard> heard;
    std::string log;
};

class Scenes : public OnDesktop {};

TEST_F(Scenes, three_slices_join_into_the_wide_picture_also_when_one_comes_late) {
    ViewerWindow wide;
    std::string address;
    QObject::connect(&wide, &ViewerWindow::said, [&](const QString& sentence) {
        if (address.empty()) address = sentence.section(' ', -1).toStdString();
    });
    wide.show_only({});
    wide.go_on_link(link::Address{.port = 0}, std::nullopt);
    wide.open(save("show.rparticle", show));
    show_window(wide, {3 * side, side});
    Preview& preview = wide.preview();
    const auto change = [&](const std::function<void(PreviewSettings&)>& edit) {
        PreviewSettings settings = preview.settings();
        edit(settings);
        preview.set_settings(settings);
    };
    const auto play_on = [&] {
        preview.set_playing(true);
        ASSERT_TRUE(
            wait_until([&, from = preview.seconds()] { return !preview.is_busy() && preview.seconds() > from + 0.3; }));
    };
    const auto slice = [&](int index) {
        return start_viewer({"--join", address, "--slice", fmt::format("{}/3", index + 1)},
                            {index * side, 300, side, side});
    };
    QImage last(3 * side, side, QImage::Format_RGB32);
    last.fill(0);
    const auto expect_joined = [&](int slices, const QString& name) {
        preview.set_playing(false);
        double unlike = 1;
        EXPECT_TRUE(wait_until([&] {
            unlike = share_unlike(screen({0, 0, slices * side, side}), screen({0, 300, slices * side, side}));
            return !preview.is_busy() && !wide.viewport().frame().is_draft && unlike < 0.001;
        })) << name.toStdString()
            << ": " << unlike;
        if (const QString folder = qEnvironmentVariable("RPARTICLE_SCREENSHOTS"); !folder.isEmpty())
            screen({0, 0, 3 * side, 300 + side}).save(folder + "/slices " + name + ".png");
        const QImage now = screen({0, 0, 3 * side, side});
        EXPECT_GT(share_unlike(std::exchange(last, now), now), 0.05) << name.toStdString();
    };
    change([](PreviewSettings& settings) {
        settings.loops = false;
        settings.seed = 5;
        settings.moves = true;
    });
    const std::array early = {slice(0), slice(1)};
    play_on();
    expect_joined(2, "early");

    play_on();
    change([](PreviewSettings& settings) { settings.parameters["power"] = {6}; });
    play_on();
    preview.send("go");
    play_on();
    const std::unique_ptr<Child> late = slice(2);
    expect_joined(3, "late");

    save("show.rparticle", replaced(show, "[9, 4, 1]", "[1, 4, 9]"));
    wide.viewport().set_camera({.eye = {2, 3, 3}, .target = {0, 0.5, 0}, .orthographic_height = 3.0F});
    play_on();
    expect_joined(3, "edited");
    change([](PreviewSettings& settings) { settings.on_gpu = true; });
    preview.seek(0.2);
    expect_joined(3, "rewound");
    for (const Child* viewer : {early[0].get(), early[1].get(), late.get()})
        EXPECT_EQ(viewer->count("dropped"), 0) << viewer->log();
}

TEST_F(Scenes, each_owns_its_instance_and_the_others_carry_on_when_an_owner_is_killed_or_stalls) {
    const std::vector<std::string> red = {save("red.rparticle", square("[1, 0, 0]")), "--at=-0.4,0,0", "--slice=1/1"};
    const auto with = [](std::vector<std::string> words, const std::string& option) {
        words.push_back(option);
        return words;
    };
    std::unique_ptr<Child> first = start_viewer(with(red, "--listen=0"), {0, 0, side, side});
    const std::string address = first->text_after("listening on ");
    const auto second =
        start_viewer({save("green.rparticle", square("[0, 1, 0]")), "--at=0.4,0,0", "--slice=1/1", "--join", address},
                     {side, 0, side, side});
    const auto shows_both = [&](int index) {
        const QImage picture = screen({index * side, 0, side, side});
        const QColor left = picture.pixelColor(45, 100);
        const QColor right = picture.pixelColor(155, 100);
        return left.red() > 150 && left.green() < 100 && right.green() > 150 && right.red() < 100;
    };
    ASSERT_TRUE(wait_until([&] { return shows_both(0) && shows_both(1); }));

    first->kill();
    ASSERT_TRUE(second->comes_to_say("it went away"));
    const auto third =
        start_viewer({"--slice=1/1", "--join", second->text_after("listening on ")}, {2 * side, 0, side, side});
    EXPECT_TRUE(wait_until([&] { return shows_both(1) && shows_both(2); }));
    Onlooker onlooker(third->text_after("listening on "));
    const auto stand_ins = [&](ptrdiff_t last) {
        return std::count_if(onlooker.heard.end() - std::min(last, std::ssize(onlooker.heard)), onlooker.heard.end(),
                             [](const Onlooker::Heard& each) { return each.member != each.cue.instance; });
    };
    EXPECT_TRUE(onlooker.until([&] { return stand_ins(100) > 10; })) << "its clock runs on";

    // They call its address until it is back, and it then takes the place of the instance that it left.
    first = start_viewer(with(red, "--listen=" + address), {0, 0, side, side});
    EXPECT_TRUE(onlooker.until([&] { return shows_both(0) && shows_both(1) && shows_both(2) && stand_ins(60) == 0; }));

    second->signal(SIGSTOP);
    EXPECT_TRUE(onlooker.until([&] { return third->count("it has not answered for 10 s") > 0 && stand_ins(60) > 5; }));
    second->signal(SIGCONT);
    EXPECT_TRUE(onlooker.until([&] {
        return onlooker.circle.size() == 4 && shows_both(0) && shows_both(1) && shows_both(2) && stand_ins(60) == 0;
    }));
}

TEST_F(Scenes, viewers_that_joined_each_other_first_all_meet_the_owner) {
    const std::string address = link::Node({}).listen({.port = 0}).text();
    const auto second = start_viewer({"--slice=1/1", "--join", address}, {side, 0, side, side});
    const auto third =
        start_viewer({"--slice=1/1", "--join", second->text_after("listening on ")}, {2 * side, 0, side, side});
    ASSERT_TRUE(third->comes_to_say("is connected"));
    const auto owner = start_viewer({save("red.rparticle", square("[1, 0, 0]")), "--slice=1/1", "--listen", address},
                                    {0, 0, side, side});
    EXPECT_TRUE(wait_until([&] {
        const QImage own = screen({0, 0, side, side});
        return own.pixelColor(side / 2, side / 2).red() > 150 &&
               share_unlike(own, screen({2 * side, 0, side, side})) < 0.001;
    }));
}

TEST_F(Scenes, one_that_joins_while_a_rate_is_turned_down_follows_it_up_again) {
    const auto effect = [](int rate) {
        return std::string(Sketch{.emitter = fmt::format("'rate': {}", rate), .system = "'lifetime': 4, 'render': []"});
    };
    const auto owner =
        start_viewer({save("rate.rparticle", effect(40'000)), "--listen=0", "--slice=1/1"}, {0, 0, 160, 90});
    const std::string address = owner->text_after("listening on ");
    Onlooker onlooker(address);
    const auto edit = [&](int rate) {
        onlooker.heard.clear();
        save("rate.rparticle", effect(rate));
        ASSERT_TRUE(onlooker.until([&] {
            return std::ranges::any_of(onlooker.heard, [](const auto& each) { return !each.cue.asset.empty(); });
        }));
    };
    const auto play_on = [&] {
        ASSERT_TRUE(onlooker.until([&, from = onlooker.heard.size()] { return onlooker.heard.size() > from + 60; }));
    };
    play_on();
    edit(10);
    const auto late = start_viewer({"--slice=1/1", "--join", address}, {side, 0, 160, 90});
    ASSERT_TRUE(onlooker.until([&] { return onlooker.circle.size() == 3; }));
    play_on();
    edit(40'000);
    play_on();
    EXPECT_EQ(late->count("dropped"), 0) << late->log();
}

TEST_F(Scenes, steady_traffic_does_not_grow_with_the_number_of_particles) {
    std::vector<double> means;
    for (const int count : {100, 100'000}) {
        const std::string effect = Sketch{.emitter = "'spread': 90, 'speed': 1, " + burst(count),
                                          .system = "'lifetime': 0.4, 'render': []",
                                          .top = "'duration': 0.5"};
        const auto owner = start_viewer({save("many.rparticle", effect), "--listen=0", "--slice=1/1"}, {0, 0, 160, 90});
        const std::string address = owner->text_after("listening on ");
        Onlooker onlooker(address);
        ASSERT_TRUE(onlooker.until([&] { return onlooker.count(CueKind::Restart) == 1; }));
        onlooker.heard.clear();
        const uint64_t before = onlooker.node.bytes_received();
        ASSERT_TRUE(onlooker.until([&] { return onlooker.count(CueKind::Restart) == 2; }));
        means.push_back(static_cast<double>(onlooker.node.bytes_received() - before) /
                        static_cast<double>(onlooker.heard.size()));
        EXPECT_EQ(onlooker.count(CueKind::Introduce), 0);
        EXPECT_LE(std::ranges::max(onlooker.heard, {}, &Onlooker::Heard::bytes).bytes, 96);
    }
    EXPECT_LT(means[1], 1.2 * means[0]);
    std::printf("A cue takes %.0f bytes with 100 particles, and %.0f with 100,000.\n", means[0], means[1]);
}

TEST_F(Scenes, a_viewer_shows_what_is_pushed_and_drops_a_member_whose_effect_is_broken) {
    const auto viewer =
        start_viewer({save("white.rparticle", square("[1, 1, 1]")), "--listen=0", "--slice=1/1"}, {0, 0, side, side});
    const std::string address = viewer->text_after("listening on ");
    link::Sender editor({.name = "editor"});
    editor.connect(link::Address::parse(address));
    const auto comes_to_show = [&](bool is_red) {
        return wait_until([&] {
            editor.poll();
            const QColor middle = screen({side / 2, side / 2, 1, 1}).pixel(0, 0);
            return middle.green() > 150 && (middle.red() > 150) == is_red;
        });
    };
    const auto push = [&](const std::string& bytes) {
        editor.push("white", std::make_shared<std::string>(bytes));
        EXPECT_TRUE(wait_until([&] { return editor.poll() && editor.is_up_to_date(editor.games()[0]); }));
        return editor.games()[0].verdict.value_or(rplink::VerdictT()).problem;
    };
    ASSERT_TRUE(comes_to_show(true));
    const std::string green = write_asset(build(square("[0, 1, 0]")).asset);
    EXPECT_EQ(push(green), "");
    EXPECT_TRUE(comes_to_show(false));
    EXPECT_THAT(push(green.substr(0, 900)), HasSubstr("damaged"));
    EXPECT_NE(push(square("[1, 1, 1]")), "");

    Onlooker spoiler(address);
    ASSERT_TRUE(spoiler.until([&] { return spoiler.count(CueKind::Introduce) == 1; }));
    rplink::CueT cue = spoiler.heard[0].cue;
    cue.instance = spoiler.node.member();
    cue.asset = {{UINT32_MAX, 900}};
    cue.snapshot_size = 0;
    spoiler.circle.send_to_all({std::move(cue), green});
    EXPECT_TRUE(spoiler.until([&] { return spoiler.log.find("its effect cannot be played") != std::string::npos; }));
    EXPECT_TRUE(comes_to_show(false));
}

TEST_F(Scenes, wrong_calls_say_what_is_wrong) {
    for (const auto& [option, message] : {std::pair("--slice=4/3", "there is no slice 4/3"),
                                          {"--at=1,2", "expected X,Y,Z"},
                                          {"--join", "--join needs a value"},
                                          {"--listen=0.0.0.0:0", "needs a token"}})
        EXPECT_TRUE(Child({RPARTICLE_VIEWER, option}, {"RPARTICLE_LINK_TOKEN="}).comes_to_say(message));
}

}  // namespace
}  // namespace rparticle::test
