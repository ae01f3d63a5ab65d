/* Drawing CPU pools with a renderer of your own, from the shaders that `rparticle compile --shaders` writes.
 *
 * Once for each asset: upload its words and textures, and build a pipeline for each of its renderers.
 * A frame:
 *     rp_advance(context, seconds);
 *     rp_draws_prepare(context, form, &view, 1, &streams);    upload the streams
 *     rp_draws_get_view(context, 0, &info);                   upload its constants
 *     rp_draws_get(context, 0, i, &draw);                     one instanced draw, for each i in turn
 */
#ifndef RPARTICLE_DRAWS_H
#define RPARTICLE_DRAWS_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this header is C. */
#include <rparticle/rparticle.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How shaders get at their data. Each renderer's shaders are written in both forms. */
typedef enum rp_stream_form {
    /* Words are in two read-only storage buffers. This is the faster. */
    RP_STREAMS_BUFFERS = 0,
    /* Needs no storage buffers. Particles are instanced vertex attributes, and words are in two textures of one
     * 32-bit unsigned channel, in rows of RP_WORDS_PER_ROW. */
    RP_STREAMS_ATTRIBUTES = 1
} rp_stream_form;

#define RP_WORDS_PER_ROW 2048
#define RP_MAX_STREAM_ATTRIBUTES 14
#define RP_MAX_RENDERER_TEXTURES 8
#define RP_MAX_TEXTURE_LEVELS 14
#define RP_MAX_VIEWS 16
#define RP_MAX_VIEW_LIGHTS 32

/* Where every render shader finds its inputs, in both stages: a GLSL binding, an HLSL register or a Metal index. */
typedef enum rp_slot {
    RP_SLOT_VIEW_CONSTANTS = 0, /* two uniform blocks */
    RP_SLOT_DRAW_CONSTANTS = 1,
    RP_SLOT_FRAME_WORDS = 2, /* two buffers or textures */
    RP_SLOT_ASSET_WORDS = 3,
    RP_SLOT_SCENE_DEPTH = 4, /* not filtered */
    RP_SLOT_SCENE_COLOR = 5, /* filtered and clamped */
    RP_SLOT_SHADOW_MAP = 6,  /* not filtered, and not compared */
    RP_SLOT_TEXTURES = 7     /* the first of the renderer's own */
} rp_slot;

/* The parts of a view's drawing, in the order that they are drawn. */
typedef enum rp_phase {
    RP_PHASE_OPAQUE = 1,      /* writes depth, so it belongs with the scene, and in shadow maps */
    RP_PHASE_TRANSLUCENT = 2, /* may read the scene's depth */
    RP_PHASE_REFRACTING = 4,  /* also reads the scene's colour */
    RP_PHASE_ALL = 7
} rp_phase;

/* The images that a host can give. The first two are copies of its attachments, and as large. */
typedef enum rp_scene_image {
    RP_IMAGE_SCENE_DEPTH = 2, /* after the opaque phase */
    RP_IMAGE_SCENE_COLOR = 4, /* after the translucent phase */
    RP_IMAGE_SHADOW_MAP = 8   /* depth as the sun sees it, growing away from it */
} rp_scene_image;

typedef struct rp_words {
    const uint32_t* data;
    uint32_t count;
} rp_words;

/* What an asset needs. Pointers live until it is reloaded or destroyed. */

typedef struct rp_drawing_info {
    uint32_t struct_size;
    uint32_t renderer_count;
    uint32_t texture_count;
    rp_words words; /* for RP_SLOT_ASSET_WORDS: its models, curves and noise */
} rp_drawing_info;

typedef enum rp_blend_factor {
    RP_FACTOR_ZERO = 0,
    RP_FACTOR_ONE = 1,
    RP_FACTOR_ONE_MINUS_SOURCE_ALPHA = 2,
    RP_FACTOR_TARGET_COLOR = 3
} rp_blend_factor;

/* The target becomes the sum of the two products. */
typedef struct rp_blend {
    rp_blend_factor source_color;
    rp_blend_factor target_color;
    rp_blend_factor source_alpha;
    rp_blend_factor target_alpha;
} rp_blend;

typedef enum rp_cull { RP_CULL_NONE = 0, RP_CULL_BACK = 1, RP_CULL_FRONT = 2 } rp_cull;
typedef enum rp_wrap { RP_WRAP_CLAMP = 0, RP_WRAP_REPEAT = 1, RP_WRAP_MIRROR = 2 } rp_wrap;

/* It is filtered linearly, within and between mip levels. */
typedef struct rp_texture_use {
    uint32_t texture;
    rp_wrap wrap_u;
    rp_wrap wrap_v;
    const char* name; /* unless it is empty, the game may bind an image of its own instead */
} rp_texture_use;

/* Every renderer draws a list of triangles without indices, in linear light, and tests depth. */
typedef struct rp_renderer_info {
    uint32_t struct_size;
    uint32_t system;
    rp_phase phase; /* only the opaque one writes depth */
    rp_blend blend;
    rp_cull cull;
    uint32_t scene_images; /* those that it reads */
    /* In the attributes form: it takes this many of four uint32_t each, side by side, at the locations from 0 on.
     * It is 0 for a renderer that finds its particles among the frame's words, as ribbons and blades do. */
    uint32_t attribute_count;
    uint32_t texture_count;
    rp_texture_use textures[RP_MAX_RENDERER_TEXTURES];
} rp_renderer_info;

