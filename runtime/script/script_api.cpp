// The C API: scripts and their sounds.
#include "core/context.h"

using namespace rparticle::runtime;

rp_result rp_instance_send(rp_context* context, rp_instance instance, const char* message) {
    InstanceRef found;
    RP_TRY(find(context, instance, found));
    RP_TRY(require(context, message, "message"));
    const std::optional<uint32_t> ear = find_ear(found.pool->asset(), id_of(message));
    if (!ear) return not_found(context, "message", message);
    found.pool->script->post(found.slot, *ear, found.pool->instance(found.slot).warmed_steps(), 1);
    return RP_OK;
}

rp_result rp_asset_get_message(rp_context* context, rp_asset asset, uint32_t message, const char** name) {
    Asset* found = nullptr;
    RP_TRY(find(context, asset, found));
    RP_TRY(require(context, static_cast<const void*>(name), "name"));
    RP_TRY(check_index(context, "message", message, count_messages(*found)));
    *name = text_of(found->script()->ears()->Get(message)->name());
    return RP_OK;
}

rp_result rp_instance_get_script(rp_context* context, rp_instance instance, rp_script_status* status) {
    InstanceRef found;
    RP_TRY(find(context, instance, found));
    const Pool& pool = *found.pool;
    const rpfx::ScriptHeader header = pool.script ? pool.script->header(found.slot) : rpfx::ScriptHeader();
    const uint32_t steps = header.state == 0 ? 0 : pool.header(found.slot).steps - header.entered + 1;
    return write_sized(context,
                       rp_script_status{.loops = header.loops,
                                        .state = state_name(pool.asset(), header.state - 1),
                                        .seconds = steps * pool.asset().root().step()},
                       status);
}

rp_result rp_asset_get_sound(rp_context* context, rp_asset asset, uint32_t sound, rp_sound_info* info) {
    Asset* found = nullptr;
    RP_TRY(find(context, asset, found));
    RP_TRY(check_index(context, "sound", sound, size_of(found->root().sounds())));
    const rpfx::Sound& stored = *found->root().sounds()->Get(sound);
    return write_sized(context,
                       rp_sound_info{.sample_rate = stored.sample_rate(),
                                     .name = text_of(stored.name()),
                                     .samples = span_of(stored.samples()).data(),
                                     .sample_count = size_of(stored.samples())},
                       info);
}
