#pragma once

#include <QObject>
#include <filesystem>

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
};

}  // namespace rparticle
