// The machine's operations. Highway compiles this file once for each instruction set.
#include <algorithm>
#include <bit>
#include <utility>

#include "cpu/machine.h"
#include "rpfx/atomics.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/operations.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "rpfx/arithmetic-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rparticle::runtime::HWY_NAMESPACE {
namespace {

using namespace rpfx::HWY_NAMESPACE;
using rpfx::Op;
using rpfx::page_lanes;

HWY_INLINE uint32_t* words_at(const Location& location, const Page& page) {
    return page[location.area] + location.offset;
}

/// The oldest processors share one handler among all kinds of operands, which spares a quarter of the runtime's size.
constexpr bool has_variants = (HWY_TARGET & (HWY_SCALAR | HWY_EMU128 | HWY_SSSE3 | HWY_SSE4)) == 0;
/// In place of a bit for each uniform operand.
constexpr uint32_t as_in_step = ~0U;

/// One page of an operand, whether it has a value for each lane or one for the group.
template <uint32_t Uniform, uint32_t Index>
class Operand {
public:
    HWY_INLINE Operand(const Step& step, const Page& page)
        : is_uniform_((((Uniform == as_in_step ? step.uniform : Uniform) >> Index) & 1) != 0),
          words_(words_at(step.operands[Index], page)),
          first_(is_uniform_ ? *words_ : 0) {}

    [[nodiscard]] HWY_INLINE Words vector(size_t lane) const {
        return is_uniform_ ? hn::Set(du, first_) : hn::Load(du, words_ + lane);
    }
    HWY_INLINE uint32_t operator[](size_t lane) const { return is_uniform_ ? first_ : words_[lane]; }

    /// Whether any lane differs from a value.
    [[nodiscard]] HWY_INLINE bool differs_from(uint32_t value) const {
        if (is_uniform_) return first_ != value;
        Words seen = hn::Zero(du);
        HWY_UNROLL(4)
        for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du))
            seen = hn::Or(seen, hn::Xor(vector(lane), hn::Set(du, value)));
        return any_of(flags(seen));
    }

    [[nodiscard]] HWY_INLINE uint64_t bits() const {
        if (is_uniform_) return first_ == 0 ? 0 : ~uint64_t{0};
        uint64_t set = 0;
        HWY_UNROLL(8)
        for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) set |= bits_of(flags(vector(lane))) << lane;
        return set;
    }

private:
    bool is_uniform_;
    const uint32_t* words_;
    uint32_t first_;
};

/// The standard traits refuse SVE's vectors, which have no size.
template <class... Operands>
constexpr uint32_t operand_count(Words (* /*function*/)(Operands...)) {
    return sizeof...(Operands);
}

template <auto Test>
HWY_INLINE Words compare(Words a, Words b) {
    return words(Test(a, b));
}

template <auto Inner, auto Outer>
HWY_INLINE Words chain(Words a, Words b, Words c) {
    return Outer(Inner(a, b), c);
}

template <auto Outer>
HWY_INLINE Words of_products(Words a, Words b, Words c, Words d) {
    return Outer(a, b, float_multiply(c, d));
}

template <auto Outer>
HWY_INLINE Words of_sum(Words a, Words b, Words c, Words d) {
    return Outer(product_plus(a, b, c), d);
}

template <auto Function>
struct Lanewise {
    static constexpr uint32_t operands = operand_count(Function);

    static HWY_INLINE Words apply(size_t lane, const auto& a, const auto& b, const auto& c, const auto& d) {
        if constexpr (operands == 1) {
            return Function(a.vector(lane));
        } else if constexpr (operands == 2) {
            return Function(a.vector(lane), b.vector(lane));
        } else if constexpr (operands == 3) {
            return Function(a.vector(lane), b.vector(lane), c.vector(lane));
        } else {
            return Function(a.vector(lane), b.vector(lane), c.vector(lane), d.vector(lane));
        }
    }

