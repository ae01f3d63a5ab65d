#include "controls/color_picker.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "controls/number_field.h"
#include "controls/number_text.h"
#include "controls/theme.h"

namespace rparticle {
namespace {

constexpr int margin = 10;
constexpr int inner_width = 236;
constexpr double unbounded = std::numeric_limits<double>::infinity();

/// Few digits keep a file readable, and these still tell all 8-bit sRGB values apart.
double rounded(double linear) {
    return round_to(linear, linear < 0.1 ? 1e-4 : 1e-3);
}

void draw_marker(QPainter& painter, QPointF middle, QColor color) {
    painter.setBrush(color);
    painter.setPen(QPen(QColor(0, 0, 0, 150), 3.5));
    painter.drawEllipse(middle, 5.5, 5.5);
    painter.setPen(QPen(Qt::white, 1.5));
    painter.drawEllipse(middle, 5.5, 5.5);
}

QBrush blend(QPointF from, QPointF to, const QList<QColor>& colors) {
    QLinearGradient gradient(from, to);
    for (int index = 0; index < colors.size(); ++index)
        gradient.setColorAt(index / (colors.size() - 1.0), colors[index]);
    return gradient;
}

}  // namespace

double to_srgb(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

double to_linear(double srgb) {
    return srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4);
}

double intensity_of(const Rgba& value) {
    return std::max({1.0, value[0], value[1], value[2]});
}

ColorPicker::ColorPicker(QWidget* parent) : QWidget(parent, Qt::Popup) {
    // Otherwise a click on the swatch would close it and open it again.
    setAttribute(Qt::WA_NoMouseReplay);
    setCursor(Qt::ArrowCursor);
    setFixedWidth(inner_width + 2 * margin);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(margin, qRound(area_of(Part::Alphas).bottom()) + margin, margin, margin);
    grid->setSpacing(4);

    intensity_field_ = add_field(tr("Intensity"), unbounded, -1);
    intensity_field_->setObjectName("intensity");
    intensity_field_->setToolTip(tr("Multiplies the colour. Above 1, it glows."));
    grid->addWidget(intensity_field_, 0, 0, 1, 2);
    connect(intensity_field_, &NumberField::changed, this, [this](double intensity) {
        intensity_ = intensity;
        change_to(composed());
    });

    hex_ = new QLineEdit(this);
    hex_->setObjectName("hex");
    hex_->setToolTip(tr("sRGB, before the intensity"));
    hex_->setAlignment(Qt::AlignCenter);
    hex_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    grid->addWidget(hex_, 0, 2, 1, 2);
    connect(hex_, &QLineEdit::editingFinished, this, &ColorPicker::take_hex);

    for (int index = 0; index < 4; ++index) {
        const QString letter(QChar("RGBA"[index]));
        NumberField* field = components_[index] = add_field(letter, index == 3 ? 1 : unbounded, index);
        field->setObjectName(letter);
        field->setToolTip(QStringList{tr("Linear red"), tr("Linear green"), tr("Linear blue"), tr("Opacity")}[index]);
        grid->addWidget(field, 1, index);
        grid->setColumnStretch(index, 1);
        connect(field, &NumberField::changed, this, [this, index](double number) {
            Rgba value = value_;
            value[index] = number;
            if (index < 3) set_value(value);
            change_to(value);
        });
    }
    setFocus();
    show_numbers();
}

NumberField* ColorPicker::add_field(const QString& label, double highest, int axis) {
    auto* field = new NumberField({.lowest = 0, .highest = highest, .unit = {}, .axis = axis}, this);
    field->set_label(label);
    connect(field, &NumberField::began, this, &ColorPicker::began);
    connect(field, &NumberField::ended, this, &ColorPicker::ended);
    return field;
}

QRectF ColorPicker::area_of(Part part) {
    if (part == Part::Shades) return {margin, margin, inner_width, 140};
    return {margin, margin + (part == Part::Hues ? 150.0 : 172.0), inner_width, 12};
}

void ColorPicker::set_value(const Rgba& value) {
    // An owner may hand back what it was given, less some digits.
    const auto is_near = [](double one, double other) { return std::abs(one - other) <= 1e-5 * (1 + std::abs(one)); };
    if (!std::ranges::equal(value, value_, is_near)) {
        intensity_ = intensity_of(value);
        take_shade(display_color(value));
    }
    value_ = value;
    show_numbers();
}

void ColorPicker::take_shade(const QColor& color) {
    if (color.hsvHueF() >= 0) hue_ = color.hsvHueF();
    if (color.valueF() > 0) saturation_ = color.hsvSaturationF();
    brightness_ = color.valueF();
}

QColor ColorPicker::shade() const {
    return QColor::fromHsvF(hue_ < 1 ? hue_ : 0, saturation_, brightness_).toRgb();
}

Rgba ColorPicker::composed() const {
    const QColor color = shade();
    const auto component = [&](double srgb) { return rounded(to_linear(srgb) * intensity_); };
    return {component(color.redF()), component(color.greenF()), component(color.blueF()), value_[3]};
}

void ColorPicker::change_to(const Rgba& value) {
    value_ = value;
    show_numbers();
    Q_EMIT changed(value);
}

void ColorPicker::show_numbers() {
    intensity_field_->set_value(intensity_);
    for (int index = 0; index < 4; ++index) components_[index]->set_value(value_[index]);
    hex_->setText(shade().name());
    update();
}

void ColorPicker::take_hex() {
    if (!hex_->isModified()) return;
    QString digits = hex_->text().trimmed().remove('#');
    bool has_alpha = false;
    const double alpha = digits.size() == 8 ? digits.right(2).toUInt(&has_alpha, 16) / 255.0 : 1;
    if (has_alpha) digits.chop(2);
    const QColor color = digits.size() == 3 || digits.size() == 6 ? QColor::fromString("#" + digits) : QColor();
    if (!color.isValid()) {
        show_numbers();
        return;
    }
    take_shade(color);
    Rgba value = composed();
    if (has_alpha) value[3] = rounded(alpha);
    Q_EMIT began();
    change_to(value);
    Q_EMIT ended();
}

void ColorPicker::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::border);
    painter.fillRect(rect().adjusted(1, 1, -1, -1), theme::panel);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    const auto fill = [&](const QRectF& area, const QBrush& brush) {
        painter.setBrush(brush);
        painter.drawRoundedRect(area, theme::corner, theme::corner);
    };
    const QRectF shades = area_of(Part::Shades);
    const QRectF hues = area_of(Part::Hues);
    const QRectF alphas = area_of(Part::Alphas);
    const QColor pure = QColor::fromHsvF(hue_ < 1 ? hue_ : 0, 1, 1);
    const QColor color = shade();
    fill(shades, blend(shades.topLeft(), shades.topRight(), {Qt::white, pure}));
    fill(shades, blend(shades.topLeft(), shades.bottomLeft(), {Qt::transparent, Qt::black}));
    fill(hues, blend(hues.topLeft(), hues.topRight(),
                     {Qt::red, Qt::yellow, Qt::green, Qt::cyan, Qt::blue, Qt::magenta, Qt::red}));
    fill(alphas, checker());
    fill(alphas, blend(alphas.topLeft(), alphas.topRight(), {Qt::transparent, color}));

    const auto along = [](const QRectF& area, double share) { return area.left() + share * area.width(); };
    draw_marker(painter, {along(shades, saturation_), shades.bottom() - brightness_ * shades.height()}, color);
    draw_marker(painter, {along(hues, hue_), hues.center().y()}, pure);
    draw_marker(painter, {along(alphas, std::clamp(value_[3], 0.0, 1.0)), alphas.center().y()}, color);
}

