#pragma once

#include "batch/batch.h"

namespace rparticle::cli {

/// Prints what is left to say of a batch that has run, and returns the exit status.
int conclude(Batch& batch, const BatchOptions& options);

}  // namespace rparticle::cli