    template <uint32_t Uniform>
    static const Step* run(const Step* next, const Machine& machine) {
        // Copies, because a vector store may alias anything and would force them to be read again.
        const Step step = *next;
        for (const Page& page : std::span(machine.pages.data(), machine.page_count)) {
            const Operand<Uniform, 0> a(step, page);
            const Operand<Uniform, 1> b(step, page);
            const Operand<Uniform, 2> c(step, page);
            const Operand<Uniform, 3> d(step, page);
            uint32_t* result = words_at(step.result, page);
            const size_t width = hn::Lanes(du);
            // All loads come before the stores, which they would otherwise have to wait for.
            for (size_t lane = 0; lane < page_lanes; lane += 4 * width) {
                const Words first = apply(lane, a, b, c, d);
                const Words second = apply(lane + width, a, b, c, d);
                const Words third = apply(lane + 2 * width, a, b, c, d);
                const Words fourth = apply(lane + 3 * width, a, b, c, d);
                hn::Store(first, du, result + lane);
                hn::Store(second, du, result + lane + width);
                hn::Store(third, du, result + lane + 2 * width);
                hn::Store(fourth, du, result + lane + 3 * width);
            }
        }
        return next + 1;
    }
};

/// Runs `Operation::page` on each page of the chunk.
template <class Operation>
struct Pagewise {
    template <uint32_t Uniform>
    static const Step* run(const Step* step, const Machine& machine) {
        for (const Page& page : std::span(machine.pages.data(), machine.page_count))
            Operation::template page<Uniform>(*step, machine, page);
        return step + 1;
    }
};

std::span<uint32_t> buffer_of(const Step& step, const Machine& machine) {
    return (*machine.buffers)[step.buffer];
}

template <Op Kind>
struct Count {
    static constexpr uint32_t operands = 0;

    template <uint32_t>
    static void page(const Step& step, const Machine& machine, const Page& page) {
        const uint32_t first = Kind == Op::Group ? machine.batch_start : 0;
        uint32_t* result = words_at(step.result, page);
        Words index = hn::Add(hn::Iota(du, 0), hn::Set(du, first));
        for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) {
            hn::Store(index, du, result + lane);
            index = hn::Add(index, hn::Set(du, static_cast<uint32_t>(hn::Lanes(du))));
        }
    }
};

bool holds_row(std::span<uint32_t> buffer, size_t base) {
    return base + page_lanes <= buffer.size();
}

template <class Index>
HWY_INLINE IndexRuns find_runs(const Index& index) {
    using Kind = IndexRuns::Kind;
    IndexRuns runs{Kind::Scattered, index[0], index[page_lanes - 1] - (page_lanes - 1), 0};
    if (index[0] == index[page_lanes - 1]) {
        if (!index.differs_from(index[0])) runs.kind = Kind::Alike;
        return runs;
    }
    uint64_t early = 0;
    uint64_t late = 0;
    HWY_UNROLL(8)
    for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) {
        const Words base = hn::Sub(index.vector(lane), hn::Iota(du, lane));
        early |= bits_of(hn::Eq(base, hn::Set(du, runs.early))) << lane;
        late |= bits_of(hn::Eq(base, hn::Set(du, runs.late))) << lane;
    }
    runs.split = std::countr_one(early);
    if (runs.split == page_lanes) {
        runs.kind = Kind::Row;
    } else if (~late >> runs.split == 0) {
        runs.kind = Kind::TwoRuns;
    }
    return runs;
}

template <bool IsFirst, class Index>
HWY_INLINE IndexRuns runs_of(const Step& step, const Page& page, const Index& index) {
    auto& runs = *reinterpret_cast<IndexRuns*>(page[Registers] + step.jump);
    if (IsFirst) runs = find_runs(index);
    return runs;
}

void gather_lanes(std::span<uint32_t> buffer, const uint32_t* index, uint32_t offset, uint32_t lanes,
                  uint32_t* result) {
    const Words last = hn::Set(du, static_cast<uint32_t>(buffer.size() - 1));
    for (size_t lane = 0; lane < lanes; lane += hn::Lanes(du)) {
        const Words at = hn::Min(hn::Add(hn::Load(du, index + lane), hn::Set(du, offset)), last);
        hn::Store(hn::GatherIndex(du, buffer.data(), as_int(at)), du, result + lane);
    }
}

