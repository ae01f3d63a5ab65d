// What every engine that runs a workload can be asked.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "workload.h"

namespace rparticle::bench {

/// One instance's living particles and its bounds, in the world, with +Y up.
struct Population {
    std::vector<Vector> positions;
    std::vector<Vector> velocities;
    Vector lowest{};
    Vector highest{};
};

class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    [[nodiscard]] virtual size_t bytes_per_particle() const = 0;
    /// Deaths, motion, births and bounds.
    virtual void step() = 0;
    /// The bounds are those that the last step found.
    [[nodiscard]] virtual Population population(uint32_t instance) const = 0;
};

/// These play one instance of a fountain or a storm.
std::unique_ptr<Engine> make_ogre(const Workload& workload);
std::unique_ptr<Engine> make_osg_particle(const Workload& workload);
std::unique_ptr<Engine> make_hand_loop(const Workload& workload);

}  // namespace rparticle::bench
