#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "document/definition_check.h"
#include "document/node_check.h"
#include "rpfx/container.h"

namespace rparticle {
namespace {

class EffectChecker {
public:
    EffectChecker(const Json& document, const Library& library, Reporter reporter)
        : document_(document), library_(library), reporter_(std::move(reporter)) {}

    Effect check() {
        if (!reporter_.is_object(document_) || !check_version()) return {};
        reporter_.allow_only(document_, {"rparticle", "name", "step", "duration", "loop", "parameters", "emitters",
                                         "fields", "colliders", "ramps", "systems", "editor", "$schema"});
        check_settings();
        for (const Json& json : section("parameters", rpfx::max_parameters)) {
            definitions_.parameters.push_back(
                check_parameter(json, reporter_.about("parameter " + in_quotes(json.key))));
        }
        std::ranges::sort(definitions_.parameters, {}, &Parameter::id);
        effect_.parameters = definitions_.parameters;
        for (const Json& json : section("ramps", max_section_entries)) {
            definitions_.ramps[json.key] = check_ramp(json, reporter_.about("ramp " + in_quotes(json.key)));
        }
        for (const NodeKind kind : {NodeKind::Emitter, NodeKind::Field, NodeKind::Collider}) {
            for (const Json& json : section(kind_name(kind) + "s", max_section_entries)) {
                nodes_[kind][json.key] = check_typed_node(json, kind, named(kind, json.key));
            }
        }
        for (const Json& json : section("systems", max_systems)) check_system(json);
        return std::move(effect_);
    }

private:
    /// A file of another version is not read further: its other faults would mislead.
    [[nodiscard]] bool check_version() const {
        const Json* version = document_.find("rparticle");
        if (version == nullptr) {
            reporter_.error(document_.location,
                            fmt::format(R"(this is not an effect: it has no "rparticle": {})", document_version));
            return false;
        }
        if (!reporter_.about("rparticle").number(*version)) return false;
        if (version->number == document_version) return true;
        reporter_.error(version->location,
                        fmt::format("the file has format version {}, and this rparticle reads version {}",
                                    version->text, document_version));
        return false;
    }

    void check_settings() {
        if (const Json* name = document_.find("name")) effect_.name = reporter_.about("name").text(*name).value_or("");
        if (const Json* step = document_.find("step")) {
            effect_.step = reporter_.about("step")
                               .number(*step, rpfx::min_step_seconds, rpfx::max_step_seconds)
                               .value_or(effect_.step);
        }
        effect_.loop = reporter_.flag(document_, "loop", false);
        if (const Json* duration = document_.find("duration")) {
            effect_.duration =
                reporter_.about("duration").number(*duration, effect_.loop ? effect_.step : 1e-6).value_or(1);
        }
        if (effect_.loop && !effect_.duration) {
            reporter_.warning(document_.find("loop")->location, R"("loop" does nothing without a "duration")");
            effect_.loop = false;
        }
        definitions_.duration = effect_.duration;
    }

    [[nodiscard]] std::span<const Json> section(const std::string& name, size_t limit) const {
        const Json* json = document_.find(name);
        const Reporter reporter = reporter_.about(name);
        if (json == nullptr || !reporter.is_object(*json)) return {};
        for (const Json& entry : json->items) {
            if (entry.key.empty() || entry.key.find('\0') != std::string::npos) {
                reporter.error(entry.key_location, "an id cannot be empty, or hold a zero byte");
            }
        }
        if (json->items.size() <= limit) return json->items;
        reporter.error(json->location, fmt::format("there are {}, and the limit is {}", json->items.size(), limit));
        return {};
    }

    static Node named(NodeKind kind, const std::string& id) {
        return {.id = id, .label = kind_name(kind) + " " + in_quotes(id), .salt = salt_of_name(kind, id)};
    }

