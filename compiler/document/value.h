// A property's value, as an expression over what a particle and its instance know.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace rparticle {

using Numbers = std::array<float, 4>;

enum class Interpolation : uint8_t { Linear, Step, Eased, Tangent };

/// A key, and the stretch from it to the next.
struct RampKey {
    float t = 0;
    Numbers value{};
    Interpolation interpolation = Interpolation::Linear;
    /// For tangents: the slopes at both ends of the stretch, times its length.
    Numbers leaving{};
    Numbers arriving{};
};

struct Value {
    enum class Form : uint8_t {
        Constant,
        Parameter,
        Life,
        Age,
        Time,
        OwnTime,  ///< that of what a script has started
        Speed,
        ParentLife,
        Along,
        Level,
        Outro,
        Draw,    ///< uniform between 0 and 1
        Vector,  ///< one part a component
        Mix,     ///< from, to, how far
        Ramp,    ///< where to look
        Product,
        Sum,
        Quotient,
        Fraction,
    };

    Form form = Form::Constant;
    /// Where a wider value is needed, one of width 1 stands for every component.
    int width = 1;
    Numbers constant{};
    /// A parameter's index, a draw's salt, or the word of a switch.
    uint32_t index = 0;
    /// A parameter's range.
    Numbers lowest{};
    Numbers highest{};
    std::vector<RampKey> keys;
    std::vector<Value> parts;

    static Value scalar(float number) { return {.constant = {number}}; }
};

struct Interval {
    double lowest = 0;
    double highest = 0;
};

/// What one component can come to. Either end may be infinite.
Interval bounds(const Value& value, int component);

/// Whether it is the same in every instance and at every moment, apart from its random draws.
bool is_static(const Value& value);

bool uses(const Value& value, Value::Form form);

/// Makes a salt for random numbers from a wider one and a name.
uint32_t derive_salt(uint32_t parent, std::string_view name);

}  // namespace rparticle
