// The fountain and the storm, each as one fused SIMD loop written for that effect alone: the mark that a general engine
// is held to. All lives are equally long, so the particles form a queue and none is ever moved.
#include <cmath>
#include <numbers>

#include "engines/engine.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/hand_loop.cpp"
#include <hwy/foreach_target.h>

#include <hwy/aligned_allocator.h>
#include <hwy/cache_control.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rparticle::bench::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// A cache line of floats.
constexpr size_t block = 16;
constexpr hn::CappedTag<float, block> df;
constexpr hn::CappedTag<uint32_t, block> du;
using Floats = hn::Vec<decltype(df)>;

/// Each is an array of its own, which beats blocks of all rows by a tenth. Only the oldest births are ever read.
enum Row : uint8_t { X, Y, Z, VX, VY, VZ, Born, Rows };
constexpr ptrdiff_t blocks_fetched_ahead = 24;
/// At each end of a row, for fetching ahead.
constexpr size_t margin = (blocks_fetched_ahead + 1) * block;

HWY_INLINE Floats all(double value) {
    return hn::Set(df, static_cast<float>(value));
}

HWY_INLINE Floats uniform(hn::Vec<decltype(du)> serial, uint32_t salt) {
    auto x = hn::Mul(hn::Xor(serial, hn::Set(du, salt)), hn::Set(du, 0x9E3779B1));
    x = hn::Mul(hn::Xor(x, hn::ShiftRight<15>(x)), hn::Set(du, 0x85EBCA6B));
    return hn::Sub(hn::BitCast(df, hn::Or(hn::ShiftRight<9>(x), hn::Set(du, 0x3F800000))), all(1));
}

/// To 12 bits or more, and finite at zero.
HWY_INLINE Floats inverse_length(Floats a, Floats b) {
    return hn::ApproximateReciprocalSqrt(hn::MulAdd(a, a, hn::MulAdd(b, b, all(1e-20))));
}

struct Triple {
    Floats x, y, z;

    static HWY_INLINE Triple load(const float* lanes, size_t pitch) {
        return {hn::Load(df, lanes), hn::Load(df, lanes + pitch), hn::Load(df, lanes + 2 * pitch)};
    }
    HWY_INLINE void store(float* lanes, size_t pitch) const {
        hn::Store(x, df, lanes);
        hn::Store(y, df, lanes + pitch);
        hn::Store(z, df, lanes + 2 * pitch);
    }
};

struct Extremes {
    Triple lowest;
    Triple highest;

    HWY_INLINE void take(const Triple& p) {
        lowest = {hn::Min(lowest.x, p.x), hn::Min(lowest.y, p.y), hn::Min(lowest.z, p.z)};
        highest = {hn::Max(highest.x, p.x), hn::Max(highest.y, p.y), hn::Max(highest.z, p.z)};
    }
};

/// A step under drag is exact for a steady force. These weigh the velocity and the acceleration in it.
struct Weights {
    double settled = -std::expm1(-Fountain::drag * Fountain::step) / Fountain::drag;
    double kept = 1 - Fountain::drag * settled;
    double pushed = (Fountain::step - settled) / Fountain::drag;
};

/// Coulomb's friction, as in rparticle. Hits are too scattered for a branch to pay.
HWY_INLINE void bounce(Triple& p, Triple& v) {
    const Floats into = hn::IfThenElseZero(hn::Lt(p.y, hn::Zero(df)), v.y);
    const Floats rubbed = hn::Mul(into, all(Storm::friction * (1 + Storm::restitution)));
    const Floats kept = hn::Max(hn::MulAdd(rubbed, inverse_length(v.x, v.z), all(1)), hn::Zero(df));
    v = {hn::Mul(v.x, kept), hn::NegMulAdd(into, all(1 + Storm::restitution), v.y), hn::Mul(v.z, kept)};
    p.y = hn::Max(p.y, hn::Mul(p.y, all(-Storm::restitution)));
}

