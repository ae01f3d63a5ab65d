#include "batch/report.h"
#include "effect_files.h"

namespace rparticle::cli {

int validate(const BatchOptions& options) {
    Batch batch;
    for (const SourceFile& source : find_sources(options.inputs, batch.diagnostics))
        batch.jobs.push_back({.source = source.path});
    run_batch(batch, CompileOptions{options});
    return conclude(batch, options);
}

}  // namespace rparticle::cli
