#pragma once

#include <QScrollArea>
#include <functional>

#include "live/preview.h"

class QBoxLayout;

namespace rparticle {

/// A control for each of the effect's parameters, which sets it as a game would. The preview must outlive it.
class ParameterPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit ParameterPanel(Preview& preview, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;

private:
    using Parameter = EffectInfo::Parameter;
    using Numbers = std::array<float, 4>;

    void refresh();
    void rebuild();
    void add_controls(QBoxLayout& row, const Parameter& parameter);
    void add_numbers(QBoxLayout& row, const Parameter& parameter);
    [[nodiscard]] Numbers value_of(const Parameter& parameter) const;
    void set_value(const Parameter& parameter, Numbers value);

    Preview& preview_;
    /// Those that the controls were made for.
    std::vector<Parameter> parameters_;
    /// Each brings one control up to date.
    std::vector<std::function<void()>> updates_;
};

}  // namespace rparticle
