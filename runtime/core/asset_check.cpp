#include "core/asset_check.h"

#include <cmath>

#include "core/asset.h"
#include "inputs/asset_inputs.h"
#include "rpfx/container.h"
#include "rpfx/drawing.h"
#include "rpfx/script.h"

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
           std::isfinite(asset.duration()) && asset.intro() >= 0 && asset.outro_seconds() >= 0 &&
           asset.emission_seconds() >= 0 && asset.prewarm_steps() <= rpfx::max_prewarm_steps &&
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
    return size_of(anchor.position()) == 3 && size_of(anchor.rotation()) == 4 && anchor.scale() > 0 &&
           anchor.scale() < 1e30F;
}

bool sound_queue(const rpfx::Queue& queue) {
    if (is_for_game(queue) || queue.is_for_script())
        return queue.words() == rpfx::words_of<rpfx::GameEvent> && queue.capacity() <= rpfx::max_instance_events;
    return queue.words() - 1 < rpfx::max_outbox_words && queue.capacity() <= rpfx::max_capacity;
}

bool sound_layers(const rpfx::Texture& texture) {
    switch (texture.shape()) {
        case rpfx::TextureShape::Flat: return texture.layers() == 1;
        case rpfx::TextureShape::Frames: return texture.layers() - 1 < rpfx::max_texture_layers;
        case rpfx::TextureShape::Cube: return texture.layers() == 6 && texture.width() == texture.height();
    }
    return false;
}

bool sound_texture(const rpfx::Texture& texture) {
    if (texture.width() - 1 >= rpfx::max_texture_side || texture.height() - 1 >= rpfx::max_texture_side) return false;
    if (texture.format() > rpfx::TextureFormat::MAX || !sound_layers(texture)) return false;
    size_t texels = 0;
    for (uint32_t level = 0; level < rpfx::mip_levels(texture.width(), texture.height()); ++level) {
        texels += size_t{rpfx::mip_side(texture.width(), level)} * rpfx::mip_side(texture.height(), level);
    }
    return size_of(texture.texels()) == texels * texture.layers() * texel_bytes(texture);
}

bool sound_attribute(const rpfx::Attribute& attribute, const rpfx::System& system) {
    const bool spatial =
        attribute.encoding() == rpfx::Encoding::Position || attribute.encoding() >= rpfx::Encoding::LocalPosition;
    return attribute.encoding() <= rpfx::Encoding::MAX && attribute.components() - 1 < 4 &&
           (!spatial || attribute.components() == 3) &&
           (attribute.encoding() == rpfx::Encoding::Half || attribute.offset() % 2 == 0) &&
           uint64_t{attribute.offset()} + stored_halves(attribute) <= uint64_t{system.particle_words()} * 2;
}

bool holds_words(const rpfx::System& system, uint32_t first, uint32_t count) {
    return uint64_t{first} + count <= system.particle_words();
}

bool sound_sort(const rpfx::Sort& sort, const rpfx::System& system) {
    return sort.kind() <= rpfx::SortKind::MAX && holds_words(system, 0, 3) && holds_words(system, sort.key_word(), 1) &&
           (sort.motion_word() == -1 || holds_words(system, sort.motion_word(), 3)) &&
           sort.passes() <= rpfx::max_sort_passes;
}

bool sound_lights(const rpfx::Lights& lights, const rpfx::System& system) {
    return holds_words(system, lights.word(), 4) && lights.limit() <= rpfx::max_instance_lights;
}

bool sound_lists(const rpfx::Renderer& renderer, const rpfx::System& system) {
    const auto is_sort = [&](int32_t index) { return static_cast<uint32_t>(index) < size_of(system.sorts()); };
    if (renderer.order() == -1 ? rpfx::draw_batch(renderer.vertices_per_particle()) == 1 : !is_sort(renderer.order()))
        return false;
    return renderer.strips() == -1 ||
           (is_sort(renderer.strips()) && system.sorts()->Get(renderer.strips())->kind() == rpfx::SortKind::Strips);
}

