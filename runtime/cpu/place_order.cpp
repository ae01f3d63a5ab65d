#include "cpu/place_order.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "cpu/radix_sort.h"

namespace rparticle::runtime {
namespace {

using rpfx::page_lanes;

constexpr uint32_t bits_an_axis = 7;
constexpr float last_cell = (1U << bits_an_axis) - 1;

/// With two zeros between each bit and the next.
uint32_t spread(uint32_t cell) {
    cell = (cell | cell << 8) & 0x00F00F;
    cell = (cell | cell << 4) & 0x0C30C3;
    return (cell | cell << 2) & 0x249249;
}

float coordinate(const Places& places, Entry entry, size_t axis) {
    const size_t page = places.groups[item_of(entry) / page_lanes].page;
    return std::bit_cast<float>(
        places.particles[(page * places.particle_words + axis) * page_lanes + item_of(entry) % page_lanes]);
}

}  // namespace

std::span<Entry> sort_by_place(const Places& places, std::span<Entry> entries, Entry* spare) {
    // A NaN loses each of these comparisons, and ends in the first cell.
    std::array<float, 3> lowest{};
    float side = 0;
    for (size_t axis = 0; axis < 3; ++axis) {
        lowest[axis] = std::numeric_limits<float>::max();
        float highest = -lowest[axis];
        for (const Entry entry : entries) {
            lowest[axis] = std::min(lowest[axis], coordinate(places, entry, axis));
            highest = std::max(highest, coordinate(places, entry, axis));
        }
        side = std::max(side, highest - lowest[axis]);
    }
    if (side == 0) return entries;

    const float cells_a_metre = last_cell / side;
    uint32_t nth_instance = 0;
    uint32_t instance = places.groups[item_of(entries[0]) / page_lanes].instance;
    for (Entry& entry : entries) {
        const uint32_t own = places.groups[item_of(entry) / page_lanes].instance;
        nth_instance += own != instance ? 1 : 0;
        instance = own;
        uint32_t key = nth_instance << 3 * bits_an_axis;
        for (size_t axis = 0; axis < 3; ++axis) {
            const float cell = std::max(0.0F, (coordinate(places, entry, axis) - lowest[axis]) * cells_a_metre);
            key |= spread(static_cast<uint32_t>(std::min(cell, last_cell))) << axis;
        }
        entry = make_entry(key, item_of(entry));
    }
    return radix_sort(entries, spare);
}

}  // namespace rparticle::runtime
