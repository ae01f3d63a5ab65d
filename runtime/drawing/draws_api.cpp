// The C API of rparticle_draws.h.
#include "core/asset_check.h"
#include "drawing/host_frame.h"
#include "drawing/renderers.h"
#include "inputs/asset_inputs.h"
#include "rpfx/container.h"

using namespace rparticle::runtime;

namespace {

static_assert(RP_WORDS_PER_ROW == rpfx::words_per_row && RP_MAX_STREAM_ATTRIBUTES == rpfx::max_stream_attributes &&
              RP_MAX_RENDERER_TEXTURES == rpfx::max_renderer_textures &&
              RP_MAX_TEXTURE_LEVELS == rpfx::mip_levels(rpfx::max_texture_side, 1) &&
              RP_SLOT_TEXTURES == static_cast<int>(rpfx::Slot::Textures));

uint32_t renderer_count(const Asset& asset) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < asset.system_count(); ++i) count += size_of(asset.system(i).renderers());
    return count;
}

rp_result find_view(rp_context* context, uint32_t index, const HostFrame::View*& view) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    const auto* frame = static_cast<const HostFrame*>(context->host_frame.get());
    if (frame == nullptr || index >= frame->views().size())
        return context->services.errors.fail(RP_ERROR_STATE, "rp_draws_prepare() has not been given a view %u", index);
    view = &frame->views()[index];
    return RP_OK;
}

}  // namespace

rp_result rp_asset_get_drawing(rp_context* context, rp_asset asset, rp_drawing_info* info) {
    Asset* found = nullptr;
    RP_TRY(find(context, asset, found));
    const std::span<const uint32_t> words = span_of(found->root().shared_words());
    const rp_drawing_info whole{.renderer_count = renderer_count(*found),
                                .texture_count = size_of(found->root().textures()),
                                .words = {words.data(), static_cast<uint32_t>(words.size())}};
    return write_sized(context, whole, info);
}

rp_result rp_asset_get_renderer(rp_context* context, rp_asset asset, uint32_t renderer, rp_renderer_info* info) {
    Asset* found = nullptr;
    RP_TRY(find(context, asset, found));
    RP_TRY(check_index(context, "renderer", renderer, renderer_count(*found)));
    uint32_t system = 0;
    for (; renderer >= size_of(found->system(system).renderers()); ++system)
        renderer -= size_of(found->system(system).renderers());
    const rpfx::Renderer& stored = *found->system(system).renderers()->Get(renderer);
    constexpr std::array culls = {RP_CULL_NONE, RP_CULL_BACK, RP_CULL_FRONT};
    rp_renderer_info whole{.system = system,
                           .phase = phase_of(stored),
                           .blend = blend_of(stored),
                           .cull = culls[static_cast<size_t>(stored.sides())],
                           .scene_images = stored.view_reads() & ~bit(rpfx::ViewBinding::Constants),
                           .attribute_count = attributes_of(found->system(system), stored),
                           .texture_count = size_of(stored.textures())};
    for (uint32_t i = 0; i < whole.texture_count; ++i) {
        const rpfx::Wrap wrap = span_of(stored.wraps())[i];
        whole.textures[i] = {stored.textures()->Get(i), wrap_along(rpfx::Wrap::RepeatX, wrap),
                             wrap_along(rpfx::Wrap::RepeatY, wrap), name_of_texture(found->root(), stored, i)};
    }
    return write_sized(context, whole, info);
}

rp_result rp_asset_get_texture(rp_context* context, rp_asset asset, uint32_t texture, rp_texture_info* info) {
    Asset* found = nullptr;
    RP_TRY(find(context, asset, found));
    RP_TRY(check_index(context, "texture", texture, size_of(found->root().textures())));
    const rpfx::Texture& stored = *found->root().textures()->Get(texture);
    // The formats and the shapes are in the order of the asset's.
    rp_texture_info whole{.format = static_cast<rp_texture_format>(stored.format()),
                          .shape = static_cast<rp_texture_shape>(stored.shape()),
                          .layer_count = stored.layers(),
                          .level_count = rpfx::mip_levels(stored.width(), stored.height())};
    const uint8_t* texels = stored.texels()->data();
    for (uint32_t i = 0; i < whole.level_count; ++i) {
        rp_texture_level& level = whole.levels[i];
        level = {texels, rpfx::mip_side(stored.width(), i), rpfx::mip_side(stored.height(), i)};
        level.layer_bytes = level.width * level.height * texel_bytes(stored);
        texels += size_t{level.layer_bytes} * stored.layers();
    }
    return write_sized(context, whole, info);
}

rp_result rp_draws_prepare(rp_context* context, rp_stream_form form, const rp_view* views, uint32_t view_count,
                           rp_streams* streams) {
    RP_TRY(require_sized(context, streams, "streams"));
    Services& services = context->services;
    if (raw_value(form) > RP_STREAMS_ATTRIBUTES)
        return services.errors.fail(RP_ERROR_ARGUMENT, "there is no such form of streams");
    RP_TRY(check_views(context, views, view_count, find_fault));
    context->deferral.wait();
    if (!context->host_frame) context->host_frame = make_owned<HostFrame>(services.allocator, *context);
    if (!context->host_frame) return services.errors.out_of_memory();
    auto& frame = static_cast<HostFrame&>(*context->host_frame);
    RP_TRY(frame.prepare(form, views, view_count));
    return write_sized(context, rp_streams{.words = frame.words(), .attributes = frame.attributes()}, streams);
}

rp_result rp_draws_get_view(rp_context* context, uint32_t view, rp_view_info* info) {
    const HostFrame::View* found = nullptr;
    RP_TRY(find_view(context, view, found));
    const rp_view_info whole{
        .draw_count = static_cast<uint32_t>(found->draws.size()),
        .constants = {reinterpret_cast<const uint32_t*>(&found->constants), rpfx::words_of<rpfx::ViewConstants>},
        .depth_is_reversed = found->facts.depth_is_reversed ? 1U : 0U,
        .front_is_clockwise = found->facts.front_is_clockwise ? 1U : 0U};
    return write_sized(context, whole, info);
}

rp_result rp_draws_get(rp_context* context, uint32_t view, uint32_t index, rp_draw* draw) {
    const HostFrame::View* found = nullptr;
    RP_TRY(find_view(context, view, found));
    RP_TRY(check_index(context, "draw", index, static_cast<uint32_t>(found->draws.size())));
    return write_sized(context, found->draws[index].call, draw);
}
