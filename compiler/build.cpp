#include "build.h"

#include <fmt/core.h>

#include <cmath>

#include "metacode/capacity.h"
#include "metacode/shaders.h"
#include "resources/texture.h"
#include "rpfx/container.h"
#include "targets/asset_writer.h"

namespace rparticle {
namespace {

namespace fs = std::filesystem;

/// How far a slider can raise a preview's capacity before it needs a new pool.
uint32_t preview_reserve(uint32_t capacity) {
    return std::clamp(4 * capacity, 4096U, std::max(capacity, 1U << 20));
}

std::shared_ptr<rpfx::ParameterT> stored_parameter(const Parameter& parameter) {
    auto stored = std::make_shared<rpfx::ParameterT>();
    stored->name = parameter.id;
    stored->type = static_cast<rpfx::ParameterType>(parameter.type);
    stored->initial.assign(parameter.initial.begin(), parameter.initial.begin() + parameter.width);
    stored->lowest.assign(parameter.lowest.begin(), parameter.lowest.begin() + parameter.width);
    stored->highest.assign(parameter.highest.begin(), parameter.highest.begin() + parameter.width);
    return stored;
}

std::shared_ptr<rpfx::AttributeT> stored_attribute(const Attribute& attribute, const StoredAttribute& place) {
    auto stored = std::make_shared<rpfx::AttributeT>();
    stored->name = attribute.label;
    stored->components = attribute.spec.components();
    stored->offset = place.offset;
    if (attribute.spec.type == AttributeType::Uint) stored->encoding = rpfx::Encoding::Uint;
    if (attribute.spec.type == AttributeType::Tick) stored->encoding = rpfx::Encoding::BirthTick;
    if (attribute.spec.type == AttributeType::Position) stored->encoding = rpfx::Encoding::Position;
    if (place.packed) stored->encoding = rpfx::Encoding::Half;
    return stored;
}

float max_size(const System& system) {
    const Value& size = system.node.property("size").value;
    const double widest = std::max({bounds(size, 0).highest, bounds(size, 1).highest, 0.0});
    return widest < Reporter::max_magnitude ? static_cast<float>(widest) : 0;
}

std::vector<std::string> describe(const Calls& calls) {
    std::vector<std::string> lines;
    for (const auto& [code, hook] : calls) {
        const std::string& type = code->node->type->name;
        lines.push_back(fmt::format("{}: {}{}", hook, code->node->label, type.empty() ? "" : " (" + type + ")"));
    }
    return lines;
}

class AssetBuilder {
public:
    AssetBuilder(const Effect& effect, const fs::path& file, const BuildOptions& options, Compiler& compiler,
                 Diagnostics& diagnostics)
        : effect_(effect),
          file_(file),
          options_(options),
          compiler_(compiler),
          diagnostics_(diagnostics),
          reporter_(file.string(), diagnostics) {}

    /// All that needs no shader. It is worth doing after other errors, to report these as well.
    void gather() {
        rpfx::AssetT& asset = build_.asset;
        asset.name = effect_.name;
        asset.binding_version = rpfx::binding_version;
        asset.step = effect_.step;
        asset.duration = effect_.duration.value_or(0);
        asset.loop = effect_.loop;
        std::ranges::transform(effect_.parameters, std::back_inserter(asset.parameters), stored_parameter);
        for (const System& system : effect_.systems) {
            rpfx::SystemT& stored = *asset.systems.emplace_back(std::make_shared<rpfx::SystemT>());
            stored.name = system.node.id;
            stored.capacity = find_capacity(effect_, system, reporter_);
            stored.reserved = options_.preview ? preview_reserve(stored.capacity) : stored.capacity;
            stored.max_size = max_size(system);
            for (const Node& renderer : system.renderers) gather_textures(renderer);
        }
    }

    void link_system(uint32_t index) {
        const SystemCode code(effect_, effect_.systems[index], options_);
        const auto probe = compiler_.shaders.compile(link_probe(code, compiler_.library), file_.string(), diagnostics_);
        if (!probe) return;
        const Layout layout = derive_layout(code, probe->program, options_);
        if (layout.words > rpfx::max_particle_words) {
            const Node& node = effect_.systems[index].node;
            reporter_.about(node.label)
                .error(node.location, fmt::format("a particle would take {} bytes, and the limit is {}",
                                                  4 * layout.words, 4 * rpfx::max_particle_words));
            return;
        }
        rpfx::SystemT& stored = *build_.asset.systems[index];
        stored.particle_words = layout.words;
        stored.state_words = static_cast<uint32_t>(code.emitters().size()) * emission_words;
        stored.table_words = code.table;
        for (const StoredAttribute& place : layout.stored)
            stored.attributes.push_back(stored_attribute(code.attributes[place.attribute], place));
        build_.reports.emplace_back();
        for (const size_t attribute : layout.recomputed)
            report().recomputed.push_back(code.attributes[attribute].label);

        const SystemShaders shaders(code, layout, compiler_.library);
        add_passes(index, code, shaders);
        for (size_t renderer = 0; renderer < code.renderers().size(); ++renderer)
            add_renderer(stored, renderer, code, shaders);
    }

