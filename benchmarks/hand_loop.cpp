// The fountain as one fused SIMD loop, written for this effect alone: the mark that a general engine is held to.
// All lives are equally long, so the particles form a queue and none is ever moved.
#include <cmath>
#include <numbers>

#include "engine.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hand_loop.cpp"
#include <hwy/foreach_target.h>

#include <hwy/aligned_allocator.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rparticle::bench::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t block = 16;
constexpr hn::CappedTag<float, block> df;
constexpr hn::CappedTag<uint32_t, block> du;
using Floats = hn::Vec<decltype(df)>;

/// Rows of a block: position, velocity, and the time of birth.
enum Row : uint8_t { X, Y, Z, VX, VY, VZ, Born, Rows };

HWY_INLINE Floats uniform(hn::Vec<decltype(du)> serial, uint32_t salt) {
    auto x = hn::Mul(hn::Xor(serial, hn::Set(du, salt)), hn::Set(du, 0x9E3779B1));
    x = hn::Mul(hn::Xor(x, hn::ShiftRight<15>(x)), hn::Set(du, 0x85EBCA6B));
    return hn::Sub(hn::BitCast(df, hn::Or(hn::ShiftRight<9>(x), hn::Set(du, 0x3F800000))), hn::Set(df, 1));
}

class HandLoop final : public Engine {
public:
    explicit HandLoop(const Fountain& fountain)
        : rate_(fountain.rate()),
          blocks_(static_cast<size_t>(rate_ * (Fountain::lifetime + 2 * Fountain::step)) / block + 2),
          data_(hwy::AllocateAligned<float>(blocks_ * block * Rows)) {}

    [[nodiscard]] std::string name() const override {
        return std::string("hand-written loop (") + hwy::TargetName(HWY_TARGET) + ")";
    }
    [[nodiscard]] size_t bytes_per_particle() const override { return Rows * sizeof(float); }

    void step() override {
        const auto now = static_cast<float>(static_cast<double>(++steps_) * Fountain::step);
        while (oldest_ < born_ && now - at(oldest_)[Born * block] >= Fountain::lifetime) ++oldest_;
        integrate();
        emit(static_cast<uint64_t>(static_cast<double>(steps_) * Fountain::step * rate_), now);
    }

    [[nodiscard]] Census census() const override {
        double heights = 0;
        for (uint64_t i = oldest_; i < born_; ++i) heights += at(i)[Y * block];
        return {static_cast<uint32_t>(born_ - oldest_), heights / static_cast<double>(born_ - oldest_)};
    }

private:
    [[nodiscard]] float* at(uint64_t serial) const {
        return data_.get() + serial / block % blocks_ * block * Rows + serial % block;
    }

    void integrate() {
        const double settled = -std::expm1(-Fountain::drag * Fountain::step) / Fountain::drag;
        const Floats kept = hn::Set(df, static_cast<float>(1 - Fountain::drag * settled));
        const Floats moved = hn::Set(df, static_cast<float>(settled));
        const Floats pulled = hn::Set(df, static_cast<float>(-Fountain::gravity * settled));
        const Floats fallen =
            hn::Set(df, static_cast<float>(-Fountain::gravity * (Fountain::step - settled) / Fountain::drag));
        float* const end = data_.get() + blocks_ * block * Rows;
        float* rows = at(oldest_ / block * block);
        for (uint64_t left = (born_ + block - 1) / block - oldest_ / block; left > 0; --left) {
            for (float* p = rows; p < rows + block; p += hn::Lanes(df)) {
                const Floats vx = hn::Load(df, p + VX * block);
                const Floats vy = hn::Load(df, p + VY * block);
                const Floats vz = hn::Load(df, p + VZ * block);
                hn::Store(hn::MulAdd(vx, moved, hn::Load(df, p + X * block)), df, p + X * block);
                hn::Store(hn::Add(hn::MulAdd(vy, moved, fallen), hn::Load(df, p + Y * block)), df, p + Y * block);
                hn::Store(hn::MulAdd(vz, moved, hn::Load(df, p + Z * block)), df, p + Z * block);
                hn::Store(hn::Mul(vx, kept), df, p + VX * block);
                hn::Store(hn::MulAdd(vy, kept, pulled), df, p + VY * block);
                hn::Store(hn::Mul(vz, kept), df, p + VZ * block);
            }
            rows += block * Rows;
            if (rows == end) rows = data_.get();
        }
    }

    /// Whole vectors at a time. A newborn flies straight for its part of the step.
    void emit(uint64_t due, float now) {
        const Floats most_drop = hn::Set(df, 1 - std::cos(Fountain::spread_degrees * std::numbers::pi_v<float> / 180));
        for (; born_ + hn::Lanes(df) <= due; born_ += hn::Lanes(df)) {
            const auto serial = hn::Iota(du, static_cast<uint32_t>(born_));
            const Floats drop = hn::Mul(uniform(serial, 0x2545F491), most_drop);
            const Floats turn = hn::Mul(uniform(serial, 0x6C8E9CF5), hn::Set(df, 2 * std::numbers::pi_v<float>));
            const Floats speed =
                hn::MulAdd(uniform(serial, 0xB5297A4D), hn::Set(df, Fountain::most_speed - Fountain::least_speed),
                           hn::Set(df, Fountain::least_speed));
            const Floats outward = hn::Mul(speed, hn::Sqrt(hn::Mul(drop, hn::Sub(hn::Set(df, 2), drop))));
            const Floats age = hn::Mul(hn::Sub(hn::Set(df, static_cast<float>(due - born_)), hn::Iota(df, 0)),
                                       hn::Set(df, static_cast<float>(1 / rate_)));
            float* p = at(born_);
            launch(hn::Mul(outward, hn::Cos(df, turn)), age, p + X * block);
            launch(hn::NegMulAdd(speed, drop, speed), age, p + Y * block);
            launch(hn::Mul(outward, hn::Sin(df, turn)), age, p + Z * block);
            hn::Store(hn::Sub(hn::Set(df, now), age), df, p + Born * block);
        }
    }

    static HWY_INLINE void launch(Floats velocity, Floats age, float* position) {
        hn::Store(hn::Mul(velocity, age), df, position);
        hn::Store(velocity, df, position + VX * block);
    }

    double rate_;
    size_t blocks_;
    hwy::AlignedFreeUniquePtr<float[]> data_;  // NOLINT(modernize-avoid-c-arrays)
    uint64_t steps_ = 0;
    uint64_t oldest_ = 0;
    uint64_t born_ = 0;
};

}  // namespace

Engine* new_hand_loop(const Fountain& fountain) {
    return new HandLoop(fountain);
}

}  // namespace rparticle::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rparticle::bench {

HWY_EXPORT(new_hand_loop);

std::unique_ptr<Engine> make_hand_loop(const Fountain& fountain) {
    return std::unique_ptr<Engine>(HWY_DYNAMIC_DISPATCH(new_hand_loop)(fountain));
}

}  // namespace rparticle::bench
#endif
