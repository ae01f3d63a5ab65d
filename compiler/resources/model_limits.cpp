#include "resources/model_limits.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace rparticle {
namespace {

constexpr size_t max_nodes = 250'000;
constexpr size_t max_node_depth = 1000;

/// For each node, its children.
using Hierarchy = std::vector<std::vector<size_t>>;

Hierarchy gltf_hierarchy(std::string_view file) {
    constexpr size_t glb_header = 20;
    if (file.starts_with("glTF") && file.size() >= glb_header) {
        uint32_t json_bytes = 0;
        std::memcpy(&json_bytes, &file[12], sizeof json_bytes);
        file = file.substr(glb_header, json_bytes);
    }
    const auto document = nlohmann::json::parse(file, nullptr, false);
    const auto nodes = document.find("nodes");
    if (nodes == document.end()) return {};
    Hierarchy hierarchy;
    for (const nlohmann::json& node : *nodes) {
        std::vector<size_t>& indices = hierarchy.emplace_back();
        if (!node.contains("children")) continue;
        for (const nlohmann::json& child : node["children"]) {
            if (child.is_number_unsigned() && child.get<size_t>() < nodes->size()) indices.push_back(child);
        }
    }
    return hierarchy;
}

std::string_view xml_attribute(std::string_view tag, std::string_view name) {
    for (size_t at = tag.find(name); at != std::string_view::npos; at = tag.find(name, at + 1)) {
        const size_t quote = tag.find_first_not_of(" \t\n=", at + name.size());
        if (at == 0 || tag[at - 1] > ' ' || quote == std::string_view::npos) continue;
        if (tag[quote] != '"' && tag[quote] != '\'') continue;
        return tag.substr(quote + 1, tag.find(tag[quote], quote + 1) - quote - 1);
    }
    return {};
}

Hierarchy collada_hierarchy(std::string_view text) {
    Hierarchy hierarchy;
    std::vector<size_t> open;
    std::map<std::string_view, size_t> by_id;
    std::vector<std::pair<size_t, std::string_view>> instances;
    for (size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', at)) {
        const size_t end = text.find(text.substr(at).starts_with("<!--") ? "-->" : ">", at);
        const std::string_view tag = text.substr(at + 1, end - at - 1);
        const std::string_view name = tag.substr(0, tag.find_first_of(" \t\n/", 1));
        at = end;
        if (name == "node" || name == "visual_scene") {
            if (!open.empty()) hierarchy[open.back()].push_back(hierarchy.size());
            by_id[xml_attribute(tag, "id")] = hierarchy.size();
            if (!tag.ends_with('/')) open.push_back(hierarchy.size());
            hierarchy.emplace_back();
        } else if (!open.empty() && (name == "/node" || name == "/visual_scene")) {
            open.pop_back();
        } else if (!open.empty() && name == "instance_node") {
            instances.emplace_back(open.back(), xml_attribute(tag, "url"));
        }
    }
    for (const auto& [parent, url] : instances) {
        const auto found = url.starts_with('#') ? by_id.find(url.substr(1)) : by_id.end();
        if (found != by_id.end()) hierarchy[parent].push_back(found->second);
    }
    return hierarchy;
}

/// Removes and returns the id at the start of an FBX record's remaining values.
int64_t take_fbx_id(std::string_view& values, bool binary) {
    int64_t id = 0;
    if (!binary) {
        values.remove_prefix(std::min(values.find_first_not_of(", \t"), values.size()));
        const char* end = std::from_chars(values.data(), values.data() + values.size(), id).ptr;
        values = {end, values.data() + values.size()};
    } else if (values.starts_with('L') && values.size() > sizeof id) {
        std::memcpy(&id, &values[1], sizeof id);
        values.remove_prefix(1 + sizeof id);
    }
    return id;
}

/// Models and the links between objects are never compressed, so a search finds them without parsing the file.
Hierarchy fbx_hierarchy(std::string_view file) {
    using std::string_view_literals::operator""sv;
    const bool binary = file.starts_with("Kaydara FBX Binary");
    const std::string_view model = binary ? "\5Model" : "Model:";
    const std::string_view link = binary ? "\1CS\2\0\0\0OO"sv : R"("OO")"sv;
    std::map<int64_t, size_t> by_id;
    for (size_t at = file.find(model); at != std::string_view::npos; at = file.find(model, at + 1)) {
        std::string_view values = file.substr(at + model.size());
        if (const int64_t id = take_fbx_id(values, binary); id != 0) by_id.emplace(id, by_id.size());
    }
    Hierarchy hierarchy(by_id.size());
    for (size_t at = file.find(link); at != std::string_view::npos; at = file.find(link, at + 1)) {
        std::string_view values = file.substr(at + link.size());
        const auto child = by_id.find(take_fbx_id(values, binary));
        const auto parent = by_id.find(take_fbx_id(values, binary));
        if (child != by_id.end() && parent != by_id.end()) hierarchy[parent->second].push_back(child->second);
    }
    return hierarchy;
}

struct Subtree {
    size_t nodes = 0;
    size_t levels = 0;
};

Subtree measure(const Hierarchy& hierarchy, size_t node, size_t depth, std::vector<Subtree>& known) {
    if (depth + std::max<size_t>(known[node].levels, 1) > max_node_depth) {
        throw ModelRefusal(fmt::format("its nodes are nested more than {} deep, or in a loop", max_node_depth));
    }
    if (known[node].nodes > 0) return known[node];
    Subtree whole{1, 1};
    for (const size_t child : hierarchy[node]) {
        const Subtree part = measure(hierarchy, child, depth + 1, known);
        whole = {whole.nodes + part.nodes, std::max(whole.levels, part.levels + 1)};
    }
    if (whole.nodes > max_nodes)
        throw ModelRefusal(fmt::format("it has more than {} nodes, with instances", max_nodes));
    return known[node] = whole;
}

void check_hierarchy(const Hierarchy& hierarchy) {
    std::vector<Subtree> known(hierarchy.size());
    for (size_t node = 0; node < hierarchy.size(); ++node) measure(hierarchy, node, 0, known);
}

}  // namespace

[[noreturn]] void refuse_as_damaged(std::string_view detail) {
    // assimp's messages can quote long runs of the file.
    std::string line(detail.substr(0, 160));
    std::ranges::replace_if(line, [](char c) { return c < ' ' || c > '~'; }, ' ');
    line.erase(line.find_last_not_of(" .") + 1);
    throw ModelRefusal(fmt::format("it is damaged, or is a kind of model that is not supported ({})", line));
}

void check_model_hierarchy(std::string_view bytes, std::string_view extension) {
    if (extension == ".gltf" || extension == ".glb") check_hierarchy(gltf_hierarchy(bytes));
    if (extension == ".dae") check_hierarchy(collada_hierarchy(bytes));
    if (extension == ".fbx") check_hierarchy(fbx_hierarchy(bytes));
}

}  // namespace rparticle
