#include "timeline/script_bar.h"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>
#include <utility>

#include "controls/theme.h"

namespace rparticle {
namespace {

constexpr int buttons_a_row = 3;
constexpr int widest_name = 110;

}  // namespace

ScriptBar::ScriptBar(Preview& preview, QWidget* parent)
    : QWidget(parent),
      preview_(preview),
      body_(new QWidget),
      status_(new QLabel),
      forget_(new QToolButton),
      buttons_(new QGridLayout) {
    auto* outer = new QVBoxLayout(this);
    outer->setContentsMargins(0, 0, 0, 0);
    outer->addWidget(body_);
    auto* grid = new QGridLayout(body_);
    grid->setContentsMargins(4, 4, 4, 4);
    grid->addWidget(status_, 0, 0);
    grid->addWidget(forget_, 0, 1);
    grid->addLayout(buttons_, 1, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    status_->setObjectName("script status");
    status_->setTextFormat(Qt::PlainText);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    forget_->setObjectName("forget messages");
    forget_->setIcon(theme::icon("reset"));
    forget_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    forget_->setAutoRaise(true);
    forget_->setToolTip(tr("Sent messages come again each time that their moment does. Click to forget them."));
    connect(forget_, &QToolButton::clicked, this, [this] {
        PreviewSettings settings = preview_.settings();
        settings.messages.clear();
        preview_.set_settings(settings);
    });
    connect(&preview_, &Preview::state_changed, this, &ScriptBar::refresh);
    connect(&preview_, &Preview::drawn, this, [this](const PreviewFrame& frame) { show_status(frame.script); });
    refresh();
}

void ScriptBar::show_status(const ScriptStatus& status) {
    const QString state = QString::fromStdString(status.state).simplified();
    QString text =
        state.isEmpty() ? tr("Not started") : tr("In %1 for %2 s").arg(state, QString::number(status.seconds, 'f', 1));
    if (status.loops > 0) text.prepend(tr("A loop of transitions or messages was cut. "));
    status_->setText(text);
    QPalette colors = palette();
    colors.setColor(QPalette::WindowText, status.loops > 0 ? theme::warning : theme::text);
    status_->setPalette(colors);
}

void ScriptBar::refresh() {
    body_->setVisible(preview_.effect().has_script);
    forget_->setText(tr("%1 sent").arg(preview_.settings().messages.size()));
    forget_->setEnabled(!preview_.settings().messages.empty());
    forget_->setVisible(!preview_.effect().messages.empty());
    if (std::exchange(messages_, preview_.effect().messages) == preview_.effect().messages) return;
    for (QPushButton* old : findChildren<QPushButton*>()) {
        old->hide();
        old->deleteLater();
    }
    for (int place = 0; const std::string& message : messages_) {
        const QString name = QString::fromStdString(message);
        auto* button =
            new QPushButton(tr("Send %1")
                                .arg(fontMetrics().elidedText(name.simplified(), Qt::ElideRight, widest_name))
                                .replace('&', "&&"));
        button->setObjectName("send " + name);
        button->setToolTip(theme::plain_tip(tr("Sends \"%1\" now, as the game would").arg(name)));
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QPushButton::clicked, this, [this, message] { preview_.send(message); });
        buttons_->addWidget(button, place / buttons_a_row, place % buttons_a_row);
        ++place;
    }
}

}  // namespace rparticle
