// The moment between two steps at which a pool's instances are drawn, and which of them are.
#include <cstring>

#include "core/pool.h"

namespace rparticle::runtime {

rpfx::InstanceHeader Pool::drawn_header(uint32_t slot) const {
    rpfx::InstanceHeader drawn = header(slot);
    const Instance& instance = instances_[slot];
    if (!services_.interpolates || instance.steps == 0) return drawn;
    const double step = asset_->root().step();
    const auto seconds = static_cast<float>(std::clamp(instance.lag, 0.0, step));
    drawn.rewind = static_cast<float>(step) - seconds;
    drawn.time_end =
        seconds < drawn.restart ? drawn.time_start + seconds : drawn.loop_start + (seconds - drawn.restart);
    drawn.outro_end -= drawn.rewind;
    // What is attached to the game's objects must not trail behind them.
    drawn.pose_end = pose_at(instance.is_owed ? instance.to : instance.from, instance.origin);
    return drawn;
}

void Pool::describe_drawing() const {
    std::ranges::copy(records(), drawn_records_.data());
    const auto drawn_record = [&](uint32_t slot) { return &drawn_records_[size_t{slot} * asset_->record_words()]; };
    each_instance([&](uint32_t slot, const Instance& instance) {
        if (!services_.interpolates) return;
        const rpfx::InstanceHeader drawn = drawn_header(slot);
        std::memcpy(drawn_record(slot), &drawn, sizeof drawn);
        for (uint32_t i = 0; i < asset_->anchor_count(); ++i) {
            const Anchor& anchor = anchors(slot)[i];
            const rpfx::Pose pose = anchor.is_set ? pose_at(instance.is_owed ? anchor.to : anchor.from, instance.origin)
                                                  : compose(drawn.pose_end, initial_transform(asset_->anchor(i)));
            std::memcpy(drawn_record(slot) + asset_->anchor_word(i) + rpfx::words_of<rpfx::Pose>, &pose, sizeof pose);
        }
    });

    const bool has_boxes = wants_bounds() && backend() == RP_BACKEND_CPU;
    if (has_boxes && std::exchange(bounds_are_stale, false)) simulation->measure();
    if (!services_.cameras.cull()) return;
    each_instance([&](uint32_t slot, const Instance&) {
        const bool is_too_far = lod && lod->hide_distance > 0 && distance_of(slot) >= lod->hide_distance;
        if (is_too_far || (has_boxes && !services_.cameras.can_see(simulation->bounds(slot).box, header(slot).origin)))
            drawn_record(slot)[0] |= rpfx::instance_culled;
    });
}

bool Pool::is_drawn(uint32_t slot) const {
    const uint32_t flags = drawn_records_[size_t{slot} * asset_->record_words()];
    return (flags & (rpfx::instance_alive | rpfx::instance_culled)) == rpfx::instance_alive;
}

}  // namespace rparticle::runtime
