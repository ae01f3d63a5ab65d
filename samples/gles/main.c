/* Simulates an effect on the CPU, draws it with OpenGL ES, and saves what this command would, but for shadows:
 *     rparticle render NAME.rpfx --time SECONDS --plain --size 320x240 --eye 0,1,5 --target 0,1,0 -o picture.png
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "offscreen.h"

enum { WIDTH = 320, HEIGHT = 240 };

static void save(const char* path) {
    static unsigned char pixels[3 * WIDTH * HEIGHT];
    offscreen_read(WIDTH, HEIGHT, pixels);
    FILE* file = fopen(path, "wb");
    if (!file || fprintf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT) < 0 || fwrite(pixels, sizeof pixels, 1, file) != 1 ||
        fclose(file) != 0)
        fail(path, "cannot write it");
}

int main(int argc, char** argv) {
    if (argc != 4)
        fail("usage", "gles_sample NAME SECONDS PICTURE.ppm, as in: gles_sample effects/sparkler 2 sparkler.ppm");
    const Targets targets = offscreen_open(WIDTH, HEIGHT);
    rp_context* context = NULL;
    if (rp_context_create(NULL, &context) != RP_OK) fail("rparticle", "out of memory");
    /* A still shows the last step. A game leaves this on. */
    check(context, rp_context_set_interpolation(context, 0));
    /* This form works on every device. */
    Particles* particles = particles_create(context, RP_STREAMS_ATTRIBUTES);

    const rp_pool_desc pool = {.struct_size = sizeof pool, .asset = particles_load(particles, argv[1])};
    rp_instance_desc start = {.struct_size = sizeof start};
    rp_instance instance;
    check(context, rp_pool_create(context, &pool, &start.pool));
    check(context, rp_instance_create(context, &start, &instance));
    check(context, rp_advance(context, strtod(argv[2], NULL)));

    rp_light lights[RP_MAX_VIEW_LIGHTS];
    uint32_t light_count = 0;
    check(context, rp_context_get_lights(context, lights, RP_MAX_VIEW_LIGHTS, &light_count));
    /* 40 degrees high, from 0.1 m to infinity. */
    const float zoom = 1 / tanf(0.34906585F);
    const rp_view view = {.struct_size = sizeof view,
                          .clip_space = RP_CLIP_OPENGL,
                          .view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, -5, 1},
                          .projection = {zoom * HEIGHT / WIDTH, 0, 0, 0, 0, zoom, 0, 0, 0, 0, -1, -1, 0, 0, -0.2F, 0},
                          .viewport = {.width = WIDTH, .height = HEIGHT},
                          .scene_images = RP_IMAGE_SCENE_DEPTH | RP_IMAGE_SCENE_COLOR,
                          .sun_direction = {-0.5F, 0.7F, 0.5F},
                          .sun_color = {1, 1, 1},
                          .sky_color = {0.25F, 0.25F, 0.25F},
                          .ground_color = {0.1F, 0.1F, 0.1F},
                          .lights = lights,
                          .light_count = light_count};
    particles_draw(particles, &view, &targets);
    save(argv[3]);

    particles_destroy(particles);
    rp_context_destroy(context);
    return 0;
}
