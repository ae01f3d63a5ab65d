#include "metacode/shaders.h"

#include <map>

#include "metacode/events.h"
#include "metacode/words.h"

namespace rparticle {
namespace {

constexpr std::string_view beginning_work =
    "    if (!in_use(group, gl_LocalInvocationID.x)) return;\n    begin_work(group);\n";

std::string word_at(uint32_t half_offset) {
    return fmt::format("particle_words[address + {}u * PAGE_LANES]", half_offset / 2);
}

std::string loading(const AttributeSpec& attribute, const StoredAttribute& stored, ParticleSource source) {
    std::vector<std::string> components;
    for (uint32_t c = 0; c < attribute.components(); ++c) {
        const uint32_t offset = stored.offset + (stored.packed ? c : 2 * c);
        const std::string word = source == ParticleSource::Pages ? word_at(offset) : attribute_word(offset / 2);
        components.push_back(stored.packed ? fmt::format("unpackHalf2x16({}).{}", word, "xy"[offset % 2])
                                           : from_word(attribute, word));
    }
    return assignment(attribute, components);
}

}  // namespace

void SystemShaders::add_loading(Linker& linker, ParticleSource source) const {
    std::string key;
    std::string others;
    for (const StoredAttribute& stored : layout_.stored) {
        const AttributeSpec& attribute = system_.attributes[stored.attribute].spec;
        (attribute.name == "key" ? key : others) += loading(attribute, stored, source);
    }
    if (!layout_.recomputed.empty()) {
        linker.add_initialization("initialize", layout_.recomputes_emitter ? std::optional<size_t>(0) : std::nullopt);
        const std::optional<uint32_t> link = layout_.recomputes_emitter ? system_.inlets[0].link : std::nullopt;
        if (link) linker.add_arrival("arrive", system_.effect.links[*link]);
        key +=
            fmt::format("    initialize(p, {});  // for what is not stored\n", link ? "arrive(0u, 0u)" : "plain_birth");
    }
    linker.add(fmt::format(
        "Particle load_particle(uint address) {{\n    Particle p = blank_particle;\n{}{}    return p;\n}}\n", key,
        others));
}

void SystemShaders::add_item_loading(Linker& linker) const {
    add_loading(linker);
    linker.add(fmt::format(R"(Particle load_item(uint item) {{
    return load_particle(page_address(load_group(item / PAGE_LANES).page, item % PAGE_LANES, {}u));
}}
)",
                           layout_.words));
}

std::string SystemShaders::storing(bool only_changes) const {
    std::string code;
    std::map<uint32_t, std::array<std::string, 2>> halves;
    for (const StoredAttribute& stored : layout_.stored) {
        const AttributeSpec& attribute = system_.attributes[stored.attribute].spec;
        for (uint32_t c = 0; c < attribute.components() && (stored.changes || !only_changes); ++c) {
            if (stored.packed) {
                halves[(stored.offset + c) & ~1U][(stored.offset + c) % 2] = component_of(attribute, c);
            } else {
                code += fmt::format("    {} = {};\n", word_at(stored.offset + 2 * c), to_word(attribute, c));
            }
        }
    }
    for (const auto& [offset, pair] : halves) {
        code += fmt::format("    {} = packHalf2x16(clamp(vec2({}, {}), -65504.0, 65504.0));\n", word_at(offset),
                            pair[0], pair[1].empty() ? "0.0" : pair[1]);
    }
    return code;
}

std::string SystemShaders::state_of(std::string_view instance, const Inlet& inlet) const {
    return fmt::format("{} * {}u + {}u", instance, system_.state_words, inlet.state_word);
}

std::string SystemShaders::finding_outbox() const {
    if (system_.raises.empty()) return "";
    return fmt::format("    outbox_address = page_address(GROUP_INDEX, gl_LocalInvocationID.x, {}u);\n",
                       system_.outbox_words + layout_.work_rows);
}

std::string SystemShaders::arriving(Linker& linker, const Inlet& inlet) const {
    if (inlet.link) {
        const Link& link = system_.effect.links[*inlet.link];
        linker.add_arrival("arrive", link);
        return fmt::format(
            "    Birth at = arrive(find_event({}u, 0u, index), index);\n    p.key = child_key({}, at);\n",
            event_words(link), inlet.salt);
    }
    linker.include("keys.glsl");
    return fmt::format(R"(    Emission emission = load_emission({});
    float time = time_midway();
    Birth at = plain_birth;
{}    p.key = birth_key({}, at.serial);
)",
                       state_of("group.instance", inlet), linker.call({inlet.emitter, "time_birth"}), inlet.salt);
}

Source SystemShaders::emission() const {
    Linker linker(system_, library_, ShaderStage::Compute);
    std::string schedules;
    for (const Inlet& inlet : system_.inlets) {
        if (inlet.link) continue;
        schedules += fmt::format(
            "    state = {};\n    emission = load_emission(state);\n{}    STORE_EMISSION(state, emission);\n",
            state_of("instance", inlet), linker.call({inlet.emitter, "schedule"}));
    }
    linker.add(fmt::format(R"(void main() {{
    Group group = load_group(GROUP_INDEX);
    uint lane = gl_LocalInvocationID.x, instance = group.element + lane, state;
    if (!in_use(group, lane)) return;
    select_instance(instance);
    if ((record_uint(RECORD_FLAGS) & INSTANCE_STEPPING) == 0u) return;
    float time = time_midway();
    Particle p = blank_particle;
    Emission emission;
{}}}
)",
                           schedules));
    return linker.finish();
}

