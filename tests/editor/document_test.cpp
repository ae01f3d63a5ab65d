// Editing a document's text, and taking that back.
#include "model/document.h"

#include <gmock/gmock.h>

#include "support/effects.h"

namespace rparticle::editor {
namespace {

using test::json;
using test::replaced;

Document parsed(const std::string& bytes) {
    Diagnostics diagnostics;
    return Document::parse(bytes, "fx", diagnostics).value_or(Document());
}

const std::string sample = json(R"(// Made for the cave.
{
	'rparticle': 1,
	'emitters': {
		// The main jet, /* really */
		'jet': {'type':'omni', 'rate': 1e2,   'speed': 2.50},
		'other': { 'type': 'omni',
		           'rate': 3 } /* last, of two */
	},
	'mystery': [1,2, {'deep': null}]
}
)");

std::string after(const Document::Change& change, const std::string& bytes = sample) {
    Document document = parsed(bytes);
    document.edit("Edit", change);
    return document.bytes();
}

TEST(Document, an_edit_changes_only_its_own_text) {
    const auto is = [](const char* from, const char* to) { return replaced(sample, json(from), json(to)); };
    EXPECT_EQ(after([](Json& root) { put(root, {"emitters", "jet", "speed"}, number_json(0.1 + 0.2)); }),
              is("2.50", "0.3"));
    EXPECT_EQ(after([](Json& root) { put(root, {"emitters", "jet", "spread"}, number_json(9)); }),
              is("2.50", "2.50, 'spread': 9"));
    EXPECT_EQ(after([](Json& root) { erase(root, {"emitters", "jet", "type"}); }), is("'type':'omni', ", ""));
    EXPECT_EQ(after([](Json& root) { erase(root, {"mystery", "1"}); }), is("1,2,", "1,"));
    EXPECT_EQ(after([](Json& root) { find(root, {"emitters", "jet"})->key = "a \"b\""; }),
              is("'jet':", R"('a \'b\'':)"));
    EXPECT_EQ(after([](Json& root) { put(root, {"ramps", "r"}, literal("[1]")); }),
              is("null}]", "null}],\n\t'ramps': { 'r': [1] }"));
}

TEST(Document, a_line_that_grows_too_long_is_broken_up) {
    const std::string bytes =
        after([](Json& root) { put(root, {"emitters", "jet", "note"}, Json::string(std::string(90, 'x'))); });
    EXPECT_THAT(bytes, testing::HasSubstr(json("'jet': {\n\t\t  'type': 'omni',\n\t\t  'rate': 1e2,\n")));
}

TEST(Document, line_ends_and_a_byte_order_mark_are_kept) {
    const auto as_on_windows = [](const std::string& text) { return "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"); };
    const auto change = [](Json& root) { put(root, {"name"}, Json::string("two\nlines")); };
    EXPECT_EQ(after(change, as_on_windows(sample)), as_on_windows(after(change)));
}

TEST(Document, comments_go_only_with_what_they_stand_before) {
    const Json before = literal(sample);
    EXPECT_THAT(dropped_comments(before, literal(after([](Json& root) { erase(root, {"emitters", "other"}); }))),
                testing::IsEmpty());
    EXPECT_THAT(dropped_comments(before, literal(after([](Json& root) { erase(root, {"emitters", "jet"}); }))),
                testing::ElementsAre("// The main jet, /* really */"));
}

TEST(Document, a_gesture_undoes_as_one_step_or_leaves_none) {
    Document document = parsed(sample);
    const auto drag = [&](std::initializer_list<double> speeds) {
        document.begin_gesture();
        for (const double speed : speeds)
            document.edit("Speed", [&](Json& root) { put(root, {"emitters", "jet", "speed"}, number_json(speed)); });
    };
    drag({3, 4, 2.5});
    document.end_gesture();
    drag({7});
    document.cancel_gesture();
    EXPECT_EQ(document.undo_label(), "");
    EXPECT_EQ(document.bytes(), sample);

    drag({3, 4, 5});
    document.end_gesture();
    EXPECT_EQ(document.undo_label(), "Speed");
    EXPECT_TRUE(document.undo());
    EXPECT_EQ(document.bytes(), sample);
    EXPECT_FALSE(document.undo());
    EXPECT_TRUE(document.redo());
    EXPECT_EQ(document.bytes(), replaced(sample, "2.50", "5"));
}

TEST(Document, only_an_object_opens_and_the_reason_is_given) {
    for (const auto& [bytes, reason] : {std::pair("[1]", "not a JSON object"), {"{\"a\": 1,}", "trailing comma"}}) {
        Diagnostics diagnostics;
        EXPECT_FALSE(Document::parse(bytes, "fx", diagnostics));
        EXPECT_THAT(diagnostics.text(), testing::HasSubstr(reason));
    }
}

TEST(Document, a_place_in_the_text_leads_to_its_value) {
    const Json root = literal(sample);
    for (const Path& path : {Path{"emitters", "jet", "speed"}, Path{"emitters", "other"}, Path{"mystery", "2", "deep"}})
        EXPECT_EQ(path_at(root, find(root, path)->location), path);
}

}  // namespace
}  // namespace rparticle::editor
