// The C API: loading assets and asking about them.
#include "core/asset_check.h"
#include "core/context.h"
#include "cpu/cpu_simulation.h"
#include "vulkan/storage_sizes.h"

using namespace rparticle::runtime;

rp_result rp_asset_load(rp_context* context, const void* bytes, size_t size, rp_asset* asset) {
    RP_TRY(require(context, asset, "asset"));
    if (size > 0) RP_TRY(require(context, bytes, "bytes"));
    Services& services = context->services;
    Owned<Asset> made = make_owned<Asset>(services.allocator);
    if (!made) return services.errors.out_of_memory();
    RP_TRY(made->load({static_cast<const uint8_t*>(bytes), size}, services));
    return context->assets.add(std::move(made), context->next_generation(), services, asset->id);
}

rp_result rp_asset_destroy(rp_context* context, rp_asset asset) {
    Asset* found = nullptr;
    RP_TRY(find(context, asset, found));
    if (found->users > 0) return context->services.errors.fail(RP_ERROR_STATE, "a pool still plays the asset");
    context->assets.remove(asset.id);
    return RP_OK;
}

rp_result rp_asset_get_info(rp_context* context, rp_asset asset, rp_asset_info* info) {
    Asset* found = nullptr;
    RP_TRY(find(context, asset, found));
    rp_asset_info whole{};
    whole.name = text_of(found->root().name());
    whole.system_count = found->system_count();
    whole.parameter_count = found->parameter_count();
    whole.loops = found->root().loop() ? 1 : 0;
    whole.step_seconds = found->root().step();
    whole.duration_seconds = found->root().duration();
    whole.intro_seconds = found->root().intro();
    whole.prewarm_seconds = found->root().prewarm_steps() * found->root().step();
    whole.anchor_count = found->anchor_count();
    return write_sized(context, whole, info);
}

rp_result rp_asset_get_system(rp_context* context, rp_asset asset, uint32_t system, rp_system_info* info) {
    Asset* found = nullptr;
    RP_TRY(find(context, asset, found));
    RP_TRY(check_index(context, "system", system, found->system_count()));
    const rpfx::System& stored = found->system(system);
    rp_system_info whole{};
    whole.name = text_of(stored.name());
    whole.capacity = stored.capacity();
    whole.bytes_per_particle = stored.particle_words() * sizeof(uint32_t);
    whole.attribute_count = size_of(stored.attributes());
    whole.cpu_bytes = cpu_bytes(*found, system);
    whole.vulkan_bytes = vulkan_bytes(*found, system);
    whole.max_size = stored.max_size();
    return write_sized(context, whole, info);
}

rp_result rp_asset_get_attribute(rp_context* context, rp_asset asset, uint32_t system, uint32_t attribute,
                                 rp_attribute_info* info) {
    Asset* found = nullptr;
    RP_TRY(find(context, asset, found));
    RP_TRY(check_index(context, "system", system, found->system_count()));
    RP_TRY(check_index(context, "attribute", attribute, size_of(found->system(system).attributes())));
    const rpfx::Attribute& stored = *found->system(system).attributes()->Get(attribute);
    rp_attribute_info whole{};
    whole.name = text_of(stored.name());
    whole.components = stored.components();
    whole.is_integer = stored.encoding() == rpfx::Encoding::Uint ? 1 : 0;
    whole.offset_bytes = stored.offset() * 2;
    whole.stored_bytes = stored_halves(stored) * 2;
    return write_sized(context, whole, info);
}

rp_result rp_asset_get_parameter(rp_context* context, rp_asset asset, uint32_t parameter, rp_parameter_info* info) {
    Asset* found = nullptr;
    RP_TRY(find(context, asset, found));
    RP_TRY(check_index(context, "parameter", parameter, found->parameter_count()));
    const rpfx::Parameter& stored = found->parameter(parameter);
    rp_parameter_info whole{};
    whole.name = text_of(stored.name());
    whole.type = static_cast<rp_parameter_type>(stored.type());
    whole.components = size_of(stored.initial());
    std::ranges::copy(span_of(stored.initial()), whole.initial);
    std::ranges::copy(span_of(stored.lowest()), whole.lowest);
    std::ranges::copy(span_of(stored.highest()), whole.highest);
    return write_sized(context, whole, info);
}

rp_result rp_asset_get_anchor(rp_context* context, rp_asset asset, uint32_t anchor, rp_anchor_info* info) {
    Asset* found = nullptr;
    RP_TRY(find(context, asset, found));
    RP_TRY(check_index(context, "anchor", anchor, found->anchor_count()));
    rp_anchor_info whole{};
    whole.name = text_of(found->anchor(anchor).name());
    whole.initial = initial_transform(found->anchor(anchor));
    return write_sized(context, whole, info);
}
