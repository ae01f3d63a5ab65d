#include "batch/shader_outputs.h"

#include "targets/engine_shaders.h"

namespace rparticle::cli {

void add_shader_outputs(const Build& build, const std::filesystem::path& asset_name,
                        const std::set<std::string>& languages, std::vector<Output>& outputs) {
    std::set<ShaderLanguage> chosen;
    for (size_t i = 0; i < shader_languages.size(); ++i) {
        if (languages.contains(shader_languages[i].name)) chosen.insert(static_cast<ShaderLanguage>(i));
    }
    if (chosen.empty()) return;
    const std::filesystem::path folder = std::filesystem::path(asset_name).replace_extension(".shaders");
    for (ShaderFile& file : make_engine_shaders(build, chosen))
        outputs.push_back({folder / file.name, std::move(file.text)});
}

}  // namespace rparticle::cli
