#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include "document/body_check.h"
#include "document/definition_check.h"
#include "document/files.h"
#include "document/image_settings.h"
#include "document/land_check.h"
#include "document/link_check.h"
#include "document/node_check.h"
#include "document/script_check.h"
#include "document/subeffect.h"
#include "rpfx/binding.h"
#include "rpfx/container.h"
#include "rpfx/script.h"

namespace rparticle {
namespace {

void check_falloff(const Node& field, const Reporter& reporter) {
    const Property& falloff = field.property("falloff");
    const bool is_endless =
        bounds(field.property("max_distance").value, 0).lowest >= static_cast<float>(Reporter::max_magnitude);
    if (is_endless && (falloff.is("linear") || falloff.is("smooth")))
        reporter.warning(falloff.location, R"(this "falloff" does nothing without a "max_distance")");
}

/// Nodes that are written inside another.
struct PartList {
    const char* key;
    /// Of one, in messages.
    const char* name;
    NodeKind kind;
    size_t limit;
};

std::vector<PartList> part_lists(const NodeType& type) {
    if (type.kind == NodeKind::Emitter) return {{"trigger", "trigger", NodeKind::Trigger, max_triggers}};
    if (type.kind == NodeKind::Renderer && !type.lights)
        return {{"shading", "shading", NodeKind::Shading, max_shading_steps}};
    if (type.kind == NodeKind::Transition) return {{"when", "condition", NodeKind::Condition, max_conditions}};
    if (type.kind != NodeKind::State) return {};
    return {{"actions", "action", NodeKind::Action, max_state_parts},
            {"transitions", "transition", NodeKind::Transition, max_state_parts}};
}

/// What the effects of one build share.
struct Family {
    FragmentSearch& fragments;
    Diagnostics& diagnostics;
    /// Those that are being checked, the outermost first.
    std::vector<std::filesystem::path> open;
    size_t subeffects = 0;
};

class EffectChecker {
public:
    EffectChecker(const Json& document, const std::string& file, Family& family)
        : document_(document),
          family_(family),
          fragments_(family.fragments),
          file_(file),
          reporter_(file, family.diagnostics) {}

    /// All but the links between systems, which are made once they are all in one effect.
    Effect check() {
        if (!reporter_.is_object(document_) || !check_version()) return {};
        reporter_.allow_only(document_, {"rparticle", "name",      "seed",      "step",       "duration", "loop",
                                         "intro",     "prewarm",   "fragments", "parameters", "anchors",  "emitters",
                                         "fields",    "colliders", "handlers",  "ramps",      "systems",  "subeffects",
                                         "terrains",  "waters",    "states",    "view",       "editor",   "$schema"});
        definitions_.image_type = &fragments_.library().base("image");
        check_settings();
        if (const Json* view = document_.find("view")) effect_.view = check_view(*view, reporter_.about("view"));
        check_fragment_folders();
        for (const Json& json : section("anchors", rpfx::max_anchors))
            effect_.anchors.push_back(check_anchor(json, reporter_.about("anchor " + in_quotes(json.key))));
        declared_anchors_ = effect_.anchors.size();
        for (const Json& json : section("parameters", rpfx::max_parameters)) {
            definitions_.parameters.push_back(
                check_parameter(json, reporter_.about("parameter " + in_quotes(json.key))));
        }
        std::ranges::sort(definitions_.parameters, {}, &Parameter::id);
        effect_.parameters = definitions_.parameters;
        for (const Json& json : section("ramps", max_section_entries)) {
            definitions_.ramps[json.key] = check_ramp(json, reporter_.about("ramp " + in_quotes(json.key)));
        }
        for (const char* name : {"terrain", "water"}) {
            for (const Json& json : section(name + std::string("s"), max_lands)) check_land(json, name);
        }
        for (const NodeKind kind : wired_kinds) {
            for (const Json& json : section(section_name(kind), max_section_entries)) {
                nodes_[kind][json.key] = check_typed_node(json, kind, named(kind, json.key));
            }
        }
        for (const Json& json : section("systems", max_systems)) check_system(json);
        for (const Json& json : section("subeffects", rpfx::max_anchors)) check_subeffect(json);
        add_land_systems();
        check_states();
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
        if (const Json* seed = document_.find("seed"))
            effect_.seed = reporter_.about("seed").whole_number(*seed, 0, ~0U).value_or(0);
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
        if (const Json* intro = document_.find("intro")) {
            const double most = effect_.loop ? effect_.duration.value_or(0) - effect_.step : Reporter::max_magnitude;
            const double seconds = reporter_.about("intro").number(*intro, 0, most).value_or(0);
            if (!effect_.loop && seconds > 0)
                reporter_.warning(intro->location, R"("intro" does nothing without a "loop")");
            effect_.intro = effect_.loop ? seconds : 0;
        }
        if (const Json* prewarm = document_.find("prewarm")) {
            const double seconds =
                reporter_.about("prewarm").number(*prewarm, 0, rpfx::max_prewarm_steps * effect_.step).value_or(0);
            effect_.prewarm_steps = static_cast<uint32_t>(std::lround(seconds / effect_.step));
        }
    }

