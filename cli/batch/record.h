// What is kept of a compilation, so that a later run can tell that it would only do the same again.
#pragma once

#include "batch/budget.h"
#include "batch/file_prints.h"

namespace rparticle::cli {

struct Record {
    using Files = std::vector<std::pair<std::filesystem::path, Print>>;

    /// Of the compiler, the options, and the source's name.
    Print recipe;
    Files inputs;
    /// Where a fragment was looked for in vain, with a print of the names that nearly matched.
    Files passed_over;
    /// Relative to the asset's folder.
    Files outputs;
    std::vector<Diagnostic> warnings;
    Cost cost;
};

/// Fills in the first two lists. False if a file was written during the run, so that it is unclear what was compiled.
bool note_inputs(Record& record, const std::vector<std::filesystem::path>& inputs,
                 const std::vector<std::filesystem::path>& passed_over, FilePrints& prints);

bool is_up_to_date(const Record& record, const std::filesystem::path& asset_folder, FilePrints& prints);

std::string record_bytes(const Record& record);
/// Empty if the file is missing or damaged.
std::optional<Record> read_record(const std::filesystem::path& path);

}  // namespace rparticle::cli
