#include "batch/file_prints.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <thread>

#ifdef __linux__
#include <link.h>
#endif

#include "document/diagnostics.h"
#include "document/file_stamp.h"

namespace rparticle::cli {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace {

/// Files are dated by a clock that lags by up to this much.
constexpr auto file_clock_tick = 20ms;

Print hexadecimal(XXH128_hash_t hash) {
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace

Print print_of_bytes(std::string_view bytes) {
    return hexadecimal(XXH3_128bits(bytes.data(), bytes.size()));
}

Print print_of_file(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) return {};
    const std::unique_ptr<XXH3_state_t, XXH_errorcode (*)(XXH3_state_t*)> state(XXH3_createState(), XXH3_freeState);
    if (!state) throw std::bad_alloc();
    XXH3_128bits_reset(state.get());
    std::ifstream in(path, std::ios::binary);
    std::array<char, 1 << 16> block{};
    while (in) {
        in.read(block.data(), block.size());
        XXH3_128bits_update(state.get(), block.data(), static_cast<size_t>(in.gcount()));
    }
    return in.eof() ? hexadecimal(XXH3_128bits_digest(state.get())) : Print();
}

Print print_of_program() {
#ifdef __linux__
    std::string parts = print_of_file("/proc/self/exe");
    if (parts.empty()) return {};
    // Libraries read the models and images. They are too large to hash in every run, so sizes and dates stand for them.
    const auto add_library = [](dl_phdr_info* library, size_t /*size*/, void* text) {
        const FileStamp stamp = stamp_of(library->dlpi_name);
        *static_cast<std::string*>(text) +=
            fmt::format(" {} {}", stamp.bytes, stamp.written.time_since_epoch().count());
        return 0;
    };
    dl_iterate_phdr(add_library, &parts);
    return print_of_bytes(parts);
#else
    return {};
#endif
}

Print FilePrints::content(const fs::path& path) {
    std::unique_lock lock(mutex_);
    Once<Print>& known = contents_[path.string()];
    lock.unlock();
    std::call_once(known.done, [&] { known.value = print_of_file(path); });
    return known.value;
}

std::vector<fs::path> FilePrints::namesakes(const fs::path& path) {
    const fs::path folder = path.parent_path();
    std::unique_lock lock(mutex_);
    Once<Listing>& known = listings_[folder.string()];
    lock.unlock();
    std::call_once(known.done, [&] {
        std::error_code error;
        for (fs::directory_iterator entry(folder.empty() ? "." : folder, error); !error && entry != end(entry);
             entry.increment(error)) {
            const std::string name = entry->path().filename().string();
            known.value.emplace(lower_case(name), name);
        }
    });
    std::vector<fs::path> found;
    for (auto [at, last] = known.value.equal_range(lower_case(path.filename().string())); at != last; ++at) {
        std::error_code ignored;
        if (fs::is_regular_file(folder / at->second, ignored)) found.push_back(folder / at->second);
    }
    std::ranges::sort(found);
    return found;
}

void FilePrints::await_clock_tick() const {
    std::this_thread::sleep_for(std::min<std::chrono::nanoseconds>(
        began_ + file_clock_tick - std::chrono::system_clock::now(), file_clock_tick));
}

bool FilePrints::is_settled(const fs::path& path) const {
    // Unlike the date of writing, this one cannot be set, and moves when a file is put in another's place.
    const std::chrono::nanoseconds changed(stamp_of(path).inode_changed);
    // Some file systems count in whole seconds, or in twos.
    return changed != 0s && changed + (changed % 1s == 0s ? 2s : 0s) < began_.time_since_epoch();
}

}  // namespace rparticle::cli
