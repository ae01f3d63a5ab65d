#include "compiler/random_graphs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "support/effects.h"

namespace rparticle::test {
namespace {

void save_files() {
    save("cube.obj", cube_file());
    save("hills.obj", terrain_file(6, 6, 8, [](double x, double z) { return 0.3 * std::sin(x) * std::cos(z) - 1; }));
    save("map.tga", image_file(2, 2, {255, 90, 0, 255, 20, 200, 0, 255, 120, 0, 255, 90, 0, 0, 0, 0}));
    save("sky.tga", image_file(6, 1, std::vector<uint8_t>(24, 200)));
    save("grid.fga", "2,1,2,-3,-3,-3,3,3,3, 1,0,2, -1,1,0, 0,-2,1, 2,1,-1");
}

class GraphMaker {
public:
    GraphMaker(uint32_t seed, const Library& library, std::set<const NodeType*>& used)
        : seed_(seed), random_(seed), library_(library), used_(used) {}

    std::string make_particles() {
        std::vector<std::string> systems;
        while (systems.size() < 2 + seed_ % 2) systems.push_back(system(systems.size()));
        return effect(systems);
    }

    std::string make_bodies() {
        const uint32_t round = seed_ % 5 / 2;
        const bool is_soft = seed_ % 5 % 2 == 0;
        const std::string family = is_soft ? "springs" : "rigid";
        const auto in_turn = [&](NodeKind kind, uint32_t turn, const std::string& given = "") {
            const std::vector<const NodeType*> types = types_for(kind, family);
            return node(*types[turn % types.size()], given);
        };
        const std::string births =
            ", 'outro': false, 'delay': 0, 'per_metre': 0, 'rate': 0, 'bursts': [{'count': 1, 'times': 2, 'interval': "
            "0.11}]";
        for (const uint32_t nth : {0, 1})
            nodes_[NodeKind::Emitter].push_back(
                fmt::format("'body{}': {}", nth, in_turn(NodeKind::Emitter, 2 * round + nth, births)));
        const std::string fields = wires(NodeKind::Field, 2);
        const std::string colliders = wires(NodeKind::Collider, 1);
        const std::string handlers = wires(NodeKind::Handler, 1);
        const std::string solver = in_turn(NodeKind::Solver, round);
        const std::string drawn =
            is_soft ? in_turn(NodeKind::Renderer, round) : node(*library_.find(NodeKind::Renderer, "piece"));
        return effect(
            {fmt::format("'bodies': {{'emitters': ['body0', 'body1'], {}, {}, {}, 'solver': {}, 'render': {}, {}}}",
                         fields, colliders, handlers, solver, drawn,
                         members(library_.base("system"), "'lifetime': {'min': 0.35, 'max': 0.6}, 'capacity': 2000"))});
    }

    std::string make_flock() {
        std::vector<std::string> goals;
        for (const NodeType* type : types_for(NodeKind::Field, "flock")) {
            const bool watches = std::ranges::count(type->properties, "system", &PropertySpec::name) > 0;
            goals.push_back("'" + type->name + "'");
            nodes_[NodeKind::Field].push_back(goals.back() + ": " + node(*type, watches ? ", 'system': 'others'" : ""));
        }
        const std::string emitters = wires(NodeKind::Emitter, 1, emission(0));
        const std::string colliders = wires(NodeKind::Collider, 1);
        return effect(
            {fmt::format("'flock': {{{}, {}, 'fields': [{}], 'solver': {}, 'lifetime': 0.3, 'capacity': 2000}}",
                         emitters, colliders, fmt::join(goals, ", "), node(*library_.find(NodeKind::Solver, "flock"))),
             fmt::format("'others': {{{}, 'lifetime': 0.2, 'capacity': 2000}}", emitters)});
    }

