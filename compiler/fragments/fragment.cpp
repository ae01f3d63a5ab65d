#include "fragments/fragment.h"

#include <fmt/core.h>

#include <algorithm>

#include "document/reporter.h"
#include "document/text.h"

namespace rparticle {
namespace {

constexpr std::string_view header_start = "/* rparticle fragment ";
constexpr std::string_view header_version = "1";

const std::vector<std::string>& kind_names() {
    static const std::vector<std::string> names = {"system",   "emitter", "field",      "collider",  "handler",
                                                   "renderer", "shading", "trigger",    "image",     "subeffect",
                                                   "solver",   "state",   "transition", "condition", "action"};
    return names;
}

/// Names from a header are pasted into GLSL.
void check_identifier(const std::string& name, Location location, const Reporter& reporter, bool stands_alone = true) {
    static const Names keywords = {
        "active",   "asm",       "attribute", "bool",      "break",    "buffer",   "case",      "cast",     "centroid",
        "class",    "coherent",  "common",    "const",     "continue", "default",  "discard",   "do",       "double",
        "else",     "enum",      "extern",    "external",  "false",    "filter",   "fixed",     "flat",     "float",
        "for",      "goto",      "half",      "highp",     "if",       "in",       "inline",    "inout",    "input",
        "int",      "interface", "invariant", "layout",    "length",   "long",     "lowp",      "mediump",  "namespace",
        "noinline", "out",       "output",    "partition", "patch",    "precise",  "precision", "public",   "readonly",
        "resource", "restrict",  "return",    "sample",    "sampler",  "shared",   "short",     "sizeof",   "smooth",
        "static",   "struct",    "switch",    "template",  "this",     "true",     "typedef",   "uint",     "uniform",
        "union",    "unsigned",  "using",     "varying",   "void",     "volatile", "while",     "writeonly"};
    if (stands_alone && keywords.contains(name))
        reporter.error(location, in_quotes(name) + " is a word that GLSL keeps for itself");
    if (name.empty() || name[0] < 'a' ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
        reporter.error(location, in_quotes(name) + " is not a snake_case name");
    }
}

std::string optional_text(const Json& object, const char* name, const Reporter& reporter) {
    const Json* found = object.find(name);
    return found == nullptr ? "" : reporter.about(name).text(*found).value_or("");
}

const std::vector<Json>& optional_items(const Json& object, const char* name, Json::Kind kind,
                                        const Reporter& reporter) {
    static const std::vector<Json> none;
    const Json* found = object.find(name);
    if (found == nullptr) return none;
    const bool fits =
        kind == Json::Kind::Object ? reporter.about(name).is_object(*found) : reporter.about(name).is_array(*found);
    return fits ? found->items : none;
}

template <class Enum>
void read_choice(const Json* json, const std::vector<std::string>& names, const Reporter& reporter, Enum& value) {
    if (json != nullptr) value = static_cast<Enum>(reporter.choice(*json, names).value_or(0));
}

PropertySpec read_property(const Json& json, const std::string& file, const Reporter& outer,
                           bool is_in_constant = false) {
    const Reporter reporter = outer.about("property " + in_quotes(json.key));
    PropertySpec spec{.name = json.key, .file = file};
    check_identifier(json.key, json.key_location, outer);
    if (!reporter.is_object(json)) return spec;
    reporter.allow_only(json, {"type", "unit", "default", "min", "max", "sampled", "choices", "words", "item", "help",
                               "fixed", "over", "required", "settings", "baked", "enables"});
    read_choice(reporter.required(json, "type"),
                {"float",       "vector",     "direction", "color",        "size",      "area",        "choice",
                 "image",       "cube",       "list",      "bool",         "anchor",    "id",          "name",
                 "effect",      "sound",      "integer",   "noise",        "numbers",   "points",      "curve",
                 "density_map", "height_map", "color_map", "mesh_surface", "mesh_tree", "vector_grid", "model"},
                reporter, spec.type);
    read_choice(json.find("sampled"), {"live", "birth", "instance", "step"}, reporter, spec.sampling);
    spec.is_fixed = reporter.flag(json, "fixed", false);
    spec.is_constant = reporter.flag(json, "baked", is_in_constant);
    spec.enables = optional_text(json, "enables", reporter);
    spec.needs_image = reporter.flag(json, "required", false);
    spec.settings.items = optional_items(json, "settings", Json::Kind::Object, reporter);
    if (const Json* over = json.find("over")) spec.is_over_level = reporter.choice(*over, {"level"}).has_value();
    spec.unit = optional_text(json, "unit", reporter);
    spec.help = optional_text(json, "help", reporter);
    if (const Json* given = json.find("default")) spec.default_value = *given;
    if (json.key.starts_with(own_attribute_prefix))
        reporter.error(json.key_location, "only an attribute's name may start with own_");
    if (const Json* given = json.find("min")) spec.lowest = reporter.number(*given).value_or(spec.lowest);
    if (const Json* given = json.find("max")) spec.highest = reporter.number(*given).value_or(spec.highest);
    for (const Json& choice : optional_items(json, "choices", Json::Kind::Array, reporter)) {
        check_identifier(spec.choices.emplace_back(reporter.text(choice).value_or("")), choice.location, reporter,
                         false);
    }
    if (spec.type == PropertyType::Choice && spec.choices.empty())
        reporter.error(json.location, R"(a choice needs "choices")");
    for (const Json& word : optional_items(json, "words", Json::Kind::Object, reporter)) {
        spec.words.emplace_back(word.key, reporter.number(word).value_or(0));
    }
    for (const Json& field : optional_items(json, "item", Json::Kind::Object, reporter)) {
        const PropertySpec& added = spec.item.emplace_back(read_property(field, file, reporter, spec.is_constant));
        if (!spec.is_constant && (value_width(added.type) == 0 || added.sampling < Sampling::Instance)) {
            reporter.error(field.location, R"(a list's item holds only numbers, sampled by "instance" or "step")");
        }
    }
    return spec;
}

AttributeSpec read_attribute(const Json& json, const Reporter& outer) {
    const Reporter reporter = outer.about("attribute " + in_quotes(json.key));
    AttributeSpec spec{.name = json.key};
    check_identifier(json.key, json.key_location, outer);
    if (!reporter.is_object(json)) return spec;
    reporter.allow_only(json, {"type", "help"});
    read_choice(reporter.required(json, "type"), {"float", "vec2", "vec3", "vec4", "uint", "position", "tick"},
                reporter, spec.type);
    spec.help = optional_text(json, "help", reporter);
    return spec;
}

void read_header(const Json& header, const Reporter& reporter, Fragment& fragment) {
    reporter.allow_only(header,
                        {"kind",    "help",   "uses",    "properties", "defaults", "attributes", "vertices", "needs",
                         "flat",    "strips", "lights",  "notifies",   "solid",    "game_input", "body",     "solver",
                         "enables", "stages", "substep", "land",       "borrows",  "memory",     "internal"});
    fragment.is_internal = reporter.flag(header, "internal", false);
    read_choice(header.find("land"), {"none", "terrain", "water"}, reporter, fragment.land);
    if (const Json* memory = header.find("memory")) fragment.memory = reporter.whole_number(*memory, 0, 64).value_or(0);
    fragment.flat = reporter.flag(header, "flat", false);
    fragment.solid = reporter.flag(header, "solid", false);
    fragment.strips = reporter.flag(header, "strips", false);
    fragment.notifies = reporter.flag(header, "notifies", false);
    fragment.lights = reporter.flag(header, "lights", false);
    if (const Json* kind = header.find("kind"))
        read_choice(kind, kind_names(), reporter.about("kind"), fragment.kind.emplace());
    read_choice(header.find("game_input"), {"none", "shapes", "depth", "mesh"}, reporter, fragment.game_input);
    fragment.help = optional_text(header, "help", reporter);
    read_choice(header.find("body"), {"none", "rope", "sheet", "lattice", "mesh", "rig", "chain"}, reporter,
                fragment.body);
    fragment.solver = optional_text(header, "solver", reporter);
    for (const auto& [key, names] : {std::pair("uses", &fragment.uses),
                                     {"needs", &fragment.needs},
                                     {"borrows", &fragment.borrows},
                                     {"enables", &fragment.enables},
                                     {"stages", &fragment.stages},
                                     {"substep", &fragment.substep}}) {
        for (const Json& name : optional_items(header, key, Json::Kind::Array, reporter))
            names->push_back(reporter.text(name).value_or(""));
    }
    for (const Json& property : optional_items(header, "properties", Json::Kind::Object, reporter)) {
        fragment.properties.push_back(read_property(property, fragment.file, reporter));
    }
    fragment.defaults.items = optional_items(header, "defaults", Json::Kind::Object, reporter);
    for (const Json& attribute : optional_items(header, "attributes", Json::Kind::Object, reporter)) {
        fragment.attributes.push_back(read_attribute(attribute, reporter));
    }
    if (const Json* vertices = header.find("vertices")) fragment.vertices = *vertices;
}

}  // namespace

const std::string& kind_name(NodeKind kind) {
    return kind_names()[static_cast<size_t>(kind)];
}

std::string section_name(NodeKind kind) {
    return kind_name(kind) + (kind == NodeKind::Shading ? "" : "s");
}

int value_width(PropertyType type) {
    switch (type) {
        case PropertyType::Float: return 1;
        case PropertyType::Vector:
        case PropertyType::Direction:
        case PropertyType::Size: return 3;
        case PropertyType::Area: return 2;
        case PropertyType::Color: return 4;
        default: return 0;
    }
}

uint32_t AttributeSpec::components() const {
    if (type == AttributeType::Position) return 3;
    return is_integer() ? 1 : static_cast<uint32_t>(type) + 1;
}

std::string AttributeSpec::glsl_type() const {
    if (is_integer()) return "uint";
    return components() == 1 ? "float" : fmt::format("vec{}", components());
}

std::vector<IncludeLine> include_lines(std::string_view glsl) {
    // They stand near the top, and every shader that is linked asks for those of every file.
    const size_t last = glsl.rfind("include");
    if (last == std::string_view::npos) return {};
    const size_t quote = glsl.find('"', last);
    const std::vector<std::string_view> tokens = tokenize(glsl.substr(0, glsl.find('\n', quote)));
    std::vector<IncludeLine> found;
    Locator locator(glsl);
    for (size_t i = 0; i + 2 < tokens.size(); ++i) {
        if (tokens[i] != "#" || tokens[i + 1] != "include" || !tokens[i + 2].starts_with('"')) continue;
        found.push_back({std::string(tokens[i + 2].substr(1)), locator.at(tokens[i].data() - glsl.data()).line});
    }
    return found;
}

bool claims_to_be_fragment(std::string_view bytes) {
    return normalize_text(bytes).find("rparticle fragment") != std::string::npos;
}

std::optional<Fragment> read_fragment(const std::string& file, std::string_view bytes, Diagnostics& diagnostics) {
    const Reporter reporter(file, diagnostics);
    const size_t errors = diagnostics.error_count();
    Fragment fragment{{.file = file, .text = normalize_text(bytes)}};
    const std::string_view text = fragment.text;
    const size_t line_end = text.find('\n');
    const size_t header_end = text.find("*/");
    if (!text.starts_with(header_start) || header_end == std::string_view::npos || header_end < line_end) {
        reporter.error({1, 1}, fmt::format(R"(a fragment starts with the line "{}{}", then its header, then "*/")",
                                           header_start, header_version));
        return std::nullopt;
    }
    std::string_view version = text.substr(header_start.size(), line_end - header_start.size());
    version = version.substr(0, version.find_last_not_of(" \t") + 1);
    if (version != header_version) {
        reporter.error({1, 1}, fmt::format("the header has version {}, and this compiler reads version {}",
                                           in_quotes(version), header_version));
        return std::nullopt;
    }
    const std::optional<Json> header = read_json(text.substr(line_end, header_end - line_end), file, diagnostics);
    if (header && reporter.is_object(*header)) read_header(*header, reporter, fragment);
    fragment.defined = defined_names(text);
    for (const std::string_view token : tokenize(text)) fragment.mentioned.emplace(token);
    return diagnostics.error_count() == errors ? std::optional(std::move(fragment)) : std::nullopt;
}

}  // namespace rparticle