    void check_fragment_folders() {
        const Json* list = document_.find("fragments");
        const Reporter reporter = reporter_.about("fragments");
        if (list == nullptr || !reporter.is_array(*list) || !fits(*list, max_wires, reporter)) return;
        std::vector<std::filesystem::path> folders;
        for (const Json& item : list->items) {
            std::string path = reporter.text(item).value_or(".");
            std::ranges::replace(path, '\\', '/');
            std::error_code ignored;
            if (!is_directory(folders.emplace_back(file_.parent_path() / path), ignored))
                reporter.error(item.location, "there is no folder " + in_quotes(path));
        }
        fragments_.insert_folders(folders);
    }

    /// The ids of a section, whether or not what they name is sound or switched on.
    [[nodiscard]] std::vector<std::string> ids_in(const char* name) const {
        std::vector<std::string> ids;
        if (const Json* json = document_.find(name))
            std::ranges::transform(json->items, std::back_inserter(ids), &Json::key);
        return ids;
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
        const bool is_trigger = kind == NodeKind::Trigger;
        const bool is_typed = node.type == nullptr && std::ranges::count(typed_kinds, kind) > 0;
        if (!reporter.is_object(json)) return std::nullopt;
        if (node.type == nullptr)
            node.type =
                is_typed ? check_type(json, kind, fragments_, reporter) : &fragments_.library().base(kind_name(kind));
        if (node.type == nullptr) return std::nullopt;
        std::vector<std::string> other_names;
        if (is_typed) other_names.emplace_back("type");
        for (const PartList& list : part_lists(*node.type)) other_names.emplace_back(list.key);
        check_node(json, other_names, definitions_, reporter, node);
        for (const PartList& list : part_lists(*node.type)) {
            const Json* given = json.find(list.key);
            if (given == nullptr) continue;
            std::ranges::move(check_parts(*given, list.kind, list.name, list.limit, node),
                              std::back_inserter(node.parts));
            node.is_triggered = kind == NodeKind::Emitter && (!given->is(Json::Kind::Array) || !given->items.empty());
        }
        if (!node.type->borrows.empty() && !borrow(node, lands_, reporter)) return std::nullopt;
        if (node.type->strips) check_strip_images(node, reporter);
        if (kind == NodeKind::Field) check_falloff(node, reporter);
        if (node.type->body == Body::Rig) check_rig(node, reporter);
        if (kind == NodeKind::Emitter) check_schedule(node, json, reporter);
        if (is_trigger && !check_trigger(node, json, ids_in("systems"), ids_in("colliders"), reporter))
            return std::nullopt;
        return reporter.flag(json, "enabled", true) ? std::optional(std::move(node)) : std::nullopt;
    }

