#pragma once

#include "live/preview.h"
#include "stage/stage.h"

namespace rparticle {

/// Chooses how coarse moving pictures must be to keep up: 0 is the best quality.
class Pace {
public:
    static constexpr int coarsest = 4;

    explicit Pace(int level) : level_(level) {}

    [[nodiscard]] int level() const { return level_; }
    /// The share of the picture's width and height that a level draws.
    static double scale_of(int level);
    static Detail detail_of(int level);
    /// Takes the time of a picture at the present level. A single slow one, as when shaders are new, changes nothing.
    void note(double milliseconds);

private:
    int level_;
    /// How many pictures in a row were slow, or if negative, fast.
    int streak_ = 0;
};

/// Turns what a host shows into images.
class Painter {
public:
    struct Order {
        Camera camera;
        QSize pixels;
        std::string background;
        bool shows_grid = true;
        /// The host's effects add Program::light_per_fragment.
        bool is_heat_map = false;
        /// Speed matters more than quality.
        bool is_hurried = false;
        Slice slice;
    };

    explicit Painter(const Gpu& gpu) : gpu_(gpu) {}

    /// Fills in all but what is known of the effect.
    PreviewFrame paint(const Host& host, const Order& order);

private:
    struct Easel {
        std::unique_ptr<Stage> stage;
        QSize size;
        Detail detail;
        Slice slice;

        Stage& fit(const Gpu& gpu, QSize wanted, int level, const Order& order);
    };

    const Gpu& gpu_;
    Easel pictures_;
    Easel heat_maps_;
    std::optional<Pace> pace_;
};

}  // namespace rparticle
