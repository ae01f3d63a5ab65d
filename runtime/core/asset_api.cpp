// The C API: loading assets and asking about them.
#include "core/asset_check.h"
#include "core/context.h"
#include "cpu/cpu_simulation.h"
#include "vulkan/storage_sizes.h"

using namespace rparticle::runtime;

namespace {

rp_result find_name(rp_context* context, rp_asset asset, const char* kind,
                    std::optional<uint32_t> (Asset::*find_id)(uint64_t) const, const char* name, uint64_t& id) {
    Asset* found = nullptr;
    RP_TRY(find(context, asset, found));
    RP_TRY(require(context, name, "name"));
    if (!(found->*find_id)(id_of(name))) return not_found(context, kind, name);
    id = id_of(name);
    return RP_OK;
}

void describe_in_space(const rpfx::Parameter& stored, const HostSpace& space, rp_parameter_info& info) {
    for (float* numbers : {info.initial, info.lowest, info.highest}) {
        const bool has_unit = stored.type() == rpfx::ParameterType::Position;
        std::ranges::copy(has_unit ? space.vector_out(numbers) : space.direction_out(numbers), numbers);
    }
    for (size_t i = 0; i < 3; ++i) {
        if (info.lowest[i] > info.highest[i]) std::swap(info.lowest[i], info.highest[i]);
    }
}

}  // namespace

rp_result rparticle::runtime::load_asset(rp_context* context, const void* bytes, size_t size, Owned<Asset>& asset) {
    if (size > 0) RP_TRY(require(context, bytes, "bytes"));
    Services& services = context->services;
    asset = make_owned<Asset>(services.allocator);
    if (!asset) return services.errors.out_of_memory();
    return asset->load({static_cast<const uint8_t*>(bytes), size}, services);
}

rp_result rp_asset_load(rp_context* context, const void* bytes, size_t size, rp_asset* asset) {
    RP_TRY(require(context, asset, "asset"));
    Owned<Asset> made;
    RP_TRY(load_asset(context, bytes, size, made));
    return context->assets.add(std::move(made), context->next_generation(), context->services, asset->id);
}

rp_result rp_asset_destroy(rp_context* context, rp_asset asset) {
    Asset* found = nullptr;
    RP_TRY(find(context, asset, found));
    if (found->users > 0) return context->services.errors.fail(RP_ERROR_STATE, "a pool still plays the asset");
    context->assets.exchange(static_cast<uint32_t>(asset.id), {});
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
    whole.input_count = size_of(found->root().inputs());
    whole.anchor_count = found->anchor_count();
    whole.message_count = count_messages(*found);
    whole.sound_count = size_of(found->root().sounds());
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
    whole.max_size = context->services.space.length_out(stored.max_size());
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
    if (is_spatial(stored)) describe_in_space(stored, context->services.space, whole);
    return write_sized(context, whole, info);
}

rp_result rp_asset_get_anchor(rp_context* context, rp_asset asset, uint32_t anchor, rp_anchor_info* info) {
    Asset* found = nullptr;
    RP_TRY(find(context, asset, found));
    RP_TRY(check_index(context, "anchor", anchor, found->anchor_count()));
    rp_anchor_info whole{};
    whole.name = text_of(found->anchor(anchor).name());
    whole.initial = context->services.space.transform_out(initial_transform(found->anchor(anchor)));
    return write_sized(context, whole, info);
}

rp_result rp_asset_find_parameter(rp_context* context, rp_asset asset, const char* name, rp_parameter* parameter) {
    RP_TRY(require(context, parameter, "parameter"));
    return find_name(context, asset, "parameter", &Asset::find_parameter, name, parameter->id);
}

rp_result rp_asset_find_anchor(rp_context* context, rp_asset asset, const char* name, rp_anchor* anchor) {
    RP_TRY(require(context, anchor, "anchor"));
    return find_name(context, asset, "anchor", &Asset::find_anchor, name, anchor->id);
}
