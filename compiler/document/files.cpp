#include "document/files.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <random>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace rparticle {

namespace fs = std::filesystem;

namespace {

std::string last_error() {
    return std::generic_category().message(errno == 0 ? EIO : errno);
}

bool write_in_place(const fs::path& path, std::string_view bytes, std::string& problem) {
    errno = 0;
    std::ofstream out(path, std::ios::binary);
    out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    out.close();
    if (!out) problem = last_error();
    return out.good();
}

/// Not every file system can, so a failure is no error.
void flush_to_disk(const fs::path& path) {
#ifdef _WIN32
    const int file = _wopen(path.c_str(), _O_WRONLY);
    if (file >= 0) _commit(file), _close(file);
#else
    const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (file < 0) return;
    fsync(file);
    close(file);
#endif
}

}  // namespace

std::optional<std::string> read_file(const fs::path& path, size_t max_bytes, std::string& problem) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        problem = "it is a folder";
        return std::nullopt;
    }
    errno = 0;
    std::ifstream in(path, std::ios::binary);
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (in && bytes.size() <= max_bytes) {
        in.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<size_t>(in.gcount()));
    }
    if (bytes.size() <= max_bytes && in.eof()) return bytes;
    problem =
        bytes.size() > max_bytes ? fmt::format("it is larger than the limit of {} MiB", max_bytes >> 20) : last_error();
    return std::nullopt;
}

bool write_file(const fs::path& path, std::string_view bytes, std::string& problem, Flush flush) {
    std::error_code error;
    const fs::file_status existing = fs::status(path, error);
    // Renaming over a pipe or a device would replace it.
    if (fs::exists(existing) && !fs::is_regular_file(existing)) return write_in_place(path, bytes, problem);

    error.clear();
    const fs::path target = fs::exists(existing) ? fs::canonical(path, error) : path;
    if (!error && target.has_parent_path()) fs::create_directories(target.parent_path(), error);
    const fs::path draft = target.parent_path() / fmt::format(".rparticle-{:08x}.tmp", std::random_device()());
    if (!error && write_in_place(draft, bytes, problem)) {
        // Or a power cut could leave the new name on an empty file.
        if (flush == Flush::ToDisk) flush_to_disk(draft);
        if (fs::exists(existing)) fs::permissions(draft, existing.permissions(), error);
        fs::rename(draft, target, error);
        if (!error) return true;
    }
    if (error) problem = error.message();
    fs::remove(draft, error);
    return false;
}

}  // namespace rparticle
