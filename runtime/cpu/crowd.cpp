#include "cpu/crowd.h"

#include "core/ring.h"

namespace rparticle::runtime {

Crowd gather_crowd(const Pool& pool, uint32_t system, const ParticleView& view, rpfx::Group* page_table) {
    rpfx::Group* end = page_table;
    for (uint32_t slot = 0; slot < pool.used_slots(); ++slot) {
        const rpfx::Ring& ring = view.rings[slot];
        if (!pool.is_drawn(slot) || ring.epoch != pool.epoch(slot)) continue;
        end = list_pages(end, slot, ring, 0, ring.count);
    }
    return {pool, pool.asset().system(system), view, {page_table, end}};
}

}  // namespace rparticle::runtime
