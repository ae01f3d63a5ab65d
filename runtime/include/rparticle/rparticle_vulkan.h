/* Simulating and drawing with Vulkan. The host owns the device and the command buffers; the runtime only records.
 *
 * A frame:
 *     rp_vk_begin_frame(context, commands);
 *     rp_advance(context, seconds);
 *     rp_vk_prepare_draw(context, &view, 1);
 *     vkCmdBeginRendering(...);  rp_vk_draw(context, 0, RP_PHASE_ALL);  vkCmdEndRendering(...);
 *     rp_vk_end_frame(context);
 *
 * A render pass can stand in for dynamic rendering. Submit every frame's commands, in order, to one queue that does
 * graphics and compute.
 */
#ifndef RPARTICLE_VULKAN_H
#define RPARTICLE_VULKAN_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this header is C. */
#include <rparticle/rparticle.h>
#include <rparticle/rparticle_draws.h>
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
    /* To draw, it needs Vulkan 1.3 or the extendedDynamicState feature, and without a render pass the dynamicRendering
     * feature. It must outlive the context, or last until rp_vk_detach(). */
    VkDevice device;
    /* What rp_vk_draw() draws to, as in rp_vk_target. Leave both formats undefined to simulate only. */
    VkFormat color_format;
    VkFormat depth_format;
    VkFormat stencil_format;
    VkSampleCountFlagBits samples;
    VkRenderPass render_pass;
    uint32_t subpass;
    /* Whether to measure rp_vk_timings, and the `gpu_seconds` of rp_pool_stats. */
    uint32_t timings;
    /* Optional. The host keeps it alive, and may save it between runs. */
    VkPipelineCache pipeline_cache;
} rp_vk_desc;

#define RP_VK_MAX_TARGETS 4

/* The attachments of a rendering or of a subpass: at most one for colour. Without one, as for a shadow map, only the
 * opaque phase is drawn. */
typedef struct rp_vk_target {
    uint32_t struct_size;
    VkFormat color_format;
    VkFormat depth_format;
    VkFormat stencil_format;       /* it is never written */
    VkSampleCountFlagBits samples; /* default 1 */
    /* Null for dynamic rendering. The host keeps it alive. */
    VkRenderPass render_pass;
    uint32_t subpass;
} rp_vk_target;

/* An image of the host's, with one sample. It must be in this layout, and readable by pixel shaders, during the
 * draws that read it. A view of depth has no stencil aspect, and one of colour has a format that can be filtered.
 * Without a view, the features that need it are left out. */
typedef struct rp_vk_image {
    VkImageView view;
    VkImageLayout layout;
} rp_vk_image;

#define RP_VK_MAX_VIEWS 16
#define RP_VK_MAX_VIEW_LIGHTS 32

typedef struct rp_vk_view {
    uint32_t struct_size;
    /* The rp_phase bits that will be drawn; default all. Only these are sorted. */
    uint32_t phases;
    /* Column-major. The view matrix does not scale, leaves +X to the right and +Y up, and looks along -Z or +Z.
     * The projection gives Vulkan's clip space; it is perspective or orthographic, with normal or reversed depth. */
    float view[16];
    float projection[16];
    /* The one that the host will set. Its height may be negative. */
    VkViewport viewport;
    /* How many pixels of the attachment an effect's pixel is wide, as when supersampling; default 1. */
    float pixel_size;

    /* The opaque scene's depth, and a copy of the colour so far. Both have the size of the attachment. */
    rp_vk_image scene_depth;
    rp_vk_image scene_color;

    /* What lights the `lit` shading step. Colours are linear, and are what a white surface that faces them shows.
     * If all three are black and there are no lights, everything is lit evenly. */
    float sun_direction[3]; /* towards the sun */
    float sun_color[3];
    float sky_color[3];
    float ground_color[3];
    const rp_light* lights; /* the first RP_VK_MAX_VIEW_LIGHTS count */
    uint32_t light_count;
    /* Depth as the sun sees it, growing away from it, and the orthographic way from the world to its clip space. */
    rp_vk_image shadow_map;
    float shadow_from_world[16];

    /* For the `fog` shading step: exp(-fog_density * (distance - fog_start)) of the light gets through. */
    float fog_color[3];
    float fog_start;
    float fog_density;

    /* What it is drawn to: 0, or what rp_vk_add_target() gave. */
    uint32_t target;

    /* Terrains and waters are drawn with at most this many cells a side, as suits a reflection or a slow device;
     * default all. A view that takes shadows needs the same as the one that casts them. */
    uint32_t land_cells;
} rp_vk_view;

/* What the pools that have instances would draw and read, so that a host can skip the passes and copies for the rest.
 */
