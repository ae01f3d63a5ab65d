#include "document/file_stamp.h"

#ifdef __linux__
#include <sys/stat.h>
#endif

namespace rparticle {

bool FileStamp::had_settled_by(std::filesystem::file_time_type time) const {
    using namespace std::chrono_literals;
    // Some file systems count in whole seconds, or in twos.
    const auto tick = written.time_since_epoch() % 1s == 0s ? 2000ms : 20ms;
    return written < time - tick || written > time + 1h;
}

FileStamp stamp_of(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::file_time_type written = std::filesystem::last_write_time(path, error);
    if (error) return {};
    FileStamp stamp{true, std::filesystem::file_size(path, error), written};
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
