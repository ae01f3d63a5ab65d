// The C API of rparticle_vulkan.h: the textures and the depth buffer that the game supplies.
#include "drawing/view.h"
#include "inputs/asset_inputs.h"
#include "vulkan/depth_camera.h"
#include "vulkan/vulkan_gpu.h"

using namespace rparticle::runtime;

namespace {

rp_result check_layout(const rp_vk_image& image, const char* name, Errors& errors) {
    if (image.view == VK_NULL_HANDLE || image.layout != VK_IMAGE_LAYOUT_UNDEFINED) return RP_OK;
    return errors.fail(RP_ERROR_ARGUMENT, "the image for '%s' has no layout", name);
}

}  // namespace

rp_result rp_vk_set_texture(rp_context* context, rp_pool pool, const char* name, const rp_vk_image* image) {
    VulkanGpu* gpu = nullptr;
    Pool* found = nullptr;
    RP_TRY(find_gpu(context, gpu));
    RP_TRY(find(context, pool, found));
    RP_TRY(require(context, name, "name"));
    Errors& errors = context->services.errors;
    const uint32_t input = find_input(found->asset().root(), rpfx::InputKind::Texture, name);
    if (input == size_of(found->asset().root().inputs()))
        return errors.fail(RP_ERROR_NOT_FOUND, "the effect has no texture named '%s'", name);
    const rp_vk_image given = image == nullptr ? rp_vk_image{} : *image;
    RP_TRY(check_layout(given, name, errors));
    if (!found->drawing) RP_TRY(rp_vk_build_ahead(context, pool, 0));
    static_cast<const VulkanDrawing&>(*found->drawing).game_textures.set(input, given);
    return RP_OK;
}

rp_result rp_vk_set_collision_depth(rp_context* context, const rp_vk_view* view) {
    VulkanGpu* gpu = nullptr;
    RP_TRY(find_recording_gpu(context, gpu));
    RP_TRY(require_sized(context, view, "view"));
    Errors& errors = context->services.errors;
    if (gpu->depth.is_current()) return errors.fail(RP_ERROR_STATE, "this frame has been given its depth already");
    const rp_vk_view whole = read_sized(view);
    // The rest of an earlier frame's view, such as its lights, may be gone by now.
    rp_view given{.clip_space = RP_CLIP_VULKAN, .viewport = std::bit_cast<rp_viewport>(whole.viewport)};
    std::ranges::copy(whole.view, given.view);
    std::ranges::copy(whole.projection, given.projection);
    if (const char* fault = find_fault(given)) return errors.fail(RP_ERROR_ARGUMENT, "the view %s", fault);
    if (whole.scene_depth.view == VK_NULL_HANDLE) return errors.fail(RP_ERROR_ARGUMENT, "the view has no scene_depth");
    RP_TRY(check_layout(whole.scene_depth, "scene_depth", errors));
    const std::optional<rpfx::DepthCamera> camera = depth_camera(given, context->services);
    if (!camera) return errors.fail(RP_ERROR_ARGUMENT, "the view's matrices cannot be undone");
    RP_TRY(gpu->depth.create());
    gpu->depth.set(whole.scene_depth, *camera);
    return RP_OK;
}
