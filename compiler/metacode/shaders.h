// A system's shaders: the glue between its lists and the binding convention.
#pragma once

#include "metacode/layout.h"
#include "metacode/linker.h"

namespace rparticle {

/// Of the 16 locations that every device has, the texture coordinates and the colour take the first two.
inline constexpr uint32_t first_varying_location = 2;
inline constexpr size_t max_varyings = 14;

/// It needs no layout, so it can be compiled first, to learn which varyings it reads.
Source link_pixel_shader(const SystemCode& system, size_t renderer, const Library& library);

class SystemShaders {
public:
    SystemShaders(const SystemCode& system, const Layout& layout, const Library& library)
        : system_(system), layout_(layout), library_(library) {}

    [[nodiscard]] Source emission() const;
    [[nodiscard]] Source birth(size_t inlet) const;
    [[nodiscard]] Source update() const;
    [[nodiscard]] Source vertex(size_t renderer) const;

private:
    /// Adds `Particle load_particle(uint address)`.
    void add_loading(Linker& linker) const;
    /// Statements that store `p` at `address`.
    [[nodiscard]] std::string storing(bool only_changes) const;
    [[nodiscard]] std::string state_of(std::string_view instance, const Inlet& inlet) const;
    /// Statements that set `Birth at` and the key of `p`, for the birth with the given `index`.
    [[nodiscard]] std::string arriving(Linker& linker, const Inlet& inlet) const;
    [[nodiscard]] std::string finding_outbox() const;

    const SystemCode& system_;
    const Layout& layout_;
    const Library& library_;
};

}  // namespace rparticle
