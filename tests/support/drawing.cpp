#include "support/drawing.h"

#include "resources/srgb.h"

namespace rparticle::test {

Camera orthographic(Camera camera) {
    camera.orthographic_height = 10;
    return camera;
}

std::string solid(const std::string& more) {
    return "'render': {'pattern': 'solid'" + more + "}";
}

std::vector<Pixel> lit(const Picture& picture) {
    std::vector<Pixel> pixels;
    for (size_t at = 0; at < picture.pixels.size() / 4; ++at) {
        const size_t row = at / picture.width;
        if (*std::max_element(&picture.pixels[4 * at], &picture.pixels[4 * at + 3]) > 127)
            pixels.push_back({static_cast<double>(at % picture.width) + 0.5, static_cast<double>(row) + 0.5});
    }
    return pixels;
}

Vector color_at(const Picture& picture, size_t x, size_t y) {
    Vector color{};
    for (size_t c = 0; c < 3; ++c)
        color[c] = static_cast<float>(srgb_to_linear(picture.pixels.at(4 * (y * picture.width + x) + c) / 255.0));
    return color;
}

double total_red(const Picture& picture) {
    double sum = 0;
    for (size_t at = 0; at < picture.pixels.size(); at += 4) sum += srgb_to_linear(picture.pixels[at] / 255.0);
    return sum;
}

std::array<double, 4> box_of(const Picture& picture) {
    const std::vector<Pixel> pixels = lit(picture);
    if (pixels.empty()) return {};
    const auto [left, right] = std::ranges::minmax(pixels, {}, &Pixel::x);
    return {left.x - 0.5, pixels.front().y - 0.5, right.x + 0.5, pixels.back().y + 0.5};
}

Player& DrawingTest::play(const std::string& text, double seconds, const BuildOptions& options) {
    Player& player = players.emplace_back(*host, load_asset(*host, build(text, options).asset), GetParam().kind, 0);
    player.play(seconds);
    return player;
}

Picture DrawingTest::draw(const std::string& text, double seconds, bool preview) const {
    Player player(*host, load_asset(*host, build(text, {.preview = preview}).asset), GetParam().kind, 0);
    player.play(seconds);
    return look();
}

}  // namespace rparticle::test
