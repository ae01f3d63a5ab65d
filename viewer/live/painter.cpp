#include "live/painter.h"

#include <algorithm>
#include <cmath>

#include "live/overdraw.h"
#include "live/stopwatch.h"
#include "resources/srgb.h"
#include "targets/flat_shader.h"

namespace rparticle {
namespace {

constexpr double slow_milliseconds = 36;
/// The next finer level takes about twice as long, and the finest more than three times.
constexpr double fast_milliseconds = 14;
constexpr double very_fast_milliseconds = 6;
constexpr int slow_streak = 3;
constexpr int fast_streak = 30;
/// The two coarsest levels blur so much that only a worse delay is worth it.
constexpr std::array<double, Pace::coarsest + 1> patience = {1, 1, 1.5, 3, 0};
/// With more, a software device starts with drafts.
constexpr int few_pixels = 100'000;

QImage view_of(const Picture& picture) {
    return {picture.pixels.data(), static_cast<int>(picture.width), static_cast<int>(picture.height),
            QImage::Format_RGBX8888};
}

/// A plain stage gives every count up to the top of the scale an sRGB level of its own.
QImage heat_map_of(const Picture& picture) {
    std::array<QRgb, 256> colors{};
    for (size_t level = 0; level < colors.size(); ++level) {
        const double count = std::round(srgb_to_linear(static_cast<double>(level) / 255) / light_per_fragment);
        colors[level] = qRgb(0, 0, 0);
        for (const OverdrawBand& band : overdraw_scale) {
            if (count >= band.count) colors[level] = band.color;
        }
    }
    QImage image(static_cast<int>(picture.width), static_cast<int>(picture.height), QImage::Format_RGB32);
    if (image.isNull()) throw std::bad_alloc();
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    for (size_t i = 0; i < picture.pixels.size() / 4; ++i) pixels[i] = colors[picture.pixels[4 * i]];
    return image;
}

}  // namespace

double Pace::scale_of(int level) {
    return std::pow(0.5, std::max(level - 1, 0) / 2.0);
}

Detail Pace::detail_of(int level) {
    constexpr std::array<Detail, coarsest + 1> details = {
        {{}, {false, 1024, 0}, {false, 1024, 128}, {false, 512, 64}, {false, 512, 48}}};
    return details.at(level);
}

void Pace::note(double milliseconds) {
    const double fast = level_ == 1 ? very_fast_milliseconds : fast_milliseconds * patience.at(std::max(level_ - 1, 0));
    if (level_ < coarsest && milliseconds > slow_milliseconds * patience.at(level_)) {
        streak_ = std::max(streak_, 0) + 1;
    } else {
        streak_ = level_ > 0 && milliseconds < fast ? std::min(streak_, 0) - 1 : 0;
    }
    if (streak_ > -fast_streak && streak_ < slow_streak) return;
    level_ += streak_ > 0 ? 1 : -1;
    streak_ = 0;
}

Stage& Painter::Easel::fit(const Gpu& gpu, QSize wanted, int level, const Order& order) {
    const Detail wanted_detail = Pace::detail_of(level);
    if (!stage) stage = std::make_unique<Stage>(gpu, 1, 1, order.is_heat_map);
    if (size != wanted || detail != wanted_detail || slice != order.slice)
        stage->resize(wanted.width(), wanted.height(), wanted_detail, order.slice);
    slice = order.slice;
    size = wanted;
    detail = wanted_detail;
    return *stage;
}

PreviewFrame Painter::paint(const Host& host, const Order& order) {
    const int most = static_cast<int>(std::min(Stage::max_side, gpu_.properties.limits.maxImageDimension2D));
    const QSize whole = std::max(order.pixels.width(), order.pixels.height()) > most
                            ? order.pixels.scaled(most, most, Qt::KeepAspectRatio).expandedTo({1, 1})
                            : order.pixels;
    if (!pace_) {
        const bool is_software = gpu_.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
        pace_.emplace(is_software && whole.width() * whole.height() > few_pixels ? 2 : 0);
    }
    const int level = order.is_hurried ? pace_->level() : 0;
    const QSize size = (whole * Pace::scale_of(level)).expandedTo({1, 1});
    Stage& stage = (order.is_heat_map ? heat_maps_ : pictures_).fit(gpu_, size, level, order);
    if (!order.is_heat_map) {
        stage.scenery = named_scenery(order.background).value_or(stage.scenery);
        stage.scenery.grid = order.shows_grid;
    }

    const Clock::time_point began = Clock::now();
    const Picture picture = stage.draw(host, order.camera);
    PreviewFrame frame{.camera = order.camera, .is_draft = level > 0};
    frame.draw_milliseconds = std::chrono::duration<double, std::milli>(Clock::now() - began).count();
    if (order.is_hurried) pace_->note(frame.draw_milliseconds);
    frame.image = order.is_heat_map ? heat_map_of(picture) : view_of(picture).convertToFormat(QImage::Format_RGB32);
    if (size != whole) {
        frame.image = frame.image.scaled(whole, Qt::IgnoreAspectRatio,
                                         order.is_heat_map ? Qt::FastTransformation : Qt::SmoothTransformation);
    }
    return frame;
}

}  // namespace rparticle
