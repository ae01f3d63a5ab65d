// The über-shader is linked from the library's own fragments, so its physics is that of the specialised kernels. Its
// nodes' numbers stay folded, which a fixed-function engine would have to read: it pays only for what it leaves unused.
#include "uber_shader.h"

#include <fmt/format.h>

#include <fstream>
#include <random>
#include <sstream>

#include "stage/gpu.h"
#include "targets/asset_writer.h"

namespace rparticle::bench {
namespace {

/// Files for the types that need one. Since those are switched off, only the code that reads them counts.
void write_stand_ins(const std::filesystem::path& folder) {
    std::ofstream(folder / "grid.fga") << "2,1,1,-1,-1,-1,1,1,1,0,1,0,1,0,0,\n";
    std::ofstream(folder / "mesh.obj") << "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 3 2\n";
    std::ofstream(folder / "heights.pgm") << "P5 2 2 255\nabcd";
}

/// With these, a type keeps the code and the attributes that its defaults would fold away.
std::string more_members(const std::string& type) {
    static const std::map<std::string, std::string> members = {{"vector_field", R"(, "file": "grid.fga")"},
                                                               {"mesh", R"(, "file": "mesh.obj")"},
                                                               {"heightfield", R"(, "image": "heights.pgm")"},
                                                               {"attractor", R"(, "kill_radius": 0.1)"},
                                                               {"uniform", R"(, "force": [1, 0, 0])"},
                                                               {"box", R"(, "response": "stick")"},
                                                               {"sphere", R"(, "life_loss": 0.5)"}};
    return members.contains(type) ? members.at(type) : "";
}

bool has_node(const Nodes::List& nodes, const std::string& id) {
    return std::ranges::count(nodes, id, &Nodes::List::value_type::first) > 0;
}

void add_missing_types(NodeKind kind, Nodes::List& nodes) {
    for (const std::string& type : Library().type_names(kind)) {
        if (!has_node(nodes, type))
            nodes.emplace_back(type, fmt::format(R"("type": "{}"{})", type, more_members(type)));
    }
}

/// The linker starts each node's code with a comment that names it, and gives all its names one prefix.
std::string prefix_of(const std::string& glsl, const std::string& label) {
    const size_t self = glsl.find("_self_at(", glsl.find("\n// " + label + "\n"));
    if (self == std::string::npos) throw std::runtime_error("the über-shader lacks " + label);
    const size_t start = glsl.rfind(' ', self) + 1;
    return glsl.substr(start, self + 1 - start);
}

/// Puts each call of a node's hooks behind a word of the table. One collider responds to the hits of all.
std::string with_switch(const std::string& glsl, const std::string& label, size_t word) {
    const std::string prefix = prefix_of(glsl, label);
    std::istringstream lines(glsl);
    std::string switched;
    for (std::string line; std::getline(lines, line);) {
        const auto calls = [&](const char* hook) {
            return line.starts_with(fmt::format("    {0}{1}({0}self_at(", prefix, hook));
        };
        if (std::ranges::any_of(std::array{"birth", "force", "constrain", "collide", "end_step", "relocate"}, calls))
            switched += fmt::format("    if (table_words[{}] != 0u)", word);
        switched += line + '\n';
    }
    if (switched.size() <= glsl.size()) throw std::runtime_error("the über-shader never calls " + label);
    return switched;
}

void replace_kernel(rpfx::PassT& pass, const std::string& glsl) {
    Source source;
    source.append(glsl);
    Diagnostics diagnostics;
    static ShaderCache shaders;
    const std::shared_ptr<const Shader> shader = shaders.compile(source, "über-shader", diagnostics);
    if (!shader) throw std::runtime_error(diagnostics.text());
    const std::shared_ptr<rpfx::PassT> made = make_pass(pass.name, pass.system, pass.domain, *shader);
    pass.kernel = made->kernel;
    pass.reads = made->reads;
    pass.writes = made->writes;
}

Build build_with_files(const Nodes& nodes, uint32_t particles) {
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / fmt::format("rparticle-bench-{}", std::random_device()());
    std::filesystem::create_directory(folder);
    Cleanups removal;
    removal.add([&] { std::filesystem::remove_all(folder); });
    write_stand_ins(folder);
    return build_effect(effect_text(nodes, particles), folder / "uber");
}

}  // namespace

rpfx::AssetT build_uber_effect(const Nodes& used, uint32_t particles) {
    Nodes all = used;
    add_missing_types(NodeKind::Field, all.fields);
    add_missing_types(NodeKind::Collider, all.colliders);
    Build build = build_with_files(all, particles);

    std::vector<uint32_t>& table = build.asset.systems[0]->table_words;
    std::map<std::string, size_t> switches;
    for (const auto& [kind, list] :
         {std::pair{NodeKind::Field, &Nodes::fields}, {NodeKind::Collider, &Nodes::colliders}}) {
        for (const auto& [id, members] : all.*list) {
            switches[kind_name(kind) + " " + in_quotes(id)] = table.size();
            table.push_back(has_node(used.*list, id) ? 1 : 0);
        }
    }
    for (const auto& pass : build.asset.passes) {
        if (pass->domain != rpfx::Domain::Particle && pass->domain != rpfx::Domain::Birth) continue;
        for (auto [title, glsl] : build.reports[0].sources) {
            if (title != pass->name) continue;
            for (const auto& [label, word] : switches) glsl = with_switch(glsl, label, word);
            replace_kernel(*pass, glsl);
        }
    }
    return std::move(build.asset);
}

}  // namespace rparticle::bench
