/* Plays a small asset for a second, and prints how many particles live and how high the first one is. */
#include <rparticle/rparticle.h>
#include <stdio.h>

static char bytes[1 << 20];
static float positions[1024][3];

static int play(rp_context* context, size_t size) {
    rp_pool_desc pool = {.struct_size = sizeof pool};
    rp_instance_desc start = {.struct_size = sizeof start};
    rp_population population = {.struct_size = sizeof population};
    rp_instance instance;
    if (rp_asset_load(context, bytes, size, &pool.asset) != RP_OK ||
        rp_pool_create(context, &pool, &start.pool) != RP_OK || rp_instance_create(context, &start, &instance) != RP_OK)
        return 1;
    for (int frame = 0; frame < 60; ++frame) {
        if (rp_advance(context, 1.0 / 60) != RP_OK) return 1;
    }
    if (rp_instance_get_population(context, instance, 0, &population) != RP_OK ||
        rp_instance_read(context, instance, 0, "position", positions, sizeof positions) != RP_OK)
        return 1;
    printf("%u particles at %.2f m\n", (unsigned)population.living, positions[0][1]);
    return 0;
}

int main(int argc, char** argv) {
    FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (file == NULL) {
        fputs("usage: game ASSET.rpfx\n", stderr);
        return 2;
    }
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);

    rp_context* context = NULL;
    if (rp_context_create(NULL, &context) != RP_OK) return 1;
    const int status = play(context, size);
    if (status != 0) fprintf(stderr, "%s\n", rp_context_error(context));
    rp_context_destroy(context);
    return status;
}
