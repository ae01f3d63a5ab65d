#pragma once

#include "app/effect_file.h"
#include "app/workbench.h"

class QLabel;
class QStackedWidget;
class QToolBar;

namespace rparticle::editor {

class StartPage;

/// The editor: its menus, its start page, and the workbench once an effect is open.
class Window : public QMainWindow {
public:
    explicit Window(const std::vector<std::filesystem::path>& fragment_folders = {});
    ~Window() override;

    /// These first ask about unsaved work. An empty path asks for a file, or makes an empty effect.
    void open(std::filesystem::path file);
    void start_from(const std::filesystem::path& template_file);

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] Preview& preview() { return preview_; }
    [[nodiscard]] Workbench& workbench() const { return *workbench_; }

private:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    void make_file_menu();
    void make_other_menus();
    void make_conflict_bar();
    /// Ends what is being typed, so that it counts.
    void finish_typing();
    bool may_close();
    void mention_unsaved_work();
    void show_page(bool is_start);
    void show_state();

    Session session_;
    EffectFile file_{session_};
    Preview preview_;
    bool has_effect_ = false;
    QStackedWidget* pages_;
    StartPage* start_;
    Workbench* workbench_;
    QToolBar* conflict_bar_ = nullptr;
    QAction* undo_ = nullptr;
    QAction* redo_ = nullptr;
    /// Those that make no sense on the start page.
    QList<QAction*> needing_effect_;
};

}  // namespace rparticle::editor
