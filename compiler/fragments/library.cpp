#include "fragments/library.h"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "document/reporter.h"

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

}  // namespace

Library::Library() {
    Diagnostics diagnostics;
    std::vector<const EmbeddedFile*> types;
    for (const EmbeddedFile& file : built_in_files()) {
        if (!file.text.starts_with("/*")) {
            includes_[stem(file.path) + ".glsl"] = &file;
        } else if (!file.path.starts_with("fragments/base/")) {
            types.push_back(&file);
        } else if (std::optional<Fragment> base = read_fragment(std::string(file.path), file.text, diagnostics)) {
            bases_[stem(file.path)] = std::make_shared<Fragment>(std::move(*base));
        }
    }
    if (diagnostics.error_count() == 0) {
        system_ = combine(NodeKind::System, nullptr, diagnostics);
        for (const EmbeddedFile* file : types) add(std::string(file->path), file->text, diagnostics);
    }
    if (diagnostics.error_count() > 0) throw std::logic_error("a built-in fragment is broken:\n" + diagnostics.text());
}

bool Library::add(const std::string& file, std::string_view bytes, Diagnostics& diagnostics) {
    const size_t errors = diagnostics.error_count();
    std::optional<Fragment> fragment = read_fragment(file, bytes, diagnostics);
    if (!fragment) return false;
    const NodeKind kind = fragment->kind.value_or(NodeKind::System);
    if (kind == NodeKind::System) {
        diagnostics.error(file, {2, 1}, R"("kind" must be "emitter", "field", "collider" or "renderer")");
        return false;
    }
    NodeType type = combine(kind, std::make_shared<Fragment>(std::move(*fragment)), diagnostics);
    if (kind == NodeKind::Renderer && type.vertices == 0) diagnostics.error(file, {2, 1}, R"("vertices" is missing)");
    if (diagnostics.error_count() > errors) return false;
    type.name = lower_case(stem(file));
    types_.insert_or_assign({kind, lower_case(stem(file))}, std::move(type));
    return true;
}

NodeType Library::combine(NodeKind kind, const std::shared_ptr<const Fragment>& own, Diagnostics& diagnostics) const {
    const std::shared_ptr<const Fragment>& base = bases_.at(kind_name(kind));
    const Fragment& chief = own ? *own : *base;
    const Reporter reporter(chief.file, diagnostics);
    NodeType type{.kind = kind, .help = chief.help, .vertices = chief.vertices};
    add_parts(*base, type, reporter);
    if (own) {
        add_parts(*own, type, reporter);
        type.fragments.push_back(own);
    }
    type.fragments.push_back(base);

    for (const auto& fragment : type.fragments) {
        for (const PropertySpec& property : fragment->properties) {
            const bool reserved = property.name == "type" || property.name == "enabled" || property.name == "seed";
            if (reserved || std::ranges::count(type.properties, property.name, &PropertySpec::name) > 0) {
                reporter.error({2, 1},
                               "every " + kind_name(kind) + " has a property " + in_quotes(property.name) + " already");
            }
            type.properties.push_back(property);
        }
        type.attributes.insert(type.attributes.end(), fragment->attributes.begin(), fragment->attributes.end());
    }
    override_defaults(chief, type, reporter);
    return type;
}

void Library::add_parts(const Fragment& user, NodeType& type, const Reporter& reporter) const {
    std::vector<std::string> parts;
    for (const auto& [name, base] : bases_) {
        if (!base->kind) parts.push_back(name);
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
    return found == types_.end() ? nullptr : &found->second;
}

std::vector<std::string> Library::type_names(NodeKind kind) const {
    std::vector<std::string> names;
    for (const auto& [key, type] : types_) {
        if (key.first == kind) names.push_back(key.second);
    }
    return names;
}

const EmbeddedFile* Library::find_include(std::string_view name) const {
    const auto found = includes_.find(name);
    return found == includes_.end() ? nullptr : found->second;
}

}  // namespace rparticle
