#include "vulkan/vulkan_simulation.h"

namespace rparticle::runtime {

using rpfx::Binding;
using rpfx::Domain;

namespace {

constexpr uint32_t groups = bit(Binding::Groups);
constexpr uint32_t instances = bit(Binding::Instances);
constexpr uint32_t state = bit(Binding::State);
constexpr uint32_t table = bit(Binding::Table);
constexpr uint32_t particles = bit(Binding::Particles);
constexpr uint32_t marks = bit(Binding::Marks);
constexpr uint32_t rings = bit(Binding::Rings);
constexpr uint32_t shared = bit(Binding::Shared);
constexpr uint32_t outbox = bit(Binding::Outbox);
constexpr uint32_t inbox = bit(Binding::Inbox);
constexpr uint32_t control = 1U << control_binding;
constexpr uint32_t scratch = 1U << scratch_binding;
constexpr uint32_t mirror = scratch << 1;
constexpr uint32_t lists = scratch << 2;
constexpr uint32_t listed = groups | instances | particles | rings | control;

constexpr uint32_t plane_words = RP_MAX_CAMERAS * Cameras::planes_each * rpfx::words_of<Cameras::Plane>;

constexpr VkPipelineStageFlags stages = VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT |
                                        VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
                                        VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
constexpr VkAccessFlags any_write = VK_ACCESS_TRANSFER_WRITE_BIT | VK_ACCESS_SHADER_WRITE_BIT;
constexpr VkAccessFlags any_read =
    VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_INDIRECT_COMMAND_READ_BIT;

}  // namespace

rp_result VulkanSimulation::create() {
    const Asset& asset = pool_.asset();
    const Allocator& allocator = pool_.services().allocator;
    if (!systems_.grow(allocator, asset.system_count()) || !kernels_.grow(allocator, asset.pass_count())) {
        return pool_.services().errors.out_of_memory();
    }
    if (pool_.inputs && pool_.inputs->reads_depth()) RP_TRY(depth_.create());
    RP_TRY(create_storage());
    RP_TRY(lights_.create());
    RP_TRY(report_.create());
    for (uint32_t i = 0; i < asset.pass_count(); ++i) {
        if (asset.pass(i).domain() == Domain::Instance) continue;
        const std::span<const uint32_t> spirv = span_of(asset.pass(i).kernel()->spirv());
        RP_TRY(device_.pipelines.share(pool_.services(), {spirv}, kernels_[i], [&](Handle<VkPipeline>& made) {
            return device_.create_compute_pipeline(spirv, made);
        }));
    }
    return RP_OK;
}

rp_result VulkanSimulation::create_storage() {
    RangeLayout layout;
    records_ = layout.take_words(uint64_t{pool_.slots()} * pool_.asset().record_words());
    shared_ = layout.take_words(pool_.shared_words().size());
    const std::array<std::pair<uint32_t, Range>, 4> of_the_pool = {
        {{instances, records_},
         {shared, shared_},
         {outbox, layout.take_words(pool_.outbox_words())},
         {inbox, layout.take_words(planes_at() + plane_words)}}};
    for (uint32_t i = 0; i < systems_.size(); ++i) {
        Storage& storage = systems_[i];
        storage.sizes = StorageSizes(pool_.asset().system(i), pool_.slots(), pool_.ring_pages(i), pool_.max_groups(i));
        for (uint32_t binding = 0; binding < all_bindings; ++binding) {
            const auto* common = std::ranges::find(of_the_pool, 1U << binding, &std::pair<uint32_t, Range>::first);
            storage.ranges[binding] =
                common != of_the_pool.end() ? common->second : layout.take_words(storage.sizes.words[binding]);
        }
    }
    RP_TRY(device_.create_storage(layout, Memory::Device, storage_));
    RP_TRY(device_.create_descriptor_pool({.buffers = pool_.asset().system_count()}, descriptors_));
    for (Storage& storage : systems_) {
        RP_TRY(device_.allocate_set(*descriptors_, *device_.buffers_layout, storage.set));
        for (uint32_t binding = 0; binding < all_bindings; ++binding) {
            device_.write_binding(storage.set, binding, storage_, storage.ranges[binding]);
        }
    }
    return RP_OK;
}

rp_result VulkanSimulation::check_can_work(Errors& errors) const {
    if (device_.commands != VK_NULL_HANDLE) return RP_OK;
    return errors.fail(RP_ERROR_STATE, "a Vulkan pool works only after rp_vk_begin_frame()");
}

void VulkanSimulation::shift(uint32_t system, const Shift& shift) {
    constexpr uint32_t most_groups = 1024;
    if (uploaded_tuning_ == 0 || systems_.size() == 0) return;
    const std::array<uint32_t, 9> constants = {std::bit_cast<uint32_t>(shift.by[0]),
                                               std::bit_cast<uint32_t>(shift.by[1]),
                                               std::bit_cast<uint32_t>(shift.by[2]),
                                               shift.buffer == Binding::Inbox ? 1U : 0U,
                                               shift.first,
                                               shift.count,
                                               shift.page_stride,
                                               shift.lane_stride,
                                               shift.axis_stride};
    access(0, particles | inbox);
    device_.bind_set(VK_PIPELINE_BIND_POINT_COMPUTE, 0, systems_[system].set);
    device_.push(constants);
    device_.vkCmdBindPipeline(device_.commands, VK_PIPELINE_BIND_POINT_COMPUTE, *primitives_.shift);
    device_.vkCmdDispatch(device_.commands, std::min(shift.count / rpfx::page_lanes + 1, most_groups), 1, 1);
}

void VulkanSimulation::write(uint32_t system, Binding buffer, size_t word, std::span<const uint8_t> bytes) {
    if (systems_.size() == 0) return;
    if (uploaded_tuning_ == 0) upload_inputs(pool_.records());
    mirror_is_current_ = false;
    has_changed_ = true;
    access(0, bit(buffer));
    upload(systems_[system].range(buffer).offset + word * sizeof(uint32_t), as_bytes(bytes));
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
    access(rings, inbox | mirror);
    device_.vkCmdBindPipeline(device_.commands, VK_PIPELINE_BIND_POINT_COMPUTE, *primitives_.report);
    report_.record(has_boxes ? std::optional(boxes_at()) : std::nullopt,
                   [&](uint32_t system) { device_.bind_set(VK_PIPELINE_BIND_POINT_COMPUTE, 0, systems_[system].set); });
}

void VulkanSimulation::step() {
    mirror_is_current_ = false;
    has_changed_ = true;
    upload_inputs(pool_.records());
    if (pool_.inputs) upload_game_inputs(*pool_.inputs);
    pool_.asset().each_dispatch([this](uint32_t pass, uint32_t first, uint32_t count) {
        pool_.profile(pass, RP_BACKEND_VULKAN, [&] { run(pass, first, count); });
    });
}

void VulkanSimulation::upload_game_inputs(PoolInputs& inputs) {
    if (inputs.reads_depth()) depth_.bind(inputs);
    if (!inputs.words.has_changes()) return;
    access(0, shared);
    inputs.words.take_changes(
        [&](size_t at, std::span<const uint32_t> words) { upload(shared_.offset + at * sizeof(uint32_t), words); });
}

void VulkanSimulation::upload_inputs(std::span<const uint32_t> records) {
    if (uploaded_tuning_ == 0) {
        access(0, ~0U);
        device_.vkCmdFillBuffer(device_.commands, *storage_.buffer, 0, VK_WHOLE_SIZE, 0);
    }
    const bool retuned = std::exchange(uploaded_tuning_, pool_.tuning()) != pool_.tuning();
    access(0, instances | state | (retuned ? table | shared | control : 0));
    upload(records_.offset, records);
    if (retuned) upload(shared_.offset, span_of(pool_.asset().root().shared_words()));
    for (uint32_t i = 0; i < systems_.size(); ++i) {
        upload(systems_[i].range(Binding::State).offset, pool_.state(i));
        if (!retuned) continue;
        const rpfx::System& system = pool_.asset().system(i);
        upload(systems_[i].range(Binding::Table).offset, span_of(system.table_words()));
        for (uint32_t renderer = 0; renderer < size_of(system.renderers()); ++renderer) {
            const uint32_t vertices = system.renderers()->Get(renderer)->vertices_per_particle() * rpfx::page_lanes;
            upload(systems_[i].control(control_draws + 4 * renderer), std::span(&vertices, 1));
        }
    }
}

/// The words travel in the command buffer, so any number of steps can be recorded without staging memory.
void VulkanSimulation::upload(VkDeviceSize offset, std::span<const std::byte> bytes) const {
    constexpr size_t max_update_bytes = 65536;
    for (size_t done = 0; done < bytes.size(); done += max_update_bytes) {
        device_.vkCmdUpdateBuffer(device_.commands, *storage_.buffer, offset + done,
                                  std::min(max_update_bytes, bytes.size() - done), &bytes[done]);
    }
}

void VulkanSimulation::access(uint32_t reads, uint32_t writes) {
    if (!hazards_.needs_barrier(reads, writes)) return;
    const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, any_write, any_read | any_write};
    device_.vkCmdPipelineBarrier(device_.commands, stages, stages, 0, 1, &barrier, 0, nullptr, 0, nullptr);
}