template <bool IsStorm>
HWY_INLINE void fly(const Weights& weights, Triple& p, Triple& v) {
    const Floats moved = all(weights.settled);
    const Floats kept = all(weights.kept);
    const Triple from = p;
    p = {hn::MulAdd(v.x, moved, p.x), hn::Add(hn::MulAdd(v.y, moved, all(-Fountain::gravity * weights.pushed)), p.y),
         hn::MulAdd(v.z, moved, p.z)};
    v = {hn::Mul(v.x, kept), hn::MulAdd(v.y, kept, all(-Fountain::gravity * weights.settled)), hn::Mul(v.z, kept)};
    if constexpr (IsStorm) {
        const Floats inverse_radius = inverse_length(from.x, from.z);
        const Floats shift = hn::Mul(inverse_radius, all(Storm::vortex * weights.pushed));
        const Floats kick = hn::Mul(inverse_radius, all(Storm::vortex * weights.settled));
        p = {hn::MulAdd(from.z, shift, p.x), p.y, hn::NegMulAdd(from.x, shift, p.z)};
        v = {hn::MulAdd(from.z, kick, v.x), v.y, hn::NegMulAdd(from.x, kick, v.z)};
        bounce(p, v);
    }
}

/// Steps `count` blocks, forwards or backwards. Rows are `pitch` floats apart.
template <bool IsStorm>
HWY_NOINLINE void fly_blocks(float* first, size_t pitch, size_t count, ptrdiff_t direction, Extremes& bounds) {
    const Weights weights;
    const ptrdiff_t stride = direction * ptrdiff_t{block};
    Extremes found = bounds;
    for (; count > 0; --count, first += stride) {
        HWY_UNROLL(6)
        for (size_t row = X; row <= VZ; ++row) hwy::Prefetch(first + row * pitch + blocks_fetched_ahead * stride);
        HWY_UNROLL(4)
        for (size_t lane = 0; lane < block; lane += hn::Lanes(df)) {
            Triple p = Triple::load(first + lane + X * pitch, pitch);
            Triple v = Triple::load(first + lane + VX * pitch, pitch);
            fly<IsStorm>(weights, p, v);
            p.store(first + lane + X * pitch, pitch);
            v.store(first + lane + VX * pitch, pitch);
            found.take(p);
        }
    }
    bounds = found;
}

/// Rows start at different places in their memory pages, so that they do not fight for the same sets of the cache.
size_t pitch_for(size_t floats) {
    constexpr size_t page = 4096 / sizeof(float);
    return (floats + 2 * margin + page - 1) / page * page + 11 * block;
}

class HandLoop final : public Engine {
public:
    explicit HandLoop(const Workload& workload)
        : fly_blocks_(workload.is_storm() ? fly_blocks<true> : fly_blocks<false>),
          rate_(workload.rate()),
          blocks_(static_cast<size_t>(rate_ * (Fountain::lifetime + Fountain::step)) / block + 2),
          pitch_(pitch_for(blocks_ * block)),
          storage_(hwy::AllocateAligned<float>(Rows * pitch_)) {}

    [[nodiscard]] std::string name() const override {
        return std::string("hand-written loop (") + hwy::TargetName(HWY_TARGET) + ")";
    }
    [[nodiscard]] size_t bytes_per_particle() const override { return Rows * sizeof(float); }

    void step() override {
        const double now = static_cast<double>(++steps_) * Fountain::step;
        bury(static_cast<float>(now - Fountain::lifetime));
        Extremes bounds{{all(INFINITY), all(INFINITY), all(INFINITY)},
                        {all(-INFINITY), all(-INFINITY), all(-INFINITY)}};
        fly_all(bounds);
        emit(now, bounds);
        const auto least = [](Floats lanes) HWY_ATTR { return hn::GetLane(hn::MinOfLanes(df, lanes)); };
        const auto most = [](Floats lanes) HWY_ATTR { return hn::GetLane(hn::MaxOfLanes(df, lanes)); };
        lowest_ = {least(bounds.lowest.x), least(bounds.lowest.y), least(bounds.lowest.z)};
        highest_ = {most(bounds.highest.x), most(bounds.highest.y), most(bounds.highest.z)};
    }

    [[nodiscard]] Population population(uint32_t /*instance*/) const override {
        Population found{.lowest = lowest_, .highest = highest_};
        for (uint64_t serial = oldest_; serial < born_; ++serial) {
            const float* lane = lane_of(serial);
            found.positions.push_back({lane[X * pitch_], lane[Y * pitch_], lane[Z * pitch_]});
            found.velocities.push_back({lane[VX * pitch_], lane[VY * pitch_], lane[VZ * pitch_]});
        }
        return found;
    }

private:
    [[nodiscard]] float* block_at(size_t index) const { return storage_.get() + margin + index * block; }
    [[nodiscard]] float* lane_of(uint64_t serial) const { return block_at(0) + serial % (blocks_ * block); }

