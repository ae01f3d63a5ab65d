#include "link/link_panel.h"

#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <algorithm>
#include <utility>

#include "controls/theme.h"
#include "document/files.h"
#include "inspector/widgets.h"
#include "live/recorded_take.h"
#include "session/look.h"
#include "tuning/take_file.h"

namespace rparticle::editor {
namespace {

using Game = link::Sender::Game;

constexpr const char* take_filter = "Takes (*.rptake)";

QLabel* make_heading(const QString& text) {
    auto* heading = new QLabel(text);
    heading->setStyleSheet("font-weight: bold");
    return heading;
}

void set_note(QLabel& note, const QString& text, QColor color) {
    note.setText(text);
    if (const QString style = "color: " + color.name(); style != note.styleSheet()) note.setStyleSheet(style);
}

QString as_sentence(const std::string& words) {
    const QString text = qt(words);
    return text.left(1).toUpper() + text.mid(1) + '.';
}

GameStatus status_of(const Game& game, const rplink::ReportT& report) {
    const auto narrowed = [](uint64_t count) { return static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX)); };
    GameStatus status{qt(game.name), report.instances};
    for (const auto& system : report.systems)
        status.systems.push_back(
            {system->name, narrowed(system->living), narrowed(system->capacity), narrowed(system->dropped)});
    for (const auto& [name, seconds] :
         {std::pair("CPU", report.cpu_seconds), {"GPU", report.gpu_seconds}, {"Whole frame", report.frame_seconds}}) {
        if (seconds > 0) status.timings.emplace_back(name, 1e3 * seconds);
    }
    return status;
}

}  // namespace

LinkPanel::LinkPanel(Session& session, Preview& preview, Viewport& viewport)
    : session_(session), preview_(preview), viewport_(viewport), link_(session) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 8, 8, 8);
    column->addWidget(make_heading("Games and viewers"));
    add_fields(*column);
    column->addWidget(problem_ = make_note({}, theme::warning));
    column->addLayout(list_ = new QVBoxLayout);
    column->addSpacing(10);
    column->addWidget(make_heading("Take"));
    add_take(*column);
    column->addStretch();

    connect(&link_, &GameLink::changed, this, &LinkPanel::show_games);
    connect(&link_, &GameLink::recorded, this,
            [this](const rplink::TakeT& take) { follow(std::make_shared<RecordedTake>(take)); });
    connect(&preview, &Preview::state_changed, this, &LinkPanel::show_take);
    connect(&session, &Session::opened, name_, &QLineEdit::clear);
    connect(&session, &Session::changed, this, [this] { name_->setPlaceholderText(qt_path(session_.file().stem())); });
    show_games();
}

void LinkPanel::add_fields(QVBoxLayout& column) {
    const auto make_field = [](const char* name, const QString& text, const QString& tip) {
        auto* field = new QLineEdit(text);
        field->setObjectName(name);
        field->setToolTip(tip);
        return field;
    };
    address_ = make_field("link address", QSettings().value("link/address").toString(),
                          "Where a game or a viewer listens: PORT or HOST:PORT");
    address_->setPlaceholderText(qt(link::Address().text()));
    token_ = make_field("link token", qt(link::token_from_environment()),
                        "The game's token. Any address but this machine's loopback needs one");
    token_->setEchoMode(QLineEdit::Password);
    token_->setPlaceholderText("none");
    name_ = make_field("link name", {}, "What the game calls this effect");
    auto* button = new QPushButton(theme::icon("link"), "Connect");
    auto* first = new QHBoxLayout;
    first->addWidget(address_, 1);
    first->addWidget(button);
    auto* form = new QFormLayout;
    form->addRow("Address", first);
    form->addRow("Token", token_);
    form->addRow("Effect", name_);
    column.addLayout(form);
    connect(button, &QPushButton::clicked, this, &LinkPanel::connect_to_address);
    for (const QLineEdit* field : {address_, token_})
        connect(field, &QLineEdit::returnPressed, this, &LinkPanel::connect_to_address);
    connect(name_, &QLineEdit::editingFinished, this, [this] { link_.set_name(name_->text().toStdString()); });
}

void LinkPanel::add_take(QVBoxLayout& column) {
    column.addWidget(take_ = make_note({}, theme::faint_text));
    take_->setObjectName("take");
    QHBoxLayout* line = line_in(column);
    const auto add = [&](const char* icon, const char* text, const std::function<void()>& act) {
        auto* button = new QPushButton(theme::icon(icon), text);
        connect(button, &QPushButton::clicked, this, act);
        line->addWidget(button);
        return button;
    };
    add("open", "Open…", [this] { open_take(); });
    needing_take_ << add("save", "Save…", [this] { save_take(); })
                  << add("close", "Put Away", [this] { follow(nullptr); });
}

void LinkPanel::connect_to_address() {
    refusal_.clear();
    try {
        link_.connect_to(link::Address::parse(address_->text().trimmed().toStdString()), token_->text().toStdString());
        QSettings().setValue("link/address", address_->text());
    } catch (const std::invalid_argument& error) {
        refusal_ = qt(error.what());
    }
    show_games();
}

