// Writing what a handle did into a document.
#pragma once

#include "handles/gizmo.h"

namespace rparticle::editor {

/// Of all the angles that give these axes, those nearest to some others.
glm::dvec3 euler_degrees(const glm::dmat3& axes, glm::dvec3 near);

struct TransformReport {
    /// The first figure's new numbers, such as "position 1, 0, 2".
    std::string readout;
    /// Why something was left as it was.
    std::string refusal;
};

/// Moves the figures, or turns or scales each about its own origin. They, and `start`, are from before the drag, so
/// each call takes the place of the last. Only constants are written over.
TransformReport apply_transform(Json& root, const Json& start, const Catalog& catalog, std::span<const Figure> figures,
                                const Transform& transform);

/// In the same way, moves one of a figure's dots.
TransformReport move_dot(Json& root, const Json& start, const Catalog& catalog, const Figure& figure, size_t dot,
                         const Transform& transform);

}  // namespace rparticle::editor
