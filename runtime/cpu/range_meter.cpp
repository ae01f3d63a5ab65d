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
    rpfx::Ranges found;
    for (size_t i = 0; i < 6; ++i) {
        found.lowest[i] = hn::GetLane(hn::MinOfLanes(df, kept(meter, i)));
        found.highest[i] = hn::GetLane(hn::MaxOfLanes(df, kept(meter, 6 + i)));
    }
    found.peak = hn::GetLane(hn::MaxOfLanes(du, words(kept(meter, 12))));
    change_ranges(meter.ranging, std::exchange(meter.instance, RangeMeter::no_instance), [&](rpfx::Ranges& ranges) {
        for (size_t i = 0; i < 6; ++i) {
            ranges.lowest[i] = std::min(ranges.lowest[i], found.lowest[i]);
            ranges.highest[i] = std::max(ranges.highest[i], found.highest[i]);
        }
        ranges.peak = std::max(ranges.peak, found.peak);
    });
}

HWY_INLINE void take(Floats value, Floats& lowest, Floats& highest) {
    lowest = hn::Min(value, lowest);
    highest = hn::Max(value, highest);
}

/// For groups of one instance. The extremes are single variables because SVE's vectors cannot be in arrays.
template <bool HasPeak>
void widen_instance(RangeMeter& meter, std::span<const rpfx::Group> groups, bool is_new) {
    const Ranging ranging = meter.ranging;
    const auto start = [&](size_t index) HWY_ATTR {
        return is_new ? hn::Set(df, index < 6 ? infinity : index < 12 ? -infinity : 0) : kept(meter, index);
    };
    // NOLINTBEGIN(readability-isolate-declaration)
    Floats x0 = start(0), y0 = start(1), z0 = start(2), u0 = start(3), v0 = start(4), w0 = start(5);
    Floats x1 = start(6), y1 = start(7), z1 = start(8), u1 = start(9), v1 = start(10), w1 = start(11);
    // NOLINTEND(readability-isolate-declaration)
    Words peak = words(start(12));
    const size_t motion = size_t{ranging.motion_word} * page_lanes;
    const auto take_vector = [&](const uint32_t* at) HWY_ATTR {
        const auto row = [&](size_t first, size_t nth)
                             HWY_ATTR { return as_float(hn::LoadU(du, at + first + nth * page_lanes)); };
        take(row(0, 0), x0, x1);
        take(row(0, 1), y0, y1);
        take(row(0, 2), z0, z1);
        take(row(motion, 0), u0, u1);
        take(row(motion, 1), v0, v1);
        take(row(motion, 2), w0, w1);
        if (HasPeak) peak = hn::Max(peak, words(row(0, ranging.peak_word)));
    };
    const auto lanes = static_cast<uint32_t>(hn::Lanes(du));
    for (const rpfx::Group& group : groups) {
        const uint32_t* page = ranging.particles + size_t{group.page} * ranging.particle_words * page_lanes;
        const uint32_t end = group.end_lane();
        uint32_t lane = group.first_lane();
        if (end - lane < lanes) {
            for (; lane < end; ++lane) widen_by_lane(ranging, group, lane);
            continue;
        }
        // The last vector may overlap the one before it, which does no harm.
        for (; lane + lanes < end; lane += lanes) take_vector(page + lane);
        take_vector(page + end - lanes);
    }
    size_t index = 0;
    const auto keep = [&](auto... vectors)
                          HWY_ATTR { (hn::Store(words(vectors), du, meter.extremes[index++].data()), ...); };
    keep(x0, y0, z0, u0, v0, w0, x1, y1, z1, u1, v1, w1, as_float(peak));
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
        (meter.ranging.peak_word != 0 ? widen_instance<true>
                                      : widen_instance<false>)(meter, {groups + first, groups + stop}, is_new);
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

rpfx::Ranges empty_ranges(uint32_t stamp) {
    rpfx::Ranges ranges{.stamp = stamp};
    ranges.lowest.fill(infinity);
    ranges.highest.fill(-infinity);
    return ranges;
}

void widen_by_lane(const Ranging& ranging, const rpfx::Group& group, uint32_t lane) {
    const uint32_t* first = ranging.particles + size_t{group.page} * ranging.particle_words * rpfx::page_lanes + lane;
    const auto word = [&](size_t index) { return first[index * rpfx::page_lanes]; };
    std::array<float, 6> values{};
    for (size_t i = 0; i < 3; ++i) {
        values[i] = std::bit_cast<float>(word(i));
        values[3 + i] = std::bit_cast<float>(word(ranging.motion_word + i));
    }
    change_ranges(ranging, group.instance, [&](rpfx::Ranges& ranges) {
        for (size_t i = 0; i < values.size(); ++i) {
            ranges.lowest[i] = values[i] < ranges.lowest[i] ? values[i] : ranges.lowest[i];
            ranges.highest[i] = values[i] > ranges.highest[i] ? values[i] : ranges.highest[i];
        }
        ranges.peak = std::max(ranges.peak, word(ranging.peak_word));
    });
}

}  // namespace rparticle::runtime
#endif
