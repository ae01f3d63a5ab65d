#include "batch/outputs.h"

#include "targets/asset_writer.h"

namespace rparticle::cli {

std::vector<Output> make_outputs(const Build& build, const std::filesystem::path& asset_name,
                                 const CompileOptions& /*options*/) {
    std::vector<Output> outputs;
    outputs.push_back({asset_name, write_asset(build.asset)});
    return outputs;
}

std::string describe_settings(const CompileOptions& options) {
    std::string settings;
    for (const std::string& folder : options.fragments) settings += "-I" + folder + '\0';
    return settings;
}

}  // namespace rparticle::cli
