// The machine's operations. Highway compiles this file once for each instruction set.
#include <algorithm>
#include <atomic>
#include <limits>
#include <utility>

#include "cpu/machine.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/operations.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "cpu/arithmetic-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rparticle::runtime::HWY_NAMESPACE {
namespace {

using rpfx::Op;
using rpfx::page_lanes;

/// One page of an operand, whether it has a value for each lane or one for the group.
template <uint32_t Uniform, uint32_t Index>
class Operand {
public:
    Operand(const Step& step, const Machine& machine, size_t page)
        : words_(machine.registers + step.operands[Index] + (uniform ? machine.chunk_start + page : page * page_lanes)),
          first_(uniform ? *words_ : 0) {}

    [[nodiscard]] HWY_INLINE Words vector(size_t lane) const {
        return uniform ? hn::Set(du, first_) : hn::Load(du, words_ + lane);
    }
    uint32_t operator[](size_t lane) const { return uniform ? first_ : words_[lane]; }

    [[nodiscard]] HWY_INLINE bool any() const {
        if (uniform) return first_ != 0;
        Words seen = hn::Zero(du);
        for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) seen = hn::Or(seen, vector(lane));
        return !hn::AllTrue(du, hn::Eq(seen, hn::Zero(du)));
    }

    [[nodiscard]] HWY_INLINE bool all() const {
        if (uniform) return first_ != 0;
        Words seen = vector(0);
        for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) seen = hn::And(seen, vector(lane));
        return hn::AllFalse(du, hn::Eq(seen, hn::Zero(du)));
    }

private:
    static constexpr bool uniform = ((Uniform >> Index) & 1) != 0;
    const uint32_t* words_;
    uint32_t first_;
};

uint32_t* result_page(const Step& step, const Machine& machine, size_t page) {
    return machine.registers + step.result + page * page_lanes;
}

/// The standard traits refuse SVE's vectors, which have no size.
template <class... Operands>
constexpr uint32_t operand_count(Words (* /*function*/)(Operands...)) {
    return sizeof...(Operands);
}

template <auto Function>
struct Lanewise {
    static constexpr uint32_t operands = operand_count(Function);

    template <uint32_t Uniform>
    static const Step* run(const Step* next, const Machine& shared) {
        // Copies, because a vector store may alias anything and would force them to be read again.
        const Step step = *next;
        const Machine machine{
            .registers = shared.registers, .chunk_start = shared.chunk_start, .pages = shared.pages, .buffers = {}};
        for (size_t page = 0; page < machine.pages; ++page) {
            const Operand<Uniform, 0> a(step, machine, page);
            const Operand<Uniform, 1> b(step, machine, page);
            const Operand<Uniform, 2> c(step, machine, page);
            uint32_t* result = result_page(step, machine, page);
            HWY_UNROLL(4)
            for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) {
                if constexpr (operands == 1) {
                    hn::Store(Function(a.vector(lane)), du, result + lane);
                } else if constexpr (operands == 2) {
                    hn::Store(Function(a.vector(lane), b.vector(lane)), du, result + lane);
                } else {
                    hn::Store(Function(a.vector(lane), b.vector(lane), c.vector(lane)), du, result + lane);
                }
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
        for (size_t page = 0; page < machine.pages; ++page) Operation::template page<Uniform>(*step, machine, page);
        return step + 1;
    }
};

template <Op Kind>
struct Count {
    static constexpr uint32_t operands = 0;

    template <uint32_t>
    static void page(const Step& step, const Machine& machine, size_t page) {
        const uint32_t first = Kind == Op::Group ? machine.batch_start : 0;
        for (uint32_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) {
            const Words value =
                Kind == Op::Constant ? hn::Set(du, static_cast<uint32_t>(step.literal)) : hn::Iota(du, first + lane);
            hn::Store(value, du, result_page(step, machine, page) + lane);
        }
    }
};

struct Gather {
    static constexpr uint32_t operands = 1;

