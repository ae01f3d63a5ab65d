// How the runtime calls a kernel that was compiled from C++. Generated code carries a copy of this file.
#ifndef RPFX_NATIVE_1_H
#define RPFX_NATIVE_1_H

#include <cstddef>
#include <cstdint>

namespace rpfx::native_1 {

/// Changes, with the namespace, whenever these structs or what an instruction computes do.
inline constexpr uint32_t version = 1;

struct Buffer {
    uint32_t* words;
    size_t size;
};

struct Work {
    /// By binding.
    const Buffer* buffers;
    uint32_t first_group;
    uint32_t end_group;
    /// No vector of the last group may start at this lane or after it.
    uint32_t last_lanes;
    /// Has room for the kernel's local words, and for the largest block of rows.
    uint32_t* scratch;
    /// If it is not null, this is told of the groups that are done, in order and a few at a time.
    void (*on_done)(void* user, uint32_t first_group, uint32_t end_group);
    void* user;
};

struct Kernel {
    uint64_t hash;
    void (*run)(const Work& work);
};

/// The kernels for one of Highway's targets.
struct Kernels {
    int64_t target;
    const Kernel* items;
    size_t count;
};

/// What an `rp_kernels` is. The version comes first in all of them.
struct Library {
    uint32_t version;
    Kernels (*choose)();
};

}  // namespace rpfx::native_1

#endif
