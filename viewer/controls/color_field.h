#pragma once

#include <QWidget>
#include <array>

namespace rparticle {

/// Linear RGBA. The first three may exceed 1.
using Rgba = std::array<double, 4>;

/// A swatch, which opens a picker with an intensity for colours that are brighter than white.
class ColorField : public QWidget {
    Q_OBJECT

public:
    explicit ColorField(QWidget* parent = nullptr);

    [[nodiscard]] Rgba value() const;
    /// Emits nothing.
    void set_value(const Rgba& value);

Q_SIGNALS:
    /// As in NumberField.
    void began();
    void changed(const rparticle::Rgba& value);
    void ended();
};

}  // namespace rparticle
