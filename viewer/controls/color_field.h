#pragma once

#include <QWidget>
#include <array>

namespace rparticle {

/// Linear RGBA. The first three may exceed 1.
using Rgba = std::array<double, 4>;

/// As a screen shows it: sRGB, and dimmed to keep its hue if it is brighter than white.
QColor display_color(const Rgba& value);
/// What shows through a translucent colour.
QBrush checker();

class ColorPicker;

/// A swatch, which opens a picker with an intensity for colours that are brighter than white.
class ColorField : public QWidget {
    Q_OBJECT

public:
    explicit ColorField(QWidget* parent = nullptr);

    [[nodiscard]] Rgba value() const;
    /// Emits nothing.
    void set_value(const Rgba& value);
    void open_picker();

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

Q_SIGNALS:
    /// As in NumberField.
    void began();
    void changed(const rparticle::Rgba& value);
    void ended();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    Rgba value_{1, 1, 1, 1};
    /// Made when it is first opened.
    ColorPicker* picker_ = nullptr;
};

}  // namespace rparticle
