#include "cpu/primitives.h"

#include <bit>
#include <cstring>
#include <utility>

#include "core/ring.h"

namespace rparticle::runtime {
namespace {

using rpfx::Group;
using rpfx::page_lanes;

uint64_t dead_lanes(const Group& group, const uint32_t* marks) {
    const uint64_t in_use = (~uint64_t{0} >> (page_lanes - group.end_lane())) & (~uint64_t{0} << group.first_lane());
    return (marks[0] | uint64_t{marks[1]} << 32) & in_use;
}

class Mover {
public:
    Mover(const rpfx::Ring& ring, uint32_t* particles, uint32_t words)
        : ring_(ring), particles_(particles), words_(words) {}

    /// Moves a group's lanes from `first` up to `end` by `distance` slots.
    void move(const Group& group, uint32_t first, uint32_t end, uint32_t distance, Closing closing) const {
        if (distance == 0 || first == end) return;
        const uint32_t from = (group.page - ring_.first_page) * page_lanes + first;
        const uint32_t to =
            (from + (closing == Closing::TowardsYoung ? distance : ring_.slots - distance)) % ring_.slots;
        // The run may land across two pages. Its leading part goes first, so that nothing is overwritten.
        const uint32_t fits = std::min(end - first, page_lanes - to % page_lanes);
        if (closing == Closing::TowardsOld) copy(from, to, fits);
        if (fits < end - first) copy(from + fits, (to + fits) % ring_.slots, end - first - fits);
        if (closing == Closing::TowardsYoung) copy(from, to, fits);
    }

private:
    void copy(uint32_t from, uint32_t to, uint32_t count) const {
        const uint32_t* source = particles_ + address_of(ring_, from, words_);
        uint32_t* target = particles_ + address_of(ring_, to, words_);
        for (size_t word = 0; word < words_; ++word) {
            std::memmove(target + word * page_lanes, source + word * page_lanes, count * sizeof(uint32_t));
        }
    }

    const rpfx::Ring& ring_;
    uint32_t* particles_;
    uint32_t words_;
};

}  // namespace

uint32_t spawn(rpfx::Ring& ring, uint32_t wanted, uint32_t capacity) {
    const uint32_t granted = std::min(wanted, capacity - std::min(ring.count, capacity));
    ring.dropped += std::min(wanted - granted, ~ring.dropped);
    ring.first_id = ring.born;
    ring.born += granted;
    ring.count += granted;
    return granted;
}

EventQueue::EventQueue(uint32_t* start, uint32_t event_words, uint32_t capacity, uint32_t epoch)
    : header_(*reinterpret_cast<rpfx::QueueHeader*>(start)),
      events_(start + rpfx::words_of<rpfx::QueueHeader>),
      event_words_(event_words),
      capacity_(capacity) {
    if (header_.epoch != epoch) header_ = {.epoch = epoch};
}

void EventQueue::route(const Group& group, const uint32_t* rows) {
    uint32_t any = 0;
    for (uint32_t lane = 0; lane < page_lanes; ++lane) any |= rows[lane];
    for (uint32_t lane = group.first_lane(); lane < group.end_lane() && any != 0; ++lane) {
        if (rows[lane] == 0) continue;
        if (header_.events < capacity_) {
            uint32_t* event = events_ + size_t{header_.events++} * event_words_;
            event[0] = header_.births;
            for (size_t word = 1; word < event_words_; ++word) event[word] = rows[word * page_lanes + lane];
        }
        header_.births += std::min(rows[lane], rpfx::most_births - header_.births);
    }
}

uint32_t EventQueue::deliver() {
    header_.delivered = std::exchange(header_.events, 0);
    return std::exchange(header_.births, 0);
}

void compact(rpfx::Ring& ring, std::span<const Group> groups, const uint32_t* marks, Closing closing,
             uint32_t* particles, uint32_t particle_words) {
    const Mover mover(ring, particles, particle_words);
    const bool downwards = closing == Closing::TowardsYoung;
    uint32_t removed = 0;
    for (size_t i = 0; i < groups.size(); ++i) {
        const size_t index = downwards ? groups.size() - 1 - i : i;
        const Group& group = groups[index];
        uint32_t first = group.first_lane();
        uint32_t end = group.end_lane();
        for (uint64_t dead = dead_lanes(group, marks + 2 * index); dead != 0; ++removed) {
            const uint32_t lane = downwards ? std::bit_width(dead) - 1 : std::countr_zero(dead);
            dead &= ~(uint64_t{1} << lane);
            if (downwards) {
                mover.move(group, lane + 1, end, removed, closing);
                end = lane;
            } else {
                mover.move(group, first, lane, removed, closing);
                first = lane + 1;
            }
        }
        mover.move(group, first, end, removed, closing);
    }
    ring.count -= removed;
    if (downwards) ring.head = slot_of(ring, removed);
}

}  // namespace rparticle::runtime
