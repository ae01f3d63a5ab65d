#include "document/value_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace rparticle {
namespace {

using Form = Value::Form;

Value combine(Form form, std::vector<Value> parts) {
    const int width = std::ranges::max(parts, {}, &Value::width).width;
    return {.form = form, .width = width, .parts = std::move(parts)};
}

Value vector_of(std::vector<Value> components) {
    return {.form = Form::Vector, .width = static_cast<int>(components.size()), .parts = std::move(components)};
}

/// Reads one property. After a fault it goes on with a stand-in, to find the other faults.
class ValueChecker {
public:
    ValueChecker(const Definitions& definitions, const Reporter& reporter, Form usual_clock, Sampling sampling)
        : definitions_(definitions), reporter_(reporter), usual_clock_(usual_clock), sampling_(sampling) {}

    [[nodiscard]] bool failed() const { return failed_; }

    /// The result has the type's width, or width 1.
    Value read(const Json& json, PropertyType type, uint32_t salt, bool outermost = false) {
        if (++parts_ == max_value_parts)
            return fail(json.location, fmt::format("a value has {} parts at most", max_value_parts));
        if (parts_ > max_value_parts) return {};
        if (json.is(Json::Kind::Object)) return read_object(json, type, salt, outermost);
        if (json.is(Json::Kind::Array)) return read_vector(json, type, salt);
        const bool number_fits = !outermost || takes_one_number(type);
        if (json.is(Json::Kind::Number) ? !number_fits : type != PropertyType::Color) return wrong_shape(json, type);
        if (!json.is(Json::Kind::Number) && !json.text.starts_with('#')) return wrong_shape(json, type);
        const std::optional<Constant> constant = check_constant(json, reporter_);
        return constant ? Value{.width = constant->width, .constant = constant->numbers} : fail();
    }

private:
    Value fail() {
        failed_ = true;
        return {};
    }

    Value fail(Location location, const std::string& message) {
        reporter_.error(location, message);
        return fail();
    }

    Value wrong_shape(const Json& json, PropertyType type) {
        reporter_.expected(json, describe_type(type));
        return fail();
    }

    Value read_vector(const Json& json, PropertyType type, uint32_t salt) {
        if (json.items.size() < 2 || json.items.size() > 4 || !widen({static_cast<int>(json.items.size())}, type)) {
            return wrong_shape(json, type);
        }
        std::vector<Value> parts;
        parts.reserve(4);
        for (const Json& item : json.items)
            parts.push_back(read(item, PropertyType::Float, derive_salt(salt, std::to_string(parts.size()))));
        if (std::cmp_less(parts.size(), value_width(type)))
            parts.push_back(type == PropertyType::Color ? Value::scalar(1) : parts[0]);
        if (std::ranges::any_of(parts, [](const Value& part) { return part.form != Form::Constant; }))
            return vector_of(std::move(parts));
        Value constant{.width = value_width(type)};
        for (size_t i = 0; i < parts.size(); ++i) constant.constant[i] = parts[i].constant[0];
        return constant;
    }

    Value read_object(const Json& json, PropertyType type, uint32_t salt, bool outermost) {
        std::vector<std::string> names = {"scale", "offset", "sample"};
        if (const Json* sample = outermost ? nullptr : json.find("sample"))
            fail(sample->key_location, R"("sample" holds a whole value, so it belongs in the outermost object)");
        Value value;
        if (const Json* ramp = json.find("ramp")) {
            names.insert(names.end(), {"ramp", "over", "period", "repeat", "random"});
            value = read_ramp(json, *ramp, type, salt);
        } else if (const Json* parameter = json.find("param")) {
            names.emplace_back("param");
            value = read_parameter(*parameter, type);
        } else if (json.find("min") != nullptr || json.find("max") != nullptr) {
            names.insert(names.end(), {"min", "max", "per_axis", "random"});
            value = read_random(json, type, salt);
        } else {
            names.insert(names.end(), {"min", "max", "param", "ramp"});
            value = fail(json.location, R"(a value needs "min" and "max", or "param", or "ramp")");
        }
        reporter_.allow_only(json, names);
        if (const Json* scale = json.find("scale"))
            value = combine(Form::Product, {value, read(*scale, type, derive_salt(salt, "scale"))});
        if (const Json* offset = json.find("offset"))
            value = combine(Form::Sum, {value, read(*offset, type, derive_salt(salt, "offset"))});
        return value;
    }