bool sound_textures(const rpfx::Renderer& renderer, const rpfx::Asset& asset) {
    return size_of(renderer.textures()) <= rpfx::max_renderer_textures &&
           size_of(renderer.wraps()) == size_of(renderer.textures()) &&
           std::ranges::all_of(span_of(renderer.wraps()), [](rpfx::Wrap wrap) { return wrap <= rpfx::Wrap::MAX; }) &&
           std::ranges::all_of(span_of(renderer.textures()), [&](uint32_t i) { return i < size_of(asset.textures()); });
}

bool sound_land(const rpfx::Renderer& renderer) {
    return renderer.land_cells() == 0 ||
           (renderer.land_cells() < UINT16_MAX &&
            renderer.vertices_per_particle() == rpfx::land_vertices(renderer.land_cells()) &&
            rpfx::draw_batch(renderer.vertices_per_particle()) == 1);
}

bool sound_renderer(const rpfx::Renderer& renderer, const rpfx::System& system, const rpfx::Asset& asset) {
    return is_spirv(renderer.vertex_spirv()) && is_spirv(renderer.pixel_spirv()) &&
           renderer.vertices_per_particle() - 1 < rpfx::max_particle_vertices && renderer.blend() <= rpfx::Blend::MAX &&
           renderer.sides() <= rpfx::Sides::MAX && sound_land(renderer) && sound_lists(renderer, system) &&
           sound_textures(renderer, asset);
}

bool sound_system(const rpfx::System& system, const rpfx::Asset& asset) {
    return system.capacity() <= system.reserved() && system.reserved() <= rpfx::max_capacity &&
           system.particle_words() - 1 < rpfx::max_particle_words && system.state_words() <= rpfx::max_state_words &&
           system.outbox_words() <= rpfx::max_outbox_words &&
           each(system.attributes(), [&](const auto& attribute) { return sound_attribute(attribute, system); }) &&
           size_of(system.renderers()) <= rpfx::max_renderers && size_of(system.sorts()) <= 2 * rpfx::max_renderers &&
           size_of(system.lights()) <= rpfx::max_renderers &&
           each(system.sorts(), [&](const auto& sort) { return sound_sort(sort, system); }) &&
           each(system.lights(), [&](const auto& lights) { return sound_lights(lights, system); }) &&
           each(system.renderers(), [&](const auto& renderer) { return sound_renderer(renderer, system, asset); });
}