PrimitiveConstants VulkanSimulation::describe(uint32_t system, Domain domain, uint32_t wanted_flag) const {
    const rpfx::System& stored = pool_.asset().system(system);
    return {.domain = static_cast<uint32_t>(domain),
            .wanted_flag = wanted_flag,
            .instances = pool_.used_slots(),
            .record_words = pool_.asset().record_words(),
            .capacity = pool_.capacity(system),
            .ring_pages = pool_.ring_pages(system),
            .spare_page = pool_.slots() * pool_.ring_pages(system),
            .particle_words = stored.particle_words(),
            .state_words = stored.state_words(),
            .renderers = size_of(stored.renderers()),
            .spans_at = systems_[system].sizes.spans_at,
            .ranks_at = systems_[system].sizes.ranks_at,
            .outbox_words = stored.outbox_words(),
            .is_local = stored.is_local() ? 1U : 0U,
            .boxes_at = boxes_at(),
            .planes_at = planes_at()};
}

void VulkanSimulation::select_queue(uint32_t queue, PrimitiveConstants& job) const {
    job.queue_first = pool_.queue(queue).first;
    job.queue_stride = pool_.queue(queue).stride;
    job.queue_capacity = pool_.queue(queue).capacity;
    job.event_words = pool_.asset().queue(queue).words();
    job.event_row = pool_.asset().queue(queue).first_row();
}