    template <uint32_t Uniform>
    static void page(const Step& step, const Machine& machine, size_t page) {
        const Operand<Uniform, 0> index(step, machine, page);
        const std::span<uint32_t> buffer = machine.buffers[step.buffer];
        const Words last = hn::Set(du, static_cast<uint32_t>(buffer.size() - 1));
        uint32_t* result = result_page(step, machine, page);
        for (size_t lane = 0; lane < machine.lanes; lane += hn::Lanes(du)) {
            const Words value = buffer.empty()
                                    ? hn::Zero(du)
                                    : hn::GatherIndex(du, buffer.data(), as_int(hn::Min(index.vector(lane), last)));
            hn::Store(value, du, result + lane);
        }
    }
};

bool holds_row(std::span<uint32_t> buffer, size_t base) {
    return base + page_lanes <= buffer.size();
}

struct LoadRow {
    template <uint32_t>
    static void page(const Step& step, const Machine& machine, size_t page) {
        const std::span<uint32_t> buffer = machine.buffers[step.buffer];
        const uint32_t base = Operand<1, 0>(step, machine, page)[0];
        uint32_t* result = result_page(step, machine, page);
        if (!holds_row(buffer, base)) {
            for (uint32_t lane = 0; lane < page_lanes; ++lane) {
                result[lane] = base + lane < buffer.size() ? buffer[base + lane] : 0;
            }
            return;
        }
        for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) {
            hn::Store(hn::LoadU(du, buffer.data() + base + lane), du, result + lane);
        }
        if (machine.chunk_start + page + machine.pages >= machine.batch_size) return;
        const uint32_t next_chunk = Operand<1, 0>(step, machine, page + machine.pages)[0];
        if (!holds_row(buffer, next_chunk)) return;
        for (size_t lane = 0; lane < page_lanes; lane += 16) hwy::Prefetch(buffer.data() + next_chunk + lane);
    }
};

template <Op Kind>
struct Scatter {
    static constexpr uint32_t operands = 3;

    template <uint32_t Uniform>
    static void page(const Step& step, const Machine& machine, size_t page) {
        const Operand<Uniform, 0> index(step, machine, page);
        const Operand<Uniform, 1> value(step, machine, page);
        const Operand<Uniform, 2> mask(step, machine, page);
        const std::span<uint32_t> buffer = machine.buffers[step.buffer];
        if (Kind == Op::StoreRow && mask.all() && holds_row(buffer, index[0])) {
            for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) {
                hn::StoreU(value.vector(lane), du, buffer.data() + index[0] + lane);
            }
            return;
        }
        if (!mask.any()) return;
        for (uint32_t lane = 0; lane < page_lanes; ++lane) {
            if (mask[lane] == 0) continue;
            const uint32_t at = index[lane] + (Kind == Op::StoreRow ? lane : 0);
            if (at >= (Kind == Op::StoreLocal ? machine.local_words : buffer.size())) continue;
            if constexpr (Kind == Op::StoreLocal) {
                machine.locals[(size_t{at} * machine.pages + page) * page_lanes + lane] = value[lane];
            } else if constexpr (Kind == Op::AtomicOr) {
                std::atomic_ref(buffer[at]).fetch_or(value[lane], std::memory_order_relaxed);
            } else {
                buffer[at] = value[lane];
            }
        }
    }
};

struct LoadLocal {
    static constexpr uint32_t operands = 1;

    template <uint32_t Uniform>
    static void page(const Step& step, const Machine& machine, size_t page) {
        const Operand<Uniform, 0> index(step, machine, page);
        const Words last = hn::Set(du, machine.local_words - 1);
        const Words stride = hn::Set(du, machine.pages * page_lanes);
        for (size_t lane = 0; lane < page_lanes; lane += hn::Lanes(du)) {
            const Words at = hn::Add(hn::Mul(hn::Min(index.vector(lane), last), stride),
                                     hn::Iota(du, static_cast<uint32_t>(page * page_lanes + lane)));
            hn::Store(hn::GatherIndex(du, machine.locals, as_int(at)), du, result_page(step, machine, page) + lane);
        }
    }
};

