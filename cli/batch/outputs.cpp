#include "batch/outputs.h"

#include "batch/shader_outputs.h"
#include "targets/asset_writer.h"
#include "targets/native_kernels.h"

namespace rparticle::cli {

std::vector<Output> make_outputs(const Build& build, const std::filesystem::path& asset, const CompileOptions& options,
                                 Diagnostics& diagnostics) {
    std::vector<Output> outputs;
    outputs.push_back({asset.filename(), write_asset(build.asset)});
    add_shader_outputs(build, asset.filename(), options.shader_languages, outputs);
    if (options.kernels) {
        const std::filesystem::path path = std::filesystem::path(asset).replace_extension(".kernels.cpp");
        if (std::optional<std::string> code = native_kernels(build.asset, path.filename().string())) {
            outputs.push_back({path.filename(), std::move(*code)});
        } else {
            diagnostics.error(
                path.string(), {},
                "kernels include their own file, so its name cannot hold a quote, a backslash or a line break");
        }
    }
    return outputs;
}

std::string describe_settings(const CompileOptions& options) {
    std::string settings = options.kernels ? "--kernels" : "";
    for (const std::string& folder : options.fragments) settings += "-I" + folder + '\0';
    for (const std::string& language : options.shader_languages) settings += language + '\0';
    return settings;
}

}  // namespace rparticle::cli
