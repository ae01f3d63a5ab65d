#include "core/clock.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rparticle::runtime {
namespace {

/// Times that differ by less than this share of a step are the same time.
constexpr double rounding = 1e-6;
constexpr float never = std::numeric_limits<float>::max();

struct LoopTime {
    double cycle;
    double seconds;
};

LoopTime time_after(const Timeline& timeline, uint64_t steps) {
    const double seconds = static_cast<double>(steps) * timeline.step;
    if (!timeline.loop) return {0, seconds};
    const double slack = rounding * timeline.step;
    const double cycle = std::floor((seconds + slack) / timeline.duration);
    const double into = seconds - cycle * timeline.duration;
    return {cycle, into < slack ? 0 : into};
}

template <class Number>
bool all_finite(const Number* numbers, size_t count) {
    return std::all_of(numbers, numbers + count, [](Number n) { return std::abs(n) <= never; });
}

double dot(const float* a, const float* b) {
    double sum = 0;
    for (int i = 0; i < 4; ++i) sum += double{a[i]} * b[i];
    return sum;
}

void normalize(float* quaternion) {
    const double length = std::sqrt(dot(quaternion, quaternion));
    for (int i = 0; i < 4 && length > 0; ++i) quaternion[i] = static_cast<float>(quaternion[i] / length);
    if (length == 0) quaternion[3] = 1;
}

}  // namespace

double Timeline::whole_steps(double seconds) const {
    return std::max(0.0, std::floor(seconds / step + rounding));
}

void Timeline::describe_step(uint64_t steps_taken, bool stopped, rpfx::InstanceHeader& header) const {
    const LoopTime start = time_after(*this, steps_taken);
    const LoopTime end = time_after(*this, steps_taken + 1);
    const bool runs_out = duration > 0 && !loop;
    const double left = runs_out ? duration - start.seconds : step;
    header.steps = static_cast<uint32_t>(steps_taken + 1);
    header.time_start = static_cast<float>(start.seconds);
    header.time_end = static_cast<float>(end.seconds);
    header.restart = end.cycle > start.cycle ? static_cast<float>(duration - start.seconds) : never;
    header.emitting = stopped || left < rounding * step ? 0 : static_cast<float>(std::min(left, step));
    header.duration = duration > 0 ? static_cast<float>(duration) : never;
    if (stopped || (runs_out && left < (1 + rounding) * step)) header.flags |= rpfx::instance_ended;
}

std::optional<rp_transform> checked_transform(const rp_transform& given) {
    if (!all_finite(given.position, 3) || !all_finite(given.rotation, 4) || !all_finite(&given.scale, 1) ||
        given.scale < 0) {
        return std::nullopt;
    }
    rp_transform checked = given;
    normalize(checked.rotation);
    if (checked.scale == 0) checked.scale = 1;
    return checked;
}

rpfx::Pose pose_between(const rp_transform& from, const rp_transform& to, double fraction,
                        const std::array<float, 3>& origin) {
    const auto mix = [&](double a, double b) { return a + (b - a) * fraction; };
    rpfx::Pose pose{};
    for (int i = 0; i < 3; ++i)
        pose.position[i] = static_cast<float>(mix(from.position[i], to.position[i]) - origin[i]);
    const double shorter_way = dot(from.rotation, to.rotation) < 0 ? -1 : 1;
    for (int i = 0; i < 4; ++i)
        pose.rotation[i] = static_cast<float>(mix(from.rotation[i], to.rotation[i] * shorter_way));
    normalize(pose.rotation.data());
    pose.scale = static_cast<float>(mix(from.scale, to.scale));
    return pose;
}

}  // namespace rparticle::runtime
