#include "ramps/ramp_editor.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

#include "controls/color_field.h"
#include "controls/number_field.h"
#include "controls/theme.h"
#include "ramps/ramp_canvas.h"

namespace rparticle::editor {
namespace {

/// 0.1 rather than 0.100000001.
double as_written(float number) {
    return QString::number(number, 'g', 7).toDouble();
}

}  // namespace

RampEditor::RampEditor(bool is_color, QWidget* parent) : QWidget(parent), canvas_(new RampCanvas(is_color, this)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(4);
    column->addWidget(canvas_);
    column->addLayout(make_key_row());
    column->addLayout(make_tool_row());
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(canvas_, &RampCanvas::began, this, &RampEditor::began);
    connect(canvas_, &RampCanvas::changed, this, &RampEditor::changed);
    connect(canvas_, &RampCanvas::ended, this, &RampEditor::ended);
    connect(canvas_, &RampCanvas::shown, this, &RampEditor::show_key);
    show_key();
}

void RampEditor::set_ramp(const Json& ramp) {
    canvas_->set_ramp(ramp);
}

NumberField* RampEditor::add_field(const NumberField::Options& options, const QString& name) {
    auto* field = new NumberField(options, this);
    field->setObjectName(name);
    connect(field, &NumberField::began, this, &RampEditor::began);
    connect(field, &NumberField::ended, this, &RampEditor::ended);
    return field;
}

QLayout* RampEditor::make_key_row() {
    auto* row = new QHBoxLayout;
    position_ = add_field({}, "position");
    position_->set_label(tr("At"));
    position_->setToolTip(tr("Where the selected key stands; usually from 0 to 1"));
    connect(position_, &NumberField::changed, this,
            [this](double t) { canvas_->change([&](EditableRamp& ramp) { ramp.set_t(t); }); });
    row->addWidget(position_, 2);

    const auto add_component = [&](const NumberField::Options& options, const QString& name, int component) {
        NumberField* field = add_field(options, name);
        connect(field, &NumberField::changed, this, [this, component](double number) {
            canvas_->change([&](EditableRamp& ramp) { ramp.set_component(component, number); });
        });
        row->addWidget(field, 2);
        return field;
    };
    value_ = add_component({}, "value", 0);
    value_->set_label(tr("Value"));
    for (int c = 0; c < 4; ++c) components_[c] = add_component({.axis = c}, QString("component %1").arg(c), c);

    color_ = new ColorField(this);
    connect(color_, &ColorField::began, this, &RampEditor::began);
    connect(color_, &ColorField::ended, this, &RampEditor::ended);
    connect(color_, &ColorField::changed, this,
            [this](Rgba color) { canvas_->change([&](EditableRamp& ramp) { ramp.set_color(color); }); });
    row->addWidget(color_, 2);
    alpha_ = add_component({.lowest = 0, .highest = 1}, "alpha", 3);
    alpha_->set_label(tr("Alpha"));
    alpha_->setToolTip(tr("The selected key's opacity"));
    return row;
}

QLayout* RampEditor::make_tool_row() {
    interpolation_ = new QComboBox(this);
    interpolation_->addItems(RampCanvas::interpolation_names());
    interpolation_->setToolTip(tr("How it gets from the selected key to the next"));
    interpolation_->setFocusPolicy(Qt::TabFocus);
    connect(interpolation_, &QComboBox::activated, this, [this](int index) {
        canvas_->edit([&](EditableRamp& ramp) { ramp.set_interpolation(static_cast<Interpolation>(index)); });
    });

    remove_ = new QToolButton(this);
    remove_->setObjectName("remove");
    remove_->setIcon(theme::icon("delete"));
    remove_->setToolTip(tr("Delete the selected key"));
    remove_->setAutoRaise(true);
    connect(remove_, &QToolButton::clicked, this, [this] { canvas_->edit(&EditableRamp::remove_key); });

    auto* presets = new QToolButton(this);
    presets->setObjectName("presets");
    presets->setText(tr("Presets"));
    presets->setIcon(theme::icon("expand"));
    presets->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    presets->setAutoRaise(true);
    connect(presets, &QToolButton::clicked, this, [this, presets] {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fill_presets(*menu);
        menu->popup(presets->mapToGlobal(presets->rect().bottomLeft()));
    });

    auto* row = new QHBoxLayout;
    row->addWidget(interpolation_);
    row->addWidget(remove_);
    row->addStretch();
    row->addWidget(presets);
    for (QWidget* button : {remove_, presets}) button->setFixedHeight(position_->sizeHint().height());
    return row;
}

void RampEditor::fill_presets(QMenu& menu) {
    const bool is_gradient = canvas_->ramp().is_gradient();
    for (const RampPreset& preset : ramp_presets(is_gradient)) {
        QPixmap picture(32, 32);
        picture.setDevicePixelRatio(2);
        QPainter painter(&picture);
        paint_ramp(painter, {0, 0, 16, 16}, preset.ramp, is_gradient);
        painter.end();
        menu.addAction(picture, tr(preset.name), this,
                       [this, &preset] { canvas_->edit([&](EditableRamp& ramp) { ramp.apply_preset(preset.ramp); }); });
    }
}

void RampEditor::show_key() {
    const EditableRamp& ramp = canvas_->ramp();
    const RampKey key = ramp.key() == nullptr ? RampKey() : *ramp.key();
    const int curves = ramp.is_gradient() ? 0 : ramp.shape().width;
    const auto offer = [&](QWidget* field, bool is_shown) {
        field->setVisible(is_shown);
        field->setEnabled(ramp.key() != nullptr);
    };
    Rgba value{};
    for (int c = 0; c < 4; ++c) {
        value[c] = as_written(key.value[c]);
        offer(components_[c], curves > 1 && c < curves);
        components_[c]->set_value(value[c]);
    }
    offer(position_, true);
    offer(value_, curves == 1);
    offer(color_, curves == 0);
    offer(alpha_, curves == 0);
    position_->set_value(as_written(key.t));
    value_->set_value(value[0]);
    color_->set_value(value);
    alpha_->set_value(value[3]);
    interpolation_->setCurrentIndex(static_cast<int>(key.interpolation));
    interpolation_->setEnabled(ramp.selected() + 1 < ramp.shape().keys.size());
    remove_->setEnabled(ramp.shape().keys.size() > 1);
}

}  // namespace rparticle::editor
