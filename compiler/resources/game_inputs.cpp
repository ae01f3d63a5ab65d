#include "resources/game_inputs.h"

#include <algorithm>

#include "rpfx/game_inputs.h"

namespace rparticle {
namespace {

using rpfx::InputKind;

InputKind kind_of(const Node& node) {
    if (node.type->game_input == GameInput::Mesh) return InputKind::Mesh;
    return node.type->game_input == GameInput::Shapes ? InputKind::Shapes : InputKind::Depth;
}

std::string name_of(const Node& node) {
    return kind_of(node) == InputKind::Mesh ? node.id : "";
}

size_t index_of(const rpfx::AssetT& asset, InputKind kind, const std::string& name) {
    const auto same = [&](const auto& input) { return input->kind == kind && input->name == name; };
    return std::ranges::find_if(asset.inputs, same) - asset.inputs.begin();
}

const Property* property_of(const Node& node, const std::string& name, PropertyType type) {
    const auto found = std::ranges::find_if(
        node.properties, [&](const Property& p) { return p.spec->name == name && p.spec->type == type; });
    return found == node.properties.end() ? nullptr : &*found;
}

uint32_t limit_of(const Node& node, const std::string& name, size_t of_model, size_t most) {
    const Property* limit = property_of(node, name, PropertyType::Integer);
    const bool is_stated = limit != nullptr && !limit->numbers.empty() && limit->integer() > 0;
    return static_cast<uint32_t>(std::min(is_stated ? limit->integer() : of_model, most));
}

}  // namespace

const rpfx::InputT* find_input(const rpfx::AssetT& asset, const Node& node) {
    if (node.type->game_input == GameInput::None) return nullptr;
    const size_t index = index_of(asset, kind_of(node), name_of(node));
    return index < asset.inputs.size() ? asset.inputs[index].get() : nullptr;
}

const rpfx::InputT& add_input(rpfx::AssetT& asset, const Node& node, std::span<const uint32_t> model) {
    if (const rpfx::InputT* listed = find_input(asset, node)) return *listed;
    rpfx::InputT& input = *asset.inputs.emplace_back(std::make_shared<rpfx::InputT>());
    input.name = name_of(node);
    input.kind = kind_of(node);
    input.word = static_cast<uint32_t>(asset.shared_words.size());
    if (input.kind == InputKind::Mesh) {
        // See mesh_surface.glsl.
        const size_t triangles = model.empty() ? 0 : model[0];
        const size_t vertices = model.empty() ? 0 : (model.size() - 2 - 4 * triangles) / 8;
        input.max_vertices = limit_of(node, "max_vertices", vertices, rpfx::max_game_vertices);
        input.max_triangles = limit_of(node, "max_triangles", triangles, rpfx::max_game_triangles);
    }
    asset.shared_words.push_back(0);
    return input;
}

uint32_t reserved_words(const rpfx::InputT& input) {
    if (input.kind == InputKind::Mesh)
        return static_cast<uint32_t>(rpfx::mesh_words(input.max_vertices, input.max_triangles));
    return input.kind == InputKind::Shapes ? rpfx::most_shape_words : rpfx::words_of<rpfx::DepthCamera>;
}

std::string name_of_texture(const Node& node, const Property& texture) {
    const Property* name = texture.settings.empty()
                               ? property_of(node, texture.spec->name + "_name", PropertyType::Name)
                               : &texture.settings[0].property("name");
    return name == nullptr ? "" : name->text;
}

std::optional<uint32_t> add_texture_input(rpfx::AssetT& asset, const std::string& name, const rpfx::TextureT& texture) {
    const size_t index = index_of(asset, InputKind::Texture, name);
    if (index == asset.inputs.size()) {
        asset.inputs.push_back(std::make_shared<rpfx::InputT>(
            rpfx::InputT{.name = name, .kind = InputKind::Texture, .shape = texture.shape, .layers = texture.layers}));
    }
    const rpfx::InputT& input = *asset.inputs[index];
    if (input.shape != texture.shape || input.layers != texture.layers) return std::nullopt;
    return static_cast<uint32_t>(index);
}

}  // namespace rparticle
