/* The rparticle runtime: loads compiled effects and plays them.
 *
 * A context owns assets, pools and instances. An asset is a loaded .rpfx file; a pool is storage for a number of
 * instances of one asset, which are simulated together; an instance is one playing effect.
 *
 * - One thread at a time may use a context. Different contexts share nothing.
 * - Zero a struct, set its `struct_size`, then fill in what you need: zero selects the default.
 * - A call that fails changes nothing, and rp_context_error() says why. Stale handles and nulls are caught.
 * - Space is right-handed with +Y up, in metres, unless the context is told otherwise. Time is in seconds.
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
    RP_ERROR_NOT_FOUND = 6,     /* no parameter, anchor, attribute or message has that name */
    RP_ERROR_LIMIT = 7,         /* a pool is full, or too large for its back end */
    RP_ERROR_STATE = 8,         /* the call is out of order, or the object is in use */
    RP_ERROR_INCOMPATIBLE = 9,  /* see rp_pool_retune() */
    RP_ERROR_DEVICE = 10,       /* a Vulkan call failed, or the device lacks something */
    RP_ERROR_DEVICE_LOST = 11   /* see rp_vk_detach() */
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

/* These two stand for a name. They work with any asset that has it, and last through a reload. */
typedef struct rp_parameter {
    uint64_t id;
} rp_parameter;
typedef struct rp_anchor {
    uint64_t id;
} rp_anchor;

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
    /* Both or neither. `start_jobs` is as `run_jobs`, but returns at once; `wait_for_jobs` returns when those are done.
     * They get `jobs_user` too. Without them, rp_deferred_begin() does the work itself. */
    void (*start_jobs)(void* jobs_user, rp_job job, void* data, uint32_t count);
    void (*wait_for_jobs)(void* jobs_user);
    /* rp_advance() lets no more than this pass in one call, so that a hitch does not cause the next. 0 is no limit. */
    double max_frame_seconds;
    /* The host's space, in which all places, directions and lengths are given and returned. An effect's +X stays +X and
     * its +Y is up. Its +Z is the host's -Z if that is only left-handed, -Y if it is only Z-up, and +Y if it is both.
     */
    uint32_t z_up;
    uint32_t left_handed;
    double units_per_metre; /* default 1; 100 for centimetres */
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
/* For floating origins: from now on, the host calls the point at `offset` zero. Nothing moves in the world. */
rp_result rp_context_shift_origin(rp_context* context, const double offset[3]);

/* Assets. Names that are handed out live until the asset is reloaded or destroyed. */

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
    uint32_t input_count;   /* see rp_asset_get_input() */
    uint32_t message_count; /* see rp_asset_get_message() */
    uint32_t sound_count;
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
/* Replaces the asset with another build of it. All handles stay valid. Instances keep their place, seed and time, and
 * the parameters and anchors that are still there; their next advance replays up to five seconds to refill them. After
 * a failure, the old build plays on. */
rp_result rp_asset_reload(rp_context* context, rp_asset asset, const void* bytes, size_t size);
/* Fails while a pool plays the asset. */
rp_result rp_asset_destroy(rp_context* context, rp_asset asset);
rp_result rp_asset_get_info(rp_context* context, rp_asset asset, rp_asset_info* info);
rp_result rp_asset_get_system(rp_context* context, rp_asset asset, uint32_t system, rp_system_info* info);
rp_result rp_asset_get_attribute(rp_context* context, rp_asset asset, uint32_t system, uint32_t attribute,
                                 rp_attribute_info* info);
rp_result rp_asset_get_parameter(rp_context* context, rp_asset asset, uint32_t parameter, rp_parameter_info* info);
rp_result rp_asset_get_anchor(rp_context* context, rp_asset asset, uint32_t anchor, rp_anchor_info* info);
rp_result rp_asset_find_parameter(rp_context* context, rp_asset asset, const char* name, rp_parameter* parameter);
rp_result rp_asset_find_anchor(rp_context* context, rp_asset asset, const char* name, rp_anchor* anchor);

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
    /* Whether a CPU pool's instances are stepped by rp_deferred_begin() rather than by rp_advance(). Those
     * that have a script never are. */
    uint32_t deferred;
    /* How many firings of one instance can be alive at once; see rp_instance_retrigger(). It multiplies the storage.
     * Default 1. */
    uint32_t overlaps;
} rp_pool_desc;

