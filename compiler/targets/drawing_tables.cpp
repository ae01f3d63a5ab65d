#include "targets/drawing_tables.h"

#include <algorithm>

namespace rparticle {
namespace {

/// An attribute's first word, or -1 if it is not stored in whole words.
int32_t word_of(const std::string& name, const SystemCode& code, const Layout& layout) {
    const auto found = std::ranges::find(layout.stored, code.attribute_index(name), &StoredAttribute::attribute);
    return found == layout.stored.end() || found->packed ? -1 : static_cast<int32_t>(found->offset / 2);
}

rpfx::Blend blend_of(const Property& blend) {
    if (blend.is("additive")) return rpfx::Blend::Add;
    if (blend.is("multiply")) return rpfx::Blend::Multiply;
    return blend.is("opaque") ? rpfx::Blend::Opaque : rpfx::Blend::Over;
}

rpfx::SortT describe_sort(rpfx::SortKind kind, const RendererCode& renderer, const SystemCode& code,
                          const Layout& layout) {
    rpfx::SortT sort{.kind = kind};
    if (kind == rpfx::SortKind::Strips) sort.key_word = word_of(renderer.strip_attribute(), code, layout);
    if (kind == rpfx::SortKind::Depth || kind == rpfx::SortKind::Incremental)
        sort.motion_word = word_of("velocity", code, layout);
    if (kind == rpfx::SortKind::Incremental) {
        sort.key_word = word_of("id", code, layout);
        sort.passes = renderer.node().property("sort_passes").integer();
    }
    return sort;
}

int32_t find_or_add(rpfx::SystemT& system, const rpfx::SortT& sort) {
    const auto same = [&](const auto& other) {
        return other->kind == sort.kind && other->key_word == sort.key_word && other->passes == sort.passes;
    };
    if (std::ranges::none_of(system.sorts, same)) system.sorts.push_back(std::make_shared<rpfx::SortT>(sort));
    return static_cast<int32_t>(std::ranges::find_if(system.sorts, same) - system.sorts.begin());
}

}  // namespace

/// The choices of sides and of wraps are in the order of the asset's.
rpfx::RendererT& add_renderer_table(rpfx::SystemT& system, const RendererCode& renderer, const SystemCode& code,
                                    const Layout& layout, const Resources& resources) {
    const Node& node = renderer.node();
    rpfx::RendererT& stored = *system.renderers.emplace_back(std::make_shared<rpfx::RendererT>());
    stored.vertices_per_particle = static_cast<uint32_t>(renderer.vertices);
    if (node.type->land != Landform::None) stored.land_cells = node.property("cells").integer();
    stored.blend = blend_of(node.property("blend"));
    stored.sides =
        renderer.draws_back_first ? rpfx::Sides::Front : static_cast<rpfx::Sides>(node.property("sides").choice);
    stored.reads_others = renderer.reads_others();
    stored.layer = node.property("layer").integer();
    for (const BoundTexture& texture : renderer.textures) {
        stored.textures.push_back(resources.place_of(*texture.property));
        stored.texture_inputs.push_back(resources.input_of(*texture.property));
        stored.wraps.push_back(texture.settings == nullptr
                                   ? rpfx::Wrap::Clamp
                                   : static_cast<rpfx::Wrap>(texture.settings->node->property("wrap").choice));
    }
    if (std::ranges::all_of(stored.texture_inputs, [](int32_t input) { return input < 0; }))
        stored.texture_inputs.clear();
    if (renderer.order) stored.order = find_or_add(system, describe_sort(*renderer.order, renderer, code, layout));
    if (node.type->strips)
        stored.strips = find_or_add(system, describe_sort(rpfx::SortKind::Strips, renderer, code, layout));
    return stored;
}

void add_light_tables(rpfx::SystemT& system, const SystemCode& code, const Layout& layout) {
    for (const NodeCode* light : code.lights) {
        rpfx::LightsT& stored = *system.lights.emplace_back(std::make_shared<rpfx::LightsT>());
        stored.word = word_of(light->prefix + "own_light", code, layout);
        stored.limit = light->node->property("limit").integer();
    }
}

}  // namespace rparticle
