// What `render` is to make of its options.
#pragma once

#include "commands.h"
#include "stage/scenery.h"

namespace rparticle::cli {

enum class PictureFormat : uint8_t { Png, Sheet, WebP, Gif };

struct RenderPlan {
    PictureFormat format = PictureFormat::Png;
    /// One for each frame of a sequence, or else just one.
    std::vector<std::string> files;
    /// Of one frame.
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t frames = 1;
    /// How much of the effect's time lies between two frames.
    double interval_seconds = 0;
    double fps = 0;
    uint32_t sheet_columns = 1;
    uint32_t quality = 0;
};

/// Both throw WrongCall for options that do not go together, or that pass a limit.
RenderPlan plan_render(const RenderOptions& options);
Scenery choose_scenery(const RenderOptions& options);

}  // namespace rparticle::cli
