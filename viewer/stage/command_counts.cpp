#include "stage/command_counts.h"

#include <map>
#include <string_view>
#include <utility>

namespace rparticle {
namespace {

thread_local CommandCounts counts;

template <auto Function, uint32_t CommandCounts::* Count, class... Arguments>
VKAPI_ATTR void VKAPI_CALL count_and_call(Arguments... arguments) {
    ++(counts.*Count);
    Function(arguments...);
}

template <auto Function, uint32_t CommandCounts::* Count>
PFN_vkVoidFunction counted() {
    const decltype(Function) wrapper = count_and_call<Function, Count>;
    return reinterpret_cast<PFN_vkVoidFunction>(wrapper);
}

template <class... Rest>
VKAPI_ATTR void VKAPI_CALL count_barrier(VkCommandBuffer commands, VkPipelineStageFlags before,
                                         VkPipelineStageFlags after, Rest... rest) {
    constexpr VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
                                             VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT |
                                             VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT | VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    ++counts.barriers;
    if (((before | after) & drawing) != 0) ++counts.drawing_barriers;
    vkCmdPipelineBarrier(commands, before, after, rest...);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_function(VkDevice device, const char* name) {
    const PFN_vkCmdPipelineBarrier barrier = count_barrier;
    static const std::map<std::string_view, PFN_vkVoidFunction> wrappers = {
        {"vkCmdDispatch", counted<vkCmdDispatch, &CommandCounts::dispatches>()},
        {"vkCmdDispatchIndirect", counted<vkCmdDispatchIndirect, &CommandCounts::dispatches>()},
        {"vkCmdDraw", counted<vkCmdDraw, &CommandCounts::draws>()},
        {"vkCmdDrawIndirect", counted<vkCmdDrawIndirect, &CommandCounts::draws>()},
        {"vkCmdPipelineBarrier", reinterpret_cast<PFN_vkVoidFunction>(barrier)}};
    const auto found = wrappers.find(name);
    return found == wrappers.end() ? vkGetDeviceProcAddr(device, name) : found->second;
}

}  // namespace

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL counting_loader(VkInstance instance, const char* name) {
    if (std::string_view(name) == "vkGetDeviceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(device_function);
    return vkGetInstanceProcAddr(instance, name);
}

CommandCounts take_command_counts() {
    return std::exchange(counts, {});
}

}  // namespace rparticle
