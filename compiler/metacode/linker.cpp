#include "metacode/linker.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace rparticle {
namespace {

/// What each hook is handed after `self`.
std::string_view arguments_of(std::string_view hook) {
    static const std::map<std::string_view, std::string_view> special = {
        {"schedule", "emission"}, {"time_birth", "emission, index, at"}, {"birth", "p, at"}, {"refresh", "p"},
        {"dress", "p, look"},     {"vertex", "p, look, view, index, v"},
    };
    const auto found = special.find(hook);
    return found == special.end() ? "p, step" : found->second;
}

class Paster {
public:
    Paster(const Library& library, Source& source) : library_(library), source_(source) {}

    void include(std::string_view name) {
        const EmbeddedFile* file = library_.find_include(name);
        if (file != nullptr && included_.insert(file).second) paste(file->text, std::string(file->path), 1, "");
    }

    void paste_node(const NodeCode& code) {
        const Node& node = *code.node;
        for (const std::string& name : code.declarations.includes) include(name);
        source_.append(fmt::format("\n// {}\n{}", node.label, code.declarations.text), "", 1, node.label);
        for (const auto& fragment : node.type->fragments) {
            const size_t body = fragment->text.find("*/") + 2;
            const auto line = static_cast<uint32_t>(std::count(fragment->text.data(), &fragment->text[body], '\n') + 1);
            paste(scope_names(std::string_view(fragment->text).substr(body), code.names, code.prefix), fragment->file,
                  line, node.label);
        }
    }

private:
    /// An include that is not known stays, for glslang to report at its line.
    void paste(std::string_view text, const std::string& file, uint32_t line, const std::string& node) {
        constexpr std::string_view directive = "#include \"";
        std::string run;
        uint32_t run_line = line;
        for (size_t at = 0, end = 0; at < text.size(); at = end + 1, ++line) {
            end = std::min(text.find('\n', at), text.size());
            const std::string_view current = text.substr(at, end - at);
            const std::string_view rest = current.starts_with(directive) ? current.substr(directive.size()) : "";
            const std::string_view name = rest.substr(0, rest.find('"'));
            if (library_.find_include(name) == nullptr) {
                run.append(current).append("\n");
                continue;
            }
            source_.append(std::exchange(run, {}), file, std::exchange(run_line, line + 1), node);
            include(name);
        }
        source_.append(run, file, run_line, node);
    }

    const Library& library_;
    Source& source_;
    std::set<const EmbeddedFile*> included_;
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

Linker::Linker(const SystemCode& system, const Library& library, ShaderStage stage)
    : system_(system), library_(library), stage_(stage) {}

std::string Linker::use(const NodeCode& node, std::string_view name) {
    used_.insert(&node);
    return node.prefix + std::string(name);
}

std::string Linker::call(const Call& call) {
    return fmt::format("    {}({}self_at(p, time), {});\n", use(*call.node, call.hook), call.node->prefix,
                       arguments_of(call.hook));
}

std::string Linker::calls(const Calls& list) {
    // A bounce off one collider can lead into another.
    const bool repeats = std::ranges::count(list, "collide", &Call::hook) > 1;
    std::string statements;
    std::string_view previous;
    for (const Call& entry : list) {
        if (repeats && entry.hook == "collide" && previous != entry.hook)
            statements += "    do {\n    step.hit = no_hit;\n";
        statements += call(entry);
        if (repeats && entry.hook == "respond") statements += "    } while (step.again);\n";
        previous = entry.hook;
    }
    return statements;
}

void Linker::add_initialization(const std::string& name, std::optional<size_t> emitter) {
    std::string holding;
    for (const NodeCode& node : system_.nodes()) {
        holding += node.holding.text;
        includes_.insert(node.holding.includes.begin(), node.holding.includes.end());
    }
    add(fmt::format("void {}(inout Particle p, Birth at) {{\n    float time = time_after(at.delay);\n{}{}}}\n", name,
                    holding, calls(system_.initialization(emitter))));
}

void Linker::add_simulation(const std::string& name) {
    add(fmt::format("void {}(inout Particle p, inout Step step) {{\n    float time = time_now();\n{}}}\n", name,
                    calls(system_.simulation())));
}

void Linker::add_rendering(const std::string& name, size_t renderer) {
    add(fmt::format(R"(Vertex {}(Particle p, View view, uint index) {{
    float time = time_now();
    Look look = Look(vec3(0.0), vec4(0.0), 0.0);
    Vertex v = Vertex(vec3(0.0), vec2(0.0), vec4(0.0));
{}    return v;
}}
)",
                    name, calls(system_.rendering(renderer))));
}

Source Linker::finish() const {
    Source source{.stage = stage_};
    Paster paster(library_, source);
    source.append("#version 450\n");
    source.append(stage_ == ShaderStage::Compute ? "layout(local_size_x = 64) in;\n" : "#define ACCESS readonly\n");
    for (const std::string& name : system_.step_seconds.includes) paster.include(name);
    source.append(fmt::format("const uint RECORD_WORDS = {}u;\nfloat step_seconds() {{ return {}; }}\n{}",
                              system_.record_words, system_.step_seconds.text, particle_struct(system_.attributes)));
    paster.include("effect.glsl");
    paster.include("hooks.glsl");
    for (const std::string& name : includes_) paster.include(name);
    for (const NodeCode* node : used_) paster.paste_node(*node);
    source.append("\n" + glue_);
    return source;
}

}  // namespace rparticle
