#include "cpu/radix_sort.h"

#include <array>
#include <numeric>
#include <utility>

namespace rparticle::runtime {
namespace {

void insertion_sort(std::span<uint64_t> entries) {
    for (size_t i = 1; i < entries.size(); ++i) {
        const uint64_t entry = entries[i];
        size_t at = i;
        for (; at > 0 && entries[at - 1] >> 32 > entry >> 32; --at) entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

template <uint32_t Bits>
std::span<uint64_t> sort_by_digits(std::span<uint64_t> entries, uint64_t* spare) {
    constexpr uint32_t digits = (32 + Bits - 1) / Bits;
    const auto digit_of = [](uint64_t entry, uint32_t nth) { return entry >> (32 + nth * Bits) & ((1U << Bits) - 1); };
    std::array<std::array<uint32_t, 1U << Bits>, digits> counts{};
    for (const uint64_t entry : entries) {
        [&]<uint32_t... Nth>(std::integer_sequence<uint32_t, Nth...>) {
            (++counts[Nth][digit_of(entry, Nth)], ...);
        }(std::make_integer_sequence<uint32_t, digits>{});
    }
    for (uint32_t nth = 0; nth < digits; ++nth) {
        auto& places = counts[nth];
        if (places[digit_of(entries[0], nth)] == entries.size()) continue;
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (const uint64_t entry : entries) spare[places[digit_of(entry, nth)]++] = entry;
        entries = {std::exchange(spare, entries.data()), entries.size()};
    }
    return entries;
}

}  // namespace

std::span<uint64_t> radix_sort(std::span<uint64_t> entries, uint64_t* spare) {
    // With few entries, clearing and summing the counts is most of the work.
    if (entries.size() > 2048) return sort_by_digits<11>(entries, spare);
    if (entries.size() > 48) return sort_by_digits<8>(entries, spare);
    insertion_sort(entries);
    return entries;
}

}  // namespace rparticle::runtime
