#include "inputs/asset_inputs.h"

#include <cstring>

#include "core/asset.h"
#include "rpfx/game_inputs.h"

namespace rparticle::runtime {
namespace {

using rpfx::InputKind;

bool sound_input(const rpfx::Input& input, const rpfx::Asset& asset) {
    if (input.kind() == InputKind::Texture) return input.shape() <= rpfx::TextureShape::MAX;
    return input.kind() <= InputKind::MAX && input.word() < size_of(asset.shared_words()) &&
           input.max_vertices() <= rpfx::max_game_vertices && input.max_triangles() <= rpfx::max_game_triangles;
}

bool sound_uses(const rpfx::Renderer& renderer, const rpfx::Asset& asset) {
    const std::span<const int32_t> uses = span_of(renderer.texture_inputs());
    const auto is_texture = [&](int32_t use) {
        return use == -1 || (static_cast<uint32_t>(use) < size_of(asset.inputs()) &&
                             asset.inputs()->Get(use)->kind() == InputKind::Texture);
    };
    return uses.empty() || (uses.size() == size_of(renderer.textures()) && std::ranges::all_of(uses, is_texture));
}

}  // namespace

bool sound_inputs(const rpfx::Asset& asset) {
    if (size_of(asset.inputs()) > rpfx::max_inputs) return false;
    for (uint32_t i = 0; i < size_of(asset.inputs()); ++i) {
        if (!sound_input(*asset.inputs()->Get(i), asset)) return false;
    }
    for (uint32_t i = 0; i < size_of(asset.systems()); ++i) {
        const auto* renderers = asset.systems()->Get(i)->renderers();
        for (uint32_t nth = 0; nth < size_of(renderers); ++nth) {
            if (!sound_uses(*renderers->Get(nth), asset)) return false;
        }
    }
    return true;
}

uint32_t find_input(const rpfx::Asset& asset, InputKind kind, const char* name) {
    uint32_t index = 0;
    for (; index < size_of(asset.inputs()); ++index) {
        const rpfx::Input& input = *asset.inputs()->Get(index);
        if (input.kind() == kind && std::strcmp(text_of(input.name()), name) == 0) break;
    }
    return index;
}

const char* name_of_texture(const rpfx::Asset& asset, const rpfx::Renderer& renderer, uint32_t nth) {
    const std::span<const int32_t> uses = span_of(renderer.texture_inputs());
    return nth < uses.size() && uses[nth] >= 0 ? text_of(asset.inputs()->Get(uses[nth])->name()) : "";
}

}  // namespace rparticle::runtime