    /// The queue is in the order of birth, so the first survivor is found by bisection.
    void bury(float born_by) {
        for (uint64_t end = born_; oldest_ < end;) {
            const uint64_t middle = (oldest_ + end) / 2;
            if (lane_of(middle)[Born * pitch_] <= born_by) {
                oldest_ = middle + 1;
            } else {
                end = middle;
            }
        }
    }

    /// Every other step goes backwards, and so starts with what the last one left in the cache.
    void fly_all(Extremes& bounds) const {
        const size_t first = oldest_ / block % blocks_;
        const size_t count = born_ / block - oldest_ / block;
        const size_t before_wrap = std::min(count, blocks_ - first);
        const size_t after_wrap = count - before_wrap;
        if (steps_ % 2 == 0) {
            fly_blocks_(block_at(first), pitch_, before_wrap, 1, bounds);
            fly_blocks_(block_at(0), pitch_, after_wrap, 1, bounds);
        } else {
            fly_blocks_(block_at(after_wrap) - block, pitch_, after_wrap, -1, bounds);
            fly_blocks_(block_at(first + before_wrap) - block, pitch_, before_wrap, -1, bounds);
        }
    }

    /// Whole blocks at a time. A newborn feels only gravity for its part of the step.
    void emit(double now, Extremes& bounds) {
        const auto due = static_cast<uint64_t>(now * rate_);
        const Floats most_drop = all(1 - std::cos(Fountain::spread_degrees * std::numbers::pi / 180));
        for (float* lanes = lane_of(born_); born_ < due / block * block; born_ += hn::Lanes(df)) {
            const auto serial = hn::Add(hn::Set(du, static_cast<uint32_t>(born_)), hn::Iota(du, 0));
            const Floats drop = hn::Mul(uniform(serial, 0x2545F491), most_drop);
            const Floats turn = hn::Mul(uniform(serial, 0x6C8E9CF5), all(2 * std::numbers::pi));
            const Floats speed =
                hn::MulAdd(uniform(serial, 0xB5297A4D), all(Fountain::most_speed - Fountain::least_speed),
                           all(Fountain::least_speed));
            const Floats outward = hn::Mul(speed, hn::Sqrt(hn::Mul(drop, hn::Sub(all(2), drop))));
            const Floats age = hn::Mul(hn::Sub(all(static_cast<double>(due - born_)), hn::Iota(df, 0)), all(1 / rate_));
            const Floats upward = hn::NegMulAdd(speed, drop, speed);
            const Triple v{hn::Mul(outward, hn::Cos(df, turn)), hn::NegMulAdd(age, all(Fountain::gravity), upward),
                           hn::Mul(outward, hn::Sin(df, turn))};
            const Triple p{hn::Mul(v.x, age), hn::Mul(hn::Add(v.y, upward), hn::Mul(age, all(0.5))), hn::Mul(v.z, age)};
            p.store(lanes + X * pitch_, pitch_);
            v.store(lanes + VX * pitch_, pitch_);
            hn::Store(hn::Sub(all(now), age), df, lanes + Born * pitch_);
            bounds.take(p);
            lanes += hn::Lanes(df);
            if (lanes == block_at(blocks_)) lanes = block_at(0);
        }
    }

    decltype(&fly_blocks<false>) fly_blocks_;
    double rate_;
    size_t blocks_;
    size_t pitch_;
    hwy::AlignedFreeUniquePtr<float[]> storage_;  // NOLINT(modernize-avoid-c-arrays)
    uint64_t steps_ = 0;
    uint64_t oldest_ = 0;
    uint64_t born_ = 0;
    Vector lowest_{};
    Vector highest_{};
};

}  // namespace

Engine* new_hand_loop(const Workload& workload) {
    return new HandLoop(workload);
}

}  // namespace rparticle::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rparticle::bench {

HWY_EXPORT(new_hand_loop);

std::unique_ptr<Engine> make_hand_loop(const Workload& workload) {
    return std::unique_ptr<Engine>(HWY_DYNAMIC_DISPATCH(new_hand_loop)(workload));
}

}  // namespace rparticle::bench
#endif