    /// The nodes that are written inside another: one, or a list.
    [[nodiscard]] std::vector<Node> check_parts(const Json& json, NodeKind kind, const std::string& name, size_t limit,
                                                const Node& owner) const {
        std::span<const Json> list(&json, 1);
        if (json.is(Json::Kind::Array))
            list = fits(json, limit, reporter_.about(owner.label).about(name)) ? json.items : list.first(0);
        std::vector<Node> parts;
        for (size_t i = 0; i < list.size(); ++i) {
            const std::string id = list.size() == 1 ? name : fmt::format("{} {}", name, i + 1);
            Node node{.id = id, .label = owner.label + ", " + id, .salt = derive_salt(owner.salt, std::to_string(i))};
            if (auto checked = check_typed_node(list[i], kind, std::move(node))) parts.push_back(std::move(*checked));
        }
        return parts;
    }

    void check_system(const Json& json) {
        System system{.node = named(NodeKind::System, json.key)};
        const Reporter reporter = reporter_.about(system.node.label);
        if (!reporter.is_object(json)) return;
        system.node.type = &fragments_.library().base("system");
        check_node(json, {"emitters", "fields", "colliders", "handlers", "capacity", "solver", "render"}, definitions_,
                   reporter, system.node);
        if (const Json* capacity = json.find("capacity")) {
            system.capacity = reporter.about("capacity").whole_number(*capacity, 0, rpfx::max_capacity).value_or(0);
        }
        system.emitters = check_wires(json, NodeKind::Emitter, reporter);
        system.fields = check_wires(json, NodeKind::Field, reporter);
        system.colliders = check_wires(json, NodeKind::Collider, reporter);
        system.handlers = check_wires(json, NodeKind::Handler, reporter);
        const Json plain{.kind = Json::Kind::Object, .key_location = json.key_location};
        const Json* render = json.find("render");
        system.renderers =
            check_parts(render == nullptr ? plain : *render, NodeKind::Renderer, "render", max_wires, system.node);
        check_solver(json, system);
        if (!reporter.flag(json, "enabled", true)) return;
        check_bodies(system, ids_in("emitters"), reporter_);
        for (const Node& field : system.fields) {
            if (watches(field)) check_watched(field, ids_in("systems"), reporter_.about(field.label));
        }
        AttributeTypes attributes;
        adopt(system.node, attributes);
        system.each_node([&](Node& node) { adopt(node, attributes); });
        const auto lights =
            std::ranges::stable_partition(system.renderers, [](const Node& node) { return !node.type->lights; });
        std::ranges::move(lights, std::back_inserter(system.handlers));
        system.renderers.erase(lights.begin(), lights.end());
        effect_.systems.push_back(std::move(system));
    }

    /// One that has bodies or goals, and no solver, gets the solver that they need.
    void check_solver(const Json& json, System& system) const {
        const Json* given = json.find("solver");
        if (given != nullptr) system.solvers = check_parts(*given, NodeKind::Solver, "solver", 1, system.node);
        const std::vector<const Node*> needy = nodes_that_need_solver(system);
        if (!system.solvers.empty() || needy.empty()) return;
        Json implied = Json::object({{"type", Json::string(needy[0]->type->solver)}});
        implied.key_location = json.key_location;
        system.solvers = check_parts(implied, NodeKind::Solver, "solver", 1, system.node);
    }

    void check_land(const Json& json, const std::string& name) {
        const Node node{.type = &fragments_.library().base(name),
                        .id = json.key,
                        .label = name + " " + in_quotes(json.key),
                        .salt = salt_of_name(NodeKind::Renderer, json.key)};
        lands_[name][json.key] = check_typed_node(with_usual_shading(json, *node.type), NodeKind::Renderer, node);
    }

