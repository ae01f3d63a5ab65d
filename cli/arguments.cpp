#include "arguments.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "document/diagnostics.h"

namespace rparticle::cli {
namespace {

constexpr double max_magnitude = 1e18;

}  // namespace

std::optional<std::vector<double>> parse_numbers(std::string_view text, char separator) {
    std::vector<double> numbers;
    for (size_t at = 0, end = 0; at <= text.size(); at = end + 1) {
        end = std::min(text.find(separator, at), text.size());
        const char* first = text.data() + std::min(text.find_first_not_of(" +", at), end);
        const auto [last, error] = std::from_chars(first, text.data() + end, numbers.emplace_back());
        if (error != std::errc() || last != text.data() + end || !(std::abs(numbers.back()) <= max_magnitude))
            return std::nullopt;
    }
    return numbers;
}

std::optional<uint64_t> parse_byte_count(std::string_view text) {
    double count = 0;
    const auto [last, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    const std::string unit = lower_case(text.substr(last - text.data()));
    for (const std::string prefix : {"", "k", "m", "g"}) {
        const bool is_unit = unit == prefix || unit == prefix + "b" || (!prefix.empty() && unit == prefix + "ib");
        if (is_unit && error == std::errc() && count >= 0 && count <= max_magnitude)
            return static_cast<uint64_t>(count);
        count *= 1024;
    }
    return std::nullopt;
}

}  // namespace rparticle::cli
