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

    /// Far cheaper than a new stage. The size is that of one slice.
    void resize(uint32_t width, uint32_t height, Detail detail = {}, Slice slice = {});

    [[nodiscard]] Picture draw(const Host& host, const Camera& whole_view) const;

    /// At first, night; on a plain stage, the defaults. It may change between pictures.
    Scenery scenery;

private:
    const Gpu& gpu_;
    bool plain_;
    /// In pixels of the whole view: its width, and where the slice starts, and what is drawn for it.
    uint32_t whole_width_ = 1;
    uint32_t slice_width_ = 1;
    uint32_t slice_left_ = 0;
    uint32_t drawn_left_ = 0;
    std::unique_ptr<Target> output_;
    std::unique_ptr<HostBuffer> download_;
    std::unique_ptr<Scene> scene_;
    std::unique_ptr<Bloom> bloom_;
    ScreenPass develop_;
};

}  // namespace rparticle
