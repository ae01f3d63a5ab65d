#include "core/game_events.h"

#include "core/context.h"

namespace rparticle::runtime {

bool GameEvents::allocate(const Asset& asset, uint32_t slots, const Allocator& allocator) {
    // Each signal can be given in each step, and a frame has few.
    size_t each = asset.script() == nullptr ? 0 : 16 + size_t{2} * size_of(asset.script()->signals());
    for (uint32_t i = 0; i < asset.queue_count(); ++i)
        each += is_for_game(asset.queue(i)) ? asset.queue(i).capacity() : 0;
    return waiting_.grow(allocator, each * slots);
}

void GameEvents::add(const Asset& asset, uint32_t queue, uint32_t slot, const InstanceStamp& stamp,
                     const uint32_t* words) {
    rpfx::QueueHeader header{};
    std::memcpy(&header, words, sizeof header);
    if (header.epoch != stamp.epoch) return;
    // What a lost device leaves behind can be anything.
    const auto kept = std::min<size_t>({header.events, asset.queue(queue).capacity(), waiting_.size() - count_});
    lost_ += std::max<size_t>(header.births, kept) - kept;
    for (size_t i = 0; i < kept; ++i) {
        Waiting& next = push();
        next = {.origin = stamp.origin, .generation = stamp.generation, .slot = slot, .index = queue};
        std::memcpy(&next.event, words + rpfx::words_of<rpfx::QueueHeader> + i * rpfx::words_of<rpfx::GameEvent>,
                    sizeof next.event);
        const uint32_t steps_since = static_cast<uint32_t>(stamp.steps) - next.event.steps + 1;
        const int64_t played = static_cast<int64_t>(stamp.steps - steps_since) - stamp.played_from;
        next.seconds = static_cast<double>(played) * asset.root().step() + next.event.delay;
    }
}

void GameEvents::add(rp_event_kind kind, uint32_t index, uint32_t slot, const InstanceStamp& stamp, double step,
                     const rpfx::SignalWords& signal) {
    if (count_ == waiting_.size()) {
        ++lost_;
        return;
    }
    const double seconds = static_cast<double>(static_cast<int64_t>(stamp.steps) - 1 - stamp.played_from) * step;
    push() = {{.position = signal.position},
              stamp.origin,
              seconds,
              stamp.generation,
              slot,
              index,
              kind,
              signal.distance,
              signal.volume,
              signal.pitch};
}

std::optional<rp_event> GameEvents::take(const Asset& asset, uint32_t pool_index, const Services& services) {
    if (count_ == 0) return std::nullopt;
    const Waiting& oldest = waiting_[first_];
    first_ = (first_ + 1) % waiting_.size();
    --count_;
    rp_event told{.particle = oldest.event.particle,
                  .instance = make_instance(oldest.generation, pool_index, oldest.slot),
                  .seconds = oldest.seconds,
                  .kind = oldest.kind,
                  .sound = -1,
                  .volume = oldest.volume,
                  .pitch = oldest.pitch,
                  .distance = services.space.length_out(oldest.distance)};
    if (oldest.kind == RP_EVENT_PARTICLE) {
        told.name = text_of(asset.queue(oldest.index).name());
    } else if (oldest.kind == RP_EVENT_LOOP) {
        told.name = state_name(asset, oldest.index);
    } else {
        const rpfx::Signal& signal = *asset.script()->signals()->Get(oldest.index);
        told.name = text_of(signal.name());
        told.sound = signal.sound();
    }
    std::ranges::copy(services.place_out(oldest.origin, oldest.event.position), told.position);
    std::ranges::copy(services.space.vector_out(oldest.event.velocity.data()), told.velocity);
    std::ranges::copy(services.space.direction_out(oldest.event.normal.data()), told.normal);
    return told;
}

}  // namespace rparticle::runtime

using namespace rparticle::runtime;

rp_result rp_context_take_events(rp_context* context, rp_event* events, uint32_t capacity, uint32_t* count) {
    RP_TRY(require(context, count, "count"));
    if (capacity > 0) RP_TRY(require_sized(context, events, "events"));
    *count = 0;
    context->pools.visit([&](Pool& pool) {
        while (*count < capacity) {
            const std::optional<rp_event> event = pool.events.take(pool.asset(), pool.index, context->services);
            if (!event) break;
            write_nth_sized(*event, events, (*count)++);
        }
    });
    return RP_OK;
}
