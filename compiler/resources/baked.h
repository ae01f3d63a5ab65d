#pragma once

#include "document/file_stamp.h"
#include "fragments/fragment.h"
#include "rpfx_generated.h"
#include "targets/recent.h"

namespace rparticle {

struct Land;

/// A texture, a sound, a land or a table, as it was made.
struct Baked {
    /// Assets share these two, and none may change them.
    std::shared_ptr<rpfx::TextureT> texture;
    std::shared_ptr<rpfx::SoundT> sound;
    std::shared_ptr<const Land> land;
    /// Of any of those three.
    uint64_t hash = 0;
    std::vector<uint32_t> table;
    std::vector<std::pair<std::filesystem::path, FileStamp>> inputs;

    [[nodiscard]] bool is_fresh() const {
        return std::ranges::all_of(inputs, [](const auto& input) { return stamp_of(input.first) == input.second; });
    }
    /// Whether a later change of its files would show, if they were read from that time on.
    [[nodiscard]] bool can_be_kept(std::filesystem::file_time_type began) const {
        return std::ranges::all_of(inputs, [&](const auto& input) { return input.second.had_settled_by(began); });
    }
};

/// All that goes into one: its type, its file and its numbers.
using BakeRecipe = std::tuple<PropertyType, std::string, std::vector<double>>;
using BakeCache = Recent<BakeRecipe, Baked>;

}  // namespace rparticle
