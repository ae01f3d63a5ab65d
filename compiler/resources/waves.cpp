// A wave's phase is the least integral of its wave number along any way from the source. Fast marching finds that.
#include <algorithm>
#include <glm/glm.hpp>
#include <numbers>
#include <queue>
#include <utility>

#include "resources/land.h"

namespace rparticle {
namespace {

constexpr double gravity = 9.81;
constexpr double unreached = 1e30;

/// The k of w^2 = g k tanh(k h). Newton's method, from Eckart's estimate.
double wave_number(double frequency, double depth) {
    const double deep = frequency * frequency * depth / gravity;
    if (deep > 10) return deep / depth;
    double kh = deep / std::sqrt(std::tanh(deep));
    for (int i = 0; i < 2; ++i) {
        const double t = std::tanh(kh);
        kh -= (kh * t - deep) / (t + kh * (1 - t * t));
    }
    return kh / depth;
}

/// How much higher a wave is than in deep water, as its energy travels more slowly.
double shoaling(double frequency, double depth, double number) {
    const double t = frequency * frequency / (gravity * number);
    return 1 / std::sqrt(t + number * depth * std::max(1 - t * t, 0.0));
}

class WaveBaker {
public:
    WaveBaker(const Land& land, glm::dvec3 size, const Swell& swell)
        : land_(land),
          swell_(swell),
          spacing_(max(glm::dvec2(size.x, size.z), 1e-6) / (land.side - 1.0)),
          cells_(land.heights.size()) {
        const double frequency = 2 * std::numbers::pi / swell.period;
        // No wave may be much shorter than a few cells, so the shore and the land count as this deep.
        const double most = std::max(1 / std::max(spacing_.x, spacing_.y), frequency * frequency / gravity * 1.001);
        const double least_depth = std::atanh(frequency * frequency / (gravity * most)) / most;
        for (size_t at = 0; at < cells_.size(); ++at) {
            Cell& cell = cells_[at];
            cell.depth = static_cast<float>(swell.level - land.heights[at] * size.y);
            const double depth = std::max<double>(cell.depth, least_depth);
            cell.number = static_cast<float>(cell.depth <= least_depth ? most : wave_number(frequency, depth));
            cell.gain = static_cast<float>(std::min(shoaling(frequency, depth, cell.number), 2.0));
        }
    }

    Table bake() {
        swell_.origin ? seed_round(*swell_.origin) : seed_edges();
        march();
        Table table = {static_cast<uint32_t>(land_.side)};
        table.reserve(1 + 4 * cells_.size());
        std::vector<std::pair<float, uint32_t>> shallows;
        for (uint32_t at = 0; at < cells_.size(); ++at) {
            const Cell& cell = cells_[at];
            const glm::vec2 way = way_at(static_cast<int>(at) % land_.side, static_cast<int>(at) / land_.side);
            const float gain = cell.gain * cell.exposure;
            add_float(table, cell.phase);
            table.push_back(packHalf2x16(way * cell.number));
            table.push_back(glm::packHalf2x16({gain, std::clamp(cell.depth, -6e4F, 6e4F)}));
            shallows.emplace_back(cell.depth > 0 ? cell.depth / std::max(gain, 1e-3F) : 3e38F, at);
        }
        std::ranges::sort(shallows);
        for (const auto& [depth, at] : shallows) table.push_back(at);
        return table;
    }

private:
    struct Cell {
        double phase = unreached;
        float depth = 0;
        float number = 0;
        float gain = 0;
        /// The share of their height that waves have left, after the land and the bends on their way.
        float exposure = 1;
        bool is_settled = false;
    };

    Cell& cell(glm::ivec2 at) { return cells_[land_.index(at.x, at.y)]; }
    [[nodiscard]] glm::dvec2 position(glm::ivec2 at) const {
        return (glm::dvec2(at) - 0.5 * (land_.side - 1)) * spacing_;
    }
    [[nodiscard]] bool contains(glm::ivec2 at) const {
        return std::min(at.x, at.y) >= 0 && std::max(at.x, at.y) < land_.side;
    }

    void offer(glm::ivec2 at, double phase, float exposure) {
        Cell& offered = cell(at);
        if (phase >= offered.phase) return;
        offered.phase = phase;
        offered.exposure = exposure;
        front_.emplace(-phase, static_cast<int>(land_.index(at.x, at.y)));
    }

    void seed_round(glm::dvec2 origin) {
        const glm::ivec2 nearest(clamp(round(origin / spacing_ + 0.5 * (land_.side - 1)), 0.0, land_.side - 1.0));
        const bool is_outside = any(greaterThan(abs(origin), -position({0, 0})));
        const double number = cell(nearest).number;
        for (int i = 0; i < land_.side * land_.side; ++i) {
            const glm::ivec2 at(i % land_.side, i / land_.side);
            // Marching is least exact where the front is most curved.
            const bool is_near = glm::distance(glm::vec2(at), glm::vec2(nearest)) < 5;
            const bool faces =
                is_outside &&
                !contains(at + glm::ivec2(sign(origin) * glm::dvec2(greaterThan(abs(origin), -position({0, 0})))));
            if (is_near || faces) offer(at, number * distance(position(at), origin), 1);
        }
    }

