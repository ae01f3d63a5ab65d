#include "metacode/varyings.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace rparticle {

using From = Varying::Source;

std::string Varying::handed() const {
    return fmt::format("handed_{}.{}", location, std::string_view("xyzw").substr(first_component, value.components()));
}

Varyings::Varyings(std::span<const NodeCode* const> nodes, const std::vector<Attribute>& attributes) {
    add({From::Instance, {"instance", AttributeType::Uint}});
    add({From::Vertex, {"uv", AttributeType::Vec2}});
    add({From::Vertex, {"color", AttributeType::Vec4}});
    add({From::Vertex, {"position", AttributeType::Vec3}});
    add({From::Vertex, {"normal", AttributeType::Vec3}});
    for (const auto& attribute : attributes) add({From::Attribute, attribute.spec});
    for (const NodeCode* code : nodes) {
        for (const auto& property : code->node->properties) {
            // Plain numbers need no handing on: the pixel stage has them too.
            const int width = value_width(property.spec->type);
            if (width > 0 && property.value.form != Value::Form::Constant)
                add({From::Property, {property.spec->name, static_cast<AttributeType>(width - 1)}, code});
        }
    }
}

void Varyings::add(Varying varying) {
    varying.location = static_cast<uint32_t>(locations_.size());
    locations_.push_back(varying.value);
    all_.push_back(std::move(varying));
}

void Varyings::keep(const std::set<uint32_t>& locations) {
    std::vector<Varying> kept = std::exchange(all_, {});
    std::erase_if(kept, [&](const Varying& varying) { return !locations.contains(varying.location); });
    std::ranges::stable_sort(kept, std::greater(), [](const Varying& varying) { return varying.value.components(); });
    locations_.clear();
    for (Varying& varying : kept) {
        const auto room = std::ranges::find_if(locations_, [&](const AttributeSpec& taken) {
            return !taken.is_integer() && !varying.value.is_integer() &&
                   taken.components() + varying.value.components() <= 4;
        });
        if (room == locations_.end()) {
            add(varying);
            continue;
        }
        varying.location = static_cast<uint32_t>(room - locations_.begin());
        varying.first_component = room->components();
        room->type = static_cast<AttributeType>(varying.first_component + varying.value.components() - 1);
        all_.push_back(varying);
    }
}

std::string Varyings::declarations(std::string_view direction) const {
    std::string code;
    for (size_t i = 0; i < locations_.size(); ++i) {
        code += fmt::format("layout(location = {0}) {1}{2} {3} handed_{0};\n", i,
                            locations_[i].is_integer() ? "flat " : "", direction, locations_[i].glsl_type());
    }
    return code;
}

}  // namespace rparticle
