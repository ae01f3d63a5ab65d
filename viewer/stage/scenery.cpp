#include "stage/scenery.h"

namespace rparticle {
namespace {

Scenery night() {
    return {.landscape = Landscape{.zenith = {0.002F, 0.0035F, 0.01F},
                                   .horizon = {0.014F, 0.02F, 0.04F},
                                   .ground = {0.008F, 0.0105F, 0.018F},
                                   .ground_albedo = {0.2F, 0.2F, 0.2F}},
            .sun_direction = {-0.6F, 0.7F, 0.4F},
            .sun_color = {0.2F, 0.25F, 0.36F},
            .sky_color = {0.045F, 0.06F, 0.1F},
            .ground_color = {0.018F, 0.022F, 0.034F},
            .fog_color = {0.014F, 0.02F, 0.04F}};
}

Scenery dusk() {
    return {.landscape = Landscape{.zenith = {0.018F, 0.032F, 0.1F},
                                   .horizon = {0.3F, 0.14F, 0.1F},
                                   .ground = {0.032F, 0.026F, 0.038F},
                                   .ground_albedo = {0.2F, 0.2F, 0.2F}},
            .sun_direction = {-0.85F, 0.35F, 0.4F},
            .sun_color = {1.1F, 0.58F, 0.3F},
            .sky_color = {0.12F, 0.14F, 0.27F},
            .ground_color = {0.06F, 0.045F, 0.055F},
            .fog_color = {0.16F, 0.1F, 0.11F}};
}

Scenery day() {
    return {.landscape = Landscape{.zenith = {0.09F, 0.24F, 0.6F},
                                   .horizon = {0.48F, 0.6F, 0.74F},
                                   .ground = {0.17F, 0.165F, 0.15F},
                                   .ground_albedo = {0.15F, 0.15F, 0.14F}},
            .sun_direction = {-0.5F, 0.75F, 0.45F},
            .sun_color = {1.25F, 1.15F, 1},
            .sky_color = {0.26F, 0.34F, 0.48F},
            .ground_color = {0.15F, 0.14F, 0.125F},
            .fog_color = {0.48F, 0.57F, 0.67F}};
}

Scenery studio() {
    return {.landscape = Landscape{.zenith = {0.028F, 0.028F, 0.028F},
                                   .horizon = {0.065F, 0.065F, 0.065F},
                                   .ground = {0.055F, 0.055F, 0.055F},
                                   .ground_albedo = {0.2F, 0.2F, 0.2F}},
            .fog_color = {0.065F, 0.065F, 0.065F}};
}

Scenery checker() {
    return {.background = {0.07F, 0.07F, 0.07F},
            .checker = Color{0.17F, 0.17F, 0.17F},
            .grid = false,
            .fog_color = {0.12F, 0.12F, 0.12F}};
}

constexpr std::array<std::pair<std::string_view, Scenery (*)()>, 5> named = {
    {{"night", night}, {"dusk", dusk}, {"day", day}, {"studio", studio}, {"checker", checker}}};

}  // namespace

std::vector<std::string_view> scenery_names() {
    std::vector<std::string_view> names;
    names.reserve(named.size());
    for (const auto& [name, make] : named) names.push_back(name);
    return names;
}

std::optional<Scenery> named_scenery(std::string_view name) {
    for (const auto& [known, make] : named) {
        if (known == name) return make();
    }
    return std::nullopt;
}

Scenery flat_scenery(const Color& background) {
    return {.background = background, .fog_color = background};
}

}  // namespace rparticle
