/* A game without pictures: linked_game ASSET ADDRESS. It plays that as "fx". */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include <rparticle/rparticle_link.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void print_line(void* user, const char* text) {
    (void)user;
    printf("%s\n", text);
    fflush(stdout);
}

int main(int argc, char** argv) {
    static char bytes[1 << 20];
    FILE* file = argc == 3 ? fopen(argv[1], "rb") : NULL;
    rp_link_desc desc = {.struct_size = sizeof desc,
                         .name = "test game",
                         .token = getenv("RPARTICLE_LINK_TOKEN"),
                         .timeout_seconds = 3,
                         .log = print_line};
    if (file == NULL || rp_context_create(NULL, &desc.context) != RP_OK) return 2;
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);

    rp_pool_desc pool = {.struct_size = sizeof pool};
    rp_instance_desc start = {.struct_size = sizeof start};
    rp_instance instance;
    rp_link* link = NULL;
    desc.address = argv[2];
    if (rp_asset_load(desc.context, bytes, size, &pool.asset) == RP_OK &&
        rp_pool_create(desc.context, &pool, &start.pool) == RP_OK &&
        rp_instance_create(desc.context, &start, &instance) == RP_OK && rp_link_create(&desc, &link) == RP_OK &&
        rp_link_offer(link, "fx", pool.asset) == RP_OK) {
        const struct timespec frame = {0, 5000000};
        printf("listening on %s\n", rp_link_address(link));
        while (rp_link_poll(link) == RP_OK && rp_advance(desc.context, 0.005) == RP_OK) {
            fflush(stdout);
            nanosleep(&frame, NULL);
        }
    }
    printf("error: %s\n", rp_context_error(desc.context));
    rp_link_destroy(link);
    rp_context_destroy(desc.context);
    return 1;
}
