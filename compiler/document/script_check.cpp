#include "document/script_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "rpfx/binding.h"
#include "rpfx/script.h"

namespace rparticle {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// As in effect.glsl.
constexpr uint32_t switch_words = 5;

void put_on_own_clock(std::vector<Property>& properties, uint32_t switch_word);

void put_on_own_clock(Value& value, uint32_t switch_word) {
    if (value.form == Value::Form::Time) value = {.form = Value::Form::OwnTime, .index = switch_word};
    for (Value& part : value.parts) put_on_own_clock(part, switch_word);
}

void put_on_own_clock(Node& node, uint32_t switch_word) {
    put_on_own_clock(node.properties, switch_word);
    for (Node& part : node.parts) put_on_own_clock(part, switch_word);
}

void put_on_own_clock(std::vector<Property>& properties, uint32_t switch_word) {
    for (Property& property : properties) {
        put_on_own_clock(property.value, switch_word);
        for (std::vector<Property>& item : property.items) put_on_own_clock(item, switch_word);
        for (Node& settings : property.settings) put_on_own_clock(settings, switch_word);
    }
}

/// How long a state must have lasted before the transition can be taken.
double least_wait(const Node& transition) {
    double wait = 0;
    for (const Node& condition : transition.parts) {
        if (is_of_type(condition, "timer"))
            wait = std::max(wait, bounds(condition.property("seconds").value, 0).lowest);
    }
    return wait;
}

/// The least time from each state to each other, by Floyd and Warshall.
std::vector<std::vector<double>> shortest_ways(const std::vector<Node>& states) {
    std::vector ways(states.size(), std::vector(states.size(), infinity));
    for (size_t from = 0; from < states.size(); ++from) {
        for (const Node& part : states[from].parts) {
            if (part.type->kind != NodeKind::Transition) continue;
            double& way = ways[from][part.property("to").choice - 1];
            way = std::min(way, least_wait(part));
        }
    }
    for (size_t by = 0; by < states.size(); ++by) {
        for (std::vector<double>& from : ways) {
            for (size_t to = 0; to < states.size(); ++to) from[to] = std::min(from[to], from[by] + ways[by][to]);
        }
    }
    return ways;
}

class ScriptChecker {
public:
    ScriptChecker(Effect& effect, Script& script, const ScriptIds& ids, const Library& library,
                  const Reporter& reporter)
        : effect_(effect), script_(script), ids_(ids), library_(library), reporter_(reporter) {}

    void check() {
        script_.first_word = anchor_word(effect_, effect_.anchors.size());
        take_words(rpfx::words_of<rpfx::ScriptHeader>);
        each_clause(script_.states, [&](Node& clause) {
            if (clause.type->memory > 0) clause.script_word = take_words(clause.type->memory);
            if (is_of_type(clause, "message")) open_ear(find_property(clause.properties, "name"));
        });
        for (Node& state : script_.states) {
            for (Node& part : state.parts) {
                if (!(part.type->kind == NodeKind::Action ? tie_action(part) : tie_transition(part)))
                    part.type = nullptr;
            }
            std::erase_if(state.parts, [](const Node& part) { return part.type == nullptr; });
        }
        const std::vector<std::vector<double>> ways = shortest_ways(script_.states);
        for (size_t state = 0; state < ways.size(); ++state) {
            const Node& node = script_.states[state];
            if (state > 0 && std::isinf(ways[0][state]))
                reporter_.about(node.label).warning(node.location, "no transition leads here from the first state");
            for (const Node& part : node.parts) note_order(part, std::max(ways[state][state], effect_.step));
        }
        if (script_.words > rpfx::max_script_words)
            reporter_.error(script_.states[0].location,
                            fmt::format("the script needs {} words of memory, and the limit is {}; use fewer actions",
                                        script_.words, rpfx::max_script_words));
    }

private:
    uint32_t take_words(uint32_t count) {
        return script_.first_word + std::exchange(script_.words, script_.words + count);
    }

    void open_ear(Property& name) {
        const auto [ear, is_new] = script_.ears.try_emplace(name.text);
        if (is_new) ear->second = take_words(1);
        name.choice = ear->second;
    }

    /// Each of these returns false if the node can do nothing.
    [[nodiscard]] bool is_known(const Node& node, const char* name, const char* noun,
                                const std::vector<std::string>& ids) const {
        const Property& id = node.property(name);
        const Reporter reporter = reporter_.about(node.label);
        if (std::ranges::count(ids, id.text) > 0) return true;
        if (id.text.empty()) {
            reporter.warning(node.location, "it does nothing without its " + in_quotes(name));
        } else {
            reporter.unknown(id.location, noun, id.text, ids);
        }
        return false;
    }

    bool tie_transition(Node& transition) {
        Property& to = find_property(transition.properties, "to");
        to.choice = std::ranges::find(script_.states, to.text, &Node::id) - script_.states.begin() + 1;
        bool is_open = is_known(transition, "to", "state", ids_.states) && to.choice <= script_.states.size();
        for (Node& condition : transition.parts) {
            if (is_of_type(condition, "event")) is_open = listen(condition) && is_open;
        }
        return is_open;
    }

