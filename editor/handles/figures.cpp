#include "handles/figures.h"

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "model/values.h"
#include "resources/nurbs.h"

namespace rparticle::editor {
namespace {

/// In pixels.
constexpr double mark_reach = 6;
constexpr double arrow_length = 56;
/// In metres, for what has no end.
constexpr double plane_side = 4;
constexpr size_t most_dots = 500;

glm::dvec3 vector_from(const std::vector<double>& numbers) {
    return numbers.size() < 3 ? glm::dvec3() : glm::dvec3(numbers[0], numbers[1], numbers[2]);
}

glm::dvec3 vector_at(const Json& root, const Path& path) {
    const Json* value = find(root, path);
    return value == nullptr ? glm::dvec3() : vector_from(typical_numbers(root, *value, PropertyType::Vector));
}

Pose anchor_pose(const Json& root, const std::string& id) {
    return {vector_at(root, {"anchors", id, "position"}), euler_axes(vector_at(root, {"anchors", id, "rotation"}))};
}

/// Works out one node's figure, in the node's own frame until the end.
class Sketcher {
public:
    Sketcher(const Json& root, Part part, const OutlineSource& files)
        : root_(root), part_(std::move(part)), files_(files) {}

    Figure sketch(const NodeRef& node) {
        figure_.node = node;
        place();
        if (!add_body() && !add_table_shape() && !add_round_shape()) add_square_shape();
        if (node.section == Section::Emitters) add_launch();
        if (node.section == Section::Fields) add_field();
        figure_.signs = figure_.signs +
                        (node.section == Section::Fields ? outlines::diamond(mark_reach) : outlines::cross(mark_reach));

        const glm::dmat3 scaled = figure_.pose.axes * number("scale").value_or(1);
        figure_.shape = transformed(std::move(figure_.shape), scaled) + transformed(volume_, figure_.pose.axes);
        figure_.guides = transformed(std::move(figure_.guides), figure_.pose.axes);
        figure_.dots = transformed({figure_.dots}, scaled)[0];
        figure_.dots_axes = scaled;
        figure_.signs = transformed(std::move(figure_.signs), figure_.pose.axes);
        return std::move(figure_);
    }

private:
    [[nodiscard]] const PropertySpec* spec(std::string_view name) const {
        const auto found = std::ranges::find(part_.properties, name, &PropertySpec::name);
        return found == part_.properties.end() ? nullptr : &*found;
    }

    [[nodiscard]] const Json& value(std::string_view name) const {
        static const Json none;
        const PropertySpec* found = spec(name);
        return found == nullptr ? none : value_or_default(root_, part_.path / found->name, *found);
    }

    [[nodiscard]] std::vector<double> numbers(std::string_view name) const {
        const PropertySpec* found = spec(name);
        if (found == nullptr || value_width(found->type) == 0) return {};
        return typical_numbers(root_, value(name), found->type);
    }

    [[nodiscard]] std::optional<double> number(std::string_view name) const {
        const std::vector<double> all = numbers(name);
        return all.size() == 1 ? std::optional(all[0]) : std::nullopt;
    }

    [[nodiscard]] std::string choice(std::string_view name) const { return lower_case(value(name).text); }

    [[nodiscard]] bool is_named(std::string_view word) const {
        return part_.type != nullptr && part_.type->name.find(word) != std::string::npos;
    }

    [[nodiscard]] std::vector<double> number_list(std::string_view name) const {
        std::vector<double> list;
        for (const Json& item : value(name).items) list.push_back(item.number);
        return list;
    }

    void sized_by(const std::string& property, std::array<int, 3> components) {
        figure_.dimensions.push_back({property, components});
    }

    void place() {
        const std::string& anchor = value("anchor").text;
        figure_.follows_effect = lower_case(anchor) != "world";
        figure_.anchor = anchor_pose(root_, anchor);
        figure_.pose = {figure_.anchor.origin + figure_.anchor.axes * vector_from(numbers("position")),
                        figure_.anchor.axes * euler_axes(vector_from(numbers("rotation")))};
        if (part_.type != nullptr && part_.type->name == "wrap") figure_.pose.axes = glm::dmat3(1);
        figure_.is_latent = !is_enabled(root_, part_.path) || !parts_at(root_, part_.path / "trigger").empty();
    }

