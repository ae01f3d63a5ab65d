#include <algorithm>
#include <charconv>

#include "document/value_check.h"
#include "resources/srgb.h"

namespace rparticle {
namespace {

std::optional<Constant> read_hex_color(std::string_view digits) {
    const size_t each = digits.size() > 4 ? 2 : 1;
    if (digits.size() != 3 * each && digits.size() != 4 * each) return std::nullopt;
    Constant color{4, {0, 0, 0, 1}};
    for (size_t channel = 0; channel < digits.size() / each; ++channel) {
        const char* start = &digits[channel * each];
        unsigned level = 0;
        if (std::from_chars(start, start + each, level, 16).ptr != start + each) return std::nullopt;
        const double encoded = level / (each == 2 ? 255.0 : 15.0);
        color.numbers[channel] = static_cast<float>(channel == 3 ? encoded : srgb_to_linear(encoded));
    }
    return color;
}

}  // namespace

std::optional<Constant> check_constant(const Json& json, const Reporter& reporter) {
    if (json.is(Json::Kind::String) && json.text.starts_with('#')) {
        const std::optional<Constant> color = read_hex_color(std::string_view(json.text).substr(1));
        if (!color) reporter.expected(json, R"(a colour such as "#ff8020")");
        return color;
    }
    const bool list = json.is(Json::Kind::Array);
    if (list && (json.items.size() < 2 || json.items.size() > 4)) {
        reporter.expected(json, "two to four numbers");
        return std::nullopt;
    }
    Constant constant{list ? static_cast<int>(json.items.size()) : 1};
    for (int i = 0; i < constant.width; ++i) {
        const std::optional<double> number = reporter.number(list ? json.items[i] : json);
        if (!number) return std::nullopt;
        constant.numbers[i] = static_cast<float>(*number);
    }
    return constant;
}

std::optional<Numbers> widen(const Constant& constant, PropertyType type) {
    const Numbers& n = constant.numbers;
    if (constant.width == value_width(type)) return n;
    if (type == PropertyType::Color && constant.width == 3) return Numbers{n[0], n[1], n[2], 1};
    if (type == PropertyType::Size && constant.width == 2) return Numbers{n[0], n[1], n[0]};
    return std::nullopt;
}

std::string describe_type(PropertyType type) {
    switch (type) {
        case PropertyType::Float: return "a number";
        case PropertyType::Color: return R"(a colour: three or four numbers, or "#rrggbb")";
        case PropertyType::Size: return "one, two or three numbers";
        case PropertyType::Area: return "one or two numbers";
        default: return "three numbers";
    }
}

}  // namespace rparticle
