#include "targets/script_table.h"

#include <algorithm>
#include <utility>

#include "document/script_check.h"

namespace rparticle {
namespace {

void mark_heard(rpfx::AssetT& asset, const Effect& effect, size_t system) {
    if (std::exchange(asset.systems[system]->is_heard, true)) return;
    for (const Link& link : effect.links) {
        if (link.child == system) mark_heard(asset, effect, link.parent);
    }
}

std::optional<rpfx::SignalT> signal_of(const Node& action, const Resources& resources) {
    if (is_of_type(action, "cue")) {
        const Property& file = action.property("file");
        const std::string& name = action.property("name").text;
        return rpfx::SignalT{.kind = rpfx::SignalKind::Cue,
                             .name = name.empty() ? std::filesystem::path(file.text).stem().string() : name,
                             .sound = file.text.empty() ? -1 : static_cast<int32_t>(resources.place_of(file))};
    }
    if (!is_of_type(action, "send") || action.property("to").is("self")) return std::nullopt;
    return rpfx::SignalT{
        .kind = action.property("to").is("game") ? rpfx::SignalKind::ToGame : rpfx::SignalKind::ToOthers,
        .name = action.property("name").text};
}

}  // namespace

rpfx::ScriptT& add_script_table(rpfx::AssetT& asset, const Effect& effect, const Script& script,
                                const Resources& resources) {
    rpfx::ScriptT& stored = *(asset.script = std::make_shared<rpfx::ScriptT>());
    stored.words = script.words;
    stored.parameters.assign(script.parameters.begin(), script.parameters.end());
    std::ranges::transform(script.states, std::back_inserter(stored.states), &Node::id);
    for (const auto& [name, word] : script.ears)
        stored.ears.push_back(std::make_shared<rpfx::EarT>(rpfx::EarT{.name = name, .word = word - script.first_word}));
    for (int32_t queue = 0; const Link& link : effect.links) {
        if (link.leads_to_script()) {
            stored.ears.push_back(std::make_shared<rpfx::EarT>(
                rpfx::EarT{.queue = queue, .word = link.trigger.script_word - script.first_word}));
            mark_heard(asset, effect, link.parent);
        }
        ++queue;
    }
    each_clause(script.states, [&](const Node& clause) {
        std::optional<rpfx::SignalT> signal = signal_of(clause, resources);
        if (!signal) return;
        signal->word = clause.script_word - script.first_word;
        stored.signals.push_back(std::make_shared<rpfx::SignalT>(std::move(*signal)));
    });
    return stored;
}

}  // namespace rparticle