    std::string make_scene() {
        std::string wired;
        for (const NodeKind kind : {NodeKind::Emitter, NodeKind::Field, NodeKind::Collider}) {
            std::vector<std::string> ids;
            for (const std::string& name : library_.type_names(kind)) {
                const NodeType& type = *library_.find(kind, name);
                if (type.borrows.empty()) continue;
                const std::string births =
                    kind == NodeKind::Emitter
                        ? ", 'outro': false, 'delay': 0, 'duration': 9, 'per_metre': 0, 'rate': 900"
                        : "";
                nodes_[kind].push_back(ids.emplace_back("'" + name + "'") + ": " + node(type, births));
            }
            wired += fmt::format("'{}': [{}], ", section_name(kind), fmt::join(ids, ", "));
        }
        std::vector<std::string> actions;
        std::vector<std::string> ways;
        for (const std::string& name : library_.type_names(NodeKind::Action)) {
            const char* parameter = name == "set"         ? ", 'parameter': 'knob'"
                                    : name == "set_color" ? ", 'parameter': 'tint'"
                                                          : ", 'parameter': 'aim'";
            actions.push_back(node(*library_.find(NodeKind::Action, name), name.starts_with("set") ? parameter : ""));
        }
        for (const std::string& name : library_.type_names(NodeKind::Condition))
            ways.push_back("{'to': 'b', 'when': " + node(*library_.find(NodeKind::Condition, name)) + "}");
        std::ranges::rotate(actions, actions.begin() + seed_ % actions.size());
        save("inner.rparticle", std::string(fountain(100)));
        const std::string terrain = members(library_.base("terrain"), "'size': [6, 2, 5], 'cells': 24, 'drawn': true");
        const std::string water = members(library_.base("water"), "'level': 0.9, 'cells': 16, 'drawn': true");
        return effect({"'scene': {" + wired + "'lifetime': 0.3, 'capacity': 5000}"},
                      fmt::format("'terrains': {{'land': {{{}}}}}, 'waters': {{'sea': {{{}}}}}, 'subeffects': "
                                  "{{'inner': {{'file': 'inner.rparticle'}}}},\n"
                                  "'states': {{'a': {{'transitions': [{}]}}, 'b': {{'actions': [{}], 'transitions': "
                                  "{{'to': 'a', 'when': {{'type': 'timer', 'seconds': 0.1}}}}}}}},\n",
                                  terrain, water, fmt::join(ways, ", "), fmt::join(actions, ", ")));
    }

private:
    std::string effect(const std::vector<std::string>& systems, std::string sections = "") {
        for (const NodeKind kind : wired_kinds)
            sections += fmt::format("'{}': {{{}}},\n", section_name(kind), fmt::join(nodes_[kind], ",\n"));
        return json(fmt::format(
            R"({{'rparticle': 1, {}
'anchors': {{'hand': {{'position': [0.3, 0.5, 0], 'rotation': [10, 20, 30]}}}},
'parameters': {{'knob': {{'default': 0.6, 'min': 0, 'max': 1}}, 'tint': {{'type': 'color'}}, 'aim': {{'type': 'position'}}}},
'ramps': {{'wave': {{'interpolation': '{}', 'keys': [{{'t': 0, 'value': 0.2}}, {{'t': 0.37, 'value': 1}}, {{'t': 1, 'value': 0}}]}}}},
{}'systems': {{{}}}}})",
            pick({"", "'prewarm': 0.1,", "'duration': 0.21,", "'duration': 0.23, 'intro': 0.06, 'loop': true,"}),
            pick({"linear", "eased", "tangent"}), sections, fmt::join(systems, ",\n")));
    }

    /// The standard's distributions differ from one library to the next.
    double between(double low, double high) { return low + (high - low) * static_cast<double>(random_() % 1000) / 999; }
    bool chance(double share) { return between(0, 1) < share; }
    std::string pick(const std::vector<std::string>& options) { return options[random_() % options.size()]; }

    std::string number(double low, double high, bool is_live) {
        const double a = between(low, high);
        const double b = between(low, high);
        const std::string scaled = fmt::format("'scale': {}, 'offset': {}}}", b - a, a);
        if (chance(0.05)) return fmt::format("{}", std::clamp(0.0, low, high));
        if (chance(0.6)) return fmt::format("{}", a);
        const std::string clock = is_live ? pick({"life", "time", "speed", "random", "parent_life"}) : "time";
        return pick({fmt::format("{{'min': {}, 'max': {}}}", std::min(a, b), std::max(a, b)),
                     "{'param': 'knob', " + scaled,
                     fmt::format("{{'ramp': 'wave', 'over': '{}', 'period': {}, {}", clock, clock == "speed" ? 40 : 1,
                                 scaled)});
    }

    std::string numbers(const PropertySpec& spec, NodeKind kind) {
        const double reach = spec.unit.starts_with("degrees") ? 150 : 2;
        // In a container with no room, rounding decides every hit. Colliders of no extent have tests of their own.
        const bool needs_room = spec.lowest > 0 || (kind == NodeKind::Collider && spec.lowest == 0 && spec.unit == "m");
        const double low = std::max(needs_room ? std::max(spec.lowest, 0.2) : spec.lowest, -reach);
        const double high = std::min(spec.highest, reach);
        std::vector<std::string> parts;
        while (std::cmp_less(parts.size(), value_width(spec.type))) {
            const double least = spec.type == PropertyType::Direction && parts.empty() ? 0.5 : low;
            parts.push_back(spec.is_constant ? fmt::format("{}", between(least, high))
                                             : number(least, high,
                                                      spec.sampling == Sampling::Live && spec.name != "position" &&
                                                          spec.name != "rotation"));
        }
        return parts.size() == 1 ? parts[0] : fmt::format("[{}]", fmt::join(parts, ", "));
    }

    /// Empty to leave it out.
    std::string value(const PropertySpec& spec, NodeKind kind) {
        switch (spec.type) {
            case PropertyType::Choice: return "'" + pick(spec.choices) + "'";
            case PropertyType::Bool: return pick({"true", "false"});
            case PropertyType::Anchor: return pick({"'effect'", "'world'", "'hand'"});
            case PropertyType::Integer:
            case PropertyType::Noise: return pick({"1", "2"});
            case PropertyType::Points:
            case PropertyType::Curve: return "[[0, 0, 0], [1, 0.5, 0], [0, 1, 1], [-1, 0, 0.3]]";
            case PropertyType::Image:
                return "{" + members(library_.base("image"), "'file': 'map.tga', 'frames': 0") + "}";
            case PropertyType::Cube: return "'sky.tga'";
            case PropertyType::DensityMap:
            case PropertyType::ColorMap:
            case PropertyType::HeightMap: return "'map.tga'";
            case PropertyType::Model:
            case PropertyType::MeshSurface:
            case PropertyType::MeshTree: return pick({"'cube.obj'", "'hills.obj'"});
            case PropertyType::VectorGrid: return "'grid.fga'";
            default: return value_width(spec.type) > 0 ? numbers(spec, kind) : "";
        }
    }

    /// Those that `given` does not name. The type's own are likelier than those that its kind gives it.
    std::string members(const NodeType& type, std::string given) {
        static const std::map<std::string, std::string> scene_ids = {
            {"terrain", "land"}, {"water", "sea"}, {"emitter", "spray"}, {"subeffect", "inner"}, {"system", "scene"}};
        const std::vector<PropertySpec>& common = library_.base(kind_name(type.kind)).properties;
        for (const PropertySpec& spec : type.properties) {
            const bool is_common = !type.name.empty() && std::ranges::count(common, spec.name, &PropertySpec::name) > 0;
            const bool is_tied = spec.type == PropertyType::Id && is_of_scenes(type);
            if (given.find("'" + spec.name + "':") != std::string::npos ||
                (!spec.is_required() && !is_tied && !chance(is_common ? 0.25 : 0.5)))
                continue;
            if (is_tied) given += fmt::format(", '{}': '{}'", spec.name, scene_ids.at(spec.name));
            if (const std::string text = value(spec, type.kind); !text.empty())
                given += fmt::format(", '{}': {}", spec.name, text);
        }
        return given;
    }

    /// Those that belong to a solver, or to none.
    [[nodiscard]] std::vector<const NodeType*> types_for(NodeKind kind, const std::string& solver) const {
        std::vector<const NodeType*> types;
        for (const std::string& name : library_.type_names(kind)) {
            if (const NodeType* type = library_.find(kind, name); type->solver == solver && !is_of_scenes(*type))
                types.push_back(type);
        }
        return types;
    }

    std::string node(const NodeType& type, const std::string& given = "") {
        used_.insert(&type);
        return "{" + members(type, "'type': '" + type.name + "'" + given) + "}";
    }

    /// The first few of a kind in each graph take their turn, and the others are left to chance.
    std::string node(NodeKind kind, const std::string& given = "") {
        const std::vector<const NodeType*> types = types_for(kind, "");
        const uint32_t nth = counts_[kind]++;
        return node(*types[(nth < 2 ? 2 * seed_ + nth : random_()) % types.size()], given);
    }

    std::string wires(NodeKind kind, uint32_t count, const std::string& given = "") {
        std::vector<std::string> ids;
        while (ids.size() < count) {
            ids.push_back(fmt::format("'{}{}'", kind_name(kind), nodes_[kind].size()));
            nodes_[kind].push_back(ids.back() + ": " + node(kind, given));
        }
        return fmt::format("'{}': [{}]", section_name(kind), fmt::join(ids, ", "));
    }

    std::string emission(uint32_t system) {
        const std::string quiet =
            ", 'outro': false, 'delay': 0, 'duration': 9, 'per_metre': 0, 'speed': " + number(1, 6, false);
        if (system == 0) return quiet + ", 'rate': 600, 'bursts': [{'count': 40, 'times': 2, 'interval': 0.11}]";
        const std::string event =
            system == 1 ? std::array{"collision", "death", "birth", "life"}[seed_ % 4] : pick({"death", "birth"});
        const std::string given = fmt::format(
            "'system': 'system{}', 'on': '{}', 'probability': 0.7, 'count': 1.6, 'min_speed': 0.1, 'limit': 2, "
            "'align': '{}'",
            system - 1, event, event == "collision" ? "normal" : pick({"none", "velocity"}));
        return fmt::format("{}, 'rate': 21.7, 'trigger': {{{}}}", quiet, members(library_.base("trigger"), given));
    }

    std::string renderer() {
        std::string drawn = node(NodeKind::Renderer);
        if (drawn.starts_with("{'type': 'light'")) return drawn;
        std::string steps = node(NodeKind::Shading);
        steps += ", " + node(NodeKind::Shading);
        const bool reads_scene =
            steps.find("'soft'") != std::string::npos || steps.find("'refract'") != std::string::npos;
        const size_t blend = drawn.find(", 'blend'");
        if (reads_scene && blend != std::string::npos) drawn.erase(blend, drawn.find_first_of(",}", blend + 1) - blend);
        if (reads_scene) drawn.insert(drawn.size() - 1, ", 'blend': 'alpha'");
        drawn.pop_back();
        drawn += fmt::format(", 'shading': [{}]}}", steps);
        return drawn;
    }

    std::string system(uint32_t index) {
        const std::string emitters = wires(NodeKind::Emitter, 1, emission(index));
        const std::string fields = wires(NodeKind::Field, index == 0 ? 2 : random_() % 3);
        const std::string colliders = wires(NodeKind::Collider, index == 0 ? 1 + seed_ % 2 : random_() % 2);
        const std::string handlers = wires(NodeKind::Handler, random_() % 2);
        const std::string renderer = this->renderer();
        const std::string given =
            fmt::format("'lifetime': {{'min': 0.1, 'max': 0.6}}, 'radius': {}, 'capacity': 20000", pick({"0", "0.05"}));
        return fmt::format("'system{}': {{{}, {}, {}, {}, 'render': {}, {}}}", index, emitters, fields, colliders,
                           handlers, renderer, members(library_.base("system"), given));
    }

    uint32_t seed_;
    std::mt19937 random_;
    const Library& library_;
    std::set<const NodeType*>& used_;
    std::map<NodeKind, uint32_t> counts_;
    std::map<NodeKind, std::vector<std::string>> nodes_;
};

}  // namespace

bool is_of_scenes(const NodeType& type) {
    return !type.borrows.empty() || type.kind == NodeKind::Condition || type.kind == NodeKind::Action;
}

std::string random_scene_graph(uint32_t seed, const Library& library, std::set<const NodeType*>& used) {
    save_files();
    return GraphMaker(seed, library, used).make_scene();
}

std::string random_graph(uint32_t seed, const Library& library, std::set<const NodeType*>& used) {
    save_files();
    return GraphMaker(seed, library, used).make_particles();
}

std::string random_body_graph(uint32_t seed, const Library& library, std::set<const NodeType*>& used) {
    save_files();
    GraphMaker maker(seed, library, used);
    return seed % 5 == 4 ? maker.make_flock() : maker.make_bodies();
}

}  // namespace rparticle::test
