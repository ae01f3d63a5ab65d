#include "document/difference.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>

namespace rparticle {
namespace {

using Kind = Json::Kind;
using Members = std::map<std::string_view, const Json*>;

Members members_of(const Json* object) {
    Members members;
    if (object != nullptr && object->is(Kind::Object)) {
        for (const Json& member : object->items) members.emplace(member.key, &member);
    }
    return members;
}

const Json* find_in(const Members& members, std::string_view key) {
    const auto found = members.find(key);
    return found == members.end() ? nullptr : found->second;
}

/// Whatever the order of members.
bool is_same(const Json& a, const Json& b) {
    if (a.kind != b.kind || a.items.size() != b.items.size()) return false;
    if (a.is(Kind::Array)) return std::ranges::equal(a.items, b.items, is_same);
    if (!a.is(Kind::Object)) return same_value(a, b);
    const Members others = members_of(&b);
    return std::ranges::all_of(a.items, [&](const Json& member) {
        const Json* other = find_in(others, member.key);
        return other != nullptr && is_same(member, *other);
    });
}

/// The same for any two of which is_same() holds.
std::string digest(const Json& value) {
    if (value.is(Kind::Number)) return fmt::format("{}", value.number + 0.0);
    if (!value.is(Kind::Array) && !value.is(Kind::Object)) return write_json(Json::string(value.text));
    std::string all = value.is(Kind::Array) ? "[" : "{";
    for (const Json& item : value.is(Kind::Array) ? std::span(value.items) : std::span<const Json>())
        all += digest(item) + ',';
    for (const auto& [key, member] : members_of(&value))
        all += fmt::format("{}:{}{},", key.size(), key, digest(*member));
    return all + ';';
}

/// The nodes of a section that have no namesake in the later version.
class Vanished {
public:
    Vanished(const Members& old, const Members& now) {
        for (const auto& [id, node] : old) {
            if (!now.contains(id)) by_digest_.emplace(digest(*node), left.emplace(id, node).first->first);
        }
    }

    /// The one that was renamed to this, or null.
    const Json* take_source_of(const Json& node) {
        // The editor keeps a renamed node's random numbers by giving it the old id as its seed.
        const Json* seed = node.find("seed");
        const Json* source = seed == nullptr ? nullptr : find_in(left, seed->text);
        if (source != nullptr && source->find("seed") != nullptr) source = nullptr;
        const std::string wanted = digest(node);
        for (auto twin = by_digest_.lower_bound(wanted);
             source == nullptr && twin != by_digest_.end() && twin->first == wanted; twin = by_digest_.erase(twin))
            source = find_in(left, twin->second);
        if (source != nullptr) left.erase(source->key);
        return source;
    }

    Members left;

private:
    std::multimap<std::string, std::string_view> by_digest_;
};

std::string plain(const std::string& key) {
    const std::string quoted = in_quotes(key);
    return quoted.substr(1, quoted.size() - 2);
}

std::string in_words(const Json& value) {
    constexpr size_t most_items = 8;
    if (value.is(Kind::String)) return in_quotes(value.text);
    if (value.is(Kind::Number)) return fmt::format("{}", value.number);
    if (value.is(Kind::Bool) || value.is(Kind::Null)) return value.is(Kind::Null) ? "null" : value.text;
    if (value.items.size() > most_items) return fmt::format("{} items", value.items.size());
    if (value.items.size() == 2 && value.find("min") != nullptr && value.find("max") != nullptr)
        return fmt::format("between {} and {}", in_words(*value.find("min")), in_words(*value.find("max")));
    std::vector<std::string> parts;
    parts.reserve(value.items.size());
    for (const Json& item : value.items)
        parts.push_back((value.is(Kind::Object) ? plain(item.key) + ' ' : "") + in_words(item));
    return fmt::format(fmt::runtime(value.is(Kind::Array) ? "[{}]" : "({})"), fmt::join(parts, ", "));
}

bool is_wire_list(std::string_view key) {
    return key == "emitters" || key == "fields" || key == "colliders" || key == "handlers";
}

class Comparison {
public:
    Comparison(const Json& before, const Json& after) {
        constexpr std::array<std::string_view, 12> sections = {"parameters", "anchors",  "ramps",      "terrains",
                                                               "waters",     "emitters", "fields",     "colliders",
                                                               "handlers",   "systems",  "subeffects", "states"};
        for (const std::string_view section : sections)
            compare_section(std::string(section), before.find(section), after.find(section));
        const auto settings = [&](Json root) {
            std::erase_if(root.items, [&](const Json& member) {
                return member.key == "editor" || member.key == "view" || member.key == "$schema" ||
                       std::ranges::count(sections, member.key) > 0;
            });
            return root;
        };
        compare_members("the effect", settings(before), settings(after));
    }

