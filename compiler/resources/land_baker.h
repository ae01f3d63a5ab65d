#pragma once

#include "document/effect.h"
#include "document/reporter.h"
#include "resources/baked.h"
#include "resources/land.h"

namespace rparticle {

/// Makes what the nodes of terrains and waters say. It caches the land after each stroke, so that one more dab costs
/// only its own stroke.
class LandBaker {
public:
    /// Paths are relative to `folder`.
    LandBaker(std::filesystem::path folder, BakeCache& cache, Reporter reporter)
        : folder_(std::move(folder)), cache_(cache), reporter_(std::move(reporter)) {}

    /// It has a land, with all of the terrain's strokes. Null after an error.
    std::shared_ptr<const Baked> land_of(const Node& terrain);
    /// For a terrain or a water, given that.
    std::shared_ptr<const Baked> table_of(const Node& node, const Baked& painted);

    /// The files that it read or missed.
    std::vector<std::filesystem::path> inputs;
    /// What the next build is likely to want. Holding them keeps them in the cache.
    std::vector<std::shared_ptr<const Baked>> held;

private:
    std::shared_ptr<const Baked> unpainted(const Node& terrain);
    template <class Level>
    std::optional<Image<Level>> read(const Node& terrain, const Property& file, Baked& baked);

    std::filesystem::path folder_;
    BakeCache& cache_;
    Reporter reporter_;
};

}  // namespace rparticle
