#include "inputs/shape_feed.h"

#include <cmath>

namespace rparticle::runtime {
namespace {

using rpfx::words_of;

constexpr uint32_t oldest_list = rpfx::shape_history - 1;
/// Its square is still a float.
constexpr double endless = 1e18;

float lists_ago(const ShapeList& list, double moment) {
    return static_cast<float>(std::clamp<double>(static_cast<double>(list.serial()) - moment, 0, oldest_list));
}

void write_shape(const ShapeList::Shape& shape, uint32_t poses, uint32_t at, InputWords& words) {
    rpfx::ShapeHeader header = shape.form;
    for (size_t axis = 0; axis < 3; ++axis) header.centre[axis] = static_cast<float>(shape.places[0].position[axis]);
    const double extent = std::hypot(double{header.core[0]}, header.core[1], header.core[2]) + header.radius;
    double reach = header.is_plane != 0 ? endless : 0;
    for (uint32_t i = 0; i < poses; ++i) {
        const rp_transform& place = shape.places[std::min(i, oldest_list)];
        rpfx::Pose pose{.scale = place.scale};
        for (size_t axis = 0; axis < 3; ++axis)
            pose.position[axis] = static_cast<float>(place.position[axis] - header.centre[axis]);
        std::ranges::copy(place.rotation, pose.rotation.begin());
        words.write(at + words_of<rpfx::ShapeHeader> + i * words_of<rpfx::Pose>, pose);
        // A shape's own skin grows with its scale.
        reach = std::max(reach, std::hypot(double{pose.position[0]}, pose.position[1], pose.position[2]) +
                                    (1.001 * extent + 1e-4) * pose.scale);
    }
    header.reach = static_cast<float>(std::min(reach, endless));
    words.write(at, header);
}

}  // namespace

bool ShapeFeed::reserve(const Allocator& allocator, uint32_t slots, InputWords& words) {
    address_ = words.reserve(words_of<rpfx::ShapeListHeader> + uint64_t{slots} * words_of<rpfx::ShapeClock>);
    shapes_at_ = words.reserve(rpfx::most_shape_words);
    return clocks_.grow(allocator, slots);
}

bool ShapeFeed::is_remembered(const Clock& clock, const ShapeList& list) {
    return clock.epoch != 0 && list.serial() - clock.advanced_to <= oldest_list;
}

ShapeFeed::Clock& ShapeFeed::current_clock(const ShapeList& list, uint32_t slot, uint32_t epoch) {
    Clock& clock = clocks_[slot];
    if (clock.epoch != epoch || !is_remembered(clock, list))
        clock = {epoch, list.serial(), static_cast<double>(list.serial())};
    return clock;
}

/// With only as many poses as some instance can still ask for. Clocks never go back.
void ShapeFeed::write_shapes(const ShapeList& list, InputWords& words) const {
    float oldest = 0;
    for (const Clock& clock : clocks_) {
        if (is_remembered(clock, list)) oldest = std::max(oldest, lists_ago(list, clock.stepped_to));
    }
    const uint32_t poses = static_cast<uint32_t>(oldest) + 2;
    const rpfx::ShapeListHeader header{static_cast<uint32_t>(list.shapes().size()),
                                       words_of<rpfx::ShapeHeader> + poses * words_of<rpfx::Pose>, shapes_at_};
    words.write(address_, header);
    for (uint32_t i = 0; i < header.count; ++i)
        write_shape(list.shapes()[i], poses, shapes_at_ + i * header.stride, words);
}

void ShapeFeed::describe_step(const ShapeList& list, uint32_t slot, uint32_t epoch, double fraction,
                              InputWords& words) {
    Clock& clock = current_clock(list, slot, epoch);
    if (std::exchange(written_version_, list.version()) != list.version()) write_shapes(list, words);
    const double start = clock.stepped_to;
    clock.stepped_to = static_cast<double>(clock.advanced_to) +
                       static_cast<double>(list.serial() - clock.advanced_to) * std::clamp(fraction, 0.0, 1.0);
    words.write(address_ + words_of<rpfx::ShapeListHeader> + slot * words_of<rpfx::ShapeClock>,
                rpfx::ShapeClock{lists_ago(list, start), lists_ago(list, clock.stepped_to)});
}

void ShapeFeed::end_advance(const ShapeList& list, uint32_t slot, uint32_t epoch) {
    current_clock(list, slot, epoch).advanced_to = list.serial();
}

}  // namespace rparticle::runtime