    /// Along the edge that faces the waves, their crests are straight. The one beside it follows Snell's law.
    void seed_edges() {
        const glm::dvec2 heading = swell_.heading;
        const int ahead = std::abs(heading.x) > std::abs(heading.y) ? 0 : 1;
        const int across = 1 - ahead;
        const glm::ivec2 step(heading.x < 0 ? -1 : 1, heading.y < 0 ? -1 : 1);
        const glm::ivec2 corner = max(-step, 0) * (land_.side - 1);
        const auto along = [&](int axis, int i) {
            return corner + step * glm::ivec2(axis == 0 ? i : 0, axis == 1 ? i : 0);
        };
        double number = unreached;
        for (int i = 0; i < land_.side; ++i) number = std::min<double>(number, cell(along(across, i)).number);
        const double sideways = number * std::abs(heading[across]);
        double phase = 0;
        for (int i = 0; i < land_.side; ++i) {
            offer(along(across, i), sideways * spacing_[across] * i, cell(along(across, i)).depth > 0 ? 1 : 0);
            const Cell& beside = cell(along(ahead, i));
            if (i > 0)
                phase +=
                    spacing_[ahead] * std::sqrt(std::max(beside.number * beside.number - sideways * sideways, 0.0));
            if (sideways > 1e-3 * number && beside.depth > 0) offer(along(ahead, i), phase, 1);
        }
    }

    void march() {
        while (!front_.empty()) {
            const glm::ivec2 at(front_.top().second % land_.side, front_.top().second / land_.side);
            front_.pop();
            if (std::exchange(cell(at).is_settled, true)) continue;
            for (const glm::ivec2 next :
                 {at + glm::ivec2(1, 0), at - glm::ivec2(1, 0), at + glm::ivec2(0, 1), at - glm::ivec2(0, 1)}) {
                if (contains(next) && !cell(next).is_settled) reach(next);
            }
        }
    }

    /// The earlier of the settled neighbours along an axis.
    const Cell* upwind(glm::ivec2 at, glm::ivec2 axis) {
        const Cell* best = nullptr;
        for (const glm::ivec2 other : {at - axis, at + axis}) {
            if (contains(other) && cell(other).is_settled && (best == nullptr || cell(other).phase < best->phase))
                best = &cell(other);
        }
        return best;
    }

    void reach(glm::ivec2 at) {
        const Cell none{.exposure = 0};
        const Cell* beside = upwind(at, {1, 0});
        const Cell* above = upwind(at, {0, 1});
        const Cell& a = beside != nullptr ? *beside : none;
        const Cell& b = above != nullptr ? *above : none;
        const double number = cell(at).number;
        double phase = std::min(a.phase + number * spacing_.x, b.phase + number * spacing_.y);
        if (phase > std::max(a.phase, b.phase)) {
            const glm::dvec2 weights = 1.0 / (spacing_ * spacing_);
            const double gap = b.phase - a.phase;
            const double sum = weights.x + weights.y;
            phase = a.phase + (weights.y * gap +
                               std::sqrt(std::max(sum * number * number - weights.x * weights.y * gap * gap, 0.0))) /
                                  sum;
        }
        const glm::dvec2 shares = max(glm::dvec2(phase - a.phase, phase - b.phase), 0.0) / (spacing_ * spacing_);
        const double exposure = (shares.x * a.exposure + shares.y * b.exposure) / std::max(shares.x + shares.y, 1e-30);
        // They run a little way up a beach, but not across a spit.
        offer(at, phase, static_cast<float>(cell(at).depth > 0 ? exposure : 0.85 * exposure));
    }

    /// Of unit length. Where two trains meet, it is shorter.
    [[nodiscard]] glm::vec2 way_at(int x, int y) const {
        const auto phase = [&](int column, int row) { return cells_[land_.index(column, row)].phase; };
        const auto span = [&](int i) { return i == 0 || i == land_.side - 1 ? 1.0 : 2.0; };
        const glm::dvec2 slope = glm::dvec2(phase(x + 1, y) - phase(x - 1, y), phase(x, y + 1) - phase(x, y - 1)) /
                                 (spacing_ * glm::dvec2(span(x), span(y)));
        return slope / std::max(length(slope), 0.9 * cells_[land_.index(x, y)].number);
    }

    const Land& land_;
    const Swell& swell_;
    glm::dvec2 spacing_;
    std::vector<Cell> cells_;
    /// The negated phases of cells, and their indices.
    std::priority_queue<std::pair<double, int>> front_;
};

}  // namespace

Table bake_waves(const Land& land, glm::dvec3 size, const Swell& swell) {
    return WaveBaker(land, size, swell).bake();
}

}  // namespace rparticle
