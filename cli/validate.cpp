#include "commands.h"
#include "effect_files.h"

namespace rparticle::cli {

int validate(const ValidateOptions& options) {
    Diagnostics finding;
    const std::vector<SourceFile> sources = find_sources(options.inputs, finding);
    bool sound = report(finding);
    for (const SourceFile& source : sources) {
        Diagnostics diagnostics;
        build_file(source.path, options.fragments, diagnostics);
        sound = report(diagnostics) && sound;
    }
    return sound ? 0 : exit_failure;
}

}  // namespace rparticle::cli
