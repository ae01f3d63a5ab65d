#include "schedule/emitter_times.h"

#include <algorithm>
#include <cmath>

#include "document/effect.h"
#include "model/values.h"

namespace rparticle::editor {
namespace {

using Number = EmitterTimes::Number;
using Specs = std::span<const PropertySpec>;

const PropertySpec* spec_named(Specs specs, std::string_view name) {
    const auto found = std::ranges::find(specs, name, &PropertySpec::name);
    return found == specs.end() ? nullptr : &*found;
}

Number number_at(const Json& root, const Path& object, Specs specs, const std::string& name) {
    const PropertySpec* spec = spec_named(specs, name);
    if (spec == nullptr) return {0, false};
    const Json& value = value_or_default(root, object / name, *spec);
    const bool is_forever = !spec->words.empty() && value.is(Json::Kind::String) && lower_case(value.text) == "forever";
    if (is_forever) return {INFINITY};
    const std::vector<double> numbers = typical_numbers(root, value, PropertyType::Float);
    // What is broken is shown as the default.
    if (numbers.empty())
        return {spec->default_value.is(Json::Kind::Number) ? spec->default_value.number : INFINITY, false};
    return {std::max(numbers[0], spec->lowest), value.is(Json::Kind::Number)};
}

}  // namespace

std::optional<double> effect_duration(const Json& root) {
    const Json* duration = root.find("duration");
    if (duration == nullptr || !duration->is(Json::Kind::Number) || duration->number <= 0) return std::nullopt;
    return duration->number;
}

std::vector<EmitterTimes> emitter_times(const Json& root, const Catalog& catalog) {
    std::vector<EmitterTimes> all;
    for (const NodeRef& node : nodes_of(root, Section::Emitters)) {
        const Path path = node.path();
        const Specs specs = catalog.part(root, path, NodeKind::Emitter).properties;
        const PropertySpec* bursts = spec_named(specs, "bursts");
        if (bursts == nullptr || !parts_at(root, path / "trigger").empty()) continue;

        EmitterTimes& times = all.emplace_back();
        times.node = node;
        times.delay = number_at(root, path, specs, "delay");
        times.duration = number_at(root, path, specs, "duration");
        for (const char* name : {"rate", "per_metre"}) {
            const Number flow = number_at(root, path, specs, name);
            times.streams = times.streams || flow.value > 0 || !flow.is_constant;
        }
        const Json* outro = find(root, path / "outro");
        times.is_outro = outro != nullptr && outro->is(Json::Kind::Bool) && outro->number != 0;
        const Json* loop = root.find("loop");
        if (!times.is_outro) {
            times.origin = 0;
        } else if (loop == nullptr || loop->number == 0) {
            times.origin = effect_duration(root);
        }

        const Json* list = find(root, path / "bursts");
        const size_t count = list != nullptr && list->is(Json::Kind::Array) ? list->items.size() : 0;
        for (size_t index = 0; index < std::min(count, max_list_items); ++index) {
            const auto number = [&](const char* name) {
                return number_at(root, path / "bursts" / index, bursts->item, name);
            };
            times.bursts.push_back({number("time"), number("count"), number("times"), number("interval")});
        }
    }
    return all;
}

}  // namespace rparticle::editor
