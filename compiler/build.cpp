#include "build.h"

#include <fmt/core.h>

#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <set>

#include "document/scenery.h"
#include "metacode/capacity.h"
#include "metacode/events.h"
#include "metacode/script_shader.h"
#include "resources/bodies.h"
#include "rpfx/container.h"
#include "targets/asset_writer.h"
#include "targets/drawing_tables.h"
#include "targets/reach.h"
#include "targets/script_table.h"

namespace rparticle {
namespace {

namespace fs = std::filesystem;

constexpr size_t preview_shared_words = 1 << 14;

/// How far a slider can raise a preview's capacity before it needs a new pool.
uint32_t preview_reserve(uint32_t capacity, uint32_t least) {
    return std::clamp(4 * capacity, least, std::max(capacity, 1U << 20));
}

std::shared_ptr<rpfx::ParameterT> stored_parameter(const Parameter& parameter) {
    auto stored = std::make_shared<rpfx::ParameterT>();
    stored->name = parameter.id;
    stored->type = static_cast<rpfx::ParameterType>(parameter.type);
    stored->initial.assign(parameter.initial.begin(), parameter.initial.begin() + parameter.width);
    stored->lowest.assign(parameter.lowest.begin(), parameter.lowest.begin() + parameter.width);
    stored->highest.assign(parameter.highest.begin(), parameter.highest.begin() + parameter.width);
    return stored;
}

std::shared_ptr<rpfx::AnchorT> stored_anchor(const Anchor& anchor) {
    const glm::quat turn(radians(glm::vec3(anchor.rotation[0], anchor.rotation[1], anchor.rotation[2])));
    return std::make_shared<rpfx::AnchorT>(rpfx::AnchorT{{},
                                                         anchor.id,
                                                         {anchor.position.begin(), anchor.position.begin() + 3},
                                                         {turn.x, turn.y, turn.z, turn.w},
                                                         anchor.scale});
}

std::shared_ptr<rpfx::AttributeT> stored_attribute(const Attribute& attribute, const StoredAttribute& place,
                                                   bool is_local) {
    auto stored = std::make_shared<rpfx::AttributeT>();
    stored->name = attribute.label;
    stored->components = attribute.spec.components();
    stored->offset = place.offset;
    if (attribute.spec.type == AttributeType::Uint) stored->encoding = rpfx::Encoding::Uint;
    if (attribute.spec.type == AttributeType::Tick) stored->encoding = rpfx::Encoding::BirthTick;
    if (attribute.spec.type == AttributeType::Position)
        stored->encoding = is_local ? rpfx::Encoding::LocalPosition : rpfx::Encoding::Position;
    if (attribute.spec.name == "velocity" && is_local) stored->encoding = rpfx::Encoding::LocalVelocity;
    if (place.packed) stored->encoding = rpfx::Encoding::Half;
    return stored;
}

float max_size(const System& system) {
    if (system.is_land)
        return static_cast<float>(length(glm::dvec3(constant_of(system.renderers[0].property("size")))));
    if (std::ranges::any_of(system.emitters, [](const Node& node) { return node.type->body != Body::None; })) return 0;
    const Value& size = system.node.property("size").value;
    const auto inherits = [](const Node& trigger) { return trigger.property("inherit_size").choice != 0; };
    for (const Node& emitter : system.emitters) {
        if (std::ranges::any_of(emitter.parts, inherits)) return 0;
    }
    const double widest = std::max({bounds(size, 0).highest, bounds(size, 1).highest, 0.0});
    return widest < Reporter::max_magnitude ? static_cast<float>(widest) : 0;
}

glm::dmat4 placement_of(const Node& node, const Effect& effect) {
    const auto placed = [](const Numbers& position, const Numbers& degrees) {
        return translate(glm::dmat4(1), glm::dvec3(position[0], position[1], position[2])) *
               mat4_cast(glm::dquat(radians(glm::dvec3(degrees[0], degrees[1], degrees[2]))));
    };
    const Property& name = node.property("anchor");
    const Anchor anchor = name.text == "effect" || name.text == "world" ? Anchor() : effect.anchors.at(name.choice);
    return scale(placed(anchor.position, anchor.rotation), glm::dvec3(anchor.scale)) *
           placed(node.property("position").value.constant, node.property("rotation").value.constant);
}

double tail_seconds(const Effect& effect) {
    std::vector<double> ends(effect.systems.size());
    for (const size_t system : effect.step_order) {
        for (const Link& link : effect.links) {
            if (link.child == system && link.emitter) ends[system] = std::max(ends[system], ends[link.parent]);
        }
        if (!lives_with_effect(effect.systems[system]) && !effect.systems[system].is_land)
            ends[system] += bounds(effect.systems[system].node.property("lifetime").value, 0).highest;
    }
    return ends.empty() ? 0 : std::ranges::max(ends);
}

std::optional<uint32_t> word_of(std::string_view attribute, const SystemCode& code, const Layout& layout) {
    const auto stored = std::ranges::find(layout.stored, code.attribute_index(attribute), &StoredAttribute::attribute);
    return stored == layout.stored.end() || stored->packed ? std::nullopt : std::optional(stored->offset / 2);
}

std::vector<std::string> describe(const Calls& calls) {
    std::vector<std::string> lines;
    for (const auto& [code, hook] : calls) {
        const std::string& type = code->node->type->name;
        lines.push_back(fmt::format("{}: {}{}", hook, code->node->label, type.empty() ? "" : " (" + type + ")"));
    }
    return lines;
}

class AssetBuilder {
public:
    AssetBuilder(const Effect& effect, const fs::path& file, const BuildOptions& options, BakeCache& bakes,
                 Diagnostics& diagnostics)
        : effect_(effect),
          options_(options),
          reporter_(file.string(), diagnostics),
          resources_(build_.asset, file.parent_path(), bakes) {}

