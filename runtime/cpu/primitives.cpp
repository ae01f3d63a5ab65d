#include "cpu/primitives.h"

#include <algorithm>
#include <utility>

namespace rparticle::runtime {

using rpfx::Group;
using rpfx::page_lanes;

uint32_t spawn(rpfx::Ring& ring, uint32_t wanted, uint32_t brood, uint32_t capacity) {
    const uint32_t births = std::min(wanted, (capacity - std::min(ring.count, capacity)) / brood);
    const uint32_t granted = births * brood;
    ring.dropped += std::min(wanted - births, ~ring.dropped / brood) * brood;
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

}  // namespace rparticle::runtime