void VulkanSimulation::list_groups(uint32_t system, const PrimitiveConstants& job) {
    const Storage& storage = systems_[system];
    device_.bind_set(VK_PIPELINE_BIND_POINT_COMPUTE, 0, storage.set);
    device_.push(job);
    access(instances | state, rings | control | inbox);
    device_.vkCmdBindPipeline(device_.commands, VK_PIPELINE_BIND_POINT_COMPUTE, *primitives_.plan);
    device_.vkCmdDispatch(device_.commands, 1, 1, 1);
    access(control, groups | marks);
    dispatch(*primitives_.expand, storage, control_expand);
}

void VulkanSimulation::run(uint32_t pass, uint32_t first_element, uint32_t elements) {
    const rpfx::Pass& stored = pool_.asset().pass(pass);
    PrimitiveConstants job = describe(stored.system(), stored.domain(), rpfx::instance_stepping);
    job.count_word = stored.count_word();
    job.first_element = first_element;
    job.elements = elements;
    if (stored.inbox() >= 0) select_queue(stored.inbox(), job);
    list_groups(stored.system(), job);
    access(stored.reads() | control, stored.writes());
    dispatch(*kernels_[pass], systems_[stored.system()], control_kernel);
    for (const uint32_t queue : span_of(stored.raises())) route_events(systems_[stored.system()], queue, job);
    if ((stored.writes() & marks) != 0) remove_marked(systems_[stored.system()], job);
}

void VulkanSimulation::route_events(const Storage& storage, uint32_t queue, PrimitiveConstants job) {
    select_queue(queue, job);
    for (job.phase = 0; job.phase < 3; ++job.phase) {
        device_.push(job);
        access(groups | instances | outbox, control | inbox);
        if (job.phase == 1) {
            device_.vkCmdDispatch(device_.commands, job.instances, 1, 1);
        } else {
            dispatch(*primitives_.route, storage, control_kernel);
        }
    }
}

void VulkanSimulation::remove_marked(const Storage& storage, PrimitiveConstants job) {
    device_.push(job);
    access(groups | marks, rings | control);
    device_.vkCmdBindPipeline(device_.commands, VK_PIPELINE_BIND_POINT_COMPUTE, *primitives_.rank);
    device_.vkCmdDispatch(device_.commands, job.instances, 1, 1);
    access(groups | marks | control | particles, scratch);
    dispatch(*primitives_.move, storage, control_kernel);
    job.phase = 1;
    device_.push(job);
    access(groups | marks | control | scratch, particles);
    dispatch(*primitives_.move, storage, control_kernel);
}

