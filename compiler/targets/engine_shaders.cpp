#include "targets/engine_shaders.h"

#include <fmt/core.h>

#include "rpfx/container.h"
#include "rpfx/game_inputs.h"
#include "rpfx/streams.h"
#include "targets/engine_tables.h"
#include "targets/shader_layouts.h"
#include "targets/spirv.h"
#include "targets/stream_shader.h"

namespace rparticle {
namespace {

using rpfx::Slot;
using ResourceList = std::vector<ShaderResource>;

constexpr int description_version = 1;

std::vector<std::string> member_names(const ShaderLayout& layout) {
    std::vector<std::string> names(layout.members.size());
    std::ranges::transform(layout.members, names.begin(), &LayoutMember::name);
    return names;
}

ResourceList used_among(ResourceList all, std::span<const uint32_t> spirv) {
    std::map<uint32_t, uint32_t> by_set;
    std::erase_if(all, [&](const ShaderResource& one) {
        if (!by_set.contains(one.set)) by_set[one.set] = used_bindings(spirv, one.set);
        return (by_set[one.set] >> one.binding & 1) == 0;
    });
    return all;
}

/// Their slots have no gaps, since some devices have few.
ResourceList kernel_resources(const rpfx::PassT& pass) {
    constexpr std::array names = {"groups", "instances", "state",  "table",  "particles",
                                  "marks",  "rings",     "shared", "outbox", "inbox"};
    static_assert(names.size() == rpfx::binding_count);
    ResourceList all;
    for (uint32_t i = 0; i < names.size(); ++i)
        all.push_back({0, i, 0, names[i] + std::string("_words"), (pass.writes >> i & 1) != 0, {"words"}});
    all.push_back({rpfx::texture_set, rpfx::depth_image_binding, 0, "game_depth"});
    all = used_among(std::move(all), pass.kernel->spirv);
    for (uint32_t i = 0; i < all.size(); ++i) all[i].slot = i;
    return all;
}

ResourceList render_resources(std::span<const uint32_t> spirv, StreamStorage storage) {
    ResourceList all;
    const auto add = [&](uint32_t set, auto binding, auto slot, std::string name,
                         std::vector<std::string> members = {}) {
        all.push_back({set, static_cast<uint32_t>(binding), static_cast<uint32_t>(slot), std::move(name), false,
                       std::move(members)});
    };
    std::vector<std::string> words;
    if (storage == StreamStorage::Buffers) words = {"words"};
    add(rpfx::view_set, rpfx::ViewBinding::Constants, Slot::ViewConstants, "view_constants",
        member_names(view_constants_layout()));
    add(stream_set, Slot::DrawConstants, Slot::DrawConstants, "draw_constants", member_names(draw_constants_layout()));
    add(stream_set, Slot::FrameWords, Slot::FrameWords, "frame_words", words);
    add(stream_set, Slot::AssetWords, Slot::AssetWords, "asset_words", words);
    add(rpfx::view_set, rpfx::ViewBinding::SceneDepth, Slot::SceneDepth, "scene_depth");
    add(rpfx::view_set, rpfx::ViewBinding::SceneColor, Slot::SceneColor, "scene_color");
    add(rpfx::view_set, rpfx::ViewBinding::ShadowMap, Slot::ShadowMap, "shadow_map");
    for (uint32_t i = 0; i < rpfx::max_renderer_textures; ++i)
        add(rpfx::texture_set, i, static_cast<uint32_t>(Slot::Textures) + i, fmt::format("texture_{}", i));
    return used_among(std::move(all), spirv);
}

const char* kind_of(const ShaderResource& resource) {
    if (resource.members.empty()) return "texture";
    return resource.members.size() == 1 ? "storage_buffer" : "uniform_block";
}

class Exporter {
public:
    Exporter(const Build& build, const std::set<ShaderLanguage>& languages) : build_(build), languages_(languages) {}

