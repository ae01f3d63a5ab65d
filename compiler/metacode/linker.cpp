#include "metacode/linker.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "metacode/events.h"

namespace rparticle {
namespace {

/// What each hook is handed after `self`.
std::string_view arguments_of(std::string_view hook) {
    static const std::map<std::string_view, std::string_view> special = {
        {"schedule", "p, emission"},
        {"time_birth", "emission, index, at"},
        {"birth", "p, at"},
        {"form", "p, at"},
        {"refresh", "p"},
        {"locate", "p, index"},
        {"dress", "p, look"},
        {"present", "p, look"},
        {"vertex", "p, look, view, index, v"},
        {"shade", "p, pixel"},
        {"warp", "p, pixel"},
        {"finish_pixel", "p, pixel"},
        {"rewind", "p"},
        {"resize", "look"},
        {"outline", "index, v"},
        {"place_outline", "v"},
        {"animate", "p, is_strip"},
        {"ready", "p"},
        {"adjust", "p, look, view, v"},
        {"extend", "p, look, extent"},
        {"finish_vertex", "view, v"},
    };
    const auto found = special.find(hook);
    return found == special.end() ? "p, step" : found->second;
}

/// What shades is pasted into the other stages too, for its properties and its other hooks.
constexpr std::string_view hide_pixel_functions =
    "#define dFdx(x) ((x) * 0.0)\n#define dFdy(x) ((x) * 0.0)\n#define fwidth(x) ((x) * 0.0)\n#define discard\n";
constexpr std::string_view show_pixel_functions = "#undef dFdx\n#undef dFdy\n#undef fwidth\n#undef discard\n";

class Paster {
public:
    Paster(const Library& library, Source& source) : library_(library), source_(source) {}

    void include(std::string_view name) {
        const GlslFile* file = library_.find_include(name);
        if (file == nullptr || !included_.insert(file).second) return;
        include_for(*file);
        paste(file->text, *file, "");
    }

    /// Includes go before all nodes, so that one node can ask whether another has included a file.
    void include_for(const NodeCode& code) {
        for (const std::string& name : code.declarations.includes) include(name);
        for (const auto& fragment : code.node->type->fragments) {
            for (const char* usual : {"direction.glsl", "frame.glsl", "random.glsl"}) {
                if (!fragment->is_built_in) include(usual);
            }
            include_for(*fragment);
        }
    }

    void paste_node(const NodeCode& code) {
        const Node& node = *code.node;
        const NodeKind kind = node.type->kind;
        const bool shades = kind == NodeKind::Renderer || kind == NodeKind::Shading || kind == NodeKind::Image;
        const bool out_of_place = shades && source_.stage != ShaderStage::Pixel;
        source_.append(
            fmt::format("\n// {}\n{}{}", node.label, code.declarations.text, out_of_place ? hide_pixel_functions : ""),
            {.node = node.label});
        for (const auto& fragment : node.type->fragments) {
            const size_t body = fragment->text.find("*/") + 2;
            const auto line = static_cast<uint32_t>(std::count(fragment->text.data(), &fragment->text[body], '\n') + 1);
            const std::string scoped =
                scope_names(std::string_view(fragment->text).substr(body), code.names, code.prefix);
            paste(fragment->is_built_in ? fold_properties(scoped, code.constants) : scoped, *fragment, node.label,
                  line);
        }
        if (out_of_place) source_.append(show_pixel_functions);
    }

private:
    void include_for(const GlslFile& file) {
        for (const IncludeLine& line : include_lines(file.text)) include(line.name);
    }

    /// An include that is not known stays, for glslang to report at its line.
    void paste(std::string_view text, const GlslFile& file, const std::string& node, uint32_t first_line = 1) {
        const std::vector<IncludeLine> includes = include_lines(text);
        std::string pasted;
        uint32_t line = 1;
        for (size_t at = 0, end = 0; at < text.size(); at = end + 1, ++line) {
            end = std::min(text.find('\n', at), text.size());
            const auto found = std::ranges::find(includes, line, &IncludeLine::line);
            if (found != includes.end() && library_.find_include(found->name) != nullptr) pasted += "// ";
            pasted.append(text.substr(at, end - at)).append("\n");
        }
        source_.append(pasted, {file.file, first_line, node, !file.is_built_in});
    }

