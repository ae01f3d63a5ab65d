#include "played.h"

#include <cmath>

#include "stage/player.h"
#include "stage/recording.h"
#include "stage/views.h"

namespace rparticle::bench {

Played::Played(const Gpu& gpu, std::string_view asset, uint32_t instances)
    : gpu_(gpu), picture_(gpu, {640, 360}, scene_format), asset_(host_.load(asset)) {
    const rp_vk_desc device{.struct_size = sizeof device,
                            .frames_in_flight = 1,
                            .get_instance_proc_addr = counting_loader,
                            .instance = gpu.instance,
                            .physical_device = gpu.physical_device,
                            .device = gpu.device,
                            .color_format = picture_.format,
                            .timings = 1};
    host_.check(rp_vk_attach(host_.context(), &device));
    const rp_pool_desc storage{sizeof storage, instances, asset_, RP_BACKEND_VULKAN};
    host_.check(rp_pool_create(host_.context(), &storage, &pool_));
    for (uint32_t i = 0; i < instances; ++i) add_instance(i, instances);
    for (int i = 0; i < warm_up_steps; ++i)
        run([&](VkCommandBuffer) { host_.check(rp_advance(host_.context(), step_seconds)); });
    // From now on they are measured in every frame.
    rp_bounds bounds{sizeof bounds};
    host_.check(rp_instance_get_bounds(host_.context(), instances_[0], &bounds));
}

void Played::add_instance(uint32_t nth, uint32_t of) {
    const auto side = static_cast<uint32_t>(std::ceil(std::sqrt(of)));
    const auto place = [&](uint32_t cell) { return (cell - (side - 1) / 2.0) / 4; };
    const rp_instance_desc start{sizeof start, nth, pool_, {{place(nth % side), 0, place(nth / side)}}};
    host_.check(rp_instance_create(host_.context(), &start, &instances_.emplace_back()));
    if (of == 1) return;
    rp_parameter power{};
    host_.check(rp_asset_find_parameter(host_.context(), asset_, "power", &power));
    host_.check(rp_instance_set_float(host_.context(), instances_.back(), power, 6 + 3.0F * nth / of));
}

void Played::run(const std::function<void(VkCommandBuffer)>& work) const {
    gpu_.run([&](VkCommandBuffer commands) {
        host_.check(rp_vk_begin_frame(host_.context(), commands));
        work(commands);
        host_.check(rp_vk_end_frame(host_.context()));
    });
}

void Played::draw(VkCommandBuffer commands) const {
    const rp_vk_view view = camera_view({{0, 4, 24}, {0, 1, 0}}, {}, picture_.viewport());
    host_.check(rp_vk_prepare_draw(host_.context(), &view, 1));
    record_pass(commands, {&picture_, 0}, {}, [&] { host_.check(rp_vk_draw(host_.context(), 0, RP_PHASE_ALL)); });
}

rp_vk_timings Played::frame() {
    take_command_counts();
    run([&](VkCommandBuffer commands) {
        host_.check(rp_advance(host_.context(), step_seconds));
        step_counts = take_command_counts();
        if (draws) draw(commands);
    });
    frame_counts = take_command_counts();
    frame_counts.dispatches += step_counts.dispatches;
    frame_counts.barriers += step_counts.barriers;
    frame_counts.drawing_barriers += step_counts.drawing_barriers;
    rp_vk_timings timings{sizeof timings};
    host_.check(rp_vk_get_timings(host_.context(), &timings));
    if (timings.untimed != 0) throw std::runtime_error("the device left part of a frame untimed");
    return timings;
}

Census Played::census() {
    run([&](VkCommandBuffer) { host_.check(rp_vk_read_back(host_.context(), pool_)); });
    Census all{.bounds = {sizeof(rp_bounds), 0, {HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}}};
    for (const rp_instance instance : instances_) {
        rp_bounds own{sizeof own};
        host_.check(rp_instance_get_bounds(host_.context(), instance, &own));
        for (size_t axis = 0; axis < 3 && own.is_empty == 0; ++axis) {
            all.bounds.lowest[axis] = std::min(all.bounds.lowest[axis], own.lowest[axis]);
            all.bounds.highest[axis] = std::max(all.bounds.highest[axis], own.highest[axis]);
        }
        for (uint32_t system = 0; system < host_.info(asset_).system_count; ++system) {
            const Particles particles = read_particles(host_, pool_, instance, system);
            all.positions.insert(all.positions.end(), particles.positions.begin(), particles.positions.end());
        }
    }
    return all;
}

}  // namespace rparticle::bench
