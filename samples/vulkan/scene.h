// The game's own scene: a floor, and two blocks on it. Nothing here knows of rparticle.
#pragma once

#include <glm/glm.hpp>

#include "window.h"

class Scene {
public:
    explicit Scene(Window& window);
    void draw(VkCommandBuffer commands, const glm::mat4& clip_from_world) const;

private:
    VkPipelineLayout layout_;
    VkPipeline pipeline_ = VK_NULL_HANDLE;
};
