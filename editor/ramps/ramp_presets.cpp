#include "model/path.h"
#include "ramps/editable_ramp.h"

namespace rparticle::editor {
namespace {

/// Each key is its `t`, and then its value.
Json ramp_of(const char* interpolation, std::initializer_list<std::initializer_list<double>> keys) {
    Json list = Json::array();
    for (const auto& key : keys) {
        list.items.push_back(
            Json::object({{"t", number_json(*key.begin())}, {"value", numbers_json(std::span(key).subspan(1))}}));
    }
    Json ramp = Json::object({{"keys", std::move(list)}});
    if (interpolation != nullptr) ramp.set("interpolation", Json::string(interpolation));
    return ramp;
}

}  // namespace

const std::vector<RampPreset>& ramp_presets(bool of_gradients) {
    static const std::vector<RampPreset> curves = {
        {"Constant", ramp_of(nullptr, {{0, 1}, {1, 1}})},
        {"Fade in", ramp_of(nullptr, {{0, 0}, {1, 1}})},
        {"Fade out", ramp_of(nullptr, {{0, 1}, {1, 0}})},
        {"Ease in", ramp_of("eased", {{0, 0}, {1, 1}})},
        {"Ease out", ramp_of("eased", {{0, 1}, {1, 0}})},
        {"Bell", ramp_of("eased", {{0, 0}, {0.5, 1}, {1, 0}})},
        {"In, hold, out", ramp_of("eased", {{0, 0}, {0.15, 1}, {0.7, 1}, {1, 0}})},
        {"Pop", ramp_of("tangent", {{0, 0}, {0.1, 1}, {0.45, 0.3}, {1, 0}})},
        {"Swell", ramp_of("tangent", {{0, 0.2}, {0.3, 0.75}, {1, 1}})},
        {"Decay", ramp_of("tangent", {{0, 1}, {0.25, 0.3}, {1, 0}})},
        {"Flicker", ramp_of("eased", {{0, 1}, {0.15, 0.4}, {0.3, 0.9}, {0.45, 0.25}, {0.6, 0.8}, {0.8, 0.35}, {1, 1}})},
    };
    static const std::vector<RampPreset> gradients = {
        {"Fade out", ramp_of(nullptr, {{0, 1, 1, 1, 1}, {1, 1, 1, 1, 0}})},
        {"Fade in and out",
         ramp_of(nullptr, {{0, 1, 1, 1, 0}, {0.15, 1, 1, 1, 1}, {0.6, 1, 1, 1, 1}, {1, 1, 1, 1, 0}})},
        {"Fire",
         ramp_of(nullptr,
                 {{0, 4, 2.6, 0.8, 0}, {0.1, 4, 1.8, 0.3, 1}, {0.5, 2, 0.35, 0.03, 0.7}, {1, 0.3, 0.02, 0.01, 0}})},
        {"Sparks",
         ramp_of(nullptr, {{0, 8, 6, 3, 1}, {0.3, 6, 2.2, 0.3, 1}, {0.75, 2, 0.25, 0.02, 1}, {1, 0.5, 0.02, 0, 0}})},
        {"Smoke", ramp_of(nullptr, {{0, 0.08, 0.08, 0.08, 0}, {0.2, 0.14, 0.14, 0.15, 0.6}, {1, 0.35, 0.35, 0.37, 0}})},
        {"Dust", ramp_of(nullptr, {{0, 0.4, 0.28, 0.16, 0}, {0.15, 0.45, 0.33, 0.2, 0.5}, {1, 0.55, 0.46, 0.35, 0}})},
        {"Water", ramp_of(nullptr, {{0, 0.8, 0.92, 1, 0.9}, {0.6, 0.25, 0.55, 0.9, 0.6}, {1, 0.1, 0.3, 0.7, 0}})},
        {"Magic",
         ramp_of(nullptr, {{0, 1, 3, 4, 0}, {0.12, 0.6, 2, 4, 1}, {0.55, 1.6, 0.3, 3.5, 0.9}, {1, 1.5, 0.05, 0.6, 0}})},
        {"Electric", ramp_of(nullptr, {{0, 6, 7, 8, 1}, {0.25, 0.8, 2.4, 6, 1}, {1, 0.05, 0.1, 1.5, 0}})},
        {"Poison", ramp_of(nullptr, {{0, 1.2, 2, 0.1, 0}, {0.2, 0.35, 1.4, 0.04, 0.8}, {1, 0.02, 0.15, 0.04, 0}})},
        {"Rainbow", ramp_of(nullptr, {{0, 1, 0, 0, 1},
                                      {0.2, 1, 0.8, 0, 1},
                                      {0.4, 0, 1, 0, 1},
                                      {0.6, 0, 0.8, 1, 1},
                                      {0.8, 0, 0, 1, 1},
                                      {1, 0.8, 0, 1, 1}})},
    };
    return of_gradients ? gradients : curves;
}

}  // namespace rparticle::editor
