#include <map>
#include <set>

#include "batch/interruption.h"
#include "batch/report.h"
#include "depfile.h"
#include "effect_files.h"

namespace rparticle::cli {
namespace {

namespace fs = std::filesystem;

/// Each asset's record is a file of its own, so that runs which are cut short, or share a folder, lose nothing.
constexpr const char* records_folder = ".rparticle-cache";

Batch plan_batch(const CompileOptions& options) {
    Batch batch;
    std::error_code ignored;
    if (has_extension(options.output, ".rpfx")) {
        if (options.inputs.size() > 1 || fs::is_directory(options.inputs[0], ignored)) {
            throw WrongCall("a .rpfx file holds one effect; to compile several, name a folder after -o");
        }
        // This is how a build system calls, which decides for itself and allows no file that it was not told of.
        batch.jobs.push_back({options.inputs[0], options.output});
        return batch;
    }
    const fs::path folder = options.output;
    std::map<fs::path, fs::path> made_from;
    for (const SourceFile& source : find_sources(options.inputs, batch.diagnostics)) {
        const fs::path name = fs::path(source.relative).replace_extension(".rpfx");
        const auto [earlier, is_new] = made_from.emplace(name, source.path);
        if (is_new) {
            batch.jobs.push_back(
                {source.path, folder / name, folder / records_folder / print_of_bytes(name.generic_string())});
        } else if (!fs::equivalent(earlier->second, source.path, ignored)) {
            batch.diagnostics.error(source.path.string(), {},
                                    in_quotes(earlier->second.string()) + " is compiled to " +
                                        in_quotes((folder / name).string()) + " already");
        }
    }
    return batch;
}

void refuse_clashes(const Batch& batch, const CompileOptions& options) {
    if (options.json && options.depfile == "-") throw WrongCall("the depfile and the JSON cannot both be printed");
    for (const Job& job : batch.jobs) {
        refuse_overwriting(job.source.string(), job.asset.string());
        refuse_overwriting(job.source.string(), options.depfile);
        if (job.asset.lexically_normal() == fs::path(options.depfile).lexically_normal()) {
            throw WrongCall("the depfile would overwrite the asset " + in_quotes(job.asset.string()));
        }
    }
}

/// An effect that failed is listed too, so that mending it builds it again. Each file that it missed gets an empty
/// rule, or Make would refuse to try.
std::string depfile_text(const std::string& path, Batch& batch) {
    std::string rules;
    std::set<fs::path> missed;
    for (const Job& job : batch.jobs) {
        const std::optional<std::string> rule = depfile_rule(job.asset, job.inputs);
        if (!rule)
            batch.diagnostics.error(
                path, {}, "a depfile cannot hold the line break in a path of " + in_quotes(job.source.string()));
        rules += rule.value_or("");
        for (const fs::path& input : job.inputs) {
            std::error_code ignored;
            refuse_overwriting(input.string(), path);
            if (job.status == Job::Status::Failed && !fs::exists(input, ignored)) missed.insert(input);
        }
    }
    for (const fs::path& input : missed) rules += depfile_rule(input, {}).value_or("");
    return rules;
}

void write_depfile(const std::string& path, Batch& batch) {
    const size_t earlier_errors = batch.diagnostics.error_count();
    const std::string rules = depfile_text(path, batch);
    if (batch.diagnostics.error_count() > earlier_errors) return;
    const Uninterrupted writing;
    write_output(path, rules, batch.diagnostics);
}

}  // namespace

int compile(const CompileOptions& options) {
    Batch batch = plan_batch(options);
    refuse_clashes(batch, options);
    run_batch(batch, options);
    if (!options.depfile.empty()) write_depfile(options.depfile, batch);
    return conclude(batch, options);
}

}  // namespace rparticle::cli
