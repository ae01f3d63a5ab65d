#pragma once

#include <QWidget>
#include <limits>
#include <optional>

class QLineEdit;

namespace rparticle {

/// A number that is dragged sideways, or clicked and typed. With both ends to its range, it looks like a slider.
class NumberField : public QWidget {
    Q_OBJECT

public:
    struct Options {
        double lowest = -std::numeric_limits<double>::infinity();
        double highest = std::numeric_limits<double>::infinity();
        bool is_whole = false;
        QString unit;
        /// For one of a vector's components: its index into theme::axes, which marks its edge.
        int axis = -1;
    };

    explicit NumberField(Options options, QWidget* parent = nullptr);

    [[nodiscard]] double value() const;
    /// Emits nothing, and leaves alone what is being typed.
    void set_value(double value);

    /// A faint word before the number, where there is room for it.
    void set_label(const QString& label);
    /// What fits in its width.
    [[nodiscard]] QString shown_text() const;
    [[nodiscard]] bool is_slider() const;

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

Q_SIGNALS:
    /// Every edit, typed or dragged, is one `began`, any number of `changed`, and one `ended`. Hiding the field
    /// ends an edit, so hide what holds it before deleting that.
    void began();
    void changed(double value);
    void ended();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    struct Drag {
        double first_value = 0;
        /// Before rounding, so that slow movements add up.
        double exact_value = 0;
        double last_x = 0;
        bool has_begun = false;
    };

    [[nodiscard]] double allowed(double value) const;
    [[nodiscard]] double change_per_pixel(double from) const;
    [[nodiscard]] bool wants(const QKeyEvent& key) const;
    void change_to(double value);
    void edit_to(double value);
    void end_drag();
    void cancel_drag();
    void start_typing();
    void stop_typing(bool keeps);
    bool handle_typed(const QKeyEvent& key);

    Options options_;
    QString label_;
    /// At this size, so that the label does not blink while the number runs.
    int widest_labelled_ = 0;
    double value_ = 0;
    std::optional<Drag> drag_;
    /// Made when it is first needed.
    QLineEdit* line_ = nullptr;
    bool is_typing_ = false;
};

}  // namespace rparticle
