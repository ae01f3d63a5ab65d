#include "targets/intervals.h"

#include <algorithm>

namespace rparticle {

using rpfx::Op;

namespace {

constexpr uint32_t sign_bit = 0x80000000;
constexpr uint32_t infinity_bits = 0x7F800000;

bool compares(Op op) {
    return op == Op::FLess || op == Op::FLessEqual || op == Op::FEqual || op == Op::SLess || op == Op::ULess ||
           op == Op::IEqual;
}

}  // namespace

Interval Intervals::apply(Op op, const Interval& a, const Interval& b, const Interval& c, bool is_square) {
    const uint32_t operands = info(op).operands;
    const auto is_mask = [&](const Interval& value) {
        return value.is_mask || (value.exact && builder_.constant_bits(*value.exact) == rpfx::all_lanes);
    };
    const bool is_logic = op == Op::And || op == Op::Or || op == Op::Xor;
    const bool gives_mask =
        compares(op) || (is_logic && is_mask(a) && is_mask(b)) || (op == Op::Select && is_mask(b) && is_mask(c));
    if (a.exact && (operands < 2 || b.exact) && (operands < 3 || c.exact)) {
        Interval result = Interval::exactly(builder_.compute(op, *a.exact, operands < 2 ? 0 : b.exact.value_or(0),
                                                             operands < 3 ? 0 : c.exact.value_or(0)));
        result.is_mask = gives_mask;
        return result;
    }
    if (gives_mask) return {.is_mask = true};
    if (op == Op::Select && a.exact) {
        const auto chosen = [&](End set, End clear) {
            return set && clear ? End(builder_.compute(Op::Select, *a.exact, *set, *clear)) : std::nullopt;
        };
        return {.lowest = chosen(b.lowest, c.lowest), .highest = chosen(b.highest, c.highest)};
    }
    if (op == Op::Select) return either(b, c);
    return op >= Op::FAdd && op <= Op::Log ? of_floats(op, a, b, is_square) : of_bits(op, a, b);
}

Interval Intervals::of_floats(Op op, const Interval& a, const Interval& b, bool is_square) {
    const End zero = builder_.constant(0);
    const auto tighter = [&](End x, End y) { return x && y ? both(op, x, y) : x ? x : y; };
    switch (op) {
        case Op::FAdd: return {.lowest = both(op, a.lowest, b.lowest), .highest = both(op, a.highest, b.highest)};
        case Op::FSub: return {.lowest = both(op, a.lowest, b.highest), .highest = both(op, a.highest, b.lowest)};
        case Op::FMin: return {.lowest = both(op, a.lowest, b.lowest), .highest = tighter(a.highest, b.highest)};
        case Op::FMax: return {.lowest = tighter(a.lowest, b.lowest), .highest = both(op, a.highest, b.highest)};
        case Op::FMul: {
            if (!is_square) return product(op, a, b);
            const End most = magnitude(a).highest;
            return {.lowest = zero, .highest = both(op, most, most)};
        }
        case Op::FDiv: return b.exact ? product(op, a, b) : Interval();
        case Op::Sqrt: return {.lowest = zero, .highest = rising(op, both(Op::FMax, a.highest, zero))};
        case Op::Exp: return {.lowest = zero, .highest = rising(op, a.highest)};
        case Op::Floor:
        case Op::RoundEven: return {.lowest = rising(op, a.lowest), .highest = rising(op, a.highest)};
        case Op::Sin:
        case Op::Cos: return between(-1, 1);
        default: return {};
    }
}

Interval Intervals::of_bits(Op op, const Interval& a, const Interval& b) {
    if (op == Op::IntToFloat && a.magnitude)
        return between(-static_cast<float>(*a.magnitude), static_cast<float>(*a.magnitude));
    if (op == Op::IntToFloat || op == Op::UintToFloat) {
        // A whole word, such as an age in ticks, counts as unbounded: its bound would be of no use.
        if (a.cap < sign_bit) return between(0, static_cast<float>(a.cap));
        return op == Op::UintToFloat ? Interval{.lowest = builder_.constant(0)} : Interval();
    }
    const Interval zero = Interval::exactly(builder_.constant(0));
    if (op == Op::And && (a.is_mask || b.is_mask)) return either(a.is_mask ? b : a, zero);
    const std::optional<uint32_t> constant =
        info(op).operands == 2 && b.exact ? builder_.constant_bits(*b.exact) : std::nullopt;
    if (!constant) return {};
    if (op == Op::And && *constant == ~sign_bit) return magnitude(a);
    if (op == Op::Xor && *constant == sign_bit) return of_floats(Op::FSub, zero, a, false);
    if (op == Op::ShiftRightSigned) return {.magnitude = sign_bit >> (*constant % 32)};
    return of_unsigned(op, a, *constant);
}

/// Only where no lane can overflow, so that the order of values is kept.
Interval Intervals::of_unsigned(Op op, const Interval& a, uint32_t constant) {
    uint64_t cap = ~uint64_t{0};
    if (op == Op::ShiftRight) cap = a.cap >> (constant % 32);
    if (op == Op::ShiftLeft) cap = uint64_t{a.cap} << (constant % 32);
    if (op == Op::IAdd) cap = uint64_t{a.cap} + constant;
    if (op == Op::And) return {.cap = std::min(a.cap, constant)};
    if (cap > ~0U) return {};
    Interval result{.peak = both(op, a.peak, builder_.constant(constant)), .cap = static_cast<uint32_t>(cap)};
    // Floats that are not negative are in the order of their bits.
    if (result.peak && cap < infinity_bits) {
        result.lowest = builder_.constant(0);
        result.highest = result.peak;
    }
    return result;
}

/// Or a quotient by an exact value.
Interval Intervals::product(Op op, const Interval& a, const Interval& b) {
    if (op == Op::FMul && a.exact) return product(op, b, a);
    if (const std::optional<uint32_t> factor = b.exact ? builder_.constant_bits(*b.exact) : std::nullopt) {
        const End low = both(op, a.lowest, b.exact);
        const End high = both(op, a.highest, b.exact);
        return *factor < sign_bit ? Interval{.lowest = low, .highest = high} : Interval{.lowest = high, .highest = low};
    }
    const std::array corners = {both(op, a.lowest, b.lowest), both(op, a.lowest, b.highest),
                                both(op, a.highest, b.lowest), both(op, a.highest, b.highest)};
    const auto extreme = [&](Op pick) {
        return both(pick, both(pick, corners[0], corners[2]), both(pick, corners[1], corners[3]));
    };
    return {.lowest = extreme(Op::FMin), .highest = extreme(Op::FMax)};
}

Interval Intervals::magnitude(const Interval& a) {
    const End zero = builder_.constant(0);
    return {.lowest = zero, .highest = both(Op::FMax, a.highest, both(Op::FSub, zero, a.lowest))};
}

Interval Intervals::either(const Interval& a, const Interval& b) {
    return {.lowest = both(Op::FMin, a.lowest, b.lowest), .highest = both(Op::FMax, a.highest, b.highest)};
}

Interval Intervals::between(float lowest, float highest) {
    return {.lowest = builder_.number(lowest), .highest = builder_.number(highest)};
}

Intervals::End Intervals::both(Op op, End a, End b) {
    if (!a || !b) return std::nullopt;
    return a == b && (op == Op::FMin || op == Op::FMax) ? *a : builder_.compute(op, *a, *b);
}

Intervals::End Intervals::rising(Op op, End a) {
    return a ? End(builder_.compute(op, *a)) : std::nullopt;
}

}  // namespace rparticle
