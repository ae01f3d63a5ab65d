#pragma once

#include "vulkan/barriers.h"
#include "vulkan/pool_storage.h"
#include "vulkan/primitives.h"
#include "vulkan/schedule.h"

namespace rparticle::runtime {

/// Records a Vulkan pool's kernels, and the primitives round them.
class Dispatcher {
public:
    Dispatcher(const Pool& pool, const Device& device, const Primitives& primitives, const PoolStorage& storage,
               Barriers& barriers)
        : pool_(pool), device_(device), primitives_(primitives), storage_(storage), barriers_(barriers) {}

    rp_result create();

    /// Call it after a step's other uploads, so that it shares their barriers.
    void step();
    /// Widens the boxes. It leaves the systems that have an extent listed.
    void measure();

    /// Lists the pages of the instances that are alive, in the systems that `wanted` picks, and sizes their draws.
    template <class Wanted>
    void list(bool culls, Wanted wanted) {
        for (const Dispatch::Kind kind : {Dispatch::Kind::Plan, Dispatch::Kind::Expand}) {
            for (uint32_t system = 0; system < pool_.asset().system_count(); ++system) {
                if (wanted(system)) record({kind, system}, describe_listing(system, culls));
            }
        }
    }

private:
    [[nodiscard]] uint32_t most_groups(const rpfx::Pass& pass) const;
    [[nodiscard]] PrimitiveConstants describe(uint32_t system, uint32_t most_groups) const;
    [[nodiscard]] PrimitiveConstants describe_listing(uint32_t system, bool culls) const;
    void take(const Dispatch& dispatch);
    void record(const Dispatch& dispatch, PrimitiveConstants job);

    const Pool& pool_;
    const Device& device_;
    const Primitives& primitives_;
    const PoolStorage& storage_;
    Barriers& barriers_;
    Schedule schedule_;
    /// By pass: its pipeline, and the most groups that an instance can have in this step.
    Array<SharedPipeline> kernels_;
    Array<uint32_t> most_groups_;
    /// By system: how many compactions this step has finished.
    Array<uint32_t> compactions_;
};

}  // namespace rparticle::runtime
