#include "timeline/timeline.h"

#include <QAction>
#include <QBoxLayout>
#include <QRandomGenerator>
#include <QToolButton>
#include <cmath>

#include "build.h"
#include "controls/number_field.h"
#include "controls/number_text.h"
#include "controls/theme.h"
#include "live/preview.h"

namespace rparticle {
namespace {

constexpr double longest_seconds = 3600;
/// The dice keep to seeds that are easy to note down.
constexpr uint32_t dice_sides = 10'000;

template <class Member, class Value>
void set(Preview& preview, Member PreviewSettings::* member, const Value& value) {
    PreviewSettings settings = preview.settings();
    settings.*member = value;
    preview.set_settings(settings);
}

}  // namespace

Timeline::Timeline(Preview& preview, QWidget* parent)
    : QWidget(parent), preview_(preview), sheet_(new TimeSheet(this)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(4, 3, 4, 3);
    row->setSpacing(2);
    column->addLayout(row);
    column->addWidget(sheet_, 1);
    add_transport(*row);
    add_fields(*row);

    connect(sheet_, &TimeSheet::scrubbed, this, &Timeline::pause_at);
    connect(&preview_, &Preview::built, this, [this](const BuildReport& report) {
        if (!report.succeeded) return;
        prewarm_ = report.build ? report.build->asset.prewarm_steps * preview_.effect().step_seconds : 0;
        show_state();
    });
    connect(&preview_, &Preview::state_changed, this, &Timeline::show_state);
    connect(&preview_, &Preview::time_changed, this, &Timeline::show_time);
    show_state();
}

QList<QAction*> Timeline::transport_actions() const {
    return {play_, to_start_, step_back_, step_forward_, loop_, reseed_};
}

QAction* Timeline::add_button(QBoxLayout& row, const QString& icon, const QString& text, const QKeySequence& keys) {
    auto* action = new QAction(theme::icon(icon), text, this);
    action->setShortcut(keys);
    if (!keys.isEmpty()) action->setToolTip(QString("%1 (%2)").arg(text, keys.toString(QKeySequence::NativeText)));
    auto* button = new QToolButton(this);
    button->setObjectName(icon);
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    row.addWidget(button);
    return action;
}

void Timeline::add_transport(QBoxLayout& row) {
    to_start_ = add_button(row, "to_start", tr("Go to start"), Qt::Key_Home);
    step_back_ = add_button(row, "step_back", tr("Step back"), Qt::Key_Comma);
    play_ = add_button(row, "play", tr("Play or pause"), Qt::Key_Space);
    step_forward_ = add_button(row, "step_forward", tr("Step forward"), Qt::Key_Period);
    loop_ = add_button(row, "loop", tr("Loop playback"));
    play_->setAutoRepeat(false);
    loop_->setCheckable(true);
    loop_->setToolTip(tr("Start over at the end of the timeline. This is not the effect's own loop."));
    connect(to_start_, &QAction::triggered, this, [this] { preview_.seek(0); });
    connect(step_back_, &QAction::triggered, this, [this] { step(-1); });
    connect(play_, &QAction::triggered, this, [this] { preview_.set_playing(!preview_.is_playing()); });
    connect(step_forward_, &QAction::triggered, this, [this] { step(1); });
    connect(loop_, &QAction::triggered, this, [this](bool loops) { set(preview_, &PreviewSettings::loops, loops); });
}

void Timeline::add_fields(QBoxLayout& row) {
    const auto add_field = [&](const NumberField::Options& options, const char* name, const QString& tip,
                               const auto& take) {
        auto* field = new NumberField(options, this);
        field->setObjectName(QString(name).toLower());
        field->set_label(tr(name));
        field->setToolTip(tip);
        field->setMaximumWidth(fontMetrics().horizontalAdvance(tr(name) + " 000.00 s") + 14);
        connect(field, &NumberField::changed, this, take);
        row.addSpacing(4);
        row.addWidget(field, 100);
        return field;
    };
    time_ = add_field({.lowest = 0, .highest = longest_seconds, .unit = "s"}, "Time", tr("The time that is shown"),
                      [this](double seconds) { pause_at(seconds); });
    length_ = add_field({.lowest = 0.1, .highest = longest_seconds, .unit = "s"}, "Length",
                        tr("How long the timeline is. It does not change the effect."),
                        [this](double seconds) { set(preview_, &PreviewSettings::length_seconds, seconds); });
    fit_length_ = add_button(row, "reset", tr("Fit the length to the effect"));
    connect(fit_length_, &QAction::triggered, this,
            [this] { set(preview_, &PreviewSettings::length_seconds, std::nullopt); });
    row.addStretch(1);
    speed_ = add_field({.lowest = 0.01, .highest = 4, .unit = QChar(0xd7)}, "Speed", tr("How fast it plays here"),
                       [this](double speed) { set(preview_, &PreviewSettings::speed, speed); });
    seed_ = add_field({.lowest = 0, .highest = UINT32_MAX, .is_whole = true}, "Seed",
                      tr("Each seed gives other random numbers"),
                      [this](double seed) { set(preview_, &PreviewSettings::seed, static_cast<uint32_t>(seed)); });
    reseed_ = add_button(row, "dice", tr("Try another seed"));
    connect(reseed_, &QAction::triggered, this, [this] {
        const uint32_t further = QRandomGenerator::global()->bounded(1U, dice_sides);
        set(preview_, &PreviewSettings::seed, (preview_.settings().seed % dice_sides + further) % dice_sides);
    });
}

void Timeline::step(int steps) {
    const double step = preview_.effect().step_seconds;
    pause_at(prewarm_ + (std::round(preview_.seconds() / step) + steps) * step);
}

void Timeline::pause_at(double seconds) {
    preview_.set_playing(false);
    preview_.seek(std::max(seconds - prewarm_, 0.0));
}

void Timeline::show_state() {
    const PreviewSettings& settings = preview_.settings();
    const EffectInfo& effect = preview_.effect();
    const bool is_playing = preview_.is_playing();
    if (const QString text = is_playing ? tr("Pause") : tr("Play"); text != play_->text()) {
        play_->setText(text);
        play_->setIcon(theme::icon(is_playing ? "pause" : "play"));
    }
    loop_->setChecked(settings.loops);
    fit_length_->setEnabled(settings.length_seconds.has_value());
    length_->set_value(round_to(preview_.length_seconds(), 0.01));
    speed_->set_value(settings.speed);
    seed_->set_value(settings.seed);
    sheet_->set_scale(
        {prewarm_ + preview_.length_seconds(), effect.step_seconds, effect.duration_seconds, effect.loops, prewarm_});
    show_time(preview_.seconds());
}

void Timeline::show_time(double seconds) {
    time_->set_value(round_to(prewarm_ + seconds, 0.01));
    sheet_->set_time(prewarm_ + seconds);
}

}  // namespace rparticle