/* Sets aside all the storage that the pool's instances will need. */
rp_result rp_pool_create(rp_context* context, const rp_pool_desc* desc, rp_pool* pool);
/* Destroys its instances too. What the GPU may still be using is kept until it has finished. */
rp_result rp_pool_destroy(rp_context* context, rp_pool pool);
/* Switches to another preview build of the same effect, in which only numbers and ramps differ. Particles live on.
 * RP_ERROR_INCOMPATIBLE means that more has changed, or that it needs more storage: make a new pool.
 * A pool that has been prepared for drawing keeps its textures, so that asset's may be stand-ins. */
rp_result rp_pool_retune(rp_context* context, rp_pool pool, rp_asset asset);
/* Is added to the layer of each of its renderers. Higher layers are drawn later. */
rp_result rp_pool_set_layer(rp_context* context, rp_pool pool, int32_t layer);
/* A hidden pool plays on, but is not drawn and gives no lights. Its pipelines and textures are still made ready. */
rp_result rp_pool_set_hidden(rp_context* context, rp_pool pool, int hidden);

/* Distances are from an instance to the nearest of rp_context_set_cameras(). */
typedef struct rp_lod {
    uint32_t struct_size;
    /* Emitters emit all of their particles up to the first, and ever fewer from there to the second. */
    float full_distance;
    float far_distance;
    float far_detail;    /* the share that is left there, from 0 to 1 */
    float hide_distance; /* from here on it plays, but is not drawn; 0 for never */
} rp_lod;

/* Null removes it. */
rp_result rp_pool_set_lod(rp_context* context, rp_pool pool, const rp_lod* lod);

/* A Vulkan pool's numbers of particles and its GPU time are `frames_in_flight` frames old. */
typedef struct rp_pool_stats {
    uint32_t struct_size;
    uint32_t instances;
    uint64_t living;
    uint64_t dropped;     /* births that found a system full, in the instances that are there now */
    uint64_t lost_events; /* past a notify node's limit, or not taken in time; since the pool was made */
    double cpu_seconds;   /* of its last advance */
    double gpu_seconds;   /* the same, if rp_vk_attach() asked for timings */
} rp_pool_stats;

rp_result rp_pool_get_stats(rp_context* context, rp_pool pool, rp_pool_stats* stats);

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
    /* It starts as if it had played this long already, on top of its asset's prewarm. */
    double prewarm_seconds;
    /* From -128 to 127. Over the budget, the lowest are thinned first. */
    int32_t priority;
    /* Whether it destroys itself once it has finished. */
    uint32_t fire_and_forget;
} rp_instance_desc;

typedef enum rp_state {
    RP_STATE_PLAYING = 0,
    RP_STATE_ENDING = 1,  /* it was stopped or its emitters have run out, but it still has particles or an outro */
    RP_STATE_FINISHED = 2 /* it costs nothing until it is reset or retriggered */
} rp_state;

/* A Vulkan instance's numbers of particles are `frames_in_flight` frames old, and it finishes that much later. */
typedef struct rp_status {
    uint32_t struct_size;
    rp_state state;
    uint32_t paused;
    float detail;   /* the share of its particles that distance and the budget leave it */
    double seconds; /* since it was started or retriggered; a loop does not set it back */
    uint64_t living;
    uint64_t dropped;
} rp_status;

/* A box round all that an instance draws, in the world. What has its size in pixels counts as a point. */
typedef struct rp_bounds {
    uint32_t struct_size;
    uint32_t is_empty;
    double lowest[3];
    double highest[3];
} rp_bounds;

