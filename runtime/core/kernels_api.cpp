// The C API: native kernels.
#include <rparticle/rparticle_kernels.h>

#include "core/context.h"

using namespace rparticle::runtime;

rp_result rp_context_add_kernels(rp_context* context, const rp_kernels* kernels) {
    RP_TRY(require(context, kernels, "kernels"));
    RP_TRY(require_idle(context));
    Services& services = context->services;
    const auto& library = *reinterpret_cast<const native::Library*>(kernels);
    if (library.version != native::version) return RP_OK;
    const native::Kernels own = library.choose();
    if (own.target != services.simd.id || own.count == 0) return RP_OK;

    // The list has room to spare at its end.
    const auto is_its_place = [&](const native::Kernels& entry) {
        return entry.count == 0 || entry.items == own.items;
    };
    const auto place =
        static_cast<size_t>(std::ranges::find_if(services.kernels, is_its_place) - services.kernels.begin());
    if (!services.kernels.grow(services.allocator, std::bit_ceil(place + 1))) return services.errors.out_of_memory();
    services.kernels[place] = own;
    context->assets.visit([&](const Asset& asset) { asset.each_plan([&](Plan& plan) { plan.adopt(own); }); });
    return RP_OK;
}

rp_result rp_asset_count_kernels(rp_context* context, rp_asset asset, uint32_t* programs, uint32_t* native) {
    Asset* found = nullptr;
    RP_TRY(find(context, asset, found));
    RP_TRY(require(context, programs, "programs"));
    RP_TRY(require(context, native, "native"));
    *programs = *native = 0;
    found->each_plan([&](const Plan& plan) {
        ++*programs;
        *native += plan.is_native() ? 1 : 0;
    });
    return RP_OK;
}
