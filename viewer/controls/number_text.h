// Numbers as people write them.
#pragma once

#include <QString>
#include <optional>

namespace rparticle {

/// Takes a decimal point or comma, + - * / ^, brackets, `pi`, and `unit` at the end. The result is finite.
std::optional<double> read_number(QString text, const QString& unit = {});

/// With at most so many decimals, and no zeros at their end.
QString write_number(double value, int decimals);

/// The nearest multiple of `step`, as the number that its shortest decimal form stands for.
double round_to(double value, double step);

/// The greatest power of ten that is no more than a positive value.
double power_of_ten_below(double value);

/// The least of 1, 2 and 5 times a power of ten that is no less than a positive value, for the marks on a scale.
double round_step_above(double value);

}  // namespace rparticle