    /// All that needs no shader. It is worth doing after other errors, to report these as well.
    void gather() {
        rpfx::AssetT& asset = build_.asset;
        asset.name = effect_.name;
        asset.binding_version = rpfx::binding_version;
        asset.step = effect_.step;
        asset.duration = effect_.duration.value_or(0);
        asset.loop = effect_.loop;
        std::ranges::transform(effect_.parameters, std::back_inserter(asset.parameters), stored_parameter);
        asset.intro = effect_.intro;
        asset.outro_seconds = outro_seconds(effect_);
        asset.emission_seconds = emission_seconds(effect_);
        asset.prewarm_steps = effect_.prewarm_steps;
        std::ranges::transform(effect_.anchors, std::back_inserter(asset.anchors), stored_anchor);
        for (const System& system : effect_.systems) {
            rpfx::SystemT& stored = *asset.systems.emplace_back(std::make_shared<rpfx::SystemT>());
            stored.name = system.node.id;
            stored.is_scenery = system.is_land;
            stored.max_size = max_size(system) * (system.home ? effect_.anchors[*system.home].scale : 1);
            stored.shared_size = resources_.gather(system, reporter_);
        }
        if (effect_.script) resources_.gather(*effect_.script, reporter_);
        const auto brood_of = [&](const Node& emitter) { return resources_.counts_of(emitter).parts; };
        for (size_t system = 0; system < asset.systems.size(); ++system) {
            rpfx::SystemT& stored = *asset.systems[system];
            stored.capacity = find_capacity(effect_, system, brood_of, reporter_);
            // A solver's rows take far more room than a particle does.
            const uint32_t least = effect_.systems[system].solvers.empty() ? 4096 : 512;
            stored.reserved =
                options_.preview && !stored.is_scenery ? preview_reserve(stored.capacity, least) : stored.capacity;
        }
        for (size_t link = 0; link < effect_.links.size(); ++link) add_queue(link);
        // Room for a curve to be edited in a playing pool.
        if (options_.preview)
            asset.shared_words.resize((asset.shared_words.size() + preview_shared_words - 1) / preview_shared_words *
                                      preview_shared_words);
        build_.reports.resize(asset.systems.size());
    }

    void link(const LinkContext& context) {
        std::deque<SystemCode> codes;
        for (const size_t system : effect_.step_order) codes.emplace_back(effect_, system, resources_, options_);
        linked_ = link_systems(codes, context);
        for (size_t i = 0; i < codes.size(); ++i) {
            if (linked_[i]) add_system(static_cast<uint32_t>(effect_.step_order[i]), codes[i], *linked_[i]);
        }
        if (effect_.script) add_script(*effect_.script, context);
    }

    [[nodiscard]] const std::vector<fs::path>& inputs() const { return resources_.inputs(); }

    Build finish() {
        for (const System& system : effect_.systems) {
            if (!system.is_land || system.renderers[0].type->land != Landform::Terrain) continue;
            const Node& terrain = system.renderers[0];
            build_.terrains[system.node.id] = {resources_.land_of(terrain), constant_of(terrain.property("size")),
                                               placement_of(terrain, effect_)};
        }
        build_.asset.structure_hash = structure_hash(build_.asset, resources_.textures_hash());
        return std::move(build_);
    }

private:
    SystemReport& report() { return *report_; }

