// The runtime's depth sort, from positions to the list that is drawn, against std::sort of keys that are ready made.
#include <fmt/core.h>

#include <cmath>

#include "core/context.h"
#include "cpu/depth_keys.h"
#include "cpu/sorting.h"
#include "engines/rparticle_engine.h"
#include "rpfx/drawing.h"
#include "sections/sections.h"
#include "work_check.h"

namespace rparticle::bench {
namespace {

using namespace runtime;

/// Depths on both sides of the eye span nearly all 32 bits of a key, where those seen from afar span about 24.
constexpr std::array<std::pair<const char*, float>, 2> distances = {{{"outside", 15.0F}, {"within", 1.0F}}};
/// A processor learns the branches of a short sort that is repeated, so few particles are seen from many sides.
constexpr uint32_t least_particles_a_call = 100'000;

std::vector<Sight> sights_round(const Workload& workload, float distance) {
    std::vector<Sight> sights(static_cast<size_t>(std::ceil(least_particles_a_call / workload.total())));
    for (float angle = 0.6F; Sight & sight : sights) {
        sight = {{distance * std::sin(angle), 2, distance * std::cos(angle)}, {-std::sin(angle), 0, -std::cos(angle)}};
        angle += 2.4F;
    }
    return sights;
}

/// A pool's first system as it is now, and all that sorting it takes.
class SortedPool {
public:
    explicit SortedPool(const Pool& pool)
        : page_table_(size_t{pool.slots()} * pool.ring_pages(0)),
          crowd_(gather_crowd(pool, 0, pool.simulation->view(0).value_or(ParticleView{}), page_table_.data())),
          sort_(*crowd_.system.sorts()->Get(0)),
          lanes_(static_cast<uint32_t>(page_table_.size() * rpfx::page_lanes)),
          list_(rpfx::order_header_words + lanes_) {
        if (!sorter_.allocate(pool, sort_, lanes_, scratch_)) throw std::bad_alloc();
    }

    std::span<const uint32_t> sort(const Sight& sight) {
        const uint32_t count = sorter_.run(sort_, crowd_, sight, scratch_, list_.data(), lanes_);
        return std::span(list_).subspan(rpfx::order_header_words, count);
    }

    [[nodiscard]] std::vector<Entry> unsorted_entries(const Sight& sight) const {
        find_depth_keys(crowd_, sort_, sight, scratch_.keys.data());
        std::vector<Entry> entries;
        crowd_.each_item([&](uint32_t item) { entries.push_back(make_entry(scratch_.keys[item], item)); });
        return entries;
    }

private:
    std::vector<rpfx::Group> page_table_;
    Crowd crowd_;
    const rpfx::Sort& sort_;
    uint32_t lanes_;
    std::vector<uint32_t> list_;
    SortScratch scratch_;
    CpuSort sorter_;
};

/// Returns the speed against std::sort.
double compare(SortedPool& pool, const std::vector<Sight>& sights, std::string_view name, const Settings& settings) {
    std::vector<std::vector<Entry>> unsorted(sights.size());
    std::ranges::transform(sights, unsorted.begin(), [&](const Sight& sight) { return pool.unsorted_entries(sight); });
    std::vector<std::vector<Entry>> lists;
    const Work ours = [&] {
        for (const Sight& sight : sights) pool.sort(sight);
    };
    const Work refill = [&] { lists = unsorted; };
    // Items rise, so sorting whole entries gives the stable order.
    const Work standard = [&] {
        refill();
        for (std::vector<Entry>& entries : lists)
            std::sort(entries.begin(), entries.end());  // NOLINT(modernize-use-ranges)
    };
    const std::vector<Timing> timings = time_in_turns({ours, refill, standard}, settings.rounds);
    for (size_t i = 0; i < sights.size(); ++i) {
        if (!std::ranges::equal(pool.sort(sights[i]), lists[i], {}, {}, item_of))
            throw std::runtime_error("the depth sort and std::sort give different orders");
    }

    const auto count = static_cast<double>(lists.size() * lists[0].size());
    const double standard_time = timings[2].median - timings[1].median;
    fmt::print("| {} | {} | {} | {:.2f} | {:.1f}× |\n", name, lists[0].size(), timing_cells(timings[0], count),
               standard_time / count, standard_time / timings[0].median);
    return standard_time / timings[0].median;
}

}  // namespace

void time_depth_sort(const Settings& settings, Report& report) {
    using enum Workload::Kind;
    start_table("The depth sort", {"Scene", "Particles", "ns a particle", "Range", "std::sort", "Speed against it"});
    for (const Workload& workload :
         {Workload{Storm, 1'000'000}, {Storm, 100'000}, {Crowd, 100, 100}, {Crowd, 100, 10}, {Crowd, 100, 1}}) {
        RparticleEngine engine(workload);
        const Host& host = engine.host();
        warm_up({[&] { engine.step(); }});
        if (workload.is_storm()) check_work(engine, workload);
        // As in a game, depths are then worked out from velocities too.
        host.check(rp_context_set_interpolation(host.context(), 1));
        engine.step();
        Pool* found = nullptr;
        host.check(find(host.context(), engine.pool(), found));
        SortedPool pool(*found);
        for (const auto& [where, distance] : distances) {
            const std::string name = workload.is_storm() ? fmt::format("storm, from {}", where) : "small fountains";
            const double speed = compare(pool, sights_round(workload, distance), name, settings);
            if (workload.particles == 1'000'000)
                report.want_at_least(fmt::format("depth sort 1M, from {}: speed against std::sort", where), 7, speed);
            if (!workload.is_storm()) break;
        }
    }
}

}  // namespace rparticle::bench
