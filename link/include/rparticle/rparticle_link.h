/* The live link: lets the editor and `rparticle push` change a running game's effects, and watch them play.
 * It is for a trusted studio network, and not for a game that ships.
 *
 * It has no thread and never waits. Use it from the thread that uses its context, and destroy it before that.
 */
#ifndef RPARTICLE_LINK_H
#define RPARTICLE_LINK_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#include <rparticle/rparticle.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rp_link rp_link;

typedef struct rp_link_desc {
    uint32_t struct_size;
    rp_context* context;
    /* What the editor calls the game. */
    const char* name;
    /* Where it listens: "PORT", "IP" or "IP:PORT". Default "127.0.0.1:7730". Port 0 takes any that is free. */
    const char* address;
    /* What a caller must know. Any address but loopback needs one. */
    const char* token;
    /* A caller that is silent for this long is dropped. Default 10, and at least 1. */
    double timeout_seconds;
    /* These two may be null, and must not call the link. The first gets a sentence for each thing that a person would
     * want to know. */
    void (*log)(void* user, const char* text);
    /* A push has been taken. Names and sound samples that the asset had handed out are freed when this returns. Unless
     * it kept the particles, all is as after rp_asset_reload(), so give its meshes and textures again. */
    void (*replaced)(void* user, rp_asset asset, int kept_particles);
    void* user;
} rp_link_desc;

/* If these fail, rp_context_error() says why. RP_ERROR_STATE means that it cannot listen there. */
rp_result rp_link_create(const rp_link_desc* desc, rp_link** link);
/* The assets stay as they were last pushed. Null is ignored. */
void rp_link_destroy(rp_link* link);
/* As "IP:PORT". It lives as long as the link. */
const char* rp_link_address(const rp_link* link);

/* Lets callers replace an asset and watch its instances, until it is destroyed or another takes its name. The editor
 * looks for the name of the effect's file, without the folder and the ending. */
rp_result rp_link_offer(rp_link* link, const char* name, rp_asset asset);

/* Call it once a frame, before you set that frame's parameters, and where you could call rp_asset_reload(),
 * which is after rp_deferred_end().
 * What a caller does wrong is logged, and is no failure. */
rp_result rp_link_poll(rp_link* link);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
