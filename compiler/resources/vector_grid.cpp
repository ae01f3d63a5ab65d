#include "resources/vector_grid.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "document/text.h"

namespace rparticle {
namespace {

constexpr std::string_view axis_names = "xyz";

/// Its message is the problem.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Numbers between white space and commas. A missing one shows in the count, so a run of commas is no fault.
class Numbers {
public:
    explicit Numbers(std::string_view text) : rest_(text) { skip_separators(); }

    [[nodiscard]] bool at_end() const { return rest_.empty(); }

    float next() {
        line_ = next_line_;
        const std::string_view word(rest_.begin(), std::ranges::find_if(rest_, is_separator));
        rest_.remove_prefix(word.size());
        skip_separators();

        const std::string_view digits = word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
        // As a double, so that what is too small for a float becomes zero.
        double value = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        if (error == std::errc::invalid_argument || end != digits.data() + digits.size()) {
            refuse(quoted(word) + " is not a number");
        }
        if (!std::isfinite(value)) refuse(quoted(word) + " is not finite");
        if (error != std::errc() || std::abs(value) > std::numeric_limits<float>::max()) {
            refuse(quoted(word) + " is out of range");
        }
        return static_cast<float>(value);
    }

    /// Blames the line of the last number that was read.
    [[noreturn]] void refuse(const std::string& cause) const {
        throw Refusal(fmt::format("on line {}, {}", line_, cause));
    }

private:
    static bool is_separator(char c) { return c == ',' || c == ' ' || c == '\t' || c == '\n'; }

    static std::string quoted(std::string_view word) {
        constexpr size_t longest = 24;
        std::string shown(word.substr(0, longest));
        std::ranges::replace_if(shown, [](char c) { return c < ' ' || c > '~'; }, '?');
        return fmt::format(R"("{}{}")", shown, word.size() > longest ? "..." : "");
    }

    void skip_separators() {
        for (; !rest_.empty() && is_separator(rest_.front()); rest_.remove_prefix(1)) {
            if (rest_.front() == '\n') ++next_line_;
        }
    }

    std::string_view rest_;
    size_t line_ = 1;
    size_t next_line_ = 1;
};

float header_number(Numbers& numbers) {
    if (numbers.at_end()) numbers.refuse("there are too few numbers: the resolution and the bounds alone take 9");
    return numbers.next();
}

glm::uvec3 read_resolution(Numbers& numbers) {
    glm::dvec3 cells(0);
    for (int axis = 0; axis < 3; ++axis) {
        const float count = header_number(numbers);
        if (count < 1 || count != std::floor(count)) {
            numbers.refuse(fmt::format("the resolution in {} is {}, and must be a whole number, 1 or more",
                                       axis_names[static_cast<size_t>(axis)], count));
        }
        cells[axis] = count;
    }
    if (cells.x * cells.y * cells.z > max_grid_cells) {
        numbers.refuse(fmt::format("the grid is too large: it is {}x{}x{}, and the limit is {} cells", cells.x, cells.y,
                                   cells.z, max_grid_cells));
    }
    return cells;
}

void read_bounds(Numbers& numbers, VectorGrid& grid) {
    for (int axis = 0; axis < 3; ++axis) grid.lowest[axis] = header_number(numbers);
    for (int axis = 0; axis < 3; ++axis) {
        const float from = grid.lowest[axis];
        const float to = grid.highest[axis] = header_number(numbers);
        if (to > from && std::isfinite(to - from)) continue;
        const char* fault = to > from ? "too large" : to == from ? "empty" : "inverted";
        numbers.refuse(fmt::format("the bounds are {}: {} runs from {} to {}", fault,
                                   axis_names[static_cast<size_t>(axis)], from, to));
    }
}

void read_vectors(Numbers& numbers, VectorGrid& grid) {
    const size_t needed = size_t{3} * grid.cells.x * grid.cells.y * grid.cells.z;
    const std::string need =
        fmt::format("a {}x{}x{} grid takes {} after its bounds", grid.cells.x, grid.cells.y, grid.cells.z, needed);
    grid.vectors.resize(needed / 3);
    for (size_t i = 0; i < needed; ++i) {
        if (numbers.at_end()) numbers.refuse(fmt::format("there are too few numbers: {}, and it has {}", need, i));
        grid.vectors[i / 3][static_cast<int>(i % 3)] = numbers.next();
    }
    if (numbers.at_end()) return;
    numbers.next();
    numbers.refuse("there are too many numbers: " + need);
}

}  // namespace

std::optional<VectorGrid> read_fga(std::string_view bytes, std::string& problem) {
    const std::string text = normalize_text(bytes);
    Numbers numbers(text);
    if (numbers.at_end() || text.starts_with("version https://git-lfs")) {
        problem = numbers.at_end() ? "it is empty" : "it is a Git LFS pointer; run git lfs pull";
        return std::nullopt;
    }
    try {
        VectorGrid grid;
        grid.cells = read_resolution(numbers);
        read_bounds(numbers, grid);
        read_vectors(numbers, grid);
        return grid;
    } catch (const Refusal& refusal) {
        problem = refusal.what();
        return std::nullopt;
    }
}

}  // namespace rparticle
