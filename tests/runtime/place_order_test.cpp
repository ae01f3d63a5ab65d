#include "cpu/place_order.h"

#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <random>

namespace rparticle::runtime {
namespace {

using rpfx::page_lanes;

/// Two instances of 32 pages each, scattered over the same square metre.
class PlaceOrder : public testing::Test {
protected:
    static constexpr uint32_t pages = 64;
    static constexpr uint32_t count = pages * page_lanes;

    PlaceOrder() {
        std::mt19937 random(count);
        std::uniform_real_distribution<float> place;
        for (uint32_t page = 0; page < pages; ++page)
            groups_.push_back({page / 32, pages - 1 - page, page_lanes << 8, 0});
        for (uint32_t item = 0; item < count; ++item) {
            coordinate(item, 0) = std::bit_cast<uint32_t>(place(random));
            coordinate(item, 2) = std::bit_cast<uint32_t>(place(random));
        }
    }

    uint32_t& coordinate(uint32_t item, size_t axis) {
        return particles_[(size_t{groups_[item / page_lanes].page} * 3 + axis) * page_lanes + item % page_lanes];
    }

    std::vector<uint32_t> sorted_items() {
        std::vector<Entry> entries(count);
        std::vector<Entry> spare(count);
        for (uint32_t item = 0; item < count; ++item) entries[item] = make_entry(0, item);
        std::vector<uint32_t> items;
        for (const Entry entry : sort_by_place({groups_, particles_.data(), 3}, entries, spare.data()))
            items.push_back(item_of(entry));
        return items;
    }

private:
    std::vector<rpfx::Group> groups_;
    std::vector<uint32_t> particles_ = std::vector<uint32_t>(size_t{3} * count);
};

TEST_F(PlaceOrder, brings_neighbours_together_within_each_instance) {
    const std::vector<uint32_t> items = sorted_items();
    EXPECT_TRUE(std::ranges::is_partitioned(items, [](uint32_t item) { return item < count / 2; }));
    double way = 0;
    for (size_t i = 1; i < count; ++i) {
        const auto apart = [&](size_t axis) {
            return std::bit_cast<float>(coordinate(items[i], axis)) -
                   std::bit_cast<float>(coordinate(items[i - 1], axis));
        };
        way += std::hypot(apart(0), apart(2));
    }
    // At random they would be 0.52 apart, and on a grid 0.022.
    EXPECT_LT(way / count, 0.04);
}

TEST_F(PlaceOrder, loses_no_particle_whatever_its_position) {
    for (uint32_t item = 0; const float odd : {NAN, 3e38F, -3e38F, INFINITY, -INFINITY}) {
        coordinate(item++, 1) = std::bit_cast<uint32_t>(odd);
        std::vector<uint32_t> items = sorted_items();
        std::ranges::sort(items);
        EXPECT_EQ(std::ranges::adjacent_find(items), items.end());
        EXPECT_EQ(items.size(), count);
        EXPECT_EQ(items.back(), count - 1);
    }
}

}  // namespace
}  // namespace rparticle::runtime
