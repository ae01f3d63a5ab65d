#include "document/reference.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rparticle {
namespace {

/// Users' help stays in its cell.
std::string plain(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (std::string_view("\\|<`*[").find(c) != std::string_view::npos) escaped += '\\';
        escaped += c == '\n' || c == '\r' ? ' ' : c;
    }
    return escaped;
}

std::string one_line(const Json& json) {
    std::vector<std::string> items;
    std::ranges::transform(json.items, std::back_inserter(items), one_line);
    if (json.is(Json::Kind::Object)) {
        for (size_t i = 0; i < items.size(); ++i) items[i].insert(0, in_quotes(json.items[i].key) + ": ");
        return fmt::format("{{{}}}", fmt::join(items, ", "));
    }
    return json.is(Json::Kind::Array) ? fmt::format("[{}]", fmt::join(items, ", ")) : write_json(json);
}

std::string code(std::string text) {
    std::erase_if(text, [](char c) { return c == '\n' || c == '`' || c == '|'; });
    return "`" + text + "`";
}

std::string takes(const PropertySpec& spec) {
    static const std::map<PropertyType, std::string> names = {{PropertyType::Float, "number"},
                                                              {PropertyType::Vector, "vector"},
                                                              {PropertyType::Direction, "direction"},
                                                              {PropertyType::Color, "colour"},
                                                              {PropertyType::Size, "1 to 3 numbers"},
                                                              {PropertyType::Area, "1 or 2 numbers"},
                                                              {PropertyType::Bool, "true or false"},
                                                              {PropertyType::Anchor, "anchor"},
                                                              {PropertyType::Id, "id"},
                                                              {PropertyType::Name, "name"},
                                                              {PropertyType::Integer, "whole number"},
                                                              {PropertyType::Noise, "whole number"},
                                                              {PropertyType::Numbers, "list of numbers"},
                                                              {PropertyType::Points, "list of points"},
                                                              {PropertyType::Curve, "list of points"}};
    if (spec.type == PropertyType::Choice) return fmt::format("`{}`", fmt::join(spec.choices, "`, `"));
    if (spec.type == PropertyType::List) return "list";
    if (spec.type == PropertyType::Image) return "[image](#images)";
    std::string text = is_path(spec.type) ? "path" : names.at(spec.type);
    if (std::isfinite(spec.lowest)) text += fmt::format(" from {}", spec.lowest);
    if (std::isfinite(spec.highest)) text += fmt::format(" to {}", spec.highest);
    if (spec.is_constant && value_width(spec.type) > 0) text += ", constant";
    if (!spec.unit.empty()) text += " (" + plain(spec.unit) + ")";
    for (const auto& [word, number] : spec.words) text += ", or " + code(one_line(Json::string(word)));
    return text;
}

std::string rows(const PropertySpec& spec, const std::string& owner = "") {
    std::string given = spec.is_required() ? "required" : "none";
    if (!spec.default_value.is(Json::Kind::Null)) given = code(one_line(spec.default_value));
    if (spec.type == PropertyType::List && !spec.default_value.items.empty() && spec.is_constant)
        given = fmt::format("{} of them", spec.default_value.items.size());
    std::string text =
        fmt::format("| `{}{}` | {} | {} | {} |\n", owner, spec.name, takes(spec), given, plain(spec.help));
    for (const PropertySpec& field : spec.item) text += rows(field, spec.name + "[].");
    return text;
}

/// Leaves out what `common` has too, unless its default differs.
std::string property_table(const NodeType& type, const std::vector<PropertySpec>& common) {
    std::string text;
    for (const PropertySpec& spec : type.properties) {
        const auto same = [&](const PropertySpec& other) { return rows(other) == rows(spec); };
        if (std::ranges::none_of(common, same)) text += rows(spec);
    }
    return text.empty() ? "" : "\n| Property | Takes | Default | Meaning |\n| --- | --- | --- | --- |\n" + text;
}

std::string attribute_table(const NodeType& type) {
    std::string text = "\n| Attribute | In GLSL | Meaning |\n| --- | --- | --- |\n";
    for (const AttributeSpec& spec : type.attributes)
        text += fmt::format("| `{}` | `{}` | {} |\n", spec.name, spec.glsl_type(), plain(spec.help));
    return text;
}

std::string kind_section(const Library& library, NodeKind kind) {
    const NodeType& base = library.base(kind_name(kind));
    std::string title = section_name(kind);
    title[0] = static_cast<char>(title[0] - 'a' + 'A');
    std::string text = "\n## " + title + "\n";
    if (!base.properties.empty()) text += "\nEvery " + kind_name(kind) + " has these.\n" + property_table(base, {});
    for (const std::string& name : library.type_names(kind)) {
        const NodeType& type = *library.find(kind, name);
        text += fmt::format("\n### {} {}\n\n{}\n{}", code(name), kind_name(kind), plain(type.help),
                            property_table(type, base.properties));
    }
    return text;
}

}  // namespace

std::string make_reference(const Library& library) {
    const NodeType& system = library.base("system");
    std::string text = fmt::format(R"(# Nodes

`rparticle reference` writes this page from the fragments' headers. Each number, vector, direction and colour can be any
[value](effects.md#values); whole numbers and lists of numbers or points are constants.

## Systems

{}
{}
A [fragment](fragments.md) finds these in each particle. Only those that the effect needs are stored.
{})",
                                   plain(system.help), property_table(system, {}), attribute_table(system));
    const auto section = [&](const char* title, const char* name, const std::vector<PropertySpec>& common = {}) {
        const NodeType& type = library.base(name);
        text += fmt::format("\n## {}\n\n{}\n{}", title, plain(type.help), property_table(type, common));
    };
    for (const NodeKind kind : typed_kinds) {
        if (kind == NodeKind::Condition) {
            section("Terrains", "terrain", library.base("renderer").properties);
            section("Waters", "water", library.base("renderer").properties);
            section("States", "state");
            section("Transitions", "transition");
        }
        text += kind_section(library, kind);
        if (kind == NodeKind::Emitter) section("Triggers", "trigger");
    }
    section("Subeffects", "subeffect");
    section("Images", "image");
    return text;
}

}  // namespace rparticle