typedef struct rp_population {
    uint32_t struct_size;
    uint32_t living;
    uint32_t born;    /* since the start, modulo 2^32 */
    uint32_t dropped; /* births that found the system full; it stops at the largest value */
} rp_population;

/* The instance starts to play at the next rp_advance(). */
rp_result rp_instance_create(rp_context* context, const rp_instance_desc* desc, rp_instance* instance);
rp_result rp_instance_destroy(rp_context* context, rp_instance instance);
/* Removes its particles and starts it over where it is now. Its parameters and anchors stay as the game set them. */
rp_result rp_instance_reset(rp_context* context, rp_instance instance);
/* Its emitters stop, its outro plays, and its particles live out their lives. */
rp_result rp_instance_stop(rp_context* context, rp_instance instance);
/* Removes its particles at once, and leaves it finished. */
rp_result rp_instance_kill(rp_context* context, rp_instance instance);
/* Starts its time over, while its particles live on. Unless it has finished, its pool needs `overlaps` of 2 or more. */
rp_result rp_instance_retrigger(rp_context* context, rp_instance instance);
/* Takes it to a time, as if it had played straight there where it is now: backwards by starting over. Its script
 * gets its last 128 messages again, each at its time. The game is told of no events on the way. */
rp_result rp_instance_seek(rp_context* context, rp_instance instance, double seconds);
rp_result rp_instance_set_priority(rp_context* context, rp_instance instance, int32_t priority);
/* rp_advance() passes over a paused instance, and no message passes between its script and others. */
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
/* What the game or the script last made it. `count` is as above. */
rp_result rp_instance_get_parameter(rp_context* context, rp_instance instance, const char* name, float* values,
                                    uint32_t count);

/* Setting by handle. A parameter must be of the type that the function is named for. */
rp_result rp_instance_set_float(rp_context* context, rp_instance instance, rp_parameter parameter, float value);
rp_result rp_instance_set_int(rp_context* context, rp_instance instance, rp_parameter parameter, int32_t value);
rp_result rp_instance_set_bool(rp_context* context, rp_instance instance, rp_parameter parameter, int value);
rp_result rp_instance_set_position(rp_context* context, rp_instance instance, rp_parameter parameter,
                                   const float xyz[3]);
rp_result rp_instance_set_direction(rp_context* context, rp_instance instance, rp_parameter parameter,
                                    const float xyz[3]);
rp_result rp_instance_set_color(rp_context* context, rp_instance instance, rp_parameter parameter, const float rgba[4]);
rp_result rp_instance_set_anchor(rp_context* context, rp_instance instance, rp_anchor anchor,
                                 const rp_transform* transform, int teleports);

rp_result rp_instance_get_status(rp_context* context, rp_instance instance, rp_status* status);
/* Of the moment that is drawn. A Vulkan instance's are `frames_in_flight` frames old, and are empty until that long
 * after they were first asked for. */
rp_result rp_instance_get_bounds(rp_context* context, rp_instance instance, rp_bounds* bounds);

/* Writes all of an instance's state, and sets `size` to its length. With a `capacity` of 0, it only does the latter.
 * A Vulkan pool needs rp_vk_read_back() first. */
rp_result rp_instance_snapshot(rp_context* context, rp_instance instance, void* bytes, size_t capacity, size_t* size);
/* Puts that state into any instance of the same build of the same asset, on either back end. A Vulkan pool records
 * the upload, so a frame must have begun. Snapshots are for one version of the runtime. */
rp_result rp_instance_restore(rp_context* context, rp_instance instance, const void* bytes, size_t size);

/* Lets time pass for every instance that is not paused. Each takes the whole steps that have fallen due and keeps
 * the remainder, so the frame rate does not change the result. One call takes at most 2^24 steps.
 * Vulkan pools record their work; see rp_vk_begin_frame(). */
rp_result rp_advance(rp_context* context, double seconds);
/* The same for one instance, paused or not, deferred or not, and past `max_frame_seconds`. */
rp_result rp_instance_advance(rp_context* context, rp_instance instance, double seconds);

