// A built effect, and the forms in which it is handed to the runtime.
#pragma once

#include "build.h"
#include "live/preview.h"
#include "stage/host.h"

namespace rparticle {

/// Also that of a .rpfx file, of which only the asset is known.
using Playable = std::shared_ptr<const Build>;

/// Of a .rpfx file. The runtime checks it, and what it finds wrong is thrown.
std::shared_ptr<Build> read_asset(const std::string& bytes);

EffectInfo describe_effect(const Build& build);
/// The timeline's.
double length_of(const Build* build, const PreviewSettings& settings);

/// An asset that is loaded for as long as this lives.
class LoadedAsset {
public:
    LoadedAsset(const Host& host, const rpfx::AssetT& asset);
    LoadedAsset(const LoadedAsset&) = delete;
    LoadedAsset& operator=(const LoadedAsset&) = delete;
    ~LoadedAsset() { rp_asset_destroy(host_.context(), handle); }

    const rp_asset handle;

private:
    const Host& host_;
};

/// One way of drawing an effect. Its assets have no prewarm, so that a caller can take those steps a few at a time.
class Program {
public:
    enum class Look : uint8_t { WithColliders, Bare, Overdraw };

    Program(const Host& host, Playable effect, Look look);

    /// To make a pool with, unless another can lend it the textures.
    [[nodiscard]] std::unique_ptr<LoadedAsset> load_whole() const;
    /// To retune a pool with. It lacks the textures, which are most of an asset.
    [[nodiscard]] rp_asset numbers() const { return numbers_.handle; }
    /// Without the one that shows the colliders.
    [[nodiscard]] uint32_t system_count() const;

    const Playable effect;
    const Look look;

private:
    const Host& host_;
    rpfx::AssetT asset_;
    LoadedAsset numbers_;
};

}  // namespace rparticle
