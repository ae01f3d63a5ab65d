#include "metacode/shaders.h"

#include <map>

#include "metacode/words.h"

namespace rparticle {
namespace {

std::string word_at(uint32_t half_offset) {
    return fmt::format("particle_words[address + {}u * PAGE_LANES]", half_offset / 2);
}

std::string loading(const AttributeSpec& attribute, const StoredAttribute& stored) {
    std::vector<std::string> components;
    for (uint32_t c = 0; c < attribute.components(); ++c) {
        const uint32_t offset = stored.offset + (stored.packed ? c : 2 * c);
        components.push_back(stored.packed ? fmt::format("unpackHalf2x16({}).{}", word_at(offset), "xy"[offset % 2])
                                           : from_word(attribute, word_at(offset)));
    }
    return assignment(attribute, components);
}

}  // namespace

void SystemShaders::add_loading(Linker& linker) const {
    std::string key;
    std::string others;
    for (const StoredAttribute& stored : layout_.stored) {
        const AttributeSpec& attribute = system_.attributes[stored.attribute].spec;
        (attribute.name == "key" ? key : others) += loading(attribute, stored);
    }
    if (!layout_.recomputed.empty()) {
        linker.add_initialization("initialize", layout_.recomputes_emitter ? std::optional<size_t>(0) : std::nullopt);
        key += "    initialize(p, Birth(0.0));  // for what is not stored\n";
    }
    linker.add(fmt::format(
        "Particle load_particle(uint address) {{\n    Particle p = blank_particle;\n{}{}    return p;\n}}\n", key,
        others));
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

std::string SystemShaders::state_of(std::string_view instance, size_t emitter) const {
    return fmt::format("{} * {}u + {}u", instance, system_.emitters().size() * emission_words,
                       emitter * emission_words);
}

Source SystemShaders::emission() const {
    Linker linker(system_, library_, ShaderStage::Compute);
    std::string schedules;
    for (size_t emitter = 0; emitter < system_.emitters().size(); ++emitter) {
        schedules += fmt::format(
            "    state = {};\n    emission = load_emission(state);\n{}    STORE_EMISSION(state, emission);\n",
            state_of("instance", emitter), linker.call({&system_.emitters()[emitter], "schedule"}));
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

Source SystemShaders::birth(size_t emitter) const {
    Linker linker(system_, library_, ShaderStage::Compute);
    linker.include("keys.glsl");
    linker.add_initialization("initialize", emitter);
    linker.add_simulation("simulate");
    linker.add(fmt::format(R"(void main() {{
    Group group = load_group(GROUP_INDEX);
    uint lane = gl_LocalInvocationID.x, index = group.element + lane;
    if (!in_use(group, lane)) return;
    select_instance(group.instance);
    Emission emission = load_emission({state});
    float time = time_midway();
    Particle p = blank_particle;
    Birth at = Birth(0.0);
{timing}    p.key = birth_key({salt}, emission.serial + index);
    p.id = ring_word(group.instance, RING_FIRST_ID) + index;
    initialize(p, at);
    Step step = new_step(step_seconds() - at.delay, {may_expire});
    simulate(p, step);
    uint address = page_address(group.page, lane, {words}u);
{storing}    if (step.dead) MARK_DEAD();
}}
)",
                           fmt::arg("state", state_of("group.instance", emitter)),
                           fmt::arg("timing", linker.call({&system_.emitters()[emitter], "time_birth"})),
                           fmt::arg("salt", system_.birth_salts[emitter]),
                           fmt::arg("may_expire", system_.newborns_may_expire), fmt::arg("words", layout_.words),
                           fmt::arg("storing", storing(false))));
    return linker.finish();
}

Source SystemShaders::update() const {
    Linker linker(system_, library_, ShaderStage::Compute);
    add_loading(linker);
    linker.add_simulation("simulate");
    linker.add(fmt::format(
        R"(// Lanes that are not in use run too. Nothing reads what they write, and masking them would cost more.
void main() {{
    Group group = load_group(GROUP_INDEX);
    select_instance(group.instance);
    uint address = page_address(group.page, gl_LocalInvocationID.x, {}u);
    Particle p = load_particle(address);
    Step step = new_step(step_seconds(), true);
    simulate(p, step);
{}    if (step.dead) MARK_DEAD();
}}
)",
        layout_.words, storing(true)));
    return linker.finish();
}

Source SystemShaders::vertex(size_t renderer) const {
    Linker linker(system_, library_, ShaderStage::Vertex);
    add_loading(linker);
    linker.add_rendering("make_vertex", renderer);
    linker.add(fmt::format(
        R"(layout(push_constant) uniform DrawConstants {{ mat4 clip_from_eye; vec4 eye, right, up; }} camera;
layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;
void main() {{
    Group group = load_group(uint(gl_InstanceIndex));
    uint lane = uint(gl_VertexIndex) / {0}u;
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    if (!in_use(group, lane)) return;
    select_instance(group.instance);
    View view = View(camera.eye.xyz - record_vec3(RECORD_ORIGIN), camera.right.xyz, camera.up.xyz);
    Vertex v = make_vertex(load_particle(page_address(group.page, lane, {1}u)), view, uint(gl_VertexIndex) % {0}u);
    gl_Position = camera.clip_from_eye * vec4(v.position - view.eye, 1.0);
    uv = v.uv;
    color = v.color;
}}
)",
        system_.renderers()[renderer].node->type->vertices, layout_.words));
    return linker.finish();
}

Source SystemShaders::pixel(size_t renderer) const {
    Linker linker(system_, library_, ShaderStage::Pixel);
    linker.add(fmt::format(R"(layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;
layout(location = 0) out vec4 result;
void main() {{
    result = {}(uv, color);
}}
)",
                           linker.use(system_.renderers()[renderer], "shade")));
    return linker.finish();
}

}  // namespace rparticle
