// The glue that takes a link's events out of one system and into another. Each link has the queue of its own index.
#pragma once

#include "document/effect.h"

namespace rparticle {

/// The length of one of its events, in the outbox and in the inbox alike.
uint32_t event_words(const Link& link);

/// The first of a link's rows in its parent's outbox.
uint32_t first_outbox_row(const Effect& effect, size_t link);

/// The rows of all the links that leave a system.
uint32_t outbox_words(const Effect& effect, size_t system);

/// Statements that write `uint births` and `Event e` to the outbox.
std::string sending(const Link& link, uint32_t first_row);

/// Statements that fill in `Event e` from the inbox at `uint event`.
std::string receiving(const Link& link);

}  // namespace rparticle