HWY_INLINE void fill_with_word(std::span<uint32_t> buffer, uint32_t index, uint32_t* result) {
    const Words value = hn::Set(du, buffer.empty() ? 0 : buffer[std::min<size_t>(index, buffer.size() - 1)]);
    HWY_UNROLL(8)
    for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) hn::Store(value, du, result + lane);
}

/// For an index that is uniform, or a batch's.
struct Gather {
    static constexpr uint32_t operands = 1;

    template <uint32_t Uniform>
    static void page(const Step& step, const Machine& machine, const Page& page) {
        const Operand<Uniform, 0> index(step, page);
        const std::span<uint32_t> buffer = buffer_of(step, machine);
        // Pages that are run together are often of one instance, and a gather costs twenty times as much.
        if (buffer.empty() || !index.differs_from(index[0])) {
            fill_with_word(buffer, index[0], words_at(step.result, page));
        } else {
            gather_lanes(buffer, words_at(step.operands[0], page), 0, machine.lanes, words_at(step.result, page));
        }
    }
};

template <bool IsFirst>
const Step* gather_runs(const Step* next, const Machine& machine) {
    const Step step = *next;
    const std::span<uint32_t> buffer = buffer_of(step, machine);
    for (const Page& page : std::span(machine.pages.data(), machine.page_count)) {
        const IndexRuns runs = runs_of<IsFirst>(step, page, Operand<0, 0>(step, page));
        const uint32_t offset = *words_at(step.operands[1], page);
        const uint32_t early = runs.early + offset;
        const uint32_t late = runs.late + offset;
        uint32_t* result = words_at(step.result, page);
        if (runs.kind == IndexRuns::Kind::Row && holds_row(buffer, early)) {
            HWY_UNROLL(8)
            for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du))
                hn::Store(hn::LoadU(du, &buffer[early] + lane), du, result + lane);
        } else if (runs.kind == IndexRuns::Kind::TwoRuns && holds_row(buffer, std::max(early, late))) {
            HWY_UNROLL(8)
            for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) {
                const Flags is_early =
                    hn::RebindMask(du, hn::Lt(hn::Iota(di, lane), hn::Set(di, static_cast<int32_t>(runs.split))));
                hn::Store(
                    hn::IfThenElse(is_early, hn::LoadU(du, &buffer[early] + lane), hn::LoadU(du, &buffer[late] + lane)),
                    du, result + lane);
            }
        } else if (runs.kind == IndexRuns::Kind::Alike || buffer.empty()) {
            fill_with_word(buffer, early, result);
        } else {
            gather_lanes(buffer, words_at(step.operands[0], page), offset, page_lanes, result);
        }
    }
    return next + 1;
}

struct LoadRow {
    template <uint32_t>
    static void page(const Step& step, const Machine& machine, const Page& page) {
        const std::span<uint32_t> buffer = buffer_of(step, machine);
        const uint32_t base = Operand<1, 0>(step, page)[0];
        uint32_t* result = words_at(step.result, page);
        if (!holds_row(buffer, base)) {
            for (uint32_t lane = 0; lane < page_lanes; ++lane) {
                result[lane] = base + lane < buffer.size() ? buffer[base + lane] : 0;
            }
            return;
        }
        for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) {
            hn::Store(hn::LoadU(du, buffer.data() + base + lane), du, result + lane);
        }
    }
};

template <uint32_t Uniform>
HWY_INLINE void store_row(const Step& step, const Page& page, uint32_t* row) {
    const Operand<Uniform, 1> value(step, page);
    const Operand<Uniform, 2> mask(step, page);
    HWY_UNROLL(8)
    for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du))
        hn::BlendedStore(value.vector(lane), flags(mask.vector(lane)), du, row + lane);
}

/// `store(index, lane, value)` is called for each lane of the mask.
HWY_INLINE void each_store(const Step& step, const Page& page, auto store) {
    const Operand<as_in_step, 0> index(step, page);
    const Operand<as_in_step, 1> value(step, page);
    for (uint64_t lanes = Operand<as_in_step, 2>(step, page).bits(); lanes != 0; lanes &= lanes - 1) {
        const auto lane = static_cast<uint32_t>(std::countr_zero(lanes));
        store(index[lane], lane, value[lane]);
    }
}

