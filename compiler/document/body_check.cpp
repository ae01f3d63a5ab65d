#include "document/body_check.h"

#include <fmt/core.h>

namespace rparticle {
namespace {

void check_joint(std::vector<Property>& joint, const std::vector<std::string>& names, const Reporter& reporter) {
    for (const char* end : {"piece", "to"}) {
        Property& name = find_property(joint, end);
        const auto found = std::ranges::find(names, name.text);
        if (name.text.empty()) {
            reporter.error(name.location, fmt::format("a joint needs the name of a piece for its {}", in_quotes(end)));
        } else if (found == names.end()) {
            reporter.unknown(name.location, "piece", name.text, names);
        } else {
            name.choice = found - names.begin() + 1;
        }
    }
    const Property& to = find_property(joint, "to");
    if (to.choice != 0 && to.choice == find_property(joint, "piece").choice)
        reporter.error(to.location, "a joint cannot hold a piece to itself");
    const Property& least = find_property(joint, "min_angle");
    if (least.value.constant[0] > find_property(joint, "max_angle").value.constant[0])
        reporter.error(least.location, R"("min_angle" is above "max_angle")");
}

void find_drawn_emitter(Node& renderer, const System& system, const std::vector<std::string>& ids,
                        const Reporter& reporter) {
    Property& wanted = find_property(renderer.properties, "emitter");
    const auto is_drawn = [&](const Node& emitter) {
        return emitter.type->solver == renderer.type->solver && (wanted.text.empty() || emitter.id == wanted.text);
    };
    const auto found = std::ranges::find_if(system.emitters, is_drawn);
    if (!wanted.text.empty() && std::ranges::count(ids, wanted.text) == 0) {
        reporter.unknown(wanted.location, "emitter", wanted.text, ids);
    } else if (found == system.emitters.end()) {
        reporter.warning(renderer.location,
                         fmt::format("it draws nothing, as its system has no rope, sheet, lattice or soft_mesh{}",
                                     wanted.text.empty() ? "" : " called " + in_quotes(wanted.text)));
        renderer.type = nullptr;
    } else if (!wanted.text.empty()) {
        wanted.choice = found - system.emitters.begin() + 1;
    }
}

}  // namespace

void check_rig(Node& emitter, const Reporter& reporter) {
    const Property& pieces = emitter.property("pieces");
    if (pieces.items.empty()) reporter.about("pieces").error(pieces.location, "there must be at least one");
    std::vector<std::string> names;
    for (const std::vector<Property>& piece : pieces.items) {
        const Property& name = find_property(piece, "name");
        if (!name.text.empty() && std::ranges::count(names, name.text) > 0)
            reporter.about("pieces").error(name.location, "two are called " + in_quotes(name.text));
        names.push_back(name.text);
    }
    std::vector<size_t> counts(names.size() + 1);
    for (std::vector<Property>& joint : find_property(emitter.properties, "joints").items) {
        check_joint(joint, names, reporter.about("joints"));
        const Property& piece = find_property(joint, "piece");
        if (piece.choice != 0 && ++counts[piece.choice] == max_joints_of_piece + 1)
            reporter.about("joints").error(
                piece.location,
                fmt::format(R"(at most {} can have the same "piece"; swap it with their "to")", max_joints_of_piece));
    }
}

bool watches(const Node& field) {
    const auto names_system = [](const PropertySpec& spec) {
        return spec.type == PropertyType::Id && spec.name == "system";
    };
    return !field.type->solver.empty() && std::ranges::any_of(field.type->properties, names_system);
}

void check_watched(const Node& goal, const std::vector<std::string>& system_ids, const Reporter& reporter) {
    const Property& wanted = goal.property("system");
    if (wanted.text.empty()) {
        reporter.warning(goal.location, R"(it does nothing without a "system" to watch)");
    } else if (std::ranges::count(system_ids, wanted.text) == 0) {
        reporter.unknown(wanted.location, "system", wanted.text, system_ids);
    }
}

std::vector<const Node*> nodes_that_need_solver(const System& system) {
    std::vector<const Node*> found;
    for (const auto* nodes : {&system.emitters, &system.fields}) {
        for (const Node& node : *nodes) {
            if (!node.type->solver.empty()) found.push_back(&node);
        }
    }
    return found;
}

void check_bodies(System& system, const std::vector<std::string>& emitter_ids, const Reporter& in_file) {
    for (const Node* node : nodes_that_need_solver(system)) {
        if (system.solvers.empty()) break;
        const NodeType& solver = *system.solvers[0].type;
        if (solver.solver == node->type->solver) continue;
        in_file.about(system.node.label)
            .error(system.solvers[0].location,
                   fmt::format("{} needs a {} solver, and this system's is {}; give it a system of its own",
                               node->label, in_quotes(node->type->solver), in_quotes(solver.name)));
    }
    for (Node& renderer : system.renderers) {
        if (!renderer.type->solver.empty())
            find_drawn_emitter(renderer, system, emitter_ids, in_file.about(renderer.label));
    }
    std::erase_if(system.renderers, [](const Node& renderer) { return renderer.type == nullptr; });
}

}  // namespace rparticle
