#pragma once

#include <deque>
#include <set>

#include "live/cues.h"
#include "scene/circle.h"

namespace rparticle {

/// A viewer's share in a scene: it tells the others of its own take, plays theirs, and takes over those whose owner has
/// left.
class Company {
public:
    Company(const Gpu& gpu, const Host& host, uint64_t member) : gpu_(gpu), host_(host), member_(member) {}

    void take(const link::Letter& letter);
    /// Once in each round, after the viewer's own take has been played, and before that is given another plan. Null if
    /// there is none. Returns whether what is shown has changed.
    bool play(const Take* own, const Billing& billing, Clock::time_point deadline);
    [[nodiscard]] std::vector<link::Letter> take_letters() { return std::exchange(letters_, {}); }

    /// Whether it has cues left, and whether it needs more rounds even if no letter comes.
    [[nodiscard]] bool is_behind() const;
    [[nodiscard]] bool keeps_time() const;

private:
    struct Guest {
        /// 0 for none. It is this viewer once that has taken it over, and then there is a writer.
        uint64_t owner = 0;
        CueReader reader;
        std::deque<Cue> cues;
        std::unique_ptr<Take> take;
        std::optional<CueWriter> writer;
        /// When its owner left, or when it was last played here as its owner.
        Clock::time_point since;
    };

    void take_cue(uint64_t sender, const rplink::CueT& cue, std::string_view payload);
    [[nodiscard]] bool gives_way(uint64_t instance, uint64_t sender) const;
    void dismiss_stand_ins(const Take* own, const Billing& billing);
    void follow(uint64_t instance, Guest& guest, Clock::time_point deadline);
    void start_over(Guest& guest, const Cue& cue);
    void ask(uint64_t member, uint64_t instance);
    void lead(uint64_t instance, Guest& guest, Clock::time_point deadline);
    void tell(uint64_t instance, std::optional<CueWriter>& writer, const Take& take, const Billing& billing);
    void send(uint64_t member, link::Message message);
    void drop(uint64_t member, const std::string& reason);

    const Gpu& gpu_;
    const Host& host_;
    uint64_t member_;
    std::set<uint64_t> others_;
    std::optional<CueWriter> own_writer_;
    /// By the member that first owned each.
    std::map<uint64_t, Guest> guests_;
    /// Members and instances: introductions that are owed, where instance 0 is all of them, and those that were asked
    /// for.
    std::set<std::pair<uint64_t, uint64_t>> owed_;
    std::set<std::pair<uint64_t, uint64_t>> asked_;
    std::vector<link::Letter> letters_;
    bool has_changed_ = false;
};

}  // namespace rparticle
