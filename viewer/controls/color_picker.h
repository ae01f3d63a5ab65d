#pragma once

#include <QWidget>

#include "controls/color_field.h"

class QLineEdit;

namespace rparticle {

class NumberField;

double to_srgb(double linear);
double to_linear(double srgb);
/// How many times brighter than a screen can show it is; at least 1.
double intensity_of(const Rgba& value);

/// ColorField's popup. A colour is an sRGB hue, saturation and value, times an intensity.
class ColorPicker : public QWidget {
    Q_OBJECT

public:
    enum class Part : uint8_t { Shades, Hues, Alphas };

    explicit ColorPicker(QWidget* parent);

    /// Emits nothing.
    void set_value(const Rgba& value);
    [[nodiscard]] static QRectF area_of(Part part);

Q_SIGNALS:
    /// As in NumberField.
    void began();
    void changed(const rparticle::Rgba& value);
    void ended();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    NumberField* add_field(const QString& label, double highest, int axis);
    void take_shade(const QColor& color);
    [[nodiscard]] QColor shade() const;
    /// The colour that the shade and the intensity make.
    [[nodiscard]] Rgba composed() const;
    void change_to(const Rgba& value);
    void show_numbers();
    void take_hex();
    void end_drag();

    Rgba value_{1, 1, 1, 1};
    // These are kept apart from the colour, which has no hue when it is grey, and no saturation when it is black.
    float hue_ = 0;
    float saturation_ = 0;
    float brightness_ = 1;
    double intensity_ = 1;

    std::optional<Part> dragged_;
    Rgba value_before_drag_{};
    NumberField* intensity_field_ = nullptr;
    std::array<NumberField*, 4> components_{};
    QLineEdit* hex_ = nullptr;
};

}  // namespace rparticle
