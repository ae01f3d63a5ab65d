#include "controls/number_text.h"

#include <QStringList>
#include <charconv>
#include <cmath>
#include <limits>
#include <numbers>
#include <string_view>

namespace rparticle {
namespace {

constexpr double no_number = std::numeric_limits<double>::quiet_NaN();
/// It bounds the depth of recursion.
constexpr int longest_text = 200;

class Arithmetic {
public:
    explicit Arithmetic(std::string_view text) : rest_(text) {}

    double whole() {
        const double value = sum();
        skip_spaces();
        return rest_.empty() ? value : no_number;
    }

private:
    void skip_spaces() {
        while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    }

    bool take(std::string_view word) {
        skip_spaces();
        if (!rest_.starts_with(word)) return false;
        rest_.remove_prefix(word.size());
        return true;
    }

    double sum() {
        double value = product();
        while (true) {
            if (take("+")) {
                value += product();
            } else if (take("-")) {
                value -= product();
            } else {
                return value;
            }
        }
    }

    double product() {
        double value = power();
        while (true) {
            if (take("*")) {
                value *= power();
            } else if (take("/")) {
                value /= power();
            } else {
                return value;
            }
        }
    }

    double power() {
        if (take("-")) return -power();
        if (take("+")) return power();
        const double base = operand();
        if (!take("^")) return base;
        const double exponent = power();
        return std::isnan(base + exponent) ? no_number : std::pow(base, exponent);
    }

    double operand() {
        if (take("(")) {
            const double value = sum();
            return take(")") ? value : no_number;
        }
        if (take("pi")) return std::numbers::pi;
        double value = no_number;
        const auto read = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        rest_.remove_prefix(read.ptr - rest_.data());
        return value;
    }

    std::string_view rest_;
};

/// Rids 0.1 + 0.2 of its last digit.
double tidied(double value) {
    return QString::number(value, 'g', 14).toDouble() + 0.0;
}

QString without_unit(const QString& text, const QString& unit) {
    // In "21/s" the 1 is the number's, even if the unit is "1/s".
    const QStringList endings = unit.startsWith("1/") ? QStringList{" " + unit, unit.mid(1)} : QStringList{unit};
    for (const QString& ending : endings) {
        if (text.endsWith(ending, Qt::CaseInsensitive)) return text.chopped(ending.size());
    }
    return text;
}

}  // namespace

std::optional<double> read_number(QString text, const QString& unit) {
    if (text.size() > longest_text) return std::nullopt;
    text = without_unit(text.simplified(), unit).replace(',', '.').replace(QChar(0x2212), '-');
    const double value = Arithmetic(text.toLower().toStdString()).whole();
    if (!std::isfinite(value)) return std::nullopt;
    return tidied(value);
}

QString write_number(double value, int decimals) {
    QString text = QString::number(value, 'f', decimals);
    if (text.contains('.')) {
        while (text.endsWith('0')) text.chop(1);
        if (text.endsWith('.')) text.chop(1);
    }
    return text == "-0" ? "0" : text;
}

double round_to(double value, double step) {
    return tidied(std::round(value / step) * step);
}

double power_of_ten_below(double value) {
    return std::pow(10.0, std::floor(std::log10(value) + 1e-9));
}

double round_step_above(double value) {
    const double power = power_of_ten_below(value);
    for (const double times : {1, 2, 5}) {
        if (times * power >= value) return times * power;
    }
    return 10 * power;
}

}  // namespace rparticle