/* rp_advance() steps a deferred instance only in its first frame, so that it does not appear late. After that it notes
 * the time that is owed, and rp_deferred_begin() starts a job for each pool to make it up. Begin before drawing, and
 * nothing is behind; begin after it, and the jobs have a whole frame.
 *
 * Meanwhile the context can be used as ever. Moving an instance and setting its parameters never waits; any other call
 * that needs a deferred pool first does what rp_deferred_end() does, which is to wait for the jobs. */
rp_result rp_deferred_begin(rp_context* context);
rp_result rp_deferred_end(rp_context* context);

/* Culling and budgets */

#define RP_MAX_CAMERAS 16

typedef struct rp_camera {
    uint32_t struct_size;
    /* Such as the sun's view: it keeps what it sees from being culled, but distances are not measured from it. */
    uint32_t is_secondary;
    /* Column-major, in any API's conventions. The view matrix is rigid. Only the four sides cull. */
    float view[16];
    float projection[16];
} rp_camera;

/* Until the next call, an instance that none of these can see is not sorted or drawn. It still plays, and gives its
 * lights and events. Without any, nothing is culled and no instance is distant. */
rp_result rp_context_set_cameras(rp_context* context, const rp_camera* cameras, uint32_t count);
/* Thins emitters so that the instances' needs add up to no more than this, in the order of their priorities. An
 * instance needs its systems' capacities times its LOD's share, or once it can emit no more, what it still has. No
 * living particle is removed. 0 is no limit. */
rp_result rp_context_set_budget(rp_context* context, uint64_t particles);

/* Events */

typedef enum rp_event_kind {
    RP_EVENT_PARTICLE = 0, /* from a notify node, whose id is the name */
    RP_EVENT_CUE = 1,      /* a script asks for a sound */
    RP_EVENT_MESSAGE = 2,  /* a script sends one to the game */
    RP_EVENT_LOOP = 3      /* a loop of transitions or messages was cut, in the state of that name */
} rp_event_kind;

typedef struct rp_event {
    uint32_t struct_size;
    uint32_t particle;    /* its id in its system */
    rp_instance instance; /* it may have been destroyed since */
    const char* name;
    double seconds; /* when it happened, as in rp_status */
    double position[3];
    float velocity[3]; /* after a hit, the one that it leaves with */
    float normal[3];   /* of the surface that was hit, or zero */
    rp_event_kind kind;
    /* The rest is a cue's. */
    int32_t sound;  /* see rp_asset_get_sound(); -1 if it has only a name */
    float volume;   /* multiplies the samples */
    float pitch;    /* multiplies their rate */
    float distance; /* further off than this, it should grow quieter */
} rp_event;

/* Takes up to `capacity` of the waiting events, and sets `count` to how many it took. Only the first needs its
 * `struct_size`. Call it each frame until it leaves room. Those of a Vulkan pool's particles arrive
 * `frames_in_flight` frames later, and a deferred one's once its job has been waited for. */
rp_result rp_context_take_events(rp_context* context, rp_event* events, uint32_t capacity, uint32_t* count);

/* Scripts and sounds */

/* Its script hears the message in its next step. */
rp_result rp_instance_send(rp_context* context, rp_instance instance, const char* message);

/* Lists those that an effect's script listens for. */
rp_result rp_asset_get_message(rp_context* context, rp_asset asset, uint32_t message, const char** name);

typedef struct rp_script_status {
    uint32_t struct_size;
    uint32_t loops;    /* how many have been cut */
    const char* state; /* empty before the first step, and without a script */
    double seconds;    /* since that was entered */
} rp_script_status;

rp_result rp_instance_get_script(rp_context* context, rp_instance instance, rp_script_status* status);

typedef struct rp_sound_info {
    uint32_t struct_size;
    uint32_t sample_rate;
    const char* name;       /* that of its file, without the folder */
    const int16_t* samples; /* one channel; they live as long as the name */
    uint32_t sample_count;
} rp_sound_info;

