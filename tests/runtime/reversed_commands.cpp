#include "reversed_commands.h"

#include <cstddef>
#include <functional>
#include <map>
#include <string_view>
#include <vector>

namespace rparticle::test {
namespace {

using Command = std::function<void()>;

/// The commands that made the state of dispatches what it is. Descriptor sets go by their numbers.
constexpr uint32_t pipeline_key = 100;
constexpr uint32_t constants_key = 101;
thread_local std::map<uint32_t, Command> state;
thread_local std::vector<Command> waiting;

std::vector<std::byte> copy_of(const void* data, size_t size) {
    return {static_cast<const std::byte*>(data), static_cast<const std::byte*>(data) + size};
}

VKAPI_ATTR void VKAPI_CALL bind_pipeline(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline) {
    const Command bind = [=] { vkCmdBindPipeline(commands, point, pipeline); };
    if (point == VK_PIPELINE_BIND_POINT_COMPUTE) state[pipeline_key] = bind;
    bind();
}

/// The runtime binds one at a time.
VKAPI_ATTR void VKAPI_CALL bind_set(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipelineLayout layout,
                                    uint32_t number, uint32_t /*count*/, const VkDescriptorSet* sets,
                                    uint32_t /*offset_count*/, const uint32_t* /*offsets*/) {
    const Command bind = [=, set = *sets] {
        vkCmdBindDescriptorSets(commands, point, layout, number, 1, &set, 0, nullptr);
    };
    if (point == VK_PIPELINE_BIND_POINT_COMPUTE) state[number] = bind;
    bind();
}

VKAPI_ATTR void VKAPI_CALL push(VkCommandBuffer commands, VkPipelineLayout layout, VkShaderStageFlags stages,
                                uint32_t offset, uint32_t size, const void* data) {
    state[constants_key] = [=, bytes = copy_of(data, size)] {
        vkCmdPushConstants(commands, layout, stages, offset, size, bytes.data());
    };
    state[constants_key]();
}

template <auto Dispatch, class... Arguments>
VKAPI_ATTR void VKAPI_CALL dispatch(Arguments... arguments) {
    waiting.emplace_back([=, own = state] {
        for (const auto& [key, set] : own) set();
        Dispatch(arguments...);
    });
}

VKAPI_ATTR void VKAPI_CALL update(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size,
                                  const void* data) {
    waiting.emplace_back(
        [=, bytes = copy_of(data, size)] { vkCmdUpdateBuffer(commands, buffer, offset, size, bytes.data()); });
}

template <class... Arguments>
VKAPI_ATTR void VKAPI_CALL fill(Arguments... arguments) {
    waiting.emplace_back([=] { vkCmdFillBuffer(arguments...); });
}

template <class... Rest>
VKAPI_ATTR void VKAPI_CALL barrier(VkCommandBuffer commands, VkPipelineStageFlags before, VkPipelineStageFlags after,
                                   Rest... rest) {
    for (; !waiting.empty(); waiting.pop_back()) waiting.back()();
    vkCmdPipelineBarrier(commands, before, after, rest...);
}

template <class Function>
PFN_vkVoidFunction as(Function function) {
    return reinterpret_cast<PFN_vkVoidFunction>(function);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_function(VkDevice device, const char* name) {
    static const std::map<std::string_view, PFN_vkVoidFunction> stand_ins = {
        {"vkCmdBindDescriptorSets", as(bind_set)},
        {"vkCmdBindPipeline", as(bind_pipeline)},
        {"vkCmdDispatch", as<PFN_vkCmdDispatch>(dispatch<vkCmdDispatch>)},
        {"vkCmdDispatchIndirect", as<PFN_vkCmdDispatchIndirect>(dispatch<vkCmdDispatchIndirect>)},
        {"vkCmdFillBuffer", as<PFN_vkCmdFillBuffer>(fill)},
        {"vkCmdPipelineBarrier", as<PFN_vkCmdPipelineBarrier>(barrier)},
        {"vkCmdPushConstants", as(push)},
        {"vkCmdUpdateBuffer", as(update)}};
    const auto found = stand_ins.find(name);
    return found == stand_ins.end() ? vkGetDeviceProcAddr(device, name) : found->second;
}

}  // namespace

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL reversing_loader(VkInstance instance, const char* name) {
    if (std::string_view(name) != "vkGetDeviceProcAddr") return vkGetInstanceProcAddr(instance, name);
    state.clear();
    return as(device_function);
}

}  // namespace rparticle::test
