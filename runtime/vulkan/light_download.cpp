#include "vulkan/light_download.h"

#include <cstring>

#include "rpfx/drawing.h"

namespace rparticle::runtime {
namespace {

/// See shaders/lights.comp.
struct LightConstants {
    uint32_t list_at;
    uint32_t limit;
    uint32_t word;
    uint32_t particle_words;
    uint32_t spans_at;
};

uint64_t instance_words(const rpfx::Lights& lights) {
    return 2 + uint64_t{lights.limit()} * rpfx::words_of<LightWords>;
}

}  // namespace

uint64_t LightDownload::list_at(uint32_t system, uint32_t list) const {
    uint64_t at = starts_[system];
    for (uint32_t i = 0; i < list; ++i)
        at += pool_.slots() * instance_words(*pool_.asset().system(system).lights()->Get(i));
    return at;
}

rp_result LightDownload::create() {
    Services& services = pool_.services();
    if (!starts_.grow(services.allocator, pool_.asset().system_count())) return services.errors.out_of_memory();
    uint64_t words = 0;
    for (uint32_t i = 0; i < starts_.size(); ++i) {
        starts_[i] = words;
        words = list_at(i, size_of(pool_.asset().system(i).lights()));
    }
    if (words == 0) return RP_OK;
    if (!copies_.grow(services.allocator, device_.frames_in_flight + 1)) return services.errors.out_of_memory();
    RangeLayout layout;
    for (Copy& copy : copies_) {
        copy.range = layout.take_words(words);
        if (!copy.origins.grow(services.allocator, pool_.slots())) return services.errors.out_of_memory();
    }
    RP_TRY(device_.create_storage(layout, Memory::Download, buffer_));
    std::fill_n(buffer_.mapped, layout.size(), 0);
    RP_TRY(device_.create_descriptor_pool({.orders = device_.frames_in_flight + 1}, descriptors_));
    for (Copy& copy : copies_) {
        RP_TRY(device_.allocate_set(*descriptors_, *device_.order_layout, copy.set));
        device_.write_binding(copy.set, 0, buffer_, copy.range);
    }
    return RP_OK;
}

void LightDownload::record(uint32_t system, VkPipeline pipeline, uint32_t spans_at) {
    if (copies_[latest_].frame != device_.frame) latest_ = (latest_ + 1) % copies_.size();
    copies_[latest_].frame = device_.frame;
    pool_.each_instance(
        [&](uint32_t slot, const Pool::Instance& instance) { copies_[latest_].origins[slot] = instance.origin; });
    const rpfx::System& stored = pool_.asset().system(system);
    device_.vkCmdBindPipeline(device_.commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    device_.bind_set(VK_PIPELINE_BIND_POINT_COMPUTE, rpfx::order_set, copies_[latest_].set);
    for (uint32_t list = 0; list < size_of(stored.lights()); ++list) {
        const rpfx::Lights& lights = *stored.lights()->Get(list);
        device_.dispatch(LightConstants{static_cast<uint32_t>(list_at(system, list)), lights.limit(), lights.word(),
                                        stored.particle_words(), spans_at},
                         pool_.used_slots());
    }
}

std::optional<LightWords> LightDownload::light(uint32_t system, uint32_t list, uint32_t slot, uint32_t nth) const {
    const Copy* finished = nullptr;
    for (const Copy& copy : copies_) {
        const uint64_t best = finished == nullptr ? 0 : finished->frame;
        if (copy.frame > best && copy.frame + device_.frames_in_flight <= device_.frame) finished = &copy;
    }
    if (finished == nullptr) return std::nullopt;
    const uint32_t* words = buffer_.at<uint32_t>(finished->range) + list_at(system, list) +
                            slot * instance_words(*pool_.asset().system(system).lights()->Get(list));
    if (words[0] != pool_.epoch(slot) || nth >= words[1]) return std::nullopt;
    LightWords found{};
    std::memcpy(&found, words + 2 + size_t{nth} * rpfx::words_of<LightWords>, sizeof found);
    for (size_t i = 0; i < 3 && !pool_.asset().system(system).is_local(); ++i)
        found.position[i] += static_cast<float>(finished->origins[slot][i] - pool_.instance(slot).origin[i]);
    return found;
}

}  // namespace rparticle::runtime
