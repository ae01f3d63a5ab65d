#include "metacode/system_code.h"

#include <algorithm>

#include "metacode/capacity.h"

namespace rparticle {
namespace {

void add_calls(Calls& calls, std::span<const NodeCode> nodes, std::initializer_list<std::string_view> hooks) {
    for (const std::string_view hook : hooks) {
        for (const NodeCode& node : nodes) {
            if (node.has_hook(hook)) calls.push_back({&node, hook});
        }
    }
}

}  // namespace

SystemCode::SystemCode(const Effect& effect, const System& system, const BuildOptions& options) {
    ValueCoder coder(effect, options.preview);
    step_seconds.text = coder.numbers({static_cast<float>(effect.step)}, 1, step_seconds.includes);
    const auto add = [&](std::span<const Node> group) {
        for (const Node& node : group) nodes_.emplace_back(node, nodes_.size(), coder, attributes);
        return nodes_.size();
    };
    add({&system.node, 1});
    add(system.fields);
    emitters_at_ = add(system.colliders);
    renderers_at_ = add(system.emitters);
    add(system.renderers);
    for (const Node& emitter : system.emitters) {
        birth_salts.push_back(coder.integer(derive_salt(system.node.salt, std::to_string(emitter.salt))));
    }
    const Interval lifetime = bounds(system.node.property("lifetime").value, 0);
    newborns_may_expire = options.preview || lifetime.lowest < 2 * effect.step || lives_with_effect(system);
    record_words = coder.record_words();
    table = coder.table();
}

Calls SystemCode::initialization(std::optional<size_t> emitter) const {
    Calls calls;
    add_calls(calls, nodes().first(1), {"birth"});
    if (emitter) add_calls(calls, emitters().subspan(*emitter, 1), {"birth"});
    add_calls(calls, nodes().subspan(1, emitters_at_ - 1), {"birth"});
    return calls;
}

Calls SystemCode::simulation() const {
    Calls calls;
    add_calls(calls, nodes().first(emitters_at_), {"refresh", "begin_step", "force", "move", "collide"});
    // Only the earliest hit is responded to, so one collider does it for all.
    if (calls.back().hook == "collide") add_calls(calls, {calls.back().node, 1}, {"respond"});
    add_calls(calls, nodes().first(emitters_at_), {"end_step"});
    return calls;
}

Calls SystemCode::rendering(size_t renderer) const {
    Calls calls;
    add_calls(calls, nodes().first(emitters_at_), {"refresh", "dress"});
    add_calls(calls, renderers().subspan(renderer, 1), {"vertex"});
    return calls;
}

size_t SystemCode::attribute_index(std::string_view name) const {
    return std::ranges::find(attributes, name, [](const Attribute& a) -> std::string_view { return a.spec.name; }) -
           attributes.begin();
}

}  // namespace rparticle