    std::vector<ShaderFile> run() {
        const rpfx::AssetT& asset = build_.asset;
        Json languages = Json::object();
        for (const ShaderLanguage language : languages_) {
            const LanguageFacts& facts = shader_languages.at(static_cast<size_t>(language));
            languages.set(facts.name, Json::object({{"version", Json::string(facts.version)},
                                                    {"entry_point", Json::string(facts.entry_point)}}));
        }
        Json description = Json::object({{"rparticle_shaders", Json::from_number(description_version)},
                                         {"name", Json::string(asset.name)},
                                         {"languages", std::move(languages)}});
        describe_data(asset, description);
        Json passes = Json::array();
        for (const auto& pass : asset.passes) passes.items.push_back(add_pass(*pass, passes.items.size()));
        description.set("passes", std::move(passes));
        Json renderers = Json::array();
        for (size_t system = 0; system < asset.systems.size(); ++system) {
            for (const auto& renderer : asset.systems[system]->renderers)
                renderers.items.push_back(add_renderer(renderer, system, renderers.items.size()));
        }
        description.set("renderers", std::move(renderers));
        files_.push_back({"shaders.json", write_json(description)});
        return std::move(files_);
    }

private:
    Json add_shader(const std::string& stem, size_t system, std::span<const uint32_t> spirv,
                    const ResourceList& resources) {
        Json names = Json::object();
        for (const ShaderLanguage language : languages_) {
            const char* suffix = shader_languages.at(static_cast<size_t>(language)).name;
            const std::string name = stem + "." + suffix;
            try {
                files_.push_back({name, cross_compile(spirv, language, resources)});
            } catch (const std::runtime_error& error) {
                throw std::runtime_error(fmt::format("system {}: {} cannot be made: {}",
                                                     in_quotes(build_.asset.systems[system]->name), name,
                                                     error.what()));
            }
            names.set(suffix, Json::string(name));
        }
        Json bindings = Json::array();
        for (const ShaderResource& resource : resources) {
            bindings.items.push_back(Json::object({{"slot", Json::from_number(resource.slot)},
                                                   {"name", Json::string(resource.name)},
                                                   {"kind", Json::string(kind_of(resource))},
                                                   {"written", Json::boolean(resource.is_written)}}));
        }
        return Json::object({{"files", std::move(names)}, {"bindings", std::move(bindings)}});
    }

    Json add_pass(const rpfx::PassT& pass, size_t index) {
        const std::vector<uint32_t>& spirv = pass.kernel->spirv;
        Json json = describe_pass(pass);
        json.set("compute", spirv.empty() ? Json()
                                          : add_shader(fmt::format("pass_{}.comp", index), pass.system, spirv,
                                                       kernel_resources(pass)));
        return json;
    }

    Json add_renderer(const std::shared_ptr<rpfx::RendererT>& renderer, size_t system, size_t index) {
        const uint32_t attributes =
            rpfx::stream_attributes(build_.asset.systems[system]->particle_words, renderer->reads_others);
        Json json = describe_renderer(*renderer, system);
        for (const StreamStorage storage : {StreamStorage::Buffers, StreamStorage::Textures}) {
            const char* form = storage == StreamStorage::Buffers ? "buffers" : "attributes";
            const uint32_t taken = storage == StreamStorage::Buffers ? 0 : attributes;
            const auto add_stage = [&](const char* stage, const std::vector<uint32_t>& original) {
                const std::vector<uint32_t> spirv = read_from_streams(original, storage);
                return add_shader(fmt::format("renderer_{}.{}.{}", index, form, stage), system, spirv,
                                  render_resources(spirv, storage));
            };
            const uint32_t batch = taken > 0 ? 1 : rpfx::draw_batch(renderer->vertices_per_particle);
            json.set(form, Json::object({{"attribute_count", Json::from_number(taken)},
                                         {"particles_per_instance", Json::from_number(batch)},
                                         {"vertex", add_stage("vert", taken > 0 ? build_.attribute_shaders.at(renderer)
                                                                                : renderer->vertex_spirv)},
                                         {"pixel", add_stage("frag", renderer->pixel_spirv)}}));
        }
        return json;
    }

    const Build& build_;
    const std::set<ShaderLanguage>& languages_;
    std::vector<ShaderFile> files_;
};

}  // namespace

std::vector<ShaderFile> make_engine_shaders(const Build& build, const std::set<ShaderLanguage>& languages) {
    return Exporter(build, languages).run();
}

}  // namespace rparticle
