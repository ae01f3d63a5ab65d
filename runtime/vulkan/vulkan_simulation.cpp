#include "vulkan/vulkan_simulation.h"

namespace rparticle::runtime {

using rpfx::Binding;

rp_result VulkanSimulation::create() {
    const Asset& asset = pool_.asset();
    if (!mirrored_.grow(pool_.services().allocator, system_count()) ||
        !barriers_.allocate(system_count(), asset.queue_count()))
        return pool_.services().errors.out_of_memory();
    if (pool_.inputs && pool_.inputs->reads_depth()) RP_TRY(depth_.create());
    RP_TRY(storage_.create());
    RP_TRY(lights_.create());
    RP_TRY(report_.create());
    return dispatcher_.create();
}

rp_result VulkanSimulation::check_can_work(Errors& errors) const {
    if (device_.commands != VK_NULL_HANDLE) return RP_OK;
    return errors.fail(RP_ERROR_STATE, "a Vulkan pool works only after rp_vk_begin_frame()");
}

void VulkanSimulation::shift(uint32_t system, const Shift& shift) {
    constexpr uint32_t most_groups = 1024;
    if (uploaded_tuning_ == 0 || system_count() == 0) return;
    const std::array<uint32_t, 9> constants = {std::bit_cast<uint32_t>(shift.by[0]),
                                               std::bit_cast<uint32_t>(shift.by[1]),
                                               std::bit_cast<uint32_t>(shift.by[2]),
                                               shift.buffer == Binding::Inbox ? 1U : 0U,
                                               shift.first,
                                               shift.count,
                                               shift.page_stride,
                                               shift.lane_stride,
                                               shift.axis_stride};
    barriers_.before({.system = system, .writes = buffers::particles | buffers::inbox});
    bind(system);
    device_.push(constants);
    device_.vkCmdBindPipeline(device_.commands, VK_PIPELINE_BIND_POINT_COMPUTE, *primitives_.shift);
    device_.vkCmdDispatch(device_.commands, std::min(shift.count / rpfx::page_lanes + 1, most_groups), 1, 1);
}

void VulkanSimulation::write(uint32_t system, Binding buffer, size_t word, std::span<const uint8_t> bytes) {
    if (system_count() == 0) return;
    if (uploaded_tuning_ == 0) upload_inputs(pool_.records());
    mirror_is_current_ = false;
    has_changed_ = true;
    barriers_.before({.system = system, .writes = bit(buffer), .is_transfer = true});
    storage_.upload(storage_.offset(system, buffer, word), as_bytes(bytes));
}

void VulkanSimulation::record_report() {
    // It is hidden, or nothing is drawn at all.
    if (pool_.is_measured && !has_measured_ && pool_.wants_bounds() && pool_.used_slots() > 0) {
        pool_.describe_drawing();
        upload_inputs(pool_.drawn_records());
        measure();
    }
    const bool has_boxes = std::exchange(has_measured_, false);
    if (!std::exchange(has_changed_, false) && !has_boxes) return;
    barriers_.before({.reads = buffers::rings, .writes = buffers::inbox});
    device_.vkCmdBindPipeline(device_.commands, VK_PIPELINE_BIND_POINT_COMPUTE, *primitives_.report);
    report_.record(has_boxes ? std::optional(storage_.boxes_at()) : std::nullopt,
                   [&](uint32_t system) { bind(system); });
}

void VulkanSimulation::step() {
    mirror_is_current_ = false;
    has_changed_ = true;
    upload_inputs(pool_.records());
    if (pool_.inputs) upload_game_inputs(*pool_.inputs);
    dispatcher_.step();
}

void VulkanSimulation::upload_game_inputs(PoolInputs& inputs) {
    if (inputs.reads_depth()) depth_.bind(inputs);
    if (!inputs.words.has_changes() || system_count() == 0) return;
    barriers_.before({.writes = buffers::shared, .is_transfer = true});
    inputs.words.take_changes([&](size_t at, std::span<const uint32_t> words) {
        storage_.upload(storage_.offset(0, Binding::Shared, at), words);
    });
}

void VulkanSimulation::upload_inputs(std::span<const uint32_t> records) {
    using namespace buffers;
    if (uploaded_tuning_ == 0) {
        barriers_.before({.writes = all, .is_transfer = true});
        device_.vkCmdFillBuffer(device_.commands, storage_.buffer(), 0, VK_WHOLE_SIZE, 0);
    }
    const bool retuned = std::exchange(uploaded_tuning_, pool_.tuning()) != pool_.tuning();
    if (system_count() == 0) return;
    barriers_.before({.writes = instances | state | (retuned ? table | shared | control : 0), .is_transfer = true});
    storage_.upload(storage_.offset(0, Binding::Instances), records);
    if (retuned) storage_.upload(storage_.offset(0, Binding::Shared), span_of(pool_.asset().root().shared_words()));
    for (uint32_t i = 0; i < system_count(); ++i) {
        storage_.upload(storage_.offset(i, Binding::State), pool_.state(i));
        if (!retuned) continue;
        const rpfx::System& system = pool_.asset().system(i);
        storage_.upload(storage_.offset(i, Binding::Table), span_of(system.table_words()));
        for (uint32_t renderer = 0; renderer < size_of(system.renderers()); ++renderer) {
            const uint32_t vertices = system.renderers()->Get(renderer)->vertices_per_particle() * rpfx::page_lanes;
            storage_.upload(storage_.offset(i, control_binding, control_draws + 4 * renderer), std::span(&vertices, 1));
        }
    }
}

void VulkanSimulation::measure() {
    if (system_count() == 0) return;
    barriers_.before({.writes = buffers::inbox | buffers::boxes, .is_transfer = true});
    device_.vkCmdFillBuffer(device_.commands, storage_.buffer(),
                            storage_.offset(0, Binding::Inbox, storage_.boxes_at()),
                            (storage_.planes_at() - storage_.boxes_at()) * sizeof(uint32_t), 0);
    storage_.upload(storage_.offset(0, Binding::Inbox, storage_.planes_at()),
                    as_bytes(pool_.services().cameras.planes()));
    dispatcher_.measure();
    has_measured_ = true;
}

void VulkanSimulation::prepare_draw() {
    upload_inputs(pool_.drawn_records());
    const bool culls = pool_.services().cameras.cull();
    const bool measures = pool_.wants_bounds();
    if (measures) measure();
    const auto has_lights = [&](uint32_t system) { return size_of(pool_.asset().system(system).lights()) > 0; };
    // Lights are those of all instances, seen or not.
    dispatcher_.list(false, [&](uint32_t system) {
        return (has_lights(system) || !culls) && !(measures && pool_.asset().extent_pass(system));
    });
    bool has_sent_lights = false;
    for (uint32_t system = 0; system < system_count(); ++system) {
        if (!has_lights(system)) continue;
        barriers_.before({.system = system, .reads = buffers::listed});
        bind(system);
        lights_.record(system, *primitives_.lights, spans_at(system));
        has_sent_lights = true;
    }
    if (has_sent_lights) device_.show_to_host();
    if (culls) dispatcher_.list(true, [](uint32_t) { return true; });
}

void VulkanSimulation::access_for_sorting(bool is_transfer) {
    barriers_.before({.reads = buffers::listed, .writes = buffers::lists, .is_transfer = is_transfer});
}

void VulkanSimulation::draw(uint32_t system, uint32_t renderer) const {
    device_.vkCmdDrawIndirect(device_.commands, storage_.buffer(),
                              storage_.offset(system, control_binding, control_draws + 4 * renderer), 1, 0);
}

rp_result VulkanSimulation::read_back() {
    if (mirror_.mapped == nullptr) {
        RangeLayout layout;
        for (uint32_t i = 0; i < system_count(); ++i) {
            mirrored_[i].particles = layout.take_words(storage_.range(i, Binding::Particles).size / sizeof(uint32_t));
            mirrored_[i].rings = layout.take_words(storage_.range(i, Binding::Rings).size / sizeof(uint32_t));
        }
        mirrored_inbox_ = layout.take_words(pool_.inbox_words());
        RP_TRY(device_.create_buffer(layout.size(), Memory::Download, mirror_));
        // A host that reads too early then finds no particles, rather than rings that point anywhere.
        std::fill_n(mirror_.mapped, layout.size(), 0);
    }
    if (uploaded_tuning_ == 0) upload_inputs(pool_.records());
    barriers_.before({.reads = buffers::particles | buffers::rings | buffers::inbox,
                      .writes = buffers::mirror,
                      .is_transfer = true});
    const auto copy = [&](uint32_t system, Binding from, Range to) {
        const VkBufferCopy region{storage_.offset(system, from), to.offset, to.size};
        device_.vkCmdCopyBuffer(device_.commands, storage_.buffer(), *mirror_.buffer, 1, &region);
    };
    if (system_count() > 0) copy(0, Binding::Inbox, mirrored_inbox_);
    for (uint32_t i = 0; i < system_count(); ++i) {
        copy(i, Binding::Particles, mirrored_[i].particles);
        copy(i, Binding::Rings, mirrored_[i].rings);
    }
    device_.show_to_host(VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT);
    mirror_is_current_ = true;
    return RP_OK;
}

std::optional<ParticleView> VulkanSimulation::view(uint32_t system) const {
    if (!mirror_is_current_) return std::nullopt;
    return ParticleView{mirror_.at<rpfx::Ring>(mirrored_[system].rings),
                        mirror_.at<uint32_t>(mirrored_[system].particles), mirror_.at<uint32_t>(mirrored_inbox_)};
}

}  // namespace rparticle::runtime
