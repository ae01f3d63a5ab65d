#include "app/viewer_window.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDir>
#include <QDockWidget>
#include <QDropEvent>
#include <QFileDialog>
#include <QInputDialog>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <algorithm>

#include "app/effect_list.h"
#include "app/viewer_link.h"
#include "controls/theme.h"
#include "document/files.h"
#include "timeline/parameter_panel.h"
#include "timeline/timeline.h"

namespace rparticle {
namespace {

namespace fs = std::filesystem;

constexpr size_t most_file_bytes = (size_t{2} << 30) - 1;
constexpr int message_ms = 8000;
constexpr const char* program_title = "rparticle viewer";

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

std::optional<fs::path> dropped_path(const QMimeData& data) {
    for (const QUrl& url : data.urls()) {
        fs::path path = path_of(url.toLocalFile());
        if (is_effect_file(path) || is_folder(path)) return path;
    }
    return std::nullopt;
}

QStringList lines_of(const BuildReport& report, Severity severity) {
    QStringList lines;
    for (const Diagnostic& diagnostic : report.diagnostics) {
        if (diagnostic.severity != severity) continue;
        QString place = text_of(fs::path(diagnostic.file).filename());
        if (const auto [line, column] = diagnostic.location; line > 0) place += QString(":%1:%2").arg(line).arg(column);
        lines.push_back(place + ": " + QString::fromStdString(diagnostic.message));
    }
    return lines;
}

}  // namespace

ViewerWindow::ViewerWindow(std::vector<fs::path> fragment_folders)
    : preview_(std::move(fragment_folders)),
      viewport_(new Viewport(preview_)),
      list_(new EffectList),
      pages_(new QStackedWidget),
      status_(new QLabel),
      timeline_(new Timeline(preview_, nullptr)) {
    setWindowTitle(program_title);
    setAcceptDrops(true);
    add_start_page();
    pages_->addWidget(viewport_);
    setCentralWidget(pages_);
    status_->setTextFormat(Qt::PlainText);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    status_->setIndent(6);
    statusBar()->addWidget(status_, 1);
    statusBar()->setSizeGripEnabled(false);

    list_dock_ = add_dock("Effects", list_, Qt::LeftDockWidgetArea);
    QDockWidget* parameters = add_dock("Parameters", new ParameterPanel(preview_, nullptr), Qt::LeftDockWidgetArea);
    add_dock("Timeline", timeline_, Qt::BottomDockWidgetArea);
    resizeDocks({list_dock_, parameters}, {270, 270}, Qt::Horizontal);

    add_file_menu();
    add_view_menu();
    menuBar()->addMenu("&Play")->addActions(timeline_->transport_actions());
    add_link_menu();
    add_help_menu();

    connect(list_, &EffectList::chosen, this, &ViewerWindow::play);
    connect(&watch_, &FileWatch::changed, this, &ViewerWindow::reload);
    connect(&preview_, &Preview::built, this, &ViewerWindow::take_report);

    first_layout_ = saveState();
    const QSettings settings;
    if (!restoreGeometry(settings.value("viewer/geometry").toByteArray())) theme::size_window(*this, {1200, 720});
    restoreState(settings.value("viewer/docks").toByteArray());
    list_dock_->hide();
}

ViewerWindow::~ViewerWindow() {
    // They refer to the preview, which ends before a widget's children do.
    link_.reset();
    delete pages_;
    qDeleteAll(findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly));
}

void ViewerWindow::add_start_page() {
    auto* file = new QPushButton(theme::icon("open"), "Open an effect…");
    auto* folder = new QPushButton(theme::icon("folder"), "Browse a folder…");
    connect(file, &QPushButton::clicked, this, &ViewerWindow::ask_for_file);
    connect(folder, &QPushButton::clicked, this, &ViewerWindow::ask_for_folder);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(file);
    buttons->addWidget(folder);
    buttons->addStretch();
    auto* hint = new QLabel("Or drop a .rparticle or .rpfx file, or a folder, here.");
    hint->setStyleSheet("color: " + theme::faint_text.name());

    auto* page = new QWidget;
    page->setBackgroundRole(QPalette::Base);
    page->setAutoFillBackground(true);
    auto* column = new QVBoxLayout(page);
    column->setSpacing(12);
    column->addStretch();
    column->addLayout(buttons);
    column->addWidget(hint, 0, Qt::AlignHCenter);
    column->addStretch();
    pages_->addWidget(page);
}

QDockWidget* ViewerWindow::add_dock(const QString& title, QWidget* content, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(title.toLower());
    dock->setWidget(content);
    addDockWidget(area, dock);
    return dock;
}

