#pragma once

#include <QWidget>
#include <array>

#include "controls/number_field.h"
#include "document/json.h"

class QComboBox;
class QMenu;
class QPainter;
class QToolButton;

namespace rparticle {
class ColorField;
}  // namespace rparticle

namespace rparticle::editor {

class RampCanvas;

/// Draws a ramp as the compiler reads it: a gradient over a checker, or a curve for each component.
void paint_ramp(QPainter& painter, const QRectF& area, const Json& ramp, bool is_color);

/// A curve editor or an HDR gradient editor, with fields for the selected key.
class RampEditor : public QWidget {
    Q_OBJECT

public:
    explicit RampEditor(bool is_color, QWidget* parent = nullptr);

    /// Emits nothing. It may be called during a drag, with what `changed` has just given.
    void set_ramp(const Json& ramp);

Q_SIGNALS:
    /// As in NumberField. What an edit does not touch stays as it was written.
    void began();
    void changed(const rparticle::Json& ramp);
    void ended();

private:
    NumberField* add_field(const NumberField::Options& options, const QString& name);
    QLayout* make_key_row();
    QLayout* make_tool_row();
    void fill_presets(QMenu& menu);
    void show_key();

    RampCanvas* canvas_ = nullptr;
    NumberField* position_ = nullptr;
    /// For a ramp of single numbers; `components_` are for wider ones.
    NumberField* value_ = nullptr;
    std::array<NumberField*, 4> components_{};
    ColorField* color_ = nullptr;
    NumberField* alpha_ = nullptr;
    QComboBox* interpolation_ = nullptr;
    QToolButton* remove_ = nullptr;
};

}  // namespace rparticle::editor
