// Hashes that tell whether what an asset was made from is still the same.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace rparticle::cli {

/// A 128-bit hash, in hexadecimal.
using Print = std::string;

Print print_of_bytes(std::string_view bytes);
/// Empty unless it is a regular file that can be read.
Print print_of_file(const std::filesystem::path& path);
/// Of this program and the libraries that it has loaded. Empty where they cannot be found.
Print print_of_program();

/// Reads each file, and lists each folder, once for all the effects and threads of a run.
class FilePrints {
public:
    Print content(const std::filesystem::path& path);
    /// The regular files that have this path, with the last name in any letter case.
    std::vector<std::filesystem::path> namesakes(const std::filesystem::path& path);

    /// Waits until any write from now on must be dated later than the start of the run.
    void await_clock_tick() const;
    /// Whether the file has not been written since the run began, so that all who read it saw the same.
    [[nodiscard]] bool is_settled(const std::filesystem::path& path) const;

private:
    template <class Value>
    struct Once {
        std::once_flag done;
        Value value;
    };
    /// From names in lower case to their spellings.
    using Listing = std::multimap<std::string, std::string>;

    std::chrono::system_clock::time_point began_ = std::chrono::system_clock::now();
    std::mutex mutex_;
    std::map<std::string, Once<Print>> contents_;
    std::map<std::string, Once<Listing>> listings_;
};

}  // namespace rparticle::cli
