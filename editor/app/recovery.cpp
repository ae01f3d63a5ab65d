#include "app/recovery.h"

#include <fmt/core.h>

#include <QCryptographicHash>
#include <QDir>
#include <QLocale>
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

std::filesystem::path attic_folder() {
    return std_path(recovery_folder().absoluteFilePath("images"));
}

QString fingerprint(const std::string& bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex();
}

QString describe(const UnsavedWork& work) {
    return qt_path(work.file.stem()) + " has unsaved work from " + QLocale().toString(work.time, QLocale::ShortFormat) +
           ".";
}

RecoveryCopy::RecoveryCopy()
    : copy_(recovery_folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + extension)),
      lock_(copy_ + ".lock") {
    lock_.setStaleLockTime(0);
}

bool RecoveryCopy::write(const UnsavedWork& work, std::string& problem) {
    recovery_folder().mkpath(".");
    if (!lock_.isLocked()) lock_.tryLock();
    const std::string file = write_json_part(Json::string(qt_path(work.file).toStdString()), "", 0);
    const std::string origin = fmt::format(R"([{}, {}, "{}"])", file, work.is_untitled, work.basis.toStdString());
    return write_file(std_path(copy_), origin + '\n' + work.bytes, problem);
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
        if (origin.items.size() == 3 && end != std::string::npos)
            found.push_back({copy.filePath(), copy.lastModified(), std_path(qt(origin.items[0].text)),
                             origin.items[1].number != 0, bytes.substr(end + 1), qt(origin.items[2].text)});
    }
    return found;
}

void discard(const UnsavedWork& work) {
    if (!work.copy.isEmpty()) QFile::remove(work.copy);
}

}  // namespace rparticle::editor
