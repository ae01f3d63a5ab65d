// Ties a script to what it names, and lays out its words.
#pragma once

#include "document/effect.h"
#include "document/reporter.h"

namespace rparticle {

/// What a script can name, whether or not it is switched on.
struct ScriptIds {
    std::vector<std::string> states;
    std::vector<std::string> emitters;
    std::vector<std::string> subeffects;
    std::vector<std::string> systems;
};

/// For an effect that has its states, its systems and all of its anchors. It drops the parts that can do nothing, gives
/// emitters their switches, and gives systems the handlers by which the script hears them.
void check_script(Effect& effect, const ScriptIds& ids, const Library& library, const Reporter& reporter);

/// Whether a condition or an action is of that built-in type.
bool is_of_type(const Node& node, std::string_view name);

/// Calls `visit` with each action and each condition.
template <class Nodes, class Visit>
void each_clause(Nodes& nodes, const Visit& visit) {
    for (auto& node : nodes) {
        if (node.type->kind == NodeKind::Action || node.type->kind == NodeKind::Condition) visit(node);
        each_clause(node.parts, visit);
    }
}

}  // namespace rparticle