    /// Draws with a name hang on that alone, so that any value of the particle can share them.
    uint32_t draw_salt(const Json& json, uint32_t salt) {
        const Json* name = json.find("random");
        return name == nullptr ? salt : derive_salt(derive_salt(0, "random"), reporter_.text(*name).value_or(""));
    }

    Value read_random(const Json& json, PropertyType type, uint32_t salt) {
        const Json* min = reporter_.required(json, "min");
        const Json* max = reporter_.required(json, "max");
        if (min == nullptr || max == nullptr) return fail();
        if (min->is(Json::Kind::Number) && max->is(Json::Kind::Number) && min->number > max->number) {
            return fail(min->location, fmt::format(R"("min" ({}) is above "max" ({}))", min->text, max->text));
        }
        Value draw{.form = Form::Draw, .index = draw_salt(json, salt)};
        if (reporter_.flag(json, "per_axis", false) && type != PropertyType::Float) {
            std::vector<Value> draws(value_width(type), draw);
            for (size_t axis = 0; axis < draws.size(); ++axis)
                draws[axis].index = derive_salt(draw.index, std::to_string(axis));
            draw = vector_of(std::move(draws));
        }
        return combine(Form::Mix,
                       {read(*min, type, derive_salt(salt, "min")), read(*max, type, derive_salt(salt, "max")), draw});
    }

    Value read_parameter(const Json& name, PropertyType type) {
        if (!reporter_.text(name)) return fail();
        const std::vector<Parameter>& parameters = definitions_.parameters;
        const auto found = std::ranges::find(parameters, name.text, &Parameter::id);
        if (found == parameters.end()) {
            std::vector<std::string> ids;
            std::ranges::transform(parameters, std::back_inserter(ids), &Parameter::id);
            reporter_.unknown(name.location, "parameter", name.text, ids);
            return fail();
        }
        if (found->width != 1 && found->width != value_width(type))
            return wrong_width(name, "parameter", found->width, type);
        return {.form = Form::Parameter,
                .width = found->width,
                .index = static_cast<uint32_t>(found - parameters.begin()),
                .lowest = found->lowest,
                .highest = found->highest};
    }

    Value wrong_width(const Json& name, const char* what, int width, PropertyType type) {
        return fail(name.location, fmt::format("{} {} has {} components, but this takes {}", what, in_quotes(name.text),
                                               width, describe_type(type)));
    }

    Value read_ramp(const Json& json, const Json& name, PropertyType type, uint32_t salt) {
        if (!reporter_.text(name)) return fail();
        const auto found = definitions_.ramps.find(name.text);
        if (found == definitions_.ramps.end()) {
            std::vector<std::string> ids;
            ids.reserve(definitions_.ramps.size());
            for (const auto& [id, ramp] : definitions_.ramps) ids.push_back(id);
            reporter_.unknown(name.location, "ramp", name.text, ids);
            return fail();
        }
        const Ramp& ramp = found->second;
        if (ramp.keys.empty()) return fail();
        Value value{.form = Form::Ramp,
                    .width = ramp.width == 1 ? 1 : value_width(type),
                    .keys = ramp.keys,
                    .parts = {read_clock(json, salt)}};
        if (ramp.width == 1) return value;
        for (RampKey& key : value.keys) {
            const std::optional<Numbers> widened = widen({ramp.width, key.value}, type);
            if (!widened) return wrong_width(name, "ramp", ramp.width, type);
            key.value = *widened;
            if (ramp.width == 2) std::tie(key.leaving[2], key.arriving[2]) = std::pair(key.leaving[0], key.arriving[0]);
        }
        return value;
    }

