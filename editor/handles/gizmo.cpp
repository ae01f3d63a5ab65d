#include "handles/gizmo.h"

#include <algorithm>
#include <glm/trigonometric.hpp>

namespace rparticle::editor {
namespace {

using Kind = Grip::Kind;

/// In pixels.
constexpr double middle_reach = 9;
constexpr double grab_distance = 7;
constexpr double least_snap = 10;
constexpr double pixels_to_double = 100;
/// Cosines with the line of sight.
constexpr double end_on = 0.98;
constexpr double edge_on = 0.2;

class GripMaker {
public:
    GripMaker(const Pose& pose, const Lens& lens) : pose_(pose), lens_(lens), sight_(lens.sight(pose.origin)) {}

    void add_axis(Kind kind, int axis) {
        const glm::dvec3 along = pose_.axes[axis];
        if (facing(axis) < end_on) add({kind, axis}, {along * (middle_reach + 5), along * gizmo_reach});
    }

    void add_plane(int axis) {
        if (facing(axis) < edge_on) return;
        const glm::dvec3 u = pose_.axes[(axis + 1) % 3] * gizmo_reach;
        const glm::dvec3 v = pose_.axes[(axis + 2) % 3] * gizmo_reach;
        const auto at = [&](double a, double b) { return u * a + v * b; };
        add({Kind::Plane, axis}, {at(0.3, 0.3), at(0.52, 0.3), at(0.52, 0.52), at(0.3, 0.52), at(0.3, 0.3)});
    }

    void add_ring(int axis) {
        add({Kind::Ring, axis}, round(pose_.axes[axis], 0.85 * gizmo_reach), facing(axis) < end_on);
    }

    void add_facing_circle(Kind kind, double radius) { add({kind}, round(lens_.forward(), radius)); }

    std::vector<GripOnScreen> grips;

private:
    [[nodiscard]] double facing(int axis) const { return std::abs(glm::dot(pose_.axes[axis], sight_)); }

    static Polyline round(glm::dvec3 axis, double radius) {
        return transformed({outlines::circle(radius)}, turn_up_to(axis))[0];
    }

    void add(Grip grip, const Polyline& pixels, bool only_near_side = false) {
        const double scale = lens_.pixel_size(pose_.origin);
        GripOnScreen seen{grip};
        for (size_t i = 1; i < pixels.size(); ++i) {
            if (only_near_side && glm::dot(pixels[i - 1] + pixels[i], sight_) > 0.1 * gizmo_reach) continue;
            if (const auto ends = lens_.project(pose_.origin + pixels[i - 1] * scale, pose_.origin + pixels[i] * scale))
                seen.lines.push_back(*ends);
        }
        if (!seen.lines.empty()) grips.push_back(std::move(seen));
    }

