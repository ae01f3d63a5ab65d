// Highway compiles this file once for each instruction set. In all of it a NaN loses every comparison, and is left out.
#include "cpu/range_meter.h"

#include <atomic>
#include <bit>
#include <limits>

#include "core/ring.h"

#ifndef RPARTICLE_CPU_RANGE_METER_ONCE
#define RPARTICLE_CPU_RANGE_METER_ONCE
namespace rparticle::runtime {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

/// Calls `change(ranges)`, while no other thread does.
template <class Change>
void change_ranges(const Ranging& ranging, uint32_t instance, Change change) {
    rpfx::Ranges& ranges = ranging.ranges[instance];
    while (ranging.is_shared && std::atomic_ref(ranges.lock).exchange(1, std::memory_order_acquire) != 0) {
    }
    change(ranges);
    if (ranging.is_shared) std::atomic_ref(ranges.lock).store(0, std::memory_order_release);
}

}  // namespace
}  // namespace rparticle::runtime
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/range_meter.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "rpfx/arithmetic-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rparticle::runtime::HWY_NAMESPACE {
namespace {

using namespace rpfx::HWY_NAMESPACE;
using rpfx::page_lanes;

HWY_INLINE Floats kept(const RangeMeter& meter, size_t index) {
    return as_float(hn::Load(du, meter.extremes[index].data()));
}

void flush(RangeMeter& meter) {
    if (meter.instance == RangeMeter::no_instance) return;
    const size_t count = meter.ranging.count();
    change_ranges(
        meter.ranging, std::exchange(meter.instance, RangeMeter::no_instance), [&](rpfx::Ranges& ranges) HWY_ATTR {
            for (size_t i = 0; i < count; ++i) {
                ranges.lowest[i] = std::min(ranges.lowest[i], hn::GetLane(hn::MinOfLanes(df, kept(meter, i))));
                ranges.highest[i] = std::max(ranges.highest[i], hn::GetLane(hn::MaxOfLanes(df, kept(meter, 6 + i))));
            }
            if (meter.ranging.peak_word != 0)
                ranges.peak = std::max(ranges.peak, hn::GetLane(hn::MaxOfLanes(du, words(kept(meter, 12)))));
        });
}

HWY_INLINE void take(Floats value, Floats& lowest, Floats& highest) {
    lowest = hn::Min(value, lowest);
    highest = hn::Max(value, highest);
}

/// Calls `visit(at, unused)` for each vector of the groups' pages, with all bits set in the lanes that are not in use.
template <class Visit>
HWY_INLINE void each_vector(const Ranging& ranging, std::span<const rpfx::Group> groups, uint32_t word, Visit visit) {
    const uint32_t* row = ranging.particles + size_t{word} * page_lanes;
    const size_t page_words = size_t{ranging.particle_words} * page_lanes;
    for (const rpfx::Group& group : groups) {
        const uint32_t* at = row + group.page * page_words;
        if (group.lanes == page_lanes << 8) {
            HWY_UNROLL(4)
            for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) visit(at + lane, hn::Zero(du));
            continue;
        }
        const Words last = hn::Set(du, group.end_lane() - group.first_lane() - 1);
        Words nth = hn::Sub(hn::Iota(du, 0), hn::Set(du, group.first_lane()));
        for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) {
            visit(at + lane, words(hn::Lt(last, nth)));
            nth = hn::Add(nth, hn::Set(du, static_cast<uint32_t>(hn::Lanes(du))));
        }
    }
}

/// Three rows from `word` on, for groups of one instance. SVE's vectors cannot be in arrays.
void widen_triple(RangeMeter& meter, std::span<const rpfx::Group> groups, uint32_t word, size_t index, bool is_new) {
    const auto start = [&](size_t nth) HWY_ATTR {
        return is_new ? hn::Set(df, nth < 6 ? infinity : -infinity) : kept(meter, index + nth);
    };
    // NOLINTNEXTLINE(readability-isolate-declaration)
    Floats x0 = start(0), y0 = start(1), z0 = start(2), x1 = start(6), y1 = start(7), z1 = start(8);
    each_vector(meter.ranging, groups, word, [&](const uint32_t* at, Words unused) HWY_ATTR {
        const auto row = [&](size_t nth)
                             HWY_ATTR { return as_float(hn::Or(hn::Load(du, at + nth * page_lanes), unused)); };
        take(row(0), x0, x1);
        take(row(1), y0, y1);
        take(row(2), z0, z1);
    });
    const auto keep = [&](size_t nth, auto... vectors)
                          HWY_ATTR { (hn::Store(words(vectors), du, meter.extremes[index + nth++].data()), ...); };
    keep(0, x0, y0, z0);
    keep(6, x1, y1, z1);
}

void widen_peak(RangeMeter& meter, std::span<const rpfx::Group> groups, bool is_new) {
    Words peak = is_new ? hn::Zero(du) : words(kept(meter, 12));
    each_vector(meter.ranging, groups, meter.ranging.peak_word, [&](const uint32_t* at, Words unused) HWY_ATTR {
        peak = hn::Max(peak, hn::AndNot(unused, hn::Load(du, at)));
    });
    hn::Store(peak, du, meter.extremes[12].data());
}

void widen(void* user, uint32_t first, uint32_t end) {
    RangeMeter& meter = *static_cast<RangeMeter*>(user);
    const rpfx::Group* groups = meter.ranging.groups;
    for (uint32_t stop = first; first < end; first = stop) {
        const uint32_t instance = groups[first].instance;
        while (stop < end && groups[stop].instance == instance) ++stop;
        const bool is_new = instance != meter.instance;
        if (is_new) flush(meter);
        meter.instance = instance;
        const std::span own(groups + first, groups + stop);
        widen_triple(meter, own, 0, 0, is_new);
        if (meter.ranging.motion_word != 0) widen_triple(meter, own, meter.ranging.motion_word, 3, is_new);
        if (meter.ranging.peak_word != 0) widen_peak(meter, own, is_new);
    }
}

}  // namespace

RangeMeasures own_range_measures() {
    return {&widen, &flush};
}

}  // namespace rparticle::runtime::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rparticle::runtime {

HWY_EXPORT(own_range_measures);

RangeMeasures choose_range_measures() {
    return HWY_DYNAMIC_DISPATCH(own_range_measures)();
}

rpfx::Ranges empty_ranges(const Ranging& ranging) {
    rpfx::Ranges ranges{.stamp = ranging.stamp};
    std::fill_n(ranges.lowest.begin(), ranging.count(), infinity);
    std::fill_n(ranges.highest.begin(), ranging.count(), -infinity);
    return ranges;
}

void widen_by_lane(const Ranging& ranging, const rpfx::Group& group, uint32_t lane) {
    const uint32_t* first = ranging.particles + size_t{group.page} * ranging.particle_words * rpfx::page_lanes + lane;
    const auto word = [&](size_t index) { return first[index * rpfx::page_lanes]; };
    change_ranges(ranging, group.instance, [&](rpfx::Ranges& ranges) {
        for (size_t i = 0; i < ranging.count(); ++i) {
            const auto value = std::bit_cast<float>(word(i < 3 ? i : ranging.motion_word + i - 3));
            ranges.lowest[i] = value < ranges.lowest[i] ? value : ranges.lowest[i];
            ranges.highest[i] = value > ranges.highest[i] ? value : ranges.highest[i];
        }
        if (ranging.peak_word != 0) ranges.peak = std::max(ranges.peak, word(ranging.peak_word));
    });
}

}  // namespace rparticle::runtime
#endif
