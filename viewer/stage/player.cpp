#include "stage/player.h"

#include <rparticle/rparticle_vulkan.h>

#include <cmath>

namespace rparticle {
namespace {

/// Keeps a command buffer small.
constexpr double steps_per_submission = 64;
constexpr double max_frames = 1e9;

template <class T>
std::vector<T> read_attribute(const Host& host, rp_instance instance, uint32_t system, const char* name,
                              uint32_t count) {
    std::vector<T> values(count);
    const rp_result result =
        rp_instance_read(host.context(), instance, system, name, values.data(), values.size() * sizeof(T));
    if (result == RP_ERROR_NOT_FOUND) return {};
    host.check(result);
    return values;
}

}  // namespace

Particles read_particles(const Host& host, rp_pool pool, rp_instance instance, uint32_t system) {
    rp_population population{sizeof population};
    if (rp_instance_read(host.context(), instance, system, "", nullptr, 0) == RP_ERROR_STATE) {
        host.frame([&](VkCommandBuffer) { host.check(rp_vk_read_back(host.context(), pool)); });
    }
    host.check(rp_instance_get_population(host.context(), instance, system, &population));
    const uint32_t count = population.living;
    return {count,
            population.dropped,
            read_attribute<uint32_t>(host, instance, system, "id", count),
            read_attribute<float>(host, instance, system, "age", count),
            read_attribute<std::array<float, 3>>(host, instance, system, "position", count),
            read_attribute<std::array<float, 3>>(host, instance, system, "velocity", count)};
}

Player::Player(const Host& host, rp_asset asset, rp_backend backend, uint32_t seed) : asset(asset), host_(host) {
    const rp_pool_desc storage{sizeof storage, 1, asset, backend};
    host.check(rp_pool_create(host.context(), &storage, &pool));
    const rp_instance_desc start{sizeof start, seed, pool};
    host.check(rp_instance_create(host.context(), &start, &instance));
}

Player::~Player() {
    rp_pool_destroy(host_.context(), pool);
}

void Player::play(double seconds, const Playback& playback) {
    const double step = host_.info(asset).step_seconds;
    advance(std::round(seconds / step) * step, playback);
}

void Player::advance(double seconds, const Playback& playback) {
    const double step = host_.info(asset).step_seconds;
    const double frame = playback.frame_seconds.value_or(step);
    if (seconds / std::min(frame, step) > max_frames)
        throw std::runtime_error("that would take more than a billion frames or steps");
    double done = 0;
    double frames = 0;
    // Even no time at all takes an instance through its prewarm.
    if (seconds == 0)
        host_.frame([&](VkCommandBuffer) { host_.check(rp_instance_advance(host_.context(), instance, 0)); });
    while (done < seconds) {
        host_.frame([&](VkCommandBuffer) {
            for (const double enough = std::min(seconds, done + steps_per_submission * step); done < enough;) {
                const double next = std::min(++frames * frame, seconds);
                rp_transform there{};
                for (size_t axis = 0; axis < 3; ++axis)
                    there.position[axis] = playback.velocity[axis] * (elapsed_ + next);
                host_.check(rp_instance_move(host_.context(), instance, &there));
                host_.check(rp_instance_advance(host_.context(), instance, next - done));
                done = next;
            }
        });
        if (playback.on_progress) playback.on_progress(elapsed_ + done);
    }
    elapsed_ += seconds;
}

}  // namespace rparticle
