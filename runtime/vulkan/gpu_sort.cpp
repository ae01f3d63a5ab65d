#include "vulkan/gpu_sort.h"

namespace rparticle::runtime {
namespace {

using rpfx::SortKind;

constexpr uint32_t list_runs = 4;
constexpr uint32_t runs_a_byte = 3;
constexpr uint32_t radix_runs = runs_a_byte * sizeof(uint32_t);

std::optional<SortRun> merge_run(VkPipeline merge, uint32_t nth, uint32_t passes, uint32_t instances) {
    if (nth < 2) return SortRun{merge, nth};
    if (nth < 2 + passes) return SortRun{.pipeline = merge, .phase = 2, .is_network_pass = true};
    if (nth == 2 + passes) return SortRun{merge, 3};
    if (nth == 3 + passes) return SortRun{merge, 4, (instances + rpfx::page_lanes - 1) / rpfx::page_lanes};
    return std::nullopt;
}

}  // namespace

/// Each shader names its phases.
std::optional<SortRun> nth_run(const rpfx::Sort& sort, uint32_t nth, uint32_t instances, const Primitives& primitives) {
    if (nth < list_runs) return SortRun{*primitives.list, nth, nth % 2 == 0 ? 1U : 0U};
    nth -= list_runs;
    if (sort.kind() == SortKind::Birth) return std::nullopt;
    if (nth < radix_runs) {
        const uint32_t phase = nth % runs_a_byte;
        return SortRun{*primitives.radix, phase, phase == 1 ? radix_digits : 0, header_blocks_dispatch,
                       nth / runs_a_byte};
    }
    nth -= radix_runs;
    if (sort.kind() == SortKind::Incremental) return merge_run(*primitives.merge, nth, sort.passes(), instances);
    if (sort.kind() == SortKind::Strips && nth < 3) return SortRun{*primitives.strips, nth, nth == 1 ? 1U : 0U};
    return std::nullopt;
}

}  // namespace rparticle::runtime