    Value read_clock(const Json& json, uint32_t salt) {
        Value clock{.form = usual_clock_};
        if (const Json* over = json.find("over")) {
            if (over->is(Json::Kind::Object)) {
                clock = read(*over, PropertyType::Float, derive_salt(salt, "over"));
            } else if (const std::optional<size_t> choice = reporter_.choice(
                           *over,
                           {"life", "time", "speed", "random", "parent_life", "along", "outro", "level", "age"})) {
                clock = {.form = std::array{Form::Life, Form::Time, Form::Speed, Form::Draw, Form::ParentLife,
                                            Form::Along, Form::Outro, Form::Level, Form::Age}[*choice],
                         .index = draw_salt(json, salt)};
            } else {
                return fail();
            }
            if (clock.form == Form::Level && usual_clock_ != Form::Level)
                return fail(over->location, R"(only the colours of a gradient map can run over "level")");
            if ((clock.form == Form::Life || clock.form == Form::Age || clock.form == Form::Speed ||
                 clock.form == Form::Along) &&
                sampling_ != Sampling::Live) {
                return fail(over->location, "this is settled before a particle moves or ages, so it cannot run over " +
                                                in_quotes(over->text));
            }
        }
        double period = clock.form == Form::Time ? definitions_.duration.value_or(0) : 0;
        const Json* given = json.find("period");
        if (given != nullptr && given->is(Json::Kind::Object)) {
            clock = combine(Form::Quotient, {clock, read(*given, PropertyType::Float, derive_salt(salt, "period"))});
            period = 0;
        } else if (given != nullptr) {
            period = reporter_.about("period").number(*given, 1e-6).value_or(1);
        } else if (clock.form == Form::Time && period == 0) {
            return fail(json.location, R"(a ramp over time needs a "period", or the effect a "duration")");
        }
        if (period > 0) clock = combine(Form::Quotient, {clock, Value::scalar(static_cast<float>(period))});
        return reporter_.flag(json, "repeat", false) ? combine(Form::Fraction, {clock}) : clock;
    }

    const Definitions& definitions_;
    const Reporter& reporter_;
    Form usual_clock_;
    Sampling sampling_;
    size_t parts_ = 0;
    bool failed_ = false;
};

/// Values that change are clamped while they play instead.
std::optional<std::string> range_fault(const Value& value, const PropertySpec& spec) {
    if (!is_static(value)) return std::nullopt;
    bool all_zero = true;
    for (int component = 0; component < value.width; ++component) {
        const Interval reach = bounds(value, component);
        const auto lowest = static_cast<float>(reach.lowest);
        const auto highest = static_cast<float>(reach.highest);
        if (lowest < static_cast<float>(spec.lowest))
            return fmt::format("expected at least {}, not {}", spec.lowest, lowest);
        if (highest > static_cast<float>(spec.highest))
            return fmt::format("expected at most {}, not {}", spec.highest, highest);
        const float magnitude = std::max(-lowest, highest);
        if (magnitude > static_cast<float>(Reporter::max_magnitude))
            return fmt::format("it comes to more than {}", Reporter::max_magnitude);
        // Shaders cannot square what is smaller.
        all_zero = all_zero && magnitude < 1e-12F;
    }
    if (all_zero && spec.type == PropertyType::Direction) return "a direction cannot be zero";
    return std::nullopt;
}

Form usual_clock(const PropertySpec& spec, NodeKind owner, Sampling sampling) {
    const bool of_particle = owner == NodeKind::System || owner == NodeKind::Renderer || owner == NodeKind::Shading ||
                             owner == NodeKind::Image;
    if (!of_particle || sampling != Sampling::Live) return Form::Time;
    return spec.is_over_level ? Form::Level : Form::Life;
}

Sampling check_sampling(const Json& json, const PropertySpec& spec, const Reporter& reporter) {
    const Json* sample = json.find("sample");
    if (sample == nullptr || !reporter.choice(*sample, {"birth"})) return spec.sampling;
    if (spec.sampling == Sampling::Live || spec.sampling == Sampling::Birth) return Sampling::Birth;
    reporter.error(sample->key_location, "this does not belong to one particle, so it cannot be sampled at birth");
    return spec.sampling;
}

}  // namespace

std::optional<CheckedValue> check_value(const Json& json, const PropertySpec& spec, NodeKind owner, uint32_t salt,
                                        const Definitions& definitions, const Reporter& reporter) {
    for (const auto& [word, number] : spec.words) {
        if (json.is(Json::Kind::String) && lower_case(json.text) == word)
            return CheckedValue{Value::scalar(static_cast<float>(number)), spec.sampling};
    }
    const Sampling sampling = check_sampling(json, spec, reporter);
    ValueChecker checker(definitions, reporter, usual_clock(spec, owner, sampling), sampling);
    Value value = checker.read(json, spec.type, salt, true);
    if (checker.failed()) return std::nullopt;
    if (const std::optional<std::string> fault = range_fault(value, spec)) {
        reporter.error(json.location, *fault);
        return std::nullopt;
    }
    return CheckedValue{std::move(value), sampling};
}

}  // namespace rparticle
