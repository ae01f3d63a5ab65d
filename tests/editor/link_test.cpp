// The editor, linked to the sample game.
#include <QLabel>
#include <csignal>

#include "controls/number_field.h"
#include "editor/walks.h"
#include "live/recorded_take.h"
#include "support/child.h"
#include "tuning/sender.h"

namespace rparticle::editor {
namespace {

using test::Child;
using test::wait_until;

class LiveLink : public Walks {
protected:
    ~LiveLink() override {
        game.reset();
        // So that it removes its socket.
        server_.signal(SIGTERM);
        EXPECT_TRUE(test::eventually([] { return !std::filesystem::exists(test::scratch_folder() / "Xvfb_screen0"); }));
    }

    void start_game(const std::string& address) {
        const std::filesystem::path folder = RPARTICLE_VULKAN_SAMPLE;
        game = std::make_unique<Child>(
            std::vector<std::string>{folder / "vulkan_sample", "--link", address},
            std::vector<std::string>{"DISPLAY=:" + server_.text_after(""), "RPARTICLE_LINK_TOKEN=sesame"}, folder);
    }

    /// How many of the game's pixels have far more red, or green, than anything else. An XWD file ends with them: blue,
    /// green, red and a spare byte.
    static int pixels_of(bool green) {
        const std::string screen = test::load("Xvfb_screen0");
        int count = 0;
        for (size_t at = screen.size() - size_t{4} * 960 * 540; at < screen.size(); at += 4) {
            const auto level = [&](size_t channel) { return static_cast<uint8_t>(screen[at + channel]); };
            count += level(green ? 1 : 2) > 60 + std::max(level(0), level(green ? 2 : 0)) ? 1 : 0;
        }
        return count;
    }

    [[nodiscard]] bool comes_to_say(const QString& label, const QString& words) const {
        return wait_until([&] { return static_cast<QLabel&>(named(label)).text().contains(words); });
    }

    std::unique_ptr<Child> game;

private:
    Child server_{
        {"sh", "-c", "exec Xvfb -displayfd 1 -screen 0 960x540x24 -nolisten tcp -fbdir . -noreset 2>/dev/null"}};
};

TEST_F(LiveLink, edits_show_in_the_games_pixels_and_a_take_plays_with_the_game_closed) {
    start_game("0");
    const std::string address = game->text_after("listening on ");
    open("torch.rparticle", test::load(test::project_file("samples/vulkan/effects/torch.rparticle")));
    show_panel("Link");
    click(middle_of(named("link address")));
    test::type(QString::fromStdString(address) + '\n');
    ASSERT_TRUE(comes_to_say("game state", "a token is needed"));
    click(middle_of(named("link token")));
    test::type("sesame\n");
    ASSERT_TRUE(comes_to_say("game state", "follows your edits"));
    const std::vector<GameStatus>& games = window->workbench().viewport().games();
    ASSERT_TRUE(wait_until([&] { return !games.empty() && games[0].systems.at(0).living > 700; }));
    EXPECT_EQ(games[0].name, "Torch sample");
    EXPECT_TRUE(wait_until([&] { return !games.empty() && games[0].timings.size() == 3; }));
    const int thin = pixels_of(false);
    EXPECT_GT(thin, 1000);

    show_panel("Inspector");
    click(title("systems/sparks"));
    const QPoint size = middle_of(*named("systems/sparks/size").findChild<NumberField*>());
    test::drag(size, size + QPoint(60, 0), 1, [&] {
        EXPECT_TRUE(wait_until([&] { return pixels_of(false) > 3 * thin; })) << written("systems/sparks/size");
    });
    EXPECT_EQ(game->count("was replaced"), 1) << "only numbers were sent";
    press("ctrl+z");
    EXPECT_EQ(pixels_of(true), 0);
    session().set("Colour", {"systems", "sparks", "color"}, literal("[0, 2, 0]"));
    EXPECT_TRUE(wait_until([&] { return pixels_of(true) > 1000 && pixels_of(false) == 0; }));

    link::Sender other({.name = "other", .token = "sesame"});
    other.connect(link::Address::parse(address));
    other.push("torch", std::make_shared<std::string>(
                            test::load(RPARTICLE_VULKAN_SAMPLE "/effects/torch.rpfx").substr(0, 5000)));
    ASSERT_TRUE(wait_until([&] { return other.poll() && other.games()[0].verdict; }));
    EXPECT_TRUE(game->comes_to_say(R"(refused "torch" from other)"));
    const size_t landings = game->count("landed");
    EXPECT_TRUE(wait_until([&] { return game->count("landed") > landings + 3; }));
    EXPECT_GT(pixels_of(true), 1000);

    show_panel("Link");
    look("link idle", 1.5);
    click(middle_of(named("record")));
    EXPECT_TRUE(
        wait_until([&] { return static_cast<QLabel&>(named("take")).text().section(' ', 1, 1).toDouble() >= 2; }));
    test::screenshot(*window, "link");
    game->kill();
    ASSERT_TRUE(comes_to_say("take", "follows a take"));
    EXPECT_TRUE(comes_to_say("game state", "Calling again"));
    EXPECT_TRUE(games.empty());
    const std::filesystem::path file = test::scratch_folder() / "torch.rptake";
    on_file_dialog(file);
    click(middle_of(button("Save…")));
    click(middle_of(button("Put Away")));
    EXPECT_EQ(window->preview().settings().recorded, nullptr);
    on_file_dialog(file);
    click(middle_of(button("Open…")));
    ASSERT_TRUE(comes_to_say("take", "follows a take"));
    // The game carries the torch round an ellipse.
    const Point& at = window->workbench().viewport().frame().effect_position;
    std::set<float> places;
    for (const double seconds : {1.8, 0.3, 1.0}) {
        ASSERT_TRUE(shows_at(seconds, [&] { return living("sparks") > 0 && at[1] > 0; }));
        EXPECT_NEAR(std::hypot(at[0] / 1.6, at[2] / 0.6), 1, 0.01);
        places.insert(at[0]);
    }
    EXPECT_EQ(places.size(), 3);
    look("link take", 1.8);
    session().set("Lifetime", {"systems", "sparks", "lifetime"}, literal("0.1"));
    EXPECT_TRUE(shows_at(1.8, [&] { return living("sparks") > 0 && living("sparks") < 100; }));
    EXPECT_TRUE(places.contains(at[0])) << "an edit plays against the same take";
    session().undo();

    start_game(address);
    EXPECT_TRUE(comes_to_say("game state", "follows your edits"));
    EXPECT_TRUE(wait_until([&] { return game->count("landed") > 3 && pixels_of(true) > 1000; }));
}

}  // namespace
}  // namespace rparticle::editor
