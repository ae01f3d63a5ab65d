#pragma once

#include <string>

#include "rpfx_generated.h"
#include "targets/shader_cache.h"

namespace rparticle {

/// For the CPU alone.
std::shared_ptr<rpfx::KernelT> make_kernel(const VectorProgram& program);
/// A pass that runs a shader, with the reads and writes that the shader turns out to have.
std::shared_ptr<rpfx::PassT> make_pass(std::string name, uint32_t system, rpfx::Domain domain, const Shader& shader);

void add_shortcut(rpfx::PassT& pass, const Shader& shader);

VectorProgram program_of(const rpfx::KernelT& kernel);

/// A copy that points at the same tables. The generated constructor copies them all, textures included.
rpfx::AssetT share_tables(const rpfx::AssetT& asset);

/// A hash of everything but the numbers that rp_pool_retune() can change. The textures are too large to read again.
uint64_t structure_hash(const rpfx::AssetT& whole, uint64_t textures_hash);

/// The bytes of a .rpfx file.
std::string write_asset(const rpfx::AssetT& asset);

}  // namespace rparticle