void scatter_lanes(const Step& step, const Page& page, std::span<uint32_t> buffer, uint32_t offset, uint32_t per_lane) {
    each_store(step, page, [=](uint32_t index, uint32_t lane, uint32_t value) {
        if (const uint32_t at = index + offset + lane * per_lane; at < buffer.size()) buffer[at] = value;
    });
}

struct StoreRow {
    template <uint32_t Uniform>
    static void page(const Step& step, const Machine& machine, const Page& page) {
        const std::span<uint32_t> buffer = buffer_of(step, machine);
        const uint32_t base = Operand<1, 0>(step, page)[0];
        holds_row(buffer, base) ? store_row<Uniform>(step, page, &buffer[base])
                                : scatter_lanes(step, page, buffer, 0, 1);
    }
};

struct Scatter {
    template <uint32_t>
    static void page(const Step& step, const Machine& machine, const Page& page) {
        scatter_lanes(step, page, buffer_of(step, machine), 0, 0);
    }
};

template <bool IsFirst>
struct ScatterRuns {
    template <uint32_t Uniform>
    static void page(const Step& step, const Machine& machine, const Page& page) {
        const std::span<uint32_t> buffer = buffer_of(step, machine);
        const IndexRuns runs = runs_of<IsFirst>(step, page, Operand<0, 0>(step, page));
        const uint32_t offset = *words_at(step.operands[3], page);
        const bool is_row = runs.kind == IndexRuns::Kind::Row && holds_row(buffer, runs.early + offset);
        is_row ? store_row<Uniform>(step, page, &buffer[runs.early + offset])
               : scatter_lanes(step, page, buffer, offset, 0);
    }
};

struct StoreLocal {
    template <uint32_t>
    static void page(const Step& step, const Machine& machine, const Page& page) {
        const size_t nth_page = &page - machine.pages.data();
        each_store(step, page, [&](size_t index, uint32_t lane, uint32_t value) {
            if (index < machine.local_words)
                machine.locals[(index * machine.page_count + nth_page) * page_lanes + lane] = value;
        });
    }
};

template <auto Change, bool Answers = false>
struct Atomic {
    template <uint32_t>
    static void page(const Step& step, const Machine& machine, const Page& page) {
        const std::span<uint32_t> buffer = buffer_of(step, machine);
        uint32_t* result = words_at(step.result, page);
        each_store(step, page, [=](uint32_t index, uint32_t lane, uint32_t value) {
            const uint32_t held = index < buffer.size() ? Change(buffer[index], value) : 0;
            if (Answers) result[lane] = held;
        });
    }
};

struct Add {
    template <uint32_t>
    static void page(const Step& step, const Machine& machine, const Page& page) {
        if (!machine.is_alone) return Atomic<rpfx::atomic_add>::page<as_in_step>(step, machine, page);
        each_store(step, page, [buffer = buffer_of(step, machine)](uint32_t index, uint32_t, uint32_t value) {
            if (index < buffer.size()) buffer[index] += value;
        });
    }
};

struct MarkRow {
    static constexpr uint32_t operands = 2;

    template <uint32_t Uniform>
    static void page(const Step& step, const Machine& machine, const Page& page) {
        // Marks are too scattered for a branch to pay.
        const uint64_t lanes = Operand<Uniform, 1>(step, page).bits();
        if ((Uniform & 2) != 0 && lanes == 0) return;
        const std::span<uint32_t> buffer = buffer_of(step, machine);
        const size_t base = Operand<1, 0>(step, page)[0];
        for (size_t word = 0; word < 2 && base + word < buffer.size(); ++word)
            buffer[base + word] |= static_cast<uint32_t>(lanes >> 32 * word);
    }
};

struct LoadLocal {
    static constexpr uint32_t operands = 1;

