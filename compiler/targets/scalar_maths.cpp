#include "targets/scalar_maths.h"

#include <glslang/SPIRV/GLSL.std.450.h>

#include <glslang/SPIRV/spirv.hpp>
#include <numbers>

namespace rparticle {

using rpfx::Op;

namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float two_to_31 = 2147483648.0F;
constexpr uint32_t sign_bit = 0x80000000;
constexpr uint32_t infinity_bits = 0x7F800000;

}  // namespace

std::optional<Word> ScalarMaths::core(uint32_t opcode, Word x, Word y, Word z) {
    switch (opcode) {
        case spv::OpFNegate: return negate(x);
        case spv::OpFAdd: return add(x, y);
        case spv::OpFSub: return subtract(x, y);
        case spv::OpFMul:
        case spv::OpVectorTimesScalar:
        case spv::OpMatrixTimesScalar: return multiply(x, y);
        case spv::OpFDiv: return divide(x, y);
        case spv::OpFMod: return subtract(x, multiply(y, b_.compute(Op::Floor, divide(x, y))));
        case spv::OpSNegate: return b_.compute(Op::ISub, b_.constant(0), x);
        case spv::OpIAdd: return b_.compute(Op::IAdd, x, y);
        case spv::OpISub: return b_.compute(Op::ISub, x, y);
        case spv::OpIMul: return b_.compute(Op::IMul, x, y);
        case spv::OpUDiv: return b_.compute(Op::UDiv, x, y);
        case spv::OpUMod: return b_.compute(Op::ISub, x, b_.compute(Op::IMul, y, b_.compute(Op::UDiv, x, y)));
        case spv::OpSDiv: return signed_quotient(x, y);
        case spv::OpSMod: {
            const Word remainder = b_.compute(Op::ISub, x, b_.compute(Op::IMul, y, signed_quotient(x, y)));
            const Word signs_differ = with(Op::SLess, b_.compute(Op::Xor, remainder, y), 0);
            const Word wraps = b_.compute(Op::And, signs_differ, b_.invert(with(Op::IEqual, remainder, 0)));
            return b_.compute(Op::IAdd, remainder, b_.compute(Op::And, wraps, y));
        }
        case spv::OpShiftLeftLogical: return b_.compute(Op::ShiftLeft, x, y);
        case spv::OpShiftRightLogical: return b_.compute(Op::ShiftRight, x, y);
        case spv::OpShiftRightArithmetic: return b_.compute(Op::ShiftRightSigned, x, y);
        case spv::OpBitwiseAnd:
        case spv::OpLogicalAnd: return b_.compute(Op::And, x, y);
        case spv::OpBitwiseOr:
        case spv::OpLogicalOr: return b_.compute(Op::Or, x, y);
        case spv::OpBitwiseXor:
        case spv::OpLogicalNotEqual: return b_.compute(Op::Xor, x, y);
        case spv::OpNot:
        case spv::OpLogicalNot: return b_.invert(x);
        case spv::OpSelect: return select(x, y, z);
        case spv::OpBitcast:
        case spv::OpCopyObject: return x;
        case spv::OpConvertSToF: return b_.compute(Op::IntToFloat, x);
        case spv::OpConvertUToF: return b_.compute(Op::UintToFloat, x);
        case spv::OpConvertFToS: return b_.compute(Op::FloatToInt, x);
        case spv::OpConvertFToU: {
            const Word upper_half = b_.compute(Op::FloatToInt, subtract(x, b_.number(two_to_31)));
            return select(less(x, b_.number(two_to_31)), b_.compute(Op::FloatToInt, x),
                          with(Op::Xor, upper_half, sign_bit));
        }
        default: return comparison(opcode, x, y);
    }
}

