// Each section times something, checks that the work was done, and prints its tables.
#pragma once

#include <string>
#include <vector>

#include "report.h"

namespace rparticle::bench {

struct Settings {
    int rounds = 21;

    // These narrow the fountain and the storm. Empty means all.
    bool skips_peers = false;
    std::vector<std::string> engines;
    std::vector<std::string> sizes;
    bool skips_second_simd = false;
};

/// The best that the processor has, and then AVX2 if that was something better.
std::vector<int64_t> instruction_sets(const Settings& settings);

/// The ids of the engines that play the fountain and the storm.
std::vector<std::string> engine_ids();

void time_fountain(const Settings& settings, Report& report);
void time_storm(const Settings& settings, Report& report);
void time_crowd(const Settings& settings, Report& report);
void time_threads(const Settings& settings, Report& report);
void time_scaling(const Settings& settings, Report& report);
void time_examples(const Settings& settings, Report& report);
void time_random_graphs(const Settings& settings, Report& report);
void time_mesh_collision(const Settings& settings, Report& report);
void time_place_order(const Settings& settings, Report& report);
void time_depth_sort(const Settings& settings, Report& report);
void time_cloth(const Settings& settings, Report& report);
void time_boxes(const Settings& settings, Report& report);
void time_flocks(const Settings& settings, Report& report);

}  // namespace rparticle::bench
