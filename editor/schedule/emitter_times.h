// When an emitter runs, as far as its text tells.
#pragma once

#include "model/catalog.h"

namespace rparticle::editor {

struct EmitterTimes {
    /// What a property typically comes to; infinite for "forever".
    struct Number {
        double value = 0;
        /// Only then can a drag replace it without losing anything.
        bool is_constant = true;
    };
    struct Burst {
        Number time;
        Number count;
        Number times;
        Number interval;
    };

    NodeRef node;
    Number delay;
    Number duration;
    bool streams = false;
    bool is_outro = false;
    /// What `delay` counts from. Empty for an outro that waits until the effect is stopped.
    std::optional<double> origin;
    std::vector<Burst> bursts;

    [[nodiscard]] double start() const { return origin.value_or(0) + delay.value; }
};

/// Of the emitters that need no trigger, in the file's order.
std::vector<EmitterTimes> emitter_times(const Json& root, const Catalog& catalog);

/// Empty if it has none.
std::optional<double> effect_duration(const Json& root);

}  // namespace rparticle::editor