std::optional<Word> ScalarMaths::comparison(uint32_t opcode, Word x, Word y) {
    switch (opcode) {
        case spv::OpFOrdEqual: return b_.compute(Op::FEqual, x, y);
        case spv::OpFUnordNotEqual: return b_.invert(b_.compute(Op::FEqual, x, y));
        case spv::OpFOrdLessThan: return less(x, y);
        case spv::OpFOrdGreaterThan: return less(y, x);
        case spv::OpFOrdLessThanEqual: return b_.compute(Op::FLessEqual, x, y);
        case spv::OpFOrdGreaterThanEqual: return b_.compute(Op::FLessEqual, y, x);
        case spv::OpIsNan: return b_.compute(Op::ULess, b_.constant(infinity_bits), absolute(x));
        case spv::OpIsInf: return with(Op::IEqual, absolute(x), infinity_bits);
        case spv::OpLogicalEqual:
        case spv::OpIEqual: return b_.compute(Op::IEqual, x, y);
        case spv::OpINotEqual: return b_.invert(b_.compute(Op::IEqual, x, y));
        case spv::OpSLessThan: return b_.compute(Op::SLess, x, y);
        case spv::OpSGreaterThan: return b_.compute(Op::SLess, y, x);
        case spv::OpSLessThanEqual: return b_.invert(b_.compute(Op::SLess, y, x));
        case spv::OpSGreaterThanEqual: return b_.invert(b_.compute(Op::SLess, x, y));
        case spv::OpULessThan: return b_.compute(Op::ULess, x, y);
        case spv::OpUGreaterThan: return b_.compute(Op::ULess, y, x);
        case spv::OpULessThanEqual: return b_.invert(b_.compute(Op::ULess, y, x));
        case spv::OpUGreaterThanEqual: return b_.invert(b_.compute(Op::ULess, x, y));
        default: return std::nullopt;
    }
}

std::optional<Words> ScalarMaths::function(uint32_t number, const std::vector<Words>& arguments) {
    if (std::optional<Words> result = geometric(number, arguments)) return result;
    if (std::optional<Words> result = packing(number, arguments[0])) return result;
    Words result;
    for (size_t i = 0; i < arguments[0].size(); ++i) {
        const auto argument = [&](size_t n) {
            return n < arguments.size() && i < arguments[n].size() ? arguments[n][i] : 0;
        };
        const std::optional<Word> component = componentwise(number, argument(0), argument(1), argument(2));
        if (!component) return std::nullopt;
        result.push_back(*component);
    }
    return result;
}

std::optional<Word> ScalarMaths::componentwise(uint32_t number, Word x, Word y, Word z) {
    const Word zero = b_.number(0);
    const Word one = b_.number(1);
    switch (number) {
        case GLSLstd450Round:
        case GLSLstd450RoundEven: return b_.compute(Op::RoundEven, x);
        case GLSLstd450Floor: return b_.compute(Op::Floor, x);
        case GLSLstd450Ceil: return negate(b_.compute(Op::Floor, negate(x)));
        case GLSLstd450Trunc: return with_sign_of(b_.compute(Op::Floor, absolute(x)), x);
        case GLSLstd450Fract: return subtract(x, b_.compute(Op::Floor, x));
        case GLSLstd450FAbs: return absolute(x);
        case GLSLstd450SAbs: return negate_where(with(Op::SLess, x, 0), x);
        case GLSLstd450FSign: return select(b_.compute(Op::FEqual, x, zero), zero, with_sign_of(one, x));
        case GLSLstd450SSign: return b_.compute(Op::ISub, with(Op::SLess, x, 0), b_.compute(Op::SLess, zero, x));
        case GLSLstd450Radians: return multiply(x, b_.number(pi / 180));
        case GLSLstd450Degrees: return multiply(x, b_.number(180 / pi));
        case GLSLstd450Sqrt: return square_root(x);
        case GLSLstd450InverseSqrt: return divide(one, square_root(x));
        case GLSLstd450FMin: return b_.compute(Op::FMin, x, y);
        case GLSLstd450FMax: return b_.compute(Op::FMax, x, y);
        case GLSLstd450SMin: return least(Op::SLess, x, y);
        case GLSLstd450SMax: return greatest(Op::SLess, x, y);
        case GLSLstd450UMin: return least(Op::ULess, x, y);
        case GLSLstd450UMax: return greatest(Op::ULess, x, y);
        case GLSLstd450FClamp: return clamp(x, y, z);
        case GLSLstd450SClamp: return least(Op::SLess, greatest(Op::SLess, x, y), z);
        case GLSLstd450UClamp: return least(Op::ULess, greatest(Op::ULess, x, y), z);
        case GLSLstd450FMix: return add(x, multiply(subtract(y, x), z));
        case GLSLstd450Fma: return add(multiply(x, y), z);
        case GLSLstd450Step: return select(less(y, x), zero, one);
        case GLSLstd450SmoothStep: {
            const Word t = clamp(divide(subtract(z, x), subtract(y, x)), zero, one);
            return multiply(multiply(t, t), subtract(b_.number(3), multiply(b_.number(2), t)));
        }
        default: return transcendental(number, x, y);
    }
}

