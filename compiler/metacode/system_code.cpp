#include "metacode/system_code.h"

#include <fmt/core.h>

#include <algorithm>

#include "metacode/capacity.h"
#include "metacode/events.h"

namespace rparticle {
namespace {

/// An emitter's share of a system's state; see emission.glsl. Its first word is the number of births wanted.
constexpr uint32_t emission_words = 8;

void add_calls(Calls& calls, std::span<const NodeCode* const> nodes, std::initializer_list<std::string_view> hooks) {
    for (const std::string_view hook : hooks) {
        for (const NodeCode* node : nodes) {
            if (node->has_hook(hook)) calls.push_back({node, hook});
        }
    }
}

/// Plain numbers need no handing on: the pixel stage has them too.
std::vector<Varying> possible_varyings(std::span<const NodeCode* const> steps,
                                       const std::vector<Attribute>& attributes) {
    if (steps.empty()) return {};
    std::vector<Varying> varyings = {{nullptr, {"", AttributeType::Uint}}};
    for (const Attribute& attribute : attributes) varyings.push_back({nullptr, attribute.spec});
    for (const NodeCode* step : steps) {
        for (const Property& property : step->node->properties) {
            const int width = value_width(property.spec->type);
            if (width > 0 && (property.value.form != Value::Form::Constant || property.sampling == Sampling::Birth))
                varyings.push_back({step, {property.spec->name, static_cast<AttributeType>(width - 1)}});
        }
    }
    return varyings;
}

}  // namespace

SystemCode::SystemCode(const Effect& effect, size_t index, const Resources& resources, const BuildOptions& options)
    : effect(effect) {
    const System& system = effect.systems[index];
    ValueCoder coder(effect, options.preview);
    const NodeContext context{coder, resources, attributes};
    step_seconds.text = coder.numbers({static_cast<float>(effect.step)}, 1, step_seconds.includes);
    simulating_ = {&add_node(system.node, 0, context)};
    for (const auto* nodes : {&system.fields, &system.colliders, &system.handlers}) {
        for (size_t i = 0; i < nodes->size(); ++i) simulating_.push_back(&add_node((*nodes)[i], i, context));
    }
    for (uint32_t link = 0; link < effect.links.size(); ++link) {
        if (effect.links[link].parent == index) add_trigger(link, context);
        if (effect.links[link].child == index && !effect.links[link].emitter) follows = link;
    }
    for (size_t emitter = 0; emitter < system.emitters.size(); ++emitter) add_emitter(index, emitter, context);
    for (const Node& renderer : system.renderers) add_renderer(renderer, context);
    for (RendererCode& renderer : renderers)
        renderer.varyings = possible_varyings(std::span(renderer.nodes).subspan(1), attributes);

    const Interval lifetime = bounds(system.node.property("lifetime").value, 0);
    const auto costs_life = [](const Node& collider) {
        return bounds(collider.property("life_loss").value, 0).highest > 0;
    };
    newborns_may_expire = options.preview || lifetime.lowest < 2 * effect.step || lives_with_effect(system) ||
                          std::ranges::any_of(system.colliders, costs_life);
    is_local = system.node.property("space").is("local");
    sweeps_again = system.colliders.size() > 1 || (system.colliders.size() == 1 && !system.colliders[0].type->flat);
    record_words = coder.record_words();
    outbox_words = rparticle::outbox_words(effect, index);
    table = coder.table();
}

NodeCode& SystemCode::add_node(const Node& node, size_t index, const NodeContext& context, size_t first_image) {
    return nodes_.emplace_back(node, nodes_.size(), index, first_image, context);
}

void SystemCode::add_trigger(uint32_t link, const NodeContext& context) {
    NodeCode& code = add_node(effect.links[link].trigger, raises.size(), context);
    code.names.emplace("raise");
    code.declarations.text += fmt::format("void {}raise(uint births, Event e) {{\n{}}}\n", code.prefix,
                                          sending(effect.links[link], first_outbox_row(effect, link)));
    simulating_.push_back(&code);
    raises.push_back(link);
}

void SystemCode::add_emitter(size_t system, size_t emitter, const NodeContext& context) {
    const Node& node = effect.systems[system].emitters[emitter];
    const NodeCode& code = add_node(node, emitter, context);
    const std::string salt =
        context.coder.integer(derive_salt(effect.systems[system].node.salt, std::to_string(node.salt)));
    if (!node.is_triggered) {
        inlets.push_back({&code, std::nullopt, state_words, salt});
        state_words += emission_words;
    }
    for (uint32_t link = 0; link < effect.links.size(); ++link) {
        if (effect.links[link].child == system && effect.links[link].emitter == emitter)
            inlets.push_back({&code, link, 0, salt});
    }
}

void SystemCode::add_renderer(const Node& renderer, const NodeContext& context) {
    const NodeCode& code = add_node(renderer, renderers.size(), context);
    std::vector<const NodeCode*>& nodes = renderers.emplace_back(RendererCode{{&code}}).nodes;
    size_t images = code.images.size();
    for (const Node& step : renderer.parts)
        images += nodes.emplace_back(&add_node(step, nodes.size() - 1, context, images))->images.size();
}

Calls SystemCode::initialization(std::optional<size_t> inlet) const {
    Calls calls;
    add_calls(calls, std::span(simulating_).first(1), {"birth"});
    if (inlet) calls.push_back({inlets[*inlet].emitter, "birth"});
    add_calls(calls, std::span(simulating_).subspan(1), {"birth"});
    for (const RendererCode& renderer : renderers) add_calls(calls, renderer.nodes, {"birth"});
    return calls;
}

Calls SystemCode::simulation() const {
    Calls calls;
    add_calls(calls, simulating_, {"refresh", "begin_step", "force", "constrain", "move"});
    const auto collider =
        std::ranges::find(simulating_, NodeKind::Collider, [](const NodeCode* code) { return code->node->type->kind; });
    if (collider != simulating_.end()) {
        add_calls(calls, simulating_, {"collide"});
        // Only the earliest hit is responded to, so one collider does it for all.
        calls.push_back({*collider, "respond"});
        add_calls(calls, simulating_, {"collided"});
        calls.push_back({*collider, "resume"});
    }
    add_calls(calls, simulating_, {"end_step", "stepped", "died", "relocate"});
    return calls;
}

Calls SystemCode::dressing() const {
    Calls calls;
    add_calls(calls, simulating_, {"dress"});
    return calls;
}

Calls SystemCode::rendering(size_t renderer) const {
    const auto own = std::span(renderers[renderer].nodes).first(1);
    Calls calls;
    add_calls(calls, own, {"locate"});
    add_calls(calls, simulating_, {"refresh", "dress"});
    calls.push_back({simulating_[0], "present"});
    add_calls(calls, own, {"vertex"});
    return calls;
}

Calls SystemCode::shading(size_t renderer) const {
    Calls calls;
    add_calls(calls, renderers[renderer].nodes, {"shade"});
    return calls;
}

size_t SystemCode::attribute_index(std::string_view name) const {
    return std::ranges::find(attributes, name, [](const Attribute& a) -> std::string_view { return a.spec.name; }) -
           attributes.begin();
}

}  // namespace rparticle
