#pragma once

#include "metacode/system_code.h"
#include "targets/source.h"

namespace rparticle {

/// Collects glue, and puts before it just the nodes that it calls and the includes that those ask for.
class Linker {
public:
    Linker(const SystemCode& system, const Library& library, ShaderStage stage);

    void include(const std::string& name) { includes_.insert(name); }
    void add(const std::string& glue) { glue_ += glue; }
    /// Marks a node as used, and returns the scoped form of one of its names.
    std::string use(const NodeCode& node, std::string_view name);
    /// A statement that calls a hook, in glue that has `p`, `time` and the hook's other arguments at hand.
    std::string call(const Call& call);

    /// Each adds a function of the given name that runs one of the system's lists.
    /// void name(inout Particle p, Birth at)
    void add_initialization(const std::string& name, std::optional<size_t> emitter);
    /// void name(inout Particle p, inout Step step)
    void add_simulation(const std::string& name);
    /// Vertex name(Particle p, View view, uint index)
    void add_rendering(const std::string& name, size_t renderer);

    [[nodiscard]] Source finish() const;

private:
    std::string calls(const Calls& list);

    const SystemCode& system_;
    const Library& library_;
    ShaderStage stage_;
    std::set<std::string> includes_;
    std::set<const NodeCode*> used_;
    std::string glue_;
};

}  // namespace rparticle
