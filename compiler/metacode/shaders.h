// A system's shaders: the glue between its lists and the binding convention.
#pragma once

#include "metacode/layout.h"
#include "metacode/linker.h"

namespace rparticle {

/// Each emitter's share of a system's state; see emission.glsl. Its first word is the number of births wanted.
inline constexpr uint32_t emission_words = 6;

class SystemShaders {
public:
    SystemShaders(const SystemCode& system, const Layout& layout, const Library& library)
        : system_(system), layout_(layout), library_(library) {}

    [[nodiscard]] Source emission() const;
    [[nodiscard]] Source birth(size_t emitter) const;
    [[nodiscard]] Source update() const;
    [[nodiscard]] Source vertex(size_t renderer) const;
    [[nodiscard]] Source pixel(size_t renderer) const;

private:
    /// Adds `Particle load_particle(uint address)`.
    void add_loading(Linker& linker) const;
    /// Statements that store `p` at `address`.
    [[nodiscard]] std::string storing(bool only_changes) const;
    [[nodiscard]] std::string state_of(std::string_view instance, size_t emitter) const;

    const SystemCode& system_;
    const Layout& layout_;
    const Library& library_;
};

}  // namespace rparticle
