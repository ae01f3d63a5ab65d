#include "targets/asset_writer.h"

#include <xxhash.h>

#include <cstring>

#include "rpfx/container.h"

namespace rparticle {
namespace {

flatbuffers::DetachedBuffer serialize(const rpfx::AssetT& asset) {
    // Growing would copy the textures again and again.
    size_t room = (size_t{1} << 20) + std::span(asset.shared_words).size_bytes();
    for (const auto& texture : asset.textures) room += texture->texels.size();
    for (const auto& sound : asset.sounds) room += std::span(sound->samples).size_bytes();
    flatbuffers::FlatBufferBuilder builder(room);
    builder.Finish(rpfx::Asset::Pack(builder, &asset));
    return builder.Release();
}

}  // namespace

std::shared_ptr<rpfx::KernelT> make_kernel(const VectorProgram& program) {
    auto kernel = std::make_shared<rpfx::KernelT>();
    kernel->local_words = program.local_words;
    const std::span<const rpfx::Instruction> instructions = program.instructions;
    kernel->program.resize(instructions.size_bytes() / sizeof(uint32_t));
    if (!instructions.empty()) std::memcpy(kernel->program.data(), instructions.data(), instructions.size_bytes());
    return kernel;
}

std::shared_ptr<rpfx::PassT> make_pass(std::string name, uint32_t system, rpfx::Domain domain, const Shader& shader) {
    auto pass = std::make_shared<rpfx::PassT>();
    pass->name = std::move(name);
    pass->system = system;
    pass->domain = domain;
    pass->reads = shader.program.buffers(rpfx::OpRole::Reads);
    pass->writes = shader.program.buffers(rpfx::OpRole::Writes);
    pass->kernel = make_kernel(shader.program);
    if (domain != rpfx::Domain::Instance) pass->kernel->spirv = shader.spirv;
    return pass;
}

void add_shortcut(rpfx::PassT& pass, const Shader& shader) {
    pass.shortcut = make_kernel(shader.program);
    pass.reads |= shader.program.buffers(rpfx::OpRole::Reads);
    pass.writes |= shader.program.buffers(rpfx::OpRole::Writes);
}

VectorProgram program_of(const rpfx::KernelT& kernel) {
    VectorProgram program{.local_words = kernel.local_words};
    for (size_t at = 0; at + 4 <= kernel.program.size(); at += 4) {
        const uint32_t* words = &kernel.program[at];
        program.instructions.push_back(
            std::bit_cast<rpfx::Instruction>(std::array{words[0], words[1], words[2], words[3]}));
    }
    return program;
}

rpfx::AssetT share_tables(const rpfx::AssetT& asset) {
    // This stops compiling when the schema gains a field.
    const auto fields = [](auto& of) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t] = of;
        return std::tie(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t);
    };
    rpfx::AssetT copy;
    fields(copy) = fields(asset);
    return copy;
}

uint64_t structure_hash(const rpfx::AssetT& whole, uint64_t textures_hash) {
    rpfx::AssetT asset = share_tables(whole);
    asset.name.clear();
    asset.textures.clear();
    asset.sounds.clear();
    if (asset.script) {
        asset.script = std::make_shared<rpfx::ScriptT>(*asset.script);
        asset.script->table_words.clear();
    }
    asset.duration = 0;
    asset.loop = false;
    asset.intro = asset.outro_seconds = asset.emission_seconds = 0;
    asset.prewarm_steps = 0;
    asset.shared_words.clear();
    for (auto& anchor : asset.anchors) anchor = std::make_shared<rpfx::AnchorT>(rpfx::AnchorT{.name = anchor->name});
    for (auto& queue : asset.queues) {
        queue = std::make_shared<rpfx::QueueT>(*queue);
        queue->capacity = 0;
    }
    asset.structure_hash = 0;
    for (auto& parameter : asset.parameters) {
        parameter = std::make_shared<rpfx::ParameterT>(*parameter);
        parameter->initial = parameter->lowest = parameter->highest = {};
    }
    for (auto& system : asset.systems) {
        system = std::make_shared<rpfx::SystemT>(*system);
        system->capacity = system->reserved = system->shared_size = 0;
        system->max_size = 0;
        system->table_words.clear();
    }
    const flatbuffers::DetachedBuffer bytes = serialize(asset);
    return XXH64(bytes.data(), bytes.size(), textures_hash);
}

std::string write_asset(const rpfx::AssetT& asset) {
    const flatbuffers::DetachedBuffer body = serialize(asset);
    const rpfx::Header header{rpfx::magic, rpfx::format_version, static_cast<uint32_t>(body.size()),
                              rpfx::checksum({body.data(), body.size()})};
    std::string file(reinterpret_cast<const char*>(&header), sizeof header);
    file.append(reinterpret_cast<const char*>(body.data()), body.size());
    return file;
}

}  // namespace rparticle