    bool listen(const Node& condition) {
        const auto system = std::ranges::find(effect_.systems, condition.property("system").text,
                                              [](const System& other) { return other.node.id; });
        if (!is_known(condition, "system", "system", ids_.systems) || system == effect_.systems.end()) return false;
        if (condition.property("on").is("collision") && system->colliders.empty() && system->solvers.empty())
            reporter_.about(condition.label)
                .warning(condition.location, fmt::format("it never holds, as {} has no colliders", system->node.label));
        system->handlers.push_back({.type = &library_.base("listener"),
                                    .id = "script",
                                    .label = condition.label,
                                    .properties = {condition.property("on"), condition.property("min_speed")},
                                    .script_word = condition.script_word});
        return true;
    }

    bool tie_action(Node& action) {
        const auto has = [&](const char* name) {
            return std::ranges::count(action.type->properties, name, &PropertySpec::name) > 0;
        };
        if (has("emitter")) return is_known(action, "emitter", "emitter", ids_.emitters) && tie_emitter(action);
        if (has("subeffect"))
            return is_known(action, "subeffect", "subeffect", ids_.subeffects) && tie_subeffect(action);
        if (has("parameter")) return tie_parameter(action);
        if (!is_of_type(action, "send") || !action.property("to").is("self")) return true;
        Property& name = find_property(action.properties, "name");
        const auto ear = script_.ears.find(name.text);
        if (ear != script_.ears.end()) name.choice = ear->second;
        if (ear == script_.ears.end())
            reporter_.about(action.label).warning(name.location, "no transition listens for " + in_quotes(name.text));
        return ear != script_.ears.end();
    }

    /// The first to name it makes it. What is ever started is off until then.
    uint32_t find_switch(Node& action, const char* name, bool starts) {
        Property& id = find_property(action.properties, name);
        const auto [found, is_new] = switches_.try_emplace({name, id.text});
        if (is_new) found->second = take_words(switch_words);
        script_.switches[found->second] |= starts;
        id.choice = found->second;
        return found->second;
    }

    bool tie_emitter(Node& action) {
        const Property& id = action.property("emitter");
        const uint32_t word = find_switch(action, "emitter", is_of_type(action, "start"));
        for (System& system : effect_.systems) {
            for (Node& emitter : system.emitters) {
                if (emitter.id != id.text || system.home || system.is_land) continue;
                if (emitter.is_triggered && is_of_type(action, "burst")) {
                    reporter_.about(action.label).warning(id.location, "an emitter that has a trigger cannot burst");
                    return false;
                }
                emitter.script_word = word;
                put_on_own_clock(emitter.properties, word);
            }
        }
        return true;
    }

    bool tie_subeffect(Node& action) {
        const std::string prefix = action.property("subeffect").text + '/';
        const uint32_t word = find_switch(action, "subeffect", is_of_type(action, "create"));
        for (System& system : effect_.systems) {
            if (!system.node.id.starts_with(prefix)) continue;
            system.node.script_word = word;
            for (Node& emitter : system.emitters) emitter.script_word = word;
            put_on_own_clock(system.node, word);
            system.each_node([&](Node& node) { put_on_own_clock(node, word); });
        }
        return true;
    }

    bool tie_parameter(Node& action) {
        std::vector<std::string> ids;
        std::ranges::transform(effect_.parameters, std::back_inserter(ids), &Parameter::id);
        if (!is_known(action, "parameter", "parameter", ids)) return false;
        Property& id = find_property(action.properties, "parameter");
        const auto index = static_cast<uint32_t>(std::ranges::find(ids, id.text) - ids.begin());
        const int width = effect_.parameters[index].width;
        if (width != value_width(action.property("to").spec->type)) {
            const char* fitting = width == 1 ? "set" : width == 3 ? "set_vector" : "set_color";
            reporter_.about(action.label)
                .error(id.location,
                       fmt::format("parameter {} needs an action of type {}", in_quotes(id.text), in_quotes(fitting)));
        }
        if (script_.parameters.insert(index).second) easers_[index] = take_words(1);
        // As easing.glsl takes them apart.
        id.choice = size_t{easers_[index]} << 16 | parameter_word(effect_, index);
        return true;
    }

    void note_order(const Node& part, double cycle) {
        const auto word = [&](const char* name) { return static_cast<uint32_t>(part.property(name).choice); };
        if (is_of_type(part, "start")) script_.orders.push_back({word("emitter"), cycle});
        if (is_of_type(part, "create")) script_.orders.push_back({word("subeffect"), cycle});
        if (is_of_type(part, "burst"))
            script_.orders.push_back(
                {word("emitter"), cycle, std::max(std::ceil(bounds(part.property("count").value, 0).highest), 0.0)});
    }

    Effect& effect_;
    Script& script_;
    const ScriptIds& ids_;
    const Library& library_;
    const Reporter& reporter_;
    /// By "emitter" or "subeffect", and the id.
    std::map<std::pair<std::string, std::string>, uint32_t> switches_;
    /// By parameter: the word that says which action is easing it.
    std::map<uint32_t, uint32_t> easers_;
};

}  // namespace

bool is_of_type(const Node& node, std::string_view name) {
    return node.type->name == name && node.type->is_built_in();
}

void check_script(Effect& effect, const ScriptIds& ids, const Library& library, const Reporter& reporter) {
    if (effect.script) ScriptChecker(effect, *effect.script, ids, library, reporter).check();
}

}  // namespace rparticle
