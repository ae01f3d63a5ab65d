// Copies of unsaved work, which outlive a crash.
#pragma once

#include <QDateTime>
#include <QLockFile>
#include <filesystem>

namespace rparticle::editor {

struct UnsavedWork {
    /// Where it is kept.
    QString copy;
    QDateTime time;
    /// The effect's own file, which an untitled one does not have yet.
    std::filesystem::path file;
    bool is_untitled = false;
    std::string bytes;
    /// The fingerprint of what the file held when the work began. Empty if that is what it holds now.
    QString basis;
};

/// Where a save keeps the images that it paints over, for Undo and for recovery.
std::filesystem::path attic_folder();

QString fingerprint(const std::string& bytes);
/// A sentence about whose it is, and from when.
QString describe(const UnsavedWork& work);

/// One editor's copy. While that editor runs, no other offers it.
class RecoveryCopy {
public:
    RecoveryCopy();

    /// On failure, `problem` gets the reason.
    bool write(const UnsavedWork& work, std::string& problem);
    void remove();

private:
    QString copy_;
    QLockFile lock_;
};

/// What editors that are no longer running have left, the newest first.
std::vector<UnsavedWork> find_unsaved_work();
void discard(const UnsavedWork& work);

}  // namespace rparticle::editor
