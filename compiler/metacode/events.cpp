#include "metacode/events.h"

#include <fmt/core.h>

namespace rparticle {
namespace {

/// One word of an Event; see hooks.glsl.
struct EventWord {
    std::string member;
    bool is_integer = false;
};

/// What is not sent stays as in no_event, so neither system spends anything on it.
std::vector<EventWord> words_of(const Link& link) {
    std::vector<EventWord> words;
    const auto add_vector = [&](const std::string& name, bool wanted = true) {
        for (size_t axis = 0; axis < 3 && wanted; ++axis) words.push_back({name + '.' + "xyz"[axis]});
    };
    const auto is_set = [&](const char* name) { return link.trigger.property(name).choice != 0; };
    add_vector("position");
    if (link.leads_to_game()) {
        // As in rpfx::GameEvent.
        add_vector("velocity");
        add_vector("normal");
        words.insert(words.end(), {{"id", true}, {"step", true}, {"delay"}});
        return words;
    }
    if (!link.emitter || is_set("follow")) words.push_back({"leader", true});
    add_vector("stride", !link.emitter || link.trigger.property("on").is("life"));
    if (!link.emitter) return words;

    const Property& on = link.trigger.property("on");
    words.insert(words.end(),
                 {{"key", true}, {on.is("life") ? "serial" : "count", true}, {"step", true}, {"delay"}, {"life"}});
    if (on.is("life")) words.push_back({"spacing"});
    if (link.sends_id) words.push_back({"id", true});
    add_vector("velocity");
    add_vector("normal", on.is("collision"));
    add_vector("axis", is_set("align"));
    add_vector("color", is_set("inherit_color"));
    add_vector("size", is_set("inherit_size"));
    return words;
}

uint32_t rows_among(const Effect& effect, size_t system, size_t links) {
    uint32_t rows = 0;
    for (size_t i = 0; i < links; ++i) rows += effect.links[i].parent == system ? event_words(effect.links[i]) : 0;
    return rows;
}

}  // namespace

uint32_t event_words(const Link& link) {
    return static_cast<uint32_t>(1 + words_of(link).size());
}

uint32_t first_outbox_row(const Effect& effect, size_t link) {
    return rows_among(effect, effect.links[link].parent, link);
}

uint32_t outbox_words(const Effect& effect, size_t system) {
    return rows_among(effect, system, effect.links.size());
}

std::string sending(const Link& link, uint32_t first_row) {
    const auto row = [&] { return fmt::format("    outbox_words[outbox_address + {}u * PAGE_LANES]", first_row++); };
    std::string code = row() + " = births;\n";
    for (const auto& [member, is_integer] : words_of(link))
        code += fmt::format("{} = {}(e.{});\n", row(), is_integer ? "" : "floatBitsToUint", member);
    return code;
}

std::string receiving(const Link& link) {
    std::string code;
    uint32_t word = 0;
    for (const auto& [member, is_integer] : words_of(link))
        code += fmt::format("    e.{} = {}(inbox_words[event + {}u]);\n", member, is_integer ? "" : "uintBitsToFloat",
                            ++word);
    return code;
}

}  // namespace rparticle
