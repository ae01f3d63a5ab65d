#pragma once

#include <optional>
#include <unordered_map>

#include "targets/vector_program.h"

namespace rparticle {

/// The index of the instruction that makes a 32-bit value.
using Word = uint32_t;

/// Writes a vector program, folding constants and reusing what has been computed already.
class ProgramBuilder {
public:
    explicit ProgramBuilder(uint32_t written_buffers) : written_buffers_(written_buffers) {}

    Word constant(uint32_t bits);
    Word number(float value);
    Word all_lanes() { return constant(rpfx::all_lanes); }
    [[nodiscard]] std::optional<uint32_t> constant_bits(Word word) const;

    /// A pure instruction, or the lane's index.
    Word compute(rpfx::Op op, Word a = 0, Word b = 0, Word c = 0);
    Word invert(Word word) { return compute(rpfx::Op::Xor, word, all_lanes()); }

    /// These use a row where the index is a uniform value plus the lane's index.
    Word load(rpfx::Binding buffer, Word index);
    /// Returns the result of one that has any.
    Word store(rpfx::Op op, rpfx::Binding buffer, Word index, Word value, Word mask);

    /// An instruction that is neither folded nor shared. Values made inside a branch or loop are not reused after it.
    Word append(rpfx::Op op, Word a = 0, Word b = 0, Word c = 0);

    /// Returns the first.
    uint32_t reserve_locals(uint32_t words);
    VectorProgram take() { return std::move(program_); }

private:
    using Key = std::array<uint32_t, 4>;
    struct KeyHash {
        size_t operator()(const Key& key) const noexcept {
            return ((key[0] * 65599 + key[1]) * 65599 + key[2]) * 31 + key[3];
        }
    };

    Word add(const rpfx::Instruction& instruction);
    Word add_shared(const rpfx::Instruction& instruction);
    [[nodiscard]] bool is(Word word, uint32_t bits) const { return constant_bits(word) == bits; }
    [[nodiscard]] bool is_inverse(Word word, Word of) const;
    [[nodiscard]] std::optional<Word> row_base(Word index);
    [[nodiscard]] std::optional<Word> mark_base(Word index, Word value);
    void mark(Word base, Word mask);
    std::optional<Word> simplify(rpfx::Op op, Word a, Word b, Word c);
    std::optional<Word> simplify_reached(Word limit, Word value);
    std::optional<Word> simplify_add(Word a, Word b);
    std::optional<Word> simplify_logic(rpfx::Op op, Word a, Word b);
    std::optional<Word> simplify_select(Word mask, Word set, Word clear);

    uint32_t written_buffers_;
    VectorProgram program_;
    std::vector<bool> uniform_;
    std::unordered_map<Key, Word, KeyHash> known_;
    /// What each open branch or loop has added to `known_`.
    std::vector<std::vector<Key>> scopes_{1};
};

}  // namespace rparticle
