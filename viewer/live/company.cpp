#include "live/company.h"

#include <algorithm>
#include <utility>

namespace rparticle {
namespace {

using link::Letter;
using rplink::CueKind;

constexpr size_t most_guests = 64;
/// With more waiting, a snapshot is the quicker way to catch up.
constexpr size_t most_cues = 512;
constexpr double hitch_seconds = 0.2;
/// The viewers offer to take an instance over in the order of their ids, this far apart.
constexpr std::chrono::seconds turn_to_adopt(2);

}  // namespace

void Company::take(const Letter& letter) {
    const uint64_t member = letter.member;
    if (letter.kind == Letter::Kind::Arrived) {
        others_.insert(member);
        owed_.emplace(member, 0);
    } else if (letter.kind == Letter::Kind::Left) {
        others_.erase(member);
        std::erase_if(asked_, [&](const auto& asked) { return asked.first == member; });
        for (auto& [instance, guest] : guests_) {
            if (guest.owner != member) continue;
            guest.owner = 0;
            guest.since = Clock::now();
        }
    } else if (const rplink::CueT* cue = letter.message->body.AsCue(); cue != nullptr && others_.contains(member)) {
        try {
            take_cue(member, *cue, letter.message->payload);
        } catch (const std::exception& error) {
            drop(member, std::string("its effect cannot be played: ") + error.what());
        }
    }
}

/// An instance's first owner outranks all others, and among those the lowest id does.
bool Company::gives_way(uint64_t instance, uint64_t sender) const {
    const auto found = guests_.find(instance);
    if (found == guests_.end()) return instance != member_ && guests_.size() < most_guests;
    const uint64_t owner = found->second.owner;
    return sender == instance || (owner != instance && (owner != member_ || sender < member_));
}

void Company::take_cue(uint64_t sender, const rplink::CueT& cue, std::string_view payload) {
    const auto found = guests_.find(cue.instance);
    const bool is_from_owner = found != guests_.end() && found->second.owner == sender;
    if (cue.kind == CueKind::Ask) {
        owed_.emplace(sender, cue.instance);
    } else if (cue.kind == CueKind::End) {
        if (is_from_owner || sender == cue.instance) has_changed_ = guests_.erase(cue.instance) > 0 || has_changed_;
    } else if (cue.kind == CueKind::Introduce) {
        asked_.erase({sender, cue.instance});
        if (!gives_way(cue.instance, sender)) return;
        Guest fresh{.owner = sender};
        fresh.cues.push_back(fresh.reader.read(host_, cue, payload));
        if (found != guests_.end()) fresh.take = std::move(found->second.take);
        guests_[cue.instance] = std::move(fresh);
    } else if (!is_from_owner || found->second.cues.size() == most_cues || asked_.contains({sender, cue.instance})) {
        if (gives_way(cue.instance, sender)) ask(sender, cue.instance);
    } else {
        std::deque<Cue>& cues = found->second.cues;
        Cue next = found->second.reader.read(host_, cue, payload);
        if (next.kind == CueKind::Restart) cues.clear();
        // The first is left as it is, or a slow viewer would never get to it.
        if (next.kind == CueKind::Play && cues.size() > 1 && cues.back().kind == CueKind::Play &&
            cues.back().plan == next.plan)
            cues.pop_back();
        cues.push_back(std::move(next));
    }
}

bool Company::play(const Take* own, const Billing& billing, Clock::time_point deadline) {
    dismiss_stand_ins(own, billing);
    if (own != nullptr) tell(member_, own_writer_, *own, billing);
    if (own == nullptr && std::exchange(own_writer_, std::nullopt)) send(0, bare_cue(member_, CueKind::End));
    const auto rank = std::distance(others_.begin(), others_.lower_bound(member_));
    for (auto entry = guests_.begin(); entry != guests_.end();) {
        auto& [instance, guest] = *entry;
        try {
            follow(instance, guest, deadline);
            if (guest.owner == 0 && guest.cues.empty() && Clock::now() - guest.since >= rank * turn_to_adopt)
                guest.owner = member_;
            if (guest.owner == member_) lead(instance, guest, deadline);
            ++entry;
        } catch (const std::exception& error) {
            drop(guest.owner, std::string("its effect cannot be played: ") + error.what());
            entry = guests_.erase(entry);
            has_changed_ = true;
        }
    }
    owed_.clear();
    return std::exchange(has_changed_, false);
}

/// A viewer that is started again replaces the instance that it left behind.
void Company::dismiss_stand_ins(const Take* own, const Billing& billing) {
    const auto is_replaced = [&](const auto& entry) {
        const CueReader& stand_in = entry.second.reader;
        const auto replaces = [&](const auto& other) {
            const CueReader& reader = other.second.reader;
            return other.second.owner == other.first && stand_in.shows(reader.billing().label, reader.plan().place);
        };
        return entry.second.owner != entry.first &&
               ((own != nullptr && stand_in.shows(billing.label, own->plan().place)) ||
                std::ranges::any_of(guests_, replaces));
    };
    for (const auto& entry : guests_) {
        if (entry.second.owner == member_ && is_replaced(entry)) send(0, bare_cue(entry.first, CueKind::End));
    }
    has_changed_ = std::erase_if(guests_, is_replaced) > 0 || has_changed_;
}

void Company::follow(uint64_t instance, Guest& guest, Clock::time_point deadline) {
    for (; !guest.cues.empty(); guest.cues.pop_front()) {
        Cue& cue = guest.cues.front();
        has_changed_ = true;
        if (cue.kind != CueKind::Play) {
            start_over(guest, cue);
            cue.kind = CueKind::Play;
        } else if (guest.take->plan() != cue.plan && !guest.take->retune(cue.plan)) {
            // The owner's pool may have had more room to spare than this one.
            guest.cues.clear();
            if (others_.contains(guest.owner)) ask(guest.owner, instance);
            return;
        }
        if (!guest.take->play_until(cue.moment, cue.seconds, deadline)) return;
        guest.take->set_hidden(false);
    }
}

void Company::start_over(Guest& guest, const Cue& cue) {
    if (!guest.take || !guest.take->restart(cue.plan))
        guest.take = std::make_unique<Take>(gpu_, host_, cue.plan, guest.take.get());
    guest.take->set_hidden(true);
    // If it does not fit, the take plays its way there.
    if (cue.kind == CueKind::Introduce) guest.take->restore(cue.snapshot, cue.moment, cue.seconds);
}

void Company::ask(uint64_t member, uint64_t instance) {
    if (asked_.size() < most_cues && asked_.emplace(member, instance).second)
        send(member, bare_cue(instance, CueKind::Ask));
}

void Company::lead(uint64_t instance, Guest& guest, Clock::time_point deadline) {
    const Billing& billing = guest.reader.billing();
    const Clock::time_point last = std::exchange(guest.since, Clock::now());
    double seconds = guest.take->seconds() +
                     billing.speed * std::min(std::chrono::duration<double>(guest.since - last).count(), hitch_seconds);
    if (billing.loop_seconds > 0 && seconds > billing.loop_seconds && guest.take->restart(guest.take->plan()))
        seconds = 0;
    seconds = std::max(seconds, 0.0);
    if (!guest.take->is_past(seconds)) guest.take->play_until(seconds, deadline);
    has_changed_ = true;
    tell(instance, guest.writer, *guest.take, billing);
}

void Company::tell(uint64_t instance, std::optional<CueWriter>& writer, const Take& take, const Billing& billing) {
    if (others_.empty()) return writer.reset();
    const bool is_first = !writer;
    if (std::optional<link::Message> news = (writer ? *writer : writer.emplace(instance)).news(take, billing))
        send(0, std::move(*news));
    for (const uint64_t member : others_) {
        if (!is_first && (owed_.contains({member, 0}) || owed_.contains({member, instance})))
            send(member, writer->introduction(take));
    }
}

bool Company::is_behind() const {
    return std::ranges::any_of(guests_, [](const auto& entry) { return !entry.second.cues.empty(); });
}

bool Company::keeps_time() const {
    return std::ranges::any_of(
        guests_, [&](const auto& entry) { return entry.second.owner == 0 || entry.second.owner == member_; });
}

void Company::send(uint64_t member, link::Message message) {
    letters_.push_back({Letter::Kind::Message, member, std::make_shared<link::Message>(std::move(message))});
}

void Company::drop(uint64_t member, const std::string& reason) {
    others_.erase(member);
    letters_.push_back({Letter::Kind::Left, member, std::make_shared<link::Message>(rplink::ByeT{.reason = reason})});
}

}  // namespace rparticle