    /// All but a rope, which is its curve.
    bool add_body() {
        const Body body = part_.type == nullptr ? Body::None : part_.type->body;
        if (body == Body::None || body == Body::Rope) return false;
        if (body == Body::Sheet || body == Body::Lattice) add_square_shape();
        if (body == Body::Sheet && !figure_.dimensions.empty()) {
            figure_.shape = transformed(figure_.shape, turn_up_to({0, 0, 1}));
            figure_.dimensions[0] = {"size", {0, 1, -1}};
        }
        if (body == Body::Mesh) figure_.shape = files_(value("file").text, PropertyType::Model);
        if (body == Body::Chain) {
            const double span = number("span").value_or(0);
            figure_.shape =
                transformed(outlines::capsule(number("width").value_or(0) / 2, span), glm::dmat3(1), {0, span / 2, 0});
        }
        for (const Json& piece : value("pieces").items) add_piece(piece);
        if (figure_.dimensions.empty()) sized_by("scale", {0, 0, 0});
        return true;
    }

    void add_piece(const Json& piece) {
        const auto field = [&](const char* name) -> const Json& {
            const Json* given = piece.find(name);
            return given != nullptr ? *given
                                    : std::ranges::find(spec("pieces")->item, name, &PropertySpec::name)->default_value;
        };
        const auto vector = [&](const char* name, PropertyType type) {
            return vector_from(typical_numbers(root_, field(name), type));
        };
        const glm::dvec3 size = vector("size", PropertyType::Size);
        const std::string shape = lower_case(field("shape").text);
        const Outline outline = shape == "sphere"    ? outlines::sphere(size.x / 2)
                                : shape == "capsule" ? outlines::capsule(size.x / 2, std::max(size.y - size.x, 0.0))
                                                     : outlines::box(-size / 2.0, size / 2.0);
        figure_.shape =
            std::move(figure_.shape) + transformed(outline, euler_axes(vector("rotation", PropertyType::Vector)),
                                                   vector("position", PropertyType::Vector));
    }

    /// Curves, points, models and grids.
    bool add_table_shape() {
        for (const PropertySpec& property : part_.properties) {
            const PropertyType type = property.type;
            if (type == PropertyType::Curve || (type == PropertyType::Points && property.unit == "m")) {
                add_points(property);
                return true;
            }
            if (type != PropertyType::MeshSurface && type != PropertyType::MeshTree && type != PropertyType::VectorGrid)
                continue;
            figure_.shape = files_(value(property.name).text, type);
            if (choice("up") == "z") figure_.shape = transformed(figure_.shape, {1, 0, 0, 0, 0, 1, 0, 1, 0});
            if (number("scale")) sized_by("scale", {0, 0, 0});
            return true;
        }
        return false;
    }

    void add_points(const PropertySpec& property) {
        Polyline points;
        for (const Json& item : value(property.name).items)
            points.push_back(vector_from(typical_numbers(root_, item, PropertyType::Vector)));
        const size_t stride = points.size() / most_dots + 1;
        for (size_t i = 0; i < points.size(); i += stride) figure_.dots.push_back(points[i]);
        if (stride == 1 && number("scale") != 0) figure_.dots_property = property.name;
        if (property.type != PropertyType::Curve) return;

        figure_.guides.push_back(figure_.dots);
        const double degree = spec("degree") == nullptr ? 3 : std::clamp(value("degree").number, 1.0, 15.0);
        const Nurbs curve{points, static_cast<uint32_t>(degree), number_list("weights"), number_list("knots")};
        if (stride > 1 || find_fault(curve)) return;
        Polyline& line = figure_.shape.emplace_back();
        for (const CurveSample& sample : flatten(curve)) line.push_back(sample.position);
    }

    [[nodiscard]] bool is_disc() const {
        return spec("rim") != nullptr || is_named("disc") || is_named("disk") || is_named("circle") || is_named("ring");
    }

    bool add_round_shape() {
        const std::optional<double> radius = number("radius");
        if (!radius) return false;
        const double arc = std::clamp(number("arc").value_or(360), 0.0, 360.0);
        if (const std::optional<double> tube = number("tube_radius")) {
            figure_.shape = outlines::torus(*radius, *tube, arc);
            sized_by("tube_radius", {-1, 0, -1});
        } else if (const std::optional<double> height = number("height")) {
            figure_.shape = is_named("capsule")
                                ? outlines::capsule(*radius, *height)
                                : (is_named("cone") ? outlines::cone : outlines::cylinder)(*radius, *height, arc);
            sized_by("height", {-1, 0, -1});
        } else {
            figure_.shape = (is_disc() ? outlines::disc : outlines::sphere)(*radius, arc);
        }
        if (const std::vector<double> stretch = numbers("stretch"); stretch.size() == 3)
            figure_.shape = transformed(std::move(figure_.shape), scaling(vector_from(stretch)));
        sized_by("radius", {0, figure_.dimensions.empty() && !is_disc() ? 0 : -1, 0});
        return true;
    }

