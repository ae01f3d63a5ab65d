#include "cpu/sorting.h"

#include <cmath>

#include "cpu/depth_keys.h"
#include "cpu/radix_sort.h"
#include "rpfx/drawing.h"

namespace rparticle::runtime {
namespace {

using rpfx::OrderRow;
using rpfx::page_lanes;
using rpfx::SortKind;

/// Where a key belongs. Even in a list that is not quite sorted, a larger key never comes out earlier.
size_t find_gap(std::span<const Entry> entries, uint32_t key) {
    size_t low = 0;
    for (size_t high = entries.size(); low < high;) {
        const size_t middle = (low + high) / 2;
        if (key_of(entries[middle]) <= key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/// One pass of Batcher's odd-even merge sort. None leaves the list in worse order than it found it.
void run_network_pass(std::span<Entry> entries, uint32_t turn) {
    if (entries.size() < 2) return;
    const auto stages = static_cast<uint32_t>(std::bit_width(entries.size() - 1));
    uint32_t stage = 0;
    for (turn %= stages * (stages + 1) / 2; turn > stage; ++stage) turn -= stage + 1;
    const size_t run = size_t{1} << stage;
    const size_t reach = run >> turn;
    for (size_t first = reach % run; first + reach < entries.size(); first += 2 * reach) {
        if ((first ^ (first + reach)) >= 2 * run) continue;
        for (size_t low = first, end = std::min(first + reach, entries.size() - reach); low < end; ++low) {
            if (key_of(entries[low]) > key_of(entries[low + reach])) std::swap(entries[low], entries[low + reach]);
        }
    }
}

/// Ids rise by one or more from each particle to the next, which leaves few places to look.
std::optional<uint32_t> find_id(const Crowd& crowd, uint32_t id_word, uint32_t first_item, uint32_t count,
                                uint32_t id) {
    const uint32_t oldest = crowd.word(first_item, id_word);
    const uint32_t wanted = id - oldest;
    const uint32_t span = crowd.word(first_item + count - 1, id_word) - oldest;
    if (wanted > span) return std::nullopt;
    uint32_t low = count - 1 - std::min(span - wanted, count - 1);
    for (uint32_t high = std::min(wanted, count - 1); low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (crowd.word(first_item + middle, id_word) - oldest < wanted) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return crowd.word(first_item + low, id_word) == id ? std::optional(first_item + low) : std::nullopt;
}

uint32_t way_between(const Crowd& crowd, uint32_t from, uint32_t to) {
    constexpr float longest = 1 << 24;
    float squared = 0;
    for (uint32_t axis = 0; axis < 3; ++axis) {
        const float way = std::bit_cast<float>(crowd.word(to, axis)) - std::bit_cast<float>(crowd.word(from, axis));
        squared += way * way;
    }
    const float units = std::sqrt(squared) * rpfx::way_units_per_metre;
    return static_cast<uint32_t>(std::lround(units < longest ? units : longest));
}

void write_strips(const Crowd& crowd, std::span<const Entry> entries, uint32_t* list, uint32_t stride) {
    const auto row = [&](OrderRow name) {
        return list + rpfx::order_header_words + size_t{stride} * static_cast<size_t>(name);
    };
    const auto strip_of = [&](Entry entry) { return make_entry(key_of(entry), crowd.instance(item_of(entry))); };
    for (uint32_t first = 0, end = 0; first < entries.size(); first = end) {
        while (end < entries.size() && strip_of(entries[end]) == strip_of(entries[first])) ++end;
        uint32_t way = 0;
        for (uint32_t at = first; at < end; ++at) {
            if (at > first) way += way_between(crowd, item_of(entries[at - 1]), item_of(entries[at]));
            row(OrderRow::First)[at] = first;
            row(OrderRow::Last)[at] = end - 1;
            row(OrderRow::Way)[at] = way;
            row(OrderRow::Entries)[item_of(entries[at])] = at;
        }
    }
}

}  // namespace

bool CpuSort::allocate(const Pool& pool, const rpfx::Sort& sort, uint32_t row_words, SortScratch& scratch) {
    const Allocator& allocator = pool.services().allocator;
    if (sort.kind() == SortKind::Birth) return true;
    return scratch.keys.grow(allocator, row_words) && scratch.entries.grow(allocator, row_words) &&
           scratch.spare.grow(allocator, row_words) &&
           (sort.kind() != SortKind::Incremental ||
            (remembered_.grow(allocator, row_words) && seen_.grow(allocator, pool.slots())));
}

uint32_t CpuSort::run(const rpfx::Sort& sort, const Crowd& crowd, const Sight& sight, SortScratch& scratch,
                      uint32_t* list, uint32_t stride) {
    uint32_t* items = list + rpfx::order_header_words;
    uint32_t count = 0;
    if (sort.kind() == SortKind::Birth) {
        crowd.each_item([&](uint32_t item) { items[count++] = item; });
    } else if (sort.kind() == SortKind::Strips) {
        crowd.each_item(
            [&](uint32_t item) { scratch.entries[count++] = make_entry(crowd.word(item, sort.key_word()), item); });
        const std::span<Entry> entries = radix_sort({scratch.entries.data(), count}, scratch.spare.data());
        std::ranges::transform(entries, items, item_of);
        write_strips(crowd, entries, list, stride);
    } else if (sort.kind() == SortKind::Incremental) {
        find_depth_keys(crowd, sort, sight, scratch.keys.data());
        const std::span<Entry> entries = carry_on(sort, crowd, scratch);
        std::ranges::transform(entries, items, item_of);
        count = static_cast<uint32_t>(entries.size());
    } else {
        const KeyRange range = find_depth_keys(crowd, sort, sight, scratch.keys.data());
        count =
            sort_items(crowd.groups, scratch.keys.data(), range, scratch.entries.data(), scratch.spare.data(), items);
    }
    list[rpfx::order_count] = count;
    list[rpfx::order_row_words] = stride;
    return count;
}

std::span<Entry> CpuSort::find_survivors(const rpfx::Sort& sort, const Crowd& crowd, const uint32_t* keys) {
    for (Seen& seen : seen_) seen.first_item = ~0U;
    for (auto index = static_cast<uint32_t>(crowd.groups.size()); index-- > 0;)
        seen_[crowd.groups[index].instance].first_item = index * page_lanes + crowd.groups[index].first_lane();
    size_t count = 0;
    for (const Entry entry : std::span(remembered_.data(), remembered_count_)) {
        const Seen& seen = seen_[key_of(entry)];
        const rpfx::Ring& ring = crowd.view.rings[key_of(entry)];
        if (seen.first_item == ~0U || seen.epoch != ring.epoch) continue;
        if (const auto item = find_id(crowd, sort.key_word(), seen.first_item, ring.count, item_of(entry)))
            remembered_[count++] = make_entry(keys[*item], *item);
    }
    return {remembered_.data(), count};
}

/// Survivors keep their places from the last frame, and newborns are sorted exactly and go straight to theirs.
std::span<Entry> CpuSort::carry_on(const rpfx::Sort& sort, const Crowd& crowd, SortScratch& scratch) {
    const std::span<Entry> survivors = find_survivors(sort, crowd, scratch.keys.data());
    size_t count = 0;
    crowd.each_item([&](uint32_t item) {
        const Seen& seen = seen_[crowd.instance(item)];
        const rpfx::Ring& ring = crowd.view.rings[crowd.instance(item)];
        if (seen.epoch != ring.epoch || crowd.word(item, sort.key_word()) - seen.born < ring.born - seen.born)
            scratch.entries[count++] = make_entry(scratch.keys[item], item);
    });
    const std::span<Entry> newborns = radix_sort({scratch.entries.data(), count}, scratch.spare.data());

    // Only a damaged asset, whose ids repeat, can have more.
    const std::span<Entry> kept = survivors.first(std::min(survivors.size(), crowd.groups.size() * page_lanes - count));
    const std::span<Entry> merged(
        newborns.data() == scratch.spare.data() ? scratch.entries.data() : scratch.spare.data(), kept.size() + count);
    auto end = merged.begin();
    size_t taken = 0;
    for (const Entry newborn : newborns) {
        for (const size_t gap = find_gap(kept, key_of(newborn)); taken < gap; ++taken) *end++ = kept[taken];
        *end++ = newborn;
    }
    std::ranges::copy(kept.subspan(taken), end);
    for (uint32_t pass = 0; pass < sort.passes(); ++pass) run_network_pass(merged, turn_++);

    remembered_count_ = merged.size();
    std::ranges::transform(merged, remembered_.data(), [&](Entry entry) {
        return make_entry(crowd.instance(item_of(entry)), crowd.word(item_of(entry), sort.key_word()));
    });
    // All of an instance that was culled are newborns when it comes back.
    for (uint32_t slot = 0; slot < crowd.pool.used_slots(); ++slot)
        seen_[slot] = {seen_[slot].first_item == ~0U ? 0 : crowd.view.rings[slot].epoch, crowd.view.rings[slot].born};
    return merged;
}

uint32_t list_rows(const rpfx::Sort& sort) {
    return sort.kind() == SortKind::Strips ? static_cast<uint32_t>(OrderRow::Entries) + 1 : 1;
}

uint64_t cpu_sort_bytes(const rpfx::System& system) {
    uint64_t for_each_item = 0;
    bool needs_scratch = false;
    for (uint32_t i = 0; i < size_of(system.sorts()); ++i) {
        const rpfx::Sort& sort = *system.sorts()->Get(i);
        for_each_item +=
            list_rows(sort) * sizeof(uint32_t) + (sort.kind() == SortKind::Incremental ? sizeof(Entry) : 0);
        needs_scratch = needs_scratch || sort.kind() != SortKind::Birth;
    }
    if (needs_scratch) for_each_item += sizeof(uint32_t) + 2 * sizeof(Entry);
    return for_each_item * rpfx::ring_pages(system.reserved()) * page_lanes;
}

}  // namespace rparticle::runtime
