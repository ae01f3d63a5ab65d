/* Native kernels: an effect's CPU programs, compiled into the game as C++.
 *
 * `rparticle compile --kernels` writes the C++, and rparticle_add_effects(... KERNELS name) builds it. A kernel is used
 * wherever an asset has the very program that it was made from, and gives the same results, bit for bit. Any other
 * program runs as ever, so an asset may change without the game being built again.
 */
#ifndef RPARTICLE_KERNELS_H
#define RPARTICLE_KERNELS_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#include <rparticle/rparticle.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a generated file's one function returns. */
typedef struct rp_kernels rp_kernels;

/* For the assets that are loaded, and those that will be. Their code must stay loaded as long as the context lives.
 * Kernels that were generated for another version of the runtime, or not built for this processor, are passed over. */
rp_result rp_context_add_kernels(rp_context* context, const rp_kernels* kernels);

/* How many programs the CPU has for an asset, and how many of them are native. */
rp_result rp_asset_count_kernels(rp_context* context, rp_asset asset, uint32_t* programs, uint32_t* native);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
