#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QListWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QPushButton>
#include <QScrollBar>
#include <QTextDocument>
#include <QToolBar>

#include "bench.h"

namespace rparticle::test {
namespace {

using Theme = Bench;

TEST_F(Theme, EveryIconIsItsOwnPictureInItsColorAtAnySize) {
    QList<QImage> seen;
    for (const QString& name : theme::icon_names()) {
        const QImage image = theme::icon(name, Qt::red).pixmap(QSize(16, 16), 2).toImage();
        ASSERT_EQ(image.size(), QSize(32, 32)) << name.toStdString();
        int solid = 0;
        for (int i = 0; i < 32 * 32; ++i) solid += image.pixel(i % 32, i / 32) == 0xffff0000 ? 1 : 0;
        EXPECT_GT(solid, 12) << name.toStdString();
        EXPECT_FALSE(seen.contains(image)) << name.toStdString();
        seen.push_back(image);
    }
    EXPECT_GT(seen.size(), 60);
    EXPECT_TRUE(theme::icon("no such icon").isNull());
}

TEST_F(Theme, AWindowLeavesRoomForItsFrameOrIsMaximised) {
    theme::size_window(window, {1800, 1000});
    EXPECT_EQ(window.size(), QSize(1800, 1000));
    EXPECT_FALSE(window.isMaximized());
    theme::size_window(window, {1800, 1080});
    EXPECT_LT(window.height(), 1050);
    EXPECT_TRUE(window.isMaximized());
}

TEST_F(Theme, APlainTipIsNotReadAsMarkup) {
    QTextDocument document;
    document.setHtml(theme::plain_tip("<b>a &amp; b</b>\nc"));
    EXPECT_EQ(document.toPlainText(), "<b>a &amp; b</b>\nc");
}

TEST_F(Theme, StockWidgetsStillWork) {
    QMainWindow main;
    QMenu* menu = main.menuBar()->addMenu("&File");
    menu->addAction(theme::icon("open"), "&Open", QKeySequence::Open);
    menu->addAction(theme::icon("save"), "&Save")->setEnabled(false);
    menu->addSeparator();
    menu->addMenu("Recent");
    QAction* grid = menu->addAction("Grid");
    grid->setCheckable(true);
    grid->setChecked(true);
    QToolBar* tools = main.addToolBar("Tools");
    tools->addAction(theme::icon("undo"), "Undo")->setEnabled(false);
    tools->addSeparator();
    tools->addAction(grid);

    auto* list = new QListWidget;
    list->setViewMode(QListView::IconMode);
    list->setIconSize({32, 32});
    list->setGridSize({84, 56});
    for (const QString& name : theme::icon_names()) new QListWidgetItem(theme::icon(name), name, list);
    for (const QString& name : theme::icon_names()) new QListWidgetItem(name, list);
    main.setCentralWidget(list);

    auto* form = new QWidget;
    auto* rows = new QVBoxLayout(form);
    auto* combo = new QComboBox;
    combo->addItems({"Additive", "Translucent"});
    auto* box = new QCheckBox("Enabled");
    for (QWidget* each : QList<QWidget*>{combo, box, new QLineEdit("Sparks"), new QPushButton("Export")})
        rows->addWidget(each);
    rows->addStretch();
    auto* problems = new QDockWidget("Problems");
    auto* inspector = new QDockWidget("Inspector");
    inspector->setWidget(form);
    main.addDockWidget(Qt::RightDockWidgetArea, problems);
    main.tabifyDockWidget(problems, inspector);
    show_window(main, {1060, 500});
    inspector->raise();
    settle();

    click(box->mapToGlobal(QPoint(7, box->height() / 2)));
    EXPECT_TRUE(box->isChecked());
    click(middle_of(*combo), 5);
    EXPECT_EQ(combo->currentIndex(), 0) << "the wheel is for scrolling";
    screenshot(main, "theme");

    QScrollBar* bar = list->verticalScrollBar();
    drag(bar->mapToGlobal(QPoint(5, 10)), bar->mapToGlobal(QPoint(5, bar->height() - 5)));
    EXPECT_GT(bar->value(), 0);
    EXPECT_EQ(bar->value(), bar->maximum());

    click(main.menuBar()->mapToGlobal(QPoint(15, 10)));
    const QPoint entry = menu->mapToGlobal(menu->actionGeometry(grid).center());
    move_to(entry);
    screenshot(main, "theme_menu");
    click(entry);
    EXPECT_FALSE(grid->isChecked());
}

}  // namespace
}  // namespace rparticle::test
