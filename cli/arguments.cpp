#include "arguments.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace rparticle::cli {

std::optional<std::vector<double>> parse_numbers(std::string_view text, char separator) {
    constexpr double max_magnitude = 1e18;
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

}  // namespace rparticle::cli
