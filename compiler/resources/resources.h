// All that an effect's properties name or hold besides numbers: its textures, and the tables that its systems share.
#pragma once

#include <map>
#include <set>

#include "document/effect.h"
#include "document/reporter.h"
#include "resources/baked.h"

namespace rparticle {

/// The first words of any body's table. All but the first are the most that one of its points has.
struct BodyCounts {
    uint32_t parts = 1;
    uint32_t slots = 0;
    uint32_t faces = 0;
    uint32_t lines = 0;
};

class Resources {
public:
    /// What it makes goes into `asset`. Paths are relative to `folder`.
    Resources(rpfx::AssetT& asset, std::filesystem::path folder, BakeCache& cache)
        : asset_(asset), folder_(std::move(folder)), cache_(cache) {}

    /// Reads and bakes what a system's nodes need, each only once. Returns the words of the tables that they use.
    uint32_t gather(const System& system, const Reporter& reporter);
    void gather(const Script& script, const Reporter& reporter);

    /// The address of a gathered terrain's or water's table.
    [[nodiscard]] uint32_t map_of(const Node& land) const { return maps_.at(&land); }
    [[nodiscard]] std::shared_ptr<const Land> land_of(const Node& terrain) const { return painted_.at(terrain.label); }
    /// A gathered property's index among the textures or the sounds, or its table's address.
    [[nodiscard]] uint32_t place_of(const Property& property) const { return places_.at(&property); }
    /// Those of a gathered model or mesh tree.
    [[nodiscard]] uint32_t triangles_of(const Property& property) const;
    /// The address of a gathered emitter's body, and what that has. Any other emitter makes one part at a time.
    [[nodiscard]] uint32_t body_of(const Node& emitter) const;
    [[nodiscard]] BodyCounts counts_of(const Node& emitter) const;
    /// The shared word that leads to what the game supplies to a gathered node.
    [[nodiscard]] uint32_t input_word_of(const Node& node) const;
    /// A gathered texture's index among the asset's inputs, or -1 if it has no name.
    [[nodiscard]] int32_t input_of(const Property& texture) const;
    /// The files that were read.
    [[nodiscard]] const std::vector<std::filesystem::path>& inputs() const { return inputs_; }
    /// It covers the sounds too.
    [[nodiscard]] uint64_t textures_hash() const { return textures_hash_; }

private:
    struct Place {
        uint32_t start = 0;
        uint32_t words = 0;

        auto operator<=>(const Place&) const = default;
    };

    void gather(const Node& node, const Reporter& reporter, std::set<Place>& used);
    std::optional<Place> make(const BakeRecipe& recipe, const Node& node, const Property& property,
                              const Reporter& reporter);
    std::shared_ptr<const Baked> bake(const BakeRecipe& recipe, const Node& node, const Property& property,
                                      const Reporter& reporter, std::string& problem);
    void gather_land(const Node& land, const Reporter& reporter, std::set<Place>& used);
    std::optional<Place> keep(const std::shared_ptr<const Baked>& baked, std::string& problem);
    void name_texture(const Node& node, const Property& texture, const Reporter& reporter);
    void note_input(const std::filesystem::path& path);

    rpfx::AssetT& asset_;
    std::filesystem::path folder_;
    BakeCache& cache_;
    /// Holding them keeps them in the cache.
    std::vector<std::shared_ptr<const Baked>> held_;
    std::map<BakeRecipe, Place> made_;
    std::map<const Property*, uint32_t> places_;
    /// By the label of the terrain or the water, of which each borrower has a copy.
    std::map<std::string, std::optional<Place>> lands_;
    std::map<std::string, std::shared_ptr<const Land>> painted_;
    std::map<const Node*, uint32_t> maps_;
    std::map<const Property*, uint32_t> texture_inputs_;
    std::vector<std::filesystem::path> inputs_;
    size_t texture_bytes_ = 0;
    uint64_t textures_hash_ = 0;
};

}  // namespace rparticle
