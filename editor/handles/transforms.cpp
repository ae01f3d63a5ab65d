#include "handles/transforms.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "model/values.h"

namespace rparticle::editor {
namespace {

using Doubles = std::vector<double>;

double rounded_to(double number, double step) {
    // Adding zero turns -0 into 0.
    return std::round(number / step) * step + 0.0;
}

std::string why_not_constant(const Json& value) {
    switch (form_of(value)) {
        case ValueForm::Random: return "is random";
        case ValueForm::Ramp: return "follows a ramp";
        case ValueForm::Parameter: return "follows a parameter";
        default: return "is not a constant";
    }
}

/// Changes the properties of one node.
class Writer {
public:
    Writer(Json& root, const Json& start, const Catalog& catalog, const NodeRef& node)
        : root_(root), start_(start), node_(node) {
        if (const std::optional<NodeKind> kind = kind_of(node.section))
            properties_ = catalog.part(start, node.path(), *kind).properties;
    }

    void change(const std::string& property, const std::function<void(Doubles&)>& change) {
        static const PropertySpec anchors_own{.type = PropertyType::Vector, .default_value = literal("[0, 0, 0]")};
        const auto found = std::ranges::find(properties_, property, &PropertySpec::name);
        const PropertySpec& spec = found == properties_.end() ? anchors_own : *found;
        const Path path = node_.path() / property;
        const Json& written = value_or_default(start_, path, spec);
        const Doubles before = typical_numbers(start_, written, spec.type);
        if (before.empty()) return refuse(property, written);

        Doubles after = before;
        change(after);
        for (double& number : after) number = std::clamp(number, spec.lowest, spec.highest);
        const std::optional<Json> value = after == before ? std::nullopt : rewritten(property, written, before, after);
        if (value) {
            put(root_, path, *value);
        } else if (find(start_, path) != nullptr) {
            put(root_, path, written);
        } else {
            erase(root_, path);
        }
        report.readout += fmt::format("{}{} {:.6g}", report.readout.empty() ? "" : "; ", property,
                                      fmt::join(value ? after : before, ", "));
    }

    void change_item(const std::string& property, size_t index, const std::function<void(Doubles&)>& change) {
        const Path path = node_.path() / property;
        Json list = value_or_default(start_, path, *std::ranges::find(properties_, property, &PropertySpec::name));
        Doubles numbers = typical_numbers(start_, list.items.at(index), PropertyType::Vector);
        numbers.resize(3);
        change(numbers);
        put(list, Path() / index, numbers_json(numbers));
        put(root_, path, list);
        report.readout = fmt::format("point {}: {:.6g}", index + 1, fmt::join(numbers, ", "));
    }

    TransformReport report;

private:
    std::optional<Json> rewritten(const std::string& property, const Json& written, const Doubles& before,
                                  const Doubles& after) {
        if (written.is(Json::Kind::Number) && std::ranges::min(after) == std::ranges::max(after))
            return number_json(after[0]);
        if (form_of(written) == ValueForm::Constant && written.items.size() != after.size()) return numbers_json(after);
        if (!written.is(Json::Kind::Array) || written.items.size() != after.size()) {
            refuse(property, written);
            return std::nullopt;
        }
        Json value = written;
        for (size_t i = 0; i < after.size(); ++i) {
            if (after[i] == before[i]) continue;
            if (!value.items[i].is(Json::Kind::Number)) {
                refuse(fmt::format("{} {}", property, "XYZ"[i]), value.items[i]);
                return std::nullopt;
            }
            value.items[i] = number_json(after[i]);
        }
        return value;
    }

    void refuse(const std::string& what, const Json& value) {
        report.refusal = fmt::format("The {} of {} {}, so a handle cannot change it. Use the inspector.", what,
                                     in_quotes(node_.id), why_not_constant(value));
    }