LinkPanel::Row LinkPanel::make_row(const link::Address& address) {
    Row row{address, new QWidget, make_note({}, theme::text), make_note({}, theme::faint_text)};
    row.state->setObjectName("game state");
    row.record = new QToolButton;
    row.record->setToolTip("Record a take, or end it");
    connect(row.record, &QToolButton::clicked, this, [this, address] {
        link::Sender& sender = link_.sender();
        sender.is_recording() ? sender.stop_recording() : sender.start_recording(recorded_ = address);
        show_games();
    });
    row.record->setObjectName("record");
    row.record->setCheckable(true);
    row.record->setIcon(theme::icon("record", theme::error));
    row.record->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QVBoxLayout* column = column_in(*row.widget);
    column->setSpacing(0);
    QHBoxLayout* line = line_in(*column);
    line->addWidget(row.title, 1);
    line->addWidget(row.record);
    line->addWidget(make_button("close", "Disconnect", [this, address] { link_.disconnect_from(address); }));
    column->addWidget(row.state);
    list_->addWidget(row.widget);
    return row;
}

void LinkPanel::show_games() {
    const std::vector<Game>& games = link_.sender().games();
    if (!std::ranges::equal(games, rows_, {}, &Game::address, &Row::address)) {
        for (const Row& row : std::exchange(rows_, {})) {
            row.widget->hide();
            row.widget->deleteLater();
        }
        for (const Game& game : games) rows_.push_back(make_row(game.address));
    }
    std::vector<GameStatus> statuses;
    for (size_t i = 0; i < games.size(); ++i) {
        show_game(rows_[i], games[i]);
        if (const std::optional<rplink::ReportT>& report = games[i].report)
            statuses.push_back(status_of(games[i], *report));
    }
    viewport_.set_games(std::move(statuses));
    problem_->setText(refusal_.isEmpty() && !games.empty() ? qt(link_.problem()) : refusal_);
    problem_->setVisible(!problem_->text().isEmpty());
    show_take();
}

void LinkPanel::show_game(const Row& row, const Game& game) {
    const link::Sender& sender = link_.sender();
    row.title->setText(qt(link::Peer{.address = game.address, .name = game.name}.label()));
    const bool records = sender.is_recording() && game.address == recorded_;
    row.record->setEnabled(game.peer != 0 && (records || !sender.is_recording()));
    row.record->setChecked(records);
    row.record->setText(records ? "Stop" : "Record");
    if (game.peer == 0) {
        set_note(*row.state, game.problem.empty() ? "Calling…" : as_sentence(game.problem) + " Calling again…",
                 game.problem.empty() ? theme::faint_text : theme::warning);
    } else if (game.verdict && !game.verdict->problem.empty()) {
        set_note(*row.state, as_sentence(game.verdict->problem), theme::error);
    } else {
        set_note(*row.state, game.verdict ? "It follows your edits." : "Sending the effect…",
                 game.verdict ? theme::axes[1] : theme::faint_text);
    }
}

void LinkPanel::show_take() {
    const std::shared_ptr<const RecordedTake>& recorded = preview_.settings().recorded;
    const auto& samples = link_.sender().take().samples;
    QString text =
        "Record how a game moves the effect and sets its parameters, to scrub and edit against that with the game "
        "closed.";
    if (recorded) text = QString("The preview follows a take of %1 s.").arg(recorded->length_seconds(), 0, 'f', 1);
    if (link_.sender().is_recording())
        text = samples.empty()
                   ? "Waiting for the game to play the effect…"
                   : QString("Recording: %1 s").arg(samples.back()->seconds - samples.front()->seconds, 0, 'f', 1);
    take_->setText(text);
    for (QWidget* button : needing_take_) button->setEnabled(recorded != nullptr);
}

void LinkPanel::follow(const std::shared_ptr<const RecordedTake>& recorded) {
    PreviewSettings settings = preview_.settings();
    settings.recorded = recorded;
    settings.messages = recorded ? recorded->messages() : std::vector<SentMessage>();
    settings.length_seconds.reset();
    if (recorded) {
        settings.seed = recorded->seed();
        settings.parameters.clear();
    }
    preview_.set_settings(settings);
    preview_.seek(0);
    viewport_.frame_effect();
}

void LinkPanel::open_take() {
    const QString file =
        QFileDialog::getOpenFileName(this, "Open a Take", qt_path(session_.file().parent_path()), take_filter);
    if (file.isEmpty()) return;
    try {
        std::string problem;
        const std::optional<std::string> bytes = read_file(std_path(file), link::max_take_bytes, problem);
        if (!bytes) throw link::Fault(problem);
        follow(std::make_shared<RecordedTake>(link::read_take(*bytes)));
    } catch (const link::Fault& fault) {
        Q_EMIT session_.said("Cannot open " + file + ": " + fault.what());
    }
}

void LinkPanel::save_take() {
    const std::shared_ptr<const RecordedTake> recorded = preview_.settings().recorded;
    QFileDialog dialog(this, "Save the Take",
                       qt_path(std::filesystem::path(session_.file()).replace_extension(".rptake")), take_filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("rptake");
    if (!recorded || dialog.exec() != QDialog::Accepted) return;
    const QString file = dialog.selectedFiles().value(0);
    std::string problem;
    const bool is_written = write_file(std_path(file), link::write_take(recorded->recording()), problem);
    Q_EMIT session_.said(is_written ? "Saved " + file : "Cannot write " + file + ": " + qt(problem));
}

}  // namespace rparticle::editor