void ViewerWindow::add_file_menu() {
    QMenu* menu = menuBar()->addMenu("&File");
    menu->addAction(theme::icon("open"), "&Open…", QKeySequence::Open, this, &ViewerWindow::ask_for_file);
    menu->addAction(theme::icon("folder"), "&Browse a folder…", QKeySequence("Ctrl+Shift+O"), this,
                    &ViewerWindow::ask_for_folder);
    menu->addAction("&Reload", this, &ViewerWindow::reload)->setShortcuts({QKeySequence("F5"), QKeySequence("Ctrl+R")});
    menu->addSeparator();
    menu->addAction("&Next effect", Qt::Key_PageDown, this, [this] { list_->step(1); });
    menu->addAction("&Previous effect", Qt::Key_PageUp, this, [this] { list_->step(-1); });
    menu->addAction("&Find an effect", QKeySequence::Find, this, [this] {
        list_dock_->show();
        list_dock_->raise();
        list_->focus_filter();
    });
    menu->addSeparator();
    menu->addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);
}

void ViewerWindow::add_view_menu() {
    QMenu* menu = menuBar()->addMenu("&View");
    for (QAction* action : viewport_->view_actions()) {
        action->setShortcutContext(Qt::WindowShortcut);
        menu->addAction(action);
    }
    menu->addSeparator();
    for (const QDockWidget* dock : findChildren<QDockWidget*>()) menu->addAction(dock->toggleViewAction());
    menu->addAction("Reset the &layout", this, [this] { restoreState(first_layout_); });
    menu->addAction("F&ull screen", Qt::Key_F11, this,
                    [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
}

void ViewerWindow::add_link_menu() {
    link_menu_ = menuBar()->addMenu("&Link");
    link_menu_->addAction(theme::icon("link"), "&Listen for editors and viewers…", this,
                          [this] { ask_for_link(false); });
    link_menu_->addAction("&Join another viewer's scene…", this, [this] { ask_for_link(true); });
}

void ViewerWindow::ask_for_link(bool joins) {
    const QString title = joins ? "Join a scene" : "Listen";
    const QString text = QInputDialog::getText(
        this, title, joins ? "The address of a viewer that listens:" : "The address to listen on:", QLineEdit::Normal,
        QString::fromStdString(link::Address().text()));
    if (text.isEmpty()) return;
    try {
        const link::Address address = link::Address::parse(text.trimmed().toStdString());
        joins ? go_on_link(std::nullopt, address) : go_on_link(address, std::nullopt);
    } catch (const std::exception& error) {
        QMessageBox box(QMessageBox::Warning, title, error.what(), QMessageBox::Ok, this);
        box.setTextFormat(Qt::PlainText);
        box.exec();
    }
}

void ViewerWindow::go_on_link(const std::optional<link::Address>& listening,
                              const std::optional<link::Address>& joined) {
    link_ = std::make_unique<ViewerLink>(preview_, *viewport_, listening, joined);
    for (QAction* action : link_menu_->actions()) action->setEnabled(false);
    pages_->setCurrentWidget(viewport_);
    auto* state = new QLabel;
    state->setContentsMargins(6, 0, 6, 0);
    statusBar()->addPermanentWidget(state);
    const QString place = "listening on " + QString::fromStdString(link_->address().text());
    const auto say = [this, state, place](const QString& sentence) {
        state->setText(link_->viewers() > 1 ? QString("%1 viewers, ").arg(link_->viewers()) + place : place);
        if (sentence != place) statusBar()->showMessage(sentence, message_ms);
        Q_EMIT said(sentence);
    };
    connect(link_.get(), &ViewerLink::said, this, say);
    connect(link_.get(), &ViewerLink::pushed, this, &ViewerWindow::show_pushed);
    say(place);
}

void ViewerWindow::show_pushed(const std::string& effect, const std::string& asset) {
    if (effect != preview_.settings().label) {
        play({});
        set_label(effect);
        setWindowTitle(QString::fromStdString(effect) + " – " + program_title);
    }
    read_problem_.clear();
    preview_.show(asset, file_);
}

void ViewerWindow::set_label(const std::string& label) {
    PreviewSettings settings = preview_.settings();
    settings.label = label;
    preview_.set_settings(settings);
}

void ViewerWindow::show_only(Slice slice) {
    is_bare_ = true;
    PreviewSettings settings = preview_.settings();
    settings.slice = slice;
    preview_.set_settings(settings);
    viewport_->make_bare();
    pages_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    // A hidden menu's keys do not work.
    for (const QAction* menu : menuBar()->actions()) addActions(menu->menu()->actions());
    for (QWidget* part : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (part != pages_) part->hide();
    }
}

void ViewerWindow::add_help_menu() {
    QMenu* menu = menuBar()->addMenu("&Help");
    menu->addAction("&Moving the camera", QKeySequence::HelpContents, this, [this] {
        QMessageBox::information(this, "Moving the camera",
                                 "Orbit: drag\nPan: Shift+drag, or the middle button\n"
                                 "Zoom: the wheel, or Alt and the right button\nFrame the effect: F\n"
                                 "Front, side and top: 1, 3 and 7, or click the compass\nOrthographic: 5");
    });
    menu->addAction("&About", this, [this] {
        QMessageBox::about(this, program_title,
                           QString("%1 %2\n\nPlays real-time visual effects, and reloads them as their files change.")
                               .arg(program_title, QApplication::applicationVersion()));
    });
}

void ViewerWindow::ask_for_file() {
    const QString name = QFileDialog::getOpenFileName(
        this, "Open an effect", QSettings().value("viewer/folder").toString(), "Effects (*.rparticle *.rpfx)");
    if (!name.isEmpty()) open(path_of(name));
}

void ViewerWindow::ask_for_folder() {
    const QString name =
        QFileDialog::getExistingDirectory(this, "Browse a folder", QSettings().value("viewer/folder").toString());
    if (!name.isEmpty()) open(path_of(name));
}

void ViewerWindow::open(const fs::path& path) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(path, ignored);
    const bool browses = is_folder(whole);
    QSettings().setValue("viewer/folder", text_of(browses ? whole : whole.parent_path()));
    pages_->setCurrentWidget(viewport_);
    viewport_->setFocus();
    if (browses) {
        list_->browse(whole);
        list_dock_->setVisible(!is_bare_);
        play({});
    } else {
        list_->mark(whole);
        play(whole);
    }
}

void ViewerWindow::play(const fs::path& file) {
    file_ = file;
    setWindowTitle(file.empty() ? program_title : text_of(file.filename()) + " – " + program_title);
    status_->clear();
    viewport_->set_error({});
    preview_.clear();
    set_label(file.stem().string());
    preview_.set_playing(true);
    viewport_->frame_next_effect();
    watched_ = file.empty() ? std::vector<fs::path>() : std::vector{file};
    watch_.watch(watched_);
    reload();
}

void ViewerWindow::reload() {
    if (file_.empty()) return;
    read_at_ = fs::file_time_type::clock::now();
    std::string problem;
    std::optional<std::string> bytes = read_file(file_, most_file_bytes, problem);
    read_problem_ = bytes ? QString() : text_of(file_.filename()) + ": " + QString::fromStdString(problem);
    if (bytes) {
        preview_.show(std::move(*bytes), file_);
    } else {
        viewport_->set_error(read_problem_);
    }
}

void ViewerWindow::take_report(const BuildReport& report) {
    if (report.file != file_) return;
    // A file that was not yet watched may have been written since the build read it.
    const bool is_stale = std::ranges::any_of(report.inputs, [&](const fs::path& input) {
        std::error_code ignored;
        return std::ranges::count(watched_, input) == 0 && fs::last_write_time(input, ignored) >= read_at_;
    });
    // An asset reads no other files, and one that was pushed leaves those of the open effect watched.
    if (file_.empty() || (report.succeeded && !report.build)) {
        viewport_->set_error(read_problem_);
        status_->setText(QDir::toNativeSeparators(text_of(file_)));
        return;
    }
    watched_ = report.inputs;
    watched_.push_back(file_);
    watch_.watch(watched_);
    viewport_->set_error(read_problem_.isEmpty() ? lines_of(report, Severity::Error).join('\n') : read_problem_);

    const QStringList warnings = lines_of(report, Severity::Warning);
    QString status = QDir::toNativeSeparators(text_of(file_));
    if (!warnings.isEmpty()) status = "Warning: " + warnings[0];
    if (warnings.size() > 1) status = QString("%1 warnings. ").arg(warnings.size()) + warnings[0];
    status_->setText(status);
    if (is_stale) reload();
}

void ViewerWindow::closeEvent(QCloseEvent* event) {
    if (QSettings settings; !is_bare_) {
        settings.setValue("viewer/geometry", saveGeometry());
        settings.setValue("viewer/docks", saveState());
    }
    QMainWindow::closeEvent(event);
}

void ViewerWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!dropped_path(*event->mimeData())) return;
    // A move would have the file manager delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void ViewerWindow::dropEvent(QDropEvent* event) {
    const std::optional<fs::path> path = dropped_path(*event->mimeData());
    if (!path) return;
    event->setDropAction(Qt::CopyAction);
    event->accept();
    open(*path);
}

}  // namespace rparticle