    const Library& library_;
    Source& source_;
    std::set<const GlslFile*> included_;
};

std::string particle_struct(const std::vector<Attribute>& attributes) {
    std::string members;
    std::vector<std::string> zeros;
    for (const Attribute& attribute : attributes) {
        members += fmt::format("    {} {};\n", attribute.spec.glsl_type(), attribute.spec.name);
        zeros.push_back(attribute.spec.glsl_type() + "(0)");
    }
    return fmt::format("struct Particle {{\n{}}};\nconst Particle blank_particle = Particle({});\n", members,
                       fmt::join(zeros, ", "));
}

}  // namespace

Linker::Linker(const SystemCode& system, const Library& library, ShaderStage stage, Purpose purpose)
    : system_(system), library_(library), stage_(stage), purpose_(purpose) {}

std::string Linker::self(const NodeCode& node) {
    used_.insert(&node);
    for (const BoundTexture& texture : node.textures) used_.insert(texture.settings);
    return node.prefix + "self_at(p, time)";
}

std::string Linker::call(const Call& call, const std::string& self) {
    const std::string own = this->self(*call.node);
    return fmt::format("    {}{}({}, {});\n", call.node->prefix, call.hook, self.empty() ? own : self,
                       arguments_of(call.hook));
}

std::string Linker::value_of(const Varying& varying) {
    const std::string& name = varying.value.name;
    switch (varying.source) {
        case Varying::Source::Instance: return "selected_instance";
        case Varying::Source::Vertex: return name == "position" ? "v.position - view.eye" : "v." + name;
        case Varying::Source::Attribute: return "p." + name;
        default: return self(*varying.node) + "." + name;
    }
}

/// Built-in loops are tested at the top, by something that is not known beforehand. Mesa 22's lavapipe garbles what a
/// loop without such a test hands on, in the lanes that leave it early. Users' loops get one from add_guards().
std::string Linker::calls(const Calls& list) {
    std::string statements;
    std::string_view previous;
    for (const Call& entry : list) {
        if (system_.sweeps_again && entry.hook == "collide" && previous != entry.hook)
            statements += "    for (step.again = step.seconds >= 0.0; step.again;) {\n    step.hit = no_hit;\n";
        if (entry.hook == "may_touch") {
            statements += fmt::format(
                "    if ({0}may_touch({1}, p, {0}whole_path({1}, p, step))) is_set_aside = p.stuck == 0u;\n",
                entry.node->prefix, self(*entry.node));
            continue;
        }
        if (entry.hook == "collided") statements += "    if (step.impact.happened)";
        if (entry.hook == "broke") statements += "    if (step.breakage.count > 0u)";
        if (entry.hook == "died") statements += "    if (step.dead)";
        // What has been killed, and only keeps its place in a body, raises no more events.
        if (system_.solver && (entry.hook == "died" || (entry.hook == "stepped" && entry.node->has_hook("raise"))))
            statements += " if (p.gone == 0u)";
        statements += call(entry);
        if (system_.sweeps_again && entry.hook == "resume") statements += "    }\n";
        previous = entry.hook;
    }
    return statements;
}

void Linker::add_arrival(const std::string& name, const Link& link) {
    include("inbox.glsl");
    add(
        fmt::format("Birth {}(uint event, uint index) {{\n    Event e = no_event;\n{}    return birth_after(e, index - "
                    "inbox_words[event]);\n}}\n",
                    name, receiving(link)));
}

void Linker::add_initialization(const std::string& name, std::optional<size_t> inlet) {
    std::string holding;
    for (const NodeCode& node : system_.nodes()) {
        holding += node.holding.text;
        includes_.insert(node.holding.includes.begin(), node.holding.includes.end());
    }
    add(fmt::format(R"(void {}(inout Particle p, Birth at) {{
    float time = time_after(at.delay);
    at.source = {}u;
    p.parent_life = at.parent.life;
{}{}}}
)",
                    name, inlet.value_or(0), holding, calls(system_.initialization(inlet))));
}

void Linker::add_look() {
    if (std::exchange(has_look_, true)) return;
    add(
        fmt::format("Look look_of(Particle p) {{\n    float time = time_now();\n    Look look = blank_look;\n{}    "
                    "return look;\n}}\n",
                    calls(system_.dressing())));
}

void Linker::allow_solving(const Layout& layout) {
    if (!system_.solver) return;
    include("work.glsl");
    solving_ = fmt::format(
        "#define SOLVING\nconst uint PARTICLE_WORDS = {}u, FIRST_KEPT_ROW = {}u, OUTBOX_WORDS = {}u, FIRST_WORK_ROW = "
        "{}u;\n",
        layout.words, layout.words - layout.kept_rows, system_.outbox_words + layout.work_rows, system_.outbox_words);
}

void Linker::add_preparation(const std::string& name) {
    std::string feeling;
    for (uint32_t index = 0; const NodeCode* collider : system_.colliders()) {
        feeling += fmt::format(
            "    if (collider == {}u) {{\n        {}feel_for_solver({}, p, step, touch);\n        touch.is_endless = "
            "{};\n    }}\n",
            index++, collider->prefix, self(*collider), collider->node->type->flat);
    }
    add_look();
    add(fmt::format(R"(Touch feel(Particle p, uint collider, vec3 from, vec3 to, float radius) {{
    float time = time_now();
    Touch touch = no_touch;
    Step step = new_step(0.0, false);
    step.safe = from;
    p.position = to;
    p.radius = radius;
{}    return touch;
}}
void {}(inout Particle p, inout Step step) {{
    float time = time_now();
{}}}
)",
                    feeling, name, calls(system_.preparation())));
}

