#include "metacode/system_code.h"

#include <fmt/core.h>

#include <algorithm>

#include "document/script_check.h"
#include "fragments/vertex_count.h"
#include "metacode/capacity.h"
#include "metacode/events.h"
#include "rpfx/drawing.h"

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

/// Other images have nothing to do in a step, and need not be pasted there.
bool has_changing_pace(const Node& image) {
    return !is_static(image.property("scroll").value) || !is_static(image.property("fps").value);
}

/// That of a renderer, or of the collider that it shows.
double vertices_of(const Node& renderer, std::span<const NodeCode* const> emitters, const Resources& resources) {
    const bool shows = !renderer.parts.empty() && renderer.parts[0].type->kind == NodeKind::Collider;
    const Node& node = shows ? renderer.parts[0] : renderer;
    for (const Property& property : node.properties) {
        const bool has_triangles =
            property.spec->type == PropertyType::Model ||
            (property.spec->type == PropertyType::MeshTree && node.type->vertices.is(Json::Kind::Null));
        if (has_triangles && !property.text.empty()) return 3.0 * resources.triangles_of(property);
    }
    return count_vertices(node.type->vertices, [&](const std::string& name) -> double {
        if (!name.starts_with("body_") || node.type->solver.empty()) return node.property(name).integer();
        const size_t only = node.property("emitter").choice;
        uint32_t most = 1;
        for (const NodeCode* emitter : only == 0 ? emitters : emitters.subspan(only - 1, 1)) {
            const BodyCounts counts = resources.counts_of(*emitter->node);
            most = std::max(most, name == "body_faces" ? counts.faces : counts.lines);
        }
        return most;
    });
}

/// Whether the order in which it is drawn shows.
bool covers(const Node& renderer) {
    return renderer.property("blend").is("alpha") || renderer.property("blend").is("premultiplied");
}

std::optional<rpfx::SortKind> order_of(const RendererCode& renderer) {
    const Property& sort = renderer.node().property("sort");
    if (sort.is("incremental")) return rpfx::SortKind::Incremental;
    if (sort.is("depth") || (sort.is("auto") && covers(renderer.node()))) return rpfx::SortKind::Depth;
    if (renderer.node().type->strips) return rpfx::SortKind::Strips;
    const bool is_heavy = rpfx::draw_batch(static_cast<uint32_t>(std::clamp(renderer.vertices, 0.0, 1e9))) == 1;
    return is_heavy ? std::optional(rpfx::SortKind::Birth) : std::nullopt;
}

bool may_die_at_birth(const System& system, double step, const BuildOptions& options) {
    const auto costs_life = [](const Node& collider) {
        return bounds(collider.property("life_loss").value, 0).highest > 0;
    };
    return options.preview || bounds(system.node.property("lifetime").value, 0).lowest < 2 * step ||
           lives_with_effect(system) || std::ranges::any_of(system.colliders, costs_life) ||
           std::ranges::any_of(system.emitters, [](const Node& node) { return node.type->mentions("lifetime"); });
}

}  // namespace

SystemCode::SystemCode(const Effect& effect, size_t index, const Resources& resources, const BuildOptions& options)
    : effect(effect) {
    const System& system = effect.systems[index];
    ValueCoder coder(effect, options.preview);
    const NodeContext context{coder, resources, attributes};
    step_seconds.text = coder.numbers({static_cast<float>(effect.step)}, 1, step_seconds.includes);
    simulating_ = {&add_node(system.node, 0, context)};
    for (const auto* nodes : {&system.solvers, &system.fields, &system.colliders, &system.handlers}) {
        for (size_t i = 0; i < nodes->size(); ++i) simulating_.push_back(&add_node((*nodes)[i], i, context));
    }
    for (uint32_t link = 0; link < effect.links.size(); ++link) {
        if (effect.links[link].parent == index) add_trigger(link, context);
        if (effect.links[link].child == index && !effect.links[link].emitter && !effect.links[link].leads_to_game())
            follows = link;
    }
    for (size_t emitter = 0; emitter < system.emitters.size(); ++emitter) add_emitter(index, emitter, context);
    for (const Node& renderer : system.renderers) add_renderer(renderer, context);
    for (RendererCode& renderer : renderers) {
        std::vector<const NodeCode*> all = renderer.images;
        all.insert(all.end(), renderer.nodes.begin(), renderer.nodes.end());
        renderer.varyings = Varyings(all, attributes);
    }
    for (const NodeCode* code : simulating_) {
        if (code->node->type->lights) pinned.push_back(lights.emplace_back(code)->prefix + "own_light");
    }

    newborns_may_expire = may_die_at_birth(system, effect.step, options);
    measures = (!options.preview || options.keeps_bounds) && !renderers.empty();
    constants = fmt::format("#define ANCHOR_HOME {}\n#define EFFECT_SEED {}u\n",
                            system.home ? coder.anchor({.choice = *system.home}) : "ANCHOR_EFFECT", effect.seed);
    if (system.node.script_word != 0) constants += fmt::format("#define SYSTEM_SWITCH {}u\n", system.node.script_word);
    is_local = system.node.property("space").is("local");
    survives_hits = std::ranges::any_of(system.colliders,
                                        [](const Node& collider) { return !collider.property("response").is("kill"); });
    sweeps_again = system.colliders.size() > 1 || (system.colliders.size() == 1 && !system.colliders[0].type->flat);
    has_shortcut =
        !options.preview && !system.colliders.empty() && std::ranges::all_of(simulating_, [](const NodeCode* code) {
            return code->node->type->kind == NodeKind::Collider ? code->has_hook("may_touch")
                                                                : !code->has_hook("collide");
        });
    if (!system.solvers.empty()) {
        constants += solver.emplace(*simulating_[1], nodes_, resources, options.preview).constants;
        // No step of its is straight, and no particle can be told from its own path alone to touch nothing.
        survives_hits = true;
        has_shortcut = false;
    }
    record_words = coder.record_words();
    outbox_words = rparticle::outbox_words(effect, index);
    table = coder.table();
}

