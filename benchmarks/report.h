// Tables go out in Markdown as they are measured. The targets and the plot's figures are kept for the end.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "timing.h"
#include "workload.h"

namespace rparticle::bench {

void start_table(std::string_view title, std::initializer_list<std::string_view> columns);

/// Two cells: the median and the range, each divided by `count`.
std::string timing_cells(const Timing& timing, double count);

class Report {
public:
    void want_at_least(std::string_view what, double target, double measured);
    void want_at_most(std::string_view what, double target, double measured);
    void add_target(std::string_view what, std::string_view target, std::string_view measured, bool holds);
    void print_targets() const;

    void add_figure(const Workload& workload, std::string_view id, std::string_view engine, double nanoseconds);
    /// Lines of workload, size, engine id, engine name and ns a particle-step, with tabs between.
    [[nodiscard]] const std::string& figures() const { return figures_; }

private:
    std::string targets_;
    std::string figures_;
};

}  // namespace rparticle::bench