rp_result rp_asset_get_sound(rp_context* context, rp_asset asset, uint32_t sound, rp_sound_info* info);

/* Reading particles. A Vulkan pool answers from its last rp_vk_read_back(). */

/* Without a read back, a Vulkan pool gives numbers that are `frames_in_flight` frames old. */
rp_result rp_instance_get_population(rp_context* context, rp_instance instance, uint32_t system,
                                     rp_population* population);
/* Writes one stored attribute of every living particle, oldest first: `components` floats or uint32_t each.
 * "position" and "velocity" are in world space, and "age" in seconds. `size` is the room at `values`, in bytes. */
rp_result rp_instance_read(rp_context* context, rp_instance instance, uint32_t system, const char* attribute,
                           void* values, size_t size);

/* What the game supplies. Textures and the depth buffer are in rparticle_vulkan.h. */

typedef enum rp_input_kind {
    RP_INPUT_SHAPES = 0,
    RP_INPUT_DEPTH = 1,
    RP_INPUT_MESH = 2,
    RP_INPUT_TEXTURE = 3
} rp_input_kind;

typedef struct rp_input_info {
    uint32_t struct_size;
    rp_input_kind kind;
    const char* name; /* of a mesh or a texture; otherwise empty */
    /* The room that each instance has for a mesh. */
    uint32_t max_vertices;
    uint32_t max_triangles;
    /* A texture with more than one layer is a flipbook, unless it is a cube map. */
    uint32_t layers;
    uint32_t is_cube;
} rp_input_info;

/* Lists what an effect can take from the game. It plays without any of it. */
rp_result rp_asset_get_input(rp_context* context, rp_asset asset, uint32_t input, rp_input_info* info);

#define RP_MAX_SHAPES 128

/* Each is centred on its position. A plane faces its own up axis, and a capsule lies along it. */
typedef enum rp_shape_kind {
    RP_SHAPE_PLANE = 0,
    RP_SHAPE_SPHERE = 1,
    RP_SHAPE_BOX = 2,
    RP_SHAPE_CAPSULE = 3
} rp_shape_kind;

typedef struct rp_shape {
    uint32_t struct_size;
    rp_shape_kind kind;
    /* A shape with the id of one in the last list moves from there to here in the next advance, and sweeps what is in
     * its way. With 0 or a new id, it is simply there. No two in a list may have the same, other than 0. */
    uint64_t id;
    rp_transform transform;
    float size[3];   /* a box's full extents */
    float radius;    /* of a sphere or a capsule */
    float height;    /* between the centres of a capsule's two ends */
    uint32_t layers; /* a bit for each `layer` of collider that meets it; default all */
} rp_shape;

/* Copies the shapes that every game_shapes collider meets, until the next call. Only the first needs its
 * `struct_size`. The first call allocates. */
rp_result rp_context_set_shapes(rp_context* context, const rp_shape* shapes, uint32_t count);

/* Triangles, in the frame of their emitter. The front of a triangle a, b, c is where (b - a) x (c - a) points. */
typedef struct rp_mesh {
    uint32_t struct_size;
    uint32_t vertex_count;
    /* Three floats for each vertex. Without normals, a particle gets that of its triangle. */
    const void* positions;
    const void* normals;
    /* Bytes from one vertex to the next; default 12. */
    uint32_t position_stride;
    uint32_t normal_stride;
    /* Three for each triangle. Without them, each three vertices are one. */
    const void* indices;
    uint32_t index_count;
    uint32_t index_size; /* 2 or 4 bytes; default 4 */
    /* Whether it has jumped to this pose, as at a cut. */
    uint32_t teleports;
} rp_mesh;

/* Copies the mesh for the game_mesh emitter of that name, as it will be at the end of the next advance. If it has the
 * last one's triangles, it moves there in that advance: births are spread along the way, and can inherit the motion.
 * It stays until the next call. Null goes back to the authored model. */
rp_result rp_instance_set_mesh(rp_context* context, rp_instance instance, const char* name, const rp_mesh* mesh);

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