    Json& root_;
    const Json& start_;
    const NodeRef& node_;
    std::span<const PropertySpec> properties_;
};

void shift_by(Doubles& position, glm::dvec3 shift, double step) {
    for (int i = 0; i < 3; ++i) {
        if (std::abs(shift[i]) > 1e-6 * glm::length(shift)) position[i] = rounded_to(position[i] + shift[i], step);
    }
}

void move(Writer& writer, const Figure& figure, const Transform& transform) {
    const glm::dvec3 shift = glm::transpose(figure.anchor.axes) * transform.shift;
    writer.change("position", [&](Doubles& position) { shift_by(position, shift, transform.position_step); });
}

void turn(Writer& writer, const Figure& figure, const Transform& transform) {
    const glm::dmat3 onto_axis = turn_up_to(glm::transpose(figure.anchor.axes) * transform.turn_axis);
    const glm::dmat3 rotation = onto_axis * euler_axes({0, transform.degrees, 0}) * glm::transpose(onto_axis);
    writer.change("rotation", [&](Doubles& angles) {
        const glm::dvec3 before(angles[0], angles[1], angles[2]);
        // Aiming for where the drag points keeps 120 about Y from being written as 180, 60, 180.
        const glm::dvec3 after =
            euler_degrees(rotation * euler_axes(before), before + onto_axis[1] * transform.degrees);
        for (int i = 0; i < 3; ++i) {
            if (std::abs(after[i] - before[i]) > 1e-4) angles[i] = rounded_to(after[i], 0.01);
        }
    });
}

void scale(Writer& writer, const Figure& figure, const Transform& transform) {
    const bool grows = transform.grip.kind == Grip::Kind::Grow;
    for (const Dimension& dimension : figure.dimensions) {
        const int only = grows ? -1 : dimension.components.at(transform.grip.axis);
        if (!grows && only < 0) continue;
        writer.change(dimension.property, [&](Doubles& size) {
            for (int i = 0; i < std::ssize(size); ++i) {
                if ((!grows && i != only) || size[i] <= 0 || transform.factor == 1) continue;
                size[i] *= transform.factor;
                size[i] = rounded_to(size[i], std::pow(10.0, std::floor(std::log10(size[i])) - 2));
            }
        });
    }
    if (figure.dimensions.empty()) writer.report.refusal = in_quotes(figure.node.id) + " has no size to scale.";
}

}  // namespace

glm::dvec3 euler_degrees(const glm::dmat3& axes, glm::dvec3 near) {
    const auto towards_near = [&](glm::dvec3 degrees) {
        for (int i = 0; i < 3; ++i) degrees[i] = near[i] + std::remainder(degrees[i] - near[i], 360);
        return degrees;
    };
    const double level = std::hypot(axes[0].x, axes[0].y);
    const double y = glm::degrees(std::atan2(-axes[0].z, level));
    if (level < 1e-6) {
        // X and Z then turn about the same line, so X may stay as it is.
        const glm::dmat3 rest = axes * glm::transpose(euler_axes({near.x, y, 0}));
        return towards_near({near.x, y, glm::degrees(std::atan2(rest[0].y, rest[0].x))});
    }
    const double x = glm::degrees(std::atan2(axes[1].z, axes[2].z));
    const double z = glm::degrees(std::atan2(axes[0].y, axes[0].x));
    const glm::dvec3 one = towards_near({x, y, z});
    const glm::dvec3 other = towards_near({x + 180, 180 - y, z + 180});
    return glm::distance(one, near) <= glm::distance(other, near) ? one : other;
}

TransformReport apply_transform(Json& root, const Json& start, const Catalog& catalog, std::span<const Figure> figures,
                                const Transform& transform) {
    const Grip::Kind kind = transform.grip.kind;
    const bool scales = kind == Grip::Kind::Stretch || kind == Grip::Kind::Grow;
    TransformReport report;
    for (const Figure& figure : figures) {
        const NodeRef anchor{Section::Anchors, text_at(start, figure.node.path() / "anchor")};
        const bool is_carried = std::ranges::count(figures, anchor, &Figure::node) > 0;
        if (is_carried && !scales) continue;
        Writer writer(root, start, catalog, figure.node);
        (scales ? scale : kind == Grip::Kind::Ring ? turn : move)(writer, figure, transform);
        if (report.readout.empty()) report.readout = writer.report.readout;
        if (report.refusal.empty()) report.refusal = writer.report.refusal;
    }
    return report;
}

TransformReport move_dot(Json& root, const Json& start, const Catalog& catalog, const Figure& figure, size_t dot,
                         const Transform& transform) {
    const glm::dvec3 shift = glm::inverse(figure.dots_axes) * transform.shift;
    Writer writer(root, start, catalog, figure.node);
    writer.change_item(figure.dots_property, dot,
                       [&](Doubles& point) { shift_by(point, shift, transform.position_step); });
    return writer.report;
}

}  // namespace rparticle::editor
