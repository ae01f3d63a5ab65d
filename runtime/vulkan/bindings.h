// The buffers that the Vulkan back end's commands use.
#pragma once

#include "rpfx/binding.h"

namespace rparticle::runtime {

/// Bindings of the primitives' own, after those of the convention.
inline constexpr uint32_t control_binding = rpfx::binding_count;
inline constexpr uint32_t scratch_binding = control_binding + 1;
inline constexpr uint32_t all_bindings = scratch_binding + 1;

/// A bit for each binding, and for what is bound in other ways.
namespace buffers {

inline constexpr uint32_t groups = bit(rpfx::Binding::Groups);
inline constexpr uint32_t instances = bit(rpfx::Binding::Instances);
inline constexpr uint32_t state = bit(rpfx::Binding::State);
inline constexpr uint32_t table = bit(rpfx::Binding::Table);
inline constexpr uint32_t particles = bit(rpfx::Binding::Particles);
inline constexpr uint32_t marks = bit(rpfx::Binding::Marks);
inline constexpr uint32_t rings = bit(rpfx::Binding::Rings);
inline constexpr uint32_t shared = bit(rpfx::Binding::Shared);
inline constexpr uint32_t outbox = bit(rpfx::Binding::Outbox);
inline constexpr uint32_t inbox = bit(rpfx::Binding::Inbox);
inline constexpr uint32_t control = 1U << control_binding;
inline constexpr uint32_t scratch = 1U << scratch_binding;
/// The copy that is read back, the lists of sorts, and the part of the inbox that holds the bounds.
inline constexpr uint32_t mirror = scratch << 1;
inline constexpr uint32_t lists = scratch << 2;
inline constexpr uint32_t boxes = scratch << 3;

inline constexpr uint32_t count = all_bindings + 3;
inline constexpr uint32_t all = (1U << count) - 1;
/// Each system has its own of the others.
inline constexpr uint32_t of_the_pool = instances | shared | inbox | mirror | lists | boxes;
/// What it takes to find a listed particle, and to draw it.
inline constexpr uint32_t listed = groups | instances | particles | rings | control;
inline constexpr uint32_t drawn = listed | table | shared | lists;

}  // namespace buffers
}  // namespace rparticle::runtime