    /// Empty if it is switched off or has no valid type.
    [[nodiscard]] std::optional<Node> check_typed_node(const Json& json, NodeKind kind, Node node) const {
        const Reporter reporter = reporter_.about(node.label);
        node.type = check_type(json, kind, library_, reporter);
        if (node.type == nullptr) return std::nullopt;
        check_node(json, {"type"}, definitions_, reporter, node);
        return reporter.flag(json, "enabled", true) ? std::optional(std::move(node)) : std::nullopt;
    }

    void check_system(const Json& json) {
        System system{.node = named(NodeKind::System, json.key)};
        const Reporter reporter = reporter_.about(system.node.label);
        if (!reporter.is_object(json)) return;
        system.node.type = &library_.system();
        check_node(json, {"emitters", "fields", "colliders", "capacity", "render"}, definitions_, reporter,
                   system.node);
        if (const Json* capacity = json.find("capacity")) {
            system.capacity = reporter.about("capacity").whole_number(*capacity, 0, rpfx::max_capacity).value_or(0);
        }
        system.emitters = check_wires(json, NodeKind::Emitter, reporter);
        system.fields = check_wires(json, NodeKind::Field, reporter);
        system.colliders = check_wires(json, NodeKind::Collider, reporter);
        system.renderers = check_renderers(json, system.node, reporter);
        if (reporter.flag(json, "enabled", true)) effect_.systems.push_back(std::move(system));
    }

    static bool fits_system(const Json& list, const Reporter& reporter) {
        if (list.items.size() > max_wires) reporter.expected(list, fmt::format("at most {}", max_wires));
        return list.items.size() <= max_wires;
    }

    std::vector<Node> check_wires(const Json& system, NodeKind kind, const Reporter& outer) {
        const Json* list = system.find(kind_name(kind) + "s");
        const Reporter reporter = outer.about(kind_name(kind) + "s");
        if (list == nullptr || !reporter.is_array(*list) || !fits_system(*list, reporter)) return {};
        std::vector<Node> wired;
        std::set<std::string> seen;
        for (const Json& id : list->items) {
            if (!reporter.text(id)) continue;
            const auto found = nodes_[kind].find(id.text);
            if (found == nodes_[kind].end()) {
                std::vector<std::string> ids;
                for (const auto& [known, node] : nodes_[kind]) ids.push_back(known);
                reporter.unknown(id.location, kind_name(kind), id.text, ids);
            } else if (!seen.insert(id.text).second) {
                reporter.error(id.location, in_quotes(id.text) + " is listed twice");
            } else if (const std::optional<Node>& node = found->second) {
                wired.push_back(*node);
            }
        }
        return wired;
    }

    [[nodiscard]] std::vector<Node> check_renderers(const Json& json, const Node& system,
                                                    const Reporter& reporter) const {
        const Json plain{.kind = Json::Kind::Object, .key_location = json.key_location};
        const Json* given = json.find("render");
        std::span<const Json> list(given == nullptr ? &plain : given, 1);
        if (list[0].is(Json::Kind::Array))
            list = fits_system(list[0], reporter.about("render")) ? list[0].items : list.first(0);
        std::vector<Node> renderers;
        for (size_t i = 0; i < list.size(); ++i) {
            const std::string id = list.size() == 1 ? "render" : fmt::format("render {}", i + 1);
            Node node{.id = id, .label = system.label + ", " + id, .salt = derive_salt(system.salt, std::to_string(i))};
            if (auto checked = check_typed_node(list[i], NodeKind::Renderer, std::move(node)))
                renderers.push_back(std::move(*checked));
        }
        return renderers;
    }

    const Json& document_;
    const Library& library_;
    Reporter reporter_;
    Definitions definitions_;
    std::map<NodeKind, std::map<std::string, std::optional<Node>>> nodes_;
    Effect effect_;
};

}  // namespace

Effect check_effect(const Json& document, const std::string& file, const Library& library, Diagnostics& diagnostics) {
    return EffectChecker(document, library, Reporter(file, diagnostics)).check();
}

}  // namespace rparticle
