// Highway compiles this file once for each instruction set.
#include "cpu/compaction.h"

#include <bit>

#include "core/ring.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/compaction.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "rpfx/arithmetic-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rparticle::runtime::HWY_NAMESPACE {
namespace {

using namespace rpfx::HWY_NAMESPACE;
using rpfx::page_lanes;

/// Moves the survivors of a page, a vector at a time. Those of one vector land in two at most: one that has been
/// partly filled already, and a fresh one, whose other lanes have been read and may be overwritten.
template <bool TowardsYoung>
void move_page(const Compaction& compaction, const rpfx::Group& group, uint64_t living) {
    const rpfx::Ring ring = compaction.rings[group.instance];
    const auto lanes = static_cast<uint32_t>(hn::Lanes(du));
    const uint32_t words = compaction.particle_words;
    uint32_t* const particles = compaction.particles;
    const auto wrapped = [&](uint32_t slot) { return slot >= ring.slots ? slot - ring.slots : slot; };
    const auto vector_at = [&](uint32_t slot) { return particles + address_of(ring, slot & ~(lanes - 1), words); };
    const uint32_t page_slot = (group.page - ring.first_page) * page_lanes;
    // The edge of what has been filled.
    uint32_t edge = wrapped(TowardsYoung ? page_slot + group.end_lane() + compaction.removed
                                         : page_slot + group.first_lane() + ring.slots - compaction.removed);
    for (uint32_t done = 0; done < page_lanes; done += lanes) {
        const uint32_t lane = TowardsYoung ? page_lanes - lanes - done : done;
        const uint64_t bits = living >> lane & ((uint64_t{1} << lanes) - 1);
        if (bits == 0) continue;
        const auto count = static_cast<uint32_t>(hwy::PopCount(bits));
        const uint32_t first = TowardsYoung ? wrapped(edge + ring.slots - count) : edge;
        const uint32_t last = wrapped(first + count - 1);
        edge = TowardsYoung ? first : wrapped(last + 1);

        const Words order = hn::And(hn::Sub(hn::Iota(du, 0), hn::Set(du, first)), hn::Set(du, lanes - 1));
        const Words closed =
            hn::Compress(hn::Iota(du, 0), hn::LoadMaskBits(du, reinterpret_cast<const uint8_t*>(&bits)));
        const auto sources = hn::IndicesFromVec(du, hn::TableLookupLanes(closed, hn::IndicesFromVec(du, order)));
        const auto is_kept =
            TowardsYoung ? hn::Not(hn::FirstN(du, (last & (lanes - 1)) + 1)) : hn::FirstN(du, first & (lanes - 1));
        const uint32_t* from = vector_at(page_slot + lane);
        uint32_t* partial = vector_at(TowardsYoung ? last : first);
        uint32_t* fresh = vector_at(TowardsYoung ? first : last);
        for (size_t row = 0; row < size_t{words} * page_lanes; row += page_lanes) {
            const Words moved = hn::TableLookupLanes(hn::Load(du, from + row), sources);
            const Words kept = hn::Load(du, partial + row);
            hn::Store(moved, du, fresh + row);
            hn::Store(hn::IfThenElse(is_kept, kept, moved), du, partial + row);
        }
    }
}

template <bool TowardsYoung>
void close_gaps(Compaction& compaction, std::span<const rpfx::Group> groups, const uint32_t* marks) {
    for (size_t i = 0; i < groups.size(); ++i) {
        const size_t index = TowardsYoung ? groups.size() - 1 - i : i;
        const uint64_t marked = marks[2 * index] | uint64_t{marks[2 * index + 1]} << 32;
        if ((marked | compaction.removed) == 0) continue;
        const rpfx::Group& group = groups[index];
        if (group.instance != compaction.instance) compaction.finish_instance();
        compaction.instance = group.instance;
        const uint64_t dead = marked & lanes_in_use(group);
        const uint64_t living = ~marked & lanes_in_use(group);
        // Mostly the dead are all beyond the living.
        const bool has_gap = TowardsYoung ? std::countr_zero(living) < static_cast<int>(std::bit_width(dead))
                                          : std::countr_zero(dead) < static_cast<int>(std::bit_width(living));
        if (living != 0 && (has_gap || compaction.removed > 0)) {
            move_page<TowardsYoung>(compaction, group, living);
            ++compaction.moved_pages;
        }
        compaction.removed += static_cast<uint32_t>(hwy::PopCount(dead));
    }
}

void compact(Compaction& compaction, std::span<const rpfx::Group> groups, const uint32_t* marks) {
    (compaction.closing == Closing::TowardsYoung ? close_gaps<true> : close_gaps<false>)(compaction, groups, marks);
}

}  // namespace

Compactor own_compactor() {
    return &compact;
}

}  // namespace rparticle::runtime::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rparticle::runtime {

HWY_EXPORT(own_compactor);

Compactor choose_compactor() {
    return HWY_DYNAMIC_DISPATCH(own_compactor)();
}

}  // namespace rparticle::runtime
#endif
