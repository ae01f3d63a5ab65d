#include "report.h"

#include <fmt/core.h>

namespace rparticle::bench {

void start_table(std::string_view title, std::initializer_list<std::string_view> columns) {
    std::string names = "|";
    std::string rule = "|";
    for (const std::string_view column : columns) {
        names += fmt::format(" {} |", column);
        rule += " --- |";
    }
    fmt::print("\n{}\n\n{}\n{}\n", title, names, rule);
}

std::string timing_cells(const Timing& timing, double count) {
    return fmt::format("{:.2f} | {:.2f}–{:.2f}", timing.median / count, timing.least / count, timing.most / count);
}

void Report::want_at_least(std::string_view what, double target, double measured) {
    add_target(what, fmt::format("at least {}×", target), fmt::format("{:.2f}×", measured), measured >= target);
}

void Report::want_at_most(std::string_view what, double target, double measured) {
    add_target(what, fmt::format("at most {}×", target), fmt::format("{:.2f}×", measured), measured <= target);
}

void Report::add_target(std::string_view what, std::string_view target, std::string_view measured, bool holds) {
    targets_ += fmt::format("| {} | {} | {} | {} |\n", what, target, measured, holds ? "yes" : "no");
}

void Report::print_targets() const {
    if (targets_.empty()) return;
    start_table("Targets", {"What", "Target", "Measured", "Holds"});
    fmt::print("{}", targets_);
}

void Report::add_figure(const Workload& workload, std::string_view id, std::string_view engine, double nanoseconds) {
    figures_ += fmt::format("{}\t{}\t{}\t{}\t{:.4f}\n", workload.name(), workload.size(), id, engine, nanoseconds);
}

}  // namespace rparticle::bench