typedef struct rp_vk_needs {
    uint32_t struct_size;
    uint32_t phases;
    uint32_t scene_depth;
    uint32_t shadow_map;
    uint32_t collision_depth; /* see rp_vk_set_collision_depth() */
} rp_vk_needs;

/* What the device spent on the runtime's commands in one frame, over all pools. */
typedef struct rp_vk_timings {
    uint32_t struct_size;
    /* Stretches of commands that the times leave out, since the frame ran out of timestamps or the device gave none. */
    uint32_t untimed;
    /* Which frame, counting rp_vk_begin_frame() from 1 after rp_vk_attach(). It is 0 until one has been timed. */
    uint64_t frame;
    double simulation_seconds; /* the steps of Vulkan pools */
    double sort_seconds;       /* their sorts, for all views */
    double draw_seconds;       /* every rp_vk_draw(), with the pools of both back ends */
    /* The rest of rp_vk_prepare_draw(), and rp_vk_end_frame(): bounds, culling, lights, textures and reports. */
    double upkeep_seconds;
} rp_vk_timings;

/* A context has one device at a time. It fails if that lacks a limit, a function or a format that is needed. */
rp_result rp_vk_attach(rp_context* context, const rp_vk_desc* desc);
/* Destroys all that the context has on the device, which must be idle or lost. Vulkan pools go with their instances;
 * CPU pools play on, and can be drawn again after another rp_vk_attach(). */
rp_result rp_vk_detach(rp_context* context);
/* Before any pool is built or drawn: another kind of target. */
rp_result rp_vk_add_target(rp_context* context, const rp_vk_target* target, uint32_t* index);
/* Builds a pool's pipelines, textures and sorting memory for that many views now, as on a loading screen, rather than
 * when it is first drawn. It needs no frame. */
rp_result rp_vk_build_ahead(rp_context* context, rp_pool pool, uint32_t view_count);

/* Until rp_vk_end_frame(), the runtime records into `commands`. It leaves its own pipelines and sets bound.
 * The commands of the frame that began `frames_in_flight` frames ago must have finished. */
rp_result rp_vk_begin_frame(rp_context* context, VkCommandBuffer commands);
/* Outside rendering. It sends counts, bounds and events on their way to the host. */
rp_result rp_vk_end_frame(rp_context* context);

rp_result rp_vk_get_needs(rp_context* context, rp_vk_needs* needs);
/* Of the frame that began `frames_in_flight` frames before the latest, so it never waits. It needs no frame, and fails
 * unless rp_vk_attach() asked for timings. */
rp_result rp_vk_get_timings(rp_context* context, rp_vk_timings* timings);

/* Outside rendering, once a frame, after the last advance: readies every pool, of either back end, and sorts it for
 * each view. Give a camera the same place in the list from frame to frame, since incremental sorts carry on from the
 * last. The first frame with more views than before allocates. */
rp_result rp_vk_prepare_draw(rp_context* context, const rp_vk_view* views, uint32_t view_count);
/* Inside rendering, with the viewport and scissor set as dynamic state: draws some phases of one of those views. */
rp_result rp_vk_draw(rp_context* context, uint32_t view, uint32_t phases);

/* Puts an image of the host's in place of the pool's textures of that name, from the next rp_vk_prepare_draw() on.
 * Null, or one without a view, brings the authored texture back. The view must be 2D, a 2D array for a flipbook, or a
 * cube, as rp_asset_get_input() says. It must be filterable, with premultiplied colours, and readable by vertex and
 * pixel shaders. Keep it until it has been replaced and the frames that drew it have finished. */
rp_result rp_vk_set_texture(rp_context* context, rp_pool pool, const char* name, const rp_vk_image* image);

/* Before advancing, once a frame at most: gives game_depth colliders in Vulkan pools a depth buffer for this frame's
 * steps. That is the view's `scene_depth`, as drawn with its matrices and viewport; most hosts give the last frame's
 * view. The image must be readable by compute shaders while the steps run. */
rp_result rp_vk_set_collision_depth(rp_context* context, const rp_vk_view* view);

/* Before a pool is first prepared for drawing: has it use the textures of one that has been, in place of its asset's,
 * which may be stand-ins. They must be as many, and of the same shapes as those that its shaders were built for.
 * Either pool may be destroyed first. */
rp_result rp_vk_share_textures(rp_context* context, rp_pool pool, rp_pool from);

/* For tools and tests: records a copy of a Vulkan pool's particles to host memory. Once the commands have finished,
 * rp_instance_get_population() and rp_instance_read() answer from it, until the pool is next advanced. */
rp_result rp_vk_read_back(rp_context* context, rp_pool pool);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