/* All have four channels. */
typedef enum rp_texture_format { RP_FORMAT_SRGB8 = 0, RP_FORMAT_UNORM8 = 1, RP_FORMAT_FLOAT16 = 2 } rp_texture_format;
/* A cube's layers are +X, -X, +Y, -Y, +Z and -Z. */
typedef enum rp_texture_shape { RP_TEXTURE_2D = 0, RP_TEXTURE_2D_ARRAY = 1, RP_TEXTURE_CUBE = 2 } rp_texture_shape;

/* One layer follows another, with no padding. The first row is at v = 0. */
typedef struct rp_texture_level {
    const void* texels;
    uint32_t width;
    uint32_t height;
    uint32_t layer_bytes;
} rp_texture_level;

typedef struct rp_texture_info {
    uint32_t struct_size;
    rp_texture_format format;
    rp_texture_shape shape;
    uint32_t layer_count;
    uint32_t level_count;
    rp_texture_level levels[RP_MAX_TEXTURE_LEVELS]; /* down to 1x1 */
} rp_texture_info;

rp_result rp_asset_get_drawing(rp_context* context, rp_asset asset, rp_drawing_info* info);
/* Renderers are counted through all of its systems. The shaders' files are named by the same index. */
rp_result rp_asset_get_renderer(rp_context* context, rp_asset asset, uint32_t renderer, rp_renderer_info* info);
rp_result rp_asset_get_texture(rp_context* context, rp_asset asset, uint32_t texture, rp_texture_info* info);

/* Views */

/* The conventions of the projections, the viewport and the images. */
typedef enum rp_clip_space {
    RP_CLIP_OPENGL = 0,             /* +Y is up, rows count from the bottom, and depth is from -1 to 1 */
    RP_CLIP_OPENGL_ZERO_TO_ONE = 1, /* the same after glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE) */
    RP_CLIP_DIRECT3D = 2,           /* +Y is up, rows count from the top, and depth is from 0 to 1; also Metal */
    RP_CLIP_VULKAN = 3              /* +Y is down, rows count from the top, and depth is from 0 to 1 */
} rp_clip_space;

typedef struct rp_viewport {
    float x, y, width, height;
    float min_depth, max_depth; /* if they are equal, 0 and 1 */
} rp_viewport;

/* Places, directions and distances are in the host's axes and units. */
typedef struct rp_view {
    uint32_t struct_size;
    /* The phases that will be drawn; default all. Only these are sorted and listed. */
    uint32_t phases;
    rp_clip_space clip_space;
    /* Column-major. The view matrix does not scale. It leaves +X to the right and +Y up, and looks along -Z or +Z.
     * The projection may be perspective or orthographic, with normal or reversed depth. */
    float view[16];
    float projection[16];
    /* The one that the host will set. */
    rp_viewport viewport;
    /* How many pixels of the attachment an effect's pixel is wide, as when supersampling; default 1. */
    float pixel_size;
    /* The images that the host will bind. The features that need the others are left out. */
    uint32_t scene_images;

    /* What lights the `lit` shading step. Colours are linear, and are what a white surface that faces them shows.
     * If all three are black and there are no lights, everything is lit evenly. */
    float sun_direction[3]; /* towards the sun */
    float sun_color[3];
    float sky_color[3];
    float ground_color[3];
    const rp_light* lights; /* the first RP_MAX_VIEW_LIGHTS count */
    uint32_t light_count;
    /* The orthographic way from the world to the clip space in which the shadow map was drawn. */
    float shadow_from_world[16];

    /* For the `fog` shading step: exp(-fog_density * (distance - fog_start)) of the light gets through. */
    float fog_color[3];
    float fog_start;
    float fog_density;

    /* Terrains and waters are drawn with at most this many cells a side, as suits a reflection or a slow device;
     * default all. A view that takes shadows needs the same as the one that casts them. */
    uint32_t land_cells;
} rp_view;

/* A frame. Pointers live until the next rp_draws_prepare(). */

typedef struct rp_streams {
    uint32_t struct_size;
    rp_words words;      /* for RP_SLOT_FRAME_WORDS */
    rp_words attributes; /* for a vertex buffer that steps once for each instance; empty in the buffers form */
} rp_streams;

typedef struct rp_view_info {
    uint32_t struct_size;
    uint32_t draw_count;
    rp_words constants;          /* for RP_SLOT_VIEW_CONSTANTS */
    uint32_t depth_is_reversed;  /* test it with "greater or equal", rather than with "less or equal" */
    uint32_t front_is_clockwise; /* as the API of its clip space means that */
} rp_view_info;

typedef struct rp_draw {
    uint32_t struct_size;
    uint32_t renderer; /* of the asset */
    rp_asset asset;
    rp_pool pool;
    rp_phase phase;
    /* Both start at 0. */
    uint32_t vertex_count;
    uint32_t instance_count;
    uint32_t attribute_offset_bytes; /* where its first instance is in the vertex buffer */
    uint32_t constants[8];           /* for RP_SLOT_DRAW_CONSTANTS */
} rp_draw;

/* Once a frame, after the last advance: gathers the particles of every CPU pool, and sorts them for each view. Give a
 * camera the same place in the list from frame to frame, since incremental sorts carry on from the last. The first
 * frame with a new pool, another form or more views than before allocates. */
rp_result rp_draws_prepare(rp_context* context, rp_stream_form form, const rp_view* views, uint32_t view_count,
                           rp_streams* streams);
rp_result rp_draws_get_view(rp_context* context, uint32_t view, rp_view_info* info);
/* A view's draws are in the order in which to make them, phase by phase. None is empty. */
rp_result rp_draws_get(rp_context* context, uint32_t view, uint32_t index, rp_draw* draw);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
