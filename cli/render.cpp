#include <fmt/core.h>

#include <cmath>

#include "frame_writers.h"
#include "playing.h"
#include "progress.h"
#include "stage/viewfinder.h"

namespace rparticle::cli {
namespace {

std::unique_ptr<FrameWriter> make_writer(const RenderPlan& plan) {
    if (plan.format == PictureFormat::Sheet) return make_sheet_writer(plan);
    if (plan.format == PictureFormat::WebP) return make_webp_writer(plan);
    return plan.format == PictureFormat::Gif ? make_gif_writer(plan) : make_png_writer();
}

/// Of a sequence's frames, about this many are drawn to frame it.
constexpr uint32_t framing_pictures = 12;

void add_to_framing(const Host& host, const std::vector<PlayedSystem>& systems, const Viewfinder* finder,
                    Framing& framing) {
    constexpr float size_if_unknown = 0.1F;
    std::vector<Point> points;
    std::vector<float> radii;
    for (const auto& [info, particles] : systems) {
        points.insert(points.end(), particles.positions.begin(), particles.positions.end());
        radii.resize(points.size(), 0.75F * (info.max_size > 0 ? info.max_size : size_if_unknown));
    }
    finder == nullptr ? framing.add(points, {}) : finder->look(host, points, radii, framing);
}

/// Plays an effect through the plan's frames, and draws them.
class Shoot {
public:
    Shoot(const Host& host, const LoadedEffect& effect, const RenderOptions& options, const RenderPlan& plan)
        : host_(host), effect_(effect), options_(options), plan_(plan) {
        const double step = host.info(effect.asset).step_seconds;
        const double steps = plan.interval_seconds / step;
        const bool between_steps = std::abs(steps - std::round(steps)) * (plan.frames - 1) > 1e-6;
        host.check(rp_context_set_interpolation(host.context(), between_steps ? 1 : 0));
        // When it interpolates, the runtime draws one step behind.
        start_ = nearest_step(host, effect.asset, options.play.seconds) + (between_steps ? step : 0);
    }

    /// It holds still, and sees the effect in every frame.
    Camera choose_camera(const Gpu& gpu) {
        Framing framing(options_.fov_degrees, static_cast<float>(plan_.width) / static_cast<float>(plan_.height));
        if (!options_.eye || !options_.target) {
            const Viewfinder finder(gpu);
            start_take(effect_.without_scenery.value_or(effect_.asset));
            progress_.begin("Framing");
            for (uint32_t frame = 0; frame < plan_.frames; ++frame) {
                progress_.show(static_cast<double>(frame) / plan_.frames);
                take_->play_until(time_of(frame));
                const bool is_drawn = (plan_.frames - 1 - frame) % (1 + plan_.frames / framing_pictures) == 0;
                add_to_framing(host_, read_systems(host_, effect_, take_->player), is_drawn ? &finder : nullptr,
                               framing);
            }
            if (plan_.frames > 1 || effect_.without_scenery) take_.reset();
        }
        // The centring that Framing does holds only for its own eye and perspective.
        const bool centres = !options_.target && !options_.eye && !options_.orthographic_height;
        Camera camera =
            framing.camera(centres ? std::nullopt : std::optional(options_.target.value_or(framing.middle())));
        camera.eye = options_.eye.value_or(camera.eye);
        camera.orthographic_height = options_.orthographic_height;
        if (camera.eye == camera.target) throw WrongCall("--eye is at the camera's target; move one of them");
        return camera;
    }

    bool draw(const Gpu& gpu, const Stage& stage, const Camera& camera) {
        const std::unique_ptr<FrameWriter> writer = make_writer(plan_);
        auto name = plan_.files.begin();
        if (!take_) start_take(effect_.asset);
        progress_.begin("Drawing");
        for (uint32_t frame = 0; frame < plan_.frames; ++frame) {
            progress_.show(static_cast<double>(frame) / plan_.frames,
                           fmt::format("frame {} of {}", frame + 1, plan_.frames));
            if (frame > 0) take_->play_until(time_of(frame));
            const std::optional<std::string> file = writer->add(stage.draw(host_, camera), frame);
            if (!file) continue;
            progress_.clear();
            if (!write_output(*name++, *file)) return false;
        }
        report_playing(host_, &gpu, read_systems(host_, effect_, take_->player), options_.play,
                       options_.play.seconds + (plan_.frames - 1) * plan_.interval_seconds);
        return true;
    }

private:
    [[nodiscard]] double time_of(uint32_t frame) const { return start_ + frame * plan_.interval_seconds; }

    /// Plays a new take up to the first frame.
    void start_take(rp_asset asset) {
        take_ = std::make_unique<Take>(host_, asset, options_.play);
        progress_.begin("Simulating");
        take_->playback.on_progress = [this](double seconds) { progress_.show(seconds / start_); };
        take_->play_until(start_);
        take_->playback.on_progress = nullptr;
    }

    const Host& host_;
    const LoadedEffect& effect_;
    const RenderOptions& options_;
    const RenderPlan& plan_;
    double start_ = 0;
    Progress progress_;
    std::unique_ptr<Take> take_;
};

}  // namespace

int render(const RenderOptions& options) {
    const RenderPlan plan = plan_render(options);
    const Scenery scenery = choose_scenery(options);
    const Gpu gpu;
    const Host host(&gpu, options.play.threads);
    const BuildOptions building{.shows_colliders = !options.plain && !scenery.transparent && !options.no_colliders};
    const std::optional<LoadedEffect> effect = load_to_play(host, options.play, building, plan.files);
    if (!effect) return exit_failure;
    Shoot shoot(host, *effect, options, plan);
    const Camera camera = shoot.choose_camera(gpu);
    Stage stage(gpu, plan.width, plan.height, options.plain);
    stage.scenery = scenery;
    return shoot.draw(gpu, stage, camera) ? 0 : exit_failure;
}

}  // namespace rparticle::cli
