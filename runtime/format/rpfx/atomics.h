// What each atomic instruction does to a word. Generated code carries a copy of this file.
#ifndef RPFX_ATOMICS_H
#define RPFX_ATOMICS_H

#include <atomic>
#include <cstdint>

namespace rpfx {

/// Each returns what the word held.
inline uint32_t atomic_or(uint32_t& word, uint32_t value) {
    return std::atomic_ref(word).fetch_or(value, std::memory_order_relaxed);
}

inline uint32_t atomic_add(uint32_t& word, uint32_t value) {
    return std::atomic_ref(word).fetch_add(value, std::memory_order_relaxed);
}

inline uint32_t atomic_max(uint32_t& word, uint32_t value) {
    const std::atomic_ref shared(word);
    uint32_t held = shared.load(std::memory_order_relaxed);
    while (held < value && !shared.compare_exchange_weak(held, value, std::memory_order_relaxed)) {
    }
    return held;
}

inline uint32_t atomic_swap(uint32_t& word, uint32_t value) {
    return std::atomic_ref(word).exchange(value, std::memory_order_relaxed);
}

}  // namespace rpfx

#endif
