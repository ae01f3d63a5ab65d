#include "engines/showcase.h"

namespace rparticle::test {
namespace {

constexpr const char* effect = R"({
  'rparticle': 1,
  'parameters': {'tint': {'type': 'float', 'default': 1, 'min': 0, 'max': 1}},
  'ramps': {'fade': {'keys': [{'t': 0, 'value': [1, 0.5, 0.1, 0.9]}, {'t': 1, 'value': [0.1, 0.4, 1, 0.3]}]}},
  'fields': {'gravity': {'type': 'gravity'}},
  'emitters': {
    'once': {'type': 'directional', 'bursts': [{'count': 1}]},
    'aside': {'type': 'directional', 'position': [1.2, 1.2, 0.4], 'bursts': [{'count': 1}]},
    'ahead': {'type': 'directional', 'position': [-0.5, 0.8, 1.5], 'bursts': [{'count': 1}]},
    'toss': {'type': 'directional', 'position': [-0.8, 0.3, 0], 'rate': 8, 'speed': 5, 'spread': 25},
    'spray': {'type': 'directional', 'direction': [1, 2, 0], 'rate': 150, 'speed': 3, 'spread': 40},
    'hose': {'type': 'directional', 'direction': [-1, 2, 1], 'rate': 100, 'speed': 5}
  },
  'systems': {
    'floor': {
      'emitters': ['once'], 'lifetime': 9, 'size': 3, 'color': [0.6, {'param': 'tint'}, 0.6],
      'render': {'facing': 'plane', 'pattern': 'solid', 'blend': 'opaque', 'sides': 'front',
                 'shading': [{'type': 'lit'}, {'type': 'fog'}]}
    },
    'dice': {
      'emitters': ['toss'], 'fields': ['gravity'], 'lifetime': 0.9, 'size': 0.15, 'rotation': {'min': 0, 'max': 90},
      'render': [{'type': 'mesh', 'file': 'die.obj', 'blend': 'opaque', 'sides': 'front', 'shading': {'type': 'lit'}},
                 {'type': 'light', 'brightness': 0.3, 'range': 2}]
    },
    'ball': {
      'emitters': ['aside'], 'space': 'local', 'lifetime': 9, 'size': 1, 'color': [0.3, 0.3, 0.3, 0.7],
      'render': {'type': 'mesh', 'shading': {'type': 'reflect', 'image': 'sky.tga'}}
    },
    'puffs': {
      'emitters': ['spray'], 'fields': ['gravity'], 'lifetime': {'min': 0.4, 'max': 0.7}, 'size': 0.25, 'color': {'ramp': 'fade'},
      'render': [{'texture': {'file': 'sky.tga', 'columns': 3, 'tiling': 1.5}, 'shading': {'type': 'soft', 'distance': 0.5}},
                 {'type': 'point', 'pixels': 3, 'blend': 'additive'},
                 {'size': 0.4, 'blend': 'multiply', 'sort': 'incremental'}]
    },
    'jet': {
      'emitters': ['hose'], 'fields': ['gravity'], 'lifetime': 0.8, 'size': 0.1, 'color': {'ramp': 'fade'},
      'render': [{'type': 'ribbon'}, {'type': 'point', 'pixels': 2, 'blend': 'additive'}]
    },
    'wide': {
      'emitters': ['toss'], 'lifetime': 0.4, 'size': 0.03, 'color': {'ramp': 'fade'},
      'render': [{'type': 'trail'}, {'type': 'trail', 'size': 2}, {'type': 'trail', 'size': 3}]
    },
    'lens': {
      'emitters': ['ahead'], 'lifetime': 9, 'size': 1,
      'render': {'shading': [{'type': 'normals', 'roundness': 1}, {'type': 'refract', 'strength': 0.4}]}
    }
  }
})";

}  // namespace

const Build& build_showcase() {
    static const Build built = [] {
        std::vector<uint8_t> texels(size_t{96} * 16 * 4, 255);
        for (size_t i = 0; i < texels.size() / 4; ++i) {
            texels[4 * i] = static_cast<uint8_t>(i % 96 * 255 / 95);
            texels[4 * i + 1] = static_cast<uint8_t>(i / 96 * 17);
            texels[4 * i + 2] = static_cast<uint8_t>(i % 16 * 17);
        }
        save("sky.tga", image_file(96, 16, texels));
        save("die.obj", cube_file());
        return build(json(effect), {.attribute_shaders = true});
    }();
    return built;
}

}  // namespace rparticle::test
