#include "live/take.h"

#include <rparticle/rparticle_vulkan.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numbers>

namespace rparticle {
namespace {

/// Times that differ by less than this share of a step are the same. It is well above the runtime's own tolerance.
constexpr double rounding = 1e-4;
constexpr uint64_t steps_per_submission = 4;
constexpr double circle_radius = 1;
constexpr double circle_seconds = 4;

std::optional<std::array<Point, 2>> bounds_of(std::span<const Point> positions, float size) {
    std::optional<std::array<Point, 2>> box;
    for (const Point& at : positions) {
        if (!std::isfinite(at[0] + at[1] + at[2])) continue;
        if (!box) box = {at, at};
        for (size_t axis = 0; axis < 3; ++axis) {
            (*box)[0][axis] = std::min((*box)[0][axis], at[axis] - size / 2);
            (*box)[1][axis] = std::max((*box)[1][axis], at[axis] + size / 2);
        }
    }
    return box;
}

}  // namespace

Take::Take(const Gpu& gpu, const Host& host, Plan plan, const Take* other)
    : host_(host),
      plan_(std::move(plan)),
      stopwatch_(gpu, plan_.program->effect->asset.systems.size()),
      step_(plan_.program->effect->asset.step) {
    const auto& textures = plan_.program->effect->asset.textures;
    const bool borrows = other != nullptr && other->plan_.program->effect->asset.textures == textures;
    const auto whole = borrows || textures.empty() ? nullptr : plan_.program->load_whole();
    const rp_pool_desc storage{sizeof storage, 1, whole ? whole->handle : plan_.program->numbers(),
                               plan_.on_gpu ? RP_BACKEND_VULKAN : RP_BACKEND_CPU};
    host.check(rp_pool_create(host.context(), &storage, &pool_));
    cleanups_.add([this] { rp_pool_destroy(host_.context(), pool_); });
    set_hidden(true);
    host.check(rp_pool_set_profiler(host.context(), pool_, Stopwatch::note, &stopwatch_));
    if (borrows) host.check(rp_vk_share_textures(host.context(), pool_, other->pool_));
    // After this the device has the textures, and the host's copy can go.
    host.frame([&](VkCommandBuffer) { host.check(rp_vk_prepare_draw(host.context(), nullptr, 0)); });
    host.check(rp_pool_retune(host.context(), pool_, plan_.program->numbers()));
    start();
}

bool Take::take_over(const Plan& plan) {
    if (plan.on_gpu != plan_.on_gpu) return false;
    if (plan.program != plan_.program) {
        const rp_result result = rp_pool_retune(host_.context(), pool_, plan.program->numbers());
        if (result == RP_ERROR_INCOMPATIBLE) return false;
        host_.check(result);
    }
    plan_ = plan;
    return true;
}

bool Take::retune(const Plan& plan) {
    const size_t kept = std::ranges::mismatch(plan.messages, plan_.messages).in1 - plan.messages.begin();
    if (plan.seed != plan_.seed || plan.moves != plan_.moves || plan.recorded != plan_.recorded ||
        plan.place != plan_.place || kept < messages_sent_ || !take_over(plan))
        return false;
    set_parameters(seconds_);
    is_exact_ = false;
    return true;
}

bool Take::restart(const Plan& plan) {
    if (!take_over(plan)) return false;
    host_.check(rp_instance_destroy(host_.context(), instance_));
    start();
    return true;
}

void Take::start() {
    prewarm_steps_ = plan_.program->effect->asset.prewarm_steps;
    now_ = {};
    seconds_ = -(prewarm_steps_ + 1.0) * step_;
    is_exact_ = true;
    static std::atomic<uint64_t> runs;
    run_ = ++runs;
    const RecordedTake::Stance stance = stance_at(seconds_ + step_);
    teleports_ = stance.teleports;
    const rp_instance_desc fresh{sizeof fresh, plan_.seed, pool_, stance.transform};
    host_.check(rp_instance_create(host_.context(), &fresh, &instance_));
    // Or its script would hear the other takes of the same effect.
    host_.check(rp_instance_set_paused(host_.context(), instance_, 1));
    given_.clear();
    messages_sent_ = 0;
    set_parameters(seconds_);
}

void Take::set_parameters(double seconds) {
    for (const auto& parameter : plan_.program->effect->asset.parameters) {
        const auto given = plan_.parameters.find(parameter->name);
        const bool is_given = given != plan_.parameters.end() &&
                              std::ranges::all_of(given->second, [](float value) { return std::isfinite(value); });
        std::vector<float> values = parameter->initial;
        const std::vector<float>* from_game =
            plan_.recorded ? plan_.recorded->parameter_at(parameter->name, seconds) : nullptr;
        if (from_game != nullptr && from_game->size() == values.size()) values = *from_game;
        if (is_given) std::copy_n(given->second.begin(), values.size(), values.begin());
        if (std::exchange(given_[parameter->name], values) == values) continue;
        host_.check(rp_instance_set_parameter(host_.context(), instance_, parameter->name.c_str(), values.data(),
                                              static_cast<uint32_t>(values.size())));
    }
}

/// Those that are due before the next step. One that the script no longer listens for is passed over.
void Take::send_messages() {
    const std::vector<SentMessage>& messages = plan_.messages;
    for (; messages_sent_ < messages.size() && moment_of(messages[messages_sent_].seconds).steps <= now_.steps;
         ++messages_sent_) {
        const rp_result result = rp_instance_send(host_.context(), instance_, messages[messages_sent_].name.c_str());
        if (result != RP_ERROR_NOT_FOUND) host_.check(result);
    }
}

ScriptStatus Take::script_status() const {
    rp_script_status status{sizeof status};
    host_.check(rp_instance_get_script(host_.context(), instance_, &status));
    return {status.state, status.seconds, status.loops};
}

bool Take::has_just_raised(const rp_event& event, double seconds) const {
    return event.instance.id == instance_.id &&
           event.seconds - prewarm_steps_ * step_ >= std::max(seconds_ - seconds, -step_ / 2);
}

void Take::set_hidden(bool hidden) const {
    host_.check(rp_pool_set_hidden(host_.context(), pool_, hidden ? 1 : 0));
}

Take::Moment Take::moment_of(double seconds) const {
    const double steps = std::max(std::ceil(seconds / step_ - rounding), 0.0);
    return {prewarm_steps_ + static_cast<uint64_t>(steps),
            std::clamp(seconds - (steps - 1) * step_, 0.0, (1 - rounding) * step_)};
}

bool Take::is_past(double seconds) const {
    const Moment wanted = moment_of(seconds);
    return now_.steps > wanted.steps || (now_.steps == wanted.steps && now_.lag > wanted.lag + rounding * step_);
}

RecordedTake::Stance Take::stance_at(double seconds) const {
    if (plan_.recorded) return plan_.recorded->stance_at(seconds);
    const double angle = 2 * std::numbers::pi * seconds / circle_seconds;
    const double radius = plan_.moves ? circle_radius : 0;
    const auto [x, y, z] = plan_.place;
    return {{{x + radius * std::cos(angle), y, z - radius * std::sin(angle)}}};
}

Point Take::position() const {
    const rp_transform place = stance_at(seconds_).transform;
    return {static_cast<float>(place.position[0]), static_cast<float>(place.position[1]),
            static_cast<float>(place.position[2])};
}

Take::Snapshot Take::snapshot() const {
    record([&](VkCommandBuffer commands) {
        if (commands != VK_NULL_HANDLE) host_.check(rp_vk_read_back(host_.context(), pool_));
    });
    size_t size = 0;
    host_.check(rp_instance_snapshot(host_.context(), instance_, nullptr, 0, &size));
    std::string bytes(size, 0);
    host_.check(rp_instance_snapshot(host_.context(), instance_, bytes.data(), size, &size));
    return {std::move(bytes), messages_sent_};
}

void Take::restore(const Snapshot& snapshot, Moment moment, double seconds) {
    rp_result result = RP_OK;
    record([&](VkCommandBuffer) {
        result = rp_instance_restore(host_.context(), instance_, snapshot.bytes.data(), snapshot.bytes.size());
    });
    if (result == RP_ERROR_INCOMPATIBLE) return;
    host_.check(result);
    messages_sent_ = snapshot.messages_sent;
    now_ = moment;
    seconds_ = seconds;
    is_exact_ = false;
}

void Take::record(const std::function<void(VkCommandBuffer)>& work) const {
    plan_.on_gpu ? host_.frame(work) : work(VK_NULL_HANDLE);
}

void Take::advance(double by, double moved_to) {
    const RecordedTake::Stance there = stance_at(moved_to);
    if (std::exchange(teleports_, there.teleports) != there.teleports) {
        const rp_transform landing = plan_.recorded->landing_before(moved_to);
        host_.check(rp_instance_teleport(host_.context(), instance_, &landing));
    }
    host_.check(rp_instance_move(host_.context(), instance_, &there.transform));
    for (const auto& [name, transform] : there.anchors) {
        const rp_result result = rp_instance_move_anchor(host_.context(), instance_, name.c_str(), &transform);
        if (result != RP_ERROR_NOT_FOUND) host_.check(result);
    }
    host_.check(rp_instance_advance(host_.context(), instance_, by));
}

/// Each advance ends with its step, so that the way of a moving effect does not depend on the frames.
void Take::take_steps(uint64_t count) {
    record([&](VkCommandBuffer commands) {
        stopwatch_.start(commands);
        for (uint64_t i = 0; i < count; ++i) {
            seconds_ = (static_cast<double>(now_.steps) - prewarm_steps_) * step_;
            send_messages();
            if (plan_.recorded) set_parameters(seconds_ + step_);
            if (plan_.recorded && seconds_ >= 0 && plan_.recorded->is_stopped_at(seconds_ + step_))
                host_.check(rp_instance_stop(host_.context(), instance_));
            advance(step_ - now_.lag, seconds_ + step_);
            now_ = {now_.steps + 1, 0};
            stopwatch_.stop();
        }
    });
    stopwatch_.collect();
}

bool Take::play_until(double seconds, Clock::time_point deadline) {
    return play_until(moment_of(seconds), seconds, deadline);
}

bool Take::play_until(Moment wanted, double seconds, Clock::time_point deadline) {
    while (now_.steps < wanted.steps) {
        take_steps(std::min(wanted.steps - now_.steps, plan_.on_gpu ? steps_per_submission : 1));
        if (now_.steps < wanted.steps && Clock::now() >= deadline) return false;
    }
    if (wanted.lag > now_.lag) {
        record([&](VkCommandBuffer) { advance(wanted.lag - now_.lag, seconds); });
        now_.lag = wanted.lag;
    }
    seconds_ = seconds;
    return true;
}

Particles Take::particles(uint32_t system) const {
    return read_particles(host_, pool_, instance_, system);
}

std::vector<SystemStatus> Take::statuses(bool with_bounds) const {
    record([&](VkCommandBuffer commands) {
        if (commands != VK_NULL_HANDLE) host_.check(rp_vk_read_back(host_.context(), pool_));
    });
    std::vector<SystemStatus> all;
    for (uint32_t system = 0; system < plan_.program->system_count(); ++system) {
        const rp_system_info info = host_.info(plan_.program->numbers(), system);
        rp_population population{sizeof population};
        host_.check(rp_instance_get_population(host_.context(), instance_, system, &population));
        all.push_back({info.name, population.living, info.capacity, population.dropped,
                       uint64_t{info.capacity} * info.bytes_per_particle, stopwatch_.milliseconds(system),
                       with_bounds ? bounds_of(particles(system).positions, info.max_size) : std::nullopt});
    }
    return all;
}

}  // namespace rparticle
