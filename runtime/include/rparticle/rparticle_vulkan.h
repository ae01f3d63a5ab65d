/* Simulating and drawing with Vulkan. The host owns the device and the command buffers; the runtime only records.
 *
 * A frame:
 *     rp_vk_begin_frame(context, commands);
 *     rp_advance(context, seconds);
 *     rp_vk_prepare_draw(context);
 *     vkCmdBeginRendering(...);  rp_vk_draw(context, &view);  vkCmdEndRendering(...);
 *     rp_vk_end_frame(context);
 *
 * Submit every frame's commands, in order, to one queue that does graphics and compute.
 */
#ifndef RPARTICLE_VULKAN_H
#define RPARTICLE_VULKAN_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#include <rparticle/rparticle.h>
#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rp_vk_desc {
    uint32_t struct_size;
    /* How many frames may be recorded before the first of them has finished. Default 2, at most 8. */
    uint32_t frames_in_flight;
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    /* To draw, it needs the dynamicRendering feature of Vulkan 1.3. It must outlive the context. */
    VkDevice device;
    /* The one colour attachment that rp_vk_draw() draws to. Leave it undefined to simulate only. */
    VkFormat color_format;
} rp_vk_desc;

typedef struct rp_vk_view {
    uint32_t struct_size;
    /* Column-major. The view matrix is rigid and looks along -Z; the projection gives Vulkan's clip space. */
    float view[16];
    float projection[16];
} rp_vk_view;

/* Once for each context. */
rp_result rp_vk_attach(rp_context* context, const rp_vk_desc* desc);

/* Until rp_vk_end_frame(), the runtime records into `commands`. It leaves its own pipelines and sets bound. */
rp_result rp_vk_begin_frame(rp_context* context, VkCommandBuffer commands);
rp_result rp_vk_end_frame(rp_context* context);

/* Outside rendering, once a frame, after the last advance: readies every pool, of either back end, to be drawn. */
rp_result rp_vk_prepare_draw(rp_context* context);
/* Inside rendering, with the viewport and scissor set as dynamic state. It may be called for several views. */
rp_result rp_vk_draw(rp_context* context, const rp_vk_view* view);

/* For tools and tests: records a copy of a Vulkan pool's particles to host memory. Once the commands have finished,
 * rp_instance_get_population() and rp_instance_read() answer from it, until the pool is next advanced. */
rp_result rp_vk_read_back(rp_context* context, rp_pool pool);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
