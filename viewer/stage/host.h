#pragma once

#include <rparticle/rparticle.h>

#include <memory>
#include <string_view>

#include "stage/resources.h"
#include "stage/thread_pool.h"

namespace rparticle {

/// Does for the runtime what a game would, through the C API alone. Failures are thrown.
class Host {
public:
    /// `gpu` may be null, to simulate on the CPU and draw nothing. Interpolation starts out off.
    Host(const Gpu* gpu, uint32_t threads, rp_context_desc desc = {});

    [[nodiscard]] rp_context* context() const { return context_.get(); }
    /// For a view that draws depth alone.
    [[nodiscard]] uint32_t shadow_target() const { return shadow_target_; }
    void check(rp_result result) const;

    /// Runs `work` as one frame and waits for the GPU. Without one, the command buffer is null.
    void frame(const std::function<void(VkCommandBuffer)>& work) const;

    [[nodiscard]] rp_asset load(std::string_view bytes) const;
    [[nodiscard]] rp_asset_info info(rp_asset asset) const;
    [[nodiscard]] rp_system_info info(rp_asset asset, uint32_t system) const;
    [[nodiscard]] std::vector<rp_attribute_info> attributes(rp_asset asset, uint32_t system) const;
    [[nodiscard]] std::vector<rp_parameter_info> parameters(rp_asset asset) const;
    [[nodiscard]] std::vector<rp_anchor_info> anchors(rp_asset asset) const;

private:
    const Gpu* gpu_;
    uint32_t shadow_target_ = 0;
    ThreadPool threads_;
    std::unique_ptr<rp_context, void (*)(rp_context*)> context_{nullptr, rp_context_destroy};
};

}  // namespace rparticle
