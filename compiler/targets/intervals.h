// Writes code that works out between which ends an instruction's results lie, from the ends of its operands.
#pragma once

#include "targets/program_builder.h"

namespace rparticle {

/// What is known of a word in all lanes. Any of it may be missing.
struct Interval {
    /// It is the same in all.
    std::optional<Word> exact;
    /// As a float.
    std::optional<Word> lowest;
    std::optional<Word> highest;
    /// As an unsigned number: a bound that is worked out, and one that is known beforehand.
    std::optional<Word> peak;
    uint32_t cap = ~0U;
    /// As a signed one: it is no further from zero than this.
    std::optional<uint32_t> magnitude;
    /// Each lane has no bits set, or all.
    bool is_mask = false;

    static Interval exactly(Word word) { return {.exact = word, .lowest = word, .highest = word}; }
};

class Intervals {
public:
    explicit Intervals(ProgramBuilder& builder) : builder_(builder) {}

    /// For a pure instruction. `is_square` says that the first two operands are the same value.
    Interval apply(rpfx::Op op, const Interval& a, const Interval& b, const Interval& c = {}, bool is_square = false);

private:
    using End = std::optional<Word>;

    Interval of_floats(rpfx::Op op, const Interval& a, const Interval& b, bool is_square);
    Interval of_bits(rpfx::Op op, const Interval& a, const Interval& b);
    Interval of_unsigned(rpfx::Op op, const Interval& a, uint32_t constant);
    Interval product(rpfx::Op op, const Interval& a, const Interval& b);
    Interval magnitude(const Interval& a);
    Interval either(const Interval& a, const Interval& b);
    Interval between(float lowest, float highest);
    End both(rpfx::Op op, End a, End b);
    End rising(rpfx::Op op, End a);

    ProgramBuilder& builder_;
};

}  // namespace rparticle