Source SystemShaders::birth(size_t inlet) const {
    Linker linker(system_, library_, ShaderStage::Compute, Purpose::BirthPass);
    linker.allow_solving(layout_);
    std::string arrival = arriving(linker, system_.inlets[inlet]);
    if (const uint32_t brood = system_.inlets[inlet].brood; brood > 1) {
        arrival = fmt::format(
            "    uint particle = index;\n    index /= {0}u;\n{1}    at.part = particle - index * {0}u;\n    index = "
            "particle;\n",
            brood, arrival);
    }
    if (system_.solver) arrival += "    begin_work(group);\n";
    linker.add_initialization("initialize", inlet);
    linker.add_simulation("simulate");
    linker.add(fmt::format(R"(void main() {{
    Group group = load_group(GROUP_INDEX);
    uint lane = gl_LocalInvocationID.x, index = group.element + lane;
    if (!in_use(group, lane)) return;
    select_instance(group.instance);
{outbox}    Particle p = blank_particle;
{arrival}    p.id = ring_word(group.instance, RING_FIRST_ID) + index;
    initialize(p, at);
    Step step = new_step(at.delay, {may_expire});
    simulate(p, step);
    uint address = page_address(group.page, lane, {words}u);
{storing}    if (step.dead) MARK_DEAD();
}}
)",
                           fmt::arg("outbox", finding_outbox()), fmt::arg("arrival", arrival),
                           fmt::arg("may_expire", system_.newborns_may_expire), fmt::arg("words", layout_.words),
                           fmt::arg("storing", storing(false))));
    return linker.finish();
}

Source SystemShaders::update() const {
    Linker linker(system_, library_, ShaderStage::Compute);
    linker.allow_solving(layout_);
    add_loading(linker);
    linker.add_simulation("simulate");
    linker.add(fmt::format(
        R"(// Without a solver, lanes that are not in use run too. Nothing reads what they write, and masking them would cost more.
void main() {{
    Group group = load_group(GROUP_INDEX);
{}    uint address = page_address(group.page, gl_LocalInvocationID.x, {}u);
{}    Particle p = load_particle(address);
    Step step = new_step(0.0, true);
    simulate(p, step);
{}    if (step.dead) MARK_DEAD();
}}
)",
        system_.solver ? beginning_work : "    select_instance(group.instance);\n", layout_.words, finding_outbox(),
        storing(true)));
    return linker.finish();
}

Source SystemShaders::preparation() const {
    Linker linker(system_, library_, ShaderStage::Compute);
    linker.allow_solving(layout_);
    add_item_loading(linker);
    linker.add_preparation("prepare");
    linker.add(
        fmt::format(R"(Particle particle_after(int places) {{ return load_item(first_item + my_index + uint(places)); }}
void main() {{
    Group group = load_group(GROUP_INDEX);
{}    Particle p = load_particle(page_address(group.page, gl_LocalInvocationID.x, PARTICLE_WORDS));
    Step step = new_step(0.0, false);
    prepare(p, step);
}}
)",
                    beginning_work));
    return linker.finish();
}

Source SystemShaders::solving(const NodeCode& solver, std::string_view hook) const {
    Linker linker(system_, library_, ShaderStage::Compute);
    linker.allow_solving(layout_);
    linker.add(fmt::format(R"(void main() {{
    Group group = load_group(GROUP_INDEX);
{}    Particle p = blank_particle;
    float time = time_now();
    {}{}({});
}}
)",
                           beginning_work, solver.prefix, hook, linker.self(solver)));
    return linker.finish();
}

Source SystemShaders::shortcut() const {
    Linker linker(system_, library_, ShaderStage::Compute, Purpose::Shortcut);
    add_loading(linker);
    linker.add_simulation("simulate");
    linker.add(fmt::format(R"(void main() {{
    Group group = load_group(GROUP_INDEX);
    select_instance(group.instance);
    uint lane = gl_LocalInvocationID.x, address = page_address(group.page, lane, {}u);
{}    Particle p = load_particle(address);
    Step step = new_step(0.0, true);
    simulate(p, step);
    // The runtime takes no notice of this mark for those that are set aside.
    if (step.dead) atomicOr(mark_words[GROUP_INDEX * 4u + (lane >> 5)], 1u << (lane & 31u));
    if (is_set_aside) {{
        atomicOr(mark_words[(GROUP_INDEX * 4u + 2u) + (lane >> 5)], 1u << (lane & 31u));
        return;
    }}
{}}}
)",
                           layout_.words, finding_outbox(), storing(true)));
    return linker.finish();
}

Source SystemShaders::measuring() const {
    Linker linker(system_, library_, ShaderStage::Compute);
    add_loading(linker);
    linker.add_appearing();
    linker.add_measuring("measure");
    linker.add(fmt::format(R"(void main() {{
    Group group = load_group(GROUP_INDEX);
    uint lane = gl_LocalInvocationID.x;
    select_instance(group.instance);
    float extent = measure(load_particle(page_address(group.page, lane, {}u)));
    outbox_words[page_address(GROUP_INDEX, lane, 1u)] = floatBitsToUint(extent);
}}
)",
                           layout_.words));
    return linker.finish();
}

}  // namespace rparticle
