#pragma once

#include <QWidget>

#include "document/json.h"

class QPainter;

namespace rparticle::editor {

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
};

}  // namespace rparticle::editor
