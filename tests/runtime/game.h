// What the tests of the API do in the place of a game.
#pragma once

#include <rparticle/rparticle_vulkan.h>

#include "support/drawing.h"
#include "targets/asset_writer.h"

namespace rparticle::test {

inline constexpr double step = 1.0 / 60;

/// Instantiate a subclass with IN_A_GAME.
class GameTest : public DrawingTest {
protected:
    [[nodiscard]] rp_context* context() const { return host->context(); }
    void check(rp_result result) const { host->check(result); }

    /// Starts over with another context.
    void describe_context(const rp_context_desc& desc) { host = std::make_unique<Host>(&gpu(), 1, desc); }

    /// Also sets `asset` and `pool`. The pool has room for four, unless `desc` says otherwise.
    rp_pool make_pool(const std::string& text, rp_pool_desc desc = {.backend = GetParam().kind}) {
        desc.struct_size = sizeof desc;
        desc.asset = asset = load_effect(*host, text);
        if (desc.max_instances == 0) desc.max_instances = 4;
        check(rp_pool_create(context(), &desc, &pool));
        return pool;
    }

    /// To the last pool.
    [[nodiscard]] rp_instance add(rp_instance_desc desc = {}) const {
        desc.struct_size = sizeof desc;
        desc.pool = pool;
        rp_instance instance{};
        check(rp_instance_create(context(), &desc, &instance));
        pools_[instance.id] = pool;
        return instance;
    }

    rp_instance start(const std::string& text, const rp_instance_desc& desc = {}) {
        make_pool(text);
        return add(desc);
    }

    void advance(double seconds, int frames = 1) const {
        for (int frame = 0; frame < frames; ++frame) in_frame([&] { return rp_advance(context(), seconds); });
    }
    void in_frame(const std::function<rp_result()>& call) const {
        host->frame([&](VkCommandBuffer) { check(call()); });
    }
    /// Lets what the GPU has to report arrive.
    void await_reports() const {
        in_frame([] { return RP_OK; });
    }

    [[nodiscard]] Particles particles(rp_instance instance, uint32_t system = 0) const {
        return read_particles(*host, pools_.at(instance.id), instance, system);
    }
    [[nodiscard]] rp_status status(rp_instance instance) const {
        await_reports();
        rp_status found{sizeof found};
        check(rp_instance_get_status(context(), instance, &found));
        return found;
    }
    [[nodiscard]] std::vector<rp_event> take_events() const {
        await_reports();
        std::vector<rp_event> events(1000, {sizeof(rp_event)});
        uint32_t count = 0;
        check(rp_context_take_events(context(), events.data(), 1000, &count));
        events.resize(count);
        return events;
    }
    [[nodiscard]] rp_bounds bounds(rp_instance instance) const {
        rp_bounds found{sizeof found};
        check(rp_instance_get_bounds(context(), instance, &found));
        in_frame([&] { return rp_vk_prepare_draw(context(), nullptr, 0); });
        await_reports();
        check(rp_instance_get_bounds(context(), instance, &found));
        return found;
    }
    [[nodiscard]] std::string error() const { return rp_context_error(context()); }

    rp_asset asset{};
    rp_pool pool{};

private:
    mutable std::map<uint64_t, rp_pool> pools_;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a class's name.
#define IN_A_GAME(Suite)              \
    class Suite : public GameTest {}; \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(best_cpu, vulkan), testing::PrintToStringParamName())
// NOLINTEND(bugprone-macro-parentheses)

inline std::string bytes_of(const std::string& text) {
    return write_asset(build(text, {.keep_state = true}).asset);
}

/// Sparks that fall 2 m onto a floor of the world's and tell the game, with children that follow them and trails.
inline std::string sparks() {
    return with_children(
        Sketch{.emitter = "'rate': 60, 'speed': {'param': 'power'}, 'spread': 30, 'position': [0, 2, 0]",
               .fields = {gravity},
               .colliders = {"'type': 'plane', 'anchor': 'world'"},
               .system = "'lifetime': 1.5, 'handlers': ['landed'], 'render': {'type': 'trail', 'sort': 'incremental'}",
               .top = "'parameters': {'power': {'default': 1, 'max': 5}}, 'handlers': {'landed': {'type': 'notify'}}"},
        "'speed': 1, 'trigger': {'system': 's', 'on': 'collision', 'limit': 2, 'follow': true}", "'lifetime': 0.5");
}

}  // namespace rparticle::test
