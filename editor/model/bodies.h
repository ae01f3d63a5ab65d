// What a new body or solver needs round it to be seen at once.
#pragma once

#include "model/catalog.h"

namespace rparticle::editor {

/// Makes a new emitter of bodies give birth to one, clear of the ground.
void start_body(Json& emitter, const NodeType& type);

/// For a system that has just been given an emitter. If that is its only one and makes bodies, it gets their solver,
/// and unless it says otherwise, their renderer and a life as long as the effect's.
void suit_body(Json& root, const Path& system, const Path& emitter);

/// What a new trigger listens for in a system's particles: that they break, or collide, if they can, or else die.
std::string likely_event(const Json& root, const Path& system);

/// The names of a rig's pieces, whether they are written or its type's usual ones.
std::vector<std::string> piece_names(const Json& root, const Path& rig);
/// A piece with a name of its own, under the last; or a joint between the last two, at the earlier.
Json new_piece(const Json& root, const Path& rig);
Json new_joint(const Json& root, const Path& rig);

/// Shows the solver that a system gets with this field, if it is a goal.
void suit_goal(Json& root, const Path& system, const Path& field);

/// Has a system that names no renderer draw the pieces of its solver, if that has any.
void suit_solver(Json& root, const Path& system, const NodeType& solver);

}  // namespace rparticle::editor
