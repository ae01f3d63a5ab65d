#pragma once

#include <QMainWindow>

#include "live/file_watch.h"
#include "viewport/viewport.h"

class QStackedWidget;

namespace rparticle {

class EffectList;

/// Plays one effect, or any of a folder's, and follows its files as they change.
class ViewerWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit ViewerWindow(std::vector<std::filesystem::path> fragment_folders = {});
    ~ViewerWindow() override;

    /// An effect or a folder.
    void open(const std::filesystem::path& path);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] Preview& preview() { return preview_; }
    [[nodiscard]] Viewport& viewport() { return *viewport_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void add_start_page();
    QDockWidget* add_dock(const QString& title, QWidget* content, Qt::DockWidgetArea area);
    void add_file_menu();
    void add_view_menu();
    void add_help_menu();
    void ask_for_file();
    void ask_for_folder();

    /// An empty path leaves it with none.
    void play(const std::filesystem::path& file);
    void reload();
    void take_report(const BuildReport& report);

    Preview preview_;
    FileWatch watch_;
    std::filesystem::path file_;
    std::vector<std::filesystem::path> watched_;
    std::filesystem::file_time_type read_at_;
    /// Why the file could not be read, the last time.
    QString read_problem_;
    Viewport* viewport_;
    EffectList* list_;
    QStackedWidget* pages_;
    QLabel* status_;
    QDockWidget* list_dock_;
    QByteArray first_layout_;
};

}  // namespace rparticle
