#include "metacode/layout.h"

#include <algorithm>
#include <map>

#include "metacode/linker.h"
#include "metacode/words.h"

namespace rparticle {

using rpfx::Binding;
using rpfx::Op;

namespace {

/// The probe reads word w of a particle at particle_words[w], and writes its results to mark_words, in sections.
struct ProbeWords {
    explicit ProbeWords(const SystemCode& system) : inlets(static_cast<uint32_t>(system.inlets.size())) {
        for (size_t attribute = 0; attribute < system.attributes.size(); ++attribute) {
            first.push_back(size());
            owner.insert(owner.end(), system.attributes[attribute].spec.components(), attribute);
        }
    }

    [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(owner.size()); }
    [[nodiscard]] uint32_t after_birth(std::optional<size_t> inlet) const {
        return inlet ? static_cast<uint32_t>(*inlet + 1) * size() : 0;
    }
    [[nodiscard]] uint32_t after_step() const { return (inlets + 1) * size(); }
    [[nodiscard]] uint32_t death() const { return after_step() + size(); }
    /// Two constants, of a solver.
    [[nodiscard]] uint32_t rows() const { return death() + 1; }
    /// All from here on are drawn.
    [[nodiscard]] uint32_t drawn() const { return rows() + 2; }

    uint32_t inlets;
    /// By attribute, its first word; and by word, its attribute.
    std::vector<uint32_t> first;
    std::vector<size_t> owner;
};

std::string report_particle(const SystemCode& system, uint32_t at) {
    std::string code;
    for (const Attribute& attribute : system.attributes) {
        for (uint32_t c = 0; c < attribute.spec.components(); ++c)
            code += fmt::format("    mark_words[{}] = {};\n", at++, to_word(attribute.spec, c));
    }
    return code;
}

/// `mask` is an expression that follows each word.
std::string read_particle(const SystemCode& system, std::string_view mask = "") {
    std::string code;
    uint32_t at = 0;
    for (const Attribute& attribute : system.attributes) {
        std::vector<std::string> components;
        components.reserve(attribute.spec.components());
        for (uint32_t c = 0; c < attribute.spec.components(); ++c)
            components.push_back(from_word(attribute.spec, fmt::format("particle_words[{}]{}", at++, mask)));
        code += assignment(attribute.spec, components);
    }
    return code;
}

/// Each neighbour is made to differ, so that nothing which depends on two of them can cancel out.
std::string strip_functions(const SystemCode& system) {
    return fmt::format(R"(int strip_place() {{ return int(state_words[7]); }}
int strip_last() {{ return int(state_words[8]); }}
float strip_way(int place) {{ return uintBitsToFloat(state_words[place]); }}
Particle strip_particle(int place) {{
    Particle p = blank_particle;
{}    return p;
}}
)",
                       read_particle(system, " ^ state_words[place]"));
}

/// Statements that run what a solver does first, and report its rows.
std::string report_solver(const SystemCode& system, Linker& linker, uint32_t at) {
    if (!system.solver) return fmt::format("    mark_words[{}] = mark_words[{}] = 0u;\n", at, at + 1);
    linker.allow_solving({});
    linker.add_preparation("prepare");
    linker.add(
        fmt::format("Particle particle_after(int places) {{\n    Particle p = blank_particle;\n{}    return p;\n}}\n",
                    read_particle(system, " ^ group_words[places]")));
    return fmt::format(R"(    my_work = my_index = first_item = crowd_size = group_words[0];
    {{
        float time = time_now();
        Step step = new_step(0.0, false);
        p = stored;
        prepare(p, step);
        mark_words[{0}] = {2}rows({3}).x;
        mark_words[{1}] = {2}rows({3}).y;
    }}
)",
                       at, at + 1, system.solver->node->prefix, linker.self(*system.solver->node));
}

/// Statements that report what each renderer makes of `stored`.
std::string report_drawing(const SystemCode& system, Linker& linker, uint32_t at) {
    if (std::ranges::any_of(system.renderers, [](const RendererCode& code) { return code.node().type->strips; }))
        linker.add(strip_functions(system));
    linker.add_appearing();
    std::string code = R"(    float time = time_now();
    Vertex v;
    View view = View(record_vec3(0u), record_vec3(3u), record_vec3(6u), record_vec3(9u), unknown > 0.0, unknown,
                     state_words[3]);
)";
    const auto report = [&](const std::string& value, uint32_t components) {
        for (uint32_t c = 0; c < components; ++c)
            code += fmt::format("    mark_words[{}] = floatBitsToUint(float(({}).{}));\n", at++, value, "xyzw"[c]);
    };
    for (size_t renderer = 0; renderer < system.renderers.size(); ++renderer) {
        linker.add_rendering(fmt::format("make_vertex_{}", renderer), renderer);
        code += fmt::format("    p = stored;\n    v = make_vertex_{}(p, view, state_words[3]);\n", renderer);
        report("v.position", 3);
        for (const Varying& varying : system.renderers[renderer].varyings.all())
            report(linker.value_of(varying), varying.value.components());
    }
    if (system.measures) {
        linker.add_measuring("measure");
        report("measure(stored)", 1);
    }
    return code;
}

