// The compiler's front door: from the text of an effect to an asset.
#pragma once

#include <filesystem>
#include <glm/mat4x4.hpp>
#include <map>

#include "metacode/linking.h"

namespace rparticle {

/// What the meta-coder made of a system, for people to look at.
struct SystemReport {
    /// A title, and what stands under it.
    template <class Content>
    using Sections = std::vector<std::pair<std::string, Content>>;

    Sections<std::vector<std::string>> lists;
    Sections<std::string> sources;
    std::vector<std::string> recomputed;
};

/// Where a terrain stands as the effect starts, for picking in a viewport.
struct PlacedTerrain {
    std::shared_ptr<const Land> land;
    glm::dvec3 size{};
    /// From its own frame to the effect's.
    glm::dmat4 placement{1};
};

struct Build {
    rpfx::AssetT asset;
    /// In the order of the asset's systems.
    std::vector<SystemReport> reports;
    /// With the option of that name: their SPIR-V, for those of the asset's renderers that have one.
    std::map<std::shared_ptr<const rpfx::RendererT>, std::vector<uint32_t>> attribute_shaders;
    /// The other files that were read.
    std::vector<std::filesystem::path> inputs;
    /// Whether the last system was added to show the colliders.
    bool has_scenery = false;
    /// The longest that particles can outlive the emitters, their children included. It may be infinite.
    double tail_seconds = 0;
    View view;
    /// Those that are drawn, by id.
    std::map<std::string, PlacedTerrain> terrains;
};

/// The same asset, in which the colliders are not drawn.
rpfx::AssetT without_scenery(const Build& build);

/// It keeps what it has baked, linked and compiled, so use one for all builds of an effect. One thread at a time.
class Compiler {
public:
    /// `file` names the effect in messages, and is what its paths are relative to. Empty after any error.
    std::optional<Build> build(std::string_view bytes, const std::filesystem::path& file, const BuildOptions& options,
                               Diagnostics& diagnostics);

    Library library;
    /// Where users' fragments are looked for, after the effect's own folder and those that it names.
    std::vector<std::filesystem::path> fragment_folders;
    ShaderCache shaders;
    LinkCache links;
    BakeCache bakes;
    /// How much each of those three keeps of what earlier builds used, but not the last.
    size_t spare_bytes = size_t{32} << 20;
    /// The files that the last build read or missed, whether or not it succeeded.
    std::vector<std::filesystem::path> inputs;
    /// Where the last build looked for a fragment in vain. A file there, in any letter case, may change the result.
    std::vector<std::filesystem::path> passed_over;
};

}  // namespace rparticle
