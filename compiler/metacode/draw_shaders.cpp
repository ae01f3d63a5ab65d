#include "metacode/draw_shaders.h"

#include <fmt/format.h>

#include "metacode/shaders.h"
#include "metacode/words.h"
#include "rpfx/streams.h"

namespace rparticle {
namespace {

constexpr std::string_view finding_item = R"(    if (item >= order_words[lists.order + ORDER_COUNT]) return;
    item = ORDER_WORD(lists.order, ROW_ITEMS, item);
)";

constexpr const char* making_twice = R"(    bool is_back = index < {0}u;
    Vertex v = make_vertex(p, view, is_back ? index + 2u - 2u * (index % 3u) : index - {0}u);
    if (is_back) v.normal = -v.normal;
)";

/// What strips.glsl declares. Entries run from a strip's tail to its head.
constexpr std::string_view strip_functions = R"(uint strip_own, strip_head, strip_tail;
void find_strip(uint item) {
    strip_own = ORDER_WORD(lists.strips, ROW_ENTRIES, item);
    strip_head = ORDER_WORD(lists.strips, ROW_LAST, strip_own);
    strip_tail = ORDER_WORD(lists.strips, ROW_FIRST, strip_own);
}
int strip_place() { return int(strip_head - strip_own); }
int strip_last() { return int(strip_head - strip_tail); }
uint strip_entry(int place) { return strip_head - uint(clamp(place, 0, strip_last())); }
Particle strip_particle(int place) { return load_item(ORDER_WORD(lists.strips, ROW_ITEMS, strip_entry(place))); }
float strip_way(int place) {
    uint units = ORDER_WORD(lists.strips, ROW_WAY, strip_head) - ORDER_WORD(lists.strips, ROW_WAY, strip_entry(place));
    return float(units) / WAY_UNITS_PER_METRE;
}
)";

/// `finding` selects the instance, and sets `Particle p` and the `index` of its vertex.
Source finish_vertex_shader(Linker& linker, const SystemCode& system, size_t renderer, const std::string& finding) {
    const RendererCode& code = system.renderers[renderer];
    linker.include("view.glsl");
    linker.add_appearing();
    linker.add_rendering("make_vertex", renderer);
    const std::string making = code.draws_back_first ? fmt::format(making_twice, code.vertices / 2)
                                                     : "    Vertex v = make_vertex(p, view, index);\n";
    std::string handing;
    for (const Varying& varying : code.varyings.all())
        handing += fmt::format("    {} = {};\n", varying.handed(), linker.value_of(varying));
    // The index is never negative. as_varying() in scene.glsl says why it is asked.
    linker.add(fmt::format(R"({}void main() {{
    bool perspective = all(bvec2(host_view.perspective != 0.0, gl_VertexIndex >= 0));
{}    View view = View(host_view.eye - record_vec3(RECORD_ORIGIN), host_view.right, host_view.up,
                     cross(host_view.up, host_view.right), perspective, host_view.pixel, host_view.land_cells);
{}    gl_Position = host_view.clip_from_eye * vec4(v.position - view.eye, 1.0);
    float time = time_now();
{}}}
)",
                           code.varyings.declarations("out"), finding, making, handing));
    return linker.finish();
}

/// For the plain numbers that a preview loads from its table.
std::string spreading(const NodeCode& code, const std::string& self, Linker& linker) {
    std::string statements;
    for (const Property& property : code.node->properties) {
        const std::string& name = property.spec->name;
        const int width = value_width(property.spec->type);
        if (width == 0 || property.value.form != Value::Form::Constant || code.constants.contains(name)) continue;
        linker.include("edge_pixels.glsl");
        constexpr std::array paddings = {"", ", 0.0, 0.0", ", 0.0", ""};
        statements += fmt::format("    {0}.{1} = {2}(across_quad(vec4({0}.{1}{3})));\n", self, name, float_type(width),
                                  paddings.at(width - 1));
    }
    return statements;
}

}  // namespace

