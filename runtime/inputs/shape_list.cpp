#include "inputs/shape_list.h"

#include <algorithm>
#include <numeric>

namespace rparticle::runtime {

static_assert(rpfx::max_game_shapes == RP_MAX_SHAPES);

void ShapeList::begin() {
    counts_[++serial_ % 2] = 0;
}

const ShapeList::Shape* ShapeList::find_earlier(uint64_t id, size_t likely_index) const {
    const std::span<const Shape> earlier(lists_[(serial_ + 1) % 2].data(), counts_[(serial_ + 1) % 2]);
    if (id == 0) return nullptr;
    if (likely_index < earlier.size() && earlier[likely_index].id == id) return &earlier[likely_index];
    const auto found = std::ranges::find(earlier, id, &Shape::id);
    return found == earlier.end() ? nullptr : &*found;
}

void ShapeList::add(uint64_t id, const rpfx::ShapeHeader& form, const rp_transform& place) {
    const size_t index = counts_[serial_ % 2]++;
    Shape& shape = lists_[serial_ % 2][index];
    shape.id = id;
    shape.form = form;
    const Shape* earlier = find_earlier(id, index);
    if (earlier == nullptr) {
        shape.form.tag = id == 0 ? 0 : last_tag_ = std::max(last_tag_ + 1, 1U);
        shape.places.fill(place);
        return;
    }
    shape.form.tag = earlier->form.tag;
    shape.places[0] = place;
    std::copy_n(earlier->places.begin(), shape.places.size() - 1, shape.places.begin() + 1);
    // Mixing the two quaternions must turn it the shorter way.
    const std::span<float> rotation = shape.places[0].rotation;
    if (std::inner_product(rotation.begin(), rotation.end(), shape.places[1].rotation, 0.0F) >= 0) return;
    for (float& component : rotation) component = -component;
}

void ShapeList::shift(const std::array<double, 3>& offset) {
    ++shifts_;
    for (Shape& shape : std::span(lists_[serial_ % 2]).first(counts_[serial_ % 2])) {
        for (rp_transform& place : shape.places) {
            for (size_t axis = 0; axis < 3; ++axis) place.position[axis] -= offset[axis];
        }
    }
}

}  // namespace rparticle::runtime
