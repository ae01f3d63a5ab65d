#include "resources/vector_grid.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/effects.h"

namespace rparticle::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string two_cells = "2,1,1,\n-1,-2,-3,\n4,5,6,\n0.5,0,-250,\n7,8,9,\n";

VectorGrid grid_of(const std::string& bytes) {
    std::string problem;
    std::optional<VectorGrid> grid = read_fga(bytes, problem);
    if (!grid) throw std::runtime_error(problem);
    return std::move(*grid);
}

std::string problem_with(const std::string& bytes) {
    std::string problem;
    return read_fga(bytes, problem) ? "it reads" : problem;
}

std::string problem_after(const std::string& from, const std::string& to) {
    return problem_with(replaced(two_cells, from, to));
}

TEST(VectorGrids, vectors_keep_the_order_of_the_file) {
    std::string text = "2,3,4,0,0,0,1,1,1,";
    for (int i = 0; i < 24; ++i) text += fmt::format("{},{},{},", i % 2, i / 2 % 3, i / 6);
    const VectorGrid grid = grid_of(text);
    EXPECT_EQ(grid.cells, glm::uvec3(2, 3, 4));
    ASSERT_EQ(grid.vectors.size(), 24);
    EXPECT_EQ(grid.vectors[1 + 2 * (2 + 3 * 1)], glm::vec3(1, 2, 1));
    EXPECT_EQ(grid.vectors.back(), glm::vec3(1, 2, 3));
}

TEST(VectorGrids, files_are_read_as_exporters_and_editors_write_them) {
    std::string utf16 = "\xFF\xFE";
    for (const char c : two_cells) utf16 += {c, '\0'};
    for (const std::string& text : {
             two_cells,
             utf16,
             "\xEF\xBB\xBF" + replaced(two_cells, "\n", "\r\n"),
             replaced(two_cells, "\n", ""),
             replaced(two_cells, "9,\n", "9"),
             replaced(two_cells, ",\n", "\n"),
             replaced(two_cells, ",\n", ",,,\n\n"),
             replaced(two_cells, ",", " , "),
             replaced(two_cells, ",", "\t"),
             replaced(two_cells, "2,1,1", "2.000000,1.,1e0"),
             replaced(two_cells, "0.5,0,-250", "+.5,1e-60,-2.5E+002"),
         }) {
        SCOPED_TRACE(text);
        const VectorGrid grid = grid_of(text);
        EXPECT_EQ(grid.cells, glm::uvec3(2, 1, 1));
        EXPECT_EQ(grid.lowest, glm::vec3(-1, -2, -3));
        EXPECT_EQ(grid.highest, glm::vec3(4, 5, 6));
        EXPECT_THAT(grid.vectors, ElementsAre(glm::vec3(0.5, 0, -250), glm::vec3(7, 8, 9)));
    }
}

TEST(VectorGrids, the_count_of_numbers_must_fit_the_resolution) {
    EXPECT_EQ(problem_after("8,9", "8"),
              "on line 5, there are too few numbers: a 2x1x1 grid takes 6 after its bounds, and it has 5");
    EXPECT_EQ(problem_with(two_cells + "\n1,\n2"),
              "on line 7, there are too many numbers: a 2x1x1 grid takes 6 after its bounds");
    EXPECT_THAT(problem_with("1,1,1,\n0,0"), HasSubstr("on line 2, there are too few numbers"));
    EXPECT_THAT(problem_after("0.5", "0,5"), HasSubstr("too many numbers"));
}

TEST(VectorGrids, a_bad_number_is_quoted_with_its_line) {
    for (const std::string word : {"half", "0.5f", "+-1", "+", "0x10", "1.#QNAN", "1;2"}) {
        EXPECT_EQ(problem_after("0.5", word), fmt::format(R"(on line 4, "{}" is not a number)", word));
    }
    EXPECT_EQ(problem_after("8", "NaN"), R"(on line 5, "NaN" is not finite)");
    EXPECT_EQ(problem_after("8", "-inf"), R"(on line 5, "-inf" is not finite)");
    EXPECT_EQ(problem_after("8", "1e39"), R"(on line 5, "1e39" is out of range)");
    EXPECT_EQ(problem_after("8", "1e999"), R"(on line 5, "1e999" is out of range)");
    EXPECT_EQ(problem_with("\x89PNG" + std::string(99, 'x')),
              R"(on line 1, "?PNGxxxxxxxxxxxxxxxxxxxx..." is not a number)");
}

TEST(VectorGrids, the_resolution_is_whole_and_limited) {
    for (const std::string count : {"0", "-1", "1.5"}) {
        EXPECT_THAT(problem_after("2,1,1", "2," + count + ",1"),
                    HasSubstr("on line 1, the resolution in y is " + count));
    }
    EXPECT_EQ(problem_after("2,1,1", "128,129,128"),
              "on line 1, the grid is too large: it is 128x129x128, and the limit is 2097152 cells");
    EXPECT_THAT(problem_after("2,1,1", "4294967296,4294967296,1e30"), HasSubstr("too large"));
    EXPECT_THAT(problem_after("2,1,1", "128,128,128"), HasSubstr("too few numbers"));
}

TEST(VectorGrids, the_bounds_must_hold_a_volume) {
    EXPECT_EQ(problem_after("4,5,6", "4,-2,6"), "on line 3, the bounds are empty: y runs from -2 to -2");
    EXPECT_EQ(problem_after("4,5,6", "4,5,-6"), "on line 3, the bounds are inverted: z runs from -3 to -6");
    EXPECT_THAT(problem_with("1,1,1, -3e38,0,0, 3e38,1,1, 0,0,0"), HasSubstr("the bounds are too large"));
}

TEST(VectorGrids, a_file_that_is_no_grid_says_what_it_is) {
    EXPECT_EQ(problem_with(" \r\n"), "it is empty");
    EXPECT_EQ(problem_with("version https://git-lfs.github.com/spec/v1\n"),
              "it is a Git LFS pointer; run git lfs pull");
}

}  // namespace
}  // namespace rparticle::test
