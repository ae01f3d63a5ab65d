#include "ramps/editable_ramp.h"

#include <algorithm>
#include <cmath>

#include "document/definition_check.h"
#include "model/path.h"

namespace rparticle::editor {
namespace {

/// The compiler takes a `t` that it cannot read for 0.
float t_of(const Json& key) {
    const Json* t = key.find("t");
    const bool is_good = t != nullptr && t->is(Json::Kind::Number) && std::abs(t->number) <= Reporter::max_magnitude;
    return is_good ? static_cast<float>(t->number) : 0;
}

/// 0 if its value cannot be read.
int width_of_key(const Json& key, const Reporter& reporter) {
    const Json* value = key.is(Json::Kind::Object) ? key.find("value") : nullptr;
    const std::optional<Constant> constant = value == nullptr ? std::nullopt : check_constant(*value, reporter);
    return constant ? constant->width : 0;
}

Json name_of(Interpolation interpolation) {
    return Json::string(std::array{"linear", "step", "eased", "tangent"}[static_cast<size_t>(interpolation)]);
}

KeyValue doubles(const Numbers& numbers) {
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

/// Enough digits for a number that was worked out rather than chosen.
double shortened(double number) {
    if (std::abs(number) < 1e-9) return 0;
    const double scale = std::pow(10.0, 3 - std::floor(std::log10(std::abs(number))));
    return std::round(number * scale) / scale;
}

}  // namespace

RampShape::RampShape(const Json& ramp) {
    const Json* list = ramp.is(Json::Kind::Object) ? ramp.find("keys") : nullptr;
    if (list == nullptr || !list->is(Json::Kind::Array)) return;
    Diagnostics ignored;
    const Reporter reporter("", ignored);
    for (size_t place = 0; place < list->items.size() && places.size() < max_ramp_keys; ++place) {
        const int own = width_of_key(list->items[place], reporter);
        if (own == 0 || (!places.empty() && own != width && std::min(own, width) < 3)) continue;
        width = std::max(width, own);
        places.push_back(place);
    }
    unreadable = list->items.size() - places.size();
    if (unreadable == 0) {
        keys = check_ramp(ramp, reporter).keys;
    } else {
        // The compiler gives no keys at all if one is broken.
        Json readable = ramp;
        std::vector<Json>& items = readable.set("keys", Json::array()).items;
        for (const size_t place : places) items.push_back(list->items[place]);
        keys = check_ramp(readable, reporter).keys;
    }
    std::ranges::stable_sort(places, {}, [&](size_t place) { return t_of(list->items[place]); });
}

KeyValue RampShape::after_key(size_t key, double share) const {
    const RampKey& from = keys[key];
    KeyValue value = doubles(from.value);
    if (key + 1 == keys.size() || from.interpolation == Interpolation::Step) return value;
    const double blend = from.interpolation == Interpolation::Linear ? share : share * share * (3 - 2 * share);
    for (size_t c = 0; c < value.size(); ++c) {
        value[c] += (keys[key + 1].value[c] - value[c]) * blend +
                    (from.leaving[c] * (1 - share) - from.arriving[c] * share) * share * (1 - share);
    }
    return value;
}

KeyValue RampShape::at(double t) const {
    if (keys.empty()) return {1, 1, 1, 1};
    const auto next = std::ranges::upper_bound(keys, t, {}, [](const RampKey& key) { return double{key.t}; });
    if (next == keys.begin()) return doubles(keys.front().value);
    if (next == keys.end()) return doubles(keys.back().value);
    const double start = std::prev(next)->t;
    return after_key(next - keys.begin() - 1, (t - start) / (next->t - start));
}

Interval RampShape::times() const {
    if (keys.empty()) return {0, 1};
    return {std::min(keys.front().t, 0.0F), std::max(keys.back().t, 1.0F)};
}

Interval RampShape::values() const {
    if (keys.empty()) return {0, 1};
    Interval all{keys[0].value[0], keys[0].value[0]};
    for (size_t key = 0; key < keys.size(); ++key) {
        // Only tangents can overshoot.
        const int samples = keys[key].interpolation == Interpolation::Tangent ? 16 : 1;
        for (int sample = 0; sample < samples; ++sample) {
            const KeyValue value = after_key(key, static_cast<double>(sample) / samples);
            const auto [lowest, highest] = std::ranges::minmax(std::span(value).first(width));
            all = {std::min(all.lowest, lowest), std::max(all.highest, highest)};
        }
    }
    return all;
}

void EditableRamp::set_json(Json json) {
    json_ = std::move(json);
    shape_ = RampShape(json_);
    select(selected_);
}

bool EditableRamp::is_gradient() const {
    return is_color_ && (shape_.keys.empty() || shape_.width >= 3);
}

void EditableRamp::select(size_t key) {
    selected_ = shape_.keys.empty() ? 0 : std::min(key, shape_.keys.size() - 1);
}

const RampKey* EditableRamp::key() const {
    return shape_.keys.empty() ? nullptr : &shape_.keys[selected_];
}

std::vector<Json>& EditableRamp::written_keys() {
    return json_.find("keys")->items;
}

Json& EditableRamp::written_key() {
    return written_keys()[shape_.places[selected_]];
}

Json EditableRamp::value_json(const KeyValue& value) const {
    return numbers_json(std::span(value).first(is_gradient() && shape_.keys.empty() ? 4 : shape_.width));
}

void EditableRamp::read_and_select(size_t place) {
    shape_ = RampShape(json_);
    select(std::ranges::find(shape_.places, place) - shape_.places.begin());
}

std::optional<double> EditableRamp::slope(Side side, int component) const {
    if (side == Side::In ? selected_ == 0 : selected_ + 1 >= shape_.keys.size()) return std::nullopt;
    const size_t first = side == Side::In ? selected_ - 1 : selected_;
    const RampKey& from = shape_.keys[first];
    if (from.interpolation != Interpolation::Tangent) return std::nullopt;
    return (side == Side::In ? from.arriving : from.leaving)[component] / (double{shape_.keys[first + 1].t} - from.t);
}

void EditableRamp::set_t(double t) {
    if (key() == nullptr || static_cast<float>(t) == key()->t) return;
    written_key().set("t", number_json(t));
    const float moved = t_of(written_key());
    // It passes its neighbours in the file too. On one that it only reaches, it stays on the side that it came from.
    std::vector<Json>& items = written_keys();
    size_t place = shape_.places[selected_];
    const bool rises = moved > key()->t;
    for (; rises && place + 1 < items.size() && t_of(items[place + 1]) < moved; ++place)
        std::swap(items[place], items[place + 1]);
    for (; !rises && place > 0 && t_of(items[place - 1]) > moved; --place) std::swap(items[place], items[place - 1]);
    read_and_select(place);
}

void EditableRamp::set_component(int component, double number) {
    if (key() == nullptr || static_cast<float>(number) == key()->value[component]) return;
    Json& written = *written_key().find("value");
    if (component < std::ssize(written.items)) {
        put(written, {std::to_string(component)}, number_json(number));
    } else {
        KeyValue value = doubles(key()->value);
        value[component] = number;
        written_key().set("value", numbers_json(std::span(value).first(std::max(shape_.width, component + 1))));
    }
    read_and_select(shape_.places[selected_]);
}

void EditableRamp::set_color(const KeyValue& color) {
    for (int component = 0; component < 4; ++component) set_component(component, color[component]);
}

void EditableRamp::set_slope(Side side, int component, double slope) {
    if (!this->slope(side, component)) return;
    KeyValue slopes{};
    for (int each = 0; each < shape_.width; ++each) slopes[each] = this->slope(side, each).value_or(0);
    slopes[component] = slope;
    written_key().set(side == Side::In ? "in" : "out", value_json(slopes));
    read_and_select(shape_.places[selected_]);
}

void EditableRamp::clear_slopes() {
    if (key() == nullptr) return;
    // A slope may be all that asks for tangents.
    if (slope(Side::In, 0))
        written_keys()[shape_.places[selected_ - 1]].set("interpolation", name_of(Interpolation::Tangent));
    if (slope(Side::Out, 0)) written_key().set("interpolation", name_of(Interpolation::Tangent));
    written_key().erase("in");
    written_key().erase("out");
    read_and_select(shape_.places[selected_]);
}

void EditableRamp::set_interpolation(Interpolation interpolation) {
    if (key() == nullptr || key()->interpolation == interpolation) return;
    written_key().set("interpolation", name_of(interpolation));
    read_and_select(shape_.places[selected_]);
}

void EditableRamp::set_all_interpolations(Interpolation interpolation) {
    if (key() == nullptr) return;
    for (const size_t place : shape_.places) {
        for (const char* name : {"interpolation", "in", "out"}) written_keys()[place].erase(name);
    }
    json_.set("interpolation", name_of(interpolation));
    read_and_select(shape_.places[selected_]);
}

bool EditableRamp::add_key(double t) {
    if (!json_.is(Json::Kind::Object)) return false;
    if (json_.find("keys") == nullptr) json_.set("keys", Json::array());
    if (!json_.find("keys")->is(Json::Kind::Array) || written_keys().size() >= max_ramp_keys) return false;
    KeyValue value = shape_.at(t);
    std::ranges::transform(value, value.begin(), shortened);
    Json added = Json::object({{"t", number_json(t)}, {"value", value_json(value)}});

    const size_t before = std::ranges::upper_bound(shape_.keys, t_of(added), {}, &RampKey::t) - shape_.keys.begin();
    const size_t place = before == 0 ? 0 : shape_.places[before - 1] + 1;
    if (before > 0) {
        // Both halves of the stretch go on as the whole did.
        Json& earlier = written_keys()[place - 1];
        const bool has_tangents = shape_.keys[before - 1].interpolation == Interpolation::Tangent;
        if (has_tangents &&
            (earlier.find("out") != nullptr || written_keys()[shape_.places[before]].find("in") != nullptr)) {
            earlier.set("interpolation", name_of(Interpolation::Tangent));
        }
        if (const Json* given = earlier.find("interpolation")) added.set("interpolation", Json::string(given->text));
    }
    written_keys().insert(written_keys().begin() + static_cast<ptrdiff_t>(place), std::move(added));
    read_and_select(place);
    return true;
}

void EditableRamp::remove_key() {
    if (shape_.keys.size() < 2) return;
    written_keys().erase(written_keys().begin() + static_cast<ptrdiff_t>(shape_.places[selected_]));
    shape_ = RampShape(json_);
    select(selected_);
}

void EditableRamp::apply_preset(const Json& preset) {
    KeyValue peak{};
    for (const RampKey& each : shape_.keys) {
        for (int c = 0; c < shape_.width; ++c)
            peak[c] = std::abs(each.value[c]) > std::abs(peak[c]) ? each.value[c] : peak[c];
    }
    if (peak == KeyValue{}) peak.fill(1);
    const Interval times = shape_.times();
    Json keys = *preset.find("keys");
    for (Json& each : keys.items) {
        each.set("t", number_json(std::lerp(times.lowest, times.highest, each.find("t")->number)));
        if (is_gradient()) continue;
        KeyValue value = peak;
        for (double& number : value) number *= each.find("value")->number;
        each.set("value", value_json(value));
    }
    if (!json_.is(Json::Kind::Object)) json_ = Json::object();
    json_.set("keys", std::move(keys));
    if (const Json* interpolation = preset.find("interpolation")) {
        json_.set("interpolation", Json::string(interpolation->text));
    } else {
        json_.erase("interpolation");
    }
    read_and_select(0);
}

}  // namespace rparticle::editor
