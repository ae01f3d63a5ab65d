// Times the CPU back end beside its peers. docs/speed.md explains the tables.
#include <CLI/CLI.hpp>

#include "document/files.h"
#include "sections/sections.h"

using namespace rparticle::bench;

namespace {

struct Section {
    const char* name;
    void (*run)(const Settings&, Report&);
};

constexpr std::array sections = {
    Section{"fountain", time_fountain},    Section{"storm", time_storm},         Section{"crowd", time_crowd},
    Section{"threads", time_threads},      Section{"scaling", time_scaling},     Section{"examples", time_examples},
    Section{"graphs", time_random_graphs}, Section{"mesh", time_mesh_collision}, Section{"order", time_place_order},
    Section{"sort", time_depth_sort},      Section{"cloth", time_cloth},         Section{"boxes", time_boxes},
    Section{"flocks", time_flocks},
};

int run(int count, char** arguments) {
    std::vector<std::string> names(sections.size());
    std::ranges::transform(sections, names.begin(), &Section::name);
    std::vector<std::string> chosen = names;
    Settings settings;
    std::string figures_path;
    CLI::App app("Times rparticle's CPU back end, and checks that every engine did the work.");
    app.add_option("sections", chosen, "What to run; by default, all")->check(CLI::IsMember(names));
    app.add_option("--rounds", settings.rounds, "How many turns each engine takes")
        ->check(CLI::PositiveNumber)
        ->capture_default_str();
    app.add_option("--figures", figures_path, "Write the fountain's and the storm's times to this file, for plot.py");
    const std::string narrowing = "For the fountain and the storm";
    app.add_flag("--no-peers", settings.skips_peers, "Leave out OGRE and osgParticle")->group(narrowing);
    app.add_flag("--best-simd", settings.skips_second_simd, "Use only the best instruction set")->group(narrowing);
    app.add_option("--engine", settings.engines, "Run only these, with commas between")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(engine_ids()))
        ->group(narrowing);
    app.add_option("--size", settings.sizes, "Run only this number of particles")
        ->allow_extra_args(false)
        ->check(CLI::IsMember({"100k", "1M"}))
        ->group(narrowing);
    CLI11_PARSE(app, count, arguments);

    std::printf("Medians of %d rounds, in processor time on one thread unless a table has threads.\n", settings.rounds);
    Report report;
    for (const Section& section : sections) {
        if (std::ranges::count(chosen, section.name) > 0) section.run(settings, report);
        std::fflush(stdout);
    }
    report.print_targets();
    if (std::string problem; !figures_path.empty() && !rparticle::write_file(figures_path, report.figures(), problem))
        throw std::runtime_error(figures_path + ": " + problem);
    return 0;
}

}  // namespace

int main(int count, char** arguments) {
    try {
        return run(count, arguments);
    } catch (const std::exception& error) {
        std::fflush(stdout);
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
