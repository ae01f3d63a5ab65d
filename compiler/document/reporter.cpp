#include "document/reporter.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rparticle {
namespace {

std::string describe(const Json& json) {
    switch (json.kind) {
        case Json::Kind::String: return in_quotes(json.text);
        case Json::Kind::Array: return fmt::format("a list of {}", json.items.size());
        case Json::Kind::Object: return "an object";
        case Json::Kind::Null: return "null";
        default: return json.text;
    }
}

/// As in "0,5", or in [0,5, 1, 0], which has one number too many.
bool has_decimal_comma(const Json& json) {
    if (json.is(Json::Kind::String)) {
        return std::ranges::count(json.text, ',') == 1 &&
               json.text.find_first_not_of("-0123456789,") == std::string::npos;
    }
    const auto touches = [](const Json& a, const Json& b) {
        return a.is(Json::Kind::Number) && b.is(Json::Kind::Number) &&
               (a.text + b.text).find('.') == std::string::npos &&
               b.location == Location{a.location.line, a.location.column + static_cast<uint32_t>(a.text.size()) + 1};
    };
    return json.is(Json::Kind::Array) && json.items.size() != 3 &&
           std::ranges::adjacent_find(json.items, touches) != json.items.end();
}

}  // namespace

Reporter Reporter::about(const std::string& subject) const {
    Reporter narrower = *this;
    narrower.subject_ += (subject_.empty() ? "" : ", ") + subject;
    return narrower;
}

Reporter Reporter::in_file(std::string file) const {
    Reporter other = *this;
    other.file_ = std::move(file);
    return other;
}

void Reporter::error(Location location, const std::string& message) const {
    diagnostics_->error(file_, location, subject_.empty() ? message : subject_ + ": " + message);
}

void Reporter::warning(Location location, const std::string& message) const {
    diagnostics_->warning(file_, location, subject_.empty() ? message : subject_ + ": " + message);
}

void Reporter::unknown(Location location, const std::string& what, const std::string& name,
                       const std::vector<std::string>& known) const {
    error(location, fmt::format("unknown {} {}{}", what, in_quotes(name),
                                diagnostics_->is_full() ? "" : suggestion(name, known)));
}

void Reporter::expected(const Json& json, const std::string& wanted) const {
    error(json.location, fmt::format("expected {}, not {}{}", wanted, describe(json),
                                     has_decimal_comma(json) ? "; if that is a decimal comma, write a point" : ""));
}

bool Reporter::is_object(const Json& json) const {
    if (!json.is(Json::Kind::Object)) expected(json, "an object");
    return json.is(Json::Kind::Object);
}

bool Reporter::is_array(const Json& json) const {
    if (!json.is(Json::Kind::Array)) expected(json, "a list");
    return json.is(Json::Kind::Array);
}

void Reporter::allow_only(const Json& object, const std::vector<std::string>& names) const {
    for (const Json& member : object.items) {
        if (std::ranges::find(names, member.key) == names.end())
            unknown(member.key_location, "property", member.key, names);
    }
}

const Json* Reporter::required(const Json& object, const std::string& name) const {
    const Json* found = object.find(name);
    if (found == nullptr) error(object.location, in_quotes(name) + " is missing");
    return found;
}

std::optional<double> Reporter::number(const Json& json, double lowest, double highest) const {
    if (!json.is(Json::Kind::Number)) {
        expected(json, "a number");
    } else if (json.number < lowest) {
        expected(json, fmt::format("at least {}", lowest));
    } else if (json.number > highest) {
        expected(json, fmt::format("at most {}", highest));
    } else {
        return json.number;
    }
    return std::nullopt;
}

std::optional<uint32_t> Reporter::whole_number(const Json& json, uint32_t lowest, uint32_t highest) const {
    if (!number(json, lowest, highest)) return std::nullopt;
    if (json.number == std::floor(json.number)) return static_cast<uint32_t>(json.number);
    expected(json, "a whole number");
    return std::nullopt;
}

std::optional<std::string> Reporter::text(const Json& json) const {
    if (json.is(Json::Kind::String) && json.text.find('\0') == std::string::npos) return json.text;
    expected(json, "text");
    return std::nullopt;
}

std::optional<size_t> Reporter::choice(const Json& json, const std::vector<std::string>& choices) const {
    if (!text(json)) return std::nullopt;
    const auto found = std::ranges::find(choices, lower_case(json.text));
    if (found != choices.end()) return found - choices.begin();
    unknown(json.location, "choice", json.text, choices);
    return std::nullopt;
}

std::optional<bool> Reporter::boolean(const Json& json) const {
    if (json.is(Json::Kind::Bool)) return json.number != 0;
    expected(json, "true or false");
    return std::nullopt;
}

bool Reporter::flag(const Json& object, const std::string& name, bool absent) const {
    const Json* found = object.find(name);
    return found == nullptr ? absent : about(name).boolean(*found).value_or(absent);
}

}  // namespace rparticle
