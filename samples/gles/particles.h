/* Draws rparticle's CPU pools with OpenGL ES 3.1. This is the part to adapt to an engine. */
#ifndef PARTICLES_H
#define PARTICLES_H

#include <GLES3/gl31.h>
#include <rparticle/rparticle_draws.h>

/* NOLINTBEGIN(modernize-use-using): this header is C. */
typedef struct Particles Particles;

/* The framebuffer that is drawn to, and another as large, whose colour and depth are these textures. */
typedef struct Targets {
    GLuint scene;
    GLuint copy;
    GLuint copied_color;
    GLuint copied_depth;
} Targets;
/* NOLINTEND(modernize-use-using) */

Particles* particles_create(rp_context* context, rp_stream_form form);
void particles_destroy(Particles* particles);
/* Loads NAME.rpfx, and its shaders from the folder NAME.shaders. */
rp_asset particles_load(Particles* particles, const char* name);
/* After the opaque scene. */
void particles_draw(Particles* particles, const rp_view* view, const Targets* targets);

/* Both end the program with a message. */
void fail(const char* what, const char* why);
void check(rp_context* context, rp_result result);

#endif
