#include "batch/outputs.h"

#include "batch/shader_outputs.h"
#include "targets/asset_writer.h"

namespace rparticle::cli {

std::vector<Output> make_outputs(const Build& build, const std::filesystem::path& asset_name,
                                 const CompileOptions& options) {
    std::vector<Output> outputs;
    outputs.push_back({asset_name, write_asset(build.asset)});
    add_shader_outputs(build, asset_name, options.shader_languages, outputs);
    return outputs;
}

std::string describe_settings(const CompileOptions& options) {
    std::string settings;
    for (const std::string& folder : options.fragments) settings += "-I" + folder + '\0';
    for (const std::string& language : options.shader_languages) settings += language + '\0';
    return settings;
}

}  // namespace rparticle::cli
