#pragma once

#include <stop_token>

#include "targets/recent.h"
#include "targets/spirv.h"
#include "targets/vector_program.h"

namespace rparticle {

struct Shader {
    std::vector<uint32_t> spirv;
    /// For a compute shader.
    VectorProgram program;

    [[nodiscard]] size_t bytes() const {
        return std::span(spirv).size_bytes() + std::span(program.instructions).size_bytes();
    }
};

/// Compiles each text once. Kept between builds, it is what lets an edit recompile only what it changes.
class ShaderCache {
public:
    /// Null after an error.
    std::shared_ptr<const Shader> compile(const Source& source, const std::string& effect_file,
                                          Diagnostics& diagnostics);
    /// Compiles some side by side, if it may use threads, so that compile() finds them. That reports their errors.
    void prepare(std::span<const Source* const> sources);
    /// Keeps the shaders that are held elsewhere, and about that many bytes of the others that were used last.
    void trim(size_t spare_bytes) { shaders_.trim(spare_bytes); }

    /// How many shaders it has really compiled.
    [[nodiscard]] size_t compilations() const { return compilations_; }
    [[nodiscard]] size_t bytes() const { return shaders_.bytes(); }

    uint32_t threads = 1;
    /// Once this is asked to stop, whatever is still to be compiled is an error.
    std::stop_token stop;
    ToolListener on_tool;

private:
    std::shared_ptr<const Shader> make(const Source& source, const std::string& effect_file,
                                       Diagnostics& diagnostics) const;
    void keep(const Source& source, const std::shared_ptr<const Shader>& shader);

    Recent<std::string, Shader> shaders_;
    size_t compilations_ = 0;
};

}  // namespace rparticle