    void add_system(uint32_t index, const SystemCode& code, const LinkedSystem& linked) {
        const Layout& layout = linked.layout;
        report_ = &build_.reports[index];
        rpfx::SystemT& stored = *build_.asset.systems[index];
        stored.particle_words = layout.words;
        stored.state_words = code.state_words;
        stored.outbox_words = code.outbox_words + layout.work_rows;
        stored.table_words = code.table;
        std::set<std::string> labels;
        for (const StoredAttribute& place : layout.stored) {
            const Attribute& attribute = code.attributes[place.attribute];
            stored.attributes.push_back(stored_attribute(attribute, place, code.is_local));
            if (!labels.insert(attribute.label).second) stored.attributes.back()->name = attribute.spec.name;
        }
        for (const size_t attribute : layout.redrawn) report().recomputed.push_back(code.attributes[attribute].label);

        stored.is_local = code.is_local;
        add_passes(index, code, linked);
        add_light_tables(stored, code, layout);
        for (size_t renderer = 0; renderer < code.renderers.size(); ++renderer)
            add_renderer(stored, renderer, code, linked);
    }

    void add_script(const Script& script, const LinkContext& context) {
        const SystemCode code(effect_, script, resources_, options_);
        const Source source = link_script(script, code, context.library);
        script_shader_ = context.shaders.compile(source, context.effect_file, context.diagnostics);
        if (!script_shader_) return;
        rpfx::ScriptT& stored = add_script_table(build_.asset, effect_, script, resources_);
        stored.pass = make_pass("script", 0, rpfx::Domain::Instance, *script_shader_);
        stored.table_words = code.table;
    }

    /// Each event asks for a birth or more, so those beyond the children's capacity would be dropped anyway. Short of
    /// that, the parents' update and each of their birth passes can raise one for every particle.
    void add_queue(size_t index) {
        const Link& link = effect_.links[index];
        if (link.leads_to_script()) {
            // It wants their number, and the place of the first.
            build_.asset.queues.push_back(std::make_shared<rpfx::QueueT>(
                rpfx::QueueT{{}, first_outbox_row(effect_, index), event_words(link), 1, "", true}));
            return;
        }
        if (link.leads_to_game()) {
            build_.asset.queues.push_back(std::make_shared<rpfx::QueueT>(
                rpfx::QueueT{{},
                             first_outbox_row(effect_, index),
                             event_words(link),
                             static_cast<uint32_t>(link.trigger.property("limit").integer()),
                             link.trigger.id}));
            return;
        }
        const auto& systems = build_.asset.systems;
        const size_t passes = 1 + effect_.systems[link.parent].emitters.size() +
                              std::ranges::count(effect_.links, link.parent, &Link::child);
        uint64_t capacity = std::min<uint64_t>(passes * systems[link.parent]->reserved, rpfx::max_capacity);
        if (link.emitter)
            capacity = std::min<uint64_t>(link.in_cycle ? 2 * capacity : capacity, systems[link.child]->reserved);
        build_.asset.queues.push_back(std::make_shared<rpfx::QueueT>(
            rpfx::QueueT{{}, first_outbox_row(effect_, index), event_words(link), static_cast<uint32_t>(capacity)}));
    }

    const Shader& list(const std::string& title, const LinkedShader& linked) {
        report().sources.emplace_back(title, linked.text);
        return *linked.shader;
    }

    /// Deaths come before births, so that a full system takes in as many as it loses.
    void add_passes(uint32_t system, const SystemCode& code, const LinkedSystem& linked) {
        const auto add = [&](const std::string& name, rpfx::Domain domain, const LinkedShader& shader) -> rpfx::PassT& {
            rpfx::PassT& pass = *build_.asset.passes.emplace_back(make_pass(name, system, domain, list(name, shader)));
            if (domain == rpfx::Domain::Particle || domain == rpfx::Domain::Birth) pass.raises = code.raises;
            return pass;
        };
        if (linked.emission) add("emission", rpfx::Domain::Instance, *linked.emission);
        for (size_t left = linked.solving.size(); const auto& [hook, shader] : linked.solving) {
            rpfx::PassT& pass = add(hook, rpfx::Domain::Solve, shader);
            if (left-- != linked.substep_passes || !code.solver) continue;
            pass.repeat = code.solver->substeps;
            pass.followers = static_cast<uint32_t>(left);
        }
        rpfx::PassT& update = add("update", rpfx::Domain::Particle, linked.update);
        if (linked.shortcut) add_shortcut(update, list("update's shortcut", *linked.shortcut));
        if (code.follows) update.inbox = static_cast<int32_t>(*code.follows);
        for (size_t i = 0; i < code.inlets.size(); ++i) {
            const Inlet& inlet = code.inlets[i];
            std::string from = " from " + in_quotes(inlet.emitter->node->id);
            if (inlet.link) from += ", " + effect_.links[*inlet.link].trigger.id;
            rpfx::PassT& birth = add("birth" + from, rpfx::Domain::Birth, linked.births[i]);
            birth.count_word = inlet.state_word;
            birth.brood = inlet.brood;
            if (inlet.link) birth.inbox = static_cast<int32_t>(*inlet.link);
            report().lists.emplace_back("initialisation" + from, describe(code.initialization(i)));
        }
        if (linked.measuring) {
            add("bounds", rpfx::Domain::Extent, *linked.measuring).reach =
                make_reach(linked.measuring->shader->program, word_of("velocity", code, linked.layout),
                           word_of("kick", code, linked.layout));
        }
        report().lists.emplace_back("simulation", describe(code.simulation()));
    }

