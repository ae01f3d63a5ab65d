// Handing a model's files to assimp, in a form that it reads correctly.
#pragma once

#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <filesystem>
#include <vector>

namespace rparticle {

struct ImportedModel {
    /// Never null, but not validated. The importer owns it.
    const aiScene* scene;
    /// The files that were read, starting with the model itself.
    std::vector<std::filesystem::path> inputs;
};

/// Throws ModelRefusal on failure.
ImportedModel import_model(Assimp::Importer& importer, const std::filesystem::path& path);

}  // namespace rparticle
