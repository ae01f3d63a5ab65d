#pragma once

#include <set>
#include <string>

#include "document/effect.h"

namespace rparticle {

/// GLSL, and the includes that it needs.
struct Code {
    std::string text;
    std::set<std::string> includes;
};

/// "float", or "vec2" to "vec4".
std::string float_type(int width);

/// Turns one system's values into expressions over `Particle p` and `float time`, and fills its table.
class ValueCoder {
public:
    ValueCoder(const Effect& effect, bool preview) : effect_(effect), preview_(preview) {}

    /// These add to `includes` what the expression needs.
    std::string property(const Property& property, std::set<std::string>& includes);
    std::string numbers(const Numbers& values, int width, std::set<std::string>& includes);
    std::string integer(uint32_t value);
    [[nodiscard]] std::string anchor(const Property& property) const;

    [[nodiscard]] bool is_preview() const { return preview_; }
    [[nodiscard]] std::vector<uint32_t> table() const;
    /// The length of an instance's record.
    [[nodiscard]] uint32_t record_words() const;

private:
    struct TableRamp {
        /// The word that gets the ramp's place in the table.
        size_t slot;
        std::vector<RampKey> keys;
    };

    std::string expression(const Value& value, Sampling sampling, std::set<std::string>& includes);
    std::string widened(const Value& value, int width, Sampling sampling, std::set<std::string>& includes);
    std::string ramp(const Value& value, const std::string& t, std::set<std::string>& includes);

    const Effect& effect_;
    bool preview_;
    std::vector<uint32_t> slots_;
    std::vector<TableRamp> ramps_;
};

}  // namespace rparticle