std::optional<Word> ScalarMaths::transcendental(uint32_t number, Word x, Word y) {
    const Word one = b_.number(1);
    const auto other_leg = [&] { return square_root(multiply(subtract(one, x), add(one, x))); };
    switch (number) {
        case GLSLstd450Sin: return b_.compute(Op::Sin, x);
        case GLSLstd450Cos: return b_.compute(Op::Cos, x);
        case GLSLstd450Tan: return divide(b_.compute(Op::Sin, x), b_.compute(Op::Cos, x));
        case GLSLstd450Asin: return arc_tangent(x, other_leg());
        case GLSLstd450Acos: return arc_tangent(other_leg(), x);
        case GLSLstd450Atan: return b_.compute(Op::Atan, x);
        case GLSLstd450Atan2: return arc_tangent(x, y);
        case GLSLstd450Sinh:
        case GLSLstd450Cosh: {
            const Word rising = exponential(x);
            const Op join = number == GLSLstd450Sinh ? Op::FSub : Op::FAdd;
            return multiply(b_.compute(join, rising, divide(one, rising)), b_.number(0.5F));
        }
        case GLSLstd450Tanh: {
            const Word small = exponential(multiply(absolute(x), b_.number(-2)));
            return with_sign_of(divide(subtract(one, small), add(one, small)), x);
        }
        case GLSLstd450Exp: return exponential(x);
        case GLSLstd450Log: return b_.compute(Op::Log, x);
        case GLSLstd450Exp2: return exponential(multiply(x, b_.number(std::numbers::ln2_v<float>)));
        case GLSLstd450Log2: return multiply(b_.compute(Op::Log, x), b_.number(std::numbers::log2e_v<float>));
        case GLSLstd450Pow: return exponential(multiply(y, b_.compute(Op::Log, x)));
        default: return std::nullopt;
    }
}

std::optional<Words> ScalarMaths::geometric(uint32_t number, const std::vector<Words>& arguments) {
    const Words& x = arguments.front();
    const Words& y = arguments.back();
    const auto each = [&](auto component) {
        Words result;
        for (size_t i = 0; i < x.size(); ++i) result.push_back(component(i));
        return result;
    };
    switch (number) {
        case GLSLstd450Length: return Words{square_root(dot(x, x))};
        case GLSLstd450Distance:
            return geometric(GLSLstd450Length, {each([&](size_t i) { return subtract(x[i], y[i]); })});
        case GLSLstd450Normalize: {
            const Word scale = divide(b_.number(1), square_root(dot(x, x)));
            return each([&](size_t i) { return multiply(x[i], scale); });
        }
        case GLSLstd450Cross:
            return each([&](size_t i) {
                const Word forward = multiply(x[(i + 1) % 3], y[(i + 2) % 3]);
                return subtract(forward, multiply(x[(i + 2) % 3], y[(i + 1) % 3]));
            });
        case GLSLstd450Reflect: {
            const Word twice = multiply(dot(x, y), b_.number(2));
            return each([&](size_t i) { return subtract(x[i], multiply(twice, y[i])); });
        }
        default: return std::nullopt;
    }
}

std::optional<Words> ScalarMaths::packing(uint32_t number, const Words& x) {
    switch (number) {
        case GLSLstd450PackHalf2x16: {
            const Word low = to_half(x[0]);
            return Words{b_.compute(Op::Or, low, with(Op::ShiftLeft, to_half(x[1]), 16))};
        }
        case GLSLstd450UnpackHalf2x16: return Words{from_half(x[0]), from_half(with(Op::ShiftRight, x[0], 16))};
        case GLSLstd450PackUnorm4x8: {
            Word packed = b_.constant(0);
            for (uint32_t i = 0; i < 4; ++i) {
                const Word zero = b_.number(0);
                const Word share = clamp(x[i], zero, b_.number(1));
                const Word level =
                    b_.compute(Op::FloatToInt, b_.compute(Op::RoundEven, multiply(share, b_.number(255))));
                packed = b_.compute(Op::Or, packed, with(Op::ShiftLeft, level, 8 * i));
            }
            return Words{packed};
        }
        case GLSLstd450UnpackUnorm4x8: {
            Words shares;
            for (uint32_t i = 0; i < 4; ++i) {
                const Word level = b_.compute(Op::IntToFloat, with(Op::And, with(Op::ShiftRight, x[0], 8 * i), 255));
                shares.push_back(divide(level, b_.number(255)));
            }
            return shares;
        }
        default: return std::nullopt;
    }
}

