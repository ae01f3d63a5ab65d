#include "model/values.h"

#include <algorithm>
#include <cmath>

#include "document/definition_check.h"
#include "model/graph_edits.h"

namespace rparticle::editor {
namespace {

using Doubles = std::vector<double>;

Doubles fitted(Doubles numbers, PropertyType type) {
    const auto width = static_cast<size_t>(value_width(type));
    if (!numbers.empty()) numbers.resize(width, numbers.size() == 3 && type == PropertyType::Color ? 1 : numbers[0]);
    return numbers;
}

template <class Combine>
Doubles combined(Doubles a, const Doubles& b, Combine combine) {
    if (a.size() != b.size()) return {};
    std::ranges::transform(a, b, a.begin(), combine);
    return a;
}

Doubles constant_numbers(const Json* json) {
    if (json != nullptr && json->is(Json::Kind::Bool)) return {json->number};
    Diagnostics ignored;
    const std::optional<Constant> constant =
        json == nullptr ? std::nullopt : check_constant(*json, Reporter("", ignored));
    return constant ? Doubles(constant->numbers.begin(), constant->numbers.begin() + constant->width) : Doubles();
}

Doubles parameter_numbers(const Json& root, const std::string& id) {
    const Json* json = find(root, {"parameters", id});
    if (json == nullptr) return {};
    Diagnostics ignored;
    const Parameter parameter = check_parameter(*json, Reporter("", ignored));
    return {parameter.initial.begin(), parameter.initial.begin() + parameter.width};
}

/// A ramp that fades in starts at nothing, so it is best known by its strongest key.
Doubles ramp_numbers(const Json& root, const std::string& id) {
    const auto strength = [](const Doubles& numbers) {
        return numbers.size() == 4 ? numbers[3] : std::abs(numbers[0]);
    };
    Doubles best;
    for (const Json& key : items_at(root, {"ramps", id, "keys"})) {
        Doubles numbers = constant_numbers(key.find("value"));
        if (!numbers.empty() && (best.empty() || strength(numbers) > strength(best))) best = std::move(numbers);
    }
    return best;
}

Doubles base_numbers(const Json& root, const Json& value, PropertyType type) {
    if (const Json* ramp = value.find("ramp")) return fitted(ramp_numbers(root, ramp->text), type);
    if (const Json* parameter = value.find("param")) return fitted(parameter_numbers(root, parameter->text), type);
    const Json* min = value.find("min");
    const Json* max = value.find("max");
    if (min == nullptr || max == nullptr) return {};
    return combined(typical_numbers(root, *min, type), typical_numbers(root, *max, type),
                    [](double a, double b) { return (a + b) / 2; });
}

/// One number if that will do.
Json shortest(Doubles numbers, PropertyType type) {
    if (takes_one_number(type) && std::ranges::min(numbers) == std::ranges::max(numbers)) numbers.resize(1);
    return numbers_json(numbers);
}

Json range_round(const Doubles& numbers, const PropertySpec& spec) {
    const double reach = spec.unit.starts_with("degrees") ? 180 : 1;
    const bool is_zero = std::ranges::all_of(numbers, [](double number) { return number == 0; });
    const auto end = [&](double side) {
        Doubles moved = numbers;
        for (size_t i = 0; i < std::min<size_t>(moved.size(), 3); ++i)
            moved[i] =
                std::clamp(moved[i] + side * (is_zero ? reach : 0.25 * std::abs(moved[i])), spec.lowest, spec.highest);
        return shortest(moved, spec.type);
    };
    Json range = Json::object({{"min", end(-1)}, {"max", end(1)}});
    if (spec.type == PropertyType::Vector) range.set("per_axis", Json::boolean(true));
    return range;
}

Json parameter_for(const Doubles& numbers, const PropertySpec& spec) {
    const Json initial = shortest(numbers, spec.type);
    if (initial.is(Json::Kind::Array) && numbers.size() > 2) {
        const char* type = spec.type == PropertyType::Direction ? "direction" : "position";
        return Json::object(
            {{"type", Json::string(spec.type == PropertyType::Color ? "color" : type)}, {"default", initial}});
    }
    const double reach = numbers[0] == 0 ? 1 : 2 * std::abs(numbers[0]);
    return Json::object({{"default", number_json(numbers[0])},
                         {"min", number_json(std::max(numbers[0] < 0 ? -reach : 0, spec.lowest))},
                         {"max", number_json(std::min(reach, spec.highest))}});
}

Json flat_ramp(const Json& value) {
    const auto key = [&](double t) { return Json::object({{"t", number_json(t)}, {"value", value}}); };
    return Json::object({{"keys", Json::array({key(0), key(1)})}});
}

Json reference_to(const Json& root, const NodeRef& source, const PropertySpec& spec, NodeKind owner) {
    Json value = Json::object({{source.section == Section::Ramps ? "ramp" : "param", Json::string(source.id)}});
    if (source.section != Section::Ramps || usual_clock(spec, owner) != "time") return value;
    // In what acts on each particle, artists mean a ramp over its life.
    if (owner == NodeKind::Field && spec.sampling == Sampling::Live && spec.name != "position" &&
        spec.name != "rotation") {
        value.set("over", Json::string("life"));
    } else if (root.find("duration") == nullptr) {
        value.set("period", number_json(2));
        value.set("repeat", Json::boolean(true));
    }
    return value;
}

}  // namespace

ValueForm form_of(const Json& value) {
    if (value.is(Json::Kind::Number)) return ValueForm::Constant;
    if (value.is(Json::Kind::String)) return value.text.starts_with('#') ? ValueForm::Constant : ValueForm::Word;
    if (value.is(Json::Kind::Array)) {
        const bool is_plain =
            std::ranges::all_of(value.items, [](const Json& item) { return item.is(Json::Kind::Number); });
        return is_plain ? ValueForm::Constant : ValueForm::Components;
    }
    if (value.find("ramp") != nullptr) return ValueForm::Ramp;
    if (value.find("param") != nullptr) return ValueForm::Parameter;
    return value.find("min") != nullptr || value.find("max") != nullptr ? ValueForm::Random : ValueForm::Other;
}

const Json& value_or_default(const Json& root, const Path& path, const PropertySpec& spec) {
    const Json* found = find(root, path);
    return found == nullptr ? spec.default_value : *found;
}

std::vector<double> typical_numbers(const Json& root, const Json& value, PropertyType type) {
    if (value.is(Json::Kind::Number)) return fitted({value.number}, type);
    if (value.is(Json::Kind::String)) return fitted(constant_numbers(&value), type);
    Doubles numbers;
    if (value.is(Json::Kind::Array)) {
        for (const Json& item : value.items) {
            const Doubles own = typical_numbers(root, item, PropertyType::Float);
            if (own.empty()) return {};
            numbers.push_back(own[0]);
        }
        return fitted(numbers, type);
    }
    numbers = base_numbers(root, value, type);
    if (const Json* scale = value.find("scale"))
        numbers = combined(numbers, typical_numbers(root, *scale, type), std::multiplies());
    if (const Json* offset = value.find("offset"))
        numbers = combined(numbers, typical_numbers(root, *offset, type), std::plus());
    return numbers;
}

int width_of(const Json& root, const NodeRef& node) {
    size_t width = 1;
    if (node.section == Section::Parameters) width = std::max(width, parameter_numbers(root, node.id).size());
    for (const Json& key : items_at(root, node.path() / "keys"))
        width = std::max(width, constant_numbers(key.find("value")).size());
    return static_cast<int>(width);
}

std::string usual_clock(const PropertySpec& spec, NodeKind owner) {
    const bool of_particle = owner == NodeKind::System || owner == NodeKind::Renderer || owner == NodeKind::Shading ||
                             owner == NodeKind::Image;
    if (!of_particle || spec.sampling != Sampling::Live) return "time";
    return spec.is_over_level ? "level" : "life";
}

std::optional<NodeRef> change_form(Json& root, const Path& path, const PropertySpec& spec, NodeKind owner,
                                   ValueForm form) {
    Doubles numbers = typical_numbers(root, value_or_default(root, path, spec), spec.type);
    if (numbers.empty()) numbers = typical_numbers(root, spec.default_value, spec.type);
    if (numbers.empty()) numbers = fitted({1}, spec.type);
    for (double& number : numbers) number = std::clamp(number, spec.lowest, spec.highest);
    if (form != ValueForm::Ramp && form != ValueForm::Parameter) {
        Json value = form == ValueForm::Random ? range_round(numbers, spec) : shortest(numbers, spec.type);
        if (form == ValueForm::Components && numbers.size() > 1) {
            value = numbers_json(numbers);
            value.items[0] = Json::object({{"min", value.items[0]}, {"max", value.items[0]}});
        }
        put(root, path, value);
        return std::nullopt;
    }
    const std::string name = (path.size() > 1 ? path[1] + "_" : "") + spec.name;
    NodeRef made = form == ValueForm::Ramp
                       ? add_node(root, {Section::Ramps, name}, flat_ramp(shortest(numbers, spec.type)))
                       : add_node(root, {Section::Parameters, spec.name}, parameter_for(numbers, spec));
    put(root, path, reference_to(root, made, spec, owner));
    return made;
}

void feed_value(Json& root, const Path& path, const PropertySpec& spec, NodeKind owner, const NodeRef& source) {
    const Json old = value_or_default(root, path, spec);
    Json value = reference_to(root, source, spec, owner);
    const char* key = source.section == Section::Ramps ? "ramp" : "param";
    if (old.find(key) != nullptr) {
        value = old;
        value.set(key, Json::string(source.id));
    } else if (source.section == Section::Ramps && ramp_numbers(root, source.id) == Doubles{1}) {
        // A ramp that peaks at 1 shapes the value that was there.
        const Doubles numbers = typical_numbers(root, old, spec.type);
        const auto all_are = [&](double same) {
            return std::ranges::all_of(numbers, [&](double n) { return n == same; });
        };
        if (!all_are(0) && !all_are(1) && old.find("sample") == nullptr) value.set("scale", old);
    }
    put(root, path, value);
}

}  // namespace rparticle::editor
