#include "document/link_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "document/body_check.h"

namespace rparticle {
namespace {

constexpr size_t max_links = 1024;
constexpr size_t max_links_of_parent = 64;

bool can_exceed_zero(const Property& property) {
    return bounds(property.value, 0).highest > 0;
}

/// In the parent's own code, the parent's life is just its life.
Value seen_from_parent(Value value) {
    if (value.form == Value::Form::ParentLife) value.form = Value::Form::Life;
    for (Value& part : value.parts) part = seen_from_parent(std::move(part));
    return value;
}

bool has_bodies(const System& system) {
    return std::ranges::any_of(system.emitters, [](const Node& node) { return node.type->body != Body::None; });
}

class SystemLinker {
public:
    SystemLinker(Effect& effect, const Library& library, const Reporter& reporter)
        : effect_(effect), library_(library), reporter_(reporter) {}

    void link() {
        for (size_t child = 0; child < effect_.systems.size(); ++child) {
            const std::vector<Node>& emitters = effect_.systems[child].emitters;
            for (size_t emitter = 0; emitter < emitters.size(); ++emitter) {
                for (const Node& trigger : emitters[emitter].parts) add_link(child, emitter, trigger);
            }
        }
        for (Link& link : effect_.links) link.in_cycle = !find_way(link.child, link.parent, false).empty();
        report_unbounded_cycles();
        // A copy, since each leader is a new link.
        for (const Link& link : std::vector(effect_.links)) {
            if (link.trigger.property("follow").choice != 0) add_leader(link);
        }
        for (size_t system = 0; system < effect_.systems.size(); ++system)
            std::erase_if(effect_.systems[system].fields,
                          [&](const Node& field) { return watches(field) && !add_watch(system, field); });
        for (size_t system = 0; system < effect_.systems.size(); ++system) add_links_to_game(system);
        std::vector<bool> seen(effect_.systems.size());
        for (size_t system = 0; system < seen.size(); ++system) order_after_parents(system, seen);
    }

private:
    [[nodiscard]] const std::string& id_of(size_t system) const { return effect_.systems[system].node.id; }

    /// A trigger on a system or a collider that is switched off never fires.
    void add_link(size_t child, size_t emitter, Node trigger) {
        const auto parent = std::ranges::find(effect_.systems, trigger.property("system").text,
                                              [](const System& s) { return s.node.id; });
        if (parent == effect_.systems.end()) return;
        const Reporter reporter = reporter_.about(trigger.label);
        const bool on_collision = trigger.property("on").is("collision");
        if (on_collision && parent->colliders.empty() && parent->solvers.empty()) {
            reporter.warning(trigger.property("on").location,
                             fmt::format("it never fires, as {} has no colliders", parent->node.label));
            return;
        }
        if (trigger.property("on").is("break") && !has_bodies(*parent)) {
            reporter.warning(trigger.property("on").location,
                             fmt::format("it never fires, as {} has no springs or joints", parent->node.label));
            return;
        }
        Property& collider = find_property(trigger.properties, "collider");
        if (on_collision && !collider.text.empty()) {
            collider.choice =
                std::ranges::find(parent->colliders, collider.text, &Node::id) - parent->colliders.begin() + 1;
            if (collider.choice > parent->colliders.size()) {
                reporter.warning(collider.location, fmt::format("it never fires, as {} does not meet collider {}",
                                                                parent->node.label, in_quotes(collider.text)));
                return;
            }
        }
        for (const char* name : {"rate", "per_metre", "delay", "duration", "lod"})
            trigger.properties.push_back(effect_.systems[child].emitters[emitter].property(name));
        trigger.script_word = effect_.systems[child].emitters[emitter].script_word;
        for (Property& property : trigger.properties) property.value = seen_from_parent(std::move(property.value));

        const auto index = static_cast<size_t>(parent - effect_.systems.begin());
        if (effect_.links.size() == max_links ||
            std::cmp_equal(std::ranges::count(effect_.links, index, &Link::parent), max_links_of_parent)) {
            reporter.error(trigger.property("system").location,
                           fmt::format("at most {} triggers may listen to one system, and {} to all",
                                       max_links_of_parent, max_links));
            return;
        }
        const bool has_strips =
            std::ranges::any_of(effect_.systems[child].renderers, [](const Node& node) { return node.type->strips; });
        effect_.links.push_back({index, child, emitter, std::move(trigger), false, has_strips});
    }

