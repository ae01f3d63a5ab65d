#pragma once

#include <cstdint>

#if defined(__SSE__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace rparticle::runtime {

/// While it lives, this thread takes numbers below 1.2e-38 for zero, as GPUs do. Drag brings every resting particle's
/// speed down there, where many processors take a hundred times as long.
class FlushedDenormals {
public:
    FlushedDenormals() : before_(mode()) { set_mode(before_ | flushing); }
    FlushedDenormals(const FlushedDenormals&) = delete;
    FlushedDenormals& operator=(const FlushedDenormals&) = delete;
    ~FlushedDenormals() { set_mode(before_); }

private:
#if defined(__SSE__) || defined(_M_X64)
    static constexpr uint64_t flushing = 0x8040;
    static uint64_t mode() { return _mm_getcsr(); }
    static void set_mode(uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
    static constexpr uint64_t flushing = 1 << 24;
    static uint64_t mode() {
        uint64_t mode = 0;
        __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
        return mode;
    }
    static void set_mode(uint64_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
    static constexpr uint64_t flushing = 0;
    static uint64_t mode() { return 0; }
    static void set_mode(uint64_t /*mode*/) {}
#endif

    uint64_t before_;
};

}  // namespace rparticle::runtime