    void add_square_shape() {
        const std::vector<double> size = numbers("size");
        if (size.size() == 2) {
            figure_.shape = outlines::rectangle(size[0], size[1]);
            sized_by("size", {0, -1, 1});
        } else if (size.size() == 3) {
            const glm::dvec3 half = vector_from(size) / 2.0;
            const bool stands = std::ranges::count(part_.properties, PropertyType::HeightMap, &PropertySpec::type) > 0;
            const glm::dvec3 lift(0, stands ? half.y : 0, 0);
            figure_.shape = outlines::box(lift - half, lift + half);
            sized_by("size", {0, 1, 2});
        } else if (part_.kind == NodeKind::Collider && is_named("plane")) {
            figure_.shape = outlines::rectangle(plane_side, plane_side);
            figure_.signs = outlines::arrow(arrow_length / 2);
        }
    }

    void add_arrow(const Outline& arrow, glm::dvec3 direction) {
        if (glm::length(direction) > 0) figure_.signs = figure_.signs + transformed(arrow, turn_up_to(direction));
    }

    void add_launch() {
        const double speed = number("speed").value_or(0);
        const double spread = number("spread").value_or(0);
        const std::string launch = choice("launch");
        const bool is_flat = is_disc() || numbers("size").size() == 2;
        if (is_named("omni") || (speed != 0 && spread >= 180)) {
            figure_.signs = outlines::star(arrow_length / 2);
        } else if (speed == 0) {
            return;
        } else if (launch == "direction" || (launch == "normal" && is_flat)) {
            const glm::dvec3 given = launch == "direction" ? vector_from(numbers("direction")) : glm::dvec3();
            add_arrow(
                outlines::arrow(arrow_length) + (spread > 0 ? outlines::spread(0.8 * arrow_length, spread) : Outline()),
                (glm::length(given) > 0 ? given : glm::dvec3(0, 1, 0)) * speed);
        } else {
            figure_.signs =
                launch == "tangent" ? outlines::whirl(arrow_length / 2, speed) : outlines::star(arrow_length / 2);
        }
    }

    void add_field() {
        add_volume();
        const std::optional<double> furthest = number("max_distance");
        const double full = choice("falloff") == "none" ? 0 : number("full_distance").value_or(0);
        if (furthest) add_reach("max_distance", *furthest);
        if (full > 0) add_reach("full_distance", full);

        for (const PropertySpec& property : part_.properties) {
            const bool points = property.type == PropertyType::Vector || property.type == PropertyType::Direction;
            if (points && property.name != "position" && property.name != "rotation")
                add_arrow(outlines::arrow(arrow_length), vector_from(numbers(property.name)));
            if (property.name == "distance_from" && property.default_value.text == "axis")
                figure_.signs =
                    figure_.signs +
                    outlines::whirl(arrow_length / 2, number("strength").value_or(number("speed").value_or(1)));
            if (const double radius = number(property.name).value_or(0);
                radius > 0 && property.name.ends_with("_radius"))
                volume_ = volume_ + outlines::sphere(radius);
        }
    }

    void add_volume() {
        const std::string volume = choice("volume");
        if (volume == "box") volume_ = outlines::box(glm::dvec3(-0.5), glm::dvec3(0.5));
        if (volume == "sphere") volume_ = outlines::sphere(0.5);
        if (volume == "cylinder") volume_ = outlines::cylinder(0.5, 1);
        if (volume == "cone") volume_ = outlines::cone(0.5, 1);
        if (volume_.empty()) return;
        volume_ = transformed(volume_, scaling(vector_from(numbers("volume_size"))));
        sized_by("volume_size", {0, 1, 2});
    }

