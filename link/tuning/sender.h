// The editor's end of tuning.
#pragma once

#include <functional>

#include "wire/node.h"

namespace rparticle::link {

/// Keeps some games up to date with one effect, also those that start or restart later.
class Sender {
public:
    struct Game {
        Address address;
        /// As it calls itself.
        std::string name;
        /// 0 while it is not connected, and then `problem` says why, unless the first call is still under way.
        uint64_t peer = 0;
        std::string problem;
        /// Of the last push, once it has been answered.
        std::optional<rplink::VerdictT> verdict;
        std::optional<rplink::ReportT> report;
        /// What it was last sent, and as which effect. Only one push is under way at a time.
        std::shared_ptr<const std::string> asset;
        std::string effect;
        bool awaits_verdict = false;
    };

    explicit Sender(Node::Settings settings) : node_(std::move(settings)) {}

    /// Throws as Node::dial() does.
    void connect(const Address& address);
    void disconnect(const Address& address);
    [[nodiscard]] const std::vector<Game>& games() const { return games_; }

    /// Of several, a busy game gets only the last. A null asset only chooses the effect to hear of.
    /// Throws std::length_error for one that is too large.
    void push(const std::string& effect, std::shared_ptr<const std::string> asset);
    [[nodiscard]] bool is_up_to_date(const Game& game) const;

    /// Of the effect's newest instance, or without any, the next.
    void start_recording(const Address& address);
    void stop_recording();
    [[nodiscard]] bool is_recording() const { return recorded_peer_ != 0; }
    /// Those of the last recording.
    [[nodiscard]] const rplink::TakeT& take() const { return take_; }

    /// Returns whether anything has happened.
    bool poll();

private:
    void take_event(Game& game, const Event& event);
    void take_sample(const rplink::SampleT& sample);
    void send_watch(const Game& game);
    void send_asset(Game& game);

    Node node_;
    std::vector<Game> games_;
    std::string effect_;
    std::shared_ptr<const std::string> asset_;
    uint64_t recorded_peer_ = 0;
    uint32_t takes_ = 0;
    rplink::TakeT take_;
    size_t take_bytes_ = 0;
};

}  // namespace rparticle::link
