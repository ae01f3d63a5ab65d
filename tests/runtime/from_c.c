/* Shows that the headers are C99, and that a C program can play an effect. */
#include <rparticle/rparticle.h>
#include <rparticle/rparticle_vulkan.h>

rp_result play_from_c(const rp_context_desc* desc, const void* bytes, size_t size, void (*when_steady)(void),
                      uint32_t* living) {
    rp_context* context = NULL;
    rp_pool_desc pool = {.struct_size = sizeof pool};
    rp_instance_desc start = {.struct_size = sizeof start};
    rp_population population = {.struct_size = sizeof population};
    rp_instance instance = {0};

    rp_result result = rp_context_create(desc, &context);
    if (result == RP_OK) result = rp_asset_load(context, bytes, size, &pool.asset);
    if (result == RP_OK) result = rp_pool_create(context, &pool, &start.pool);
    if (result == RP_OK) when_steady();
    if (result == RP_OK) result = rp_instance_create(context, &start, &instance);
    for (int frame = 0; frame < 200 && result == RP_OK; ++frame) result = rp_advance(context, 0.01);
    if (result == RP_OK) result = rp_instance_get_population(context, instance, 0, &population);
    *living = population.living;
    rp_context_destroy(context);
    return result;
}