/// What some of the probe's results are computed from.
struct Inputs {
    std::set<size_t> attributes;
    bool table = false;
    /// The instance's record, the moment of birth, or a shared table, which costs more to search than to remember.
    bool circumstances = false;
};

class LayoutDeriver {
public:
    LayoutDeriver(const SystemCode& system, const VectorProgram& probe, const BuildOptions& options)
        : system_(system), options_(options), code_(probe.instructions), dependencies_(probe), words_(system) {
        for (const rpfx::Instruction& instruction : code_) {
            if (instruction.op != Op::Store) continue;
            if (instruction.buffer == Binding::Marks)
                results_[constant(instruction.operands[0])] = instruction.operands[1];
            if (instruction.buffer == Binding::Outbox || instruction.buffer == Binding::State)
                events_.push_back(static_cast<uint32_t>(&instruction - code_.data()));
        }
        pinned_ = {system.attribute_index("position")};
        for (const std::string& name : system.pinned) pinned_.insert(system.attribute_index(name));
        if (options.keep_state) {
            for (const char* name : {"id", "birth_tick", "velocity"}) pinned_.insert(system.attribute_index(name));
        }
    }

    Layout derive() {
        std::set<size_t> for_steps = inputs(words_.death(), 1).attributes;
        for_steps.merge(inputs(events_).attributes);
        for_steps.insert(pinned_.begin(), pinned_.end());
        for_steps = with_their_needs(for_steps);
        std::set<size_t> needed =
            inputs(words_.drawn(), static_cast<uint32_t>(results_.size()) - words_.drawn()).attributes;
        needed.insert(for_steps.begin(), for_steps.end());

        Layout layout;
        for (const size_t attribute : with_their_needs(needed)) {
            if (can_recompute(attribute)) {
                layout.recomputed.push_back(attribute);
                if (!inputs_of(attribute, words_.after_birth(first_inlet())).attributes.empty())
                    layout.redrawn.push_back(attribute);
                layout.recomputes_emitter =
                    layout.recomputes_emitter || !same_after_birth(attribute, first_inlet(), std::nullopt);
            } else {
                const bool only_drawn = !for_steps.contains(attribute) && !spec(attribute).is_integer() &&
                                        spec(attribute).type != AttributeType::Position &&
                                        !feeds_a_change(attribute, needed);
                layout.stored.push_back({attribute, 0, only_drawn && !changes(attribute), changes(attribute)});
            }
        }
        std::ranges::stable_partition(layout.stored, [](const StoredAttribute& stored) { return !stored.packed; });
        uint32_t offset = 0;
        for (StoredAttribute& stored : layout.stored) {
            stored.offset = offset;
            offset += spec(stored.attribute).components() * (stored.packed ? 1 : 2);
        }
        layout.work_rows = constant(results_.at(words_.rows()));
        layout.kept_rows = constant(results_.at(words_.rows() + 1));
        layout.words = (offset + 1) / 2 + layout.kept_rows;
        return layout;
    }

private:
    [[nodiscard]] const AttributeSpec& spec(size_t attribute) const { return system_.attributes[attribute].spec; }
    [[nodiscard]] uint32_t constant(uint32_t instruction) const { return code_[instruction].operands[0]; }
    [[nodiscard]] std::optional<size_t> first_inlet() const {
        return words_.inlets == 0 ? std::nullopt : std::optional<size_t>(0);
    }

    [[nodiscard]] Inputs inputs(uint32_t first_result, uint32_t count) const {
        std::vector<uint32_t> roots(count);
        for (uint32_t i = 0; i < count; ++i) roots[i] = results_.at(first_result + i);
        return inputs(roots);
    }

    [[nodiscard]] Inputs inputs(const std::vector<uint32_t>& roots) const {
        std::vector<bool> marked(code_.size());
        for (const uint32_t root : roots) dependencies_.mark(root, marked);
        Inputs found;
        for (size_t i = 0; i < code_.size(); ++i) {
            if (!marked[i] || info(code_[i].op).role != rpfx::OpRole::Reads) continue;
            if (code_[i].buffer == Binding::Particles) {
                found.attributes.insert(words_.owner.at(constant(code_[i].operands[0])));
            } else {
                (code_[i].buffer == Binding::Table ? found.table : found.circumstances) = true;
            }
        }
        return found;
    }

    [[nodiscard]] Inputs inputs_of(size_t attribute, uint32_t section) const {
        return inputs(section + words_.first[attribute], spec(attribute).components());
    }

