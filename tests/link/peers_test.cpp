// A game in a process of its own, and peers that behave well and badly.
#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <deque>

#include "cli/program.h"
#include "support/child.h"
#include "targets/asset_writer.h"
#include "tuning/sender.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;

const std::string with_token = "RPARTICLE_LINK_TOKEN=sesame";

/// A connection to the test's game that says what it is given, and never reads.
class RawPeer {
public:
    RawPeer(const std::string& address, const std::string& bytes)
        : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
        const sockaddr_in place{AF_INET, htons(link::Address::parse(address).port), {htonl(INADDR_LOOPBACK)}};
        EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&place), sizeof place), 0);
        EXPECT_EQ(send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL), bytes.size());
    }
    RawPeer(const RawPeer&) = delete;
    RawPeer& operator=(const RawPeer&) = delete;
    ~RawPeer() { close(socket_); }

private:
    int socket_;
};

std::string greeting(const std::string& name, rplink::Role role = rplink::Role::Editor) {
    return link::preamble() + link::encode(rplink::HelloT{.name = name, .token = "sesame", .role = role});
}

class Peers : public testing::Test {
protected:
    Peers() {
        save("fx.rparticle", std::string(fountain()));
        save("fx.rpfx", write_asset(build(fountain()).asset));
        start_game("0");
        address = game->text_after("listening on ");
        editor.connect(link::Address::parse(address));
        editor.push("fx", std::make_shared<std::string>(load("fx.rpfx")));
    }

    void start_game(const std::string& where) {
        game = std::make_unique<Child>(std::vector<std::string>{RPARTICLE_LINKED_GAME, "fx.rpfx", where},
                                       std::vector{with_token});
    }

    /// The editor stays on the line meanwhile.
    bool until(const std::function<bool()>& condition) {
        return eventually([&] {
            editor.poll();
            return condition();
        });
    }
    bool is_linked() {
        return until([&] { return editor.is_up_to_date(editor.games()[0]) && editor.games()[0].report; });
    }
    void expect_said(const std::string& words) {
        EXPECT_TRUE(until([&] { return game->count(words) > 0; })) << words << " in " << game->log();
    }
    void expect_editor_told(const std::string& words) {
        EXPECT_TRUE(until([&] { return editor.games()[0].problem.find(words) != std::string::npos; }))
            << editor.games()[0].problem;
    }

    const std::shared_ptr<const std::string> thinner =
        std::make_shared<std::string>(write_asset(build(fountain(50)).asset));
    std::unique_ptr<Child> game;
    std::string address;
    link::Sender editor{{.name = "editor", .token = "sesame", .timeout_seconds = 3}};
};

TEST_F(Peers, each_that_misbehaves_is_dropped_with_the_reason_while_the_rest_carry_on) {
    ASSERT_TRUE(is_linked());
    const uint64_t connection = editor.games()[0].peer;
    const std::string push = link::encode({rplink::PushT{.effect = "fx"}, std::string(1000, 'x')});
    const std::vector<std::pair<std::string, std::string>> faults = {
        {"", "it has not answered for 3 s"},
        {greeting("half") + push.substr(0, 500), "it stopped in the middle of a message for 3 s"},
        {"GET / HTTP/1.1\r\n\r\n", "it is not an rparticle link"},
        {link::preamble(9), "it speaks version 9 of the link, not version 1"},
        {link::preamble() + push, "it did not start with one greeting"},
        {link::preamble() + link::encode(rplink::HelloT{.token = "sesam"}), "the token is wrong"},
        {link::preamble() + link::encode(rplink::HelloT()), "a token is needed"},
        {greeting("huge") + std::string(8, '\x7f'), "and the limit is 1048576"},
        {greeting("viewer", rplink::Role::Viewer), "only an editor can call it"},
        {greeting("patch") + link::encode(rplink::PushT{.effect = "fx", .pieces = {{0, 5}}}),
         "does not fit its last asset"},
        {greeting("two\nlines") + link::encode(rplink::CutT()), "dropped two lines at 127.0.0.1"}};
    std::deque<RawPeer> peers;
    for (const auto& [bytes, reason] : faults) peers.emplace_back(address, bytes);
    for (const auto& [bytes, reason] : faults) expect_said(reason);

    peers.emplace_back(address, greeting("cut") + push.substr(0, 500));
    expect_said("cut at 127.0.0.1");
    peers.pop_back();
    expect_said("it went away in the middle of a message");

    editor.push("fx", thinner);
    EXPECT_TRUE(is_linked());
    EXPECT_EQ(editor.games()[0].peer, connection);
    EXPECT_EQ(game->count(R"("fx" was replaced by editor)"), 1);
}

TEST_F(Peers, a_game_that_stalls_or_is_killed_is_dropped_and_gets_the_effect_when_it_is_back) {
    ASSERT_TRUE(is_linked());
    game->signal(SIGSTOP);
    // More than the sockets hold, which must not hold the editor up.
    editor.push("fx", std::make_shared<std::string>(size_t{40} << 20, 'x'));
    expect_editor_told("it has not answered for 3 s");
    editor.push("fx", thinner);
    game->signal(SIGCONT);
    EXPECT_TRUE(is_linked());
    expect_said("was replaced");

    game->kill();
    expect_editor_told("it went away");
    expect_editor_told("nothing listens there");
    start_game(address);
    EXPECT_TRUE(is_linked());
    expect_said("was replaced");
}

TEST_F(Peers, a_script_pushes_to_several_games_and_hears_of_each_failure) {
    const Child other({RPARTICLE_LINKED_GAME, "fx.rpfx", "0"});
    const std::string both = "--to " + address + " --to " + other.text_after("listening on ");
    const Outcome first = run("push fx.rparticle " + both, with_token);
    EXPECT_EQ(first.status, 0) << first.err;
    EXPECT_THAT(first.out, HasSubstr(address + R"(: test game has replaced "fx")"));
    EXPECT_TRUE(other.comes_to_say("was replaced by rparticle push"));
    save("less.rparticle", std::string(fountain(690)));
    EXPECT_THAT(run("push less.rparticle --as fx " + both, with_token).out,
                HasSubstr(R"(has the new numbers of "fx")"));

    const Outcome wrong = run("push fx.rpfx " + both, "RPARTICLE_LINK_TOKEN=guess");
    EXPECT_EQ(wrong.status, 1);
    EXPECT_THAT(wrong.err, HasSubstr(address + R"(: it hung up, saying "the token is wrong")"));
    EXPECT_THAT(wrong.out, HasSubstr("has replaced"));
    EXPECT_THAT(run("push less.rparticle --to " + address, with_token).err,
                HasSubstr(R"(no effect "less"; it has "fx")"));
    EXPECT_EQ(run("push fx.rpfx --to 1:2:x/").status, 2);

    game->kill();
    EXPECT_THAT(run("push fx.rpfx --to " + address, with_token).err, HasSubstr("nothing listens there"));
    const Child patient({RPARTICLE_PROGRAM, "push", "fx.rpfx", "--wait", "100", "--to", address}, {with_token});
    start_game(address);
    EXPECT_TRUE(patient.comes_to_say("test game has"));
}

}  // namespace
}  // namespace rparticle::test
