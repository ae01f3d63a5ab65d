// The C API of rparticle_vulkan.h: drawing.
#include "vulkan/vulkan_gpu.h"

using namespace rparticle::runtime;

namespace {

VulkanDrawing& drawing_of(const Pool& pool) {
    return static_cast<VulkanDrawing&>(*pool.drawing);
}

rp_result attach_drawing(const VulkanGpu& gpu, Pool& pool, const VulkanDrawing* lender) {
    Owned<VulkanDrawing> drawing = make_owned<VulkanDrawing>(pool.services().allocator, pool, gpu.device);
    if (!drawing) return pool.services().errors.out_of_memory();
    RP_TRY(drawing->create(*gpu.views, lender));
    pool.drawing = std::move(drawing);
    return RP_OK;
}

rp_result make_room(VulkanGpu& gpu, Pool& pool, uint32_t view_count) {
    if (pool.backend() == RP_BACKEND_VULKAN) RP_TRY(gpu.primitives.build_for_drawing(gpu.device));
    if (!pool.drawing) RP_TRY(attach_drawing(gpu, pool, nullptr));
    return drawing_of(pool).make_room_for(view_count);
}

/// For one pool, or else for all.
rp_result make_room(rp_context* context, VulkanGpu& gpu, uint32_t view_count, const Pool* only = nullptr) {
    Services& services = context->services;
    if (gpu.device.target_count == 0)
        return services.errors.fail(RP_ERROR_STATE, "rp_vk_attach() was given no color_format");
    if (!gpu.views) {
        Owned<Views> views = make_owned<Views>(services.allocator, gpu.device);
        if (!views) return services.errors.out_of_memory();
        RP_TRY(views->create());
        gpu.views = std::move(views);
    }
    size_t renderers = 0;
    RP_TRY(context->pools.each([&](Pool& pool) {
        if (only == nullptr || only == &pool) RP_TRY(make_room(gpu, pool, view_count));
        if (pool.drawing) renderers += drawing_of(pool).renderer_count();
        return RP_OK;
    }));
    return gpu.draws.grow(services.allocator, renderers) ? RP_OK : services.errors.out_of_memory();
}

Draw* list_draws(const Pool& pool, const Sight& sight, uint32_t phases, Draw* end) {
    if (!pool.drawing) return end;
    const VulkanDrawing& drawing = drawing_of(pool);
    for (uint32_t i = 0; i < drawing.drawn_count(); ++i) {
        const Turn turn = turn_of(pool, drawing.centre(), sight, drawing.stored(i), i);
        if ((turn.phase & phases) != 0) *end++ = {turn, &drawing};
    }
    return end;
}

}  // namespace

rp_result rp_vk_add_target(rp_context* context, const rp_vk_target* target, uint32_t* index) {
    VulkanGpu* gpu = nullptr;
    RP_TRY(find_gpu(context, gpu));
    RP_TRY(require_sized(context, target, "target"));
    RP_TRY(require(context, index, "index"));
    if (gpu->views) return context->services.errors.fail(RP_ERROR_STATE, "targets are added before anything is built");
    RP_TRY(gpu->device.add_target(read_sized(target)));
    *index = gpu->device.target_count - 1;
    return RP_OK;
}

rp_result rp_vk_build_ahead(rp_context* context, rp_pool pool, uint32_t view_count) {
    VulkanGpu* gpu = nullptr;
    Pool* found = nullptr;
    RP_TRY(find_gpu(context, gpu));
    RP_TRY(find(context, pool, found));
    if (view_count > RP_VK_MAX_VIEWS)
        return context->services.errors.fail(RP_ERROR_LIMIT, "a frame has %d views at most", RP_VK_MAX_VIEWS);
    return make_room(context, *gpu, view_count, found);
}

rp_result rp_vk_share_textures(rp_context* context, rp_pool pool, rp_pool from) {
    VulkanGpu* gpu = nullptr;
    Pool* borrower = nullptr;
    Pool* lender = nullptr;
    RP_TRY(find_gpu(context, gpu));
    RP_TRY(find(context, pool, borrower));
    RP_TRY(find(context, from, lender));
    if (borrower->drawing || !lender->drawing) {
        return context->services.errors.fail(
            RP_ERROR_STATE, "textures go from a pool that has been prepared for drawing to one that has not");
    }
    return attach_drawing(*gpu, *borrower, &drawing_of(*lender));
}

