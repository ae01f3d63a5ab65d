#include "drawing/host_frame.h"

#include "drawing/renderers.h"

namespace rparticle::runtime {
namespace {

using rpfx::page_lanes;

/// Offsets in bytes must fit in 32 bits.
constexpr uint64_t max_stream_words = (1U << 30) - 1;

uint32_t attribute_words(rp_stream_form form, const rpfx::System& system, const rpfx::Renderer& renderer) {
    return form == RP_STREAMS_ATTRIBUTES ? 4 * attributes_of(system, renderer) : 0;
}

/// Whether any of its shaders reads the pages and the lists themselves.
bool reads_pages(rp_stream_form form, const rpfx::System& system) {
    return std::any_of(system.renderers()->begin(), system.renderers()->end(),
                       [&](const rpfx::Renderer* renderer) { return attribute_words(form, system, *renderer) == 0; });
}

uint64_t list_words(const rpfx::Sort& sort, uint64_t lanes) {
    return rpfx::order_header_words + list_rows(sort) * lanes;
}

/// Renderers that draw in one order share their attributes, and all views share those that are not sorted.
uint64_t most_attribute_words(rp_stream_form form, const rpfx::System& system, uint32_t view_count) {
    const auto& renderers = *system.renderers();
    uint64_t words = 0;
    for (auto one = renderers.begin(); one != renderers.end(); ++one) {
        const auto has_them = [&](const rpfx::Renderer* other) {
            return other->order() == one->order() && attribute_words(form, system, *other) > 0;
        };
        if (std::none_of(renderers.begin(), one, has_them))
            words += uint64_t{attribute_words(form, system, **one)} * (one->order() < 0 ? 1 : view_count);
    }
    return words;
}

}  // namespace

/// What lasts from frame to frame.
class HostFrame::PoolState final : public Drawing {
public:
    rp_pool pool{};
    rp_asset asset{};
    /// By view, then through the sorts of all systems.
    std::array<Array<CpuSort>, RP_MAX_VIEWS> sorts;
};

struct HostFrame::SystemJob {
    const PoolState& state;
    const Crowd& crowd;
    std::array<float, 3> centre;
    /// How many of each the pool's earlier systems have.
    uint32_t first_renderer;
    uint32_t first_sort;
    rpfx::StreamConstants constants;
    List unsorted;
};

uint32_t HostFrame::Stream::append(std::span<const uint32_t> words) {
    std::ranges::copy(words, room.data() + used);
    return take(words.size());
}

rp_result HostFrame::make_room(Pool& pool, rp_stream_form form, uint32_t view_count, Sizes& sizes) {
    Services& services = context_.services;
    const Asset& asset = pool.asset();
    if (!pool.host_drawing) pool.host_drawing = make_owned<PoolState>(services.allocator);
    if (!pool.host_drawing) return services.errors.out_of_memory();
    auto& state = static_cast<PoolState&>(*pool.host_drawing);
    if (context_.pools.find(state.pool.id) != &pool) state.pool.id = context_.pools.id_of(pool);
    if (context_.assets.find(state.asset.id) != &asset) state.asset.id = context_.assets.id_of(asset);

    sizes.words += uint64_t{pool.slots()} * asset.record_words();
    uint32_t first_sort = 0;
    for (uint32_t i = 0; i < asset.system_count(); ++i) {
        const rpfx::System& system = asset.system(i);
        if (size_of(system.renderers()) == 0) continue;
        const uint32_t pages = pool.slots() * pool.ring_pages(i);
        const uint32_t lanes = pages * page_lanes;
        const uint32_t sorts = size_of(system.sorts());
        const bool has_pages = reads_pages(form, system);
        bool fits = page_table_.grow(services.allocator, pages) && lists_.grow(services.allocator, sorts);
        for (uint32_t view = 0; view < view_count && fits; ++view) {
            fits = state.sorts[view].grow(services.allocator, first_sort + sorts);
            for (uint32_t nth = 0; nth < sorts && fits; ++nth) {
                const rpfx::Sort& sort = *system.sorts()->Get(nth);
                fits = state.sorts[view][first_sort + nth].allocate(pool, sort, lanes, scratch_);
                if (has_pages || view == 0) sizes.words += list_words(sort, lanes);
            }
        }
        if (!fits) return services.errors.out_of_memory();
        first_sort += sorts;
        sizes.words += size_of(system.table_words());
        if (has_pages)
            sizes.words += uint64_t{pages} * rpfx::words_of<rpfx::Group> + uint64_t{lanes} * system.particle_words();
        sizes.attributes += lanes * most_attribute_words(form, system, view_count);
        sizes.draws += uint64_t{view_count} * system.renderers()->size();
    }
    return RP_OK;
}

rp_result HostFrame::prepare(rp_stream_form form, const rp_view* views, uint32_t view_count) {
    Services& services = context_.services;
    Sizes sizes;
    RP_TRY(context_.pools.each([&](Pool& pool) {
        return pool.backend() == RP_BACKEND_CPU ? make_room(pool, form, view_count, sizes) : RP_OK;
    }));
    if (std::max(sizes.words, sizes.attributes) > max_stream_words)
        return services.errors.fail(RP_ERROR_LIMIT, "when the pools are full, a stream would take 4 GiB or more");
    if (!words_.room.grow(services.allocator, sizes.words) ||
        !attributes_.room.grow(services.allocator, sizes.attributes) || !draws_.grow(services.allocator, sizes.draws))
        return services.errors.out_of_memory();

    form_ = form;
    view_count_ = view_count;
    words_.used = attributes_.used = 0;
    draw_count_ = 0;
    for (uint32_t i = 0; i < view_count; ++i)
        views_[i].facts = describe_view(read_nth_sized(views, i), services, views_[i].constants);
    RP_TRY(context_.pools.each([&](const Pool& pool) {
        if (pool.backend() == RP_BACKEND_CPU && pool.used_slots() > 0 && !pool.hidden && view_count > 0) add_pool(pool);
        return RP_OK;
    }));

    const std::span<Draw> draws(draws_.data(), draw_count_);
    std::ranges::sort(draws, {}, [](const Draw& draw) { return std::pair(draw.view, draw.turn); });
    for (uint32_t i = 0; i < view_count; ++i) views_[i].draws = std::ranges::equal_range(draws, i, {}, &Draw::view);
    return RP_OK;
}

void HostFrame::add_pool(const Pool& pool) {
    pool.describe_drawing();
    const std::array<float, 3> centre = centre_of(pool);
    std::optional<uint32_t> instances_at;
    uint32_t first_renderer = 0;
    uint32_t first_sort = 0;
    for (uint32_t i = 0; i < pool.asset().system_count(); ++i) {
        const std::optional<ParticleView> particles = pool.simulation->view(i);
        if (!particles || size_of(pool.asset().system(i).renderers()) == 0) continue;
        const Crowd crowd = gather_crowd(pool, i, *particles, page_table_.data());
        if (!crowd.groups.empty()) {
            if (!instances_at) instances_at = words_.append(pool.drawn_records());
            SystemJob job{static_cast<const PoolState&>(*pool.host_drawing),
                          crowd,
                          centre,
                          first_renderer,
                          first_sort,
                          {.instances_at = *instances_at}};
            add_system(job);
        }
        first_renderer += crowd.system.renderers()->size();
        first_sort += size_of(crowd.system.sorts());
    }
}

void HostFrame::add_system(SystemJob& job) {
    const rpfx::System& system = job.crowd.system;
    const bool has_pages = reads_pages(form_, system);
    job.constants.table_at = words_.append(span_of(system.table_words()));
    if (has_pages) add_pages(job);
    for (const rpfx::Group& group : job.crowd.groups) job.unsorted.count += group.end_lane() - group.first_lane();
    for (uint32_t view = 0; view < view_count_; ++view) {
        const uint32_t before_lists = words_.used;
        add_lists(job, view);
        for (uint32_t i = 0; i < system.renderers()->size(); ++i) add_draw(job, view, i);
        if (!has_pages) words_.used = before_lists;
    }
}

/// Only those with living particles, side by side.
void HostFrame::add_pages(SystemJob& job) {
    const Crowd& crowd = job.crowd;
    job.constants.groups_at = words_.used;
    for (uint32_t page = 0; rpfx::Group group : crowd.groups) {
        group.page = page++;
        words_.append(std::bit_cast<std::array<uint32_t, rpfx::words_of<rpfx::Group>>>(group));
    }
    job.constants.particles_at = words_.used;
    for (const rpfx::Group& group : crowd.groups)
        words_.append({crowd.row(group, 0), size_t{page_lanes} * crowd.system.particle_words()});
}

void HostFrame::add_lists(const SystemJob& job, uint32_t view) {
    const Crowd& crowd = job.crowd;
    const ViewFacts& facts = views_[view].facts;
    const auto lanes = static_cast<uint32_t>(crowd.groups.size() * page_lanes);
    for (uint32_t i = 0; i < size_of(crowd.system.sorts()); ++i) {
        if (!is_needed(crowd.system, i, facts.phases)) continue;
        const rpfx::Sort& sort = *crowd.system.sorts()->Get(i);
        const uint32_t at = words_.take(list_words(sort, lanes));
        CpuSort& sorter = job.state.sorts[view][job.first_sort + i];
        lists_[i] = {at, sorter.run(sort, crowd, facts.sight, scratch_, &words_.room[at], lanes)};
    }
}

void HostFrame::add_draw(SystemJob& job, uint32_t view, uint32_t index) {
    const Crowd& crowd = job.crowd;
    const ViewFacts& facts = views_[view].facts;
    const rpfx::Renderer& stored = *crowd.system.renderers()->Get(index);
    if ((phase_of(stored) & facts.phases) == 0) return;
    const bool is_sorted = stored.order() >= 0;
    List& list = is_sorted ? lists_[stored.order()] : job.unsorted;
    if (list.count == 0) return;
    rp_draw call{.renderer = job.first_renderer + index,
                 .asset = job.state.asset,
                 .pool = job.state.pool,
                 .phase = phase_of(stored),
                 .vertex_count = vertices_drawn(stored, facts.land_cells),
                 .instance_count = list.count};
    rpfx::StreamConstants constants = job.constants;
    if (const uint32_t stride = attribute_words(form_, crowd.system, stored); stride > 0) {
        if (!list.attributes_at) list.attributes_at = add_attributes(crowd, is_sorted ? &list : nullptr, stride);
        call.attribute_offset_bytes = *list.attributes_at * sizeof(uint32_t);
    } else {
        const uint32_t batch = rpfx::draw_batch(stored.vertices_per_particle());
        call.vertex_count *= batch;
        call.instance_count = is_sorted ? (list.count + batch - 1) / batch : static_cast<uint32_t>(crowd.groups.size());
        constants.order_at = list.at;
        constants.strips_at = stored.strips() < 0 ? 0 : lists_[stored.strips()].at;
    }
    static_assert(sizeof constants == sizeof call.constants);
    std::memcpy(call.constants, &constants, sizeof constants);
    draws_[draw_count_++] = {view, turn_of(crowd.pool, job.centre, facts.sight, stored, call.renderer), call};
}

uint32_t HostFrame::add_attributes(const Crowd& crowd, const List* list, uint32_t stride) {
    const uint32_t words = crowd.system.particle_words();
    uint32_t* const first = attributes_.room.data() + attributes_.used;
    uint32_t* end = first;
    const auto add = [&](uint32_t item) {
        const rpfx::Group& group = crowd.groups[item / page_lanes];
        const uint32_t* lane = crowd.row(group, 0) + item % page_lanes;
        for (size_t word = 0; word < words; ++word) end[word] = lane[word * page_lanes];
        end[words] = group.instance;
        end += stride;
    };
    if (list == nullptr) {
        crowd.each_item(add);
    } else {
        std::for_each_n(&words_.room[list->at + rpfx::order_header_words], list->count, add);
    }
    return attributes_.take(end - first);
}

}  // namespace rparticle::runtime
