#include "shoot.h"

#include <fmt/core.h>

#include <cmath>

namespace rparticle::cli {
namespace {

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

}  // namespace

Shoot::Shoot(const Host& host, const LoadedEffect& effect, const PlayOptions& options, const RenderPlan& plan)
    : host_(host), effect_(effect), options_(options), plan_(plan) {
    const double step = host.info(effect.asset).step_seconds;
    const double steps = plan.interval_seconds / step;
    is_between_steps_ = std::abs(steps - std::round(steps)) * (plan.frames - 1) > 1e-6;
    // When it interpolates, the runtime draws one step behind.
    start_ = nearest_step(host, effect.asset, options.seconds) + (is_between_steps_ ? step : 0);
}

void Shoot::add_to(Framing& framing, const Viewfinder& finder, bool may_keep) {
    start_take(effect_.without_scenery.value_or(effect_.asset));
    progress_.begin("Framing");
    for (uint32_t frame = 0; frame < plan_.frames; ++frame) {
        progress_.show(static_cast<double>(frame) / plan_.frames);
        take_->play_until(time_of(frame));
        const bool is_drawn = (plan_.frames - 1 - frame) % (1 + plan_.frames / framing_pictures) == 0;
        add_to_framing(host_, read_systems(host_, effect_, take_->player), is_drawn ? &finder : nullptr, framing);
    }
    if (!may_keep || plan_.frames > 1 || effect_.without_scenery) take_.reset();
}

bool Shoot::draw(const Gpu& gpu, const Stage& stage, const Camera& camera,
                 const std::function<bool(const Picture&, uint32_t)>& take_frame) {
    if (!take_) start_take(effect_.asset);
    progress_.begin("Drawing");
    for (uint32_t frame = 0; frame < plan_.frames; ++frame) {
        progress_.show(static_cast<double>(frame) / plan_.frames,
                       fmt::format("frame {} of {}", frame + 1, plan_.frames));
        if (frame > 0) take_->play_until(time_of(frame));
        const Picture picture = stage.draw(host_, camera);
        if (plan_.files.size() > 1 || frame + 1 == plan_.frames) progress_.clear();
        if (!take_frame(picture, frame)) return false;
    }
    report_playing(host_, &gpu, take_->player, read_systems(host_, effect_, take_->player), options_,
                   options_.seconds + (plan_.frames - 1) * plan_.interval_seconds);
    take_.reset();
    return true;
}

void Shoot::start_take(rp_asset asset) {
    host_.check(rp_context_set_interpolation(host_.context(), is_between_steps_ ? 1 : 0));
    take_ = std::make_unique<Take>(host_, asset, options_);
    progress_.begin("Simulating");
    take_->playback.on_progress = [this](double seconds) { progress_.show(seconds / start_); };
    take_->play_until(start_);
    take_->playback.on_progress = nullptr;
}

RenderOptions with_view(RenderOptions options, const View& view) {
    // A sheet's cells are textures, which the effect should fill.
    const bool frames = options.fits || options.sheet || options.eye || options.target || options.orthographic_height;
    if (view.sight && !frames) {
        options.eye = view.sight->eye;
        options.target = view.sight->target;
    }
    const bool has_sky = !options.plain && !options.transparent && !options.sheet;
    if (has_sky && !options.background && !view.background.empty()) options.background = view.background;
    return options;
}

Camera choose_camera(const Gpu& gpu, std::deque<Shoot>& shoots, const RenderOptions& options, const RenderPlan& plan) {
    Framing framing(options.fov_degrees, static_cast<float>(plan.width) / static_cast<float>(plan.height));
    if (!options.eye || !options.target) {
        const Viewfinder finder(gpu);
        for (Shoot& shoot : shoots) shoot.add_to(framing, finder, shoots.size() == 1);
    }
    // The centring that Framing does holds only for its own eye and perspective.
    const bool centres = !options.target && !options.eye && !options.orthographic_height;
    Camera camera = framing.camera(centres ? std::nullopt : std::optional(options.target.value_or(framing.middle())));
    camera.eye = options.eye.value_or(camera.eye);
    camera.orthographic_height = options.orthographic_height;
    if (camera.eye == camera.target) throw WrongCall("--eye is at the camera's target; move one of them");
    return camera;
}

BuildOptions building_for(const RenderOptions& options, const Scenery& scenery) {
    return {.shows_colliders = !options.plain && !scenery.transparent && !options.no_colliders};
}

}  // namespace rparticle::cli
