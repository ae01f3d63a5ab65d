#include <gmock/gmock.h>

#include "document/files.h"
#include "support/effects.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string rewritten(const std::string& bytes) {
    Diagnostics diagnostics;
    const std::optional<Json> document = read_json(bytes, "fx", diagnostics);
    return document && diagnostics.error_count() == 0 ? write_json(*document) : diagnostics.text();
}

std::string utf16(const std::u16string& text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        for (const int shift : {8, 0}) bytes += static_cast<char>(unit >> (big_endian ? shift : 8 - shift));
    }
    return bytes;
}

TEST(Json, reads_files_as_people_save_them) {
    const std::string clean = "{\n  \"é火😀\": [1, 2.50]\n}\n";
    const std::u16string wide = u"{\r\n  \"é火😀\": [1, 2.50]\r\n}\r\n";
    EXPECT_EQ(rewritten(clean), clean);
    EXPECT_EQ(rewritten("\xEF\xBB\xBF" + clean), clean);
    EXPECT_EQ(rewritten("{\r\"é火😀\":\t[1,2.50]}"), clean);
    for (const bool big_endian : {false, true}) {
        EXPECT_EQ(rewritten(utf16(u"\uFEFF" + wide, big_endian)), clean);
        EXPECT_EQ(rewritten(utf16(wide, big_endian)), clean);
    }
}

TEST(Json, writing_keeps_order_comments_and_spelling) {
    const std::string text = R"(// first
{
  "z": 1e3,
  /* second */
  "a": { "b": [], "c": {}, "d": null, "e": "\"//\\\n\u0001", "f": false },
  "list": [
    // third
    12345678901234567890
    // last
  ]
}
)";
    EXPECT_EQ(rewritten(text), text);
}

TEST(Json, an_edit_keeps_the_rest) {
    Diagnostics diagnostics;
    Json document = read_json("{\n// why\n\"a\": 1, \"b\": 2}", "fx", diagnostics).value_or(Json());
    document.set("a", Json::from_number(0.1));
    EXPECT_EQ(write_json(document), "{\n  // why\n  \"a\": 0.1,\n  \"b\": 2\n}\n");
}

TEST(Json, slips_are_named_with_their_place) {
    const std::vector<std::pair<std::string, std::string>> slips = {
        {"{\n\"a\": 1,\n}", "fx:2:7: error: trailing comma"},
        {"[1, // one\n]", "fx:1:3: error: trailing comma"},
        {"{\n\"a\": 0,5\n}", "fx:2:7: error: decimal comma"},
        {"{\n\"é\": “b”}", "fx:2:6: error: curly quote"},
        {"{\n\"a\": \"b”,\n\"c\": 1}", "fx:2:8: error: curly quote"},
        {"{\n\"a\": \"b”, \"c\": 1}", "fx:2:8: error: curly quote"},
        {"{\"a\": 1,\r\n \"a\": 2}", "fx:2:2: error: duplicate key \"a\""},
        {"{\n<<<<<<< HEAD\n\"a\": 1\n=======\n}", "fx:2:1: error: unresolved merge conflict"},
        {"{\"a\": 1\n\"b\": 2}", "fx:2:1: error: expected a comma"},
        {"{\"a\": [1", "fx:1:9: error: the file ends"},
        {"", "fx:1:1: error: the file is empty"},
        {R"({"a": "art\dot.png"})", "fx:1:7: error: a backslash"},
        {"{\"a\": \"\xE9t\xE9\"}", "fx:1:7: error: this text is not UTF-8"},
        {"{'a': 1}", "fx:1:2: error: text goes in double quotes"},
        {"{\"a\": 1e999}", "fx:1:7: error: this number is too large"},
        {"{\"a\": NaN}", "fx:1:7: error: expected a number"},
        {"{} {}", "fx:1:4: error: unexpected"},
        {std::string("{}\0\0junk", 8), "fx:1:3: error: the file holds a zero byte"},
    };
    for (const auto& [text, message] : slips) EXPECT_THAT(rewritten(text), StartsWith(message)) << text;
}

TEST(Json, limits_are_stated) {
    EXPECT_THAT(rewritten(std::string(200'000, '[')), HasSubstr("nested more than 100 deep"));
    std::string long_list = "[";
    for (size_t i = 0; i < max_json_values; ++i) long_list += "0,";
    EXPECT_THAT(rewritten(long_list + "0]"), HasSubstr("more than 1000000 values"));
}

TEST(Json, every_truncation_is_an_error) {
    const std::string text = load(project_file("examples/fountain.rparticle"));
    for (size_t size = 0; size < text.rfind('}'); ++size)
        ASSERT_THAT(rewritten(text.substr(0, size)), HasSubstr(": error: ")) << size;
}

TEST(Files, writing_replaces_what_a_link_points_at_and_leaves_no_draft) {
    const std::filesystem::path target = save("links/target", "old");
    std::filesystem::create_symlink(target, target.parent_path() / "link");
    save("links/link", "new");
    EXPECT_EQ(load(target), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(target.parent_path()), {}), 2);
}

TEST(Files, failures_give_their_reason) {
    std::string problem;
    const std::filesystem::path file = save("plain", std::string(size_t{3} << 20, 'x'));
    EXPECT_FALSE(write_file(file / "below", "", problem));
    EXPECT_EQ(problem, "Not a directory");
    EXPECT_FALSE(read_file(file, size_t{2} << 20, problem));
    EXPECT_EQ(problem, "it is larger than the limit of 2 MiB");
    EXPECT_FALSE(read_file(scratch_folder(), 1, problem));
    EXPECT_EQ(problem, "it is a folder");
}

}  // namespace
}  // namespace rparticle::test
