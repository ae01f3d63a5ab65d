#include "vulkan/schedule.h"

#include <tuple>

#include "vulkan/storage_sizes.h"

namespace rparticle::runtime {
namespace {

using Kind = Dispatch::Kind;

template <class Add>
void each_dispatch(const Pool& pool, Add add) {
    pool.asset().each_dispatch([&](uint32_t index, bool is_again) {
        const rpfx::Pass& pass = pool.asset().pass(index);
        const auto then = [&](Kind kind, int32_t queue = -1) {
            add(Dispatch{kind, pass.system(), index, std::max(queue, -1)});
        };
        if (!is_again) then(Kind::Plan, pass.inbox());
        if (!is_again && uint64_t{pool.slots()} * pool.ring_pages(pass.system()) > most_groups_in_plan)
            then(Kind::Expand);
        then(Kind::Kernel, pass.inbox());
        if ((pass.writes() & buffers::marks) != 0) {
            if (RankTiles(pool.ring_pages(pass.system())).count > 1) then(Kind::TallyDead);
            for (const Kind kind : {Kind::Rank, Kind::MoveOut, Kind::MoveBack}) then(kind);
        }
        for (const uint32_t queue : span_of(pass.raises())) {
            for (const Kind kind : {Kind::TallyEvents, Kind::SumEvents, Kind::CopyEvents})
                then(kind, static_cast<int32_t>(queue));
        }
    });
}

}  // namespace

Use use_of(const Dispatch& dispatch, const Asset& asset) {
    using namespace buffers;
    const auto use = [&](uint32_t reads, uint32_t writes, uint32_t shares = 0) {
        return Use{dispatch.system, reads, writes, shares, dispatch.queue};
    };
    switch (dispatch.kind) {
        case Kind::Plan: return use(instances | state | boxes, rings | control | groups | marks, inbox);
        case Kind::Expand: return use(control, groups | marks);
        case Kind::TallyDead:
        case Kind::Rank: return use(marks, rings | control | scratch);
        case Kind::MoveOut: return use(0, particles | scratch);
        case Kind::MoveBack: return use(0, scratch, particles);
        case Kind::TallyEvents:
        case Kind::SumEvents:
        case Kind::CopyEvents: return use(groups | instances | outbox, control, inbox);
        case Kind::Bounds: return use(instances | particles | control | outbox, 0, inbox | boxes);
        case Kind::Kernel: break;
    }
    const rpfx::Pass& pass = asset.pass(dispatch.pass);
    // The newborn lie beyond where any survivor moves to, so they need not wait for that.
    const uint32_t shares = pass.domain() == rpfx::Domain::Birth ? pass.writes() & particles & ~pass.reads() : 0;
    return use(pass.reads() | control, pass.writes() & ~shares, shares);
}

rp_result Schedule::create(const Pool& pool) {
    const Allocator& allocator = pool.services().allocator;
    size_t count = 0;
    each_dispatch(pool, [&](const Dispatch&) { ++count; });
    Hazards hazards;
    if (!in_order_.grow(allocator, count) || !by_level_.grow(allocator, count) ||
        !hazards.allocate(allocator, pool.asset().system_count(), pool.asset().queue_count()))
        return pool.services().errors.out_of_memory();
    count = 0;
    each_dispatch(pool, [&](Dispatch dispatch) {
        Use use = use_of(dispatch, pool.asset());
        // A kernel reads only the queue that it is handed, so the order of the others' plans is nothing to it.
        if (dispatch.queue >= 0) use.reads &= ~buffers::inbox;
        dispatch.level = hazards.earliest(use);
        hazards.note(use, dispatch.level);
        by_level_[count] = &(in_order_[count] = dispatch);
        ++count;
    });
    // Kernels come last in their level, so that one barrier parts those that read the inbox from all that write it.
    std::ranges::sort(by_level_, {},
                      [](const Dispatch* dispatch) { return std::tuple(dispatch->level, dispatch->kind, dispatch); });
    return RP_OK;
}

}  // namespace rparticle::runtime
