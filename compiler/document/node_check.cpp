#include "document/node_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "document/image_settings.h"

namespace rparticle {
namespace {

bool read_text(const Json& json, const Reporter& reporter, Property& property) {
    const PropertySpec& spec = *property.spec;
    const std::optional<std::string> text = reporter.text(json);
    if (!text) return false;
    if (text->empty() && (spec.is_required() || spec.type == PropertyType::Anchor)) {
        reporter.expected(json, is_path(spec.type) ? "a path" : "a name");
        return false;
    }
    property.text = *text;
    if (is_path(spec.type)) std::ranges::replace(property.text, '\\', '/');
    if (const std::string name = lower_case(*text);
        spec.type == PropertyType::Anchor && (name == "effect" || name == "world"))
        property.text = name;
    return true;
}

bool read_integer(const Json& json, const Reporter& reporter, Property& property) {
    const PropertySpec& spec = *property.spec;
    if (spec.type == PropertyType::Integer && spec.lowest < 0 && std::isfinite(spec.lowest)) {
        const std::optional<double> number =
            reporter.number(json, std::max(spec.lowest, -1e9), std::min(spec.highest, 1e9));
        if (number && *number != std::floor(*number)) reporter.expected(json, "a whole number");
        if (number) property.numbers = {*number};
        return number.has_value();
    }
    const auto whole = reporter.whole_number(json, static_cast<uint32_t>(std::clamp(spec.lowest, 0.0, 1e9)),
                                             static_cast<uint32_t>(std::clamp(spec.highest, 0.0, 1e9)));
    if (whole) property.numbers = {static_cast<double>(*whole)};
    return whole.has_value();
}

/// For the types that are baked, and so take only constants.
bool read_numbers(const Json& json, const Reporter& reporter, Property& property) {
    const PropertySpec& spec = *property.spec;
    if (spec.type == PropertyType::Integer || spec.type == PropertyType::Noise)
        return read_integer(json, reporter, property);
    if (!reporter.is_array(json)) return false;
    const bool of_points = spec.type != PropertyType::Numbers;
    std::vector<double> numbers;
    for (const Json& item : json.items) {
        if (of_points && (!item.is(Json::Kind::Array) || item.items.size() != 3)) {
            reporter.expected(item, "a point of three numbers");
            return false;
        }
        for (const Json& number : of_points ? std::span(item.items) : std::span(&item, 1)) {
            if (!reporter.number(number)) return false;
            numbers.push_back(number.number);
        }
    }
    if (numbers.empty() && (spec.is_required() || !spec.default_value.items.empty())) {
        reporter.expected(json, "at least one");
        return false;
    }
    property.numbers = std::move(numbers);
    return true;
}

class PropertyChecker {
public:
    PropertyChecker(NodeKind owner, const Definitions& definitions) : owner_(owner), definitions_(definitions) {}

    [[nodiscard]] std::vector<Property> read_all(const Json& object, const std::vector<PropertySpec>& specs,
                                                 std::vector<std::string> names, uint32_t salt,
                                                 const Reporter& reporter) const {
        std::vector<Property> properties;
        for (const PropertySpec& spec : specs) {
            names.push_back(spec.name);
            Property& property = properties.emplace_back(
                Property{.spec = &spec, .location = object.key_location, .sampling = spec.sampling});
            const Reporter about = reporter.about(spec.name);
            const Json* given = object.find(spec.name);
            if (given != nullptr) property.location = given->location;
            if (given == nullptr && spec.is_required())
                reporter.error(object.location, in_quotes(spec.name) + " is missing");
            if (given != nullptr && read(*given, object, derive_salt(salt, spec.name), about, property)) continue;
            if (!spec.default_value.is(Json::Kind::Null))
                read(spec.default_value, object, derive_salt(salt, spec.name), about.in_file(spec.file), property);
        }
        reporter.allow_only(object, names);
        return properties;
    }

private:
    bool read(const Json& json, const Json& owner, uint32_t salt, const Reporter& reporter, Property& property) const {
        const PropertySpec& spec = *property.spec;
        if (spec.type == PropertyType::Image) return read_image(json, owner, salt, reporter, property);
        if (spec.type == PropertyType::List) return read_list(json, salt, reporter, property);
        if (spec.type == PropertyType::Choice) {
            const std::optional<size_t> choice = reporter.choice(json, spec.choices);
            property.choice = choice.value_or(0);
            return choice.has_value();
        }
        if (spec.type == PropertyType::Bool) {
            const std::optional<bool> set = reporter.boolean(json);
            property.choice = set.value_or(false) ? 1 : 0;
            return set.has_value();
        }
        if (is_path(spec.type) || spec.type == PropertyType::Anchor || spec.type == PropertyType::Id ||
            spec.type == PropertyType::Name)
            return read_text(json, reporter, property);
        if (value_width(spec.type) == 0) return read_numbers(json, reporter, property);
        std::optional<CheckedValue> checked = check_value(json, spec, owner_, salt, definitions_, reporter);
        if (!checked) return false;
        if (spec.is_constant && checked->value.form != Value::Form::Constant) {
            reporter.error(json.location, "this is baked into its shape, so it must be a constant");
            return false;
        }
        property.value = std::move(checked->value);
        property.sampling = checked->sampling;
        return true;
    }

