// The C API: the life of an instance.
#include "core/context.h"
#include "rpfx/container.h"

using namespace rparticle::runtime;

namespace {

rp_result check_priority(rp_context* context, int32_t priority) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    if (std::in_range<int8_t>(priority)) return RP_OK;
    return context->services.errors.fail(RP_ERROR_ARGUMENT, "a priority runs from -128 to 127, not to %d", priority);
}

}  // namespace

rp_result rp_instance_create(rp_context* context, const rp_instance_desc* desc, rp_instance* instance) {
    RP_TRY(require_sized(context, desc, "desc"));
    RP_TRY(require(context, instance, "instance"));
    Errors& errors = context->services.errors;
    const rp_instance_desc given = read_sized(desc);
    Pool* pool = nullptr;
    Pool::Instance fresh;
    RP_TRY(find(context, given.pool, pool));
    RP_TRY(take_transform(context, &given.transform, fresh.to));
    RP_TRY(check_priority(context, given.priority));
    RP_TRY(check_seconds(context, given.prewarm_seconds));
    const double prewarm_steps = std::round(given.prewarm_seconds / pool->asset().root().step());
    if (prewarm_steps > rpfx::max_prewarm_steps)
        return errors.fail(RP_ERROR_LIMIT, "a prewarm takes %u steps at most", rpfx::max_prewarm_steps);
    fresh.generation = context->next_generation();
    fresh.prewarm_steps = static_cast<uint32_t>(prewarm_steps);
    fresh.priority = static_cast<int8_t>(given.priority);
    fresh.fire_and_forget = given.fire_and_forget != 0;
    const std::optional<uint32_t> slot = pool->add(fresh, given.seed);
    if (!slot) return errors.fail(RP_ERROR_LIMIT, "all %u of the pool's instances are in use", pool->slots());
    *instance = make_instance(fresh.generation, pool->index, *slot);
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

rp_result rp_instance_kill(rp_context* context, rp_instance instance) {
    return change(context, instance, [](Pool& pool, uint32_t slot) { pool.kill(slot); });
}

rp_result rp_instance_retrigger(rp_context* context, rp_instance instance) {
    InstanceRef found;
    RP_TRY(find(context, instance, found));
    return found.pool->retrigger(found.slot);
}

rp_result rp_instance_set_paused(rp_context* context, rp_instance instance, int paused) {
    return change(context, instance, [&](Pool& pool, uint32_t slot) { pool.instance(slot).paused = paused != 0; });
}

rp_result rp_instance_set_priority(rp_context* context, rp_instance instance, int32_t priority) {
    RP_TRY(check_priority(context, priority));
    return change(context, instance,
                  [&](Pool& pool, uint32_t slot) { pool.instance(slot).priority = static_cast<int8_t>(priority); });
}

rp_result rp_instance_advance(rp_context* context, rp_instance instance, double seconds) {
    InstanceRef found;
    RP_TRY(check_seconds(context, seconds));
    RP_TRY(find(context, instance, found));
    RP_TRY(found.pool->check_advance(seconds));
    found.pool->advance_one(found.slot, seconds, false);
    return RP_OK;
}

rp_result rp_instance_seek(rp_context* context, rp_instance instance, double seconds) {
    InstanceRef found;
    RP_TRY(check_seconds(context, seconds));
    RP_TRY(find(context, instance, found));
    auto& [pool, slot] = found;
    const bool goes_back = seconds < pool->seconds_played(slot) - 1e-9;
    const double way = goes_back ? seconds : std::max(seconds - pool->seconds_played(slot), 0.0);
    RP_TRY(pool->check_advance(way));
    if (goes_back) pool->rewind(slot);
    pool->arrive(slot);
    pool->advance_one(slot, way, true);
    return RP_OK;
}