    Pose pose_;
    const Lens& lens_;
    glm::dvec3 sight_;
};

/// Of a convex area.
bool is_inside(std::span<const Segment> edges, glm::dvec2 pixel) {
    const auto to_the_left = std::ranges::count_if(edges, [&](const Segment& edge) {
        return (edge[1] - edge[0]).x * (pixel - edge[0]).y > (edge[1] - edge[0]).y * (pixel - edge[0]).x;
    });
    return edges.size() > 3 && (to_the_left == 0 || to_the_left == std::ssize(edges));
}

double power_of_ten_below(double number) {
    return std::pow(10.0, std::floor(std::log10(number)));
}

double rounded_to(double number, double step) {
    return std::round(number / step) * step;
}

}  // namespace

Pose gizmo_pose(HandleMode mode, const Figure& figure, glm::dvec3 effect_position) {
    return {figure.origin(effect_position), mode == HandleMode::Scale ? figure.pose.axes : figure.anchor.axes};
}

std::vector<GripOnScreen> grips_of(HandleMode mode, const Figure& figure, const Lens& lens,
                                   glm::dvec3 effect_position) {
    const Pose pose = gizmo_pose(mode, figure, effect_position);
    if (!lens.project(pose.origin)) return {};
    GripMaker maker(pose, lens);
    for (int axis = 0; axis < 3; ++axis) {
        const bool stretches = std::ranges::any_of(
            figure.dimensions, [&](const Dimension& dimension) { return dimension.components.at(axis) >= 0; });
        if (mode == HandleMode::Move) maker.add_plane(axis);
        if (mode == HandleMode::Move) maker.add_axis(Kind::Slide, axis);
        if (mode == HandleMode::Rotate) maker.add_ring(axis);
        if (mode == HandleMode::Scale && stretches) maker.add_axis(Kind::Stretch, axis);
    }
    if (mode == HandleMode::Move) maker.add_facing_circle(Kind::Free, middle_reach);
    if (mode == HandleMode::Rotate) maker.add_facing_circle(Kind::Ring, 1.05 * gizmo_reach);
    if (mode == HandleMode::Scale) maker.add_facing_circle(Kind::Grow, middle_reach);
    return std::move(maker.grips);
}

std::optional<Grip> grip_at(std::span<const GripOnScreen> grips, glm::dvec2 pixel) {
    std::optional<Grip> found;
    double nearest = grab_distance;
    for (const auto& [grip, lines] : grips) {
        const bool is_area = grip.kind == Kind::Plane || grip.kind == Kind::Free || grip.kind == Kind::Grow;
        const double distance = is_area && is_inside(lines, pixel) ? 0 : distance_to(lines, pixel);
        if (distance > nearest) continue;
        nearest = distance;
        found = grip;
    }
    return found;
}

GripDrag::GripDrag(Grip grip, const Pose& pose, const Lens& lens, glm::dvec2 start)
    : origin_(pose.origin),
      lens_(lens),
      start_(start),
      axis_(grip.axis == Grip::view_axis ? -lens.forward() : pose.axes[grip.axis]),
      normal_(axis_),
      now_{.grip = grip, .turn_axis = axis_} {
    // Of the planes through the axis, the one that faces the eye best.
    if (grip.kind == Kind::Slide || grip.kind == Kind::Stretch)
        normal_ = glm::normalize(glm::cross(axis_, glm::cross(axis_, lens.sight(origin_))));
}

std::optional<glm::dvec3> GripDrag::offset_at(glm::dvec2 pixel) const {
    const Ray ray = lens_.ray(pixel);
    const double approach = glm::dot(ray.direction, normal_);
    if (std::abs(approach) < 0.01) return std::nullopt;
    const double distance = glm::dot(origin_ - ray.origin, normal_) / approach;
    if (distance <= 0 && !lens_.is_orthographic()) return std::nullopt;
    return ray.origin + ray.direction * distance - origin_;
}

void GripDrag::move_to(glm::dvec2 pixel) {
    const Kind kind = now_.grip.kind;
    if (kind == Kind::Ring) return turn_to(pixel);
    if (kind == Kind::Grow) {
        now_.factor = std::exp2(((pixel - start_).x - (pixel - start_).y) / pixels_to_double);
        return;
    }
    const std::optional<glm::dvec3> from = offset_at(start_);
    const std::optional<glm::dvec3> to = offset_at(pixel);
    if (!from || !to) return;
    if (kind == Kind::Stretch) {
        const double grabbed = std::max(glm::dot(*from, axis_), middle_reach * lens_.pixel_size(origin_));
        now_.factor = std::max(1 + glm::dot(*to - *from, axis_) / grabbed, 0.01);
    } else {
        now_.shift = kind == Kind::Slide ? axis_ * glm::dot(*to - *from, axis_) : *to - *from;
    }
}

void GripDrag::turn_to(glm::dvec2 pixel) {
    const glm::dvec3 sight = lens_.sight(origin_);
    if (std::abs(glm::dot(axis_, sight)) < edge_on) {
        // Seen from its edge, the ring is rolled by its near side.
        const glm::dvec3 tangent = glm::normalize(glm::cross(sight, axis_));
        const glm::dvec2 on_screen(glm::dot(tangent, lens_.right()), -glm::dot(tangent, lens_.up()));
        now_.degrees = glm::degrees(glm::dot(pixel - start_, on_screen) / gizmo_reach);
        return;
    }
    const std::optional<glm::dvec3> from = offset_at(start_);
    const std::optional<glm::dvec3> to = offset_at(pixel);
    if (!from || !to) return;
    const double degrees = glm::degrees(std::atan2(glm::dot(glm::cross(*from, *to), axis_), glm::dot(*from, *to)));
    now_.degrees += std::remainder(degrees - now_.degrees, 360);
}

Transform GripDrag::transform(bool snaps) const {
    Transform transform = now_;
    const double pixel = lens_.pixel_size(origin_);
    const double decade = power_of_ten_below(least_snap * pixel);
    transform.position_step = snaps ? decade * (5 * decade >= least_snap * pixel ? 5 : 10) : power_of_ten_below(pixel);
    transform.degrees = rounded_to(now_.degrees, snaps ? 15 : 0.1);
    transform.factor = snaps ? std::max(rounded_to(now_.factor, 0.1), 0.1) : now_.factor;
    return transform;
}

}  // namespace rparticle::editor