    /// They come last, so that they change no other system's index.
    void add_land_systems() {
        std::vector<std::string> taken = ids_in("systems");
        for (const auto& [name, lands] : lands_) {
            for (const auto& [id, land] : lands) {
                if (!land || land->property("drawn").choice == 0) continue;
                const Reporter reporter = reporter_.about(land->label);
                if (std::ranges::count(taken, id) > 0)
                    reporter.error(
                        land->location,
                        "it is drawn by a system of this name, so no system, terrain or water can have the same");
                if (effect_.systems.size() == max_systems)
                    reporter.error(land->location, fmt::format("with it there are more than {} systems", max_systems));
                taken.push_back(id);
                System& system = effect_.systems.emplace_back(system_that_draws(*land, fragments_.library()));
                AttributeTypes attributes;
                adopt(system.renderers[0], attributes);
            }
        }
    }

    void check_states() {
        Script script;
        for (const Json& json : section("states", rpfx::max_script_states)) {
            std::optional<Node> state = check_typed_node(json, NodeKind::State, named(NodeKind::State, json.key));
            if (state) script.states.push_back(std::move(*state));
        }
        if (script.states.empty()) return;
        if (!family_.open.empty())
            return reporter_.error(script.states[0].location,
                                   "a subeffect cannot have states; move them to the effect that holds it");
        AttributeTypes attributes;
        for (Node& state : script.states) adopt(state, attributes);
        script.host = {.type = &fragments_.library().base("system"), .id = "script", .label = "script"};
        check_node(Json::object(), {}, definitions_, reporter_, script.host);
        effect_.script = std::move(script);
        check_script(effect_, {ids_in("states"), ids_in("emitters"), ids_in("subeffects"), ids_in("systems")},
                     fragments_.library(), reporter_);
    }

    void check_subeffect(const Json& json) {
        Node node = named(NodeKind::Subeffect, json.key);
        const Reporter reporter = reporter_.about(node.label);
        if (!reporter.is_object(json)) return;
        node.type = &fragments_.library().base("subeffect");
        const size_t earlier_errors = family_.diagnostics.error_count();
        check_node(json, {"parameters"}, definitions_, reporter, node);
        const Property& file = node.property("file");
        if (file.text.empty() || !reporter.flag(json, "enabled", true)) return;
        const std::filesystem::path path = effect_.subeffect_files.emplace_back(file_.parent_path() / file.text);
        std::string problem;
        std::optional<Effect> inner = check_inner(path, problem);
        if (inner) std::ranges::copy(inner->subeffect_files, std::back_inserter(effect_.subeffect_files));
        if (!problem.empty()) {
            reporter.about("file").error(file.location,
                                         fmt::format("cannot use {}: {}{}", in_quotes(file.text), problem,
                                                     letter_case_hint(file_.parent_path(), file.text)));
        } else if (inner && family_.diagnostics.error_count() == earlier_errors) {
            add_subeffect(effect_, std::move(*inner), node, json.find("parameters"), definitions_, reporter);
        }
    }

    std::optional<Effect> check_inner(const std::filesystem::path& path, std::string& problem) {
        std::error_code ignored;
        const auto is_same = [&](const std::filesystem::path& other) { return equivalent(path, other, ignored); };
        family_.open.push_back(file_);
        if (std::ranges::any_of(family_.open, is_same)) problem = "an effect cannot be within itself";
        if (family_.open.size() > max_subeffect_depth)
            problem = fmt::format("subeffects nest {} deep at most", max_subeffect_depth);
        if (++family_.subeffects > rpfx::max_anchors)
            problem = fmt::format("an effect has {} subeffects at most, at all depths", rpfx::max_anchors);
        std::optional<Effect> inner;
        const size_t earlier_errors = family_.diagnostics.error_count();
        const std::optional<std::string> bytes =
            problem.empty() ? read_file(path, max_document_bytes, problem) : std::nullopt;
        if (const std::optional<Json> document =
                bytes ? read_json(*bytes, path.string(), family_.diagnostics) : std::nullopt) {
            fragments_.insert_folders({path.parent_path()});
            inner = EffectChecker(*document, path.string(), family_).check();
        }
        if (family_.diagnostics.error_count() > earlier_errors) problem = "it has errors";
        family_.open.pop_back();
        return inner;
    }