    Build finish() {
        build_.asset.structure_hash = structure_hash(build_.asset);
        return std::move(build_);
    }

private:
    SystemReport& report() { return build_.reports.back(); }

    [[nodiscard]] fs::path resolve(const Property& image) const { return file_.parent_path() / image.path; }

    void gather_textures(const Node& node) {
        for (const Property& property : node.properties) {
            if (property.path.empty() || textures_.contains(resolve(property))) continue;
            std::string problem;
            std::shared_ptr<rpfx::TextureT> texture = bake_texture(resolve(property), problem);
            // Leaves room for the shaders.
            texture_bytes_ += texture ? texture->texels.size() : 0;
            if (texture && texture_bytes_ > rpfx::max_asset_bytes / 4 * 3) {
                problem =
                    fmt::format("the effect's textures come to more than {} MiB", rpfx::max_asset_bytes / 4 * 3 >> 20);
            }
            if (!problem.empty()) {
                reporter_.about(node.label)
                    .about(property.spec->name)
                    .error(property.location, fmt::format("cannot read {}: {}", in_quotes(property.path), problem));
                continue;
            }
            textures_[resolve(property)] = static_cast<uint32_t>(build_.asset.textures.size());
            build_.asset.textures.push_back(std::move(texture));
            build_.inputs.push_back(resolve(property));
        }
    }

    /// After an error it is empty, and the build is not used.
    Shader compile(const std::string& title, const Source& source) {
        report().sources.emplace_back(title, source.text);
        const auto shader = compiler_.shaders.compile(source, file_.string(), diagnostics_);
        return shader ? *shader : Shader{};
    }

    /// Deaths come before births, so that a full system takes in as many as it loses.
    void add_passes(uint32_t system, const SystemCode& code, const SystemShaders& shaders) {
        const auto add = [&](const std::string& name, rpfx::Domain domain, const Source& source) -> rpfx::PassT& {
            return *build_.asset.passes.emplace_back(make_pass(name, system, domain, compile(name, source)));
        };
        if (!code.emitters().empty()) add("emission", rpfx::Domain::Instance, shaders.emission());
        add("update", rpfx::Domain::Particle, shaders.update());
        for (uint32_t emitter = 0; emitter < code.emitters().size(); ++emitter) {
            const std::string from = " from " + in_quotes(code.emitters()[emitter].node->id);
            add("birth" + from, rpfx::Domain::Birth, shaders.birth(emitter)).count_word = emitter * emission_words;
            report().lists.emplace_back("initialisation" + from, describe(code.initialization(emitter)));
        }
        report().lists.emplace_back("simulation", describe(code.simulation()));
    }

    void add_renderer(rpfx::SystemT& system, size_t index, const SystemCode& code, const SystemShaders& shaders) {
        const NodeCode& renderer = code.renderers()[index];
        rpfx::RendererT& stored = *system.renderers.emplace_back(std::make_shared<rpfx::RendererT>());
        stored.vertex_spirv = compile(renderer.node->id + ", vertices", shaders.vertex(index)).spirv;
        stored.pixel_spirv = compile(renderer.node->id + ", pixels", shaders.pixel(index)).spirv;
        stored.vertices_per_particle = renderer.node->type->vertices;
        const Property& blend = renderer.node->property("blend");
        stored.blend = blend.spec->choices[blend.choice] == "additive" ? rpfx::Blend::Add : rpfx::Blend::Over;
        for (const Property* image : renderer.images) stored.textures.push_back(textures_.at(resolve(*image)));
        Calls calls = code.rendering(index);
        calls.push_back({&renderer, "shade"});
        report().lists.emplace_back(renderer.node->id, describe(calls));
    }

    const Effect& effect_;
    const fs::path& file_;
    const BuildOptions& options_;
    Compiler& compiler_;
    Diagnostics& diagnostics_;
    Reporter reporter_;
    Build build_;
    std::map<fs::path, uint32_t> textures_;
    size_t texture_bytes_ = 0;
};

}  // namespace

std::optional<Build> Compiler::build(std::string_view bytes, const fs::path& file, const BuildOptions& options,
                                     Diagnostics& diagnostics) {
    const size_t earlier_errors = diagnostics.error_count();
    const auto failed = [&] { return diagnostics.error_count() > earlier_errors; };
    const std::optional<Json> document = read_json(bytes, file.string(), diagnostics);
    if (!document) return std::nullopt;
    const Effect effect = check_effect(*document, file.string(), library, diagnostics);
    AssetBuilder builder(effect, file, options, *this, diagnostics);
    builder.gather();
    if (failed()) return std::nullopt;
    for (uint32_t system = 0; system < effect.systems.size(); ++system) builder.link_system(system);
    return failed() ? std::nullopt : std::optional(builder.finish());
}

}  // namespace rparticle
