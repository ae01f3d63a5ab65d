#include "document/json.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace rparticle {

const Json* Json::find(std::string_view name) const {
    if (!is(Kind::Object)) return nullptr;
    const auto found = std::ranges::find(items, name, &Json::key);
    return found == items.end() ? nullptr : &*found;
}

Json* Json::find(std::string_view name) {
    return const_cast<Json*>(std::as_const(*this).find(name));
}

void Json::erase(std::string_view name) {
    if (is(Kind::Object)) std::erase_if(items, [&](const Json& member) { return member.key == name; });
}

bool same_value(const Json& a, const Json& b) {
    if (a.kind != b.kind || a.number != b.number || (a.is(Json::Kind::String) && a.text != b.text)) return false;
    return std::ranges::equal(a.items, b.items, [&](const Json& x, const Json& y) {
        return (a.is(Json::Kind::Array) || x.key == y.key) && same_value(x, y);
    });
}

Json Json::boolean(bool value) {
    return {.kind = Kind::Bool, .number = value ? 1.0 : 0.0, .text = value ? "true" : "false"};
}

Json Json::from_number(double value) {
    return {.kind = Kind::Number, .number = value, .text = fmt::format("{}", value)};
}

Json Json::string(std::string value) {
    return {.kind = Kind::String, .text = std::move(value)};
}

Json Json::array(std::vector<Json> elements) {
    return {.kind = Kind::Array, .items = std::move(elements)};
}

Json Json::object(std::vector<std::pair<std::string, Json>> members) {
    Json made{.kind = Kind::Object};
    for (auto& member : members) made.set(std::move(member.first), std::move(member.second));
    return made;
}

Json& Json::set(std::string name, Json value) {
    const auto found = std::ranges::find(items, name, &Json::key);
    value.key = std::move(name);
    if (found == items.end()) return items.emplace_back(std::move(value));
    value.comments_before = std::move(found->comments_before);
    return *found = std::move(value);
}

}  // namespace rparticle
