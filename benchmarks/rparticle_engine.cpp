#include <fmt/core.h>

#include "build.h"
#include "engine.h"
#include "stage/player.h"
#include "targets/asset_writer.h"

namespace rparticle::bench {
namespace {

std::string compile_fountain(const Fountain& fountain) {
    const std::string text = fmt::format(R"({{
  "rparticle": 1,
  "emitters": {{"jet": {{"type": "directional", "rate": {}, "spread": {}, "speed": {{"min": {}, "max": {}}}}}}},
  "fields": {{"gravity": {{"type": "gravity", "acceleration": [0, {}, 0]}}, "air": {{"type": "drag", "strength": {}}}}},
  "ramps": {{"fade": {{"keys": [{{"t": 0, "value": [1, 1, 1, 1]}}, {{"t": 1, "value": [0, 0.3, 1, 0]}}]}},
            "grow": {{"keys": [{{"t": 0, "value": 0.05}}, {{"t": 1, "value": 0.2}}]}}}},
  "systems": {{"drops": {{"emitters": ["jet"], "fields": ["gravity", "air"], "lifetime": {},
                        "color": {{"ramp": "fade"}}, "size": {{"ramp": "grow"}}}}}}
}})",
                                         fountain.rate(), Fountain::spread_degrees, Fountain::least_speed,
                                         Fountain::most_speed, -Fountain::gravity, Fountain::drag, Fountain::lifetime);
    Diagnostics diagnostics;
    const std::optional<Build> build = Compiler().build(text, "fountain", {}, diagnostics);
    if (!build) throw std::runtime_error(diagnostics.text());
    return write_asset(build->asset);
}

class RparticleEngine final : public Engine {
public:
    explicit RparticleEngine(const Fountain& fountain)
        : player_(host_, host_.load(compile_fountain(fountain)), RP_BACKEND_CPU, 0) {}

    [[nodiscard]] std::string name() const override {
        return fmt::format("rparticle ({})", rp_context_simd(host_.context()));
    }
    [[nodiscard]] size_t bytes_per_particle() const override { return host_.info(player_.asset, 0).bytes_per_particle; }
    void step() override { host_.check(rp_advance(host_.context(), Fountain::step)); }

    [[nodiscard]] Census census() const override {
        const Particles particles = player_.particles(0);
        double heights = 0;
        for (const auto& position : particles.positions) heights += position[1];
        return {particles.count, heights / particles.count};
    }

private:
    Host host_{nullptr, 1};
    Player player_;
};

}  // namespace

std::unique_ptr<Engine> make_rparticle(const Fountain& fountain) {
    return std::make_unique<RparticleEngine>(fountain);
}

}  // namespace rparticle::bench
