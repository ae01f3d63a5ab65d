#include "live/scout.h"

namespace rparticle {
namespace {

constexpr int moments = 8;
constexpr float size_if_unknown = 0.1F;

}  // namespace

Scout::Scout(const Gpu& gpu, const Host& host, Plan plan, const Take* other, double length_seconds,
             const Framing& framing)
    : host_(host),
      take_(gpu, host, std::move(plan), other),
      finder_(gpu),
      framing_(framing),
      length_seconds_(length_seconds) {}

std::optional<Camera> Scout::work_until(Clock::time_point deadline) {
    while (seen_ < moments) {
        // Closer together at first, where bursts are, and never in step with a loop.
        const double share = (seen_ + 0.9) / moments;
        if (!take_.play_until(share * share * length_seconds_, deadline)) return std::nullopt;
        look();
        if (++seen_ < moments && Clock::now() >= deadline) return std::nullopt;
    }
    return framing_.camera(std::nullopt);
}

void Scout::look() {
    const Program& program = *take_.plan().program;
    std::vector<Point> points;
    std::vector<float> radii;
    for (uint32_t system = 0; system < program.system_count(); ++system) {
        const std::vector<Point> positions = take_.particles(system).positions;
        const float size = host_.info(program.numbers(), system).max_size;
        points.insert(points.end(), positions.begin(), positions.end());
        radii.resize(points.size(), 0.75F * (size > 0 ? size : size_if_unknown));
    }
    take_.set_hidden(false);
    finder_.look(host_, points, radii, framing_);
    take_.set_hidden(true);
}

}  // namespace rparticle
