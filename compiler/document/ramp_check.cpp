#include <fmt/core.h>

#include <algorithm>

#include "document/definition_check.h"

namespace rparticle {
namespace {

struct WrittenKey {
    RampKey key;
    int width = 1;
    std::optional<Interpolation> interpolation;
    std::optional<Numbers> in;
    std::optional<Numbers> out;
};

std::optional<Interpolation> read_interpolation(const Json& object, const Reporter& reporter) {
    const Json* given = object.find("interpolation");
    if (given == nullptr) return std::nullopt;
    return static_cast<Interpolation>(
        reporter.about("interpolation").choice(*given, {"linear", "step", "eased", "tangent"}).value_or(0));
}

std::optional<Numbers> read_slope(const Json& key, const char* name, int width, const Reporter& reporter) {
    const Json* given = key.find(name);
    std::optional<Constant> slope = given == nullptr ? std::nullopt : check_constant(*given, reporter.about(name));
    if (!slope) return std::nullopt;
    if (slope->width == 1) {
        std::fill_n(slope->numbers.begin(), width, slope->numbers[0]);
    } else if (slope->width != width && std::min(slope->width, width) < 3) {
        reporter.about(name).expected(*given, "one number, or as many as the key's value has");
    }
    return slope->numbers;
}

std::optional<WrittenKey> read_key(const Json& json, const Reporter& reporter) {
    if (!reporter.is_object(json)) return std::nullopt;
    reporter.allow_only(json, {"t", "value", "interpolation", "in", "out"});
    const Json* time = reporter.required(json, "t");
    const Json* given = reporter.required(json, "value");
    const auto t = static_cast<float>(time == nullptr ? 0 : reporter.about("t").number(*time).value_or(0));
    const std::optional<Constant> value =
        given == nullptr ? std::nullopt : check_constant(*given, reporter.about("value"));
    if (!value) return std::nullopt;
    return WrittenKey{{t, widen(*value, PropertyType::Color).value_or(value->numbers)},
                      value->width,
                      read_interpolation(json, reporter),
                      read_slope(json, "in", value->width, reporter),
                      read_slope(json, "out", value->width, reporter)};
}

/// The harmonic mean of the slopes on both sides, or zero at a peak. A curve with these never overshoots a key.
double automatic_slope(const std::vector<WrittenKey>& keys, size_t index, size_t component) {
    const auto slope_after = [&](size_t i) -> std::optional<double> {
        if (i >= keys.size() - 1 || keys[i + 1].key.t == keys[i].key.t) return std::nullopt;
        return (double{keys[i + 1].key.value[component]} - keys[i].key.value[component]) /
               (double{keys[i + 1].key.t} - keys[i].key.t);
    };
    const std::optional<double> before = slope_after(index - 1);
    const std::optional<double> after = slope_after(index);
    if (!before || !after) return before.value_or(after.value_or(0));
    return *before * *after > 0 ? 2 * *before * *after / (*before + *after) : 0;
}

RampKey with_its_stretch(const std::vector<WrittenKey>& keys, size_t index, Interpolation usual) {
    const WrittenKey& from = keys[index];
    RampKey key = from.key;
    if (index + 1 == keys.size()) return key;
    const WrittenKey& to = keys[index + 1];
    key.interpolation = from.interpolation.value_or(from.out || to.in ? Interpolation::Tangent : usual);
    if (to.key.t == key.t) key.interpolation = Interpolation::Step;
    const auto rise = [&](double slope) {
        return static_cast<float>(
            std::clamp(slope * (double{to.key.t} - key.t), -Reporter::max_magnitude, Reporter::max_magnitude));
    };
    for (size_t c = 0; c < key.value.size() && key.interpolation == Interpolation::Tangent; ++c) {
        key.leaving[c] = rise(from.out ? (*from.out)[c] : automatic_slope(keys, index, c));
        key.arriving[c] = rise(to.in ? (*to.in)[c] : automatic_slope(keys, index + 1, c));
    }
    return key;
}

}  // namespace

Ramp check_ramp(const Json& json, const Reporter& reporter) {
    if (!reporter.is_object(json)) return {};
    reporter.allow_only(json, {"keys", "interpolation"});
    const Interpolation usual = read_interpolation(json, reporter).value_or(Interpolation::Linear);
    const Json* list = reporter.required(json, "keys");
    if (list == nullptr || !reporter.about("keys").is_array(*list)) return {};
    if (list->items.empty() || list->items.size() > max_ramp_keys) {
        reporter.expected(*list, fmt::format("from 1 to {} keys", max_ramp_keys));
        return {};
    }
    Ramp ramp;
    std::vector<WrittenKey> keys;
    for (const Json& item : list->items) {
        const std::optional<WrittenKey> key = read_key(item, reporter);
        if (!key) continue;
        // Colours with and without alpha may be mixed.
        if (!keys.empty() && key->width != ramp.width && std::min(key->width, ramp.width) < 3) {
            reporter.error(item.location,
                           fmt::format("this key has {} components, and the first has {}", key->width, ramp.width));
            continue;
        }
        ramp.width = std::max(ramp.width, key->width);
        keys.push_back(*key);
    }
    if (keys.size() < list->items.size()) return {};
    std::ranges::stable_sort(keys, {}, [](const WrittenKey& written) { return written.key.t; });
    for (size_t i = 0; i < keys.size(); ++i) ramp.keys.push_back(with_its_stretch(keys, i, usual));
    return ramp;
}

}  // namespace rparticle