void Linker::add_simulation(const std::string& name) {
    std::string no_events;
    for (const uint32_t link : system_.raises)
        no_events += fmt::format("    outbox_words[outbox_address + {}u * PAGE_LANES] = 0u;\n",
                                 first_outbox_row(system_.effect, link));
    if (!system_.raises.empty() || !system_.lights.empty() || system_.solver) add_look();
    if (purpose_ == Purpose::Shortcut) add("bool is_set_aside = false;\n");
    add(fmt::format("void {}(inout Particle p, inout Step step) {{\n    float time = time_now();\n{}{}}}\n", name,
                    no_events, calls(system_.simulation(purpose_))));
}

void Linker::add_appearing() {
    add(fmt::format(R"(Look appear(inout Particle p) {{
    float time = time_now();
    Look look = blank_look;
{}    return look;
}}
)",
                    calls(system_.appearing())));
}

void Linker::add_rendering(const std::string& name, size_t renderer) {
    add(fmt::format(R"(Vertex {}(inout Particle p, View view, uint index) {{
    const bool is_strip = {};
    float time = time_now();
    Vertex v = Vertex(vec3(0.0), vec3(0.0), -view.forward, vec2(0.0), vec4(0.0), 1.0);
{}    Look look = appear(p);
    v.color = look.color;
{}    return v;
}}
)",
                    name, system_.renderers[renderer].node().type->strips, calls(system_.locating(renderer)),
                    calls(system_.placing(renderer))));
}

void Linker::add_measuring(const std::string& name) {
    std::string extending;
    for (size_t renderer = 0; renderer < system_.renderers.size(); ++renderer) {
        const Calls list = system_.extending(renderer);
        extending += fmt::format("    look = dressed;\n    extent = {};\n{}    most = max(most, extent);\n",
                                 list.empty() ? "1e18" : "0.0", calls(list));
    }
    const auto varies = [](const NodeCode& code) {
        return std::ranges::any_of(code.node->properties, [](const Property& property) {
            return property.spec->type != PropertyType::Color && uses(property.value, Value::Form::Along);
        });
    };
    include("frame.glsl");
    add(fmt::format(
        R"(float {0}_at(Particle p, float along) {{
    float time = time_now(), most = 0.0, extent;
    p.along = along;
    Look dressed = appear(p), look;
{1}    return most;
}}
float {0}(Particle p) {{
    float time = time_now(), most = {0}_at(p, 0.0);
{2}    vec3 stored = p.position;
{3}    vec3 moved = abs(vector_to_world(p.position - stored, step_seconds()));
    return most + max(moved.x, max(moved.y, moved.z));
}}
)",
        name, extending,
        std::ranges::any_of(system_.nodes(), varies)
            ? fmt::format("    for (int i = 1; i <= 16; ++i) most = max(most, {}_at(p, float(i) / 16.0));\n", name)
            : "",
        calls(system_.rewinding())));
}

Source Linker::finish() const {
    Source source{.stage = stage_};
    Paster paster(library_, source);
    source.append("#version 450\n");
    source.append(stage_ == ShaderStage::Compute ? "layout(local_size_x = 64) in;\n" : "#define ACCESS readonly\n");
    if (stage_ == ShaderStage::Pixel) source.append("#define IN_PIXEL_STAGE\n");
    if (purpose_ == Purpose::Probe) source.append("#define IN_PROBE\n");
    source.append(system_.constants + solving_);
    for (const std::string& name : system_.step_seconds.includes) paster.include(name);
    source.append(fmt::format(R"(const uint RECORD_WORDS = {}u;
const bool LOCAL_SPACE = {}, SURVIVES_HITS = {}, IN_BIRTH_PASS = {};
uint outbox_address;
float step_seconds() {{ return {}; }}
{})",
                              system_.record_words, system_.is_local, system_.survives_hits,
                              purpose_ == Purpose::BirthPass, system_.step_seconds.text,
                              particle_struct(system_.attributes)));
    paster.include("effect.glsl");
    paster.include("hooks.glsl");
    for (const std::string& name : includes_) paster.include(name);
    for (const NodeCode& node : system_.nodes()) {
        if (used_.contains(&node)) paster.include_for(node);
    }
    for (const NodeCode& node : system_.nodes()) {
        if (used_.contains(&node)) paster.paste_node(node);
    }
    source.append("\n" + glue_);
    return source;
}

}  // namespace rparticle
