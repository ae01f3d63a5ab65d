#include "engines/rparticle_engine.h"

#include <fmt/core.h>

#include <cmath>

#include "assets.h"
#include "stage/player.h"

namespace rparticle::bench {
namespace {

rp_transform transform_of(uint32_t instance) {
    const auto [x, y, z] = Workload::place_of(instance);
    const float half_turn = 0.1F * static_cast<float>(instance);
    return {{x, y, z}, {0, std::sin(half_turn), 0, std::cos(half_turn)}};
}

}  // namespace

RparticleEngine::RparticleEngine(const Workload& workload, const RparticleOptions& options)
    : kind_(options.is_native      ? "native kernels"
            : options.interpolates ? "interpolating"
                                   : "vector program"),
      host_(nullptr, options.threads, options.context),
      asset_(host_.load(read_asset(fmt::format("{}-{}", workload.name(), workload.particles)))),
      instances_(workload.instances),
      bounds_(workload.instances, {sizeof(rp_bounds)}) {
    if (options.is_native) add_kernels(host_, asset_);
    host_.check(rp_context_set_interpolation(host_.context(), options.interpolates ? 1 : 0));
    const rp_pool_desc storage{sizeof storage, workload.instances, asset_, RP_BACKEND_CPU};
    host_.check(rp_pool_create(host_.context(), &storage, &pool_));
    for (uint32_t i = 0; i < workload.instances; ++i) {
        const rp_instance_desc start{sizeof start, i, pool_, transform_of(i)};
        host_.check(rp_instance_create(host_.context(), &start, &instances_[i]));
        if (workload.kind != Workload::Kind::Crowd) continue;
        const float drag = workload.drag_of(i);
        host_.check(rp_instance_set_parameter(host_.context(), instances_[i], "drag", &drag, 1));
    }
}

std::string RparticleEngine::name() const {
    return fmt::format("rparticle, {} ({})", kind_, rp_context_simd(host_.context()));
}

void RparticleEngine::step() {
    host_.check(rp_advance(host_.context(), Fountain::step));
    for (size_t i = 0; i < instances_.size(); ++i)
        host_.check(rp_instance_get_bounds(host_.context(), instances_[i], &bounds_[i]));
}

Population RparticleEngine::population(uint32_t instance) const {
    Particles particles = read_particles(host_, pool_, instances_[instance], 0);
    Population found{std::move(particles.positions), std::move(particles.velocities)};
    for (size_t axis = 0; axis < 3; ++axis) {
        found.lowest[axis] = static_cast<float>(bounds_[instance].lowest[axis]);
        found.highest[axis] = static_cast<float>(bounds_[instance].highest[axis]);
    }
    return found;
}

}  // namespace rparticle::bench