rp_result rp_vk_get_needs(rp_context* context, rp_vk_needs* needs) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    rp_vk_needs found{};
    uint32_t reads = 0;
    RP_TRY(context->pools.each([&](const Pool& pool) {
        if (pool.backend() == RP_BACKEND_VULKAN && pool.used_slots() > 0 && pool.inputs && pool.inputs->reads_depth())
            found.collision_depth = 1;
        for (uint32_t i = 0; i < pool.asset().system_count() && pool.used_slots() > 0 && !pool.hidden; ++i) {
            const auto* renderers = pool.asset().system(i).renderers();
            for (uint32_t nth = 0; nth < size_of(renderers); ++nth) {
                found.phases |= phase_of(*renderers->Get(nth));
                reads |= renderers->Get(nth)->view_reads();
            }
        }
        return RP_OK;
    }));
    found.scene_depth = (reads & bit(rpfx::ViewBinding::SceneDepth)) != 0 ? 1 : 0;
    found.shadow_map = (reads & bit(rpfx::ViewBinding::ShadowMap)) != 0 ? 1 : 0;
    return write_sized(context, found, needs);
}

rp_result rp_vk_prepare_draw(rp_context* context, const rp_vk_view* views, uint32_t view_count) {
    VulkanGpu* gpu = nullptr;
    RP_TRY(find_recording_gpu(context, gpu));
    Errors& errors = context->services.errors;
    if (gpu->views && gpu->views->is_current())
        return errors.fail(RP_ERROR_STATE, "this frame has been prepared already; give all its views at once");
    RP_TRY(check_views(context, views, view_count, find_fault));
    for (uint32_t i = 0; i < view_count; ++i) {
        if (const uint32_t target = read_nth_sized(views, i).target; target >= std::max(gpu->device.target_count, 1U))
            return errors.fail(RP_ERROR_ARGUMENT, "view %u has target %u, which was never added", i, target);
    }
    context->deferral.wait();
    RP_TRY(make_room(context, *gpu, view_count));
    gpu->timer.begin(&rp_vk_timings::upkeep_seconds);
    gpu->views->begin();
    for (uint32_t i = 0; i < view_count; ++i) gpu->views->add(read_nth_sized(views, i));
    context->pools.visit([](const Pool& pool) { drawing_of(pool).prepare(); });
    gpu->timer.end();
    gpu->timer.begin(&rp_vk_timings::sort_seconds);
    context->pools.visit([&](const Pool& pool) { drawing_of(pool).sort(gpu->views->current(), gpu->primitives); });
    gpu->timer.end();
    return RP_OK;
}

rp_result rp_vk_draw(rp_context* context, uint32_t view, uint32_t phases) {
    VulkanGpu* gpu = nullptr;
    RP_TRY(find_recording_gpu(context, gpu));
    Errors& errors = context->services.errors;
    if (!gpu->views || view >= gpu->views->current().size())
        return errors.fail(RP_ERROR_STATE, "rp_vk_prepare_draw() has not been given a view %u in this frame", view);
    const View& prepared = gpu->views->current()[view];
    Draw* end = gpu->draws.data();
    RP_TRY(context->pools.each([&](const Pool& pool) {
        end = list_draws(pool, prepared.sight, phases & prepared.phases, end);
        return RP_OK;
    }));
    const std::span<Draw> draws(gpu->draws.data(), end);
    std::ranges::sort(draws, {}, &Draw::turn);

    const Device& device = gpu->device;
    // The pipelines for dynamic rendering have no view mask.
    gpu->timer.begin(&rp_vk_timings::draw_seconds, device.targets[prepared.target].render_pass != VK_NULL_HANDLE);
    device.vkCmdSetDepthCompareOp(device.commands, prepared.nearer);
    device.vkCmdSetFrontFace(device.commands, prepared.front);
    device.bind_set(VK_PIPELINE_BIND_POINT_GRAPHICS, rpfx::view_set, prepared.set);
    for (const Draw& draw : draws) draw.drawing->draw(draw.turn.renderer, view, prepared);
    gpu->timer.end();
    return RP_OK;
}
