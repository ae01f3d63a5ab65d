#include "vulkan/pool_report.h"

#include <bit>
#include <cstring>

#include "rpfx/drawing.h"

namespace rparticle::runtime {
namespace {

/// See shaders/report.comp.
struct ReportConstants {
    enum Kind : uint32_t { Ring, Box, Queue };  // NOLINT(performance-enum-size): a word of the shader's

    Kind kind;
    uint32_t from;
    uint32_t to;
    uint32_t stride;
    uint32_t words;
    uint32_t event_words = 0;
};

/// Words that lie in one run.
void copy_run(const Device& device, ReportConstants::Kind kind, uint32_t from, uint32_t to, uint32_t words) {
    constexpr uint32_t stride = 256;
    device.dispatch(ReportConstants{kind, from, to, stride, words}, (words + stride - 1) / stride);
}

/// See shaders/boxes.glsl.
Box box_of(const uint32_t* keys) {
    const auto bound = [](uint32_t key) { return std::bit_cast<float>(key ^ (key >> 31 != 0 ? 0x80000000U : ~0U)); };
    if (keys[0] == 0) return {};
    return {{-bound(keys[0]), -bound(keys[1]), -bound(keys[2])}, {bound(keys[3]), bound(keys[4]), bound(keys[5])}};
}

}  // namespace

uint64_t PoolReport::queue_at(uint32_t queue) const {
    uint64_t at = boxes_at() + uint64_t{pool_.slots()} * box_words;
    for (uint32_t i = 0; i < queue; ++i)
        at += is_for_game(pool_.asset().queue(i)) ? uint64_t{pool_.slots()} * pool_.queue(i).stride : 0;
    return at;
}

rp_result PoolReport::create() {
    Services& services = pool_.services();
    if (!copies_.grow(services.allocator, device_.frames_in_flight) ||
        !known_.grow(services.allocator, pool_.slots()) ||
        !rings_.grow(services.allocator, size_t{pool_.slots()} * pool_.asset().system_count()))
        return services.errors.out_of_memory();
    RangeLayout layout;
    for (Copy& copy : copies_) {
        copy.range = layout.take_words(queue_at(pool_.asset().queue_count()));
        if (!copy.stamps.grow(services.allocator, pool_.slots()) ||
            !copy.raisers.grow(services.allocator, pool_.slots()))
            return services.errors.out_of_memory();
    }
    RP_TRY(device_.create_storage(layout, Memory::Download, buffer_));
    // Commands that were recorded but never submitted then report nothing.
    std::fill_n(buffer_.mapped, layout.size(), 0);
    RP_TRY(device_.create_descriptor_pool({.orders = device_.frames_in_flight}, descriptors_));
    for (Copy& copy : copies_) {
        RP_TRY(device_.allocate_set(*descriptors_, *device_.order_layout, copy.set));
        device_.write_binding(copy.set, 0, buffer_, copy.range);
    }
    return RP_OK;
}

void PoolReport::begin_steps() {
    const std::optional<uint32_t> stretch = timer_.begin(&rp_vk_timings::simulation_seconds);
    if (!copies_[turn()].stretch) copies_[turn()].stretch = stretch;
}

void PoolReport::end_steps() {
    Copy& copy = copies_[turn()];
    for (; copy.raiser_slots < pool_.used_slots(); ++copy.raiser_slots) copy.raisers[copy.raiser_slots] = {};
    pool_.each_instance([&](uint32_t slot, const Pool::Instance& instance) {
        if (instance.due > 0 && !instance.is_finished) copy.raisers[slot] = pool_.stamp(slot);
    });
    timer_.end();
}

void PoolReport::begin_recording(bool has_boxes) {
    Copy& copy = copies_[turn()];
    copy.slots = pool_.used_slots();
    copy.has_boxes = has_boxes;
    for (uint32_t slot = 0; slot < copy.slots; ++slot) copy.stamps[slot] = pool_.stamp(slot);
    device_.bind_set(VK_PIPELINE_BIND_POINT_COMPUTE, rpfx::order_set, copy.set);
}

void PoolReport::record_rings(uint32_t system) const {
    copy_run(device_, ReportConstants::Ring, 0, rings_at(system), pool_.used_slots() * rpfx::words_of<rpfx::Ring>);
}

void PoolReport::record_the_rest(std::optional<uint32_t> boxes_from) const {
    if (boxes_from) copy_run(device_, ReportConstants::Box, *boxes_from, boxes_at(), pool_.used_slots() * box_words);
    const uint32_t slots = copies_[turn()].raiser_slots;
    for (uint32_t i = 0; i < pool_.asset().queue_count(); ++i) {
        if (!is_for_game(pool_.asset().queue(i))) continue;
        const uint32_t stride = pool_.queue(i).stride;
        device_.dispatch(
            ReportConstants{ReportConstants::Queue, pool_.queue(i).first, static_cast<uint32_t>(queue_at(i)), stride,
                            slots * stride, rpfx::words_of<rpfx::GameEvent>},
            slots);
    }
    device_.show_to_host();
}

bool PoolReport::collect(GameEvents& events) {
    Copy& copy = copies_[turn()];
    if (const auto stretch = std::exchange(copy.stretch, std::nullopt)) gpu_seconds_ = timer_.seconds_of(*stretch);
    const uint32_t slots = std::exchange(copy.slots, 0);
    const uint32_t* words = buffer_.at<uint32_t>(copy.range);
    for (uint32_t system = 0; system < pool_.asset().system_count() && slots > 0; ++system)
        std::memcpy(&rings_[size_t{system} * pool_.slots()], words + rings_at(system), slots * sizeof(rpfx::Ring));
    for (uint32_t slot = 0; slot < slots; ++slot) {
        const InstanceStamp& stamp = copy.stamps[slot];
        if (known_[slot].stamp.epoch != stamp.epoch) known_[slot].bounds = {};
        known_[slot].stamp = stamp;
        if (copy.has_boxes) known_[slot].bounds = {box_of(words + boxes_at() + size_t{slot} * box_words), stamp.origin};
    }
    const uint32_t raisers = std::exchange(copy.raiser_slots, 0);
    for (uint32_t queue = 0; queue < pool_.asset().queue_count(); ++queue) {
        if (!is_for_game(pool_.asset().queue(queue))) continue;
        const uint32_t* first = words + queue_at(queue);
        for (uint32_t slot = 0; slot < raisers; ++slot) {
            if (copy.raisers[slot].generation != 0)
                events.add(pool_.asset(), queue, slot, copy.raisers[slot],
                           first + size_t{slot} * pool_.queue(queue).stride);
        }
    }
    return slots > 0;
}

}  // namespace rparticle::runtime
