/* The rparticle runtime: loads compiled effects and plays them.
 *
 * A context owns assets, pools and instances. An asset is a loaded .rpfx file; a pool is storage for a number of
 * instances of one asset, which are simulated together; an instance is one playing effect.
 *
 * - One thread at a time may use a context. Different contexts share nothing.
 * - Zero a struct, set its `struct_size`, then fill in what you need: zero selects the default.
 * - A call that fails changes nothing, and rp_context_error() says why. Stale handles and nulls are caught.
 * - Space is right-handed with +Y up, in metres and seconds.
 */
#ifndef RPARTICLE_H
#define RPARTICLE_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this header is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum rp_result {
    RP_OK = 0,
    RP_ERROR_ARGUMENT = 1,      /* a null, a number that is not finite, an index out of range */
    RP_ERROR_STALE_HANDLE = 2,  /* the object was destroyed, or never made */
    RP_ERROR_OUT_OF_MEMORY = 3, /* of the host or of the device */
    RP_ERROR_DAMAGED_ASSET = 4,
    RP_ERROR_ASSET_VERSION = 5, /* made by a newer compiler */
    RP_ERROR_NOT_FOUND = 6,     /* no parameter, anchor or attribute has that name */
    RP_ERROR_LIMIT = 7,         /* a pool is full, or too large for its back end */
    RP_ERROR_STATE = 8,         /* the call is out of order, or the object is in use */
    RP_ERROR_INCOMPATIBLE = 9,  /* see rp_pool_retune() */
    RP_ERROR_DEVICE = 10        /* a Vulkan call failed */
} rp_result;

typedef struct rp_context rp_context;

/* Handles carry a generation. One that is all zero names nothing. */
typedef struct rp_asset {
    uint64_t id;
} rp_asset;
typedef struct rp_pool {
    uint64_t id;
} rp_pool;
typedef struct rp_instance {
    uint64_t id;
} rp_instance;

typedef struct rp_transform {
    double position[3];
    float rotation[4]; /* a quaternion, x y z w; all zero means none */
    float scale;       /* of positions, speeds and sizes; 0 means 1 */
} rp_transform;

/* Contexts */

typedef void (*rp_job)(void* data, uint32_t index);

typedef struct rp_context_desc {
    uint32_t struct_size;
    /* How many jobs `run_jobs` can run side by side. Default 1, at most 256. */
    uint32_t workers;
    /* Calls `job(data, i)` for every i below `count`, on any threads, and returns when all are done.
     * Without it, all work is done on the calling thread. The results are the same either way. */
    void (*run_jobs)(void* jobs_user, rp_job job, void* data, uint32_t count);
    void* jobs_user;
    /* Both or neither. `allocate` returns null on failure. They are called only from the calling thread, and never
     * to step or draw a pool that has been stepped and drawn before. */
    void* (*allocate)(void* allocator_user, size_t size, size_t alignment);
    void (*release)(void* allocator_user, void* memory);
    void* allocator_user;
} rp_context_desc;

/* `desc` may be null. */
rp_result rp_context_create(const rp_context_desc* desc, rp_context** context);
/* Destroys all that the context owns. Null is ignored. */
void rp_context_destroy(rp_context* context);
/* A sentence about the last failure. Valid until the next call on this context. */
const char* rp_context_error(const rp_context* context);
/* The instruction set that the CPU back end chose, such as "AVX2". */
const char* rp_context_simd(const rp_context* context);
/* By default, effects are drawn as they were one step ago, which lies between their last two steps, so they move
 * smoothly at any frame rate. Turned off, they are drawn as their last step left them. */
rp_result rp_context_set_interpolation(rp_context* context, int enabled);

/* Assets. Names that are handed out live as long as the asset. */

typedef struct rp_asset_info {
    uint32_t struct_size;
    uint32_t system_count;
    uint32_t parameter_count;
    uint32_t loops;
    const char* name;
    double step_seconds;
    double duration_seconds; /* 0 if it has none */
    double intro_seconds;    /* where a loop goes back to */
    double prewarm_seconds;  /* an instance's first advance takes this much more */
    uint32_t anchor_count;
} rp_asset_info;

