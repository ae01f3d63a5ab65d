// The moment between two steps at which a pool's instances are drawn.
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
    drawn.pose_end = pose_between(instance.from, instance.from, 0, drawn.origin);
    return drawn;
}

void Pool::describe_drawing() const {
    std::ranges::copy(records(), drawn_records_.data());
    for (uint32_t slot = 0; slot < used_slots_ && services_.interpolates; ++slot) {
        if (instances_[slot].generation == 0) continue;
        uint32_t* words = &drawn_records_[size_t{slot} * asset_->record_words()];
        const rpfx::InstanceHeader drawn = drawn_header(slot);
        std::memcpy(words, &drawn, sizeof drawn);
        for (uint32_t i = 0; i < asset_->anchor_count(); ++i) {
            const Anchor& anchor = anchors(slot)[i];
            const rpfx::Pose pose = anchor.is_set ? pose_between(anchor.from, anchor.from, 0, drawn.origin)
                                                  : compose(drawn.pose_end, initial_transform(asset_->anchor(i)));
            std::memcpy(words + asset_->anchor_word(i) + rpfx::words_of<rpfx::Pose>, &pose, sizeof pose);
        }
    }
}

}  // namespace rparticle::runtime