    bool read_image(const Json& json, const Json& owner, uint32_t salt, const Reporter& reporter,
                    Property& property) const {
        const Json* file = json.is(Json::Kind::Object) ? reporter.required(json, "file") : &json;
        const bool has_path = file != nullptr && read_text(*file, reporter, property);
        if (has_path) property.location = file->location;
        Node settings{
            .type = definitions_.image_type, .id = property.spec->name, .location = json.location, .salt = salt};
        settings.properties = PropertyChecker(NodeKind::Image, definitions_)
                                  .read_all(image_settings(json, *property.spec, owner), settings.type->properties,
                                            {"file"}, salt, reporter);
        check_image_settings(settings, reporter);
        if (!property.text.empty()) property.settings = {std::move(settings)};
        return has_path;
    }

    bool read_list(const Json& json, uint32_t salt, const Reporter& reporter, Property& property) const {
        if (!reporter.is_array(json)) return false;
        const PropertySpec& spec = *property.spec;
        const size_t most =
            spec.is_constant && std::isfinite(spec.highest) ? static_cast<size_t>(spec.highest) : max_list_items;
        if (json.items.size() > most) {
            reporter.expected(json, fmt::format("at most {} items", most));
            return false;
        }
        for (const Json& item : json.items) {
            const uint32_t item_salt = derive_salt(salt, std::to_string(property.items.size()));
            if (reporter.is_object(item)) property.items.push_back(read_all(item, spec.item, {}, item_salt, reporter));
        }
        return true;
    }

    NodeKind owner_;
    const Definitions& definitions_;
};

}  // namespace

const Property& find_property(const std::vector<Property>& properties, std::string_view name) {
    const auto found =
        std::ranges::find(properties, name, [](const Property& p) -> std::string_view { return p.spec->name; });
    if (found == properties.end()) throw std::logic_error(fmt::format("a base fragment lacks the property {}", name));
    return *found;
}

Property& find_property(std::vector<Property>& properties, std::string_view name) {
    return properties[&find_property(std::as_const(properties), name) - properties.data()];
}

bool is_on(const Property& property) {
    if (value_width(property.spec->type) == 0) return property.spec->type != PropertyType::Bool || property.choice != 0;
    const float off = property.spec->words.empty() ? 0 : static_cast<float>(property.spec->words[0].second);
    return property.value.form != Value::Form::Constant || property.value.constant[0] != off;
}

uint32_t salt_of_name(NodeKind kind, std::string_view name) {
    return derive_salt(derive_salt(0, kind_name(kind)), name);
}

const NodeType* check_type(const Json& json, NodeKind kind, FragmentSearch& fragments, const Reporter& reporter) {
    if (!reporter.is_object(json)) return nullptr;
    const Library& library = fragments.library();
    const Json* name = json.find("type");
    if (name == nullptr) {
        if (kind == NodeKind::Renderer)
            return fragments.load(kind, default_renderer) ? library.find(kind, default_renderer) : nullptr;
        reporter.error(json.key_location, R"("type" is missing)" + suggestion("", library.type_names(kind)));
        return nullptr;
    }
    if (!reporter.about("type").text(*name) || !fragments.load(kind, lower_case(name->text))) return nullptr;
    const NodeType* type = library.find(kind, lower_case(name->text));
    if (type == nullptr) reporter.unknown(name->location, "type", name->text, fragments.likely_names(kind));
    return type;
}

void check_node(const Json& json, std::vector<std::string> other_names, const Definitions& definitions,
                const Reporter& reporter, Node& node) {
    if (const Json* seed = json.find("seed")) {
        const bool is_text = seed->is(Json::Kind::String);
        node.salt = is_text ? salt_of_name(node.type->kind, seed->text)
                            : reporter.about("seed").whole_number(*seed, 0, ~0U).value_or(0);
    }
    other_names.insert(other_names.end(), {"enabled", "seed"});
    node.location = json.key_location;
    node.properties = PropertyChecker(node.type->kind, definitions)
                          .read_all(json, node.type->properties, std::move(other_names), node.salt, reporter);
    std::ranges::move(
        PropertyChecker(node.type->kind, definitions).read_all(Json::object(), node.type->hidden, {}, 0, reporter),
        std::back_inserter(node.properties));
    for (Property& property : node.properties) {
        for (Node& settings : property.settings) {
            settings.label = node.label + ", " + settings.id;
            settings.id = node.id + "." + settings.id;
        }
    }
}

}  // namespace rparticle
