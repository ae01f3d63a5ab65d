// The C API: the lights that effects hand to the host.
#include "core/context.h"

using namespace rparticle::runtime;

namespace {

struct LightList {
    const HostSpace& space;
    std::span<rp_light> room;
    uint32_t count = 0;

    void add(const LightWords& words, const rpfx::InstanceHeader& header, bool is_local) {
        const bool shines = words.range > 0 && std::ranges::max(words.color) > 0;
        if (!shines || count++ >= room.size()) return;
        const std::array<float, 3> position = is_local ? point_from(header.pose_end, words.position) : words.position;
        const float scale = header.pose_end.scale;
        rp_light& light = room[count - 1];
        light.range = space.length_out(words.range * scale);
        for (size_t i = 0; i < 3; ++i) {
            light.position[i] = position[i] + header.origin[i];
            // A larger effect lights its larger surroundings just as brightly.
            light.color[i] = words.color[i] * scale * scale;
        }
        std::ranges::copy(space.vector_out(light.position), light.position);
    }

    void add(const Pool& pool, uint32_t system, uint32_t list) {
        const rpfx::System& stored = pool.asset().system(system);
        for (uint32_t slot = 0; slot < pool.used_slots(); ++slot) {
            if (pool.instance(slot).generation == 0) continue;
            const rpfx::InstanceHeader header = pool.drawn_header(slot);
            for (uint32_t nth = 0; nth < stored.lights()->Get(list)->limit(); ++nth) {
                const std::optional<LightWords> words = pool.simulation->light(system, list, slot, nth);
                if (!words) break;
                add(*words, header, stored.is_local());
            }
        }
    }
};

}  // namespace

rp_result rp_context_get_lights(rp_context* context, rp_light* lights, uint32_t capacity, uint32_t* count) {
    RP_TRY(require(context, count, "count"));
    if (capacity > 0) RP_TRY(require(context, lights, "lights"));
    context->deferral.wait();
    LightList found{context->services.space, {lights, capacity}};
    RP_TRY(context->pools.each([&](const Pool& pool) {
        for (uint32_t system = 0; system < pool.asset().system_count() && !pool.hidden; ++system) {
            for (uint32_t list = 0; list < size_of(pool.asset().system(system).lights()); ++list)
                found.add(pool, system, list);
        }
        return RP_OK;
    }));
    *count = found.count;
    return RP_OK;
}