Word ScalarMaths::dot(std::span<const Word> x, std::span<const Word> y) {
    Word sum = b_.number(0);
    for (size_t i = 0; i < x.size(); ++i) sum = add(sum, multiply(x[i], y[i]));
    return sum;
}

Word ScalarMaths::clamp(Word x, Word lowest, Word highest) {
    return b_.compute(Op::FMin, b_.compute(Op::FMax, x, lowest), highest);
}

Word ScalarMaths::with_sign_of(Word magnitude, Word x) {
    return b_.compute(Op::Or, magnitude, with(Op::And, x, sign_bit));
}

Word ScalarMaths::negate_where(Word mask, Word x) {
    return b_.compute(Op::ISub, b_.compute(Op::Xor, x, mask), mask);
}

Word ScalarMaths::signed_quotient(Word x, Word y) {
    const Word x_negative = with(Op::SLess, x, 0);
    const Word y_negative = with(Op::SLess, y, 0);
    const Word dividend = negate_where(x_negative, x);
    const Word quotient = b_.compute(Op::UDiv, dividend, negate_where(y_negative, y));
    return negate_where(b_.compute(Op::Xor, x_negative, y_negative), quotient);
}

Word ScalarMaths::least(Op comparison, Word x, Word y) {
    return select(b_.compute(comparison, x, y), x, y);
}

Word ScalarMaths::greatest(Op comparison, Word x, Word y) {
    return select(b_.compute(comparison, x, y), y, x);
}

/// Works in the first octant, where the quotient is at most 1, and mirrors the angle back.
Word ScalarMaths::arc_tangent(Word y, Word x) {
    const Word across = absolute(x);
    const Word up = absolute(y);
    const Word longer = b_.compute(Op::FMax, b_.compute(Op::FMax, across, up), b_.number(1e-37F));
    Word angle = b_.compute(Op::Atan, divide(b_.compute(Op::FMin, across, up), longer));
    const Word steep = less(across, up);
    angle = select(steep, subtract(b_.number(pi / 2), angle), angle);
    const Word backwards = less(x, b_.number(0));
    return with_sign_of(select(backwards, subtract(b_.number(pi), angle), angle), y);
}

/// Rounds to the nearest, ties to even. What is too large becomes the largest half.
Word ScalarMaths::to_half(Word x) {
    constexpr uint32_t exponent_shift = (127 - 15) << 23;
    const Word magnitude = b_.compute(Op::FMin, absolute(x), b_.number(65504));
    const Word odd = with(Op::And, with(Op::ShiftRight, magnitude, 13), 1);
    const Word normal =
        with(Op::ShiftRight, b_.compute(Op::IAdd, with(Op::IAdd, magnitude, 0xFFF - exponent_shift), odd), 13);
    const Word tiny = b_.compute(Op::FloatToInt, b_.compute(Op::RoundEven, multiply(magnitude, b_.number(0x1p24F))));
    const Word unsigned_half = select(less(magnitude, b_.number(0x1p-14F)), tiny, normal);
    return b_.compute(Op::Or, unsigned_half, with(Op::And, with(Op::ShiftRight, x, 16), 0x8000));
}

Word ScalarMaths::from_half(Word half) {
    constexpr uint32_t exponent_shift = (127 - 15) << 23;
    const Word magnitude = with(Op::And, half, 0x7FFF);
    const Word normal = with(Op::IAdd, with(Op::ShiftLeft, magnitude, 13), exponent_shift);
    const Word tiny = multiply(b_.compute(Op::IntToFloat, magnitude), b_.number(0x1p-24F));
    const Word finite = select(with(Op::ULess, magnitude, 0x400), tiny, normal);
    const Word special = with(Op::Or, normal, infinity_bits);
    const Word value = select(with(Op::ULess, magnitude, 0x7C00), finite, special);
    return with_sign_of(value, with(Op::ShiftLeft, half, 16));
}

}  // namespace rparticle
