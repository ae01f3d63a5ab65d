#include "render_plan.h"

#include <fmt/core.h>

#include <cmath>

#include "effect_files.h"
#include "stage/stage.h"

namespace rparticle::cli {
namespace {

constexpr double max_frames = 10000;
/// An animation is held in memory until it is whole.
constexpr double max_animation_pixels = 4e9;
/// A GIF counts in hundredths of a second, and viewers slow down a frame that lasts only one.
constexpr double max_gif_fps = 50;

/// The last run of # in a file's name.
struct Digits {
    size_t at = 0;
    size_t count = 0;
};

Digits find_digits(const std::string& path) {
    const size_t name = path.size() - std::filesystem::path(path).filename().string().size();
    const size_t last = path.rfind('#');
    if (last == std::string::npos || last < name) return {};
    const size_t first = path.find_last_not_of('#', last) + 1;
    return {first, last + 1 - first};
}

void require(bool holds, const std::string& message) {
    if (!holds) throw WrongCall(message);
}

PictureFormat choose_format(const RenderOptions& options) {
    const std::filesystem::path output = options.play.output;
    const bool png = !output.has_extension() || has_extension(output, ".png");
    require(png || !options.sheet, "a sheet is a PNG file, so its name must end in .png");
    if (png) return options.sheet ? PictureFormat::Sheet : PictureFormat::Png;
    if (has_extension(output, ".webp")) return PictureFormat::WebP;
    require(has_extension(output, ".gif"), "the output's name must end in .png, .webp or .gif");
    return PictureFormat::Gif;
}

void plan_sheet(const RenderOptions& options, std::array<uint32_t, 2> cells, double duration, RenderPlan& plan) {
    require(!options.fps && !options.speed,
            "--sheet spreads its frames evenly over --duration, so it takes no --fps or --speed");
    const auto [columns, rows] = cells;
    require(std::max(columns * plan.width, rows * plan.height) <= Stage::max_side,
            fmt::format("the sheet would be {}x{} pixels, and the limit is {} a side; --size is that of one cell",
                        columns * plan.width, rows * plan.height, Stage::max_side));
    plan.sheet_columns = columns;
    plan.frames = columns * rows;
    plan.interval_seconds = duration / plan.frames;
}

void plan_frames(const RenderOptions& options, double duration, RenderPlan& plan) {
    const double interval = options.speed.value_or(1) / plan.fps;
    const double frames = options.sheet ? static_cast<double>((*options.sheet)[0]) * (*options.sheet)[1]
                                        : std::max(std::round(duration / interval), 1.0);
    require(frames <= max_frames,
            fmt::format("that would be {:.0f} frames, and the limit is {:.0f}", frames, max_frames));
    plan.frames = static_cast<uint32_t>(frames);
    plan.interval_seconds = interval;
    if (options.sheet) plan_sheet(options, *options.sheet, duration, plan);
}

std::vector<std::string> name_files(const RenderOptions& options, const RenderPlan& plan) {
    const std::string& output = options.play.output;
    const Digits digits = find_digits(output);
    if (plan.format != PictureFormat::Png || !options.duration_seconds) {
        // A single # may just be part of a name.
        require(digits.count < 2, plan.format == PictureFormat::Png
                                      ? "the # signs number the frames of a sequence, which needs --duration"
                                      : "the # signs number a sequence of PNG files, but this output is one file");
        return {output};
    }
    require(digits.count > 0,
            "a PNG file holds one frame: number them (-o fx_####.png), animate them (-o fx.webp), or add --sheet");
    std::vector<std::string> names(plan.frames, output);
    for (size_t frame = 0; frame < names.size(); ++frame)
        names[frame].replace(digits.at, digits.count, fmt::format("{:0{}}", frame, digits.count));
    return names;
}

}  // namespace

RenderPlan plan_render(const RenderOptions& options) {
    require(options.has_time || options.duration_seconds, "give --time for one picture, or --duration for several");
    require(options.duration_seconds || !(options.sheet || options.fps || options.speed),
            "--fps, --speed and --sheet need --duration");
    const auto [width, height] =
        options.size.value_or(options.sheet ? std::array{256U, 256U} : std::array{1280U, 720U});
    RenderPlan plan{.format = choose_format(options),
                    .width = width,
                    .height = height,
                    .fps = options.fps.value_or(30),
                    .quality = options.quality.value_or(92)};
    if (options.duration_seconds) plan_frames(options, *options.duration_seconds, plan);
    plan.files = name_files(options, plan);

    require(!options.quality || plan.format == PictureFormat::WebP, "--quality is for WebP files only");
    if (plan.format == PictureFormat::Gif) {
        require(!options.transparent, "a GIF has no true alpha; for --transparent, write .webp or .png");
        require(plan.fps <= max_gif_fps, fmt::format("a GIF plays at most {:.0f} frames a second", max_gif_fps));
    }
    require(
        plan.format == PictureFormat::Png || static_cast<double>(plan.frames) * width * height <= max_animation_pixels,
        "an animation holds at most 4 billion pixels in all; make it smaller or shorter, or write a sequence");
    return plan;
}

}  // namespace rparticle::cli