Source link_vertex_shader(const SystemCode& system, size_t renderer, const Layout& layout, const Library& library) {
    const RendererCode& code = system.renderers[renderer];
    const bool is_strip = code.node().type->strips;
    const auto vertices = static_cast<uint32_t>(code.vertices);
    Linker linker(system, library, ShaderStage::Vertex);
    SystemShaders(system, layout, library).add_item_loading(linker);
    const bool is_of_bodies = !code.node().type->solver.empty();
    if (is_of_bodies)
        linker.add(
            "uint drawn_item;\nParticle particle_after(int places) { return load_item(drawn_item + uint(places)); }\n");
    if (code.order) {
        linker.include("order.glsl");
        linker.add("layout(push_constant) uniform DrawConstants { uint order, strips; } lists;\n");
    }
    if (is_strip) linker.add(std::string(strip_functions));
    const std::string finding = fmt::format(
        R"(    uint item = uint(gl_InstanceIndex) * {batch}u + uint(gl_VertexIndex) / {vertices}u;
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
{item}    Group group = load_group(item / PAGE_LANES);
    if (!in_use(group, item % PAGE_LANES)) return;
    select_instance(group.instance);
{strip}    Particle p = load_item(item);
    uint index = uint(gl_VertexIndex) % {vertices}u;
)",
        fmt::arg("batch", rpfx::draw_batch(vertices)), fmt::arg("vertices", vertices),
        fmt::arg("item", code.order ? finding_item : ""),
        fmt::arg("strip", is_strip       ? "    find_strip(item);\n"
                          : is_of_bodies ? "    drawn_item = item;\n"
                                         : ""));
    return finish_vertex_shader(linker, system, renderer, finding);
}

Source link_attribute_shader(const SystemCode& system, size_t renderer, const Layout& layout, const Library& library) {
    Linker linker(system, library, ShaderStage::Vertex);
    for (uint32_t i = 0; i < rpfx::stream_attributes(layout.words, false); ++i)
        linker.add(fmt::format("layout(location = {0}) in uvec4 particle_{0};\n", i));
    SystemShaders(system, layout, library).add_loading(linker, ParticleSource::Attributes);
    const std::string finding = fmt::format(R"(    select_instance({});
    Particle p = load_particle(0u);
    uint index = uint(gl_VertexIndex);
)",
                                            attribute_word(layout.words));
    return finish_vertex_shader(linker, system, renderer, finding);
}

Source link_pixel_shader(const SystemCode& system, size_t renderer, const Library& library) {
    Linker linker(system, library, ShaderStage::Pixel);
    const Varyings& varyings = system.renderers[renderer].varyings;
    const auto taking = [&](Varying::Source source, const std::string& target, const NodeCode* node = nullptr) {
        std::string statements;
        for (const Varying& varying : varyings.all()) {
            if (varying.source == source && varying.node == node)
                statements += fmt::format("    {}{} = {};\n", target, varying.value.name, varying.handed());
        }
        return statements;
    };
    // All come before the first step, since no derivative is sure after a discard.
    std::string selves;
    std::string shading;
    std::set<const NodeCode*> declared;
    for (const Call& call : system.shading(renderer)) {
        const std::string self = call.node->prefix + "drawn_self";
        if (declared.insert(call.node).second)
            selves += fmt::format("    {}Self {} = {};\n{}{}", call.node->prefix, self, linker.self(*call.node),
                                  spreading(*call.node, self, linker),
                                  taking(Varying::Source::Property, self + ".", call.node));
        shading += linker.call(call, self);
    }
    linker.add(fmt::format(R"({}layout(location = 0) out vec4 result;
void main() {{
    uint instance = 0u;
    Vertex v = Vertex(vec3(0.0), vec3(0.0), vec3(0.0), vec2(0.0), vec4(0.0), 1.0);
    Particle p = blank_particle;
{}{}{}    select_instance(instance);
    float time = time_now();
    vec3 normal = v.normal * ((gl_FrontFacing ? 1.0 : -1.0) * inversesqrt(max(dot(v.normal, v.normal), 1e-30)));
    Pixel pixel = Pixel(v.uv, v.uv, gl_FragCoord.xy, v.position, normal, v.color, vec4(0.0), vec4(0.0), true);
{}    result = pixel.color;
}}
)",
                           varyings.declarations("in"), taking(Varying::Source::Instance, ""),
                           taking(Varying::Source::Vertex, "v."), taking(Varying::Source::Attribute, "p."),
                           selves + shading));
    return linker.finish();
}

}  // namespace rparticle
