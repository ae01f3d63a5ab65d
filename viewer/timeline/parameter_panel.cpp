#include "timeline/parameter_panel.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>
#include <algorithm>

#include "controls/color_field.h"
#include "controls/number_field.h"
#include "controls/theme.h"
#include "timeline/script_bar.h"

namespace rparticle {
namespace {

constexpr int widest_name = 96;

bool is_same(const EffectInfo::Parameter& one, const EffectInfo::Parameter& other) {
    const auto members = [](const EffectInfo::Parameter& each) {
        return std::tie(each.name, each.type, each.components, each.initial, each.lowest, each.highest);
    };
    return members(one) == members(other);
}

QLabel* plain_label(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

}  // namespace

ParameterPanel::ParameterPanel(Preview& preview, QWidget* parent) : QScrollArea(parent), preview_(preview) {
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    connect(&preview_, &Preview::state_changed, this, &ParameterPanel::refresh);
    refresh();
}

QSize ParameterPanel::sizeHint() const {
    return {290, std::clamp(widget()->sizeHint().height(), 60, 300)};
}

void ParameterPanel::refresh() {
    if (widget() == nullptr || !std::ranges::equal(parameters_, preview_.effect().parameters, is_same)) rebuild();
    for (const auto& update : updates_) update();
}

void ParameterPanel::rebuild() {
    // One of the old controls may be in the middle of a signal.
    if (QWidget* old = takeWidget()) old->deleteLater();
    updates_.clear();
    parameters_ = preview_.effect().parameters;

    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(8, 6, 4, 6);
    grid->setSpacing(4);
    grid->setColumnStretch(1, 1);
    int line = 0;
    for (const Parameter& parameter : parameters_) {
        const QString name = QString::fromStdString(parameter.name);
        QLabel* label = plain_label(fontMetrics().elidedText(name.simplified(), Qt::ElideRight, widest_name));
        label->setToolTip(theme::plain_tip(name));
        grid->addWidget(label, line, 0);
        auto* row = new QHBoxLayout;
        row->setSpacing(2);
        grid->addLayout(row, line++, 1);
        add_controls(*row, parameter);

        auto* reset = new QToolButton;
        reset->setObjectName("reset " + name);
        reset->setIcon(theme::icon("reset"));
        reset->setToolTip(tr("Back to its default"));
        reset->setAutoRaise(true);
        reset->setFocusPolicy(Qt::NoFocus);
        row->addWidget(reset);
        connect(reset, &QToolButton::clicked, this, [=, this] { set_value(parameter, parameter.initial); });
        updates_.emplace_back([=, this] { reset->setEnabled(value_of(parameter) != parameter.initial); });
    }
    if (parameters_.empty()) {
        QLabel* note = plain_label(tr("This effect has no parameters."));
        note->setForegroundRole(QPalette::PlaceholderText);
        note->setWordWrap(true);
        grid->addWidget(note, line++, 0, 1, 2);
    }
    grid->addWidget(new ScriptBar(preview_), line++, 0, 1, 2);
    grid->setRowStretch(line, 1);
    setWidget(page);
    updateGeometry();
}

void ParameterPanel::add_controls(QBoxLayout& row, const Parameter& parameter) {
    const QString name = QString::fromStdString(parameter.name);
    if (parameter.type == RP_PARAMETER_BOOL) {
        auto* box = new QCheckBox;
        box->setObjectName(name);
        row.addWidget(box);
        row.addStretch();
        connect(box, &QCheckBox::clicked, this, [=, this](bool is_on) { set_value(parameter, {is_on ? 1.0F : 0.0F}); });
        updates_.emplace_back([=, this] { box->setChecked(value_of(parameter)[0] != 0); });
    } else if (parameter.type == RP_PARAMETER_COLOR) {
        auto* field = new ColorField;
        field->setObjectName(name);
        row.addWidget(field);
        connect(field, &ColorField::changed, this, [=, this](const Rgba& color) {
            Numbers value{};
            std::ranges::copy(color, value.begin());
            set_value(parameter, value);
        });
        updates_.emplace_back([=, this] {
            const Numbers value = value_of(parameter);
            field->set_value({value[0], value[1], value[2], value[3]});
        });
    } else {
        add_numbers(row, parameter);
    }
}

void ParameterPanel::add_numbers(QBoxLayout& row, const Parameter& parameter) {
    const int count = static_cast<int>(std::min(parameter.components, 4U));
    for (int c = 0; c < count; ++c) {
        constexpr float most = std::numeric_limits<float>::max();
        auto* field = new NumberField({.lowest = std::max(parameter.lowest[c], -most),
                                       .highest = std::min(parameter.highest[c], most),
                                       .is_whole = parameter.type == RP_PARAMETER_INT,
                                       .axis = count > 1 ? c : -1});
        field->setObjectName(QString::fromStdString(parameter.name));
        row.addWidget(field);
        connect(field, &NumberField::changed, this, [=, this](double number) {
            Numbers value = value_of(parameter);
            value[c] = static_cast<float>(number);
            set_value(parameter, value);
        });
        updates_.emplace_back([=, this] { field->set_value(value_of(parameter)[c]); });
    }
}

ParameterPanel::Numbers ParameterPanel::value_of(const Parameter& parameter) const {
    const auto& given = preview_.settings().parameters;
    const auto found = given.find(parameter.name);
    return found == given.end() ? parameter.initial : found->second;
}

void ParameterPanel::set_value(const Parameter& parameter, Numbers value) {
    for (size_t c = 0; c < value.size(); ++c) {
        const bool is_used = c < parameter.components;
        value[c] =
            is_used ? std::max(parameter.lowest[c], std::min(value[c], parameter.highest[c])) : parameter.initial[c];
    }
    PreviewSettings settings = preview_.settings();
    if (value == parameter.initial) {
        settings.parameters.erase(parameter.name);
    } else {
        settings.parameters[parameter.name] = value;
    }
    preview_.set_settings(settings);
}

}  // namespace rparticle
