// A system's compute shaders: the glue between its lists and the binding convention.
#pragma once

#include "metacode/layout.h"
#include "metacode/linker.h"

namespace rparticle {

/// Where a shader finds its particle: in the storage buffer, or in its own instanced vertex attributes.
enum class ParticleSource : uint8_t { Pages, Attributes };

class SystemShaders {
public:
    SystemShaders(const SystemCode& system, const Layout& layout, const Library& library)
        : system_(system), layout_(layout), library_(library) {}

    [[nodiscard]] Source emission() const;
    [[nodiscard]] Source birth(size_t inlet) const;
    [[nodiscard]] Source update() const;
    /// The update, for the particles that touch no collider; see rpfx.fbs.
    [[nodiscard]] Source shortcut() const;
    [[nodiscard]] Source measuring() const;
    /// A solver's passes, which come before the update: the first, and one that is a hook of its own.
    [[nodiscard]] Source preparation() const;
    [[nodiscard]] Source solving(const NodeCode& solver, std::string_view hook) const;

    /// Adds `Particle load_particle(uint address)`. Attributes have no use for the address.
    void add_loading(Linker& linker, ParticleSource source = ParticleSource::Pages) const;
    /// Adds that, and `Particle load_item(uint item)` for a lane of the page table.
    void add_item_loading(Linker& linker) const;

private:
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
