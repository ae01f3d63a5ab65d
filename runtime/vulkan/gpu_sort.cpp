#include "vulkan/gpu_sort.h"

namespace rparticle::runtime {

using rpfx::SortKind;

/// Each shader names its phases.
void GpuSort::record(const Primitives& primitives, const rpfx::Sort& sort, uint32_t& turn) {
    constexpr uint32_t newborns_row = 4;
    job_.sorted_row = sort.kind() == SortKind::Incremental ? newborns_row : 0;
    run(*primitives.list, 0, 1);
    run_indirect(*primitives.list, 1);
    run(*primitives.list, 2, 1);
    run_indirect(*primitives.list, 3);
    if (sort.kind() != SortKind::Birth) sort_newborns(*primitives.radix);
    if (sort.kind() == SortKind::Incremental) merge(*primitives.merge, sort.passes(), turn);
    if (sort.kind() != SortKind::Strips) return;
    run_indirect(*primitives.strips, 0);
    run(*primitives.strips, 1, 1);
    run_indirect(*primitives.strips, 2);
}

void GpuSort::sort_newborns(VkPipeline radix) {
    for (job_.turn = 0; job_.turn < sizeof(uint32_t); ++job_.turn) {
        run_indirect(radix, 0, header_blocks_dispatch);
        run(radix, 1, radix_digits);
        run_indirect(radix, 2, header_blocks_dispatch);
    }
}

void GpuSort::merge(VkPipeline pipeline, uint32_t passes, uint32_t& turn) {
    run_indirect(pipeline, 0);
    run_indirect(pipeline, 1);
    for (uint32_t pass = 0; pass < passes; ++pass) {
        job_.turn = turn++;
        run_indirect(pipeline, 2);
    }
    run_indirect(pipeline, 3);
    run(pipeline, 4, (job_.instances + rpfx::page_lanes - 1) / rpfx::page_lanes);
}

void GpuSort::begin(VkPipeline pipeline, uint32_t phase) {
    job_.phase = phase;
    simulation_.access_for_sorting();
    device_.vkCmdBindPipeline(device_.commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    device_.push(job_);
}

void GpuSort::run(VkPipeline pipeline, uint32_t phase, uint32_t groups) {
    begin(pipeline, phase);
    device_.vkCmdDispatch(device_.commands, groups, 1, 1);
}

void GpuSort::run_indirect(VkPipeline pipeline, uint32_t phase, uint32_t header_word) {
    begin(pipeline, phase);
    device_.vkCmdDispatchIndirect(device_.commands, buffer_, header_ + header_word * sizeof(uint32_t));
}

}  // namespace rparticle::runtime
