// A game and an editor's end of the link, in one process.
#pragma once

#include <rparticle/rparticle_link.h>

#include "runtime/game.h"
#include "support/child.h"
#include "tuning/sender.h"

namespace rparticle::test {

class Linked : public GameTest {
protected:
    ~Linked() override { rp_link_destroy(link_); }

    /// Offers the last asset as "fx".
    void connect() {
        rp_link_desc desc{.struct_size = sizeof desc,
                          .context = context(),
                          .address = "0",
                          .timeout_seconds = 1000,
                          .user = &replacements};
        desc.replaced = [](void* all, rp_asset, int kept_particles) {
            static_cast<std::vector<int>*>(all)->push_back(kept_particles);
        };
        check(rp_link_create(&desc, &link_));
        check(rp_link_offer(link_, "fx", asset));
        sender.connect(link::Address::parse(rp_link_address(link_)));
        sender.push("fx", nullptr);
        poll_until([&] { return game().report.has_value(); });
    }

    void poll_until(const std::function<bool()>& condition) {
        ASSERT_TRUE(eventually([&] {
            check(rp_link_poll(link_));
            sender.poll();
            return condition();
        }));
    }

    rplink::VerdictT push_bytes(std::string bytes, const std::string& name = "fx") {
        sender.push(name, std::make_shared<std::string>(std::move(bytes)));
        poll_until([&] { return sender.is_up_to_date(game()); });
        return game().verdict.value_or(rplink::VerdictT{.problem = "no answer"});
    }

    [[nodiscard]] const link::Sender::Game& game() const { return sender.games().at(0); }

    link::Sender sender{{.name = "test", .timeout_seconds = 1000}};
    /// Whether each kept the particles.
    std::vector<int> replacements;

private:
    rp_link* link_ = nullptr;
};

}  // namespace rparticle::test
