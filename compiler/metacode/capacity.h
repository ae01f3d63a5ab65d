#pragma once

#include <functional>

#include "document/effect.h"
#include "document/reporter.h"

namespace rparticle {

/// For a system whose values have no maxima.
inline constexpr uint32_t default_capacity = 65536;
/// The same for one with a solver, and the most that it can have: it finds particles by an index of twenty bits.
inline constexpr uint32_t default_solved_capacity = 8192;
inline constexpr uint32_t max_solved_capacity = 500'000;

/// How many particles each birth of an emitter makes.
using BroodOf = std::function<uint32_t(const Node& emitter)>;

/// The stated capacity, or one that nothing can overflow.
uint32_t find_capacity(const Effect& effect, size_t system, const BroodOf& brood_of, const Reporter& in_file);

/// How long after the effect has ended its outro can still emit. It may be infinite.
double outro_seconds(const Effect& effect);

/// When its emitters have all run out, whether or not it ends; 0 if they never do, or wait for its end, or if it has
/// a script or a land.
double emission_seconds(const Effect& effect);

/// Whether its lifetime is "effect".
bool lives_with_effect(const System& system);

}  // namespace rparticle