/// The runtime's own tables, and state that the back ends share, are out of a kernel's reach.
bool sound_access(const rpfx::Pass& pass) {
    const uint32_t everything = (1U << rpfx::binding_count) - 1;
    if (pass.domain() == Domain::Instance) {
        const uint32_t readable = bit(Binding::Groups) | bit(Binding::Instances) | bit(Binding::State) |
                                  bit(Binding::Table) | bit(Binding::Shared);
        return (pass.reads() & ~readable) == 0 && (pass.writes() & ~bit(Binding::State)) == 0;
    }
    if (pass.domain() == Domain::Extent)
        return (pass.reads() & ~everything) == 0 && (pass.writes() & ~bit(Binding::Outbox)) == 0;
    const uint32_t writable =
        bit(Binding::Particles) | bit(Binding::Outbox) | (pass.domain() == Domain::Solve ? 0 : bit(Binding::Marks));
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

bool sound_kernel(const rpfx::Kernel* kernel) {
    return kernel != nullptr && size_of(kernel->program()) % rpfx::words_of<rpfx::Instruction> == 0;
}

bool sound_stand_ins(const rpfx::Pass& pass, const rpfx::System& system) {
    if (pass.shortcut() != nullptr && (pass.domain() != Domain::Particle || !sound_kernel(pass.shortcut())))
        return false;
    const rpfx::Reach* reach = pass.reach();
    return reach == nullptr || (pass.domain() == Domain::Extent && sound_kernel(reach->kernel()) &&
                                (reach->motion_word() == -1 || holds_words(system, reach->motion_word(), 3)) &&
                                (reach->peak_word() == -1 || holds_words(system, reach->peak_word(), 1)));
}

bool sound_pass(const rpfx::Pass& pass, const rpfx::Asset& asset) {
    if (pass.system() >= size_of(asset.systems()) || pass.domain() > Domain::MAX || !sound_kernel(pass.kernel()))
        return false;
    const rpfx::System& system = *asset.systems()->Get(pass.system());
    return (pass.domain() != Domain::Extent || holds_words(system, 0, 3)) && sound_access(pass) &&
           sound_events(pass, system, asset) && pass.repeat() <= rpfx::max_repeat && sound_stand_ins(pass, system) &&
           (pass.domain() == Domain::Instance || is_spirv(pass.kernel()->spirv())) &&
           (pass.domain() != Domain::Birth || pass.inbox() >= 0 || pass.count_word() < system.state_words()) &&
           (pass.domain() != Domain::Solve || (pass.inbox() < 0 && size_of(pass.raises()) == 0)) &&
           pass.brood() - 1 < rpfx::max_capacity;
}

bool sound_samples(const rpfx::Sound& sound) {
    return sound.sample_rate() - 1 < rpfx::max_sample_rate;
}

bool sound_script(const rpfx::Script& script, const rpfx::Asset& asset) {
    const auto has_words = [&](uint32_t first, uint32_t count) { return uint64_t{first} + count <= script.words(); };
    const auto sound_ear = [&](const rpfx::Ear& ear) {
        if (ear.queue() == -1) return has_words(ear.word(), 1);
        return static_cast<uint32_t>(ear.queue()) < size_of(asset.queues()) &&
               asset.queues()->Get(ear.queue())->is_for_script() &&
               has_words(ear.word(), rpfx::words_of<rpfx::HeardEvents>);
    };
    const auto sound_signal = [&](const rpfx::Signal& signal) {
        return signal.kind() <= rpfx::SignalKind::MAX && has_words(signal.word(), rpfx::words_of<rpfx::SignalWords>) &&
               static_cast<uint32_t>(signal.sound()) + 1 <= size_of(asset.sounds());
    };
    const rpfx::Pass* pass = script.pass();
    return pass != nullptr && pass->domain() == Domain::Instance && sound_kernel(pass->kernel()) &&
           sound_access(*pass) && pass->shortcut() == nullptr && pass->reach() == nullptr &&
           has_words(0, rpfx::words_of<rpfx::ScriptHeader>) &&
           std::max({script.words(), size_of(script.ears()), size_of(script.signals())}) <= rpfx::max_script_words &&
           each(script.ears(), sound_ear) && each(script.signals(), sound_signal) &&
           std::ranges::all_of(span_of(script.parameters()),
                               [&](uint32_t i) { return i < size_of(asset.parameters()); });
}

const char* unsound_part(const rpfx::Asset& asset) {
    if (!sound_clock(asset)) return "its step or duration";
    if (size_of(asset.parameters()) > rpfx::max_parameters || !each(asset.parameters(), sound_parameter))
        return "a parameter";
    if (size_of(asset.anchors()) > rpfx::max_anchors || !each(asset.anchors(), sound_anchor)) return "an anchor";
    if (!each(asset.queues(), sound_queue)) return "a queue";
    if (!sound_inputs(asset)) return "an input";
    if (!each(asset.textures(), sound_texture)) return "a texture";
    if (!each(asset.systems(), [&](const auto& system) { return sound_system(system, asset); })) return "a system";
    if (!each(asset.passes(), [&](const auto& pass) { return sound_pass(pass, asset); })) return "a pass";
    if (!each(asset.sounds(), sound_samples)) return "a sound";
    if (asset.script() != nullptr && !sound_script(*asset.script(), asset)) return "its script";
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
