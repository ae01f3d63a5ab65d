#include "palette.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <span>

namespace rparticle::cli {
namespace {

constexpr int hash_bits = 16;

struct Shade {
    Rgb color;
    double weight;
};

uint32_t packed(Rgb color) {
    return uint32_t{color[0]} << 16 | uint32_t{color[1]} << 8 | color[2];
}

std::vector<Shade> distinct_shades(const std::vector<Rgb>& pixels) {
    std::vector<uint32_t> sorted(pixels.size());
    std::ranges::transform(pixels, sorted.begin(), packed);
    std::ranges::sort(sorted);
    std::vector<Shade> shades;
    for (auto first = sorted.begin(); first != sorted.end();) {
        const auto last = std::upper_bound(first, sorted.end(), *first);
        const Rgb color{static_cast<uint8_t>(*first >> 16), static_cast<uint8_t>(*first >> 8),
                        static_cast<uint8_t>(*first)};
        shades.push_back({color, static_cast<double>(last - first)});
        first = last;
    }
    return shades;
}

/// Shades that one colour will stand for.
struct Cluster {
    explicit Cluster(std::span<Shade> members) : shades(members) {
        double weight = 0;
        std::array<double, 3> spread{};
        for (const Shade& shade : shades) weight += shade.weight;
        for (size_t c = 0; c < 3; ++c) {
            for (const Shade& shade : shades) mean[c] += shade.weight * shade.color[c];
            mean[c] /= weight;
            for (const Shade& shade : shades)
                spread[c] += shade.weight * (shade.color[c] - mean[c]) * (shade.color[c] - mean[c]);
        }
        widest = std::ranges::max_element(spread) - spread.begin();
        error = shades.size() > 1 ? spread[0] + spread[1] + spread[2] : 0;
    }

    std::span<Shade> shades;
    std::array<double, 3> mean{};
    size_t widest = 0;
    double error = 0;
};

}  // namespace

Palette::Palette(const std::vector<Rgb>& pixels, size_t max_colors) : answers_(size_t{1} << hash_bits) {
    std::vector<Shade> shades = distinct_shades(pixels);
    if (shades.empty()) shades.push_back({{}, 1});
    // Splits the cluster that fits worst at its mean, again and again.
    std::vector<Cluster> clusters{Cluster(shades)};
    while (clusters.size() < max_colors) {
        Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
        if (worst.error == 0) break;
        const std::span<Shade> all = worst.shades;
        const auto upper = std::ranges::partition(
            all, [&](const Shade& shade) { return shade.color[worst.widest] <= worst.mean[worst.widest]; });
        worst = Cluster(all.first(all.size() - upper.size()));
        clusters.emplace_back(all.last(upper.size()));
    }
    for (const Cluster& cluster : clusters) {
        std::ranges::transform(cluster.mean, colors_.emplace_back().begin(),
                               [](double level) { return static_cast<uint8_t>(std::lround(level)); });
    }
}

uint8_t Palette::nearest(Rgb color) {
    Answer& answer = answers_[packed(color) * 0x9E3779B1U >> (32 - hash_bits)];
    if (answer.color == packed(color)) return answer.index;
    answer.color = packed(color);
    int least = INT_MAX;
    for (size_t index = 0; index < colors_.size(); ++index) {
        int square = 0;
        for (size_t c = 0; c < 3; ++c) square += (colors_[index][c] - color[c]) * (colors_[index][c] - color[c]);
        if (square >= least) continue;
        least = square;
        answer.index = static_cast<uint8_t>(index);
    }
    return answer.index;
}

}  // namespace rparticle::cli
