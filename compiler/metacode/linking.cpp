#include "metacode/linking.h"

#include <fmt/core.h>

#include <list>

#include "metacode/draw_shaders.h"
#include "metacode/fingerprint.h"
#include "metacode/shaders.h"
#include "rpfx/container.h"
#include "rpfx/streams.h"

namespace rparticle {
namespace {

/// Links one system in three rounds, since each needs to know what the shaders of the one before have read. A round
/// names its sources, and then takes them compiled.
class Linking {
public:
    Linking(SystemCode& code, std::string fingerprint, size_t place, const LinkContext& context)
        : place(place),
          code_(code),
          fingerprint_(std::move(fingerprint)),
          context_(context),
          reporter_(context.effect_file, context.diagnostics) {}

    /// Each returns false after an error.
    bool link_pixel_probes() {
        for (size_t i = 0; i < code_.renderers.size(); ++i) {
            if (!check_limits(code_.renderers[i])) return false;
            sources.push_back(link_pixel_shader(code_, i, context_.library));
        }
        return true;
    }

    bool link_layout_probe() {
        for (size_t i = 0; i < code_.renderers.size(); ++i) {
            const auto shader = linked_.probes.emplace_back(compile(sources[i]).shader);
            if (!shader || !fit_renderer(code_.renderers[i], *shader)) return false;
        }
        sources = {link_probe(code_, context_.library)};
        for (size_t i = 0; i < code_.renderers.size(); ++i)
            sources.push_back(link_pixel_shader(code_, i, context_.library));
        return true;
    }

    bool link_shaders() {
        const auto probe = linked_.probes.emplace_back(compile(sources[0]).shader);
        if (!probe) return false;
        const Layout& layout = linked_.layout = derive_layout(code_, probe->program, context_.options);
        if (layout.words > rpfx::max_particle_words) {
            return fail(code_.node(), fmt::format("a particle would take {} bytes, and the limit is {}",
                                                  4 * layout.words, 4 * rpfx::max_particle_words));
        }
        for (size_t i = 0; i < code_.renderers.size(); ++i) {
            LinkedRenderer& renderer =
                linked_.renderers.emplace_back(LinkedRenderer{.pixels = compile(sources[1 + i])});
            if (renderer.pixels.shader)
                renderer.view_reads = used_bindings(renderer.pixels.shader->spirv, rpfx::view_set);
        }
        const SystemShaders shaders(code_, layout, context_.library);
        sources = {shaders.update()};
        for (size_t i = 0; i < code_.inlets.size(); ++i) sources.push_back(shaders.birth(i));
        for (size_t i = 0; i < code_.renderers.size(); ++i) {
            sources.push_back(link_vertex_shader(code_, i, layout, context_.library));
            if (wants_attributes(i)) sources.push_back(link_attribute_shader(code_, i, layout, context_.library));
        }
        if (code_.solver) {
            sources.push_back(shaders.preparation());
            for (const auto* hooks : {&code_.solver->stages, &code_.solver->substep}) {
                for (const std::string_view hook : *hooks)
                    sources.push_back(shaders.solving(*code_.solver->node, hook));
            }
        }
        if (code_.has_shortcut) sources.push_back(shaders.shortcut());
        if (code_.measures) sources.push_back(shaders.measuring());
        if (code_.state_words > 0) sources.push_back(shaders.emission());
        return true;
    }

    std::shared_ptr<const LinkedSystem> finish() {
        auto source = sources.begin();
        linked_.update = compile(*source++);
        for (size_t i = 0; i < code_.inlets.size(); ++i) linked_.births.push_back(compile(*source++));
        for (size_t i = 0; i < code_.renderers.size(); ++i) {
            linked_.renderers[i].vertices = compile(*source++);
            if (wants_attributes(i)) linked_.renderers[i].attribute_vertices = compile(*source++);
        }
        if (code_.solver) {
            add_solving("prepare", *source++);
            for (const std::string_view hook : code_.solver->stages) add_solving(hook, *source++);
            for (const std::string_view hook : code_.solver->substep)
                linked_.substep_passes += add_solving(hook, *source++) ? 1 : 0;
        }
        if (code_.has_shortcut) linked_.shortcut = compile(*source++);
        if (code_.measures) linked_.measuring = compile(*source++);
        if (source != sources.end()) linked_.emission = compile(*source);
        if (has_failed_) return nullptr;
        auto linked = std::make_shared<const LinkedSystem>(std::move(linked_));
        context_.links.add(std::move(fingerprint_), linked, bytes_);
        return linked;
    }

