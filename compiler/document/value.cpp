#include "document/value.h"

#include <xxhash.h>

#include <algorithm>
#include <limits>

namespace rparticle {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

Interval hull(Interval a, Interval b) {
    return {std::min(a.lowest, b.lowest), std::max(a.highest, b.highest)};
}

Interval product(Interval a, Interval b) {
    const auto times = [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; };
    const auto [lowest, highest] = std::minmax({times(a.lowest, b.lowest), times(a.lowest, b.highest),
                                                times(a.highest, b.lowest), times(a.highest, b.highest)});
    return {lowest, highest};
}

}  // namespace

Interval bounds(const Value& value, int component) {
    const int c = value.width == 1 ? 0 : component;
    const auto part = [&](size_t index) { return bounds(value.parts[index], c); };
    switch (value.form) {
        case Value::Form::Constant: return {value.constant[c], value.constant[c]};
        case Value::Form::Parameter: return {value.lowest[c], value.highest[c]};
        case Value::Form::Life:
        case Value::Form::ParentLife:
        case Value::Form::Along:
        case Value::Form::Draw:
        case Value::Form::Fraction: return {0, 1};
        case Value::Form::Vector: return part(c);
        case Value::Form::Mix: return hull(part(0), part(1));
        case Value::Form::Product: return product(part(0), part(1));
        case Value::Form::Sum: {
            const Interval a = part(0);
            const Interval b = part(1);
            return {a.lowest + b.lowest, a.highest + b.highest};
        }
        case Value::Form::Ramp: {
            Interval all{infinity, -infinity};
            const auto add = [&](double number) { all = hull(all, {number, number}); };
            // A cubic stays between the control points of its Bézier form.
            for (size_t i = 0; i < value.keys.size(); ++i) {
                add(value.keys[i].value[c]);
                add(value.keys[i].value[c] + value.keys[i].leaving[c] / 3.0);
                if (i > 0) add(value.keys[i].value[c] - value.keys[i - 1].arriving[c] / 3.0);
            }
            return all;
        }
        default: return {-infinity, infinity};
    }
}

bool is_static(const Value& value) {
    return value.form != Value::Form::Parameter && value.form != Value::Form::Ramp &&
           std::ranges::all_of(value.parts, is_static);
}

bool uses(const Value& value, Value::Form form) {
    return value.form == form || std::ranges::any_of(value.parts, [&](const Value& part) { return uses(part, form); });
}

uint32_t derive_salt(uint32_t parent, std::string_view name) {
    return XXH32(name.data(), name.size(), parent);
}

}  // namespace rparticle
