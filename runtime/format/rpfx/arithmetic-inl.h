// What each pure instruction does to one vector of 32-bit words. Included once for each instruction set.
// Generated code carries a copy of this file.
#if defined(RPFX_ARITHMETIC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RPFX_ARITHMETIC_INL_H
#undef RPFX_ARITHMETIC_INL_H
#else
#define RPFX_ARITHMETIC_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include <array>
#include <limits>

HWY_BEFORE_NAMESPACE();
namespace rpfx::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr size_t max_vector_lanes = 16;
inline constexpr hn::CappedTag<uint32_t, max_vector_lanes> du;
inline constexpr hn::CappedTag<int32_t, max_vector_lanes> di;
inline constexpr hn::CappedTag<float, max_vector_lanes> df;
using Words = hn::Vec<decltype(du)>;
using Ints = hn::Vec<decltype(di)>;
using Floats = hn::Vec<decltype(df)>;
using Flags = hn::Mask<decltype(du)>;

// clang-format off
HWY_INLINE Floats as_float(Words a) { return hn::BitCast(df, a); }
HWY_INLINE Ints as_int(Words a) { return hn::BitCast(di, a); }
HWY_INLINE Words words(Floats a) { return hn::BitCast(du, a); }
HWY_INLINE Words words(Ints a) { return hn::BitCast(du, a); }
HWY_INLINE Words words(Flags a) { return hn::VecFromMask(du, a); }
HWY_INLINE Flags flags(Words a) { return hn::Ne(a, hn::Zero(du)); }
HWY_INLINE Words shift_count(Words a) { return hn::And(a, hn::Set(du, 31)); }

HWY_INLINE Words float_add(Words a, Words b) { return words(hn::Add(as_float(a), as_float(b))); }
HWY_INLINE Words float_subtract(Words a, Words b) { return words(hn::Sub(as_float(a), as_float(b))); }
HWY_INLINE Words float_multiply(Words a, Words b) { return words(hn::Mul(as_float(a), as_float(b))); }
HWY_INLINE Words float_divide(Words a, Words b) { return words(hn::Div(as_float(a), as_float(b))); }
HWY_INLINE Words float_min(Words a, Words b) { return words(hn::Min(as_float(a), as_float(b))); }
HWY_INLINE Words float_max(Words a, Words b) { return words(hn::Max(as_float(a), as_float(b))); }
HWY_INLINE Words product_plus(Words a, Words b, Words c) { return words(hn::MulAdd(as_float(a), as_float(b), as_float(c))); }
HWY_INLINE Words product_minus(Words a, Words b, Words c) { return words(hn::MulSub(as_float(a), as_float(b), as_float(c))); }
HWY_INLINE Words minus_product(Words a, Words b, Words c) { return words(hn::NegMulAdd(as_float(a), as_float(b), as_float(c))); }
HWY_INLINE Words square_root(Words a) { return words(hn::Sqrt(as_float(a))); }
HWY_INLINE Words round_down(Words a) { return words(hn::Floor(as_float(a))); }
HWY_INLINE Words round_even(Words a) { return words(hn::Round(as_float(a))); }
HWY_INLINE Words arc_tangent(Words a) { return words(hn::Atan(df, as_float(a))); }
HWY_INLINE Flags float_less(Words a, Words b) { return hn::RebindMask(du, hn::Lt(as_float(a), as_float(b))); }
HWY_INLINE Flags float_less_equal(Words a, Words b) { return hn::RebindMask(du, hn::Le(as_float(a), as_float(b))); }
HWY_INLINE Flags float_equal(Words a, Words b) { return hn::RebindMask(du, hn::Eq(as_float(a), as_float(b))); }

HWY_INLINE Words add(Words a, Words b) { return hn::Add(a, b); }
HWY_INLINE Words subtract(Words a, Words b) { return hn::Sub(a, b); }
HWY_INLINE Words multiply(Words a, Words b) { return hn::Mul(a, b); }
HWY_INLINE Flags signed_less(Words a, Words b) { return hn::RebindMask(du, hn::Lt(as_int(a), as_int(b))); }
HWY_INLINE Flags unsigned_less(Words a, Words b) { return hn::Lt(a, b); }
HWY_INLINE Flags equal(Words a, Words b) { return hn::Eq(a, b); }
HWY_INLINE Words bits_and(Words a, Words b) { return hn::And(a, b); }
HWY_INLINE Words bits_or(Words a, Words b) { return hn::Or(a, b); }
HWY_INLINE Words bits_xor(Words a, Words b) { return hn::Xor(a, b); }
HWY_INLINE Words shift_left(Words a, Words b) { return hn::Shl(a, shift_count(b)); }
HWY_INLINE Words shift_right(Words a, Words b) { return hn::Shr(a, shift_count(b)); }
HWY_INLINE Words shift_right_signed(Words a, Words b) { return words(hn::Shr(as_int(a), as_int(shift_count(b)))); }

HWY_INLINE Words choose(Words mask, Words set, Words clear) { return hn::IfVecThenElse(mask, set, clear); }
HWY_INLINE Words assign(Words variable, Words value, Words mask) { return choose(mask, value, variable); }
HWY_INLINE Words copy(Words a) { return a; }
HWY_INLINE Words int_to_float(Words a) { return words(hn::ConvertTo(df, as_int(a))); }
HWY_INLINE Words uint_to_float(Words a) { return words(hn::ConvertTo(df, a)); }
HWY_INLINE bool any_of(Flags mask) { return !hn::AllFalse(du, mask); }
// clang-format on

/// Lanes that are switched off hold anything, so a function with a limited domain first brings its argument inside.
HWY_INLINE Floats within(Words a, float lowest, float highest) {
    const Floats x = as_float(a);
    return hn::IfThenElseZero(hn::Eq(x, x), hn::Clamp(x, hn::Set(df, lowest), hn::Set(df, highest)));
}

HWY_INLINE Words sine(Words a) {
    return words(hn::Sin(df, within(a, -1e9F, 1e9F)));
}

HWY_INLINE Words cosine(Words a) {
    return words(hn::Cos(df, within(a, -1e9F, 1e9F)));
}

HWY_INLINE Words exponential(Words a) {
    return words(hn::Exp(df, within(a, -105, 89)));
}

HWY_INLINE Words logarithm(Words a) {
    const Floats x = within(a, 0, std::numeric_limits<float>::max());
    return words(
        hn::IfThenElse(hn::Eq(x, hn::Zero(df)), hn::Set(df, -std::numeric_limits<float>::infinity()), hn::Log(df, x)));
}

HWY_INLINE Words float_to_int(Words a) {
    return words(hn::ConvertTo(di, within(a, -2147483648.0F, 2147483520.0F)));
}

/// No instruction set has this for vectors.
HWY_INLINE Words divide(Words a, Words b) {
    std::array<uint32_t, max_vector_lanes> dividends{};
    std::array<uint32_t, max_vector_lanes> divisors{};
    hn::StoreU(a, du, dividends.data());
    hn::StoreU(b, du, divisors.data());
    for (size_t i = 0; i < hn::Lanes(du); ++i) dividends[i] = divisors[i] == 0 ? 0 : dividends[i] / divisors[i];
    return hn::LoadU(du, dividends.data());
}

/// A bit for each lane.
HWY_INLINE uint64_t bits_of(Flags mask) {
    std::array<uint8_t, 8> bytes{};
    hn::StoreMaskBits(du, mask, bytes.data());
    return bytes[0] | uint64_t{bytes[1]} << 8;
}

}  // namespace rpfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
