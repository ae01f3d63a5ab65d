#pragma once

#include <optional>
#include <string>
#include <vector>

#include "document/json.h"

namespace rparticle {

/// Reads parts of a JSON tree, and reports those of the wrong shape under the name of what they belong to.
class Reporter {
public:
    /// Larger numbers could overflow a float once they are multiplied.
    static constexpr double max_magnitude = 1e18;

    Reporter(std::string file, Diagnostics& diagnostics) : file_(std::move(file)), diagnostics_(&diagnostics) {}

    /// A reporter whose messages start with, say, `emitter "jet": `.
    [[nodiscard]] Reporter about(const std::string& subject) const;
    [[nodiscard]] Reporter in_file(std::string file) const;

    void error(Location location, const std::string& message) const;
    void warning(Location location, const std::string& message) const;
    /// `what` is like "property" or "ramp".
    void unknown(Location location, const std::string& what, const std::string& name,
                 const std::vector<std::string>& known) const;
    void expected(const Json& json, const std::string& wanted) const;

    [[nodiscard]] bool is_object(const Json& json) const;
    [[nodiscard]] bool is_array(const Json& json) const;
    /// Reports each member that has none of these names.
    void allow_only(const Json& object, const std::vector<std::string>& names) const;
    [[nodiscard]] const Json* required(const Json& object, const std::string& name) const;

    [[nodiscard]] std::optional<double> number(const Json& json, double lowest = -max_magnitude,
                                               double highest = max_magnitude) const;
    [[nodiscard]] std::optional<uint32_t> whole_number(const Json& json, uint32_t lowest, uint32_t highest) const;
    [[nodiscard]] std::optional<std::string> text(const Json& json) const;
    /// Its index. Letter case does not matter.
    [[nodiscard]] std::optional<size_t> choice(const Json& json, const std::vector<std::string>& choices) const;
    [[nodiscard]] std::optional<bool> boolean(const Json& json) const;
    [[nodiscard]] bool flag(const Json& object, const std::string& name, bool absent) const;

private:
    std::string file_;
    Diagnostics* diagnostics_;
    std::string subject_;
};

}  // namespace rparticle
