// The files that `compile` makes of one effect.
#pragma once

#include "build.h"
#include "commands.h"

namespace rparticle::cli {

struct Output {
    /// Relative to the asset's folder.
    std::filesystem::path path;
    std::string bytes;
};

/// The asset comes first. One that cannot be made is an error.
std::vector<Output> make_outputs(const Build& build, const std::filesystem::path& asset, const CompileOptions& options,
                                 Diagnostics& diagnostics);

/// Differs for any options that could make a difference to those files. It is what makes a change of them rebuild.
std::string describe_settings(const CompileOptions& options);

}  // namespace rparticle::cli