SystemCode::SystemCode(const Effect& effect, const Script& script, const Resources& resources,
                       const BuildOptions& options)
    : effect(effect) {
    ValueCoder coder(effect, options.preview);
    const NodeContext context{coder, resources, attributes};
    step_seconds.text = coder.numbers({static_cast<float>(effect.step)}, 1, step_seconds.includes);
    simulating_ = {&add_node(script.host, 0, context)};
    each_clause(script.states, [&](const Node& clause) { add_node(clause, 0, context); });
    constants = fmt::format("#define ANCHOR_HOME ANCHOR_EFFECT\n#define EFFECT_SEED {}u\n#define SCRIPT_START {}u\n",
                            effect.seed, script.first_word);
    record_words = coder.record_words();
    table = coder.table();
}

NodeCode& SystemCode::add_node(const Node& node, size_t index, const NodeContext& context, RendererCode* owner) {
    std::vector<BoundTexture> textures;
    for (const Property& property : node.properties) {
        if (!is_texture(property.spec->type) || property.text.empty()) continue;
        BoundTexture& texture =
            textures.emplace_back(BoundTexture{&property, owner == nullptr ? 0 : owner->textures.size()});
        if (!property.settings.empty()) texture.settings = &add_node(property.settings[0], texture.binding, context);
        if (owner == nullptr) continue;
        owner->textures.push_back(texture);
        if (texture.settings != nullptr) drawing_.push_back(owner->images.emplace_back(texture.settings));
    }
    return nodes_.emplace_back(node, nodes_.size(), index, std::move(textures), context);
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
    const NodeCode& code = *emitters_.emplace_back(&add_node(node, emitter, context));
    const uint32_t brood = context.resources.counts_of(node).parts;
    const std::string salt =
        context.coder.integer(derive_salt(effect.systems[system].node.salt, std::to_string(node.salt)));
    if (!node.is_triggered) {
        inlets.push_back({&code, std::nullopt, state_words, salt, brood});
        state_words += emission_words;
    }
    for (uint32_t link = 0; link < effect.links.size(); ++link) {
        if (effect.links[link].child == system && effect.links[link].emitter == emitter)
            inlets.push_back({&code, link, 0, salt, brood});
    }
}

void SystemCode::add_renderer(const Node& renderer, const NodeContext& context) {
    RendererCode& code = renderers.emplace_back();
    drawing_.push_back(code.nodes.emplace_back(&add_node(renderer, renderers.size() - 1, context, &code)));
    for (const Node& part : renderer.parts) {
        code.nodes.push_back(&add_node(part, code.nodes.size() - 1, context, &code));
        if (part.type->kind == NodeKind::Shading) drawing_.push_back(code.nodes.back());
    }
    code.draws_back_first = renderer.type->solid && renderer.property("sides").is("both") && covers(renderer);
    code.vertices = vertices_of(renderer, emitters_, context.resources) * (code.draws_back_first ? 2 : 1);
    code.order = order_of(code);
    if (renderer.type->strips) pinned.push_back(code.strip_attribute());
    if (code.order == rpfx::SortKind::Incremental) pinned.emplace_back("id");
}

Calls SystemCode::initialization(std::optional<size_t> inlet) const {
    Calls calls;
    add_calls(calls, std::span(simulating_).first(1), {"birth"});
    if (inlet) calls.push_back({inlets[*inlet].emitter, "birth"});
    if (inlet && inlets[*inlet].emitter->node->type->body != Body::None)
        calls.push_back({inlets[*inlet].emitter, "form"});
    add_calls(calls, std::span(simulating_).subspan(1), {"birth"});
    add_calls(calls, drawing_, {"birth"});
    return calls;
}

