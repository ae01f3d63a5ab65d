#include "cpu/radix_sort.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace rparticle::runtime {
namespace {

constexpr size_t most_to_insert = 32;
constexpr uint32_t narrowest_digit = 8;
constexpr uint32_t widest_digit = 11;
/// More entries than this, with their spare, overflow a second-level cache.
constexpr uint32_t most_without_split = 1U << 16;
constexpr uint32_t widest_split = 12;
/// Two cache lines.
constexpr uint32_t entries_fetched_ahead = 16;

uint32_t width_of(size_t value) {
    return static_cast<uint32_t>(std::bit_width(value));
}

void insertion_sort(std::span<Entry> entries) {
    for (size_t i = 1; i < entries.size(); ++i) {
        const Entry entry = entries[i];
        size_t at = i;
        for (; at > 0 && key_of(entries[at - 1]) > key_of(entry); --at) entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

/// Least significant digit first, with the bits shared evenly among the digits.
template <uint32_t... Nth>
std::span<Entry> sort_by_digits(std::span<Entry> entries, Entry* spare, uint32_t bits) {
    constexpr uint32_t digits = sizeof...(Nth);
    constexpr uint32_t most_values = 1U << std::min(widest_digit, (32 + digits - 1) / digits);
    const uint32_t width = (bits + digits - 1) / digits;
    const uint32_t mask = (1U << width) - 1;
    const auto digit_of = [=](Entry entry, uint32_t nth) { return entry >> (32 + nth * width) & mask; };

    std::array<std::array<uint32_t, most_values>, digits> places;
    (std::fill_n(places[Nth].begin(), mask + 1, 0), ...);
    for (const Entry entry : entries) (++places[Nth][digit_of(entry, Nth)], ...);
    const std::array<bool, digits> varies = {(places[Nth][digit_of(entries[0], Nth)] < entries.size())...};
    std::array<uint32_t, digits> sums{};
    for (uint32_t value = 0; value <= mask; ++value) ((sums[Nth] += std::exchange(places[Nth][value], sums[Nth])), ...);

    for (uint32_t nth = 0; nth < digits; ++nth) {
        if (!varies[nth]) continue;
        HWY_UNROLL(4)
        for (const Entry entry : entries) spare[places[nth][digit_of(entry, nth)]++] = entry;
        entries = {std::exchange(spare, entries.data()), entries.size()};
    }
    return entries;
}

/// The keys differ only in their lowest `bits`.
std::span<Entry> sort_by_low_bits(std::span<Entry> entries, Entry* spare, uint32_t bits) {
    if (entries.size() <= most_to_insert) {
        insertion_sort(entries);
        return entries;
    }
    // With few entries, clearing and summing the counts of wide digits would be most of the work.
    const uint32_t width = std::clamp(width_of(entries.size()), narrowest_digit, widest_digit);
    switch ((bits + width - 1) / width) {
        case 0: return entries;
        case 1: return sort_by_digits<0>(entries, spare, bits);
        case 2: return sort_by_digits<0, 1>(entries, spare, bits);
        case 3: return sort_by_digits<0, 1, 2>(entries, spare, bits);
        default: return sort_by_digits<0, 1, 2, 3>(entries, spare, bits);
    }
}

void write_items(std::span<const Entry> entries, uint32_t* items) {
    HWY_UNROLL(4)
    for (const Entry entry : entries) *items++ = item_of(entry);
}

/// How many of a key's top bits pick its bucket: so many that two narrow digits are left, as long as buckets then
/// have from about a hundred entries to a few thousand.
uint32_t split_width(uint32_t count, uint32_t bits) {
    const uint32_t wanted = bits - std::min(bits, 2 * narrowest_digit);
    return std::min({std::clamp(wanted, width_of(count) - 12, width_of(count) - 7), widest_split, bits});
}

/// Only the split goes out to memory. Each bucket is then sorted and written while it is in the cache.
void sort_in_buckets(std::span<const rpfx::Group> groups, const uint32_t* keys, KeyRange range,
                     std::span<Entry> entries, Entry* spare, uint32_t* items) {
    const auto count = static_cast<uint32_t>(entries.size());
    const uint32_t least = range.least;
    const uint32_t bits = width_of(range.most - least);
    const uint32_t low_bits = bits - split_width(count, bits);
    std::array<uint32_t, 1U << widest_split> room{};
    const std::span places(room.data(), ((range.most - least) >> low_bits) + 1);
    each_item_of(groups, [=](uint32_t item) { ++places[(keys[item] - least) >> low_bits]; });
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    each_item_of(groups, [=](uint32_t item) {
        const uint32_t key = keys[item] - least;
        const uint32_t place = places[key >> low_bits]++;
        // There are more buckets than the processor can follow by itself.
        hwy::Prefetch(&entries[std::min(place + entries_fetched_ahead, count - 1)]);
        entries[place] = make_entry(key, item);
    });
    for (uint32_t first = 0; const uint32_t end : places) {
        write_items(sort_by_low_bits(entries.subspan(first, end - first), spare, low_bits), items + first);
        first = end;
    }
}

}  // namespace

std::span<Entry> radix_sort(std::span<Entry> entries, Entry* spare) {
    Entry differences = 0;
    for (const Entry entry : entries) differences |= entry ^ entries[0];
    return sort_by_low_bits(entries, spare, width_of(key_of(differences)));
}

uint32_t sort_items(std::span<const rpfx::Group> groups, const uint32_t* keys, KeyRange range, Entry* entries,
                    Entry* spare, uint32_t* items) {
    uint32_t count = 0;
    for (const rpfx::Group& group : groups) count += group.end_lane() - group.first_lane();
    if (count > most_without_split) {
        sort_in_buckets(groups, keys, range, {entries, count}, spare, items);
    } else {
        Entry* end = entries;
        each_item_of(groups, [&](uint32_t item) { *end++ = make_entry(keys[item] - range.least, item); });
        write_items(sort_by_low_bits({entries, count}, spare, width_of(range.most - range.least)), items);
    }
    return count;
}

}  // namespace rparticle::runtime
