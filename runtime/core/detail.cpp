// The C API: cameras, LOD and the budget.
#include "core/detail.h"

namespace rparticle::runtime {
namespace {

float detail_by_distance(const Pool& pool, uint32_t slot) {
    if (!pool.lod) return 1;
    const double beyond = pool.distance_of(slot) - pool.lod->full_distance;
    if (beyond <= 0) return 1;
    const double span = pool.lod->far_distance - pool.lod->full_distance;
    return beyond >= span ? pool.lod->far_detail : static_cast<float>(1 - (1 - pool.lod->far_detail) * beyond / span);
}

size_t rank_of(const Pool::Instance& instance) {
    return INT8_MAX - instance.priority;
}

}  // namespace

void share_out_detail(rp_context& context) {
    // By rank, the highest priority first: what is wanted, and then the share of it that is granted.
    std::array<double, 256> levels{};
    auto left = static_cast<double>(context.budget);
    context.pools.visit([&](Pool& pool) {
        double capacity = 0;
        for (uint32_t i = 0; i < pool.asset().system_count(); ++i) capacity += pool.capacity(i);
        bool has_triggers = false;
        for (uint32_t i = 0; i < pool.asset().queue_count(); ++i)
            has_triggers = has_triggers || !is_for_game(pool.asset().queue(i));
        pool.each_instance([&](uint32_t slot, Pool::Instance& instance) {
            instance.detail = detail_by_distance(pool, slot);
            if (context.budget == 0) return;
            if (pool.can_still_emit(slot) || (has_triggers && !instance.is_finished)) {
                levels[rank_of(instance)] += capacity * instance.detail;
            } else {
                left -= static_cast<double>(pool.total(slot).living);
            }
        });
    });
    if (context.budget == 0) return;
    for (double& level : levels) {
        const double wanted = level;
        level = wanted > left ? std::max(left, 0.0) / std::max(wanted, 1e-9) : 1;
        left -= wanted;
    }
    context.pools.visit([&](Pool& pool) {
        pool.each_instance([&](uint32_t, Pool::Instance& instance) {
            instance.detail = static_cast<float>(instance.detail * levels[rank_of(instance)]);
        });
    });
}

}  // namespace rparticle::runtime

using namespace rparticle::runtime;

rp_result rp_context_set_cameras(rp_context* context, const rp_camera* cameras, uint32_t count) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    if (count > 0) RP_TRY(require_sized(context, cameras, "cameras"));
    Services& services = context->services;
    return services.cameras.set(cameras, count, services.space, services.errors);
}

rp_result rp_context_set_budget(rp_context* context, uint64_t particles) {
    if (context == nullptr) return RP_ERROR_ARGUMENT;
    context->budget = particles;
    return RP_OK;
}

rp_result rp_pool_set_lod(rp_context* context, rp_pool pool, const rp_lod* lod) {
    Pool* found = nullptr;
    RP_TRY(find(context, pool, found));
    if (lod == nullptr) {
        found->lod.reset();
        return RP_OK;
    }
    RP_TRY(require_sized(context, lod, "lod"));
    rp_lod given = read_sized(lod);
    const std::array numbers = {given.full_distance, given.far_distance, given.far_detail, given.hide_distance};
    if (!all_finite(numbers) || std::ranges::min(numbers) < 0 || given.far_distance < given.full_distance ||
        given.far_detail > 1) {
        return context->services.errors.fail(
            RP_ERROR_ARGUMENT, "a LOD needs finite distances from 0 up, the far one last, and a detail from 0 to 1");
    }
    // One that only hides thins nothing.
    if (given.far_distance == 0) given.far_detail = 1;
    for (float* distance : {&given.full_distance, &given.far_distance, &given.hide_distance})
        *distance = context->services.space.length_in(*distance);
    found->lod = given;
    return RP_OK;
}
