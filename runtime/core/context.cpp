// The C API: contexts, and the passing of time.
#include "core/context.h"

#include "core/detail.h"

namespace rparticle::runtime {
namespace {

rp_result stale(rp_context* context, const char* kind) {
    return context->services.errors.fail(RP_ERROR_STALE_HANDLE, "the %s was destroyed, or never made", kind);
}

void catch_up(rp_context* context, Pool& pool) {
    if (!pool.owes_time()) return;
    context->deferral.wait();
    pool.settle();
}

/// Their steps are taken in the order of time, so that a message arrives in the same step at any frame rate.
void finish_scripted_advances(const rp_context& context) {
    for (bool is_done = false; !is_done;) {
        Pool* earliest = nullptr;
        context.pools.visit([&](Pool& pool) {
            if (!pool.script || !pool.has_steps_left()) return;
            if (earliest == nullptr || pool.seconds_stepped() < earliest->seconds_stepped()) earliest = &pool;
        });
        is_done = earliest == nullptr;
        if (!is_done) earliest->take_step();
    }
    context.pools.visit([](Pool& pool) {
        if (pool.script) pool.end_advance();
    });
}

bool is_sound(const rp_context_desc& desc) {
    return (desc.allocate == nullptr) == (desc.release == nullptr) &&
           (desc.start_jobs == nullptr) == (desc.wait_for_jobs == nullptr) && desc.max_frame_seconds >= 0 &&
           (desc.units_per_metre == 0 || (desc.units_per_metre >= 1e-6 && desc.units_per_metre <= 1e6));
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
    if (pool == nullptr) return stale(context, "pool");
    catch_up(context, *pool);
    return RP_OK;
}

rp_result find_without_waiting(rp_context* context, rp_instance handle, InstanceRef& instance) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    const auto generation = static_cast<uint32_t>(handle.id >> 32);
    instance = {context->pools.at(static_cast<uint16_t>(handle.id >> 16)), static_cast<uint16_t>(handle.id)};
    const bool found = generation != 0 && instance.pool != nullptr && instance.slot < instance.pool->slots() &&
                       instance.pool->instance(instance.slot).generation == generation;
    return found ? RP_OK : stale(context, "instance");
}

rp_result find(rp_context* context, rp_instance handle, InstanceRef& instance) {
    RP_TRY(find_without_waiting(context, handle, instance));
    if (!instance.pool->owes_time()) return RP_OK;
    // It may finish, and be forgotten.
    catch_up(context, *instance.pool);
    return find_without_waiting(context, handle, instance);
}

rp_result require_idle(rp_context* context) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    context->pools.visit([&](Pool& pool) { catch_up(context, pool); });
    return RP_OK;
}

rp_result check_seconds(rp_context* context, double seconds) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    if (seconds >= 0 && std::isfinite(seconds)) return RP_OK;
    return context->services.errors.fail(RP_ERROR_ARGUMENT, "time cannot advance by %g s", seconds);
}

rp_result take_transform(rp_context* context, const rp_transform* given, rp_transform& own) {
    RP_TRY(require(context, given, "transform"));
    Services& services = context->services;
    const std::optional<rp_transform> checked = checked_transform(services.space.transform_in(*given));
    if (!checked) return services.errors.fail(RP_ERROR_ARGUMENT, "a transform must be finite, and its scale positive");
    own = *checked;
    for (size_t i = 0; i < 3; ++i) own.position[i] += services.origin_shift[i];
    return RP_OK;
}

rp_result not_found(rp_context* context, const char* kind, const char* name) {
    Errors& errors = context->services.errors;
    if (name == nullptr) return errors.fail(RP_ERROR_NOT_FOUND, "the effect has no %s with that handle", kind);
    return errors.fail(RP_ERROR_NOT_FOUND, "the effect has no %s '%s'", kind, name);
}

}  // namespace rparticle::runtime

using namespace rparticle::runtime;

rp_result rp_context_create(const rp_context_desc* desc, rp_context** context) {
    if (context == nullptr || (desc != nullptr && desc->struct_size < sizeof desc->struct_size))
        return RP_ERROR_ARGUMENT;
    const rp_context_desc given = desc == nullptr ? rp_context_desc{} : read_sized(desc);
    if (!is_sound(given)) return RP_ERROR_ARGUMENT;
    const Allocator allocator =
        given.allocate == nullptr ? Allocator{} : Allocator{given.allocate, given.release, given.allocator_user};

    Owned<rp_context> made = make_owned<rp_context>(allocator);
    if (!made) return RP_ERROR_OUT_OF_MEMORY;
    made->max_frame_seconds = given.max_frame_seconds;
    made->services.context = made.get();
    made->services.allocator = allocator;
    made->services.space = {given.z_up != 0, given.left_handed != 0,
                            given.units_per_metre == 0 ? 1 : given.units_per_metre};
    made->services.workers.configure(given);
    made->deferral.configure(given);
    *context = made.release();
    return RP_OK;
}

void rp_context_destroy(rp_context* context) {
    if (context == nullptr) return;
    context->deferral.wait();
    const Allocator allocator = context->services.allocator;
    Release{&allocator}(context);
}

const char* rp_context_error(const rp_context* context) {
    return context == nullptr ? "the context is null" : context->services.errors.message();
}

const char* rp_context_simd(const rp_context* context) {
    return context == nullptr ? "" : context->services.simd.name;
}

rp_result rp_context_set_interpolation(rp_context* context, int enabled) {
    RP_TRY(require_idle(context));
    context->services.interpolates = enabled != 0;
    context->pools.visit([](const Pool& pool) { pool.bounds_are_stale = true; });
    return RP_OK;
}

rp_result rp_context_shift_origin(rp_context* context, const double offset[3]) {
    RP_TRY(require(context, offset, "offset"));
    Services& services = context->services;
    const Place way = services.space.vector_in(offset);
    if (!all_finite(way)) return services.errors.fail(RP_ERROR_ARGUMENT, "an origin shift must be finite");
    RP_TRY(require_idle(context));
    for (size_t i = 0; i < 3; ++i) services.origin_shift[i] += way[i];
    services.cameras.shift(way);
    if (services.shapes) services.shapes->shift(way);
    context->pools.visit([](const Pool& pool) {
        pool.each_instance([&](uint32_t slot, const Pool::Instance&) { pool.describe_origin(slot); });
    });
    return RP_OK;
}

rp_result rp_advance(rp_context* context, double seconds) {
    RP_TRY(check_seconds(context, seconds));
    if (context->max_frame_seconds > 0) seconds = std::min(seconds, context->max_frame_seconds);
    RP_TRY(require_idle(context));
    RP_TRY(context->pools.each([&](const Pool& pool) { return pool.check_advance(seconds); }));
    share_out_detail(*context);
    context->pools.visit([&](Pool& pool) {
        pool.begin_advance(seconds);
        if (pool.script) return;
        while (pool.has_steps_left()) pool.take_step();
        pool.end_advance();
    });
    finish_scripted_advances(*context);
    return RP_OK;
}

rp_result rp_deferred_begin(rp_context* context) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    if (context->deferral.is_running()) return RP_OK;
    context->pools.visit([&](Pool& pool) {
        if (pool.owes_time()) context->deferral.add(pool);
    });
    context->deferral.start();
    return RP_OK;
}

rp_result rp_deferred_end(rp_context* context) {
    return require_idle(context);
}
