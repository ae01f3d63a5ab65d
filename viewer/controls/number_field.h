#pragma once

#include <QWidget>
#include <limits>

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

    explicit NumberField(const Options& options, QWidget* parent = nullptr);

    [[nodiscard]] double value() const;
    /// Emits nothing, and leaves alone what is being typed.
    void set_value(double value);

Q_SIGNALS:
    /// Every edit, typed or dragged, is one `began`, any number of `changed`, and one `ended`.
    void began();
    void changed(double value);
    void ended();
};

}  // namespace rparticle