    void add_renderer(rpfx::SystemT& system, size_t index, const SystemCode& code, const LinkedSystem& linked) {
        const std::string& id = code.renderers[index].node().id;
        rpfx::RendererT& stored = add_renderer_table(system, code.renderers[index], code, linked.layout, resources_);
        stored.vertex_spirv = list(id + ", vertices", linked.renderers[index].vertices).spirv;
        stored.pixel_spirv = list(id + ", pixels", linked.renderers[index].pixels).spirv;
        stored.view_reads = linked.renderers[index].view_reads;
        if (const std::optional<LinkedShader>& other = linked.renderers[index].attribute_vertices)
            build_.attribute_shaders[system.renderers.back()] = other->shader->spirv;
        Calls calls;
        for (const Calls& part : {code.locating(index), code.appearing(), code.placing(index), code.shading(index)})
            calls.insert(calls.end(), part.begin(), part.end());
        report().lists.emplace_back(id, describe(calls));
    }

    const Effect& effect_;
    const BuildOptions& options_;
    Reporter reporter_;
    Build build_;
    Resources resources_;
    std::vector<std::shared_ptr<const LinkedSystem>> linked_;
    std::shared_ptr<const Shader> script_shader_;
    /// That of the system which is being linked.
    SystemReport* report_ = nullptr;
};

}  // namespace

rpfx::AssetT without_scenery(const Build& build) {
    rpfx::AssetT asset = share_tables(build.asset);
    if (!build.has_scenery) return asset;
    asset.systems.back() = std::make_shared<rpfx::SystemT>(*asset.systems.back());
    asset.systems.back()->renderers.clear();
    asset.systems.back()->sorts.clear();
    return asset;
}

std::optional<Build> Compiler::build(std::string_view bytes, const fs::path& file, const BuildOptions& options,
                                     Diagnostics& diagnostics) {
    const size_t earlier_errors = diagnostics.error_count();
    const auto failed = [&] { return diagnostics.error_count() > earlier_errors; };
    inputs.clear();
    passed_over.clear();
    const std::optional<Json> document = read_json(bytes, file.string(), diagnostics);
    if (!document) return std::nullopt;
    // What one effect finds beside itself is not for the next.
    Library types = library;
    std::vector<fs::path> folders = fragment_folders;
    folders.insert(folders.begin(), file.parent_path());
    FragmentSearch fragments(types, folders, diagnostics);
    Effect effect = check_effect(*document, file.string(), fragments, diagnostics);
    const double tail = failed() ? 0 : tail_seconds(effect);
    const bool has_scenery = options.shows_colliders && !failed() && add_scenery(effect, library);
    AssetBuilder builder(effect, file, options, bakes, diagnostics);
    builder.gather();
    std::vector<fs::path> read = fragments.inputs();
    read.insert(read.end(), effect.subeffect_files.begin(), effect.subeffect_files.end());
    read.insert(read.end(), builder.inputs().begin(), builder.inputs().end());
    // Subeffects share files.
    std::set<fs::path> listed;
    std::erase_if(read, [&](const fs::path& path) { return !listed.insert(path).second; });
    inputs = read;
    inputs.insert(inputs.end(), fragments.missing().begin(), fragments.missing().end());
    passed_over.assign(fragments.passed_over().begin(), fragments.passed_over().end());
    if (failed()) return std::nullopt;
    builder.link({types, options, shaders, links, file.string(), diagnostics});
    // The builder holds what is in use.
    bakes.trim(spare_bytes);
    links.trim(spare_bytes);
    shaders.trim(spare_bytes);
    if (failed()) return std::nullopt;
    Build build = builder.finish();
    build.inputs = std::move(read);
    build.has_scenery = has_scenery;
    build.tail_seconds = tail;
    build.view = effect.view;
    return build;
}

}  // namespace rparticle