    template <uint32_t Uniform>
    static void page(const Step& step, const Machine& machine, const Page& page) {
        const Operand<Uniform, 0> index(step, page);
        const Words last = hn::Set(du, machine.local_words - 1);
        const Words stride = hn::Set(du, machine.page_count * page_lanes);
        const size_t first = static_cast<size_t>(&page - machine.pages.data()) * page_lanes;
        for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) {
            const Words at = hn::Add(hn::Mul(hn::Min(index.vector(lane), last), stride), hn::Iota(du, 0));
            hn::Store(hn::GatherIndex(du, machine.locals + first + lane, as_int(at)), du,
                      words_at(step.result, page) + lane);
        }
    }
};

template <bool WhenAny>
struct Jump {
    static constexpr uint32_t operands = 1;

    template <uint32_t Uniform>
    static const Step* run(const Step* step, const Machine& machine) {
        bool any = false;
        for (size_t i = 0; i < machine.page_count && !any; ++i)
            any = Operand<Uniform, 0>(*step, machine.pages[i]).differs_from(0);
        return step + (any == WhenAny ? step->jump : 1);
    }
};

/// `Possible` has the operands that can be uniform.
template <class Operation, uint32_t Operands = Operation::operands, uint32_t Possible = ~0U>
Handler variant(uint32_t uniform) {
    if constexpr (has_variants) {
        static constexpr auto handlers = []<uint32_t... Uniform>(std::integer_sequence<uint32_t, Uniform...>) {
            return std::array<Handler, sizeof...(Uniform)>{&Operation::template run < Uniform & Possible > ...};
        }(std::make_integer_sequence<uint32_t, 1U << Operands>{});
        return handlers[uniform];
    } else {
        return &Operation::template run<as_in_step>;
    }
}

template <class Operation>
Handler pagewise(uint32_t uniform) {
    return variant<Pagewise<Operation>, Operation::operands>(uniform);
}

template <auto Function, uint32_t Possible = ~0U>
Handler lanewise(uint32_t uniform) {
    return variant<Lanewise<Function>, Lanewise<Function>::operands, Possible>(uniform);
}

