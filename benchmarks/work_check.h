#pragma once

#include "engines/engine.h"

namespace rparticle::bench {

/// Throws unless the engine, which has played for a lifetime or more, has the particles that the workload calls for.
void check_work(Engine& engine, const Workload& workload);

}  // namespace rparticle::bench
