// The C API: contexts, pools and the passing of time.
#include "core/context.h"

#include <cmath>

#include "cpu/cpu_simulation.h"

namespace rparticle::runtime {
namespace {

rp_result stale(rp_context* context, const char* kind) {
    return context->services.errors.fail(RP_ERROR_STALE_HANDLE, "the %s was destroyed, or never made", kind);
}

rp_result check_seconds(rp_context* context, double seconds) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    if (seconds >= 0 && std::isfinite(seconds)) return RP_OK;
    return context->services.errors.fail(RP_ERROR_ARGUMENT, "time cannot advance by %g s", seconds);
}

rp_result attach_simulation(rp_context* context, Pool& pool) {
    if (pool.backend() == RP_BACKEND_CPU) return attach_cpu_simulation(pool);
    if (context->gpu) return context->gpu->attach_simulation(pool);
    return context->services.errors.fail(RP_ERROR_STATE, "a Vulkan pool needs rp_vk_attach() first");
}

}  // namespace

rp_result find(rp_context* context, rp_asset handle, Asset*& asset) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    asset = context->assets.find(handle.id);
    return asset != nullptr ? RP_OK : stale(context, "asset");
}

rp_result find(rp_context* context, rp_pool handle, Pool*& pool) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    pool = context->pools.find(handle.id);
    return pool != nullptr ? RP_OK : stale(context, "pool");
}

rp_result find(rp_context* context, rp_instance handle, InstanceRef& instance) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    const auto generation = static_cast<uint32_t>(handle.id >> 32);
    instance = {context->pools.at(static_cast<uint16_t>(handle.id >> 16)), static_cast<uint16_t>(handle.id)};
    const bool found = generation != 0 && instance.pool != nullptr && instance.slot < instance.pool->slots() &&
                       instance.pool->instance(instance.slot).generation == generation;
    return found ? RP_OK : stale(context, "instance");
}

}  // namespace rparticle::runtime

using namespace rparticle::runtime;

rp_result rp_context_create(const rp_context_desc* desc, rp_context** context) {
    if (context == nullptr || (desc != nullptr && desc->struct_size < sizeof desc->struct_size))
        return RP_ERROR_ARGUMENT;
    const rp_context_desc given = desc == nullptr ? rp_context_desc{} : read_sized(desc);
    if ((given.allocate == nullptr) != (given.release == nullptr)) return RP_ERROR_ARGUMENT;
    const Allocator allocator =
        given.allocate == nullptr ? Allocator{} : Allocator{given.allocate, given.release, given.allocator_user};

    Owned<rp_context> made = make_owned<rp_context>(allocator);
    if (!made) return RP_ERROR_OUT_OF_MEMORY;
    const SimdTarget simd = choose_simd_target();
    made->simd_name = simd.name;
    made->services.find_handler = simd.find_handler;
    made->services.allocator = allocator;
    made->services.workers.configure(given);
    *context = made.release();
    return RP_OK;
}

void rp_context_destroy(rp_context* context) {
    if (context == nullptr) return;
    const Allocator allocator = context->services.allocator;
    Release{&allocator}(context);
}

const char* rp_context_error(const rp_context* context) {
    return context == nullptr ? "the context is null" : context->services.errors.message();
}

const char* rp_context_simd(const rp_context* context) {
    return context == nullptr ? "" : context->simd_name;
}

rp_result rp_context_set_interpolation(rp_context* context, int enabled) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    context->services.interpolates = enabled != 0;
    return RP_OK;
}

rp_result rp_pool_create(rp_context* context, const rp_pool_desc* desc, rp_pool* pool) {
    RP_TRY(require_sized(context, desc, "desc"));
    RP_TRY(require(context, pool, "pool"));
    const rp_pool_desc given = read_sized(desc);
    Services& services = context->services;
    Asset* asset = nullptr;
    RP_TRY(find(context, given.asset, asset));
    if (given.max_instances > Pool::max_instances) {
        return services.errors.fail(RP_ERROR_LIMIT, "a pool holds %u instances at most", Pool::max_instances);
    }
    if (given.backend != RP_BACKEND_CPU && given.backend != RP_BACKEND_VULKAN) {
        return services.errors.fail(RP_ERROR_ARGUMENT, "there is no such back end");
    }
    Owned<Pool> made = make_owned<Pool>(services.allocator, services, *asset, given.backend);
    if (!made) return services.errors.out_of_memory();
    RP_TRY(made->allocate(std::max(given.max_instances, 1U)));
    RP_TRY(attach_simulation(context, *made));
    const uint32_t generation = made->serial = context->next_generation();
    return context->pools.add(std::move(made), generation, services, pool->id);
}

rp_result rp_pool_destroy(rp_context* context, rp_pool pool) {
    Pool* found = nullptr;
    RP_TRY(find(context, pool, found));
    context->pools.remove(pool.id);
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
    Pool* found = nullptr;
    RP_TRY(find(context, pool, found));
    found->layer = layer;
    return RP_OK;
}

rp_result rp_pool_set_hidden(rp_context* context, rp_pool pool, int hidden) {
    Pool* found = nullptr;
    RP_TRY(find(context, pool, found));
    found->hidden = hidden != 0;
    return RP_OK;
}

rp_result rp_pool_set_profiler(rp_context* context, rp_pool pool, rp_profiler profiler, void* user) {
    Pool* found = nullptr;
    RP_TRY(find(context, pool, found));
    found->profiler = profiler;
    found->profiler_user = user;
    return RP_OK;
}

rp_result rp_advance(rp_context* context, double seconds) {
    RP_TRY(check_seconds(context, seconds));
    RP_TRY(context->pools.each([&](const Pool& pool) { return pool.check_advance(seconds); }));
    return context->pools.each([&](Pool& pool) {
        pool.advance(seconds, std::nullopt);
        return RP_OK;
    });
}

rp_result rp_instance_advance(rp_context* context, rp_instance instance, double seconds) {
    InstanceRef found;
    RP_TRY(check_seconds(context, seconds));
    RP_TRY(find(context, instance, found));
    RP_TRY(found.pool->check_advance(seconds));
    found.pool->advance(seconds, found.slot);
    return RP_OK;
}
