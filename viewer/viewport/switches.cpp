#include "viewport/switches.h"

#include <QActionGroup>
#include <QLayout>
#include <QMenu>
#include <QSettings>
#include <QToolButton>

#include "controls/theme.h"
#include "stage/scenery.h"

namespace rparticle {
namespace {

template <class Value>
void change(Preview& preview, Value PreviewSettings::* setting, const Value& value) {
    PreviewSettings settings = preview.settings();
    settings.*setting = value;
    if (settings != preview.settings()) preview.set_settings(settings);
}

}  // namespace

Switches::Switches(Preview& preview, QWidget* parent) : QToolBar(parent), preview_(preview) {
    setIconSize({16, 16});
    layout()->setSpacing(0);
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    gap_ = addWidget(gap);

    QAction* gpu = add_setting(&PreviewSettings::on_gpu, "gpu", "Simulate on the GPU", "");
    const auto show_processor = [gpu] {
        gpu->setIcon(theme::icon(gpu->isChecked() ? "gpu" : "cpu"));
        gpu->setToolTip(gpu->isChecked() ? "Simulating on the GPU; click for the CPU"
                                         : "Simulating on the CPU; click for the GPU");
    };
    connect(gpu, &QAction::toggled, this, show_processor);
    show_processor();
    add_setting(&PreviewSettings::moves, "motion", "Moving emitter", "carries the effect round a circle");
    QAction* sound = add_setting(&PreviewSettings::plays_sound, "sound", "Sound", "the cues of the effect's script");
    const auto show_sound = [this, sound] { sound->setVisible(preview_.effect().has_script); };
    connect(&preview_, &Preview::state_changed, this, show_sound);
    show_sound();
    addSeparator();
    add_backgrounds();
    add_setting(&PreviewSettings::shows_grid, "grid", "Grid", "on the ground");
    add_setting(&PreviewSettings::shows_colliders, "collider", "Colliders", "as solids");
    add_setting(&PreviewSettings::shows_bounds, "bounds", "Bounds", "a box round each system's particles");
    add_setting(&PreviewSettings::shows_overdraw, "overdraw", "Overdraw", "how often each pixel is shaded");
    statistics_ = add_switch("stats", "Statistics", "each system's particles, memory and time for a step");
    statistics_->setChecked(QSettings().value("viewport/stats", true).toBool());
    addSeparator();
}

void Switches::add_tool_action(QAction* action) {
    insertAction(gap_, action);
}

QAction* Switches::add_menu(QMenu* menu) {
    addAction(menu->menuAction());
    qobject_cast<QToolButton*>(widgetForAction(menu->menuAction()))->setPopupMode(QToolButton::InstantPopup);
    return menu->menuAction();
}

void Switches::suggest_background(const std::string& name) {
    const std::string own = own_background_.value_or(preview_.settings().background);
    own_background_ = name.empty() ? std::nullopt : std::optional(own);
    change(preview_, &PreviewSettings::background, name.empty() ? own : name);
}

QAction* Switches::add_switch(const QString& name, const QString& text, const QString& help) {
    QAction* action = addAction(theme::icon(name), text);
    action->setObjectName(name);
    action->setToolTip(text + ": " + help);
    action->setCheckable(true);
    action->setIconVisibleInMenu(false);
    connect(action, &QAction::triggered, this, [name](bool on) { QSettings().setValue("viewport/" + name, on); });
    switches_.push_back(action);
    return action;
}

QAction* Switches::add_setting(bool PreviewSettings::* setting, const QString& name, const QString& text,
                               const QString& help) {
    QAction* action = add_switch(name, text, help);
    change(preview_, setting, QSettings().value("viewport/" + name, preview_.settings().*setting).toBool());
    const auto follow = [this, action, setting] { action->setChecked(preview_.settings().*setting); };
    follow();
    connect(&preview_, &Preview::state_changed, this, follow);
    connect(action, &QAction::triggered, this, [this, setting](bool on) { change(preview_, setting, on); });
    return action;
}

void Switches::add_backgrounds() {
    auto* menu = new QMenu("Background", this);
    menu->setIcon(theme::icon("background"));
    auto* group = new QActionGroup(menu);
    const std::string remembered = QSettings().value("viewport/background").toString().toStdString();
    if (named_scenery(remembered)) change(preview_, &PreviewSettings::background, remembered);
    for (const std::string_view known : scenery_names()) {
        const std::string name(known);
        const QString key = QString::fromStdString(name);
        QAction* action = group->addAction(menu->addAction(key.left(1).toUpper() + key.mid(1)));
        action->setCheckable(true);
        const auto follow = [this, action, name] { action->setChecked(preview_.settings().background == name); };
        follow();
        connect(&preview_, &Preview::state_changed, this, follow);
        connect(action, &QAction::triggered, this, [this, name, key] {
            QSettings().setValue("viewport/background", key);
            own_background_.reset();
            change(preview_, &PreviewSettings::background, name);
        });
    }
    switches_.push_back(add_menu(menu));
    switches_.back()->setObjectName("background");
    switches_.back()->setIconVisibleInMenu(false);
}

}  // namespace rparticle
