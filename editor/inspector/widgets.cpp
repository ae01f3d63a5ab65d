#include "inspector/widgets.h"

#include <QMenu>
#include <QSettings>
#include <QWheelEvent>

#include "controls/theme.h"
#include "session/look.h"

namespace rparticle::editor {
namespace {

class Combo final : public QComboBox {
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

}  // namespace

QVBoxLayout* column_in(QWidget& widget) {
    auto* column = new QVBoxLayout(&widget);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(3);
    return column;
}

QHBoxLayout* line_in(QBoxLayout& outer) {
    auto* line = new QHBoxLayout;
    line->setSpacing(2);
    outer.addLayout(line);
    return line;
}

QToolButton* make_button(const QString& icon, const QString& tip, const std::function<void()>& act) {
    auto* button = new QToolButton;
    button->setIcon(theme::icon(icon, theme::faint_text));
    button->setIconSize({14, 14});
    button->setFixedSize(20, 20);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    QObject::connect(button, &QToolButton::clicked, button, act);
    return button;
}

QToolButton* make_menu_button(const QString& icon, const QString& tip, const std::function<void(QMenu&)>& fill,
                              const QString& text) {
    QToolButton* button = make_button(icon, tip, [] {});
    QObject::connect(button, &QToolButton::clicked, button, [button, fill] {
        // It belongs to the window, since a choice may do away with the button.
        auto* menu = new QMenu(button->window());
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->setToolTipsVisible(true);
        QObject::connect(button, &QObject::destroyed, menu, &QMenu::close);
        fill(*menu);
        menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
    if (text.isEmpty()) return button;
    button->setText(text);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setFixedSize(button->sizeHint());
    return button;
}

QComboBox* make_combo() {
    auto* combo = new Combo;
    combo->setFocusPolicy(Qt::StrongFocus);
    combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    combo->setMinimumContentsLength(3);
    combo->setMaxVisibleItems(24);
    return combo;
}

QLabel* make_note(const QString& text, QColor color) {
    auto* note = new QLabel;
    note->setTextFormat(Qt::PlainText);
    note->setText(text);
    note->setWordWrap(true);
    note->setMinimumWidth(20);
    QPalette palette = note->palette();
    palette.setColor(QPalette::WindowText, color);
    note->setPalette(palette);
    // In a toolbar it would take the colour of buttons.
    note->setForegroundRole(QPalette::WindowText);
    return note;
}

Fold::Fold(const QString& title, const QString& key, Style style, std::function<void(QVBoxLayout&)> fill)
    : key_("folds/" + key), fill_(std::move(fill)) {
    setObjectName("fold " + title);
    QVBoxLayout* column = column_in(*this);
    column->setContentsMargins(0, style == Style::Heading ? 4 : 0, 0, 0);
    heading_ = line_in(*column);
    QFont bold = font();
    bold.setBold(style == Style::Heading);
    title_->setFont(bold);
    title_->setText(as_menu_text(title));
    title_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    title_->setIconSize({12, 12});
    title_->setAutoRaise(true);
    title_->setFocusPolicy(Qt::NoFocus);
    heading_->addWidget(title_);
    heading_->addStretch();
    column->addWidget(body_);
    column_in(*body_)->setContentsMargins(6, 0, 0, 2);
    connect(title_, &QToolButton::clicked, this, [this] {
        set_open(body_->isHidden());
        QSettings().setValue(key_, !body_->isHidden());
    });
    set_open(QSettings().value(key_, style != Style::Closed).toBool());
}

void Fold::set_open(bool is_open) {
    if (is_open && fill_) std::exchange(fill_, nullptr)(*static_cast<QVBoxLayout*>(body_->layout()));
    body_->setVisible(is_open);
    title_->setIcon(theme::icon(is_open ? "expand" : "collapse", theme::faint_text));
}

}  // namespace rparticle::editor
