#pragma once

#include <deque>

#include "metacode/node_code.h"
#include "metacode/options.h"
#include "metacode/solver_code.h"
#include "metacode/varyings.h"

namespace rparticle {

/// What a shader is for, where its stage does not say.
enum class Purpose : uint8_t { Plain, BirthPass, Shortcut, Probe };

/// One entry of a list: a function that a node's fragments define.
struct Call {
    const NodeCode* node;
    std::string_view hook;
};

using Calls = std::vector<Call>;

/// One way into a system: an emitter that runs by itself, or one of an emitter's triggers.
struct Inlet {
    const NodeCode* emitter = nullptr;
    /// An index into the effect's links. Without one, `state_word` is where its state starts in the system's.
    std::optional<uint32_t> link;
    uint32_t state_word = 0;
    /// An expression for the salt of its particles' keys.
    std::string salt;
    /// The particles that each birth makes.
    uint32_t brood = 1;
};

struct RendererCode {
    /// The renderer, then its parts.
    std::vector<const NodeCode*> nodes;
    /// Theirs, in binding order, and the nodes that read those that are images.
    std::vector<BoundTexture> textures;
    std::vector<const NodeCode*> images;
    /// At first, all that the pixel stage could read.
    Varyings varyings;
    /// Its shape is made twice, the first time inside out, so that its front is drawn over its back.
    bool draws_back_first = false;
    double vertices = 0;
    /// What it draws in the order of, unless that is the page table.
    std::optional<rpfx::SortKind> order;

    [[nodiscard]] const Node& node() const { return *nodes[0]->node; }
    [[nodiscard]] bool reads_others() const { return node().type->strips || !node().type->solver.empty(); }
    /// The attribute that says which strip a particle is of.
    [[nodiscard]] std::string strip_attribute() const { return nodes[0]->prefix + "own_strip"; }
};

/// What all of a system's shaders are linked from. It refers to the effect, which must outlive it.
class SystemCode {
public:
    SystemCode(const Effect& effect, size_t index, const Resources& resources, const BuildOptions& options);
    /// It has only nodes: the script's host, its actions and its conditions.
    SystemCode(const Effect& effect, const Script& script, const Resources& resources, const BuildOptions& options);
    SystemCode(const SystemCode&) = delete;
    SystemCode& operator=(const SystemCode&) = delete;

    /// Without an inlet: what every birth has in common.
    [[nodiscard]] Calls initialization(std::optional<size_t> inlet) const;
    /// A shortcut only asks the colliders whether they may be touched, and a solver has not seen the newborn.
    [[nodiscard]] Calls simulation(Purpose purpose = Purpose::Plain) const;
    /// The start of that, which a solver takes up.
    [[nodiscard]] Calls preparation() const;
    [[nodiscard]] std::vector<const NodeCode*> colliders() const;
    /// Takes a particle to the moment that is drawn.
    [[nodiscard]] Calls rewinding() const;
    /// How a particle looks, whatever draws it.
    [[nodiscard]] Calls dressing() const;
    /// The same for the moment that is drawn, in the world.
    [[nodiscard]] Calls appearing() const;
    /// These come before and after it.
    [[nodiscard]] Calls locating(size_t renderer) const;
    [[nodiscard]] Calls placing(size_t renderer) const;
    [[nodiscard]] Calls shading(size_t renderer) const;
    /// How far from a particle it draws. Empty if its fragments do not say.
    [[nodiscard]] Calls extending(size_t renderer) const;

    /// The system's own.
    [[nodiscard]] const Node& node() const { return *simulating_[0]->node; }
    [[nodiscard]] const std::deque<NodeCode>& nodes() const { return nodes_; }
    [[nodiscard]] size_t attribute_index(std::string_view name) const;

    const Effect& effect;
    std::vector<Attribute> attributes;
    std::vector<Inlet> inlets;
    std::vector<RendererCode> renderers;
    std::vector<const NodeCode*> lights;
    std::optional<SolverCode> solver;
    /// Attributes that the runtime reads.
    std::vector<std::string> pinned;
    /// Indices into the effect's links: those that leave it, and the one that its followers read.
    std::vector<uint32_t> raises;
    std::optional<uint32_t> follows;
    Code step_seconds;
    /// Defines ANCHOR_HOME and EFFECT_SEED.
    std::string constants;
    bool is_local = false;
    /// Whether it gets a pass that measures how far its particles are drawn.
    bool measures = false;
    /// Whether it gets a kernel for the particles that touch no collider.
    bool has_shortcut = false;
    /// Whether it has a collider that does not kill.
    bool survives_hits = false;
    /// Whether a bounce can lead to another hit in the same step.
    bool sweeps_again = false;
    bool newborns_may_expire = true;
    uint32_t record_words = 0;
    uint32_t state_words = 0;
    uint32_t outbox_words = 0;
    std::vector<uint32_t> table;

private:
    NodeCode& add_node(const Node& node, size_t index, const NodeContext& context, RendererCode* owner = nullptr);
    void add_trigger(uint32_t link, const NodeContext& context);
    void add_emitter(size_t system, size_t emitter, const NodeContext& context);
    void add_renderer(const Node& renderer, const NodeContext& context);

    [[nodiscard]] Calls moving() const;
    void add_contacts(Calls& calls, Purpose purpose) const;

    std::deque<NodeCode> nodes_;
    std::vector<const NodeCode*> emitters_;
    /// The system, its solver, its fields, its colliders, its handlers, and the triggers that listen to it.
    std::vector<const NodeCode*> simulating_;
    /// The renderers, their shading steps and their images.
    std::vector<const NodeCode*> drawing_;
};

}  // namespace rparticle
