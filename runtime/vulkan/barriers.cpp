#include "vulkan/barriers.h"

namespace rparticle::runtime {
namespace {

constexpr VkPipelineStageFlags dispatching = VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
constexpr VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
constexpr VkPipelineStageFlags transfer = VK_PIPELINE_STAGE_TRANSFER_BIT;

}  // namespace

void Barriers::before(const Use& use) {
    const bool disturbs_draws = drawn_in_ != 0 && (use.writes & buffers::drawn) != 0;
    if (disturbs_draws || hazards_.earliest(use) > level_ || (use.is_transfer && !admits_transfers_))
        record(disturbs_draws ? drawing : 0, use.is_transfer ? transfer : 0);
    // Those of this frame may still be to come.
    if (disturbs_draws && drawn_in_ != device_.frame) drawn_in_ = 0;
    has_transfers_ = has_transfers_ || use.is_transfer;
    hazards_.note(use, level_);
}

void Barriers::before_drawing() {
    record(0, drawing);
    drawn_in_ = device_.frame;
}

/// Dispatches are on both sides of each, which chains them: a stage that joins later still follows all that went
/// before.
void Barriers::record(VkPipelineStageFlags also_before, VkPipelineStageFlags also_after) {
    VkMemoryBarrier barrier{
        VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_SHADER_WRITE_BIT,
        VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_INDIRECT_COMMAND_READ_BIT};
    if (std::exchange(has_transfers_, false)) {
        also_before |= transfer;
        barrier.srcAccessMask |= VK_ACCESS_TRANSFER_WRITE_BIT;
    }
    admits_transfers_ = (also_after & transfer) != 0;
    if (admits_transfers_) barrier.dstAccessMask |= VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
    device_.vkCmdPipelineBarrier(device_.commands, dispatching | also_before, dispatching | also_after, 0, 1, &barrier,
                                 0, nullptr, 0, nullptr);
    ++level_;
}

}  // namespace rparticle::runtime
