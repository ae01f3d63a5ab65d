// The Vulkan functions that the runtime calls. They come from the host's loader, so nothing is linked.
#pragma once

#include <rparticle/rparticle_vulkan.h>

// clang-format off
#define RP_VK_INSTANCE_FUNCTIONS(X) \
    X(vkGetDeviceProcAddr) X(vkGetPhysicalDeviceMemoryProperties) X(vkGetPhysicalDeviceProperties) \
    X(vkGetPhysicalDeviceFormatProperties)

#define RP_VK_DEVICE_FUNCTIONS(X) \
    X(vkAllocateDescriptorSets) X(vkAllocateMemory) X(vkBindBufferMemory) X(vkBindImageMemory) \
    X(vkCmdBindDescriptorSets) X(vkCmdBindPipeline) X(vkCmdCopyBuffer) X(vkCmdCopyBufferToImage) X(vkCmdDispatch) \
    X(vkCmdDispatchIndirect) X(vkCmdDraw) X(vkCmdDrawIndirect) X(vkCmdFillBuffer) X(vkCmdPipelineBarrier) \
    X(vkCmdPushConstants) X(vkCmdUpdateBuffer) X(vkCreateBuffer) X(vkCreateComputePipelines) \
    X(vkCreateDescriptorPool) X(vkCreateDescriptorSetLayout) X(vkCreateGraphicsPipelines) X(vkCreateImage) \
    X(vkCreateImageView) X(vkCreatePipelineLayout) X(vkCreateSampler) X(vkCreateShaderModule) X(vkDestroyBuffer) \
    X(vkDestroyDescriptorPool) X(vkDestroyDescriptorSetLayout) X(vkDestroyImage) X(vkDestroyImageView) \
    X(vkDestroyPipeline) X(vkDestroyPipelineLayout) X(vkDestroySampler) X(vkDestroyShaderModule) X(vkFreeMemory) \
    X(vkGetBufferMemoryRequirements) X(vkGetImageMemoryRequirements) X(vkMapMemory) X(vkUpdateDescriptorSets) \
    X(vkCmdResetQueryPool) X(vkCmdWriteTimestamp) X(vkCreateQueryPool) X(vkDestroyQueryPool) X(vkGetQueryPoolResults)

// These are in Vulkan 1.3 and in an extension. Only drawing needs them.
#define RP_VK_DRAWING_FUNCTIONS(X) X(vkCmdSetDepthCompareOp) X(vkCmdSetFrontFace)
// clang-format on

namespace rparticle::runtime {

struct Functions {
#define RP_DECLARE(name) PFN_##name name = nullptr;  // NOLINT(bugprone-macro-parentheses)
    RP_VK_INSTANCE_FUNCTIONS(RP_DECLARE)
    RP_VK_DEVICE_FUNCTIONS(RP_DECLARE)
    RP_VK_DRAWING_FUNCTIONS(RP_DECLARE)
#undef RP_DECLARE
};

}  // namespace rparticle::runtime