    void add_reach(const std::string& property, double distance) {
        const std::string from = choice("distance_from");
        if (from == "axis") {
            figure_.guides = figure_.guides + outlines::cylinder(distance, distance);
            sized_by(property, {0, -1, 0});
        } else if (from == "plane") {
            figure_.guides = figure_.guides + outlines::rectangle(plane_side, plane_side, -distance) +
                             outlines::rectangle(plane_side, plane_side, distance);
            sized_by(property, {-1, 0, -1});
        } else {
            figure_.guides = figure_.guides + outlines::sphere(distance);
            sized_by(property, {0, 0, 0});
        }
    }

    const Json& root_;
    Part part_;
    const OutlineSource& files_;
    Figure figure_;
    /// Unlike the rest of the shape, it does not grow with the node's scale.
    Outline volume_;
};

void add_segments(std::vector<Segment>& segments, const Outline& outline, const Lens& lens, glm::dvec3 origin,
                  double scale) {
    for (const Polyline& line : outline) {
        for (size_t i = 1; i < line.size(); ++i) {
            if (const auto ends = lens.project(origin + line[i - 1] * scale, origin + line[i] * scale))
                segments.push_back(*ends);
        }
    }
}

}  // namespace

glm::dmat3 euler_axes(glm::dvec3 degrees) {
    const glm::dvec3 c = glm::cos(glm::radians(degrees));
    const glm::dvec3 s = glm::sin(glm::radians(degrees));
    return glm::dmat3(c.z, s.z, 0, -s.z, c.z, 0, 0, 0, 1) * glm::dmat3(c.y, 0, -s.y, 0, 1, 0, s.y, 0, c.y) *
           glm::dmat3(1, 0, 0, 0, c.x, s.x, 0, -s.x, c.x);
}

std::vector<Figure> figures_of(const Json& root, const Catalog& catalog, const OutlineSource& files) {
    std::vector<Figure> figures;
    for (const auto& [section, kind] : {std::pair(Section::Emitters, NodeKind::Emitter),
                                        {Section::Colliders, NodeKind::Collider},
                                        {Section::Fields, NodeKind::Field}}) {
        for (const NodeRef& node : nodes_of(root, section)) {
            Part part = catalog.part(root, node.path(), kind);
            if (part.type != nullptr && part.type->borrows.empty())
                figures.push_back(Sketcher(root, std::move(part), files).sketch(node));
        }
    }
    for (const NodeRef& node : nodes_of(root, Section::Subeffects)) {
        Figure& figure = figures.emplace_back(
            Sketcher(root, catalog.part(root, node.path(), NodeKind::Subeffect), files).sketch(node));
        figure.dimensions.push_back({"scale", {0, 0, 0}});
    }
    for (const NodeRef& node : nodes_of(root, Section::Anchors)) {
        Figure& figure = figures.emplace_back(Figure{.node = node, .pose = anchor_pose(root, node.id)});
        figure.signs = transformed(
            outlines::box(glm::dvec3(-mark_reach), glm::dvec3(mark_reach)) + outlines::cross(2.5 * mark_reach),
            figure.pose.axes);
    }
    return figures;
}

FigureOnScreen on_screen(const Figure& figure, const Lens& lens, glm::dvec3 effect_position, bool is_selected) {
    const glm::dvec3 origin = figure.origin(effect_position);
    FigureOnScreen seen;
    add_segments(seen.lines, figure.shape, lens, origin, 1);
    if (lens.project(origin))
        add_segments(seen.lines, figure.signs, lens, origin, lens.pixel_size(origin) * (is_selected ? 2 : 1));
    add_segments(seen.guides, figure.guides, lens, origin, 1);
    for (const glm::dvec3& dot : figure.dots) {
        if (const auto ends = lens.project(origin + dot, origin + dot)) seen.dots.push_back((*ends)[0]);
    }
    return seen;
}

double FigureOnScreen::distance_to(glm::dvec2 pixel) const {
    double nearest = std::min(editor::distance_to(lines, pixel), editor::distance_to(guides, pixel));
    for (const glm::dvec2& dot : dots) nearest = std::min(nearest, glm::distance(dot, pixel));
    return nearest;
}

double distance_to(std::span<const Segment> segments, glm::dvec2 pixel) {
    double nearest = std::numeric_limits<double>::infinity();
    for (const auto& [from, to] : segments) {
        const glm::dvec2 along = to - from;
        const double share =
            std::clamp(glm::dot(pixel - from, along) / std::max(glm::dot(along, along), 1e-12), 0.0, 1.0);
        nearest = std::min(nearest, glm::distance(pixel, from + along * share));
    }
    return nearest;
}

}  // namespace rparticle::editor
