// How nodes look in space, worked out from their types' properties.
#pragma once

#include <functional>

#include "handles/outlines.h"
#include "model/catalog.h"
#include "viewport/lens.h"

namespace rparticle::editor {

struct Pose {
    glm::dvec3 origin{};
    glm::dmat3 axes{1};
};

/// Degrees about the fixed X, then Y, then Z axis.
glm::dmat3 euler_axes(glm::dvec3 degrees);

/// A property that gives a shape its size.
struct Dimension {
    std::string property;
    /// Which of its numbers each of the figure's axes stretches; -1 for none.
    std::array<int, 3> components{};
};

/// All is in the world's axes, and as it is when the effect stands at the origin.
struct Figure {
    NodeRef node;
    /// What its position and rotation are relative to.
    Pose anchor;
    Pose pose;
    bool follows_effect = true;
    /// It is muted, or stands wherever its trigger fires, so it is only drawn while it is selected.
    bool is_latent = false;

    /// In metres from its origin: the shape, a field's reach or a curve's hull, and single points.
    Outline shape;
    Outline guides;
    Polyline dots;
    /// If the dots are all the items of a property: its name, and what takes an item to its dot.
    std::string dots_property;
    glm::dmat3 dots_axes{1};
    /// In pixels from its origin: a mark of its place, and arrows.
    Outline signs;
    std::vector<Dimension> dimensions;

    [[nodiscard]] glm::dvec3 origin(glm::dvec3 effect_position) const {
        return follows_effect ? pose.origin + effect_position : pose.origin;
    }
};

/// Gives the outline of a model or a grid that the effect names, if it has one yet.
using OutlineSource = std::function<Outline(const std::string& path, PropertyType type)>;

/// Emitters, colliders, fields, then anchors. Values that vary are taken at their typical numbers.
std::vector<Figure> figures_of(const Json& root, const Catalog& catalog, const OutlineSource& files);

using Segment = std::array<glm::dvec2, 2>;

struct FigureOnScreen {
    std::vector<Segment> lines;
    std::vector<Segment> guides;
    std::vector<glm::dvec2> dots;

    [[nodiscard]] double distance_to(glm::dvec2 pixel) const;
};

/// The signs of a selected one are larger, to reach past its handles.
FigureOnScreen on_screen(const Figure& figure, const Lens& lens, glm::dvec3 effect_position, bool is_selected);

/// Infinite if there are none.
double distance_to(std::span<const Segment> segments, glm::dvec2 pixel);

}  // namespace rparticle::editor