    std::vector<std::string> lines;

private:
    void compare_section(const std::string& section, const Json* before, const Json* after) {
        const std::string noun = section.substr(0, section.size() - 1);
        const auto label = [&](const Json& node) { return noun + ' ' + in_quotes(node.key); };
        const Members old = members_of(before);
        const Members now = members_of(after);
        Vanished gone(old, now);
        std::vector<std::string> order;
        for (const Json& node : now.empty() ? std::vector<Json>() : after->items) {
            const Json* earlier = find_in(old, node.key);
            const Json* source = earlier != nullptr ? nullptr : gone.take_source_of(node);
            Json compared = node;
            if (source != nullptr) {
                earlier = source;
                renamed_[section][earlier->key] = node.key;
                lines.push_back(fmt::format("{} is renamed {}", label(*earlier), in_quotes(node.key)));
                if (earlier->find("seed") == nullptr) compared.erase("seed");
            }
            if (earlier == nullptr) {
                const Json* type = node.find("type");
                lines.push_back(label(node) + " is added" + (type == nullptr ? "" : ", of type " + in_words(*type)));
            } else {
                order.push_back(earlier->key);
                compare_members(label(node), *earlier, compared);
            }
        }
        for (const auto& [id, node] : gone.left) lines.push_back(label(*node) + " is removed");
        if (section == "systems" &&
            !std::ranges::is_sorted(order, {}, [&](const std::string& id) { return old.at(id); }))
            lines.emplace_back("the systems are drawn in another order");
        if (section == "states" && !old.empty() && !now.empty() &&
            new_name(section, before->items[0].key) != after->items[0].key)
            lines.push_back("the script starts in " + label(after->items[0]));
    }

    void compare_members(const std::string& subject, const Json& before, const Json& after) {
        const Members old = members_of(&before);
        const Members now = members_of(&after);
        for (const Json& member : after.items) compare(subject, member.key, find_in(old, member.key), &member);
        for (const Json& member : before.items) {
            if (!now.contains(member.key)) compare(subject, member.key, &member, nullptr);
        }
    }

    void compare_wires(const std::string& subject, const std::string& section, const Json* before, const Json* after) {
        const auto ids = [&](const Json* list) {
            std::vector<std::string> all;
            for (const Json& id : list == nullptr ? std::vector<Json>() : list->items)
                all.push_back(list == before ? new_name(section, id.text) : id.text);
            return all;
        };
        const std::vector<std::string> old = ids(before);
        const std::vector<std::string> now = ids(after);
        const size_t said = lines.size();
        for (const auto& [these, others, verb] : {std::tuple(&now, &old, "gains"), {&old, &now, "loses"}}) {
            for (const std::string& id : *these) {
                if (std::ranges::count(*others, id) == 0)
                    lines.push_back(fmt::format("{} {} {} {}", subject, verb, section.substr(0, section.size() - 1),
                                                in_quotes(id)));
            }
        }
        if (lines.size() == said && old != now)
            lines.push_back(fmt::format("{}: its {} are in another order", subject, section));
    }

    std::string new_name(const std::string& section, const std::string& id) {
        const auto found = renamed_[section].find(id);
        return found == renamed_[section].end() ? id : found->second;
    }

    void compare(const std::string& subject, const std::string& key, const Json* before, const Json* after) {
        if (is_wire_list(key)) return compare_wires(subject, key, before, after);
        if (before == nullptr || after == nullptr) {
            lines.push_back(
                before == nullptr
                    ? fmt::format("{}: {} is set to {}", subject, plain(key), in_words(*after))
                    : fmt::format("{}: {} is no longer set; it was {}", subject, plain(key), in_words(*before)));
            return;
        }
        const std::string section = key == "param" ? "parameters" : key + 's';
        if (is_same(*before, *after) ||
            (before->is(Kind::String) && after->is(Kind::String) && new_name(section, before->text) == after->text))
            return;
        const auto holds_parts = [](const Json& list) {
            return list.is(Kind::Array) && !list.items.empty() && list.items[0].is(Kind::Object);
        };
        if (before->is(Kind::Object) && after->is(Kind::Object)) {
            compare_members(subject + ", " + plain(key), *before, *after);
        } else if (holds_parts(*before) && holds_parts(*after)) {
            compare_items(subject, key, before->items, after->items);
        } else {
            lines.push_back(fmt::format("{}: {} changes from {} to {}{}", subject, plain(key), in_words(*before),
                                        in_words(*after), share(*before, *after)));
        }
    }

    /// What is alike at both ends is passed over, so that one more key or step does not make all after it differ.
    void compare_items(const std::string& subject, const std::string& key, const std::vector<Json>& before,
                       const std::vector<Json>& after) {
        size_t old_end = before.size();
        size_t new_end = after.size();
        while (std::min(old_end, new_end) > 0 && is_same(before[old_end - 1], after[new_end - 1])) --old_end, --new_end;
        for (size_t i = 0; i < std::max(old_end, new_end); ++i) {
            const std::string item =
                fmt::format("{} {}", key.ends_with('s') ? key.substr(0, key.size() - 1) : key, i + 1);
            if (i < std::min(old_end, new_end)) {
                compare(subject, item, &before[i], &after[i]);
            } else {
                lines.push_back(fmt::format("{}: {} is {}: {}", subject, plain(item), i < new_end ? "added" : "removed",
                                            in_words(i < new_end ? after[i] : before[i])));
            }
        }
    }

    static std::string share(const Json& before, const Json& after) {
        if (!before.is(Kind::Number) || !after.is(Kind::Number) || before.number * after.number <= 0) return "";
        return fmt::format(" ({:+.3g}%)", 100 * (after.number / before.number - 1));
    }

    /// By section, from the old id to the new.
    std::map<std::string, std::map<std::string, std::string>> renamed_;
};

}  // namespace

std::vector<std::string> describe_changes(const Json& before, const Json& after) {
    return Comparison(before, after).lines;
}

}  // namespace rparticle
