#pragma once

#include <string_view>
#include <vector>

#include "stage/camera.h"

namespace rparticle {

/// In linear light.
using Color = std::array<float, 3>;

/// A sky, and a ground at y = 0 that takes lights and shadows but hides nothing.
struct Landscape {
    Color zenith{};
    Color horizon{};
    /// How it looks in the sun, before the effect's lights.
    Color ground{};
    /// The share of the effect's lights that the ground gives back.
    Color ground_albedo{};
};

/// What surrounds and lights the effects on a stage. The defaults are those of a plain stage.
struct Scenery {
    /// Shown exactly, where there is no landscape.
    Color background{};
    /// The colour of every other square of a chequered background.
    std::optional<Color> checker;
    std::optional<Landscape> landscape;
    /// At y = 0. A plain stage never has one.
    bool grid = true;
    /// Nothing is drawn behind the effects, and the picture gets their alpha.
    bool transparent = false;

    /// Towards the sun; of any length.
    Point sun_direction{-0.5F, 0.7F, 0.5F};
    /// Each is what a white surface that faces it shows.
    Color sun_color{1, 1, 1};
    Color sky_color{0.25F, 0.25F, 0.25F};
    Color ground_color{0.1F, 0.1F, 0.1F};
    bool shadows = true;

    /// exp(-fog_density * (distance - fog_start)) of the light gets through.
    Color fog_color{};
    float fog_start = 0;
    float fog_density = 0;

    float exposure_stops = 0;
    /// From 0 to `max_bloom`. A plain stage has none.
    float bloom = 1;
    static constexpr float max_bloom = 2;
};

std::vector<std::string_view> scenery_names();
std::optional<Scenery> named_scenery(std::string_view name);
/// One colour, under a neutral light.
Scenery flat_scenery(const Color& background);

}  // namespace rparticle
