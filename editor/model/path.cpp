#include "model/path.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace rparticle::editor {
namespace {

std::optional<size_t> index_of(const std::string& key) {
    size_t index = 0;
    const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), index);
    return error == std::errc() && end == key.data() + key.size() ? std::optional(index) : std::nullopt;
}

const Json* child_of(const Json& parent, const std::string& key) {
    if (!parent.is(Json::Kind::Array)) return parent.find(key);
    const size_t index = index_of(key).value_or(SIZE_MAX);
    return index < parent.items.size() ? &parent.items[index] : nullptr;
}

void replace(Json& target, Json value) {
    value.key = std::move(target.key);
    target = std::move(value);
}

}  // namespace

Path operator/(Path path, std::string key) {
    path.push_back(std::move(key));
    return path;
}

Path operator/(Path path, size_t index) {
    return std::move(path) / std::to_string(index);
}

Path parent_of(Path path) {
    if (!path.empty()) path.pop_back();
    return path;
}

bool starts_with(const Path& path, const Path& start) {
    return path.size() >= start.size() && std::equal(start.begin(), start.end(), path.begin());
}

const Json* find(const Json& root, const Path& path) {
    const Json* at = &root;
    for (size_t i = 0; i < path.size() && at != nullptr; ++i) at = child_of(*at, path[i]);
    return at;
}

Json* find(Json& root, const Path& path) {
    return const_cast<Json*>(find(std::as_const(root), path));
}

Json& put(Json& root, const Path& path, Json value) {
    Json* at = &root;
    for (const std::string& key : path) {
        if (const Json* child = child_of(*at, key)) {
            at = const_cast<Json*>(child);
        } else if (at->is(Json::Kind::Array) && index_of(key)) {
            at = &at->items.emplace_back();
        } else {
            if (!at->is(Json::Kind::Object)) replace(*at, Json::object());
            at = &at->set(key, {});
        }
    }
    replace(*at, std::move(value));
    return *at;
}

void erase(Json& root, const Path& path) {
    const Json* found = path.empty() ? nullptr : find(root, path);
    if (found == nullptr) return;
    std::vector<Json>& items = find(root, parent_of(path))->items;
    items.erase(items.begin() + (found - items.data()));
}

std::span<const Json> items_at(const Json& root, const Path& path) {
    const Json* found = find(root, path);
    return found == nullptr ? std::span<const Json>() : found->items;
}

std::string text_at(const Json& root, const Path& path, const std::string& absent) {
    const Json* found = find(root, path);
    return found != nullptr && found->is(Json::Kind::String) ? found->text : absent;
}

std::vector<Path> parts_at(const Json& root, const Path& path) {
    const Json* found = find(root, path);
    if (found != nullptr && found->is(Json::Kind::Object)) return {path};
    std::vector<Path> parts;
    while (found != nullptr && parts.size() < found->items.size()) parts.push_back(path / parts.size());
    return parts;
}

Path add_part(Json& root, const Path& path, Json part) {
    Json* found = find(root, path);
    if (found == nullptr || parts_at(root, path).empty()) {
        put(root, path, std::move(part));
        return path;
    }
    if (found->is(Json::Kind::Object)) replace(*found, Json::array({*found}));
    found->items.push_back(std::move(part));
    return path / (found->items.size() - 1);
}

Path path_at(const Json& root, Location location) {
    Path path;
    for (const Json* at = &root;;) {
        const auto next = std::ranges::upper_bound(at->items, location, {}, &Json::key_location);
        if (next == at->items.begin()) return path;
        path.push_back(at->is(Json::Kind::Array) ? std::to_string(next - at->items.begin() - 1) : next[-1].key);
        at = &next[-1];
    }
}

Json number_json(double number) {
    constexpr double most = 1e18;
    number = std::isnan(number) ? 0 : std::clamp(number, -most, most);
    const std::string text = fmt::format("{:.6g}", number);
    if (number != std::round(number)) std::from_chars(text.data(), text.data() + text.size(), number);
    // Adding zero turns -0 into 0.
    return Json::from_number(number + 0.0);
}

Json numbers_json(std::span<const double> numbers) {
    Json list = Json::array();
    std::ranges::transform(numbers, std::back_inserter(list.items), number_json);
    return numbers.size() == 1 ? list.items[0] : list;
}

Json literal(std::string_view text) {
    Diagnostics diagnostics;
    std::optional<Json> json = read_json(text, "", diagnostics);
    if (!json) throw std::logic_error(diagnostics.text());
    return std::move(*json);
}

}  // namespace rparticle::editor
