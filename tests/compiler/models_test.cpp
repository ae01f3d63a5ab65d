// Real models, as emitters and colliders at once.
#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "resources/mesh.h"
#include "support/playing.h"

namespace rparticle::test {
namespace {

namespace fs = std::filesystem;

/// Each particle starts just off the model's surface and is shot back at it, so every one must stick.
TEST(Models, every_ordinary_one_stops_what_is_shot_at_it) {
    std::map<std::string, int> tried;
    const std::unique_ptr<Host> cpu = best_cpu.make_host();
    for (const char* folder : {"glTF2", "FBX", "OBJ", "Collada", "PLY", "STL"}) {
        for (const fs::path& path : fs::recursive_directory_iterator(fs::path(RPARTICLE_TEST_MODELS) / folder)) {
            std::string problem;
            const std::optional<Mesh> mesh = load_mesh(path, problem);
            if (!mesh) continue;
            float reach = 0;
            for (const glm::vec3& position : mesh->positions) reach = std::max(reach, length(position));
            const std::string model =
                fmt::format("'type': 'mesh', 'file': '{}', 'scale': {}", path.generic_string(), 1 / reach);
            const Sketch sketch{
                .emitter = model + ", 'launch': 'normal', 'launch_offset': 0.01, 'speed': -50, " + burst(500),
                .colliders = {model + ", 'response': 'stick'"}};
            // In a preview the model's size is only data, so one shader serves them all.
            Player player(*cpu, load_effect(*cpu, sketch, true), RP_BACKEND_CPU, 0);
            player.play(1.0 / 60);
            EXPECT_EQ(mean(player.particles(0).velocities, [](Vector v) { return v == Vector{}; }), 1) << path;
            ++tried[folder];
        }
        EXPECT_GE(tried[folder], 5) << folder;
    }
}

}  // namespace
}  // namespace rparticle::test