template <bool WhenAny>
struct Jump {
    static constexpr uint32_t operands = 1;

    template <uint32_t Uniform>
    static const Step* run(const Step* step, const Machine& machine) {
        bool any = false;
        for (size_t page = 0; page < machine.pages && !any; ++page)
            any = Operand<Uniform, 0>(*step, machine, page).any();
        return step + (any == WhenAny ? step->literal : 1);
    }
};

template <class Operation, uint32_t Operands = Operation::operands>
Handler variant(uint32_t uniform) {
    static constexpr auto handlers = []<uint32_t... Uniform>(std::integer_sequence<uint32_t, Uniform...>) {
        return std::array<Handler, sizeof...(Uniform)>{&Operation::template run<Uniform>...};
    }(std::make_integer_sequence<uint32_t, 1U << Operands>{});
    return handlers[uniform];
}

template <class Operation>
Handler pagewise(uint32_t uniform) {
    return variant<Pagewise<Operation>, Operation::operands>(uniform);
}

template <auto Function>
Handler lanewise(uint32_t uniform) {
    return variant<Lanewise<Function>>(uniform);
}

Handler find_handler(Op op, Fusion fusion, uint32_t uniform) {
    switch (fusion) {
        case Fusion::ProductPlus: return lanewise<product_plus>(uniform);
        case Fusion::ProductMinus: return lanewise<product_minus>(uniform);
        case Fusion::MinusProduct: return lanewise<minus_product>(uniform);
        case Fusion::None: break;
    }
    switch (op) {
        case Op::Constant: return pagewise<Count<Op::Constant>>(uniform);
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
        case Op::FLess: return lanewise<float_less>(uniform);
        case Op::FLessEqual: return lanewise<float_less_equal>(uniform);
        case Op::FEqual: return lanewise<float_equal>(uniform);
        case Op::IAdd: return lanewise<add>(uniform);
        case Op::ISub: return lanewise<subtract>(uniform);
        case Op::IMul: return lanewise<multiply>(uniform);
        case Op::UDiv: return lanewise<divide>(uniform);
        case Op::SLess: return lanewise<signed_less>(uniform);
        case Op::ULess: return lanewise<unsigned_less>(uniform);
        case Op::IEqual: return lanewise<equal>(uniform);
        case Op::And: return lanewise<bits_and>(uniform);
        case Op::Or: return lanewise<bits_or>(uniform);
        case Op::Xor: return lanewise<bits_xor>(uniform);
        case Op::ShiftLeft: return lanewise<shift_left>(uniform);
        case Op::ShiftRight: return lanewise<shift_right>(uniform);
        case Op::ShiftRightSigned: return lanewise<shift_right_signed>(uniform);
        case Op::Select: return lanewise<select>(uniform);
        case Op::FloatToInt: return lanewise<float_to_int>(uniform);
        case Op::IntToFloat: return lanewise<int_to_float>(uniform);
        case Op::UintToFloat: return lanewise<uint_to_float>(uniform);
        case Op::Load: return pagewise<Gather>(uniform);
        case Op::LoadRow: return &Pagewise<LoadRow>::run<1>;
        case Op::Store: return pagewise<Scatter<Op::Store>>(uniform);
        case Op::StoreRow: return pagewise<Scatter<Op::StoreRow>>(uniform);
        case Op::AtomicOr: return pagewise<Scatter<Op::AtomicOr>>(uniform);
        case Op::LoadLocal: return pagewise<LoadLocal>(uniform);
        case Op::StoreLocal: return pagewise<Scatter<Op::StoreLocal>>(uniform);
        case Op::Variable:
        case Op::Read: return lanewise<copy>(uniform);
        case Op::Assign: return lanewise<assign>(uniform);
        case Op::If: return variant<Jump<false>>(uniform);
        case Op::EndLoop: return variant<Jump<true>>(uniform);
        case Op::EndIf:
        case Op::Loop: break;
    }
    return nullptr;
}

}  // namespace

SimdTarget describe_target() {
    return {&find_handler, hwy::TargetName(HWY_TARGET)};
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
