// The CPU's radix sorts, on keys of every spread and number, against std::stable_sort.
#include "cpu/radix_sort.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>

namespace rparticle::runtime {
namespace {

using rpfx::page_lanes;

/// Either side of where the sort changes its method or the width of its digits.
constexpr std::array counts = {0U, 1U, 2U, 32U, 33U, 255U, 256U, 512U, 1023U, 1024U, 9000U, 65536U, 65537U, 140000U};

class RadixSort : public testing::Test {
protected:
    /// Pages are full or in part use, and the lanes that are not hold keys from anywhere.
    void check(uint32_t count, const std::function<uint32_t()>& next_key) {
        std::vector<rpfx::Group> groups;
        for (uint32_t left = count; left > 0;) {
            const uint32_t first = below(4) == 0 ? below(page_lanes) : 0;
            const uint32_t lanes = std::min({left, page_lanes - first, 1 + below(4 * page_lanes)});
            groups.push_back({.lanes = first | (first + lanes) << 8});
            left -= lanes;
        }
        std::vector<uint32_t> keys(groups.size() * page_lanes);
        std::ranges::generate(keys, std::ref(random));
        std::vector<Entry> entries;
        KeyRange range{UINT32_MAX, 0};
        each_item_of(groups, [&](uint32_t item) {
            keys[item] = next_key();
            range = {std::min(range.least, keys[item]), std::max(range.most, keys[item])};
            entries.push_back(make_entry(keys[item], item));
        });
        ASSERT_EQ(entries.size(), count);

        std::vector<Entry> expected = entries;
        std::ranges::stable_sort(expected, {}, key_of);
        std::vector<Entry> spare(count);
        EXPECT_TRUE(std::ranges::equal(radix_sort(entries, spare.data()), expected)) << count;
        for (const KeyRange given : {range, KeyRange{}}) {
            std::vector<uint32_t> items(count);
            EXPECT_EQ(sort_items(groups, keys.data(), given, entries.data(), spare.data(), items.data()), count);
            EXPECT_TRUE(std::ranges::equal(items, expected, {}, {}, item_of)) << count << " from " << given.least;
        }
    }

    uint32_t below(uint64_t limit) { return static_cast<uint32_t>(random() % limit); }

    std::mt19937 random;
};

TEST_F(RadixSort, keys_of_any_width_are_sorted_stably) {
    for (const uint32_t bits : {0, 1, 5, 8, 9, 11, 12, 16, 17, 22, 23, 24, 25, 28, 31, 32}) {
        SCOPED_TRACE(std::to_string(bits) + " bits");
        const uint64_t spread = uint64_t{1} << bits;
        // Across the middle, where even the top bit differs, and against the top.
        for (const uint64_t least : {(uint64_t{1} << 31) - spread / 2, (uint64_t{1} << 32) - spread}) {
            for (const uint32_t count : counts)
                check(count, [&] { return static_cast<uint32_t>(least + below(spread)); });
        }
    }
}

TEST_F(RadixSort, strays_leave_nearly_all_in_one_bucket) {
    for (const uint32_t count : counts)
        check(count, [&] { return below(500) == 0 ? below(1ULL << 32) : 70000 + below(3000); });
}

TEST_F(RadixSort, digits_that_all_keys_share_change_nothing) {
    for (const uint32_t varying : {0xFF000000U, 0x80000001U, 0x00FF00FFU, 0x003FF800U}) {
        for (const uint32_t count : counts) check(count, [&] { return 0x12345678U ^ (below(1ULL << 32) & varying); });
    }
}

TEST_F(RadixSort, the_widest_split_takes_more_than_a_million) {
    check(1'100'000, [&] { return below(1ULL << 32); });
}

}  // namespace
}  // namespace rparticle::runtime
