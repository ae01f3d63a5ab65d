// The C API: making and steering instances.
#include "core/context.h"

using namespace rparticle::runtime;

namespace {

rp_result check_transform(rp_context* context, const rp_transform* given, rp_transform& checked) {
    RP_TRY(require(context, given, "transform"));
    const std::optional<rp_transform> result = checked_transform(*given);
    if (!result) {
        return context->services.errors.fail(RP_ERROR_ARGUMENT, "a transform must be finite, and its scale positive");
    }
    checked = *result;
    return RP_OK;
}

template <class Change>
rp_result change(rp_context* context, rp_instance instance, Change apply) {
    InstanceRef found;
    RP_TRY(find(context, instance, found));
    apply(*found.pool, found.slot);
    return RP_OK;
}

rp_result set_anchor(rp_context* context, rp_instance instance, const char* name, const rp_transform* transform,
                     bool teleports) {
    InstanceRef found;
    rp_transform checked{};
    RP_TRY(find(context, instance, found));
    RP_TRY(require(context, name, "name"));
    RP_TRY(check_transform(context, transform, checked));
    return found.pool->set_anchor(found.slot, name, checked, teleports);
}

}  // namespace

rp_result rp_instance_create(rp_context* context, const rp_instance_desc* desc, rp_instance* instance) {
    RP_TRY(require_sized(context, desc, "desc"));
    RP_TRY(require(context, instance, "instance"));
    const rp_instance_desc given = read_sized(desc);
    Pool* pool = nullptr;
    rp_transform transform{};
    RP_TRY(find(context, given.pool, pool));
    RP_TRY(check_transform(context, &given.transform, transform));
    const uint32_t generation = context->next_generation();
    const std::optional<uint32_t> slot = pool->add(generation, given.seed, transform);
    if (!slot)
        return context->services.errors.fail(RP_ERROR_LIMIT, "all %u of the pool's instances are in use",
                                             pool->slots());
    instance->id = make_id(generation, static_cast<uint32_t>(given.pool.id) << 16 | *slot);
    return RP_OK;
}

rp_result rp_instance_destroy(rp_context* context, rp_instance instance) {
    return change(context, instance, [](Pool& pool, uint32_t slot) { pool.remove(slot); });
}

rp_result rp_instance_reset(rp_context* context, rp_instance instance) {
    return change(context, instance, [](Pool& pool, uint32_t slot) { pool.reset(slot); });
}

rp_result rp_instance_stop(rp_context* context, rp_instance instance) {
    return change(context, instance, [](Pool& pool, uint32_t slot) { pool.stop(slot); });
}

rp_result rp_instance_set_paused(rp_context* context, rp_instance instance, int paused) {
    return change(context, instance, [&](Pool& pool, uint32_t slot) { pool.instance(slot).paused = paused != 0; });
}

rp_result rp_instance_move(rp_context* context, rp_instance instance, const rp_transform* transform) {
    rp_transform checked{};
    RP_TRY(check_transform(context, transform, checked));
    return change(context, instance, [&](Pool& pool, uint32_t slot) { pool.instance(slot).to = checked; });
}

rp_result rp_instance_teleport(rp_context* context, rp_instance instance, const rp_transform* transform) {
    rp_transform checked{};
    RP_TRY(check_transform(context, transform, checked));
    return change(context, instance, [&](Pool& pool, uint32_t slot) { pool.teleport(slot, checked); });
}

rp_result rp_instance_move_anchor(rp_context* context, rp_instance instance, const char* name,
                                  const rp_transform* transform) {
    return set_anchor(context, instance, name, transform, false);
}

rp_result rp_instance_teleport_anchor(rp_context* context, rp_instance instance, const char* name,
                                      const rp_transform* transform) {
    return set_anchor(context, instance, name, transform, true);
}

rp_result rp_instance_set_parameter(rp_context* context, rp_instance instance, const char* name, const float* values,
                                    uint32_t count) {
    InstanceRef found;
    RP_TRY(find(context, instance, found));
    RP_TRY(require(context, name, "name"));
    RP_TRY(require(context, values, "values"));
    return found.pool->set_parameter(found.slot, name, {values, count});
}
