#include "commands.h"
#include "effect_files.h"
#include "resources/png.h"
#include "starter/starter.h"

namespace rparticle::cli {

int textures(const std::string& folder) {
    if (folder.empty()) throw WrongCall("--output needs the name of a folder");
    for (const starter::File& file : starter::make_all()) {
        const std::filesystem::path path = std::filesystem::path(folder) / file.name;
        if (!write_output(path.string(), encode_png(file.picture))) return exit_failure;
    }
    return 0;
}

}  // namespace rparticle::cli