void VulkanSimulation::dispatch(VkPipeline pipeline, const Storage& storage, uint32_t control_word) const {
    device_.vkCmdBindPipeline(device_.commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    device_.vkCmdDispatchIndirect(device_.commands, *storage_.buffer, storage.control(control_word));
}

void VulkanSimulation::measure() {
    if (systems_.size() == 0) return;
    const VkDeviceSize start = systems_[0].range(Binding::Inbox).offset;
    access(0, inbox);
    device_.vkCmdFillBuffer(device_.commands, *storage_.buffer, start + boxes_at() * sizeof(uint32_t),
                            (planes_at() - boxes_at()) * sizeof(uint32_t), 0);
    upload(start + planes_at() * sizeof(uint32_t), as_bytes(pool_.services().cameras.planes()));
    for (uint32_t i = 0; i < systems_.size(); ++i) {
        const std::optional<uint32_t> pass = pool_.asset().extent_pass(i);
        if (!pass) continue;
        list_groups(i, describe(i, Domain::Particle, rpfx::instance_alive));
        access(pool_.asset().pass(*pass).reads() | control, outbox);
        dispatch(*kernels_[*pass], systems_[i], control_kernel);
        access(listed | outbox, inbox);
        dispatch(*primitives_.bounds, systems_[i], control_kernel);
    }
    has_measured_ = true;
}

void VulkanSimulation::prepare_draw() {
    upload_inputs(pool_.drawn_records());
    const Cameras& cameras = pool_.services().cameras;
    if (pool_.wants_bounds()) measure();
    for (uint32_t i = 0; i < systems_.size(); ++i) {
        PrimitiveConstants job = describe(i, Domain::Particle, rpfx::instance_alive);
        const bool has_lights = size_of(pool_.asset().system(i).lights()) > 0;
        // Lights are those of all instances, seen or not.
        if (has_lights || !cameras.cull()) list_groups(i, job);
        if (has_lights) {
            access(listed, mirror);
            lights_.record(i, *primitives_.lights, spans_at(i));
        }
        if (!cameras.cull()) continue;
        job.unwanted_flags = rpfx::instance_culled;
        job.cameras = pool_.wants_bounds() ? static_cast<uint32_t>(cameras.planes().size() / Cameras::planes_each) : 0;
        list_groups(i, job);
    }
}

void VulkanSimulation::access_for_sorting() {
    access(listed, lists);
}

void VulkanSimulation::access_for_drawing() {
    access(listed | table | shared | lists, 0);
}

void VulkanSimulation::draw(uint32_t system, uint32_t renderer) const {
    device_.vkCmdDrawIndirect(device_.commands, *storage_.buffer,
                              systems_[system].control(control_draws + 4 * renderer), 1, 0);
}

rp_result VulkanSimulation::read_back() {
    if (mirror_.mapped == nullptr) {
        RangeLayout layout;
        for (Storage& storage : systems_) {
            storage.mirrored_particles = layout.take_words(storage.range(Binding::Particles).size / sizeof(uint32_t));
            storage.mirrored_rings = layout.take_words(storage.range(Binding::Rings).size / sizeof(uint32_t));
        }
        mirrored_inbox_ = layout.take_words(pool_.inbox_words());
        RP_TRY(device_.create_buffer(layout.size(), Memory::Download, mirror_));
        // A host that reads too early then finds no particles, rather than rings that point anywhere.
        std::fill_n(mirror_.mapped, layout.size(), 0);
    }
    if (uploaded_tuning_ == 0) upload_inputs(pool_.records());
    access(particles | rings | inbox, mirror);
    if (systems_.size() > 0) {
        const VkBufferCopy queues{systems_[0].range(Binding::Inbox).offset, mirrored_inbox_.offset,
                                  mirrored_inbox_.size};
        device_.vkCmdCopyBuffer(device_.commands, *storage_.buffer, *mirror_.buffer, 1, &queues);
    }
    for (const Storage& storage : systems_) {
        const std::array<VkBufferCopy, 2> copies = {{
            {storage.range(Binding::Particles).offset, storage.mirrored_particles.offset,
             storage.mirrored_particles.size},
            {storage.range(Binding::Rings).offset, storage.mirrored_rings.offset, storage.mirrored_rings.size},
        }};
        device_.vkCmdCopyBuffer(device_.commands, *storage_.buffer, *mirror_.buffer, copies.size(), copies.data());
    }
    const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                  VK_ACCESS_HOST_READ_BIT};
    device_.vkCmdPipelineBarrier(device_.commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                                 &barrier, 0, nullptr, 0, nullptr);
    mirror_is_current_ = true;
    return RP_OK;
}

std::optional<ParticleView> VulkanSimulation::view(uint32_t system) const {
    if (!mirror_is_current_) return std::nullopt;
    return ParticleView{mirror_.at<rpfx::Ring>(systems_[system].mirrored_rings),
                        mirror_.at<uint32_t>(systems_[system].mirrored_particles),
                        mirror_.at<uint32_t>(mirrored_inbox_)};
}

}  // namespace rparticle::runtime
