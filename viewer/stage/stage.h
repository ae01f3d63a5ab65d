#pragma once

#include "stage/bloom.h"
#include "stage/picture.h"
#include "stage/scene.h"

namespace rparticle {

/// Draws a host's effects off screen, in some scenery, with bloom and tone mapping.
class Stage {
public:
    static constexpr uint32_t max_side = 8192;

    /// A plain stage has no supersampling, bloom, tone mapping or grid.
    Stage(const Gpu& gpu, uint32_t width, uint32_t height, bool plain);

    [[nodiscard]] Picture draw(const Host& host, const Camera& camera) const;

    /// At first, night; on a plain stage, the defaults. It may change between pictures.
    Scenery scenery;

private:
    bool plain_;
    Target output_;
    HostBuffer download_;
    std::unique_ptr<Scene> scene_;
    std::unique_ptr<Bloom> bloom_;
    ScreenPass develop_;
};

}  // namespace rparticle
