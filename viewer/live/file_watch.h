#pragma once

#include <QObject>
#include <filesystem>
#include <map>
#include <vector>

#include "document/file_stamp.h"

class QFileSystemWatcher;
class QTimer;

namespace rparticle {

/// Notices when any of some files is written, replaced, made or removed, once that has come to rest.
class FileWatch : public QObject {
    Q_OBJECT

public:
    explicit FileWatch(QObject* parent = nullptr);

    /// In place of those that it watched before. They need not exist.
    void watch(const std::vector<std::filesystem::path>& files);

Q_SIGNALS:
    void changed();

private:
    struct Seen {
        FileStamp told;
        FileStamp last;
    };

    /// Renews the watches, and says whether any file differs from the last look.
    bool look();
    void come_to_rest();

    std::map<std::filesystem::path, Seen> files_;
    QFileSystemWatcher* watcher_;
    QTimer* rest_;
};

}  // namespace rparticle
