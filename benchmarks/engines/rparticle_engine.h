#pragma once

#include "engines/engine.h"
#include "stage/host.h"

namespace rparticle::bench {

struct RparticleOptions {
    uint32_t threads = 1;
    bool is_native = false;
    /// Its bounds then allow for drawing between steps, which no other engine here does.
    bool interpolates = false;
    /// Such as an allocator.
    rp_context_desc context{};
};

/// Plays the workload's asset on the CPU through the C API, with all of its instances in one pool.
class RparticleEngine final : public Engine {
public:
    explicit RparticleEngine(const Workload& workload, const RparticleOptions& options = {});

    [[nodiscard]] std::string name() const override;
    [[nodiscard]] size_t bytes_per_particle() const override { return host_.info(asset_, 0).bytes_per_particle; }
    void step() override;
    [[nodiscard]] Population population(uint32_t instance) const override;

    [[nodiscard]] const Host& host() const { return host_; }
    [[nodiscard]] rp_pool pool() const { return pool_; }

private:
    const char* kind_;
    Host host_;
    rp_asset asset_;
    rp_pool pool_{};
    std::vector<rp_instance> instances_;
    std::vector<rp_bounds> bounds_;
};

}  // namespace rparticle::bench
