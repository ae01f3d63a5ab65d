#pragma once

#include "inputs/input_words.h"
#include "inputs/shape_list.h"

namespace rparticle::runtime {

/// Hands the game's shapes to one pool, and keeps each instance's place among the lists.
class ShapeFeed {
public:
    [[nodiscard]] bool reserve(const Allocator& allocator, uint32_t slots, InputWords& words);
    [[nodiscard]] uint32_t address() const { return address_; }

    /// For a step that ends some fraction of the way through an advance. In a new `epoch`, the instance starts over.
    void describe_step(const ShapeList& list, uint32_t slot, uint32_t epoch, double fraction, InputWords& words);
    /// With an `epoch` of 0, its next step starts over.
    void end_advance(const ShapeList& list, uint32_t slot, uint32_t epoch);

private:
    /// In lists since the first.
    struct Clock {
        uint32_t epoch = 0;
        uint64_t advanced_to = 0;
        double stepped_to = 0;
    };

    [[nodiscard]] static bool is_remembered(const Clock& clock, const ShapeList& list);
    Clock& current_clock(const ShapeList& list, uint32_t slot, uint32_t epoch);
    void write_shapes(const ShapeList& list, InputWords& words) const;

    Array<Clock> clocks_;
    uint32_t address_ = 0;
    uint32_t shapes_at_ = 0;
    uint64_t written_version_ = 0;
};

}  // namespace rparticle::runtime
