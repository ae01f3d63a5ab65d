#pragma once

#include <memory>
#include <unordered_map>

#include "document/diagnostics.h"
#include "targets/source.h"
#include "targets/vector_program.h"

namespace rparticle {

struct Shader {
    std::vector<uint32_t> spirv;
    /// For a compute shader.
    VectorProgram program;
};

/// Compiles each text once. Kept between builds, it is what lets an edit recompile only what it changes.
class ShaderCache {
public:
    /// Null after an error.
    std::shared_ptr<const Shader> compile(const Source& source, const std::string& effect_file,
                                          Diagnostics& diagnostics);

    /// How many shaders it has really compiled.
    [[nodiscard]] size_t compilations() const { return compilations_; }

private:
    std::unordered_map<std::string, std::shared_ptr<const Shader>> shaders_;
    size_t compilations_ = 0;
};

}  // namespace rparticle
