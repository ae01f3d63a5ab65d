#include "app/start_page.h"

#include <QDir>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>

#include "app/file_prompts.h"
#include "controls/theme.h"
#include "inspector/widgets.h"
#include "session/look.h"

namespace rparticle::editor {
namespace {

constexpr QSize picture_size(224, 140);

QLabel* make_heading(const QString& text, double scale) {
    QLabel* heading = make_note(text, theme::text);
    QFont font = heading->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    heading->setFont(font);
    return heading;
}

QIcon picture_for(const QString& file) {
    QPixmap picture(file);
    if (picture.isNull()) {
        picture = QPixmap(2 * picture_size);
        picture.fill(theme::canvas);
        QPainter painter(&picture);
        theme::icon("add", theme::faint_text)
            .paint(&painter, QRect(picture.rect().center() - QPoint(40, 40), QSize(80, 80)));
    }
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

/// Each item's file is chosen by a click, or by Enter.
void on_choice(QListWidget& list, const std::function<void(const QString&)>& choose) {
    list.setFrameShape(QFrame::NoFrame);
    list.setStyleSheet("QListWidget { background: transparent; }");
    list.setCursor(Qt::PointingHandCursor);
    const auto act = [&list, choose](QListWidgetItem* item) {
        list.isVisible() ? choose(item->data(Qt::UserRole).toString()) : void();
    };
    QObject::connect(&list, &QListWidget::itemClicked, &list, act);
    QObject::connect(&list, &QListWidget::itemActivated, &list, act);
}

}  // namespace

StartPage::StartPage(QWidget* parent) : QWidget(parent) {
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(32, 28, 24, 16);
    line->setSpacing(28);
    auto* main = new QVBoxLayout;
    main->addWidget(make_heading("Start from a template", 1.35));
    main->addWidget(make_templates(), 1);
    line->addLayout(main, 1);
}

QListWidget* StartPage::make_templates() {
    auto* list = new QListWidget;
    list->setObjectName("templates");
    list->setViewMode(QListView::IconMode);
    list->setResizeMode(QListView::Adjust);
    list->setMovement(QListView::Static);
    list->setIconSize(picture_size);
    list->setGridSize(picture_size + QSize(16, 44));
    new QListWidgetItem(picture_for({}), "Empty", list);
    const QDir folder(qt_path(templates_folder()));
    for (const QFileInfo& file : folder.entryInfoList({"*.rparticle"}, QDir::Files, QDir::Name)) {
        auto* item = new QListWidgetItem(picture_for(folder.filePath("pictures/" + file.baseName() + ".jpg")),
                                         qt(as_label(file.baseName().toStdString())), list);
        item->setData(Qt::UserRole, file.filePath());
    }
    on_choice(*list, [this](const QString& file) { Q_EMIT template_chosen(file); });
    return list;
}

void StartPage::add_unsaved(QVBoxLayout& column, const UnsavedWork& work) {
    column.addWidget(make_note(describe(work), theme::warning));
    QHBoxLayout* line = line_in(column);
    auto* recover = new QPushButton("Recover");
    auto* drop = new QPushButton("Discard");
    line->addWidget(recover);
    line->addWidget(drop);
    connect(recover, &QPushButton::clicked, this, [this, work] { Q_EMIT work_chosen(work); });
    connect(drop, &QPushButton::clicked, this, [this, work] {
        discard_work(*this, work);
        refresh(open_name_);
    });
    column.addSpacing(8);
}

void StartPage::refresh(const QString& open_name) {
    open_name_ = open_name;
    if (side_ != nullptr) {
        side_->hide();
        side_->deleteLater();
    }
    side_ = new QWidget;
    side_->setFixedWidth(270);
    QVBoxLayout* column = column_in(*side_);
    column->setSpacing(8);
    column->addWidget(make_heading("rparticle", 2.2));
    column->addSpacing(8);
    for (const UnsavedWork& work : find_unsaved_work()) add_unsaved(*column, work);
    if (!open_name.isEmpty()) {
        auto* back = new QPushButton(theme::icon("undo"), "Back to " + as_menu_text(open_name));
        connect(back, &QPushButton::clicked, this, &StartPage::left);
        column->addWidget(back);
    }
    auto* open = new QPushButton(theme::icon("open"), "Open an Effect…");
    connect(open, &QPushButton::clicked, this, [this] { Q_EMIT file_chosen({}); });
    column->addWidget(open);
    column->addSpacing(12);
    column->addWidget(make_heading("Recent", 1.35));
    auto* recent = new QListWidget;
    recent->setObjectName("recent");
    recent->setTextElideMode(Qt::ElideMiddle);
    recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const QString& file : recent_files()) {
        auto* item =
            new QListWidgetItem(theme::icon("system", theme::faint_text), QFileInfo(file).completeBaseName(), recent);
        item->setData(Qt::UserRole, file);
        item->setToolTip(theme::plain_tip(file));
    }
    if (recent->count() == 0) (new QListWidgetItem("Nothing yet.", recent))->setFlags(Qt::NoItemFlags);
    on_choice(*recent, [this](const QString& file) { file.isEmpty() ? void() : Q_EMIT file_chosen(file); });
    column->addWidget(recent, 1);
    static_cast<QHBoxLayout*>(layout())->insertWidget(0, side_);
}

}  // namespace rparticle::editor
