#include "hand_storm.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <span>

#include "shaders/hand_storm_comp.h"

namespace rparticle::bench {
namespace {

/// These are as in hand_storm.comp.
struct Job {
    uint32_t first;
    uint32_t count;
    uint32_t ring_mask;
    uint32_t box;
    float age = 0;
    float spacing = 0;
};
constexpr uint32_t lanes = 64;
constexpr float bound_offset = 64;
constexpr VkDeviceSize box_bytes = 24;

/// In the update, and in births.
constexpr std::array<uint32_t, 2> particles_a_lane = {8, 1};
constexpr double largest_radius = 0.15;

constexpr VkPipelineStageFlags compute = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
constexpr VkPipelineStageFlags transfer = VK_PIPELINE_STAGE_TRANSFER_BIT;

void barrier(VkCommandBuffer commands, VkPipelineStageFlags before, VkPipelineStageFlags after) {
    const VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                              VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, before, after, 0, 1, &all, 0, nullptr, 0, nullptr);
}

}  // namespace

HandStorm::HandStorm(const Gpu& gpu, uint32_t particles)
    : gpu_(gpu),
      rate_(particles / lifetime),
      ring_(std::bit_ceil(particles + lanes)),
      download_(gpu, boxes_at() + box_bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT) {
    create_storage();
    create_pipelines();
    timestamps_ = cleanups_.create(gpu.device, vkCreateQueryPool, vkDestroyQueryPool,
                                   {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, 2});
    gpu.run([&](VkCommandBuffer commands) {
        vkCmdFillBuffer(commands, storage_, 0, VK_WHOLE_SIZE, 0);
        for (int i = 0; i < warm_up_steps; ++i) record_step(commands);
    });
}

void HandStorm::create_storage() {
    VkDevice device = gpu_.device;
    storage_ = cleanups_.create(
        device, vkCreateBuffer, vkDestroyBuffer,
        {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, boxes_at() + 2 * box_bytes,
         VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT});
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device, storage_, &needs);
    VkDeviceMemory memory =
        cleanups_.create(device, vkAllocateMemory, vkFreeMemory,
                         {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
                          gpu_.memory_type(needs.memoryTypeBits, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT)});
    check_vulkan(vkBindBufferMemory(device, storage_, memory, 0), "bind a buffer");

    constexpr VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const std::array<VkDescriptorBufferInfo, 3> ranges = {{{storage_, 0, backs_at()},
                                                           {storage_, backs_at(), boxes_at() - backs_at()},
                                                           {storage_, boxes_at(), 2 * box_bytes}}};
    std::array<VkDescriptorSetLayoutBinding, ranges.size()> bindings{};
    for (uint32_t i = 0; i < bindings.size(); ++i) bindings[i] = {i, type, 1, VK_SHADER_STAGE_COMPUTE_BIT};
    VkDescriptorSetLayout set_layout = cleanups_.create(
        device, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
        {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, bindings.size(), bindings.data()});
    const VkDescriptorPoolSize size{type, ranges.size()};
    VkDescriptorPool pool = cleanups_.create(device, vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                             {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size});
    const VkDescriptorSetAllocateInfo set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1,
                                          &set_layout};
    check_vulkan(vkAllocateDescriptorSets(device, &set, &set_), "allocate a descriptor set");
    const VkWriteDescriptorSet write{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set_, 0, 0, ranges.size(), type, nullptr, ranges.data()};
    vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
    const VkPushConstantRange constants{VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(Job)};
    layout_ =
        cleanups_.create(device, vkCreatePipelineLayout, vkDestroyPipelineLayout,
                         {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout, 1, &constants});
}