std::vector<const NodeCode*> SystemCode::colliders() const {
    std::vector<const NodeCode*> found;
    std::ranges::copy_if(simulating_, std::back_inserter(found),
                         [](const NodeCode* code) { return code->node->type->kind == NodeKind::Collider; });
    return found;
}

Calls SystemCode::moving() const {
    Calls calls;
    add_calls(calls, simulating_, {"refresh", "begin_step"});
    for (const NodeCode* emitter : emitters_) {
        if (emitter->node->type->body != Body::None) calls.push_back({emitter, "hold"});
    }
    add_calls(calls, simulating_, {"force", "constrain", "move"});
    return calls;
}

Calls SystemCode::preparation() const {
    Calls calls = moving();
    if (solver) calls.push_back({solver->node, "prepare"});
    return calls;
}

void SystemCode::add_contacts(Calls& calls, Purpose purpose) const {
    const std::vector<const NodeCode*> all = colliders();
    if (solver) calls.push_back({solver->node, purpose == Purpose::BirthPass ? "start_out" : "settle"});
    if (purpose == Purpose::Shortcut) {
        for (const NodeCode* collider : all) calls.push_back({collider, "may_touch"});
    } else if (!all.empty()) {
        add_calls(calls, simulating_, {"collide"});
        // Only the earliest hit is responded to, so one collider does it for all.
        calls.push_back({all[0], "respond"});
        add_calls(calls, simulating_, {"collided"});
        calls.push_back({all[0], "resume"});
    }
    if (!solver || purpose == Purpose::BirthPass) return;
    calls.push_back({solver->node, "tell_of_contact"});
    add_calls(calls, all, {"answer_solver"});
    add_calls(calls, simulating_, {"collided", "broke"});
}

Calls SystemCode::simulation(Purpose purpose) const {
    Calls calls = moving();
    if (solver && purpose != Purpose::BirthPass && solver->node->has_hook("recall"))
        calls.insert(calls.begin(), {solver->node, "recall"});
    add_contacts(calls, purpose);
    add_calls(calls, simulating_, {"end_step", "stepped"});
    for (const NodeCode* node : drawing_) {
        if (node->has_hook("stepped") && (node->node->type->kind != NodeKind::Image || has_changing_pace(*node->node)))
            calls.push_back({node, "stepped"});
    }
    add_calls(calls, simulating_, {"died", "relocate"});
    add_calls(calls, drawing_, {"relocate"});
    if (solver) calls.push_back({solver->node, "keep_body_whole"});
    return calls;
}

Calls SystemCode::dressing() const {
    Calls calls;
    add_calls(calls, simulating_, {"dress"});
    return calls;
}

Calls SystemCode::rewinding() const {
    Calls calls;
    add_calls(calls, simulating_, {"refresh"});
    calls.push_back({simulating_[0], "rewind"});
    return calls;
}

Calls SystemCode::appearing() const {
    Calls calls = rewinding();
    add_calls(calls, simulating_, {"dress"});
    calls.push_back({simulating_[0], "present"});
    return calls;
}

Calls SystemCode::locating(size_t renderer) const {
    Calls calls;
    add_calls(calls, std::span(renderers[renderer].nodes).first(1), {"locate"});
    return calls;
}

Calls SystemCode::placing(size_t renderer) const {
    const std::span<const NodeCode* const> nodes = renderers[renderer].nodes;
    Calls calls = {{nodes[0], "resize"}, {nodes[0], "vertex"}};
    if (nodes.size() > 1 && nodes[1]->node->type->kind == NodeKind::Collider)
        add_calls(calls, nodes.subspan(1, 1), {"outline", "place_outline"});
    add_calls(calls, renderers[renderer].images, {"animate", "ready"});
    add_calls(calls, nodes, {"adjust"});
    calls.push_back({nodes[0], "finish_vertex"});
    return calls;
}

Calls SystemCode::extending(size_t renderer) const {
    const std::span<const NodeCode* const> nodes = renderers[renderer].nodes;
    const auto is_unbounded = [&](const NodeCode* node) {
        return !node->has_hook("extend") && (node == nodes[0] || node->has_hook("adjust"));
    };
    if (std::ranges::any_of(nodes, is_unbounded)) return {};
    Calls calls = {{nodes[0], "resize"}};
    add_calls(calls, nodes, {"extend"});
    return calls;
}

Calls SystemCode::shading(size_t renderer) const {
    Calls calls;
    add_calls(calls, renderers[renderer].images, {"ready"});
    add_calls(calls, renderers[renderer].nodes, {"warp", "shade"});
    calls.push_back({renderers[renderer].nodes[0], "finish_pixel"});
    return calls;
}

size_t SystemCode::attribute_index(std::string_view name) const {
    return std::ranges::find(attributes, name, [](const Attribute& a) -> std::string_view { return a.spec.name; }) -
           attributes.begin();
}

}  // namespace rparticle