    /// Among the systems.
    size_t place;
    /// Those of the present round.
    std::vector<Source> sources;

private:
    LinkedShader compile(const Source& source) {
        const auto shader = context_.shaders.compile(source, context_.effect_file, context_.diagnostics);
        has_failed_ = has_failed_ || !shader;
        // The shaders that it holds count too.
        if (shader) bytes_ += 2 * source.text.size() + shader->bytes();
        return {source.text, shader};
    }

    /// False for one that has nothing to do in this system, and so is left out.
    bool add_solving(std::string_view hook, const Source& source) {
        LinkedShader linked = compile(source);
        const bool is_needed = linked.shader && linked.shader->program.buffers(rpfx::OpRole::Writes) != 0;
        if (is_needed) {
            linked_.solving.emplace_back(hook, std::move(linked));
        } else {
            linked_.probes.push_back(linked.shader);
        }
        return is_needed;
    }

    [[nodiscard]] bool wants_attributes(size_t renderer) const {
        return context_.options.attribute_shaders &&
               rpfx::stream_attributes(linked_.layout.words, code_.renderers[renderer].reads_others()) > 0;
    }

    [[nodiscard]] bool fail(const Node& node, const std::string& message) const {
        reporter_.about(node.label).error(node.location, message);
        return false;
    }

    [[nodiscard]] bool check_limits(const RendererCode& renderer) const {
        if (renderer.vertices < 3 || renderer.vertices > rpfx::max_particle_vertices)
            return fail(renderer.node(), fmt::format("it makes {} vertices of a particle, and the limits are 3 and {}",
                                                     renderer.vertices, rpfx::max_particle_vertices));
        if (renderer.textures.size() > rpfx::max_renderer_textures)
            return fail(renderer.node(), fmt::format("with its shading it has {} images, and the limit is {}",
                                                     renderer.textures.size(), rpfx::max_renderer_textures));
        return true;
    }

    /// Keeps the varyings that its pixel shader reads.
    bool fit_renderer(RendererCode& renderer, const Shader& shader) const {
        const Node& node = renderer.node();
        const uint32_t reads = used_bindings(shader.spirv, rpfx::view_set);
        const Property& blend = node.property("blend");
        if ((reads & bit(rpfx::ViewBinding::SceneColor)) != 0 && !blend.is("alpha") && !blend.is("premultiplied"))
            return fail(
                node,
                R"(what refracts replaces the scene behind it, so its "blend" must be "alpha" or "premultiplied")");
        if ((reads & bit(rpfx::ViewBinding::SceneDepth)) != 0 && blend.is("opaque"))
            return fail(node, R"(what is "opaque" is part of the scene's depth, so it cannot be soft against it)");
        renderer.varyings.keep(input_locations(shader.spirv));
        if (renderer.varyings.location_count() <= max_varying_locations) return true;
        return fail(node, fmt::format("its shading reads more than {} numbers that differ from particle to particle",
                                      4 * max_varying_locations));
    }

    SystemCode& code_;
    std::string fingerprint_;
    const LinkContext& context_;
    Reporter reporter_;
    LinkedSystem linked_;
    size_t bytes_ = 0;
    bool has_failed_ = false;
};

}  // namespace

std::vector<std::shared_ptr<const LinkedSystem>> link_systems(std::deque<SystemCode>& systems,
                                                              const LinkContext& context) {
    std::vector<std::shared_ptr<const LinkedSystem>> linked;
    std::list<Linking> unfinished;
    for (SystemCode& code : systems) {
        std::string fingerprint = fingerprint_of(code, context.library, context.options);
        if (!linked.emplace_back(context.links.find(fingerprint)))
            unfinished.emplace_back(code, std::move(fingerprint), linked.size() - 1, context);
    }
    for (const auto round : {&Linking::link_pixel_probes, &Linking::link_layout_probe, &Linking::link_shaders}) {
        unfinished.remove_if([&](Linking& linking) { return !(linking.*round)(); });
        std::vector<const Source*> sources;
        for (const Linking& linking : unfinished) {
            for (const Source& source : linking.sources) sources.push_back(&source);
        }
        context.shaders.prepare(sources);
    }
    for (Linking& linking : unfinished) linked[linking.place] = linking.finish();
    return linked;
}

}  // namespace rparticle
