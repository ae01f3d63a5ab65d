#pragma once

#include <QMainWindow>

#include "live/file_watch.h"
#include "viewport/viewport.h"
#include "wire/address.h"

class QStackedWidget;

namespace rparticle {

class EffectList;
class Timeline;
class ViewerLink;

/// Plays one effect, or any of a folder's, and follows its files as they change.
class ViewerWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit ViewerWindow(std::vector<std::filesystem::path> fragment_folders = {});
    ~ViewerWindow() override;

    /// An effect or a folder.
    void open(const std::filesystem::path& path);

    /// As ViewerLink does, which may throw. It stays on the link until it closes.
    void go_on_link(const std::optional<link::Address>& listening, const std::optional<link::Address>& joined);
    /// Leaves only the picture, which is that slice of the camera's view.
    void show_only(Slice slice);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] Preview& preview() { return preview_; }
    [[nodiscard]] Viewport& viewport() { return *viewport_; }

Q_SIGNALS:
    /// Of the link.
    void said(const QString& sentence);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void add_start_page();
    QDockWidget* add_dock(const QString& title, QWidget* content, Qt::DockWidgetArea area);
    void add_file_menu();
    void add_view_menu();
    void add_link_menu();
    void add_help_menu();
    void ask_for_link(bool joins);
    void show_pushed(const std::string& effect, const std::string& asset);
    void set_label(const std::string& label);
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
    Timeline* timeline_;
    QMenu* link_menu_ = nullptr;
    std::unique_ptr<ViewerLink> link_;
    bool is_bare_ = false;
};

}  // namespace rparticle
