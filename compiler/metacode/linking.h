// From the code of an effect's systems to their layouts and compiled shaders.
#pragma once

#include "metacode/layout.h"
#include "targets/recent.h"
#include "targets/shader_cache.h"

namespace rparticle {

struct LinkedShader {
    std::string text;
    std::shared_ptr<const Shader> shader;
};

struct LinkedRenderer {
    LinkedShader vertices;
    LinkedShader pixels;
    /// If it was asked for, and the renderer can take its particles as vertex attributes.
    std::optional<LinkedShader> attribute_vertices;
    /// The bindings of the view's set that it reads, one bit each.
    uint32_t view_reads = 0;
};

struct LinkedSystem {
    Layout layout;
    /// Empty if no emitter runs by itself.
    std::optional<LinkedShader> emission;
    /// A solver's passes, by their hooks. The last `substep_passes` are repeated.
    std::vector<std::pair<std::string, LinkedShader>> solving;
    size_t substep_passes = 0;
    LinkedShader update;
    std::optional<LinkedShader> shortcut;
    std::optional<LinkedShader> measuring;
    /// One for each inlet.
    std::vector<LinkedShader> births;
    std::vector<LinkedRenderer> renderers;
    /// Those that were only compiled to see what they read. Holding them keeps them in the shader cache.
    std::vector<std::shared_ptr<const Shader>> probes;
};

/// By all that goes into linking a system, which in a preview build leaves out its numbers.
using LinkCache = Recent<std::string, LinkedSystem>;

struct LinkContext {
    const Library& library;
    const BuildOptions& options;
    ShaderCache& shaders;
    LinkCache& links;
    const std::string& effect_file;
    Diagnostics& diagnostics;
};

/// One for each system, which is null after an error in it. Their renderers may lose the varyings that are not read.
std::vector<std::shared_ptr<const LinkedSystem>> link_systems(std::deque<SystemCode>& systems,
                                                              const LinkContext& context);

}  // namespace rparticle