    /// The systems on a shortest way along links, both ends included; empty if there is none.
    [[nodiscard]] std::vector<size_t> find_way(size_t from, size_t to, bool avoids_capacities) const {
        const auto is_open = [&](size_t system) { return !avoids_capacities || !effect_.systems[system].capacity; };
        std::map<size_t, size_t> came_from = {{from, from}};
        for (std::deque<size_t> waiting = {from}; is_open(from) && !waiting.empty() && !came_from.contains(to);
             waiting.pop_front()) {
            for (const Link& link : effect_.links) {
                if (link.parent == waiting.front() && is_open(link.child) &&
                    came_from.emplace(link.child, link.parent).second)
                    waiting.push_back(link.child);
            }
        }
        if (!is_open(from) || !came_from.contains(to)) return {};
        std::vector<size_t> way = {to};
        while (way.back() != from) way.push_back(came_from.at(way.back()));
        std::ranges::reverse(way);
        return way;
    }

    void report_unbounded_cycles() const {
        std::vector<bool> named(effect_.systems.size());
        for (const Link& link : effect_.links) {
            const std::vector<size_t> cycle =
                link.in_cycle && !named[link.child] ? find_way(link.child, link.parent, true) : std::vector<size_t>();
            if (cycle.empty()) continue;
            std::string names;
            for (const size_t system : cycle) {
                names += in_quotes(id_of(system)) + " -> ";
                named[system] = true;
            }
            reporter_.about(link.trigger.label)
                .error(
                    link.trigger.property("system").location,
                    fmt::format(
                        R"(the triggers form a cycle, {}{}; break it, or bound it by giving one of these systems a "capacity")",
                        names, in_quotes(id_of(link.child))));
        }
    }

    void add_leader(const Link& followed) {
        const Reporter reporter = reporter_.about(followed.trigger.label);
        const Location location = followed.trigger.property("follow").location;
        const auto earlier = std::ranges::find_if(
            effect_.links, [&](const Link& link) { return !link.emitter && link.child == followed.child; });
        if (followed.in_cycle) {
            reporter.error(location, "children cannot follow their parents within a cycle of triggers");
        } else if (earlier == effect_.links.end()) {
            const std::string& label = followed.trigger.label;
            effect_.systems[followed.child].handlers.push_back(
                {.type = &library_.base("follower"), .id = "follow", .label = label});
            effect_.links.push_back({followed.parent,
                                     followed.child,
                                     std::nullopt,
                                     {.type = &library_.base("leader"), .id = "follow", .label = label}});
        } else if (earlier->parent != followed.parent) {
            reporter.error(location, fmt::format("system {} follows {} already, and can follow only one system",
                                                 in_quotes(id_of(followed.child)), in_quotes(id_of(earlier->parent))));
        }
    }

    /// False if it has nothing to watch, as when that system is switched off.
    bool add_watch(size_t system, const Node& goal) {
        const Property& wanted = goal.property("system");
        const auto found = std::ranges::find(effect_.systems, wanted.text, [](const System& s) { return s.node.id; });
        if (found == effect_.systems.end()) return false;
        const auto watched = static_cast<size_t>(found - effect_.systems.begin());
        const auto earlier = std::ranges::find_if(
            effect_.links, [&](const Link& link) { return !link.emitter && link.child == system; });
        const Reporter reporter = reporter_.about(goal.label);
        if (watched == system) {
            reporter.error(wanted.location,
                           R"(a system cannot watch itself; "separate" and "gather" are about its own particles)");
        } else if (earlier == effect_.links.end()) {
            // Of two that watch each other, one sees the other as it was a step ago.
            const bool in_cycle = !find_way(system, watched, false).empty();
            effect_.links.push_back({watched,
                                     system,
                                     std::nullopt,
                                     {.type = &library_.base("leader"), .id = "watch", .label = goal.label},
                                     in_cycle});
        } else if (earlier->parent != watched) {
            reporter.error(wanted.location,
                           fmt::format("system {} watches or follows {} already, and can have only one such system",
                                       in_quotes(id_of(system)), in_quotes(id_of(earlier->parent))));
        }
        return true;
    }

