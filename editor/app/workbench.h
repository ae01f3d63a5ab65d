#pragma once

#include <QMainWindow>

#include "graph/graph_commands.h"
#include "live/file_watch.h"
#include "live/preview.h"

namespace rparticle {
class Timeline;
class Viewport;
}  // namespace rparticle

namespace rparticle::editor {

class CodePanel;
class Handles;
class Schedule;
class TerrainBrush;

/// The panels round one session, and the preview that follows its edits.
class Workbench : public QMainWindow {
public:
    Workbench(Session& session, Preview& preview);
    ~Workbench() override;

    [[nodiscard]] GraphView& graph() const { return *graph_; }
    [[nodiscard]] const GraphCommands& commands() const { return *commands_; }
    [[nodiscard]] Viewport& viewport() const { return *viewport_; }
    [[nodiscard]] Timeline& timeline() const { return *timeline_; }
    [[nodiscard]] const QList<QAction*>& panel_switches() const { return panel_switches_; }

    /// Once it has a size: as the user left it, or else as it starts out.
    void restore_layout();
    void reset_layout();
    void save_layout() const;

private:
    void hideEvent(QHideEvent* event) override;
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

    QDockWidget* add_panel(const QString& name, QWidget* content);
    QWidget* make_graph_panel();
    void arrange_panels();
    void show_effect();
    void take_report(const BuildReport& report);
    void show_problems();

    Session& session_;
    Preview& preview_;
    FileWatch inputs_;
    /// What the preview was last given.
    std::pair<std::string, std::filesystem::path> shown_;
    GraphView* graph_;
    GraphCommands* commands_;
    Viewport* viewport_;
    Timeline* timeline_;
    CodePanel* code_;
    std::unique_ptr<Handles> handles_;
    std::unique_ptr<TerrainBrush> brush_;
    std::unique_ptr<Schedule> schedule_;
    std::map<QString, QDockWidget*> panels_;
    QList<QAction*> panel_switches_;
    /// Floating panels that are hidden with the workbench, and the layout that they are a part of.
    std::vector<QDockWidget*> put_away_;
    QByteArray layout_when_shown_;
};

}  // namespace rparticle::editor
