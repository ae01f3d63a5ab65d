// The handles on a selection: where they lie in the picture, and what dragging one means.
#pragma once

#include "handles/figures.h"

namespace rparticle::editor {

enum class HandleMode : uint8_t { Move, Rotate, Scale };

/// From the middle to the end of an axis, in pixels.
inline constexpr double gizmo_reach = 80;

struct Grip {
    enum class Kind : uint8_t { Slide, Plane, Free, Ring, Stretch, Grow };
    static constexpr int view_axis = 3;

    Kind kind = Kind::Slide;
    /// Along which it runs, or that it is square to.
    int axis = view_axis;

    bool operator==(const Grip&) const = default;
};

struct GripOnScreen {
    Grip grip;
    /// A plane's, and the one in the middle, go round an area.
    std::vector<Segment> lines;
};

/// Moving and turning go by the anchor's axes, as the numbers do, and scaling by the figure's own.
Pose gizmo_pose(HandleMode mode, const Figure& figure, glm::dvec3 effect_position);

/// Without those that cannot be dragged from this side, or that would change nothing.
std::vector<GripOnScreen> grips_of(HandleMode mode, const Figure& figure, const Lens& lens, glm::dvec3 effect_position);
std::optional<Grip> grip_at(std::span<const GripOnScreen> grips, glm::dvec2 pixel);

/// What a drag has come to.
struct Transform {
    Grip grip;
    /// In the world.
    glm::dvec3 shift{};
    glm::dvec3 turn_axis{0, 1, 0};
    double degrees = 0;
    double factor = 1;
    /// A position that changes ends on a multiple of this.
    double position_step = 1e-3;
};

class GripDrag {
public:
    GripDrag(Grip grip, const Pose& pose, const Lens& lens, glm::dvec2 start);

    /// Where the pointer means nothing, such as above a plane's horizon, the drag stays as it was.
    void move_to(glm::dvec2 pixel);
    /// Snapping goes by 15 degrees, by tenths of the size, and by a round length that suits the zoom.
    [[nodiscard]] Transform transform(bool snaps) const;

private:
    /// From the gizmo's origin to where a pixel meets the plane of the drag.
    [[nodiscard]] std::optional<glm::dvec3> offset_at(glm::dvec2 pixel) const;
    void turn_to(glm::dvec2 pixel);

    glm::dvec3 origin_;
    Lens lens_;
    glm::dvec2 start_;
    glm::dvec3 axis_;
    glm::dvec3 normal_;
    Transform now_;
};

}  // namespace rparticle::editor
