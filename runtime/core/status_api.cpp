// The C API: how instances and pools are doing.
#include "core/context.h"

using namespace rparticle::runtime;

rp_result rp_instance_get_status(rp_context* context, rp_instance instance, rp_status* status) {
    InstanceRef found;
    RP_TRY(find(context, instance, found));
    const Pool& pool = *found.pool;
    const Tally total = pool.total(found.slot);
    return write_sized(context,
                       rp_status{.state = pool.state_of(found.slot),
                                 .paused = pool.instance(found.slot).paused ? 1U : 0U,
                                 .detail = pool.instance(found.slot).detail,
                                 .seconds = pool.seconds_played(found.slot),
                                 .living = total.living,
                                 .dropped = total.dropped},
                       status);
}

rp_result rp_instance_get_population(rp_context* context, rp_instance instance, uint32_t system,
                                     rp_population* population) {
    InstanceRef found;
    RP_TRY(find(context, instance, found));
    if (system >= found.pool->asset().system_count())
        return context->services.errors.fail(RP_ERROR_ARGUMENT, "there is no system %u", system);
    const std::optional<ParticleView> view = found.pool->simulation->view(system);
    const Tally tally = view ? tally_of(view->rings[found.slot], found.pool->epoch(found.slot))
                             : found.pool->simulation->tally(system, found.slot);
    return write_sized(context,
                       rp_population{0, static_cast<uint32_t>(tally.living), static_cast<uint32_t>(tally.born),
                                     static_cast<uint32_t>(tally.dropped)},
                       population);
}

rp_result rp_instance_get_bounds(rp_context* context, rp_instance instance, rp_bounds* bounds) {
    InstanceRef found;
    RP_TRY(find(context, instance, found));
    RP_TRY(require_sized(context, bounds, "bounds"));
    Pool& pool = *found.pool;
    if (!pool.asset().has_bounds())
        return context->services.errors.fail(RP_ERROR_STATE, "a preview build does not measure its bounds");
    pool.is_measured = true;
    if (pool.bounds_are_stale && pool.backend() == RP_BACKEND_CPU) pool.describe_drawing();
    const auto [box, origin] = pool.simulation->bounds(found.slot);
    rp_bounds whole{.is_empty = box.is_empty() ? 1U : 0U};
    const Place one = context->services.place_out(origin, box.lowest);
    const Place other = context->services.place_out(origin, box.highest);
    for (size_t i = 0; i < 3 && !box.is_empty(); ++i) {
        whole.lowest[i] = std::min(one[i], other[i]);
        whole.highest[i] = std::max(one[i], other[i]);
    }
    return write_sized(context, whole, bounds);
}

rp_result rp_pool_get_stats(rp_context* context, rp_pool pool, rp_pool_stats* stats) {
    Pool* found = nullptr;
    RP_TRY(find(context, pool, found));
    rp_pool_stats whole{.lost_events = found->events.lost(),
                        .cpu_seconds = found->cpu_seconds,
                        .gpu_seconds = found->simulation->gpu_seconds()};
    found->each_instance([&](uint32_t slot, const Pool::Instance&) {
        const Tally total = found->total(slot);
        ++whole.instances;
        whole.living += total.living;
        whole.dropped += total.dropped;
    });
    return write_sized(context, whole, stats);
}
