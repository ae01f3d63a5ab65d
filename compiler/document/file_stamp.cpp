#include "document/file_stamp.h"

#ifdef __linux__
#include <sys/stat.h>
#endif

namespace rparticle {

FileStamp stamp_of(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::file_time_type written = std::filesystem::last_write_time(path, error);
    if (error) return {};
    FileStamp stamp{true, std::filesystem::file_size(path, error), written.time_since_epoch().count()};
#ifdef __linux__
    struct stat status{};
    if (::stat(path.c_str(), &status) == 0) {
        stamp.inode = status.st_ino;
        stamp.inode_changed = status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec;
    }
#endif
    return stamp;
}

}  // namespace rparticle
