#include "app/workbench.h"

#include <QApplication>
#include <QDockWidget>
#include <QHideEvent>
#include <QSettings>
#include <QToolBar>
#include <algorithm>

#include "app/panels.h"
#include "handles/handles.h"
#include "handles/terrain_brush.h"
#include "inspector/inspector.h"
#include "inspector/widgets.h"
#include "link/link_panel.h"
#include "schedule/schedule.h"
#include "script/script_panel.h"
#include "timeline/parameter_panel.h"
#include "timeline/timeline.h"
#include "viewport/viewport.h"

namespace rparticle::editor {

Workbench::Workbench(Session& session, Preview& preview)
    : session_(session),
      preview_(preview),
      graph_(new GraphView(session)),
      commands_(new GraphCommands(session, *graph_)),
      viewport_(new Viewport(preview)),
      timeline_(new Timeline(preview)),
      code_(new CodePanel(session)),
      handles_(std::make_unique<Handles>(session, *viewport_)),
      brush_(std::make_unique<TerrainBrush>(session, preview, *viewport_)),
      schedule_(std::make_unique<Schedule>(session, *timeline_)) {
    setWindowFlags(Qt::Widget);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    add_panel("Graph", make_graph_panel());
    add_panel("Script", make_script_panel(session, preview));
    add_panel("Viewport", viewport_);
    add_panel("Inspector", new Inspector(session));
    add_panel("Parameters", new ParameterPanel(preview));
    add_panel("Link", new LinkPanel(session, preview, *viewport_));
    add_panel("Timeline", timeline_);
    add_panel("Problems", new ProblemsPanel(session));
    add_panel("Code", code_);
    arrange_panels();
    viewport_->follow_edits();
    graph_->installEventFilter(this);
    viewport_->picture().installEventFilter(this);
    viewport_->picture().addActions(commands_->selection_actions());

    connect(&session, &Session::changed, this, &Workbench::show_effect);
    connect(&session, &Session::problems_changed, this, &Workbench::show_problems);
    connect(&session, &Session::opened, this, [this] {
        preview_.clear();
        viewport_->frame_next_effect();
        code_->show_build(nullptr);
        shown_ = {};
        show_effect();
        preview_.set_playing(true);
    });
    connect(&preview, &Preview::built, this, &Workbench::take_report);
    connect(&inputs_, &FileWatch::changed, this, [this] {
        shown_ = {};
        session_.refresh_catalog();
    });
}

Workbench::~Workbench() = default;

QWidget* Workbench::make_graph_panel() {
    auto* panel = new QWidget;
    auto* tools = new QToolBar;
    tools->setIconSize({16, 16});
    for (QAction* action : commands_->graph_actions())
        action == nullptr ? static_cast<void>(tools->addSeparator()) : tools->addAction(action);
    static_cast<QToolButton*>(tools->widgetForAction(commands_->graph_actions().front()))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QVBoxLayout* column = column_in(*panel);
    column->setSpacing(0);
    column->addWidget(tools);
    column->addWidget(graph_, 1);
    return panel;
}

QDockWidget* Workbench::add_panel(const QString& name, QWidget* content) {
    auto* panel = panels_[name] = new QDockWidget(name, this);
    panel->setObjectName(name);
    panel->setWidget(content);
    addDockWidget(Qt::LeftDockWidgetArea, panel);
    panel_switches_ << panel->toggleViewAction();
    return panel;
}

void Workbench::arrange_panels() {
    const auto panel = [this](const char* name) { return panels_.at(name); };
    for (const auto& [name, dock] : panels_) {
        dock->setFloating(false);
        removeDockWidget(dock);
    }
    addDockWidget(Qt::LeftDockWidgetArea, panel("Graph"));
    splitDockWidget(panel("Graph"), panel("Viewport"), Qt::Horizontal);
    splitDockWidget(panel("Viewport"), panel("Inspector"), Qt::Horizontal);
    splitDockWidget(panel("Graph"), panel("Problems"), Qt::Vertical);
    splitDockWidget(panel("Viewport"), panel("Timeline"), Qt::Vertical);
    for (const char* name : {"Parameters", "Link"}) tabifyDockWidget(panel("Inspector"), panel(name));
    for (const char* name : {"Script", "Code"}) tabifyDockWidget(panel("Graph"), panel(name));
    for (const auto& [name, dock] : panels_) dock->show();
    for (const char* name : {"Graph", "Inspector"}) panel(name)->raise();
}

void Workbench::reset_layout() {
    const auto panel = [this](const char* name) { return panels_.at(name); };
    arrange_panels();
    const int side = std::clamp(width() / 4, 330, 400);
    resizeDocks({panel("Graph"), panel("Viewport"), panel("Inspector")},
                {(width() - side) / 2, (width() - side) / 2, side}, Qt::Horizontal);
    resizeDocks({panel("Graph"), panel("Problems")}, {height() - 80, 80}, Qt::Vertical);
    resizeDocks({panel("Viewport"), panel("Timeline")}, {height() - 150, 150}, Qt::Vertical);
}

void Workbench::restore_layout() {
    if (!restoreState(QSettings().value("editor/panels").toByteArray())) reset_layout();
}

void Workbench::save_layout() const {
    QSettings().setValue("editor/panels", put_away_.empty() ? saveState() : layout_when_shown_);
}

void Workbench::hideEvent(QHideEvent* event) {
    if (event->spontaneous()) return;
    layout_when_shown_ = saveState();
    for (const auto& [name, dock] : panels_) {
        if (dock->isFloating() && dock->isVisible()) put_away_.emplace_back(dock)->hide();
    }
}

void Workbench::showEvent(QShowEvent* /*event*/) {
    for (QDockWidget* dock : std::exchange(put_away_, {})) dock->show();
}

/// Keys go to the graph or the viewport once the pointer is over it, unless text is being typed.
bool Workbench::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::Enter || QApplication::activePopupWidget() != nullptr) return false;
    const QWidget* focus = QApplication::focusWidget();
    if (focus == nullptr || !(focus->inherits("QLineEdit") || focus->inherits("QPlainTextEdit")))
        static_cast<QWidget*>(watched)->setFocus();
    return false;
}

void Workbench::show_effect() {
    std::pair wanted(session_.preview_text(), session_.file());
    if (wanted == shown_) return;
    shown_ = std::move(wanted);
    preview_.show(shown_.first, shown_.second);
}

void Workbench::take_report(const BuildReport& report) {
    if (report.file != session_.file()) return;
    inputs_.watch(report.inputs);
    if (report.build) code_->show_build(report.build);
    session_.set_problems(report.bytes, report.diagnostics);
}

void Workbench::show_problems() {
    const std::vector<Problem>& problems = session_.problems();
    const auto error = std::ranges::find(problems, Severity::Error,
                                         [](const Problem& problem) { return problem.diagnostic.severity; });
    viewport_->set_error(error == problems.end() ? QString() : qt(as_label(error->diagnostic.message)));
    panels_.at("Problems")
        ->setWindowTitle(problems.empty() ? "Problems" : QString("Problems (%1)").arg(problems.size()));
}

}  // namespace rparticle::editor
