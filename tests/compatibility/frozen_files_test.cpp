// Files as each released version stored them, which must give what they gave then. Nothing in those folders is ever
// changed.
#include <stb_image.h>

#include <sstream>

#include "cli/program.h"
#include "tuning/take_file.h"

namespace rparticle::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> frozen(const std::string& extension) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& version : fs::directory_iterator(project_file("tests/compatibility"))) {
        if (!version.is_directory()) continue;
        for (const fs::directory_entry& file : fs::directory_iterator(version)) {
            if (file.path().extension() == extension) files.push_back(file.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

std::vector<std::string> split(std::string text, char separator) {
    std::erase(text, '\r');
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

std::vector<uint8_t> pixels_of(const fs::path& file) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<uint8_t, void (*)(void*)> pixels(stbi_load(file.c_str(), &width, &height, nullptr, 3),
                                                           stbi_image_free);
    return {pixels.get(), pixels.get() + 3 * width * height};
}

class Frozen : public testing::TestWithParam<fs::path> {
protected:
    [[nodiscard]] static fs::path beside(const char* extension) {
        return fs::path(GetParam()).replace_extension(extension);
    }
    /// With the options that its results were made with.
    static Outcome play(const std::string& command) {
        Outcome outcome =
            run(fmt::format("{} '{}' {}", command, GetParam().string(), split(load(beside(".options")), '\n').at(0)));
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.err, "");
        return outcome;
    }
};

std::string name_of(const testing::TestParamInfo<fs::path>& info) {
    return info.param.parent_path().filename().string() + "_" + info.param.stem().string();
}
INSTANTIATE_TEST_SUITE_P(Effects, Frozen, testing::ValuesIn(frozen(".rparticle")), name_of);
INSTANTIATE_TEST_SUITE_P(Assets, Frozen, testing::ValuesIn(frozen(".rpfx")), name_of);

TEST_P(Frozen, has_the_same_particles_on_both_back_ends) {
    const std::vector<std::string> wanted = split(load(beside(".csv")), '\n');
    ASSERT_GT(wanted.size(), 20);
    for (const std::string backend : {"cpu", "vulkan"}) {
        const std::vector<std::string> rows = split(play("simulate --backend " + backend).out, '\n');
        ASSERT_EQ(rows.size(), wanted.size()) << backend;
        for (size_t row = 1; row < rows.size(); ++row) {
            const std::vector<std::string> cells = split(rows[row], ',');
            const std::vector<std::string> then = split(wanted[row], ',');
            ASSERT_EQ(cells.at(0), then[0]);
            for (size_t cell = 1; cell < cells.size(); ++cell) {
                // An asset leaves empty what it does not store.
                if (cells[cell].empty() && GetParam().extension() == ".rpfx") continue;
                ASSERT_NEAR(std::stod(cells[cell]), std::stod(then.at(cell)), cell < 6 ? 2e-3 : 2e-2)
                    << backend << ": " << rows[row];
            }
        }
    }
}

TEST_P(Frozen, draws_the_same_picture) {
    play("render --plain --size 160x120 --eye 0,3,7 --target 0,1,0 -o now.png");
    const std::vector<uint8_t> now = pixels_of(scratch_folder() / "now.png");
    const std::vector<uint8_t> then = pixels_of(beside(".png"));
    ASSERT_EQ(now.size(), then.size());
    const auto lit = std::ranges::count_if(then, [](uint8_t level) { return level > 20; });
    ptrdiff_t unlike = 0;
    for (size_t i = 0; i < now.size(); ++i) unlike += std::abs(now[i] - then[i]) > 8 ? 1 : 0;
    EXPECT_GT(lit, 1000);
    EXPECT_LT(unlike, lit / 50);
}

TEST(FrozenWords, every_type_and_property_is_still_there_with_its_default) {
    const Outcome outcome = shell(fmt::format("'{}' reference | '{}'", RPARTICLE_PROGRAM,
                                              project_file("tests/compatibility/list-words").string()));
    const std::vector<std::string> lines = split(outcome.out, '\n');
    const std::set<std::string> now(lines.begin(), lines.end());
    ASSERT_FALSE(frozen(".tsv").empty());
    for (const fs::path& file : frozen(".tsv")) {
        for (const std::string& line : split(load(file), '\n')) EXPECT_TRUE(now.contains(line)) << file << ": " << line;
    }
}

TEST(FrozenTakes, still_hold_what_was_recorded) {
    const rplink::TakeT take = link::read_take(load(project_file("tests/compatibility/v1/torch.rptake")));
    ASSERT_GT(take.samples.size(), 10);
    for (const auto& sample : take.samples) {
        EXPECT_NEAR(std::hypot(sample->transform.x() / 1.6, sample->transform.z() / 0.6), 1, 1e-6);
        EXPECT_EQ(sample->parameters.at(0)->name, "power");
        EXPECT_NEAR(sample->parameters[0]->values.at(0), 0.8 + 0.2 * std::sin(5 * sample->seconds), 1e-3);
    }
}

}  // namespace
}  // namespace rparticle::test
