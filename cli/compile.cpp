#include <atomic>
#include <map>
#include <thread>

#include "commands.h"
#include "depfile.h"
#include "document/files.h"
#include "effect_files.h"
#include "targets/asset_writer.h"

namespace rparticle::cli {
namespace {

namespace fs = std::filesystem;

struct Job {
    fs::path source;
    fs::path output;
    Diagnostics diagnostics;
    std::vector<fs::path> inputs;
};

std::vector<Job> plan_jobs(const CompileOptions& options, Diagnostics& diagnostics) {
    std::error_code ignored;
    if (has_extension(options.output, ".rpfx")) {
        if (options.inputs.size() > 1 || fs::is_directory(options.inputs[0], ignored)) {
            throw WrongCall("a .rpfx file holds one effect; to compile several, name a folder after -o");
        }
        return {{options.inputs[0], options.output}};
    }
    std::vector<Job> jobs;
    std::map<fs::path, fs::path> made_from;
    for (const SourceFile& source : find_sources(options.inputs, diagnostics)) {
        const fs::path output = (options.output / source.relative).replace_extension(".rpfx");
        const auto [earlier, is_new] = made_from.emplace(output, source.path);
        if (is_new) {
            jobs.push_back({source.path, output});
        } else if (!fs::equivalent(earlier->second, source.path, ignored)) {
            diagnostics.error(
                source.path.string(), {},
                in_quotes(earlier->second.string()) + " is compiled to " + in_quotes(output.string()) + " already");
        }
    }
    return jobs;
}

void run(Job& job, const CompileOptions& options) {
    job.inputs = {job.source};
    try {
        const std::optional<Build> build = build_file(job.source, options.fragments, job.diagnostics);
        if (!build) return;
        job.inputs.insert(job.inputs.end(), build->inputs.begin(), build->inputs.end());
        std::string problem;
        if (!write_file(job.output, write_asset(build->asset), problem))
            job.diagnostics.error(job.output.string(), {}, "cannot write it: " + problem);
    } catch (const std::exception& error) {
        job.diagnostics.error(job.source.string(), {}, error.what());
    }
}

/// An effect that failed is listed too, so that mending it builds it again.
bool write_depfile(const std::string& path, const std::vector<Job>& jobs) {
    Diagnostics diagnostics;
    std::string rules;
    for (const Job& job : jobs) {
        const std::optional<std::string> rule = depfile_rule(job.output, job.inputs);
        if (!rule)
            diagnostics.error(path, {},
                              "a depfile cannot hold the line break in a path of " + in_quotes(job.source.string()));
        rules += rule.value_or("");
    }
    return report(diagnostics) && write_output(path, rules);
}

}  // namespace

int compile(const CompileOptions& options) {
    Diagnostics planning;
    std::vector<Job> jobs = plan_jobs(options, planning);
    for (const Job& job : jobs) {
        refuse_overwriting(job.source.string(), job.output.string());
        refuse_overwriting(job.source.string(), options.depfile);
        if (job.output.lexically_normal() == fs::path(options.depfile).lexically_normal()) {
            throw WrongCall("the depfile would overwrite the asset " + in_quotes(job.output.string()));
        }
    }
    std::atomic<size_t> next = 0;
    const auto work = [&] {
        for (size_t index = next++; index < jobs.size(); index = next++) run(jobs[index], options);
    };
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min<size_t>(options.jobs, jobs.size())) helpers.emplace_back(work);
    work();
    helpers.clear();

    bool sound = report(planning);
    for (const Job& job : jobs) sound = report(job.diagnostics) && sound;
    if (!options.depfile.empty()) sound = write_depfile(options.depfile, jobs) && sound;
    return sound ? 0 : exit_failure;
}

}  // namespace rparticle::cli
