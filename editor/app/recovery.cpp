#include "app/recovery.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "document/files.h"
#include "session/look.h"

namespace rparticle::editor {
namespace {

/// A copy is a line of JSON that says where it is from, and then the effect as it is.
constexpr const char* extension = ".unsaved";

QDir recovery_folder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

}  // namespace

RecoveryCopy::RecoveryCopy()
    : copy_(recovery_folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + extension)),
      lock_(copy_ + ".lock") {
    lock_.setStaleLockTime(0);
}

bool RecoveryCopy::write(const UnsavedWork& work, std::string& problem) {
    recovery_folder().mkpath(".");
    if (!lock_.isLocked()) lock_.tryLock();
    const std::string file = write_json_part(Json::string(qt_path(work.file).toStdString()), "", 0);
    return write_file(std_path(copy_), "[" + file + (work.is_untitled ? ", true]\n" : ", false]\n") + work.bytes,
                      problem);
}

void RecoveryCopy::remove() {
    QFile::remove(copy_);
}

std::vector<UnsavedWork> find_unsaved_work() {
    std::vector<UnsavedWork> found;
    for (const QFileInfo& copy : recovery_folder().entryInfoList({QString('*') + extension}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        // However old a lock is, it holds while its owner runs.
        lock.setStaleLockTime(0);
        if (!lock.tryLock()) continue;
        std::string problem;
        const std::string bytes = read_file(std_path(copy.filePath()), 2 * max_document_bytes, problem).value_or("");
        const size_t end = bytes.find('\n');
        Diagnostics ignored;
        const Json origin = read_json(bytes.substr(0, end), "", ignored).value_or(Json());
        if (origin.items.size() == 2 && end != std::string::npos)
            found.push_back({copy.filePath(), copy.lastModified(), std_path(qt(origin.items[0].text)),
                             origin.items[1].number != 0, bytes.substr(end + 1)});
    }
    return found;
}

void discard(const UnsavedWork& work) {
    if (!work.copy.isEmpty()) QFile::remove(work.copy);
}

}  // namespace rparticle::editor
