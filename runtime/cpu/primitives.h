// The CPU's way to spawn particles and to route events.
#pragma once

#include "rpfx/binding.h"

namespace rparticle::runtime {

/// Adds as many of the wanted births as fit to the young end of the ring, and returns how many did.
uint32_t spawn(rpfx::Ring& ring, uint32_t wanted, uint32_t brood, uint32_t capacity);

/// One instance's queue in the inbox.
class EventQueue {
public:
    /// It is emptied if it is left from another epoch.
    EventQueue(uint32_t* start, uint32_t event_words, uint32_t capacity, uint32_t epoch);

    /// Adds the events of a group. `rows` is the first of theirs in the outbox.
    void route(const rpfx::Group& group, const uint32_t* rows);
    /// Hands the waiting events to a pass, and returns how many births they ask for.
    uint32_t deliver();

private:
    rpfx::QueueHeader& header_;
    uint32_t* events_;
    uint32_t event_words_;
    uint32_t capacity_;
};

}  // namespace rparticle::runtime