    void add_links_to_game(size_t system) {
        std::vector<Node>& handlers = effect_.systems[system].handlers;
        const auto notifiers =
            std::ranges::stable_partition(handlers, [](const Node& node) { return !node.type->notifies; });
        for (Node& node : notifiers) effect_.links.push_back({system, system, std::nullopt, std::move(node)});
        handlers.erase(notifiers.begin(), notifiers.end());
    }

    void order_after_parents(size_t system, std::vector<bool>& seen) {
        if (seen[system]) return;
        seen[system] = true;
        for (const Link& link : effect_.links) {
            if (link.child == system && !link.in_cycle) order_after_parents(link.parent, seen);
        }
        effect_.step_order.push_back(system);
    }

    Effect& effect_;
    const Library& library_;
    const Reporter& reporter_;
};

}  // namespace

bool check_trigger(const Node& trigger, const Json& json, const std::vector<std::string>& systems,
                   const std::vector<std::string>& colliders, const Reporter& reporter) {
    bool sound = true;
    for (const auto& [name, ids] : {std::pair("system", &systems), {"collider", &colliders}}) {
        const Property& id = trigger.property(name);
        if (id.text.empty() || std::ranges::count(*ids, id.text) > 0) continue;
        reporter.unknown(id.location, name, id.text, *ids);
        sound = false;
    }
    const Property& on = trigger.property("on");
    const auto ignored = [&](const char* name, const char* why) {
        if (const Json* given = json.find(name))
            reporter.warning(given->key_location, fmt::format("{} does nothing {}", in_quotes(name), why));
    };
    if (on.is("life")) ignored("count", R"(with "life", which emits at the emitter's "rate")");
    if (!on.is("collision")) {
        for (const char* name : {"min_speed", "collider", "limit"}) ignored(name, R"(unless "on" is "collision")");
        const Property& align = trigger.property("align");
        if (align.is("normal")) reporter.error(align.location, R"(only a "collision" has a normal to align to)");
    }
    return sound;
}

void check_schedule(const Node& emitter, const Json& json, const Reporter& reporter) {
    const bool streams = can_exceed_zero(emitter.property("rate")) || can_exceed_zero(emitter.property("per_metre"));
    if (!emitter.is_triggered) {
        const Property& outro = emitter.property("outro");
        if (outro.choice != 0 && streams && json.find("duration") == nullptr)
            reporter.error(outro.location, R"(an outro with a rate needs a "duration", or it would never end)");
        return;
    }
    if (emitter.parts.empty()) return;
    const bool trails =
        std::ranges::any_of(emitter.parts, [](const Node& trigger) { return trigger.property("on").is("life"); });
    if (trails && !streams)
        reporter.warning(emitter.location, R"(a "life" trigger emits nothing without a "rate" or a "per_metre")");
    for (const std::string_view name : {"bursts", "outro", "rate", "per_metre", "delay", "duration"}) {
        const Json* given = json.find(name);
        const bool of_trails = name != "bursts" && name != "outro";
        if (given != nullptr && !(trails && of_trails) && (given->number != 0 || !given->items.empty()))
            reporter.warning(given->key_location,
                             fmt::format("{} does nothing with {}", in_quotes(name),
                                         of_trails ? R"(these triggers, which have a "count")" : "a trigger"));
    }
}

void link_systems(Effect& effect, const Library& library, const Reporter& reporter) {
    SystemLinker(effect, library, reporter).link();
}

}  // namespace rparticle
