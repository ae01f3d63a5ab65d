#pragma once

#include <span>
#include <vector>

#include "targets/program_builder.h"

namespace rparticle {

using Words = std::vector<Word>;

/// Builds the arithmetic of SPIR-V and GLSL from the few instructions that a vector program has.
class ScalarMaths {
public:
    explicit ScalarMaths(ProgramBuilder& builder) : b_(builder) {}

    /// One component of a core instruction; empty if it does not work component by component.
    std::optional<Word> core(uint32_t opcode, Word x, Word y, Word z);
    /// A function of GLSL.std.450; empty if it has no vector form.
    std::optional<Words> function(uint32_t number, const std::vector<Words>& arguments);

    Word dot(std::span<const Word> x, std::span<const Word> y);

private:
    std::optional<Word> comparison(uint32_t opcode, Word x, Word y);
    std::optional<Word> componentwise(uint32_t number, Word x, Word y, Word z);
    std::optional<Word> transcendental(uint32_t number, Word x, Word y);
    std::optional<Words> geometric(uint32_t number, const std::vector<Words>& arguments);
    std::optional<Words> packing(uint32_t number, const Words& x);

    // clang-format off
    Word add(Word x, Word y) { return b_.compute(rpfx::Op::FAdd, x, y); }
    Word subtract(Word x, Word y) { return b_.compute(rpfx::Op::FSub, x, y); }
    Word multiply(Word x, Word y) { return b_.compute(rpfx::Op::FMul, x, y); }
    Word divide(Word x, Word y) { return b_.compute(rpfx::Op::FDiv, x, y); }
    Word less(Word x, Word y) { return b_.compute(rpfx::Op::FLess, x, y); }
    Word select(Word mask, Word set, Word clear) { return b_.compute(rpfx::Op::Select, mask, set, clear); }
    Word with(rpfx::Op op, Word x, uint32_t bits) { return b_.compute(op, x, b_.constant(bits)); }
    Word absolute(Word x) { return with(rpfx::Op::And, x, 0x7FFFFFFF); }
    Word negate(Word x) { return with(rpfx::Op::Xor, x, 0x80000000); }
    Word square_root(Word x) { return b_.compute(rpfx::Op::Sqrt, x); }
    Word exponential(Word x) { return b_.compute(rpfx::Op::Exp, x); }
    // clang-format on

    Word clamp(Word x, Word lowest, Word highest);
    Word with_sign_of(Word magnitude, Word x);
    /// Negates an integer in the lanes of a mask.
    Word negate_where(Word mask, Word x);
    Word signed_quotient(Word x, Word y);
    Word least(rpfx::Op comparison, Word x, Word y);
    Word greatest(rpfx::Op comparison, Word x, Word y);
    Word arc_tangent(Word y, Word x);
    Word to_half(Word x);
    Word from_half(Word half);

    ProgramBuilder& b_;
};

}  // namespace rparticle
