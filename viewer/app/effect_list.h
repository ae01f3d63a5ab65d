#pragma once

#include <QFileSystemWatcher>
#include <QThreadPool>
#include <QTimer>
#include <QWidget>
#include <atomic>
#include <filesystem>

class QLabel;
class QLineEdit;
class QListWidget;

namespace rparticle {

/// By its extension, in any letter case.
bool is_effect_file(const std::filesystem::path& path);
QString text_of(const std::filesystem::path& path);
std::filesystem::path path_of(const QString& text);

/// The effects in a folder at any depth, with a filter. It keeps up with the disk.
class EffectList : public QWidget {
    Q_OBJECT

public:
    explicit EffectList(QWidget* parent = nullptr);
    ~EffectList() override;

    /// Its first effect is chosen, once there is one.
    void browse(const std::filesystem::path& folder);
    /// Marks that file if it is in the list, without choosing it.
    void mark(const std::filesystem::path& file);
    /// Chooses the next or an earlier one that the filter lets through.
    void step(int direction);
    void focus_filter();

    [[nodiscard]] QSize sizeHint() const override { return {220, 300}; }

Q_SIGNALS:
    void chosen(const std::filesystem::path& file);

private:
    struct Contents {
        QStringList effects;
        QStringList folders;
        bool is_cut_short = false;
    };

    static Contents search(const std::filesystem::path& folder, const std::function<bool()>& is_abandoned);
    void start_search();
    void take(const Contents& contents);
    void fill();

    QLineEdit* filter_;
    QListWidget* list_;
    QLabel* count_;
    QFileSystemWatcher watcher_;
    QTimer pause_;
    std::filesystem::path folder_;
    std::filesystem::path marked_;
    Contents contents_;
    /// A search gives up when a later one has started.
    std::atomic<uint64_t> searches_ = 0;
    QThreadPool searcher_;
};

}  // namespace rparticle
