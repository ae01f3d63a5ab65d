#pragma once

#include "stage/camera.h"
#include "stage/host.h"
#include "stage/screen_passes.h"

namespace rparticle {

/// Rows from the top, four bytes a pixel: sRGB and an alpha of 255.
struct Picture {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<uint8_t> pixels;
};

/// Draws a host's effects off screen, over a night sky and a ground grid, with bloom and tone mapping.
class Stage {
public:
    static constexpr uint32_t max_side = 8192;

    /// A plain stage has only the effects, on black.
    Stage(const Gpu& gpu, uint32_t width, uint32_t height, bool plain);

    [[nodiscard]] Picture draw(const Host& host, const Camera& camera) const;

private:
    void record_bloom(VkCommandBuffer commands, const ScreenConstants& constants) const;

    ScreenPasses passes_;
    bool plain_;
    Target scene_;
    /// Each half the size of the one before.
    std::vector<Target> bloom_;
    Target output_;
    VkPipeline backdrop_ = VK_NULL_HANDLE;
    VkPipeline shrink_ = VK_NULL_HANDLE;
    VkPipeline spread_ = VK_NULL_HANDLE;
    VkPipeline develop_ = VK_NULL_HANDLE;
    VkBuffer download_ = VK_NULL_HANDLE;
    const uint8_t* downloaded_ = nullptr;
};

}  // namespace rparticle
