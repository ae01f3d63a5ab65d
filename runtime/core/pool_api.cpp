// The C API: making pools, and making them anew when their asset is reloaded.
#include "core/context.h"
#include "cpu/cpu_simulation.h"

using namespace rparticle::runtime;

namespace {

rp_result make_pool(rp_context* context, Asset& asset, const rp_pool_desc& desc, Owned<Pool>& pool) {
    Services& services = context->services;
    pool = make_owned<Pool>(services.allocator, services, asset, desc);
    if (!pool) return services.errors.out_of_memory();
    RP_TRY(pool->allocate());
    RP_TRY(attach_cpu_simulation(*pool));
    if (desc.backend == RP_BACKEND_CPU) return RP_OK;
    if (context->gpu) return context->gpu->attach_simulation(*pool);
    return services.errors.fail(RP_ERROR_STATE, "a Vulkan pool needs rp_vk_attach() first");
}

void discard(rp_context* context, Owned<Pool> pool) {
    pool->leave_asset();
    if (context->gpu && (pool->drawing || pool->backend() != RP_BACKEND_CPU)) context->gpu->retire(std::move(pool));
}

/// No job is running.
rp_result reload(rp_context* context, rp_asset asset, Owned<Asset> made, Owned<Asset>& last) {
    const Asset* old = context->assets.find(asset.id);
    const rp_result result = context->pools.each(
        [&](Pool& pool) { return &pool.asset() == old ? make_pool(context, *made, pool.desc(), pool.next) : RP_OK; });
    context->pools.visit([&](Pool& pool) {
        Owned<Pool> successor = std::move(pool.next);
        if (!successor || result != RP_OK) return;
        successor->succeed(pool);
        discard(context, context->pools.exchange(pool.index, std::move(successor)));
    });
    if (result == RP_OK) last = context->assets.exchange(static_cast<uint32_t>(asset.id), std::move(made));
    return result;
}

template <class Change>
rp_result change(rp_context* context, rp_pool pool, Change apply) {
    Pool* found = nullptr;
    RP_TRY(find(context, pool, found));
    apply(*found);
    return RP_OK;
}

}  // namespace

rp_result rp_pool_create(rp_context* context, const rp_pool_desc* desc, rp_pool* pool) {
    RP_TRY(require_sized(context, desc, "desc"));
    RP_TRY(require(context, pool, "pool"));
    rp_pool_desc given = read_sized(desc);
    Services& services = context->services;
    Asset* asset = nullptr;
    RP_TRY(find(context, given.asset, asset));
    if (given.max_instances > Pool::max_instances) {
        return services.errors.fail(RP_ERROR_LIMIT, "a pool holds %u instances at most", Pool::max_instances);
    }
    if (const uint32_t backend = raw_value(given.backend); backend != RP_BACKEND_CPU && backend != RP_BACKEND_VULKAN) {
        return services.errors.fail(RP_ERROR_ARGUMENT, "there is no such back end");
    }
    given.max_instances = std::max(given.max_instances, 1U);
    given.overlaps = std::max(given.overlaps, 1U);
    // The GPU never keeps the host waiting.
    if (given.backend != RP_BACKEND_CPU) given.deferred = 0;
    if (given.deferred != 0) {
        context->deferral.wait();
        size_t deferred = 1;
        context->pools.visit([&](const Pool& other) { deferred += other.desc().deferred != 0 ? 1 : 0; });
        if (!context->deferral.make_room_for(std::bit_ceil(deferred), services.allocator))
            return services.errors.out_of_memory();
    }
    Owned<Pool> made;
    RP_TRY(make_pool(context, *asset, given, made));
    Pool& added = *made;
    added.serial = context->next_generation();
    RP_TRY(context->pools.add(std::move(made), added.serial, services, pool->id));
    added.index = static_cast<uint32_t>(pool->id);
    return RP_OK;
}

rp_result rp_pool_destroy(rp_context* context, rp_pool pool) {
    return change(context, pool,
                  [&](const Pool& found) { discard(context, context->pools.exchange(found.index, {})); });
}

rp_result rp_asset_reload(rp_context* context, rp_asset asset, const void* bytes, size_t size) {
    Asset* old = nullptr;
    Owned<Asset> made;
    RP_TRY(find(context, asset, old));
    RP_TRY(load_asset(context, bytes, size, made));
    RP_TRY(require_idle(context));
    Owned<Asset> last;
    return reload(context, asset, std::move(made), last);
}

rp_result rparticle::runtime::tune_asset(rp_context* context, rp_asset asset, const void* bytes, size_t size,
                                         bool& kept_particles, Owned<Asset>& last) {
    Asset* old = nullptr;
    Owned<Asset> made;
    RP_TRY(find(context, asset, old));
    RP_TRY(load_asset(context, bytes, size, made));
    RP_TRY(require_idle(context));
    kept_particles = old->users > 0;
    context->pools.visit([&](Pool& pool) {
        if (&pool.asset() == old)
            kept_particles = kept_particles && pool.can_take_over(*made) && pool.make_room_for_job(*made);
    });
    if (!kept_particles) return reload(context, asset, std::move(made), last);
    context->pools.visit([&](Pool& pool) {
        if (&pool.asset() == old && pool.retune(*made) == RP_OK) pool.follow_defaults(*old);
    });
    last = context->assets.exchange(static_cast<uint32_t>(asset.id), std::move(made));
    return RP_OK;
}

rp_result rp_pool_retune(rp_context* context, rp_pool pool, rp_asset asset) {
    Pool* found = nullptr;
    Asset* next = nullptr;
    RP_TRY(find(context, pool, found));
    RP_TRY(find(context, asset, next));
    return found->retune(*next);
}

rp_result rp_pool_set_layer(rp_context* context, rp_pool pool, int32_t layer) {
    return change(context, pool, [&](Pool& found) { found.layer = layer; });
}

rp_result rp_pool_set_hidden(rp_context* context, rp_pool pool, int hidden) {
    return change(context, pool, [&](Pool& found) { found.hidden = hidden != 0; });
}

rp_result rp_pool_set_profiler(rp_context* context, rp_pool pool, rp_profiler profiler, void* user) {
    return change(context, pool, [&](Pool& found) {
        found.profiler = profiler;
        found.profiler_user = user;
    });
}
