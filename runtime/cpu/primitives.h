// The CPU's versions of the operations that cross particles.
#pragma once

#include <span>

#include "rpfx/binding.h"

namespace rparticle::runtime {

/// Adds as many of the wanted births as fit to the young end of the ring, and returns how many did.
uint32_t spawn(rpfx::Ring& ring, uint32_t wanted, uint32_t capacity);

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

/// Which way survivors move to close the gaps. The particles on that side of the pass stay where they are.
enum class Closing : uint8_t { TowardsYoung, TowardsOld };

/// Removes the marked particles from one instance's pages, keeping birth order. `marks` has two words a group.
void compact(rpfx::Ring& ring, std::span<const rpfx::Group> groups, const uint32_t* marks, Closing closing,
             uint32_t* particles, uint32_t particle_words);

}  // namespace rparticle::runtime
