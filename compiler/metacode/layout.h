// Which attributes a system stores, and where.
#pragma once

#include "metacode/system_code.h"
#include "targets/source.h"
#include "targets/vector_program.h"

namespace rparticle {

struct StoredAttribute {
    /// An index into the system's attributes.
    size_t attribute = 0;
    /// In 16-bit units.
    uint32_t offset = 0;
    /// Kept as half floats, since it is written once and only drawn.
    bool packed = false;
    /// Whether a step can change it.
    bool changes = false;
};

struct Layout {
    std::vector<StoredAttribute> stored;
    /// Attributes that are read later, but are worked out again from the key by running the initialisation.
    std::vector<size_t> recomputed;
    /// Those of them that differ from particle to particle.
    std::vector<size_t> redrawn;
    /// Whether that takes the first inlet's part of it too.
    bool recomputes_emitter = false;
    uint32_t words = 0;
    /// A solver's own: the last of those words, and the rows of the outbox after those of events.
    uint32_t kept_rows = 0;
    uint32_t work_rows = 0;
};

/// A compute shader that is never run. It takes a particle with every attribute through each list and stores every
/// result, so that its vector program shows exactly what depends on what.
Source link_probe(const SystemCode& system, const Library& library);

Layout derive_layout(const SystemCode& system, const VectorProgram& probe, const BuildOptions& options);

}  // namespace rparticle
