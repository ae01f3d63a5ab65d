#include "hills.h"

#include <fmt/core.h>

#include <cmath>
#include <random>

#include "build.h"
#include "document/files.h"
#include "targets/asset_writer.h"

namespace rparticle::bench {

namespace fs = std::filesystem;

double hill_height(double x, double z) {
    return 0.5 * std::sin(0.7 * x) * std::cos(0.5 * z);
}

std::string hills(int columns, int rows) {
    std::string file;
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const double x = hills_side * column / columns - hills_side / 2;
            const double z = hills_side * row / rows - hills_side / 2;
            file += fmt::format("v {:.6f} {:.6f} {:.6f}\n", x, hill_height(x, z), z);
        }
    }
    for (int cell = 0; cell < columns * rows; ++cell) {
        const int corner = cell + cell / columns + 1;
        file += fmt::format("f {0} {2} {1}\nf {1} {2} {3}\n", corner, corner + 1, corner + columns + 1,
                            corner + columns + 2);
    }
    return file;
}

std::string compile_with_hills(const std::string& effect, const std::string& mesh) {
    const fs::path folder = fs::temp_directory_path() / fmt::format("rparticle-bench-{:08x}", std::random_device()());
    std::string problem;
    if (!write_file(folder / "hills.obj", mesh, problem)) throw std::runtime_error(problem);
    Diagnostics diagnostics;
    const std::optional<Build> build = Compiler().build(effect, folder / "effect", {}, diagnostics);
    fs::remove_all(folder);
    if (!build) throw std::runtime_error(diagnostics.text());
    return write_asset(build->asset);
}

}  // namespace rparticle::bench
