#include "progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

namespace rparticle::cli {
namespace {

constexpr size_t bar_length = 20;

}  // namespace

Progress::Progress() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

void Progress::begin(std::string task) {
    task_ = std::move(task);
    start_ = std::chrono::steady_clock::now();
}

void Progress::show(double share_done, const std::string& detail) {
    if (!on_terminal_) return;
    const double share = std::clamp(share_done, 0.0, 1.0);
    const std::string bar(static_cast<size_t>(share * bar_length), '#');
    std::string line = fmt::format("{} [{:.<{}}] {:3.0f}%", task_, bar, bar_length, std::floor(100 * share));
    if (!detail.empty()) line += "  " + detail;
    const double spent = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    if (spent > 1 && share > 0) {
        const long left = std::lround(spent * (1 - share) / share);
        line += fmt::format("  {}:{:02} left", left / 60, left % 60);
    }
    rewrite(line);
}

void Progress::clear() {
    rewrite("");
}

void Progress::rewrite(const std::string& line) {
    if (line == line_) return;
    // Spaces rub out the old line on any terminal, where an escape code might not.
    std::fputs(fmt::format("\r{:<{}}{}", line, line_.size(), line.empty() ? "\r" : "").c_str(), stderr);
    line_ = line;
}

}  // namespace rparticle::cli
