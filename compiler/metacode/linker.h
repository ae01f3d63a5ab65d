#pragma once

#include "metacode/layout.h"
#include "targets/source.h"

namespace rparticle {

/// Collects glue, and puts before it just the nodes that it calls and the includes that those ask for.
class Linker {
public:
    Linker(const SystemCode& system, const Library& library, ShaderStage stage, Purpose purpose = Purpose::Plain);

    void include(const std::string& name) { includes_.insert(name); }
    void add(const std::string& glue) { glue_ += glue; }
    /// Lets the solver's hooks at their rows.
    void allow_solving(const Layout& layout);
    /// An expression for a node's properties, in glue that has `p` and `time` at hand.
    std::string self(const NodeCode& node);
    /// A statement that calls a hook, in glue that also has the hook's other arguments. `self` stands in for that of
    /// self().
    std::string call(const Call& call, const std::string& self = "");
    /// An expression for what the vertex stage hands on, after the system's rendering list has run.
    std::string value_of(const Varying& varying);

    /// Birth name(uint event, uint index), for a triggered inlet
    void add_arrival(const std::string& name, const Link& link);
    /// Each of these adds a function of the given name that runs one of the system's lists.
    /// void name(inout Particle p, Birth at)
    void add_initialization(const std::string& name, std::optional<size_t> inlet);
    /// void name(inout Particle p, inout Step step), in glue that has set `outbox_address`. In a shortcut,
    /// it sets `is_set_aside` if the results do not hold.
    void add_simulation(const std::string& name);
    /// void name(inout Particle p, inout Step step), for a system with a solver
    void add_preparation(const std::string& name);
    /// Look appear(inout Particle p), which comes before any of the next
    void add_appearing();
    /// Vertex name(inout Particle p, View view, uint index)
    void add_rendering(const std::string& name, size_t renderer);
    /// float name(Particle p): how far from where it is stored it is drawn, in the world
    void add_measuring(const std::string& name);

    [[nodiscard]] Source finish() const;

private:
    std::string calls(const Calls& list);
    void add_look();

    const SystemCode& system_;
    const Library& library_;
    ShaderStage stage_;
    Purpose purpose_;
    std::set<std::string> includes_;
    std::set<const NodeCode*> used_;
    std::string solving_;
    std::string glue_;
    bool has_look_ = false;
};

}  // namespace rparticle
