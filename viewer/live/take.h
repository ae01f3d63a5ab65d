#pragma once

#include "live/program.h"
#include "live/recorded_take.h"
#include "live/stopwatch.h"
#include "stage/player.h"

namespace rparticle {

/// All that decides what is seen at a given time.
struct Plan {
    std::shared_ptr<const Program> program;
    bool on_gpu = false;
    uint32_t seed = 0;
    bool moves = false;
    std::map<std::string, std::array<float, 4>> parameters;
    std::vector<SentMessage> messages;
    std::shared_ptr<const RecordedTake> recorded;
    Point place{};

    bool operator==(const Plan&) const = default;
};

/// One run through an effect, in a pool of its own. It starts out hidden. The host must interpolate.
class Take {
public:
    /// The runtime draws a moment between its last two steps: `lag` after the earlier.
    struct Moment {
        uint64_t steps = 0;
        double lag = 0;

        bool operator==(const Moment&) const = default;
    };

    /// All of its state but the moment.
    struct Snapshot {
        std::string bytes;
        size_t messages_sent = 0;
    };

    /// It shares the textures of `other`, if there is one and it has the same.
    Take(const Gpu& gpu, const Host& host, Plan plan, const Take* other);

    /// Goes on with other numbers. False if more than numbers differ.
    bool retune(const Plan& plan);
    /// Starts over. False if the plan needs another pool.
    bool restart(const Plan& plan);
    void set_hidden(bool hidden) const;

    /// Plays towards a time, and says whether it got there before the deadline. It always makes some headway.
    bool play_until(double seconds, Clock::time_point deadline);
    /// The same, for the moment at which another take of the plan showed that time.
    bool play_until(Moment wanted, double seconds, Clock::time_point deadline);
    [[nodiscard]] Moment moment() const { return now_; }
    /// It changes each time that any take starts over.
    [[nodiscard]] uint64_t run() const { return run_; }
    [[nodiscard]] Snapshot snapshot() const;
    /// Of another take with the same plan. One that has more particles than this has room for changes nothing.
    void restore(const Snapshot& snapshot, Moment moment, double seconds);
    [[nodiscard]] bool is_past(double seconds) const;
    /// The moment that is drawn; negative during the prewarm.
    [[nodiscard]] double seconds() const { return seconds_; }
    [[nodiscard]] const Plan& plan() const { return plan_; }
    /// Whether it has followed that plan from the start.
    [[nodiscard]] bool is_exact() const { return is_exact_; }

    [[nodiscard]] Point position() const;
    [[nodiscard]] std::vector<SystemStatus> statuses(bool with_bounds) const;
    [[nodiscard]] Particles particles(uint32_t system) const;
    [[nodiscard]] ScriptStatus script_status() const;
    /// Whether an event is its own, and from no more than that long ago.
    [[nodiscard]] bool has_just_raised(const rp_event& event, double seconds) const;

private:
    [[nodiscard]] Moment moment_of(double seconds) const;
    [[nodiscard]] RecordedTake::Stance stance_at(double seconds) const;
    bool take_over(const Plan& plan);
    /// For the step that ends then.
    void set_parameters(double seconds);
    void send_messages();
    void start();
    void advance(double by, double moved_to);
    void take_steps(uint64_t count);
    void record(const std::function<void(VkCommandBuffer)>& work) const;

    const Host& host_;
    Plan plan_;
    Stopwatch stopwatch_;
    Cleanups cleanups_;
    rp_pool pool_{};
    rp_instance instance_{};
    double step_;
    uint32_t prewarm_steps_ = 0;
    Moment now_;
    double seconds_ = 0;
    bool is_exact_ = true;
    /// What it last set. To set them again would undo what the script has done.
    std::map<std::string, std::vector<float>> given_;
    size_t messages_sent_ = 0;
    uint32_t teleports_ = 0;
    uint64_t run_ = 0;
};

}  // namespace rparticle
