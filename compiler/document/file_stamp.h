#pragma once

#include <cstdint>
#include <filesystem>

namespace rparticle {

/// Differs after a file has been written, replaced, made or removed.
struct FileStamp {
    bool exists = false;
    uint64_t bytes = 0;
    std::filesystem::file_time_type written;
    /// Where the system has them. They tell of a file that was put in place with its old date.
    uint64_t inode = 0;
    int64_t inode_changed = 0;

    /// Whether any writing after that time must give another stamp. Just after one, the file's clock may not have
    /// ticked.
    [[nodiscard]] bool had_settled_by(std::filesystem::file_time_type time) const;
    bool operator==(const FileStamp&) const = default;
};

FileStamp stamp_of(const std::filesystem::path& path);

}  // namespace rparticle