void HandStorm::create_pipelines() {
    const std::span<const uint32_t> spirv = hand_storm_comp;
    VkShaderModule shader =
        cleanups_.create(gpu_.device, vkCreateShaderModule, vkDestroyShaderModule,
                         {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, spirv.size_bytes(), spirv.data()});
    for (uint32_t births = 0; births < 2; ++births) {
        const std::array<VkSpecializationMapEntry, 2> entries = {{{0, 0, 4}, {1, 4, 4}}};
        const std::array values = {births, particles_a_lane[births]};
        const VkSpecializationInfo constants{entries.size(), entries.data(), sizeof values, values.data()};
        const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                               .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr,
                                                         0, VK_SHADER_STAGE_COMPUTE_BIT, shader, "main", &constants},
                                               .layout = layout_};
        check_vulkan(vkCreateComputePipelines(gpu_.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipelines_[births]),
                     "build a pipeline");
        cleanups_.add([=, this] { vkDestroyPipeline(gpu_.device, pipelines_[births], nullptr); });
    }
}

uint32_t HandStorm::born_after(int64_t steps) const {
    return static_cast<uint32_t>(std::ceil(static_cast<double>(std::max<int64_t>(steps, 0)) * step_seconds * rate_));
}

uint32_t HandStorm::oldest() const {
    return born_after(steps_ - std::lround(lifetime / step_seconds));
}

void HandStorm::record_step(VkCommandBuffer commands) {
    const uint32_t first_newborn = born_after(steps_++);
    const auto box = static_cast<uint32_t>(steps_ % 2);
    const auto age = static_cast<float>(static_cast<double>(steps_) * step_seconds - first_newborn / rate_);
    const std::array<Job, 2> jobs = {
        {{oldest(), first_newborn - oldest(), ring_ - 1, box},
         {first_newborn, born_after(steps_) - first_newborn, ring_ - 1, box, age, static_cast<float>(1 / rate_)}}};
    barrier(commands, compute | transfer, compute);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &set_, 0, nullptr);
    // The two work on different particles, so no barrier comes between them.
    for (size_t i = 0; i < jobs.size(); ++i) {
        const uint32_t each = lanes * particles_a_lane[i];
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_[i]);
        vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(Job), &jobs[i]);
        vkCmdDispatch(commands, (jobs[i].first % lanes + jobs[i].count + each - 1) / each, 1, 1);
    }
    barrier(commands, compute, transfer);
    const VkBufferCopy bounds{boxes_at() + box * box_bytes, boxes_at(), box_bytes};
    vkCmdCopyBuffer(commands, storage_, download_.buffer, 1, &bounds);
    barrier(commands, transfer, transfer | VK_PIPELINE_STAGE_HOST_BIT);
}

rp_vk_timings HandStorm::frame() {
    gpu_.run([&](VkCommandBuffer commands) {
        vkCmdResetQueryPool(commands, timestamps_, 0, 2);
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_, 0);
        record_step(commands);
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_, 1);
    });
    std::array<uint64_t, 2> ticks{};
    check_vulkan(vkGetQueryPoolResults(gpu_.device, timestamps_, 0, 2, sizeof ticks, ticks.data(), sizeof ticks[0],
                                       VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                 "read timestamps");
    return {.simulation_seconds =
                static_cast<double>(ticks[1] - ticks[0]) * gpu_.properties.limits.timestampPeriod * 1e-9};
}

Census HandStorm::census() {
    gpu_.run([&](VkCommandBuffer commands) {
        const VkBufferCopy fronts{0, 0, backs_at()};
        vkCmdCopyBuffer(commands, storage_, download_.buffer, 1, &fronts);
        barrier(commands, transfer, VK_PIPELINE_STAGE_HOST_BIT);
    });
    Census all;
    for (uint32_t serial = oldest(); serial < born_after(steps_); ++serial) {
        std::array<float, 3>& position = all.positions.emplace_back();
        std::memcpy(position.data(), download_.bytes + size_t{16} * (serial % ring_), sizeof position);
    }
    std::array<float, 6> box{};
    std::memcpy(box.data(), download_.bytes + boxes_at(), sizeof box);
    for (size_t axis = 0; axis < 3; ++axis) {
        all.bounds.lowest[axis] = bound_offset - box[axis] - largest_radius;
        all.bounds.highest[axis] = box[3 + axis] - bound_offset + largest_radius;
    }
    return all;
}

}  // namespace rparticle::bench