void ColorPicker::mousePressEvent(QMouseEvent* event) {
    for (const Part part : {Part::Shades, Part::Hues, Part::Alphas}) {
        if (dragged_ || event->button() != Qt::LeftButton) break;
        if (!area_of(part).adjusted(-6, -4, 6, 4).contains(event->position())) continue;
        setFocus();
        dragged_ = part;
        value_before_drag_ = value_;
        Q_EMIT began();
        mouseMoveEvent(event);
        return;
    }
    QWidget::mousePressEvent(event);
}

void ColorPicker::mouseMoveEvent(QMouseEvent* event) {
    if (!dragged_) return;
    const Part part = *dragged_;
    const QRectF area = area_of(part);
    const double across = std::clamp((event->position().x() - area.left()) / area.width(), 0.0, 1.0);
    if (part == Part::Alphas) {
        change_to({value_[0], value_[1], value_[2], round_to(across, 0.01)});
        return;
    }
    if (part == Part::Hues) {
        hue_ = across;
    } else {
        saturation_ = across;
        brightness_ = std::clamp((area.bottom() - event->position().y()) / area.height(), 0.0, 1.0);
    }
    change_to(composed());
}

void ColorPicker::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) end_drag();
}

void ColorPicker::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape) {
        if (hasFocus() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) close();
    } else if (dragged_) {
        set_value(value_before_drag_);
        change_to(value_before_drag_);
        end_drag();
    } else {
        show_numbers();
        close();
    }
}

void ColorPicker::hideEvent(QHideEvent*) {
    take_hex();
    end_drag();
    setFocus();
}

void ColorPicker::end_drag() {
    if (std::exchange(dragged_, std::nullopt)) Q_EMIT ended();
}

}  // namespace rparticle
