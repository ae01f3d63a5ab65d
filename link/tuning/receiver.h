// The game's end of tuning.
#pragma once

#include <chrono>
#include <functional>
#include <map>

#include "wire/node.h"

namespace rparticle::link {

/// Whatever plays the effects.
class Target {
public:
    /// One instance that is being recorded.
    struct Subject {
        /// 0 until there is one.
        uint64_t instance = 0;
        /// Of the last sample.
        std::optional<double> seconds;
    };

    struct Times {
        double cpu_seconds = 0;
        double gpu_seconds = 0;
    };

    virtual ~Target() = default;

    /// It must check the bytes, and play on as it was if they are bad.
    virtual rplink::VerdictT replace(const std::string& effect, const std::string& asset) = 0;
    /// Its counts; and what it took in the last frame, which is asked in each.
    virtual rplink::ReportT report(const std::string& effect) = 0;
    virtual Times times(const std::string& effect) = 0;
    /// It chooses the instance if the subject has none. Empty if there is none, or it has gone.
    virtual std::optional<rplink::SampleT> sample(const std::string& effect, Subject& subject) = 0;
};

using Log = std::function<void(const std::string& sentence)>;

/// Serves the peers of a node that are editors.
class Receiver {
public:
    Receiver(Node& node, Target& target, Log log) : node_(node), target_(target), log_(std::move(log)) {}

    void take(const Event& event);
    /// Once a frame: sends the reports and samples that are due.
    void serve();

private:
    using Clock = std::chrono::steady_clock;

    struct Editor {
        /// The last that it pushed, whether or not that was taken.
        std::string asset;
        rplink::WatchT watch;
        Target::Subject subject;
        Clock::time_point reported_at;
        /// Sums since then. A fast game has frames without a step.
        Target::Times spent;
        uint32_t frames = 0;
    };

    void take_push(const Peer& peer, const rplink::PushT& push, const std::string& payload);
    void send_sample(uint64_t peer, Editor& editor);

    Node& node_;
    Target& target_;
    Log log_;
    std::map<uint64_t, Editor> editors_;
    Clock::time_point served_at_ = Clock::now();
    double frame_seconds_ = 0;
};

}  // namespace rparticle::link
