#pragma once

#include "batch/job.h"

namespace rparticle::cli {

struct Batch {
    std::vector<Job> jobs;
    /// About the run as a whole, such as a folder that cannot be listed.
    Diagnostics diagnostics;
};

/// Runs the jobs side by side, and prints their diagnostics in the jobs' order.
void run_batch(Batch& batch, const CompileOptions& options);

}  // namespace rparticle::cli