typedef struct rp_system_info {
    uint32_t struct_size;
    uint32_t capacity; /* for each instance */
    uint32_t bytes_per_particle;
    uint32_t attribute_count;
    const char* name;
    /* Every buffer that a pool of one instance holds for this system, on each back end. */
    uint64_t cpu_bytes;
    uint64_t vulkan_bytes;
    float max_size; /* the widest that a particle is drawn; 0 if that has no bound */
} rp_system_info;

typedef struct rp_attribute_info {
    uint32_t struct_size;
    uint32_t components;
    const char* name;
    uint32_t is_integer;   /* rp_instance_read() gives uint32_t rather than float */
    uint32_t offset_bytes; /* in the stored particle */
    uint32_t stored_bytes;
} rp_attribute_info;

typedef enum rp_parameter_type {
    RP_PARAMETER_FLOAT = 0,
    RP_PARAMETER_INT = 1,
    RP_PARAMETER_BOOL = 2,
    RP_PARAMETER_POSITION = 3,
    RP_PARAMETER_DIRECTION = 4,
    RP_PARAMETER_COLOR = 5
} rp_parameter_type;

typedef struct rp_parameter_info {
    uint32_t struct_size;
    uint32_t components;
    const char* name;
    rp_parameter_type type;
    float initial[4];
    float lowest[4];
    float highest[4];
} rp_parameter_info;

typedef struct rp_anchor_info {
    uint32_t struct_size;
    const char* name;
    rp_transform initial; /* relative to the instance, which it follows until it is set */
} rp_anchor_info;

/* Checks and copies a .rpfx file. The bytes may be freed afterwards. */
rp_result rp_asset_load(rp_context* context, const void* bytes, size_t size, rp_asset* asset);
/* Fails while a pool plays the asset. */
rp_result rp_asset_destroy(rp_context* context, rp_asset asset);
rp_result rp_asset_get_info(rp_context* context, rp_asset asset, rp_asset_info* info);
rp_result rp_asset_get_system(rp_context* context, rp_asset asset, uint32_t system, rp_system_info* info);
rp_result rp_asset_get_attribute(rp_context* context, rp_asset asset, uint32_t system, uint32_t attribute,
                                 rp_attribute_info* info);
rp_result rp_asset_get_parameter(rp_context* context, rp_asset asset, uint32_t parameter, rp_parameter_info* info);
rp_result rp_asset_get_anchor(rp_context* context, rp_asset asset, uint32_t anchor, rp_anchor_info* info);

/* Pools */

typedef enum rp_backend {
    RP_BACKEND_CPU = 0,
    RP_BACKEND_VULKAN = 1 /* needs rp_vk_attach() */
} rp_backend;

typedef struct rp_pool_desc {
    uint32_t struct_size;
    uint32_t max_instances; /* default 1, at most 65,535 */
    rp_asset asset;
    rp_backend backend;
} rp_pool_desc;

/* Sets aside all the storage that the pool's instances will need. */
rp_result rp_pool_create(rp_context* context, const rp_pool_desc* desc, rp_pool* pool);
/* Destroys its instances too. The GPU must have finished every command that used the pool. */
rp_result rp_pool_destroy(rp_context* context, rp_pool pool);
/* Switches to another preview build of the same effect, in which only numbers and ramps differ. Particles live on.
 * RP_ERROR_INCOMPATIBLE means that more has changed, or that it needs more storage: make a new pool.
 * A pool that has been prepared for drawing keeps its textures, so that asset's may be stand-ins. */
rp_result rp_pool_retune(rp_context* context, rp_pool pool, rp_asset asset);
/* Is added to the layer of each of its renderers. Higher layers are drawn later. */
rp_result rp_pool_set_layer(rp_context* context, rp_pool pool, int32_t layer);
/* A hidden pool plays on, but is not drawn and gives no lights. Its pipelines and textures are still made ready. */
rp_result rp_pool_set_hidden(rp_context* context, rp_pool pool, int hidden);

