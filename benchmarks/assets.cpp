#include "assets.h"

#include <fmt/core.h>
#include <rparticle_bench_kernels.h>

#include "document/files.h"

namespace rparticle::bench {

std::string read_asset(const std::string& name) {
    const std::string path = fmt::format("{}/{}.rpfx", RPARTICLE_BENCH_ASSETS, name);
    std::string problem;
    std::optional<std::string> bytes = read_file(path, SIZE_MAX / 2, problem);
    if (!bytes) throw std::runtime_error(path + ": " + problem);
    return std::move(*bytes);
}

void add_kernels(const Host& host, rp_asset asset) {
    uint32_t programs = 0;
    uint32_t native = 0;
    host.check(rparticle_bench_kernels_add(host.context()));
    host.check(rp_asset_count_kernels(host.context(), asset, &programs, &native));
    if (native != programs)
        throw std::runtime_error(fmt::format("only {} of {} programs are native", native, programs));
}

}  // namespace rparticle::bench
