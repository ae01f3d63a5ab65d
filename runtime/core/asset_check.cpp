#include "core/asset_check.h"

#include <cmath>

#include "core/asset.h"
#include "rpfx/container.h"

namespace rparticle::runtime {
namespace {

using rpfx::Binding;
using rpfx::Domain;

template <class Table, class Test>
bool each(const flatbuffers::Vector<flatbuffers::Offset<Table>>* tables, Test test) {
    for (uint32_t i = 0; i < size_of(tables); ++i) {
        if (!test(*tables->Get(i))) return false;
    }
    return true;
}

bool is_spirv(const flatbuffers::Vector<uint32_t>* words) {
    constexpr uint32_t spirv_magic = 0x07230203;
    return size_of(words) > 5 && words->Get(0) == spirv_magic;
}

bool sound_clock(const rpfx::Asset& asset) {
    return asset.step() >= rpfx::min_step_seconds && asset.step() <= rpfx::max_step_seconds && asset.duration() >= 0 &&
           std::isfinite(asset.duration()) && asset.intro() >= 0 && asset.prewarm_steps() <= rpfx::max_prewarm_steps &&
           (!asset.loop() || asset.duration() - asset.intro() >= 0.999 * asset.step());
}

bool sound_parameter(const rpfx::Parameter& parameter) {
    const uint32_t components = size_of(parameter.initial());
    if (components < 1 || components > 4 || parameter.type() > rpfx::ParameterType::MAX) return false;
    if (size_of(parameter.lowest()) != components || size_of(parameter.highest()) != components) return false;
    for (uint32_t i = 0; i < components; ++i) {
        const float initial = parameter.initial()->Get(i);
        const bool in_range = parameter.lowest()->Get(i) <= initial && initial <= parameter.highest()->Get(i);
        if (!in_range) return false;
    }
    return true;
}

bool sound_anchor(const rpfx::Anchor& anchor) {
    return size_of(anchor.position()) == 3 && size_of(anchor.rotation()) == 4;
}

bool sound_queue(const rpfx::Queue& queue) {
    return queue.words() - 1 < rpfx::max_outbox_words && queue.capacity() <= rpfx::max_capacity;
}

bool sound_texture(const rpfx::Texture& texture) {
    if (texture.width() - 1 >= rpfx::max_texture_side || texture.height() - 1 >= rpfx::max_texture_side) return false;
    size_t texels = 0;
    for (uint32_t level = 0; level < rpfx::mip_levels(texture.width(), texture.height()); ++level) {
        texels += size_t{rpfx::mip_side(texture.width(), level)} * rpfx::mip_side(texture.height(), level);
    }
    return size_of(texture.texels()) == texels * 4;
}

bool sound_attribute(const rpfx::Attribute& attribute, const rpfx::System& system) {
    const bool spatial =
        attribute.encoding() == rpfx::Encoding::Position || attribute.encoding() >= rpfx::Encoding::LocalPosition;
    return attribute.encoding() <= rpfx::Encoding::MAX && attribute.components() - 1 < 4 &&
           (!spatial || attribute.components() == 3) &&
           (attribute.encoding() == rpfx::Encoding::Half || attribute.offset() % 2 == 0) &&
           uint64_t{attribute.offset()} + stored_halves(attribute) <= uint64_t{system.particle_words()} * 2;
}

bool sound_renderer(const rpfx::Renderer& renderer, const rpfx::Asset& asset) {
    return is_spirv(renderer.vertex_spirv()) && is_spirv(renderer.pixel_spirv()) &&
           renderer.vertices_per_particle() - 1 < 1024 && renderer.blend() <= rpfx::Blend::MAX &&
           size_of(renderer.textures()) <= rpfx::max_renderer_textures &&
           std::ranges::all_of(span_of(renderer.textures()), [&](uint32_t i) { return i < size_of(asset.textures()); });
}

bool sound_system(const rpfx::System& system, const rpfx::Asset& asset) {
    return system.capacity() <= system.reserved() && system.reserved() <= rpfx::max_capacity &&
           system.particle_words() - 1 < rpfx::max_particle_words && system.state_words() <= rpfx::max_state_words &&
           system.outbox_words() <= rpfx::max_outbox_words &&
           each(system.attributes(), [&](const auto& attribute) { return sound_attribute(attribute, system); }) &&
           each(system.renderers(), [&](const auto& renderer) { return sound_renderer(renderer, asset); });
}

/// The runtime's own tables, and state that the back ends share, are out of a kernel's reach.
bool sound_access(const rpfx::Pass& pass) {
    const uint32_t everything = (1U << rpfx::binding_count) - 1;
    if (pass.domain() == Domain::Instance) {
        const uint32_t readable = bit(Binding::Groups) | bit(Binding::Instances) | bit(Binding::State) |
                                  bit(Binding::Table) | bit(Binding::Shared);
        return (pass.reads() & ~readable) == 0 && (pass.writes() & ~bit(Binding::State)) == 0;
    }
    const uint32_t writable =
        bit(Binding::Particles) | (pass.domain() == Domain::Element ? 0 : bit(Binding::Marks) | bit(Binding::Outbox));
    return (pass.reads() & ~everything) == 0 && (pass.writes() & ~writable) == 0;
}

bool sound_events(const rpfx::Pass& pass, const rpfx::System& system, const rpfx::Asset& asset) {
    const auto fits_outbox = [&](uint32_t index) {
        if (index >= size_of(asset.queues())) return false;
        const rpfx::Queue& queue = *asset.queues()->Get(index);
        return uint64_t{queue.first_row()} + queue.words() <= system.outbox_words();
    };
    return std::cmp_less(pass.inbox(), size_of(asset.queues())) &&
           std::ranges::all_of(span_of(pass.raises()), fits_outbox);
}

bool sound_pass(const rpfx::Pass& pass, const rpfx::Asset& asset) {
    if (pass.system() >= size_of(asset.systems()) || pass.domain() > Domain::MAX || pass.kernel() == nullptr)
        return false;
    const rpfx::System& system = *asset.systems()->Get(pass.system());
    return sound_access(pass) && sound_events(pass, system, asset) && pass.repeat() <= rpfx::max_repeat &&
           size_of(pass.kernel()->program()) % rpfx::words_of<rpfx::Instruction> == 0 &&
           (pass.domain() == Domain::Instance || is_spirv(pass.kernel()->spirv())) &&
           (pass.domain() != Domain::Birth || pass.inbox() >= 0 || pass.count_word() < system.state_words()) &&
           std::ranges::all_of(span_of(pass.batches()), [](uint32_t size) { return size <= rpfx::max_capacity; });
}

const char* unsound_part(const rpfx::Asset& asset) {
    if (!sound_clock(asset)) return "its step or duration";
    if (size_of(asset.parameters()) > rpfx::max_parameters || !each(asset.parameters(), sound_parameter))
        return "a parameter";
    if (size_of(asset.anchors()) > rpfx::max_anchors || !each(asset.anchors(), sound_anchor)) return "an anchor";
    if (!each(asset.queues(), sound_queue)) return "a queue";
    if (!each(asset.textures(), sound_texture)) return "a texture";
    if (!each(asset.systems(), [&](const auto& system) { return sound_system(system, asset); })) return "a system";
    if (!each(asset.passes(), [&](const auto& pass) { return sound_pass(pass, asset); })) return "a pass";
    return nullptr;
}

}  // namespace

rp_result check_asset(const rpfx::Asset& asset, Errors& errors) {
    if (asset.binding_version() != rpfx::binding_version) {
        return errors.fail(RP_ERROR_ASSET_VERSION, "the asset has binding version %u, and this runtime runs version %u",
                           asset.binding_version(), rpfx::binding_version);
    }
    const char* part = unsound_part(asset);
    return part == nullptr ? RP_OK : errors.fail(RP_ERROR_DAMAGED_ASSET, "the asset is damaged: %s is invalid", part);
}

}  // namespace rparticle::runtime
