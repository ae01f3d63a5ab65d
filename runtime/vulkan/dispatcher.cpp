#include "vulkan/dispatcher.h"

namespace rparticle::runtime {

using rpfx::Domain;
using Kind = Dispatch::Kind;

namespace {

/// As in shaders/bounds.comp.
constexpr uint32_t pages_a_box = 16;

uint32_t parts(uint32_t count, uint32_t each) {
    return (count + each - 1) / each;
}

}  // namespace

rp_result Dispatcher::create() {
    const Asset& asset = pool_.asset();
    const Allocator& allocator = pool_.services().allocator;
    if (!kernels_.grow(allocator, asset.pass_count()) || !most_groups_.grow(allocator, asset.pass_count()) ||
        !compactions_.grow(allocator, asset.system_count()))
        return pool_.services().errors.out_of_memory();
    for (uint32_t i = 0; i < asset.pass_count(); ++i) {
        if (asset.pass(i).domain() == Domain::Instance) continue;
        const std::span<const uint32_t> spirv = span_of(asset.pass(i).kernel()->spirv());
        RP_TRY(device_.pipelines.share(pool_.services(), {spirv}, kernels_[i], [&](Handle<VkPipeline>& made) {
            return device_.create_compute_pipeline(spirv, made);
        }));
    }
    return schedule_.create(pool_);
}

/// Emitters run on the CPU, so it is known here how many births they want, and whether any.
uint32_t Dispatcher::most_groups(const rpfx::Pass& pass) const {
    const uint32_t system = pass.system();
    if (pass.domain() != Domain::Birth || pass.inbox() >= 0) return pool_.ring_pages(system);
    const std::span<const uint32_t> state = pool_.state(system);
    const size_t state_words = pool_.asset().system(system).state_words();
    uint32_t births = 0;
    pool_.each_instance([&](uint32_t slot, const Pool::Instance&) {
        if ((pool_.flags(slot) & rpfx::instance_stepping) != 0)
            births = std::max(births, state[slot * state_words + pass.count_word()]);
    });
    return births == 0 ? 0
                       : rpfx::ring_pages(static_cast<uint32_t>(
                             std::min<uint64_t>(uint64_t{births} * pass.brood(), pool_.capacity(system))));
}

void Dispatcher::step() {
    const Asset& asset = pool_.asset();
    for (uint32_t pass = 0; pass < asset.pass_count(); ++pass) most_groups_[pass] = most_groups(asset.pass(pass));
    barriers_.before({.writes = buffers::scratch, .is_transfer = true});
    for (uint32_t system = 0; system < asset.system_count(); ++system) {
        compactions_[system] = 0;
        storage_.upload(storage_.offset(system, scratch_binding, storage_.sizes(system).moves_at), no_moves);
    }
    if (pool_.profiler == nullptr) {
        for (const Dispatch* dispatch : schedule_.by_level()) take(*dispatch);
        return;
    }
    // A profiler wants each pass by itself.
    const std::span<const Dispatch> all = schedule_.in_order();
    for (auto first = all.begin(), end = first; first != all.end(); first = end) {
        end = std::ranges::find(first + 1, all.end(), Kind::Plan, &Dispatch::kind);
        pool_.profile(first->pass, RP_BACKEND_VULKAN, [&] {
            for (const Dispatch& dispatch : std::span(first, end)) take(dispatch);
        });
    }
}

void Dispatcher::measure() {
    const Asset& asset = pool_.asset();
    list(false, [&](uint32_t system) { return asset.extent_pass(system).has_value(); });
    for (const Kind kind : {Kind::Kernel, Kind::Bounds}) {
        for (uint32_t system = 0; system < asset.system_count(); ++system) {
            if (const auto pass = asset.extent_pass(system))
                record({kind, system, *pass}, describe_listing(system, false));
        }
    }
}

PrimitiveConstants Dispatcher::describe(uint32_t system, uint32_t most_groups) const {
    const rpfx::System& stored = pool_.asset().system(system);
    const StorageSizes& sizes = storage_.sizes(system);
    const RankTiles tiles(pool_.ring_pages(system));
    return {.instances = pool_.used_slots(),
            .record_words = pool_.asset().record_words(),
            .capacity = pool_.capacity(system),
            .ring_pages = pool_.ring_pages(system),
            .spare_page = pool_.slots() * pool_.ring_pages(system),
            .particle_words = stored.particle_words(),
            .state_words = stored.state_words(),
            .renderers = size_of(stored.renderers()),
            .spans_at = sizes.spans_at,
            .tallies_at = sizes.tallies_at,
            .outbox_words = stored.outbox_words(),
            .is_local = stored.is_local() ? 1U : 0U,
            .boxes_at = storage_.boxes_at(),
            .planes_at = storage_.planes_at(),
            .plan_lists = uint64_t{pool_.used_slots()} * most_groups <= most_groups_in_plan ? 1U : 0U,
            .moves_at = sizes.moves_at,
            .turn = compactions_[system] % 2,
            .tile_pages = tiles.pages,
            .team = tiles.team};
}

PrimitiveConstants Dispatcher::describe_listing(uint32_t system, bool culls) const {
    PrimitiveConstants job = describe(system, pool_.ring_pages(system));
    job.domain = static_cast<uint32_t>(Domain::Particle);
    job.wanted_flag = rpfx::instance_alive;
    if (!culls) return job;
    job.unwanted_flags = rpfx::instance_culled;
    if (pool_.wants_bounds())
        job.cameras = static_cast<uint32_t>(pool_.services().cameras.planes().size() / Cameras::planes_each);
    return job;
}

void Dispatcher::take(const Dispatch& dispatch) {
    if (most_groups_[dispatch.pass] == 0) return;
    const rpfx::Pass& pass = pool_.asset().pass(dispatch.pass);
    PrimitiveConstants job = describe(dispatch.system, most_groups_[dispatch.pass]);
    job.domain = static_cast<uint32_t>(pass.domain());
    job.wanted_flag = rpfx::instance_stepping;
    job.count_word = pass.count_word();
    job.brood = pass.brood();
    if (dispatch.queue >= 0) {
        job.queue_first = pool_.queue(dispatch.queue).first;
        job.queue_stride = pool_.queue(dispatch.queue).stride;
        job.queue_capacity = pool_.queue(dispatch.queue).capacity;
        job.event_words = pool_.asset().queue(dispatch.queue).words();
        job.event_row = pool_.asset().queue(dispatch.queue).first_row();
    }
    record(dispatch, job);
    if (dispatch.kind == Kind::MoveBack) ++compactions_[dispatch.system];
}

/// Each shader names its phases.
void Dispatcher::record(const Dispatch& dispatch, PrimitiveConstants job) {
    if (dispatch.kind == Kind::Expand && job.plan_lists != 0) return;
    barriers_.before(use_of(dispatch, pool_.asset()));
    const auto bind = [&](VkPipeline pipeline, uint32_t phase) {
        job.phase = phase;
        device_.vkCmdBindPipeline(device_.commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        device_.bind_set(VK_PIPELINE_BIND_POINT_COMPUTE, 0, storage_.set(dispatch.system));
        device_.push(job);
    };
    const auto run = [&](VkPipeline pipeline, uint32_t phase, uint32_t columns, uint32_t rows = 1) {
        bind(pipeline, phase);
        device_.vkCmdDispatch(device_.commands, columns, rows, 1);
    };
    const auto run_sized_at = [&](VkPipeline pipeline, uint32_t phase, VkDeviceSize offset) {
        bind(pipeline, phase);
        device_.vkCmdDispatchIndirect(device_.commands, storage_.buffer(), offset);
    };
    const VkDeviceSize groups = storage_.offset(dispatch.system, control_binding, control_kernel);
    const VkDeviceSize listing = storage_.offset(dispatch.system, control_binding, control_expand);
    const VkDeviceSize moves =
        storage_.offset(dispatch.system, scratch_binding, job.moves_at + job.turn * no_moves.size());
    const uint32_t tiles = parts(job.ring_pages, job.tile_pages);
    const uint32_t teams = parts(job.instances, rpfx::page_lanes / job.team);
    switch (dispatch.kind) {
        case Kind::Plan: return run(*primitives_.plan, 0, 1);
        case Kind::Expand: return run_sized_at(*primitives_.expand, 0, listing);
        case Kind::Kernel: return run_sized_at(*kernels_[dispatch.pass], 0, groups);
        case Kind::TallyDead: return run(*primitives_.rank, 0, tiles, teams);
        case Kind::Rank: return run(*primitives_.rank, 1, tiles, teams);
        case Kind::MoveOut: return run_sized_at(*primitives_.move, 0, moves);
        case Kind::MoveBack: return run_sized_at(*primitives_.move, 1, moves);
        case Kind::TallyEvents: return run_sized_at(*primitives_.route, 0, groups);
        case Kind::SumEvents: return run(*primitives_.route, 1, job.instances);
        case Kind::CopyEvents: return run_sized_at(*primitives_.route, 2, groups);
        case Kind::Bounds: return run(*primitives_.bounds, 0, parts(job.ring_pages, pages_a_box), job.instances);
    }
}

}  // namespace rparticle::runtime
