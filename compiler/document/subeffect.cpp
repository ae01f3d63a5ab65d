#include "document/subeffect.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "rpfx/container.h"

namespace rparticle {
namespace {

using Form = Value::Form;

Value sum(Value a, Value b) {
    if (a.form == Form::Constant && b.form == Form::Constant && a.width == 1)
        return Value::scalar(a.constant[0] + b.constant[0]);
    return {.form = Form::Sum, .width = a.width, .parts = {std::move(a), std::move(b)}};
}

glm::dvec3 as_vector(const Numbers& numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

Numbers as_numbers(glm::vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

/// As euler_axes() in the shaders.
glm::dmat3 axes_of(const Anchor& anchor) {
    return glm::mat3_cast(glm::dquat(glm::radians(as_vector(anchor.rotation))));
}

Anchor within(const Anchor& outer, const Anchor& inner) {
    const glm::dmat3 axes = axes_of(outer) * axes_of(inner);
    const double level = std::hypot(axes[0].x, axes[0].y);
    // With Y at a right angle, X and Z turn about the same line.
    const glm::dvec3 angles(level < 1e-7 ? std::atan2(-axes[2].y, axes[1].y) : std::atan2(axes[1].z, axes[2].z),
                            std::atan2(-axes[0].z, level), level < 1e-7 ? 0 : std::atan2(axes[0].y, axes[0].x));
    const glm::dvec3 position =
        as_vector(outer.position) + axes_of(outer) * as_vector(inner.position) * double{outer.scale};
    return {outer.id + '/' + inner.id, as_numbers(position), as_numbers(glm::degrees(angles)),
            outer.scale * inner.scale};
}

Value within_range(Value value, const Parameter& parameter) {
    if (value.form == Form::Constant) {
        for (int i = 0; i < value.width; ++i)
            value.constant[i] = std::clamp(value.constant[i], parameter.lowest[i], parameter.highest[i]);
        return value;
    }
    const float lowest = parameter.lowest[0];
    const float highest = parameter.highest[0];
    const Interval reach = bounds(value, 0);
    if (parameter.width > 1 || !std::isfinite(highest - lowest) || (reach.lowest >= lowest && reach.highest <= highest))
        return value;
    // A ramp is flat outside its keys.
    return {.form = Form::Ramp, .keys = {{lowest, {lowest}}, {highest, {highest}}}, .parts = {std::move(value)}};
}

std::optional<Value> read_override(const Parameter& parameter, const Json& given, const Definitions& definitions,
                                   const Reporter& reporter) {
    const Json* source = given.find("param");
    if (source != nullptr && std::ranges::count(definitions.parameters, source->text, &Parameter::id) == 0) {
        reporter.error(source->location, "this effect has no parameter " + in_quotes(source->text) +
                                             " to hand on; add it to its own \"parameters\"");
        return std::nullopt;
    }
    PropertySpec spec;
    spec.type = parameter.width == 1   ? PropertyType::Float
                : parameter.width == 3 ? PropertyType::Vector
                                       : PropertyType::Color;
    const bool is_switch = given.is(Json::Kind::Bool) && parameter.type == ParameterType::Bool;
    const std::optional<CheckedValue> checked = check_value(is_switch ? Json::from_number(given.number) : given, spec,
                                                            NodeKind::Subeffect, 0, definitions, reporter);
    if (!checked) return std::nullopt;
    if (uses(checked->value, Form::Draw) || uses(checked->value, Form::Ramp)) {
        reporter.expected(given, R"(a constant, or a "param" of this effect)");
        return std::nullopt;
    }
    Value value = within_range(checked->value, parameter);
    if (checked->value.form == Form::Constant && value.constant != checked->value.constant)
        reporter.warning(given.location, "this is outside the parameter's range, and is clamped to it");
    return value;
}

/// What stands for each of the inner effect's parameters.
std::vector<Value> read_overrides(const std::vector<Parameter>& parameters, const Json* overrides,
                                  const Definitions& definitions, const Reporter& reporter) {
    std::vector<Value> values;
    std::vector<std::string> ids;
    for (const Parameter& parameter : parameters) {
        values.push_back({.width = parameter.width, .constant = parameter.initial});
        ids.push_back(parameter.id);
    }
    if (overrides == nullptr || !reporter.is_object(*overrides)) return values;
    for (const Json& given : overrides->items) {
        const size_t index = std::ranges::find(ids, given.key) - ids.begin();
        if (index == ids.size()) {
            reporter.unknown(given.key_location, "parameter", given.key, ids);
            continue;
        }
        if (std::optional<Value> value =
                read_override(parameters[index], given, definitions, reporter.about(given.key)))
            values[index] = std::move(*value);
    }
    return values;
}

/// Makes the inner effect's nodes those of the outer.
struct Adoption {
    const Node& entry;
    /// That of the entry's own anchor, which those of the inner effect follow.
    size_t home;
    float delay;
    std::optional<double> duration;
    std::vector<Value> parameters;

    void adopt(System& system) const {
        system.home = system.home ? home + 1 + *system.home : home;
        adopt(system.node, true);
        system.each_node([&](Node& node) { adopt(node, std::ranges::count(wired_kinds, node.type->kind) > 0); });
        for (Node& emitter : system.emitters) {
            if (!emitter.is_triggered && emitter.property("outro").choice == 0) schedule(emitter);
        }
    }

    void adopt(Node& node, bool has_id) const {
        if (has_id) node.id.insert(0, entry.id + '/');
        node.label.insert(0, entry.label + ", ");
        // What is found later on is reported in the outer file.
        node.location = entry.location;
        node.salt = salted(node.salt);
        for (Property& property : node.properties) adopt(property);
        for (Node& part : node.parts) adopt(part, false);
        for (Node& lender : node.lenders) adopt(lender, false);
    }

    void adopt(Property& property) const {
        const PropertySpec& spec = *property.spec;
        property.location = entry.location;
        adopt(property.value);
        // A parameter was clamped to the property's range as it played, which a constant in its place would escape.
        for (int i = 0; i < value_width(spec.type) && is_static(property.value); ++i) {
            const Interval reach = bounds(property.value, i);
            if (static_cast<float>(reach.lowest) < static_cast<float>(spec.lowest) ||
                static_cast<float>(reach.highest) > static_cast<float>(spec.highest))
                property.value = sum(property.value, {.form = Form::Ramp, .keys = {{}}, .parts = {Value()}});
        }
        for (std::vector<Property>& item : property.items) {
            for (Property& field : item) adopt(field);
        }
        for (Node& settings : property.settings) adopt(settings, false);
        if (property.text.empty()) return;
        if (spec.type == PropertyType::Id) property.text.insert(0, entry.id + '/');
        if (is_path(spec.type))
            property.text =
                (std::filesystem::path(entry.property("file").text).parent_path() / property.text).generic_string();
        if (spec.type != PropertyType::Anchor || property.text == "world") return;
        property.choice = property.text == "effect" ? home : home + 1 + property.choice;
        property.text = property.text == "effect" ? entry.id : entry.id + '/' + property.text;
    }

    void adopt(Value& value) const {
        for (Value& part : value.parts) adopt(part);
        if (value.form == Form::Draw) value.index = salted(value.index);
        if (value.form == Form::Time && delay > 0) {
            value = sum(value, Value::scalar(-delay));
        } else if (value.form == Form::Parameter) {
            value = parameters[value.index];
        }
    }

    void schedule(Node& emitter) const {
        const auto value = [&](std::string_view name) -> Value& {
            return find_property(emitter.properties, name).value;
        };
        // It stops when its own effect would have.
        const double left = std::max(duration.value_or(INFINITY) - bounds(value("delay"), 0).lowest, 0.0);
        if (left < bounds(value("duration"), 0).lowest) value("duration") = Value::scalar(static_cast<float>(left));
        value("delay") = sum(value("delay"), Value::scalar(delay));
    }

    /// So that two uses of one file differ.
    [[nodiscard]] uint32_t salted(uint32_t salt) const { return derive_salt(entry.salt, std::to_string(salt)); }
};

/// Why the outer effect has no room for it, if it has none.
std::string find_clash(const Effect& outer, const Effect& inner, const std::string& id) {
    const auto is_ours = [&](const std::string& other) { return other == id || other.starts_with(id + '/'); };
    if (lower_case(id) == "effect" || lower_case(id) == "world" ||
        std::ranges::any_of(outer.anchors, is_ours, &Anchor::id))
        return "its id is also that of its anchor, and another anchor has that name";
    if (std::ranges::any_of(outer.systems, [&](const System& system) { return system.node.id.starts_with(id + '/'); }))
        return fmt::format("its systems' ids start with {}, and so does that of another", in_quotes(id + '/'));
    if (outer.systems.size() + inner.systems.size() > max_systems)
        return fmt::format("with it there are more than {} systems", max_systems);
    if (outer.anchors.size() + inner.anchors.size() >= rpfx::max_anchors)
        return fmt::format("with it there are more than {} anchors and subeffects", rpfx::max_anchors);
    return "";
}

}  // namespace

void add_subeffect(Effect& outer, Effect inner, const Node& node, const Json* overrides, const Definitions& definitions,
                   const Reporter& reporter) {
    const auto constant = [&](const char* name) {
        const Property& property = node.property(name);
        if (property.value.form == Form::Constant) return property.value.constant;
        reporter.about(name).error(property.location, "this must be a constant");
        return Numbers{1};
    };
    const Anchor home{node.id, constant("position"), constant("rotation"), constant("scale")[0]};
    const Adoption adoption{node, outer.anchors.size(), constant("delay")[0], inner.duration,
                            read_overrides(inner.parameters, overrides, definitions, reporter.about("parameters"))};
    if (const std::string clash = find_clash(outer, inner, node.id); !clash.empty())
        return reporter.error(node.location, clash);
    outer.anchors.push_back(home);
    for (const Anchor& anchor : inner.anchors) outer.anchors.push_back(within(home, anchor));
    for (System& system : inner.systems) adoption.adopt(outer.systems.emplace_back(std::move(system)));
}

}  // namespace rparticle
