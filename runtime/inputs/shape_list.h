#pragma once

#include <rparticle/rparticle.h>

#include <span>

#include "rpfx/game_inputs.h"

namespace rparticle::runtime {

/// The shapes that the game last listed, and where they were in the lists before. Instances step at moments of their
/// own, so each finds its step's two ends among those, and its next step begins where that one ended.
class ShapeList {
public:
    struct Shape {
        uint64_t id = 0;
        /// All but its centre and reach.
        rpfx::ShapeHeader form{};
        /// The latest first.
        std::array<rp_transform, rpfx::shape_history> places{};
    };

    /// Makes the next list, a shape at a time. They are checked, and in the runtime's space.
    void begin();
    void add(uint64_t id, const rpfx::ShapeHeader& form, const rp_transform& place);

    /// From now on, the host calls the point at `offset` zero.
    void shift(const std::array<double, 3>& offset);

    [[nodiscard]] std::span<const Shape> shapes() const { return {lists_[serial_ % 2].data(), counts_[serial_ % 2]}; }
    /// How many lists there have been.
    [[nodiscard]] uint64_t serial() const { return serial_; }
    /// Changes whenever the shapes do.
    [[nodiscard]] uint64_t version() const { return serial_ + shifts_; }

private:
    [[nodiscard]] const Shape* find_earlier(uint64_t id, size_t likely_index) const;

    std::array<std::array<Shape, rpfx::max_game_shapes>, 2> lists_;
    std::array<size_t, 2> counts_{};
    uint64_t serial_ = 0;
    uint64_t shifts_ = 0;
    uint32_t last_tag_ = 0;
};

}  // namespace rparticle::runtime
