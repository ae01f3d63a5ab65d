#include "fragments/library.h"

#include <xxhash.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "document/text.h"
#include "fragments/code_check.h"
#include "fragments/vertex_count.h"
#include "rpfx/container.h"

namespace rparticle {
namespace {

std::string stem(std::string_view path) {
    return std::filesystem::path(path).stem().string();
}

void override_defaults(const Fragment& own, NodeType& type, const Reporter& reporter) {
    std::vector<std::string> names;
    names.reserve(type.properties.size());
    for (const PropertySpec& property : type.properties) names.push_back(property.name);
    for (const Json& given : own.defaults.items) {
        const auto property = std::ranges::find(type.properties, given.key, &PropertySpec::name);
        if (property == type.properties.end()) {
            reporter.unknown(given.key_location, "property", given.key, names);
        } else {
            property->default_value = given;
            property->file = own.file;
        }
    }
}

void hide_borrowed(NodeType& type) {
    const auto borrowed = std::ranges::stable_partition(
        type.properties, [&](const PropertySpec& spec) { return std::ranges::count(type.borrows, spec.name) == 0; });
    type.hidden.assign(borrowed.begin(), borrowed.end());
    type.properties.erase(borrowed.begin(), borrowed.end());
}

void check_limit(const NodeType& type, const char* key, uint32_t most, const Reporter& reporter) {
    const auto limit = std::ranges::find(type.properties, "limit", &PropertySpec::name);
    if (limit != type.properties.end() && limit->type == PropertyType::Integer && limit->highest <= most) return;
    reporter.error({2, 1}, in_quotes(key) + R"( needs an integer property "limit", with a "max" of )" +
                               std::to_string(most) + " at most");
}

void check_drawing(const NodeType& type, const Reporter& reporter) {
    const auto needs = [&](const char* name, AttributeType wanted, const char* message) {
        const auto found = std::ranges::find(type.attributes, name, &AttributeSpec::name);
        if (found == type.attributes.end() || found->type != wanted) reporter.error({2, 1}, message);
    };
    if ((type.strips || type.lights) && type.kind != NodeKind::Renderer)
        reporter.error({2, 1}, R"(only a renderer can have "strips" or "lights")");
    if (type.strips) needs("own_strip", AttributeType::Uint, R"("strips" needs a uint attribute "own_strip")");
    if (type.lights) {
        needs("own_light", AttributeType::Vec4, R"("lights" needs a vec4 attribute "own_light")");
        check_limit(type, "lights", rpfx::max_instance_lights, reporter);
    }
    if (!type.vertices.is(Json::Kind::Null)) {
        check_vertex_count(type.vertices, type.properties, !type.solver.empty(), reporter.about("vertices"));
    } else if (type.kind == NodeKind::Renderer && !type.lights) {
        reporter.error({2, 1}, R"("vertices" is missing)");
    }
    if (type.kind == NodeKind::Shading && !type.defines("shade") && !type.defines("warp") && !type.defines("adjust"))
        reporter.error({1, 1}, "this shading must define the function shade(), warp() or adjust()");
}

}  // namespace

bool NodeType::is_built_in() const {
    return std::ranges::all_of(fragments, [](const auto& fragment) { return fragment->is_built_in; });
}

bool NodeType::mentions(std::string_view word) const {
    return std::ranges::any_of(fragments, [&](const auto& fragment) { return fragment->mentioned.contains(word); });
}

bool NodeType::defines(std::string_view function) const {
    return std::ranges::any_of(fragments, [&](const auto& fragment) { return fragment->defined.contains(function); });
}

Library::Library() {
    Diagnostics diagnostics;
    std::vector<Fragment> types;
    for (const EmbeddedFile& file : built_in_files()) {
        const std::string path(file.path);
        if (!file.text.starts_with("/*")) {
            includes_[stem(path) + ".glsl"] = std::make_shared<GlslFile>(GlslFile{path, std::string(file.text), true});
        } else if (std::optional<Fragment> fragment = read_fragment(path, file.text, diagnostics)) {
            fragment->is_built_in = true;
            if (path.starts_with("fragments/base/")) {
                bases_[stem(path)] = std::make_shared<Fragment>(std::move(*fragment));
            } else {
                types.push_back(std::move(*fragment));
            }
        }
    }
    if (diagnostics.error_count() == 0) {
        for (const auto& [name, base] : bases_) {
            if (!base->kind) continue;
            const bool is_type = base->is_internal;
            base_types_[name] =
                std::make_shared<NodeType>(is_type ? combine(bases_.at(kind_name(*base->kind)), base, diagnostics)
                                                   : combine(base, nullptr, diagnostics));
        }
        for (Fragment& fragment : types) add_type(std::move(fragment), diagnostics);
    }
    if (diagnostics.error_count() > 0) throw std::logic_error("a built-in fragment is broken:\n" + diagnostics.text());
}

void Library::digest(std::initializer_list<std::string_view> texts) {
    for (const std::string_view text : texts) digest_ = XXH64(text.data(), text.size(), digest_);
}

bool Library::add(const std::string& file, std::string_view bytes, Diagnostics& diagnostics) {
    digest({file, bytes});
    return add_type(read_fragment(file, bytes, diagnostics), diagnostics);
}

void Library::add_include(const std::string& name, const std::string& file, std::string_view bytes,
                          Diagnostics& diagnostics) {
    digest({name, file, bytes});
    includes_[name] = std::make_shared<GlslFile>(GlslFile{file, normalize_text(bytes)});
    check_user_code(*includes_[name], diagnostics);
}

bool Library::add_type(std::optional<Fragment> fragment, Diagnostics& diagnostics) {
    if (!fragment) return false;
    const size_t errors = diagnostics.error_count();
    const auto own = std::make_shared<Fragment>(std::move(*fragment));
    const Reporter reporter(own->file, diagnostics);
    const NodeKind kind = own->kind.value_or(NodeKind::System);
    const bool is_closed = kind == NodeKind::Solver || kind == NodeKind::Action;
    if (std::ranges::count(typed_kinds, kind) == 0 || (is_closed && !own->is_built_in)) {
        reporter.error(
            {2, 1},
            R"("kind" must be "emitter", "field", "collider", "handler", "renderer", "shading" or "condition")");
        return false;
    }
    // A light has no use for what the other renderers share.
    NodeType type =
        own->lights ? combine(own, nullptr, diagnostics) : combine(bases_.at(kind_name(kind)), own, diagnostics);
    check_fragment(*own, type, diagnostics);
    check_drawing(type, reporter);
    if (type.notifies && kind != NodeKind::Handler) reporter.error({2, 1}, R"(only a handler can have "notifies")");
    if (type.notifies) check_limit(type, "notifies", rpfx::max_instance_events, reporter);
    if (diagnostics.error_count() > errors) return false;
    const std::string name = type.name = lower_case(stem(own->file));
    types_[{kind, name}] = std::make_shared<NodeType>(std::move(type));
    return true;
}

NodeType Library::combine(const std::shared_ptr<const Fragment>& base, const std::shared_ptr<const Fragment>& own,
                          Diagnostics& diagnostics) const {
    const Fragment& chief = own ? *own : *base;
    const NodeKind kind = base->kind.value_or(NodeKind::System);
    const Reporter reporter(chief.file, diagnostics);
    NodeType type{.kind = kind,
                  .help = chief.help,
                  .game_input = chief.game_input,
                  .body = chief.body,
                  .land = chief.land,
                  .lights = chief.lights,
                  .notifies = chief.notifies,
                  .solid = chief.solid,
                  .flat = chief.flat};
    add_parts(*base, type, reporter);
    if (own) {
        add_parts(*own, type, reporter);
        type.fragments.push_back(own);
    }
    type.fragments.push_back(base);

    for (const auto& fragment : type.fragments) {
        for (const PropertySpec& property : fragment->properties) {
            static const Names reserved = {"type", "enabled", "seed", "index", "trigger", "shading", "script_word"};
            // A land has a size of its own.
            if (fragment == base && type.land != Landform::None && property.name == "size") continue;
            if (reserved.contains(property.name) ||
                std::ranges::count(type.properties, property.name, &PropertySpec::name) > 0) {
                reporter.error({2, 1},
                               "every " + kind_name(kind) + " has a property " + in_quotes(property.name) + " already");
            }
            type.properties.push_back(property);
        }
        type.attributes.insert(type.attributes.end(), fragment->attributes.begin(), fragment->attributes.end());
        if (!fragment->vertices.is(Json::Kind::Null)) type.vertices = fragment->vertices;
        if (!fragment->solver.empty()) type.solver = fragment->solver;
        type.strips = type.strips || fragment->strips;
        type.borrows.insert(type.borrows.end(), fragment->borrows.begin(), fragment->borrows.end());
        type.memory += fragment->memory;
    }
    for (const auto& fragment : type.fragments) override_defaults(*fragment, type, reporter);
    hide_borrowed(type);
    return type;
}

void Library::add_parts(const Fragment& user, NodeType& type, const Reporter& reporter) const {
    std::vector<std::string> parts;
    for (const auto& [name, base] : bases_) {
        const bool is_open = !base->is_internal && (base->solver.empty() || name == "goal");
        if (!base->kind && (user.is_built_in || is_open)) parts.push_back(name);
    }
    for (const std::string& name : user.uses) {
        if (std::ranges::count(parts, name) == 0) {
            reporter.unknown({2, 1}, "part", name, parts);
        } else if (std::ranges::count(type.fragments, bases_.at(name)) == 0) {
            type.fragments.push_back(bases_.at(name));
        }
    }
}

const NodeType* Library::find(NodeKind kind, const std::string& name) const {
    const auto found = types_.find({kind, name});
    return found == types_.end() ? nullptr : found->second.get();
}

std::vector<std::string> Library::type_names(NodeKind kind) const {
    std::vector<std::string> names;
    for (const auto& [key, type] : types_) {
        if (key.first == kind) names.push_back(key.second);
    }
    return names;
}

const GlslFile* Library::find_include(std::string_view name) const {
    const auto found = includes_.find(name);
    return found == includes_.end() ? nullptr : found->second.get();
}

}  // namespace rparticle
