#include "model/wires.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "document/value_check.h"
#include "model/bodies.h"
#include "model/graph_edits.h"
#include "model/values.h"

namespace rparticle::editor {
namespace {

using Takes = Inlet::Takes;

constexpr std::array listed_sections = {Section::Emitters, Section::Fields, Section::Colliders, Section::Handlers};

void add_value_wires(const Json& value, const Path& path, Wire wire, std::vector<Wire>& wires) {
    for (size_t i = 0; i < value.items.size(); ++i) {
        const Json& item = value.items[i];
        if (item.items.empty() && item.key != "ramp" && item.key != "param") continue;
        wire.name = value.is(Json::Kind::Array) ? path / i : path / item.key;
        wire.from = {item.key == "ramp" ? Section::Ramps : Section::Parameters, item.text};
        item.is(Json::Kind::String) ? wires.push_back(wire) : add_value_wires(item, wire.name, wire, wires);
    }
}

/// For a member that is no property. Nothing says what those of a node of an unknown type are, but its ramps and
/// parameters can still be seen.
bool may_hold_values(const Part& part, const std::string& key) {
    if (part.kind == NodeKind::Subeffect && key == "parameters") return true;
    return part.properties.empty() &&
           std::ranges::none_of(inner_parts, [&](const auto& inner) { return key == std::get<1>(inner); });
}

Section named_section(const Inlet& inlet) {
    return inlet.takes == Takes::Anchor ? Section::Anchors : section_named_by(*inlet.spec);
}

/// Whether it is a part that is nothing without the node that it names.
bool lives_by_its_id(NodeKind kind) {
    return kind == NodeKind::Action || kind == NodeKind::Condition || kind == NodeKind::Transition;
}

void add_wires(const Json& root, const NodeRef& node, const Part& part, std::vector<Wire>& wires) {
    const Json* object = find(root, part.path);
    if (object == nullptr || !object->is(Json::Kind::Object)) return;
    for (const Json& member : object->items) {
        const auto found = std::ranges::find(part.properties, member.key, &PropertySpec::name);
        const PropertySpec* spec = found == part.properties.end() ? nullptr : &*found;
        const Path path = part.path / member.key;
        const auto add_name = [&](Section section, const Path& port, const PropertySpec* fed) {
            if (member.is(Json::Kind::String) && !member.text.empty())
                wires.push_back({{section, member.text}, node, port, path, fed, part.kind});
        };
        if (spec == nullptr ? may_hold_values(part, member.key) : value_width(spec->type) > 0)
            add_value_wires(member, path, {{}, node, path, {}, spec, part.kind}, wires);
        if (spec == nullptr) continue;
        if (spec->type == PropertyType::Anchor && find(root, {"anchors", member.text}) != nullptr)
            add_name(Section::Anchors, path, spec);
        if (spec->type != PropertyType::Id) continue;
        if (part.kind == NodeKind::Trigger && member.key == "system") {
            add_name(Section::Systems, node.path() / "trigger", nullptr);
        } else {
            add_name(section_named_by(*spec), path, spec);
        }
    }
}

void add_list_wires(const Json& root, const NodeRef& system, std::vector<Wire>& wires) {
    for (const Section section : listed_sections) {
        const Path list = system.path() / key_of(section);
        const Json* found = find(root, list);
        for (size_t i = 0; found != nullptr && found->is(Json::Kind::Array) && i < found->items.size(); ++i) {
            if (found->items[i].is(Json::Kind::String))
                wires.push_back({{section, found->items[i].text}, system, list, list / i});
        }
    }
}

/// What tells a part's properties from the node's own.
std::string prefix_of(const Part& part) {
    if (part.path.size() == 2) return "";
    if (part.type != nullptr && !part.type->name.empty()) return as_label(part.type->name) + ": ";
    const bool is_item = std::isdigit(static_cast<unsigned char>(part.path.back()[0])) != 0;
    if (!is_item) return as_label(part.path.back()) + ": ";
    return fmt::format("{} {}: ", as_label(part.path.rbegin()[1]), std::stoul(part.path.back()) + 1);
}

std::string with_article(Section section) {
    return (section == Section::Emitters || section == Section::Anchors ? "an " : "a ") + noun_of(section);
}

std::string what_it_takes(const Inlet& inlet) {
    if (inlet.takes == Takes::List) return inlet.path.back();
    if (inlet.takes == Takes::Trigger) return "a system, whose particles then fire this emitter";
    if (inlet.takes == Takes::Value) return "a ramp or a parameter";
    return with_article(named_section(inlet));
}

/// What a property takes by a wire, if anything.
std::optional<Takes> taken_by(const Part& part, const PropertySpec& spec) {
    if (spec.type == PropertyType::Anchor) return Takes::Anchor;
    if (spec.type == PropertyType::Id && (part.kind != NodeKind::Trigger || spec.name != "system")) return Takes::Node;
    return value_width(spec.type) > 0 && !spec.is_constant ? std::optional(Takes::Value) : std::nullopt;
}

/// Whether particles of the system can lead to births from the emitter, through systems that have no capacity.
bool breeds(const Json& root, const std::string& emitter, const std::string& system, std::set<std::string>& seen) {
    if (find(root, {"systems", system, "capacity"}) != nullptr || !seen.insert(system).second) return false;
    for (const Json& own : items_at(root, {"systems", system, "emitters"})) {
        if (own.text == emitter) return true;
        for (const Path& trigger : parts_at(root, {"emitters", own.text, "trigger"})) {
            if (breeds(root, emitter, text_at(root, trigger / "system"), seen)) return true;
        }
    }
    return false;
}

}  // namespace

std::string as_label(std::string_view name) {
    std::string label(name);
    std::ranges::replace(label, '_', ' ');
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') label[0] = static_cast<char>(label[0] - 'a' + 'A');
    return label;
}

std::vector<Wire> wires_of(const Json& root, const Catalog& catalog) {
    std::vector<Wire> wires;
    for (const NodeRef& node : nodes_of(root)) {
        if (node.section == Section::Systems) add_list_wires(root, node, wires);
        for (const Part& part : catalog.parts_of(root, node)) add_wires(root, node, part, wires);
    }
    return wires;
}

std::vector<Inlet> inlets_of(const Json& root, const Catalog& catalog, const NodeRef& node) {
    std::vector<Inlet> inlets;
    if (node.section == Section::Emitters) inlets.push_back({node.path() / "trigger", Takes::Trigger, "Trigger"});
    for (const Section section : listed_sections) {
        if (node.section == Section::Systems)
            inlets.push_back({node.path() / key_of(section), Takes::List, as_label(key_of(section))});
    }
    if (node.section == Section::Subeffects) return inlets;
    for (const Part& part : catalog.parts_of(root, node)) {
        const std::string prefix = prefix_of(part);
        for (const PropertySpec& spec : part.properties) {
            if (const std::optional<Takes> takes = taken_by(part, spec))
                inlets.push_back({part.path / spec.name, *takes, prefix + as_label(spec.name), &spec, part.kind});
        }
    }
    return inlets;
}

bool takes_section(const Inlet& inlet, Section section) {
    if (inlet.takes == Takes::List) return inlet.path.back() == key_of(section);
    if (inlet.takes == Takes::Trigger) return section == Section::Systems;
    if (inlet.takes == Takes::Value) return section == Section::Ramps || section == Section::Parameters;
    return section == named_section(inlet);
}

std::optional<std::string> refusal(const Json& root, const NodeRef& from, const Inlet& inlet) {
    if (!takes_section(inlet, from.section))
        return fmt::format("{} takes {}, and {} is {}.", in_quotes(inlet.label), what_it_takes(inlet),
                           in_quotes(from.id), with_article(from.section));
    const char* cycle = "These particles would breed without end. Give one of the systems a capacity first.";
    std::set<std::string> seen;
    if (inlet.takes == Takes::Trigger && breeds(root, inlet.path[1], from.id, seen)) return cycle;
    if (inlet.takes == Takes::List) {
        const std::span<const Json> list = items_at(root, inlet.path);
        if (std::ranges::count(list, from.id, &Json::text) > 0) return in_quotes(from.id) + " is wired there already.";
        if (list.size() >= max_wires) return fmt::format("A system takes {} {} at most.", max_wires, inlet.path.back());
        Json trial = root;
        connect(trial, from, inlet);
        for (const Path& trigger : parts_at(root, from.path() / "trigger")) {
            if (breeds(trial, from.id, text_at(root, trigger / "system"), seen)) return cycle;
        }
    }
    if (inlet.takes != Takes::Value) return std::nullopt;
    const int width = width_of(root, from);
    const bool fits = from.section == Section::Ramps ? widen({width}, inlet.spec->type).has_value()
                                                     : width == value_width(inlet.spec->type);
    if (width == 1 || fits) return std::nullopt;
    return fmt::format("{} takes {}, and {} gives {}.", in_quotes(inlet.label), describe_type(inlet.spec->type),
                       in_quotes(from.id), width == 4 ? "a colour" : fmt::format("{} numbers", width));
}

void suit_triggers(Json& root, const Path& emitter) {
    bool trails = false;
    for (const Path& trigger : parts_at(root, emitter / "trigger")) {
        const std::string event = lower_case(text_at(root, trigger / "on"));
        trails = trails || event == "life";
        if (event == "life") erase(root, trigger / "count");
        if (event == "collision") continue;
        for (const char* key : {"min_speed", "collider", "limit"}) erase(root, trigger / key);
        if (lower_case(text_at(root, trigger / "align")) == "normal") erase(root, trigger / "align");
    }
    for (const char* key : {"bursts", "outro"}) erase(root, emitter / key);
    for (const char* key : {"rate", "per_metre", "delay", "duration"}) {
        if (!trails) erase(root, emitter / key);
    }
    if (trails && find(root, emitter / "rate") == nullptr && find(root, emitter / "per_metre") == nullptr)
        put(root, emitter / "rate", number_json(60));
}

void connect(Json& root, const NodeRef& from, const Inlet& inlet) {
    const Json name = Json::string(from.id);
    if (inlet.takes == Takes::Value) {
        feed_value(root, inlet.path, *inlet.spec, inlet.owner, from);
    } else if (inlet.takes == Takes::Trigger) {
        const Json event = Json::string(likely_event(root, from.path()));
        add_part(root, inlet.path, Json::object({{"system", name}, {"on", event}, {"count", number_json(5)}}));
        suit_triggers(root, parent_of(inlet.path));
    } else if (inlet.takes == Takes::List) {
        const Json* list = find(root, inlet.path);
        (list != nullptr && list->is(Json::Kind::Array) ? *find(root, inlet.path)
                                                        : put(root, inlet.path, Json::array()))
            .items.push_back(name);
        if (from.section == Section::Emitters) suit_body(root, parent_of(inlet.path), from.path());
        if (from.section == Section::Fields) suit_goal(root, parent_of(inlet.path), from.path());
    } else {
        put(root, inlet.path, name);
    }
}

namespace {

/// For a value that loses its ramp or its parameter.
void make_constant(Json& root, const Wire& wire) {
    const Path owner = parent_of(wire.name);
    const Json* value = find(root, owner);
    if (value == nullptr) return;
    const bool is_whole = owner == wire.port && wire.spec != nullptr;
    const bool is_wide = wire.spec != nullptr && width_of(root, wire.from) > 1;
    std::vector<double> numbers =
        typical_numbers(root, *value, is_whole || is_wide ? wire.spec->type : PropertyType::Float);
    if (!numbers.empty() && wire.spec != nullptr && takes_one_number(wire.spec->type) &&
        std::ranges::min(numbers) == std::ranges::max(numbers))
        numbers.resize(1);
    for (double& number : numbers)
        number = is_whole ? std::clamp(number, wire.spec->lowest, wire.spec->highest) : number;
    if (owner.back() == "over" || (numbers.empty() && owner == wire.port)) {
        erase(root, owner);
    } else {
        put(root, owner, numbers.empty() ? number_json(1) : numbers_json(numbers));
    }
}

}  // namespace

void disconnect(Json& root, const Wire& wire) {
    const Path owner = parent_of(wire.name);
    const bool is_id = wire.spec != nullptr && wire.spec->type == PropertyType::Id;
    // A transition that had lost its condition would be taken at once.
    if (is_id && lives_by_its_id(wire.owner))
        return remove_part(root, wire.owner == NodeKind::Condition
                                     ? Path(owner.begin(), std::ranges::find(owner.begin() + 2, owner.end(), "when"))
                                     : owner);
    if (is_id || (wire.from.section != Section::Ramps && wire.from.section != Section::Parameters)) {
        erase(root, wire.from.section == Section::Systems && !is_id ? owner : wire.name);
        if (items_at(root, wire.port).empty()) erase(root, wire.port);
        return;
    }
    make_constant(root, wire);
}

void disconnect_all(Json& root, const Catalog& catalog, const std::function<bool(const Wire&)>& is_cut) {
    std::vector<Wire> wires = wires_of(root, catalog);
    for (auto left = std::ranges::count_if(wires, is_cut); left > 0; --left, wires = wires_of(root, catalog)) {
        if (const auto cut = std::ranges::find_if(wires, is_cut); cut != wires.end()) disconnect(root, *cut);
    }
}

}  // namespace rparticle::editor