Handler find_handler(Op op, Fusion fusion, uint32_t uniform) {
    switch (fusion) {
        case Fusion::ProductPlus: return lanewise<product_plus>(uniform);
        case Fusion::ProductMinus: return lanewise<product_minus>(uniform);
        case Fusion::MinusProduct: return lanewise<minus_product>(uniform);
        case Fusion::ProductTimes: return lanewise<chain<float_multiply, float_multiply>>(uniform);
        case Fusion::DifferenceTimes: return lanewise<chain<float_subtract, float_multiply>>(uniform);
        case Fusion::Clamp: return lanewise<chain<float_max, float_min>>(uniform);
        case Fusion::ShiftXor: return lanewise<chain<shift_right, bits_xor>>(uniform);
        case Fusion::XorTimes: return lanewise<chain<bits_xor, multiply>>(uniform);
        case Fusion::XorAnd: return lanewise<chain<bits_xor, bits_and>>(uniform);
        case Fusion::ProductsPlus: return lanewise<of_products<product_plus>, 0b1010>(uniform);
        case Fusion::ProductsMinus: return lanewise<of_products<product_minus>, 0b1010>(uniform);
        case Fusion::SumPlus: return lanewise<of_sum<float_add>, 0b1110>(uniform);
        case Fusion::SumMinus: return lanewise<of_sum<float_subtract>, 0b1110>(uniform);
        case Fusion::FirstAccess:
            return op == Op::Load ? &gather_runs<true> : variant<Pagewise<ScatterRuns<true>>, 4, 0b110>(uniform);
        case Fusion::NextAccess:
            return op == Op::Load ? &gather_runs<false> : variant<Pagewise<ScatterRuns<false>>, 4, 0b110>(uniform);
        case Fusion::None: break;
    }
    switch (op) {
        case Op::Lane: return pagewise<Count<Op::Lane>>(uniform);
        case Op::Group: return pagewise<Count<Op::Group>>(uniform);
        case Op::FAdd: return lanewise<float_add>(uniform);
        case Op::FSub: return lanewise<float_subtract>(uniform);
        case Op::FMul: return lanewise<float_multiply>(uniform);
        case Op::FDiv: return lanewise<float_divide>(uniform);
        case Op::FMin: return lanewise<float_min>(uniform);
        case Op::FMax: return lanewise<float_max>(uniform);
        case Op::Sqrt: return lanewise<square_root>(uniform);
        case Op::Floor: return lanewise<round_down>(uniform);
        case Op::RoundEven: return lanewise<round_even>(uniform);
        case Op::Sin: return lanewise<sine>(uniform);
        case Op::Cos: return lanewise<cosine>(uniform);
        case Op::Atan: return lanewise<arc_tangent>(uniform);
        case Op::Exp: return lanewise<exponential>(uniform);
        case Op::Log: return lanewise<logarithm>(uniform);
        case Op::FLess: return lanewise<compare<float_less>>(uniform);
        case Op::FLessEqual: return lanewise<compare<float_less_equal>>(uniform);
        case Op::FEqual: return lanewise<compare<float_equal>>(uniform);
        case Op::IAdd: return lanewise<add>(uniform);
        case Op::ISub: return lanewise<subtract>(uniform);
        case Op::IMul: return lanewise<multiply>(uniform);
        case Op::UDiv: return lanewise<divide>(uniform);
        case Op::SLess: return lanewise<compare<signed_less>>(uniform);
        case Op::ULess: return lanewise<compare<unsigned_less>>(uniform);
        case Op::IEqual: return lanewise<compare<equal>>(uniform);
        case Op::And: return lanewise<bits_and>(uniform);
        case Op::Or: return lanewise<bits_or>(uniform);
        case Op::Xor: return lanewise<bits_xor>(uniform);
        case Op::ShiftLeft: return lanewise<shift_left>(uniform);
        case Op::ShiftRight: return lanewise<shift_right>(uniform);
        case Op::ShiftRightSigned: return lanewise<shift_right_signed>(uniform);
        case Op::Select: return lanewise<choose>(uniform);
        case Op::FloatToInt: return lanewise<float_to_int>(uniform);
        case Op::IntToFloat: return lanewise<int_to_float>(uniform);
        case Op::UintToFloat: return lanewise<uint_to_float>(uniform);
        case Op::Load: return pagewise<Gather>(uniform);
        case Op::LoadRow: return &Pagewise<LoadRow>::run<1>;
        case Op::Store: return &Pagewise<Scatter>::run<as_in_step>;
        case Op::StoreRow: return variant<Pagewise<StoreRow>, 3, 0b110>(uniform);
        case Op::AtomicOr: return &Pagewise<Atomic<rpfx::atomic_or>>::run<as_in_step>;
        case Op::AtomicAdd: return &Pagewise<Add>::run<as_in_step>;
        case Op::AtomicMax: return &Pagewise<Atomic<rpfx::atomic_max>>::run<as_in_step>;
        case Op::AtomicSwap: return &Pagewise<Atomic<rpfx::atomic_swap, true>>::run<as_in_step>;
        case Op::LoadLocal: return pagewise<LoadLocal>(uniform);
        case Op::StoreLocal: return &Pagewise<StoreLocal>::run<as_in_step>;
        case Op::Variable:
        case Op::Read: return lanewise<copy>(uniform);
        case Op::Assign: return lanewise<assign>(uniform);
        case Op::If: return variant<Jump<false>>(uniform);
        case Op::EndLoop: return variant<Jump<true>>(uniform);
        case Op::MarkRow: return pagewise<MarkRow>(uniform);
        case Op::Constant:
        case Op::EndIf:
        case Op::Loop: break;
    }
    return nullptr;
}

}  // namespace

SimdTarget describe_target() {
    return {&find_handler, HWY_TARGET, hwy::TargetName(HWY_TARGET)};
}

}  // namespace rparticle::runtime::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rparticle::runtime {

HWY_EXPORT(describe_target);

SimdTarget choose_simd_target() {
    return HWY_DYNAMIC_DISPATCH(describe_target)();
}

}  // namespace rparticle::runtime
#endif
