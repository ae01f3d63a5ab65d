#include "memory_pass.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "memory_pass.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rparticle::bench::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void increment_vectors(uint32_t* words, size_t count) {
    constexpr hn::CappedTag<uint32_t, 16> du;
    constexpr size_t ahead = 2048;
    for (size_t i = 0; i < count; i += hn::Lanes(du)) {
        if (i + ahead < count) hwy::Prefetch(words + i + ahead);
        hn::Store(hn::Add(hn::Load(du, words + i), hn::Set(du, 1)), du, words + i);
    }
}

}  // namespace rparticle::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rparticle::bench {

HWY_EXPORT(increment_vectors);

void increment_all(std::span<uint32_t> words) {
    HWY_DYNAMIC_DISPATCH(increment_vectors)(words.data(), words.size());
}

}  // namespace rparticle::bench
#endif
