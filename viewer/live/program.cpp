#include "live/program.h"

#include <algorithm>
#include <cmath>

#include "live/recorded_take.h"
#include "rpfx/container.h"
#include "targets/asset_writer.h"
#include "targets/flat_shader.h"

namespace rparticle {
namespace {

constexpr double endless_seconds = 10;
/// A .rpfx file does not say how long its particles live.
constexpr double assumed_tail_seconds = 2;
/// A shorter loop is shown several times over, since its particles may outlive a cycle.
constexpr double least_looping_seconds = 4;

rpfx::AssetT dress(const Build& build, Program::Look look) {
    rpfx::AssetT asset = look == Program::Look::WithColliders ? share_tables(build.asset) : without_scenery(build);
    if (look == Program::Look::Overdraw) count_fragments(asset);
    asset.prewarm_steps = 0;
    // They are played from the build.
    std::ranges::fill(asset.sounds, std::make_shared<rpfx::SoundT>(rpfx::SoundT{.sample_rate = 1}));
    asset.structure_hash += static_cast<uint64_t>(look);
    return asset;
}

rpfx::AssetT without_textures(const rpfx::AssetT& whole) {
    rpfx::AssetT asset = share_tables(whole);
    std::ranges::fill(asset.textures, std::make_shared<rpfx::TextureT>(
                                          rpfx::TextureT{.width = 1, .height = 1, .texels = {0, 0, 0, 0}}));
    return asset;
}

}  // namespace

std::shared_ptr<Build> read_asset(const std::string& bytes) {
    std::ignore = Host(nullptr, 1).load(bytes);
    auto build = std::make_shared<Build>(Build{.tail_seconds = assumed_tail_seconds});
    rpfx::GetAsset(&bytes[sizeof(rpfx::Header)])->UnPackTo(&build->asset);
    return build;
}

EffectInfo describe_effect(const Build& build) {
    EffectInfo info{build.asset.step, build.asset.duration, build.asset.loop};
    for (const auto& stored : build.asset.parameters) {
        EffectInfo::Parameter& parameter = info.parameters.emplace_back();
        parameter.name = stored->name;
        parameter.type = static_cast<rp_parameter_type>(stored->type);
        parameter.components = static_cast<uint32_t>(stored->initial.size());
        std::ranges::copy(stored->initial, parameter.initial.begin());
        std::ranges::copy(stored->lowest, parameter.lowest.begin());
        std::ranges::copy(stored->highest, parameter.highest.begin());
    }
    info.has_script = build.asset.script != nullptr;
    for (size_t i = 0; info.has_script && i < build.asset.script->ears.size(); ++i) {
        if (build.asset.script->ears[i]->queue < 0) info.messages.push_back(build.asset.script->ears[i]->name);
    }
    return info;
}

double length_of(const Build* build, const PreviewSettings& settings) {
    if (settings.length_seconds && *settings.length_seconds > 0) return *settings.length_seconds;
    if (settings.recorded) return settings.recorded->length_seconds();
    if (build == nullptr || build->asset.duration <= 0) return endless_seconds;
    const rpfx::AssetT& asset = build->asset;
    // In halves of a second, so that the timeline holds still while a lifetime is adjusted.
    if (!asset.loop) return std::ceil(2 * (asset.duration + std::clamp(build->tail_seconds, 0.0, endless_seconds))) / 2;
    const double cycle = asset.duration - asset.intro;
    return asset.intro + cycle * std::ceil(least_looping_seconds / cycle);
}

LoadedAsset::LoadedAsset(const Host& host, const rpfx::AssetT& asset)
    : handle(host.load(write_asset(asset))), host_(host) {}

Program::Program(const Host& host, Playable effect, Look look)
    : effect(std::move(effect)),
      look(look),
      host_(host),
      asset_(dress(*this->effect, look)),
      numbers_(host, without_textures(asset_)) {}

std::unique_ptr<LoadedAsset> Program::load_whole() const {
    return std::make_unique<LoadedAsset>(host_, asset_);
}

uint32_t Program::system_count() const {
    return static_cast<uint32_t>(asset_.systems.size()) - (effect->has_scenery ? 1 : 0);
}

}  // namespace rparticle
