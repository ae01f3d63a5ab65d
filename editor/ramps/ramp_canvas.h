#pragma once

#include <QWidget>
#include <functional>

#include "ramps/ramp_painting.h"

namespace rparticle::editor {

/// The curve with its keys, or the gradient with its stops, and the mouse's work on them.
class RampCanvas : public QWidget {
    Q_OBJECT

public:
    using Change = std::function<void(EditableRamp& ramp)>;

    RampCanvas(bool is_color, QWidget* parent);

    [[nodiscard]] const EditableRamp& ramp() const { return ramp_; }
    void set_ramp(const Json& ramp);
    /// A part of an edit whose `began` and `ended` are the caller's to emit.
    void change(const Change& change);
    /// A whole edit. It emits nothing if nothing comes of it.
    void edit(const Change& change);

    [[nodiscard]] Plot plot() const;
    [[nodiscard]] QPointF key_point(size_t key, int component) const;
    /// Of the selected key. Empty if it has none on that side.
    [[nodiscard]] std::optional<QPointF> handle_point(Side side, int component) const;

    /// In the order of Interpolation.
    static QStringList interpolation_names();

Q_SIGNALS:
    void began();
    void changed(const rparticle::Json& ramp);
    void ended();
    /// The ramp or the selection is another, for whatever reason.
    void shown();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    struct Grip {
        size_t key = 0;
        int component = 0;
        /// For a tangent's handle.
        std::optional<Side> side;
    };
    /// Each movement is applied to the ramp and the plot as they were at the press.
    struct Drag {
        Grip grip;
        QPointF start;
        EditableRamp ramp;
        Plot plot;
        bool has_begun = false;
    };

    [[nodiscard]] std::optional<Grip> grip_at(QPointF point) const;
    void select(size_t key, int component);
    void refresh();
    void add_key_at(QPointF point);
    void move_key(const Drag& drag, const QMouseEvent& mouse, EditableRamp& ramp) const;
    static void turn_handle(const Drag& drag, Side side, const QMouseEvent& mouse, EditableRamp& ramp);
    void end_drag(bool keeps);
    void paint_keys(QPainter& painter) const;
    void paint_stops(QPainter& painter) const;

    EditableRamp ramp_;
    int component_ = 0;
    std::optional<Drag> drag_;
};

}  // namespace rparticle::editor
