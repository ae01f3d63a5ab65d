#include "metacode/value_code.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace rparticle {
namespace {

/// Up to here, walking through every stretch costs less than searching a table.
constexpr size_t max_folded_keys = 8;
constexpr size_t least_preview_table_words = 2048;

std::string literal(float number) {
    std::string text = fmt::format("{}", number);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

float steepness(const RampKey& from, const RampKey& to) {
    return 1 / std::max(to.t - from.t, 1e-18F);
}

/// The terms of a stretch's cubic in how far through it `t` is.
std::array<float, 4> terms_of(const RampKey& from, const RampKey& to, size_t component) {
    const float start = from.value[component];
    const float rise = to.value[component] - start;
    const float leaving = from.leaving[component];
    const float arriving = from.arriving[component];
    if (from.interpolation == Interpolation::Step) return {start};
    if (from.interpolation == Interpolation::Linear) return {start, rise};
    return {start, leaving, 3 * rise - 2 * leaving - arriving, leaving + arriving - 2 * rise};
}

/// The form that ramp_table.glsl reads.
void bake_ramp(const std::vector<RampKey>& keys, std::vector<uint32_t>& table) {
    table.push_back(static_cast<uint32_t>(keys.size()));
    for (size_t i = 0; i < keys.size(); ++i) {
        const RampKey& next = keys[std::min(i + 1, keys.size() - 1)];
        table.push_back(std::bit_cast<uint32_t>(keys[i].t));
        table.push_back(std::bit_cast<uint32_t>(steepness(keys[i], next)));
        for (size_t word = 0; word < 16; ++word)
            table.push_back(std::bit_cast<uint32_t>(terms_of(keys[i], next, word % 4)[word / 4]));
    }
}

bool is_curved(const RampKey& key) {
    return key.interpolation == Interpolation::Eased || key.interpolation == Interpolation::Tangent;
}

const char* key_of(Sampling sampling) {
    if (sampling == Sampling::Instance) return "instance_key()";
    return sampling == Sampling::Step ? "step_key()" : "p.key";
}

}  // namespace

std::string float_type(int width) {
    return width == 1 ? "float" : fmt::format("vec{}", width);
}

uint32_t ValueCoder::record_words() const {
    return anchor_word(effect_, effect_.anchors.size()) + (effect_.script ? effect_.script->words : 0);
}

std::string ValueCoder::anchor(const Property& property) const {
    if (property.text == "effect") return "ANCHOR_EFFECT";
    return property.text == "world" ? "ANCHOR_WORLD" : fmt::format("{}u", anchor_word(effect_, property.choice));
}

std::string ValueCoder::property(const Property& property, std::set<std::string>& includes) {
    const PropertySpec& spec = *property.spec;
    const int width = value_width(spec.type);
    std::string code = widened(property.value, width, property.sampling, includes);
    if (is_static(property.value)) return code;
    bool too_low = preview_;
    bool too_high = preview_;
    for (int component = 0; component < width; ++component) {
        const Interval reach = bounds(property.value, component);
        too_low = too_low || reach.lowest < spec.lowest;
        too_high = too_high || reach.highest > spec.highest;
    }
    if (too_low && std::isfinite(spec.lowest))
        code = fmt::format("max({}, {})", code, literal(static_cast<float>(spec.lowest)));
    if (too_high && std::isfinite(spec.highest))
        code = fmt::format("min({}, {})", code, literal(static_cast<float>(spec.highest)));
    return code;
}

std::string ValueCoder::numbers(const Numbers& values, int width, std::set<std::string>& includes) {
    std::vector<std::string> literals;
    for (int i = 0; i < width; ++i) {
        literals.push_back(literal(values[i]));
        if (preview_) slots_.push_back(std::bit_cast<uint32_t>(values[i]));
    }
    if (!preview_)
        return width == 1 ? literals[0] : fmt::format("{}({})", float_type(width), fmt::join(literals, ", "));
    includes.insert("table.glsl");
    return fmt::format("table_{}({}u)", float_type(width), slots_.size() - width);
}

std::string ValueCoder::integer(uint32_t value) {
    if (!preview_) return fmt::format("{:#010x}u", value);
    slots_.push_back(value);
    return fmt::format("table_words[{}]", slots_.size() - 1);
}

std::string ValueCoder::widened(const Value& value, int width, Sampling sampling, std::set<std::string>& includes) {
    const std::string code = expression(value, sampling, includes);
    return value.width == width ? code : fmt::format("{}({})", float_type(width), code);
}

std::string ValueCoder::expression(const Value& value, Sampling sampling, std::set<std::string>& includes) {
    std::vector<std::string> parts;
    for (const Value& part : value.parts) {
        const bool is_end_of_mix = value.form == Value::Form::Mix && parts.size() < 2;
        parts.push_back(widened(part, is_end_of_mix ? value.width : part.width, sampling, includes));
    }
    switch (value.form) {
        case Value::Form::Constant: return numbers(value.constant, value.width, includes);
        case Value::Form::Parameter:
            return fmt::format("record_{}({}u)", float_type(value.width), parameter_word(effect_, value.index));
        case Value::Form::Life: return "p.life";
        case Value::Form::Age: return "p.age";
        case Value::Form::ParentLife: return "p.parent_life";
        case Value::Form::Along: return "p.along";
        case Value::Form::Level: return "p.level";
        case Value::Form::Outro: return "outro_time()";
        case Value::Form::Time: return "time";
        case Value::Form::OwnTime: return fmt::format("(time + record_float({}u + SWITCH_LEAD))", value.index);
        case Value::Form::Speed: return "length(p.velocity)";
        case Value::Form::Draw:
            includes.insert(sampling == Sampling::Instance || sampling == Sampling::Step ? "keys.glsl" : "random.glsl");
            return fmt::format("draw({}, {})", key_of(sampling), integer(value.index));
        case Value::Form::Vector: return fmt::format("{}({})", float_type(value.width), fmt::join(parts, ", "));
        case Value::Form::Mix: return fmt::format("mix({})", fmt::join(parts, ", "));
        case Value::Form::Ramp: return ramp(value, parts[0], includes);
        case Value::Form::Product: return fmt::format("({})", fmt::join(parts, " * "));
        case Value::Form::Sum: return fmt::format("({})", fmt::join(parts, " + "));
        case Value::Form::Quotient:
            if (value.parts[1].form == Value::Form::Constant) return fmt::format("({} / {})", parts[0], parts[1]);
            return fmt::format("({} / max({}, 1e-6))", parts[0], parts[1]);
        case Value::Form::Fraction: return fmt::format("fract({})", parts[0]);
    }
    return {};
}

std::string ValueCoder::ramp(const Value& value, const std::string& t, std::set<std::string>& includes) {
    const std::vector<RampKey>& keys = value.keys;
    // Folding repeats `t` for each stretch, which ramps over ramps would multiply.
    constexpr size_t max_repeated_bytes = 200;
    if (preview_ || keys.size() > max_folded_keys || t.size() > max_repeated_bytes) {
        includes.insert("ramp_table.glsl");
        ramps_.push_back({slots_.size(), keys});
        slots_.push_back(0);
        const bool is_straight = !preview_ && std::ranges::none_of(keys, is_curved);
        return fmt::format("table_{}ramp(table_words[{}], {}).{}", is_straight ? "straight_" : "", slots_.size() - 1, t,
                           std::string_view("xyzw", value.width));
    }
    includes.insert("ramp.glsl");
    std::string code = numbers(keys[0].value, value.width, includes);
    for (size_t i = 1; i < keys.size(); ++i) {
        const RampKey& from = keys[i - 1];
        const std::string through =
            fmt::format("ramp_blend({}, {}, {})", t, literal(from.t), literal(steepness(from, keys[i])));
        std::string blend = is_curved(from) ? "ramp_ease(" + through + ")" : through;
        if (from.interpolation == Interpolation::Step) blend = fmt::format("float({} >= {})", t, literal(keys[i].t));
        code = fmt::format("mix({},\n            {}, {})", code, numbers(keys[i].value, value.width, includes), blend);
        if (from.interpolation != Interpolation::Tangent) continue;
        code = fmt::format("({0} + {1} * ramp_leaving({3}) + {2} * ramp_arriving({3}))", code,
                           numbers(from.leaving, value.width, includes), numbers(from.arriving, value.width, includes),
                           through);
    }
    return code;
}

std::vector<uint32_t> ValueCoder::table() const {
    std::vector<uint32_t> words = slots_;
    for (const TableRamp& ramp : ramps_) {
        words[ramp.slot] = static_cast<uint32_t>(words.size());
        bake_ramp(ramp.keys, words);
    }
    // Room for more keys, so that a playing pool can take them.
    if (preview_) words.resize(std::bit_ceil(std::max(words.size(), least_preview_table_words)));
    return words;
}

}  // namespace rparticle
