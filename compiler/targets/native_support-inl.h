// What native kernels do besides arithmetic. This is only ever compiled as part of generated code.
HWY_BEFORE_NAMESPACE();
namespace rpfx::HWY_NAMESPACE {
namespace {

using native_1::Buffer;
using native_1::Work;

constexpr uint32_t page_lanes = 64;
/// Few enough to be in the level-1 cache still when the runtime looks at them.
constexpr uint32_t groups_per_report = 4;

HWY_INLINE uint32_t vector_lanes() {
    return static_cast<uint32_t>(hn::Lanes(du));
}

HWY_INLINE Words all(uint32_t bits) {
    return hn::Set(du, bits);
}

HWY_INLINE Words lanes_from(uint32_t first) {
    return hn::Add(hn::Iota(du, 0), all(first));
}

HWY_INLINE uint32_t read(Buffer buffer, uint32_t index) {
    return index < buffer.size ? buffer.words[index] : buffer.size == 0 ? 0 : buffer.words[buffer.size - 1];
}

/// Whether the indices rise by one from lane to lane, within the buffer.
HWY_INLINE bool is_run(Buffer buffer, Words index) {
    const uint32_t first = hn::GetLane(index);
    return size_t{first} + vector_lanes() <= buffer.size && hn::AllTrue(du, hn::Eq(index, lanes_from(first)));
}

HWY_INLINE Words gather(Buffer buffer, Words index) {
    const uint32_t first = hn::GetLane(index);
    if (buffer.size == 0 || hn::AllTrue(du, hn::Eq(index, all(first)))) return all(read(buffer, first));
    if (is_run(buffer, index)) return hn::LoadU(du, buffer.words + first);
    return hn::GatherIndex(du, buffer.words, as_int(hn::Min(index, all(static_cast<uint32_t>(buffer.size - 1)))));
}

/// The first of the indices if they rise by one from lane to lane, and otherwise more than any buffer holds. All the
/// rows of one particle's work share it.
HWY_INLINE uint64_t start_of_run(Words index) {
    const uint32_t first = hn::GetLane(index);
    return hn::AllTrue(du, hn::Eq(index, lanes_from(first))) ? first : uint64_t{1} << 40;
}

HWY_NOINLINE Words gather_apart(Buffer buffer, Words index) {
    return gather(buffer, index);
}

HWY_INLINE Words gather_from(Buffer buffer, uint64_t start, Words index) {
    return HWY_LIKELY(start + vector_lanes() <= buffer.size) ? hn::LoadU(du, buffer.words + start)
                                                             : gather_apart(buffer, index);
}

/// Calls `Change(word, value)` for each lane of the mask whose index is in the buffer, and gathers the results.
template <auto Change>
HWY_NOINLINE Words scatter(Buffer buffer, Words index, Words value, Flags mask) {
    alignas(64) std::array<uint32_t, max_vector_lanes> indices;
    alignas(64) std::array<uint32_t, max_vector_lanes> values;
    hn::Store(index, du, indices.data());
    hn::Store(value, du, values.data());
    for (uint64_t lanes = bits_of(mask); lanes != 0; lanes &= lanes - 1) {
        const size_t lane = hwy::Num0BitsBelowLS1Bit_Nonzero64(lanes);
        values[lane] = indices[lane] < buffer.size ? Change(buffer.words[indices[lane]], values[lane]) : 0;
    }
    return hn::Load(du, values.data());
}

HWY_INLINE uint32_t overwrite(uint32_t& word, uint32_t value) {
    return word = value;
}

HWY_INLINE void store(Buffer buffer, Words index, Words value, Flags mask) {
    if (is_run(buffer, index)) {
        hn::BlendedStore(value, mask, du, buffer.words + hn::GetLane(index));
    } else {
        scatter<overwrite>(buffer, index, value, mask);
    }
}

HWY_INLINE void store_from(Buffer buffer, uint64_t start, Words index, Words value, Flags mask) {
    if (HWY_LIKELY(start + vector_lanes() <= buffer.size)) {
        hn::BlendedStore(value, mask, du, buffer.words + start);
    } else {
        scatter<overwrite>(buffer, index, value, mask);
    }
}

/// Once for a group, because marks are too scattered for a branch to pay.
HWY_INLINE void mark_row(Buffer buffer, size_t base, uint64_t lanes) {
    if (base < buffer.size) buffer.words[base] |= static_cast<uint32_t>(lanes);
    if (base + 1 < buffer.size) buffer.words[base + 1] |= static_cast<uint32_t>(lanes >> 32);
}

/// A block that is not in the buffer reads and writes nothing that matters.
HWY_INLINE uint32_t* block_at(Buffer buffer, uint32_t start, uint32_t size, const Work& work) {
    return size_t{start} + size <= buffer.size ? buffer.words + start : work.scratch;
}

/// Asks for some lanes' share of a page that is soon to come. A ring's pages mostly follow each other.
template <uint32_t Rows>
HWY_INLINE void fetch_ahead(const uint32_t* page, uint32_t lane, uint32_t lanes) {
    if (lane % 16 != 0) return;
    const uintptr_t start = reinterpret_cast<uintptr_t>(page) + sizeof(uint32_t) * Rows * (2 * page_lanes + lane);
    HWY_UNROLL(16)
    for (uintptr_t line = 0; line < Rows * ((lanes + 15) / 16); ++line)
        hwy::Prefetch(reinterpret_cast<const char*>(start + 64 * line));
}

/// Local word w of a vector's lane i is at w * vector_lanes() + i.
HWY_INLINE Words local_address(Words index) {
    return hn::Add(hn::Mul(index, all(vector_lanes())), hn::Iota(du, 0));
}

HWY_INLINE Words load_local(const Work& work, uint32_t size, Words index) {
    return hn::GatherIndex(du, work.scratch, as_int(local_address(hn::Min(index, all(size - 1)))));
}

HWY_INLINE void store_local(const Work& work, uint32_t size, Words index, Words value, Flags mask) {
    store({work.scratch, size_t{size} * vector_lanes()}, local_address(index), value,
          hn::And(mask, hn::Lt(index, all(size))));
}

/// After a group.
HWY_INLINE void report(const Work& work, uint32_t& reported, uint32_t done) {
    if (work.on_done == nullptr || (done - reported < groups_per_report && done != work.end_group)) return;
    work.on_done(work.user, reported, done);
    reported = done;
}

}  // namespace
}  // namespace rpfx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
