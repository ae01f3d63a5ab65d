#include <stb/stb_image_write.h>

#include "effect_files.h"
#include "playing.h"
#include "stage/stage.h"

namespace rparticle::cli {
namespace {

Camera choose_camera(const RenderOptions& options, const std::vector<PlayedSystem>& systems) {
    constexpr float size_if_unknown = 0.1F;
    std::vector<Point> points;
    std::vector<float> radii;
    for (const auto& [info, particles] : systems) {
        points.insert(points.end(), particles.positions.begin(), particles.positions.end());
        radii.resize(points.size(), 0.75F * (info.max_size > 0 ? info.max_size : size_if_unknown));
    }
    const float aspect = static_cast<float>(options.width) / static_cast<float>(options.height);
    Camera camera = frame_points(points, radii, options.target, options.fov_degrees, aspect);
    camera.eye = options.eye.value_or(camera.eye);
    if (camera.eye == camera.target) throw WrongCall("--eye is at the camera's target; move one of them");
    return camera;
}

std::string encode_png(const Picture& picture) {
    std::string file;
    const auto append = [](void* to, void* bytes, int size) {
        static_cast<std::string*>(to)->append(static_cast<char*>(bytes), size);
    };
    const auto width = static_cast<int>(picture.width);
    if (stbi_write_png_to_func(append, &file, width, static_cast<int>(picture.height), 4, picture.pixels.data(),
                               4 * width) == 0) {
        throw std::bad_alloc();
    }
    return file;
}

}  // namespace

int render(const RenderOptions& options) {
    const std::filesystem::path output = options.play.output;
    if (output.has_extension() && !has_extension(output, ".png"))
        throw WrongCall("the picture is a PNG file, so its name must end in .png");
    const Gpu gpu;
    const Host host(&gpu, options.play.threads);
    const std::unique_ptr<Player> player = play_effect(host, options.play, false);
    if (!player) return exit_failure;
    const Camera camera = choose_camera(options, read_systems(host, &gpu, *player, options.play));
    const Picture picture = Stage(gpu, options.width, options.height, options.plain).draw(host, camera);
    return write_output(options.play.output, encode_png(picture)) ? 0 : exit_failure;
}

}  // namespace rparticle::cli
