#include "live/file_watch.h"

#include <QFileSystemWatcher>
#include <QTimer>
#include <utility>

namespace rparticle {
namespace {

namespace fs = std::filesystem;

constexpr int rest_milliseconds = 60;
/// Network shares send no notices, and the system may have run out of watches.
constexpr int poll_milliseconds = 1000;

QString text_of(const fs::path& path) {
    return QString::fromStdU16String(path.u16string());
}

/// The innermost that exists.
fs::path folder_of(fs::path path) {
    std::error_code ignored;
    do {
        path = path.parent_path();
    } while (path.has_relative_path() && !fs::is_directory(path, ignored));
    return path;
}

}  // namespace

FileWatch::FileWatch(QObject* parent)
    : QObject(parent), watcher_(new QFileSystemWatcher(this)), rest_(new QTimer(this)) {
    rest_->setSingleShot(true);
    rest_->setInterval(rest_milliseconds);
    connect(rest_, &QTimer::timeout, this, &FileWatch::come_to_rest);
    connect(watcher_, &QFileSystemWatcher::fileChanged, this, &FileWatch::look);
    connect(watcher_, &QFileSystemWatcher::directoryChanged, this, &FileWatch::look);
    auto* poll = new QTimer(this);
    connect(poll, &QTimer::timeout, this, &FileWatch::look);
    poll->start(poll_milliseconds);
}

void FileWatch::watch(const std::vector<fs::path>& files) {
    std::map<fs::path, Seen> watched;
    for (const fs::path& file : files) {
        std::error_code ignored;
        const fs::path path = fs::absolute(file, ignored);
        if (path.empty()) continue;
        // A change that has not been told of yet must not get lost.
        const auto known = files_.find(path);
        const FileStamp now = stamp_of(path);
        watched[path] = known != files_.end() ? known->second : Seen{now, now};
    }
    files_ = std::move(watched);
    look();
}

bool FileWatch::look() {
    bool has_moved = false;
    QStringList wanted;
    QStringList stale;
    for (const auto& [path, seen] : files_) wanted << text_of(folder_of(path));
    for (auto& [path, seen] : files_) {
        const FileStamp now = stamp_of(path);
        if (now.exists) wanted << text_of(path);
        if (now == seen.last) continue;
        // The watch may be on a file that has been renamed away.
        stale << text_of(path);
        seen.last = now;
        has_moved = true;
    }
    wanted.removeDuplicates();
    for (const QString& path : watcher_->files() + watcher_->directories()) {
        if (stale.contains(path) || !wanted.removeOne(path)) watcher_->removePath(path);
    }
    if (!wanted.isEmpty()) watcher_->addPaths(wanted);
    if (has_moved) rest_->start();
    return has_moved;
}

void FileWatch::come_to_rest() {
    if (look()) return;
    bool has_changed = false;
    for (auto& [path, seen] : files_) has_changed |= std::exchange(seen.told, seen.last) != seen.last;
    if (has_changed) Q_EMIT changed();
}

}  // namespace rparticle