/* Is called on the advancing thread, as each pass of a system begins and ends. If `where` is Vulkan, the pass is only
 * being recorded, and the host may record a timestamp or a label. It must not call the runtime. */
typedef void (*rp_profiler)(void* user, uint32_t system, rp_backend where, int begins);
/* Null removes it. */
rp_result rp_pool_set_profiler(rp_context* context, rp_pool pool, rp_profiler profiler, void* user);

/* Instances */

typedef struct rp_instance_desc {
    uint32_t struct_size;
    uint32_t seed;
    rp_pool pool;
    rp_transform transform;
} rp_instance_desc;

typedef struct rp_population {
    uint32_t struct_size;
    uint32_t living;
    uint32_t born;    /* since the start, modulo 2^32 */
    uint32_t dropped; /* births that found the system full; it stops at the largest value */
} rp_population;

/* The instance starts to play at the next rp_advance(). */
rp_result rp_instance_create(rp_context* context, const rp_instance_desc* desc, rp_instance* instance);
rp_result rp_instance_destroy(rp_context* context, rp_instance instance);
/* Removes its particles and starts it over where it is now. Its parameters and anchors stay. */
rp_result rp_instance_reset(rp_context* context, rp_instance instance);
/* Its emitters stop, its outro plays, and its particles live out their lives. */
rp_result rp_instance_stop(rp_context* context, rp_instance instance);
/* rp_advance() passes over a paused instance. */
rp_result rp_instance_set_paused(rp_context* context, rp_instance instance, int paused);
/* Where it will be at the end of the next advance. Births are spread along the way there. */
rp_result rp_instance_move(rp_context* context, rp_instance instance, const rp_transform* transform);
/* Puts it there at once: nothing is born on the way, and no ribbon spans it. */
rp_result rp_instance_teleport(rp_context* context, rp_instance instance, const rp_transform* transform);
/* The same two for one of its named anchors, in world space. The first move of an anchor is a teleport. */
rp_result rp_instance_move_anchor(rp_context* context, rp_instance instance, const char* name,
                                  const rp_transform* transform);
rp_result rp_instance_teleport_anchor(rp_context* context, rp_instance instance, const char* name,
                                      const rp_transform* transform);
/* `count` is the parameter's number of components. They are clamped to its range. */
rp_result rp_instance_set_parameter(rp_context* context, rp_instance instance, const char* name, const float* values,
                                    uint32_t count);

/* Lets time pass for every instance that is not paused. Each takes the whole steps that have fallen due and keeps
 * the remainder, so the frame rate does not change the result. One call takes at most 2^24 steps.
 * Vulkan pools record their work; see rp_vk_begin_frame(). */
rp_result rp_advance(rp_context* context, double seconds);
/* The same for one instance, paused or not. To seek, reset it and advance it. */
rp_result rp_instance_advance(rp_context* context, rp_instance instance, double seconds);

/* Reading particles. A Vulkan pool answers from its last rp_vk_read_back(). */

rp_result rp_instance_get_population(rp_context* context, rp_instance instance, uint32_t system,
                                     rp_population* population);
/* Writes one stored attribute of every living particle, oldest first: `components` floats or uint32_t each.
 * "position" and "velocity" are in world space, and "age" in seconds. `size` is the room at `values`, in bytes. */
rp_result rp_instance_read(rp_context* context, rp_instance instance, uint32_t system, const char* attribute,
                           void* values, size_t size);

/* Lights */

typedef struct rp_light {
    float position[3];
    float range;    /* where it has faded to nothing */
    float color[3]; /* linear: what it gives a white surface that faces it from a metre away */
} rp_light;

/* Lists the lights of every instance. `count` gets how many there are; the first `capacity` of them are written.
 * A Vulkan pool's are those of the last rp_vk_prepare_draw() that was `frames_in_flight` frames ago or more. */
rp_result rp_context_get_lights(rp_context* context, rp_light* lights, uint32_t capacity, uint32_t* count);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