    using AttributeTypes = std::map<std::string, std::pair<std::string, std::string>>;

    /// Checks that a node's attributes agree with the others' of its system, and finds its anchors.
    void adopt(Node& node, AttributeTypes& attributes) {
        const Reporter reporter = reporter_.about(node.label);
        for (const AttributeSpec& attribute : node.type->attributes) {
            if (attribute.name.starts_with(own_attribute_prefix)) continue;
            const auto& [type, owner] =
                attributes.try_emplace(attribute.name, attribute.glsl_type(), node.label).first->second;
            if (type != attribute.glsl_type())
                reporter.error(node.location,
                               fmt::format("its attribute {} is a {}, but that of {} is a {}",
                                           in_quotes(attribute.name), attribute.glsl_type(), owner, type));
        }
        for (Property& property : node.properties) {
            if (property.spec->type == PropertyType::Anchor) find_anchor(property, reporter);
        }
        for (Node& part : node.parts) adopt(part, attributes);
    }

    void find_anchor(Property& property, const Reporter& reporter) {
        if (property.text.empty() || property.text == "effect" || property.text == "world") return;
        std::vector<Anchor>& anchors = effect_.anchors;
        property.choice = std::ranges::find(anchors, property.text, &Anchor::id) - anchors.begin();
        if (property.choice < anchors.size()) return;
        std::vector<std::string> known = {"effect", "world"};
        for (size_t i = 0; i < declared_anchors_; ++i) known.push_back(anchors[i].id);
        reporter.warning(
            property.location,
            fmt::format(R"(anchor {} is not in "anchors", and stays at the effect until the game moves it{})",
                        in_quotes(property.text), suggestion(property.text, known)));
        anchors.push_back({property.text});
        if (anchors.size() == rpfx::max_anchors + 1)
            reporter.error(property.location, fmt::format("an effect has {} anchors at most", rpfx::max_anchors));
    }

    static bool fits(const Json& list, size_t limit, const Reporter& reporter) {
        if (list.items.size() > limit) reporter.expected(list, fmt::format("at most {}", limit));
        return list.items.size() <= limit;
    }

    std::vector<Node> check_wires(const Json& system, NodeKind kind, const Reporter& outer) {
        const Json* list = system.find(section_name(kind));
        const Reporter reporter = outer.about(section_name(kind));
        if (list == nullptr || !reporter.is_array(*list) || !fits(*list, max_wires, reporter)) return {};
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

    const Json& document_;
    Family& family_;
    FragmentSearch& fragments_;
    std::filesystem::path file_;
    Reporter reporter_;
    Definitions definitions_;
    std::map<NodeKind, std::map<std::string, std::optional<Node>>> nodes_;
    Lands lands_;
    size_t declared_anchors_ = 0;
    Effect effect_;
};

}  // namespace

uint32_t parameter_word(const Effect& effect, size_t parameter) {
    uint32_t word = rpfx::words_of<rpfx::InstanceHeader>;
    for (size_t i = 0; i < parameter; ++i) word += effect.parameters[i].width;
    return word;
}

uint32_t anchor_word(const Effect& effect, size_t anchor) {
    return parameter_word(effect, effect.parameters.size()) +
           static_cast<uint32_t>(anchor) * 2 * rpfx::words_of<rpfx::Pose>;
}

Effect check_effect(const Json& document, const std::string& file, FragmentSearch& fragments,
                    Diagnostics& diagnostics) {
    Family family{fragments, diagnostics};
    Effect effect = EffectChecker(document, file, family).check();
    link_systems(effect, fragments.library(), Reporter(file, diagnostics));
    return effect;
}

}  // namespace rparticle