    [[nodiscard]] bool changes(size_t attribute) const {
        for (uint32_t word = words_.first[attribute]; word < words_.first[attribute] + spec(attribute).components();
             ++word) {
            const rpfx::Instruction& result = code_[results_.at(words_.after_step() + word)];
            if (result.op != Op::Load || result.buffer != Binding::Particles || constant(result.operands[0]) != word)
                return true;
        }
        return false;
    }

    /// Rounding it would add up over the steps.
    [[nodiscard]] bool feeds_a_change(size_t attribute, const std::set<size_t>& needed) const {
        return std::ranges::any_of(with_their_needs(needed), [&](size_t other) {
            return changes(other) && inputs_of(other, words_.after_step()).attributes.contains(attribute);
        });
    }

    /// Equal expressions are one instruction.
    [[nodiscard]] bool same_after_birth(size_t attribute, std::optional<size_t> a, std::optional<size_t> b) const {
        for (uint32_t word = words_.first[attribute]; word < words_.first[attribute] + spec(attribute).components();
             ++word) {
            if (results_.at(words_.after_birth(a) + word) != results_.at(words_.after_birth(b) + word)) return false;
        }
        return true;
    }

    [[nodiscard]] bool can_recompute(size_t attribute) const {
        if (attribute == system_.attribute_index("key") || pinned_.contains(attribute) || changes(attribute))
            return false;
        for (size_t inlet = 1; inlet < words_.inlets; ++inlet) {
            if (!same_after_birth(attribute, 0, inlet)) return false;
        }
        const Inputs given = inputs_of(attribute, words_.after_birth(first_inlet()));
        return !given.circumstances && !(given.table && options_.preview);
    }

    [[nodiscard]] std::set<size_t> with_their_needs(std::set<size_t> attributes) const {
        std::vector<size_t> waiting(attributes.begin(), attributes.end());
        while (!waiting.empty()) {
            const size_t attribute = waiting.back();
            waiting.pop_back();
            const uint32_t section = can_recompute(attribute) ? words_.after_birth(first_inlet()) : words_.after_step();
            for (const size_t input : inputs_of(attribute, section).attributes) {
                if (attributes.insert(input).second) waiting.push_back(input);
            }
        }
        return attributes;
    }

    const SystemCode& system_;
    const BuildOptions& options_;
    const std::vector<rpfx::Instruction>& code_;
    Dependencies dependencies_;
    ProbeWords words_;
    /// By the word of mark_words that it goes to, the instruction that makes each result.
    std::map<uint32_t, uint32_t> results_;
    /// The instructions that write events, or a solver's rows.
    std::vector<uint32_t> events_;
    /// Stored in any case, for the host or the runtime to read.
    std::set<size_t> pinned_;
};

}  // namespace

Source link_probe(const SystemCode& system, const Library& library) {
    const ProbeWords words(system);
    Linker linker(system, library, ShaderStage::Compute, Purpose::Probe);
    std::string main = fmt::format(R"(void main() {{
    select_instance(state_words[0]);
    float unknown = uintBitsToFloat(state_words[1]);
    outbox_address = state_words[4];
    Birth at = plain_birth, arrival;
    at.delay = unknown;
    at.index = at.count = at.serial = state_words[5];
    Particle p = blank_particle;
{}    Particle stored = p;
)",
                                   read_particle(system));
    for (uint32_t section = 0; section <= words.inlets; ++section) {
        const std::optional<size_t> inlet = section == 0 ? std::nullopt : std::optional<size_t>(section - 1);
        linker.add_initialization(fmt::format("initialize_{}", section), inlet);
        const std::optional<uint32_t> link = inlet ? system.inlets[*inlet].link : std::nullopt;
        if (link) linker.add_arrival(fmt::format("arrive_{}", section), system.effect.links[*link]);
        main += fmt::format(R"(    p = blank_particle;
    p.key = stored.key;
    p.id = state_words[2];
    arrival = {1};
    arrival.part = at.index;
    initialize_{0}(p, arrival);
{2})",
                            section, link ? fmt::format("arrive_{}(state_words[6], at.index)", section) : "at",
                            report_particle(system, words.after_birth(inlet)));
    }
    main += report_solver(system, linker, words.rows());
    linker.add_simulation("simulate");
    main += fmt::format(
        "    p = stored;\n    Step step = new_step(unknown, true);\n    simulate(p, step);\n{}    mark_words[{}] = "
        "uint(step.dead);\n",
        report_particle(system, words.after_step()), words.death());
    main += report_drawing(system, linker, words.drawn());
    linker.add(main + "}\n");
    return linker.finish();
}

Layout derive_layout(const SystemCode& system, const VectorProgram& probe, const BuildOptions& options) {
    return LayoutDeriver(system, probe, options).derive();
}

}  // namespace rparticle
