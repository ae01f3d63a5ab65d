#include "ramps/ramp_editor.h"

#include <QAction>
#include <QComboBox>
#include <QPainter>
#include <QToolButton>

#include "bench.h"
#include "controls/color_picker.h"
#include "controls/number_field.h"
#include "document/definition_check.h"
#include "model/path.h"
#include "ramps/ramp_canvas.h"

namespace rparticle::test {
namespace {

using namespace editor;

TEST(RampShape, FollowsTheFormat) {
    const RampShape shape(parsed(R"({'keys': [
        {'t': 3, 'value': 0, 'out': 0}, {'t': 0, 'value': 0}, {'t': 1, 'value': 2, 'interpolation': 'step'},
        {'t': 2, 'value': 4, 'interpolation': 'eased'}, {'t': 5, 'value': 8, 'in': 12}]})"));
    // From 3 on, it is the cube of the time since.
    for (const auto& [t, value] :
         {std::pair(-1.0, 0.0), {0.25, 0.5}, {1.9, 2}, {2.25, 3.375}, {3.5, 0.125}, {4, 1}, {9, 8}}) {
        EXPECT_NEAR(shape.at(t)[0], value, 1e-6) << t;
    }
    EXPECT_THAT(shape.places, testing::ElementsAre(1, 2, 3, 0, 4));
}

TEST(RampPresets, AllCompileAndKeepACurvesWidthAndHeight) {
    for (const bool is_color : {false, true}) {
        for (const RampPreset& preset : ramp_presets(is_color)) {
            EditableRamp ramp(is_color);
            ramp.set_json(parsed("{'keys': [{'t': 0, 'value': [0.3, 0.1, 0]}]}"));
            ramp.apply_preset(preset.ramp);
            Diagnostics diagnostics;
            EXPECT_EQ(check_ramp(ramp.json(), Reporter("", diagnostics)).width, is_color ? 4 : 3);
            EXPECT_EQ(diagnostics.text(), "") << preset.name;
            EXPECT_TRUE(is_color || std::abs(ramp.shape().values().highest - 0.3) < 1e-6) << preset.name;
        }
    }
}

class Ramps : public Bench {
protected:
    void open(const std::string& text, bool is_color = false) {
        editor = &add(new RampEditor(is_color));
        canvas = &child<RampCanvas>(*editor);
        ramp = parsed(text);
        editor->set_ramp(ramp);
        QObject::connect(editor, &RampEditor::changed, [this](const Json& changed) {
            ramp = changed;
            editor->set_ramp(ramp);
        });
        show({300, 440});
    }

    [[nodiscard]] QPoint at(double t, double value) const {
        return canvas->mapToGlobal(canvas->plot().point(t, value)).toPoint();
    }
    [[nodiscard]] QPoint key(size_t index) const { return canvas->mapToGlobal(canvas->key_point(index, 0)).toPoint(); }
    [[nodiscard]] double number(const Path& path) const { return find(ramp, path)->number; }

    RampEditor* editor = nullptr;
    RampCanvas* canvas = nullptr;
    Json ramp;
};

constexpr const char* falling = "{'keys': [{'t': 0, 'value': 1}, {'t': 1, 'value': 0}]}";

TEST_F(Ramps, KeysAreAddedDraggedAndDeleted) {
    int stolen = 0;
    window.addAction("Delete node", Qt::Key_Delete, [&] { ++stolen; });
    open(falling);
    EXPECT_LE(editor->height(), 200);
    double_click(at(0.3, 0.2));
    EXPECT_THAT(ramp, is_json("{'keys': [{'t': 0, 'value': 1}, {'t': 0.3, 'value': 0.2}, {'t': 1, 'value': 0}]}"));
    holding("ctrl", [&] { drag(key(1), at(0.61, 0.79)); });
    EXPECT_THAT(ramp, is_json("{'keys': [{'t': 0, 'value': 1}, {'t': 0.6, 'value': 0.8}, {'t': 1, 'value': 0}]}"));
    press("Delete");
    EXPECT_THAT(ramp, is_json(falling));
    press("Delete");
    press("Delete");
    EXPECT_THAT(ramp, is_json("{'keys': [{'t': 0, 'value': 1}]}"));
    EXPECT_EQ(edits, "(c)(c)(c)(c)");
    EXPECT_EQ(stolen, 0);
}

TEST_F(Ramps, AKeyPassesItsNeighbourAndEscapeTakesThatBack) {
    const char* text = "{'keys': [{'t': 0.2, 'value': 1, 'note': 'a'}, {'t': 0.5, 'value': 0.5}]}";
    open(text);
    drag(key(0), at(0.9, 1), 1, [&] {
        EXPECT_THAT(ramp, is_json("{'keys': [{'t': 0.5, 'value': 0.5}, {'t': 0.9, 'value': 1, 'note': 'a'}]}"));
        EXPECT_EQ(child<NumberField>(*editor, "position").value(), 0.9);
        press("Escape");
    });
    EXPECT_THAT(ramp, is_json(text));
    EXPECT_EQ(edits, "(c)");
}

TEST_F(Ramps, FieldsEditTheSelectedKeyAndTheViewFits) {
    open("{'keys': [{'t': 0, 'value': [1, 0.5, 0]}, {'t': 1, 'value': [0, 0.25, 1]}]}");
    click(at(1, 0.25));
    EXPECT_EQ(edits, "");
    enter(child<NumberField>(*editor, "component 1"), "-30");
    enter(child<NumberField>(*editor, "position"), "2");
    screenshot(window, "ramp_components");
    EXPECT_THAT(ramp, is_json("{'keys': [{'t': 0, 'value': [1, 0.5, 0]}, {'t': 2, 'value': [0, -30, 1]}]}"));
    EXPECT_TRUE(canvas->rect().contains(canvas->key_point(1, 1).toPoint()));
    drag(at(2, -30), at(2, -15));
    EXPECT_NEAR(number({"keys", "1", "value", "1"}), -15, 0.6);
    EXPECT_EQ(number({"keys", "1", "value", "2"}), 1);
}

TEST_F(Ramps, AKeyGetsTangentsWhoseHandlesTurnTogether) {
    open("{'keys': [{'t': 0, 'value': 0, 'out': 0}, {'t': 0.5, 'value': 0.5}, {'t': 1, 'value': 1}]}");
    click(key(1));
    EXPECT_FALSE(canvas->handle_point(Side::Out, 0));
    click(middle_of(child<QComboBox>(*editor)));
    press("End");
    press("Return");
    EXPECT_EQ(text_at(ramp, {"keys", "1", "interpolation"}), "tangent");
    const auto handle = [&] {
        return canvas->mapToGlobal(canvas->handle_point(Side::Out, 0).value_or(QPointF())).toPoint();
    };
    drag(handle(), at(0.7, 0.1));
    screenshot(window, "ramp_tangents");
    EXPECT_NEAR(number({"keys", "1", "out"}), -2, 0.1);
    EXPECT_EQ(number({"keys", "1", "in"}), number({"keys", "1", "out"}));
    holding("shift", [&] { drag(handle(), at(0.9, 0.5)); });
    EXPECT_NEAR(number({"keys", "1", "out"}), 0, 0.03);
    EXPECT_NEAR(number({"keys", "1", "in"}), -2, 0.1);
    click(key(1), 3);
    choose("Automatic tangents");
    EXPECT_THAT(*find(ramp, {"keys", "1"}), is_json("{'t': 0.5, 'value': 0.5, 'interpolation': 'tangent'}"));
}

TEST_F(Ramps, APresetIsOneEditAtTheCurvesHeight) {
    open("{'mine': 1, 'keys': [{'t': 0, 'value': 4}]}");
    click(middle_of(child<QToolButton>(*editor, "presets")));
    screenshot(window, "ramp_presets");
    choose("Fade out");
    EXPECT_THAT(ramp, is_json("{'mine': 1, 'keys': [{'t': 0, 'value': 4}, {'t': 1, 'value': 0}]}"));
    EXPECT_EQ(edits, "(c)");
}

TEST_F(Ramps, StopsKeepTheirSpellingUntilTheirColorChanges) {
    open("{'keys': [{'t': 0, 'value': '#ff0000'}, {'t': 1, 'value': [0, 0, 4]}]}", true);
    drag(key(0), QPoint(at(0.2, 0).x(), key(0).y() + 20));
    double_click(at(0.6, 0.5));
    EXPECT_THAT(ramp, is_json("{'keys': [{'t': 0.2, 'value': '#ff0000'}, {'t': 0.6, 'value': [0.5, 0, 2, 1]}, "
                              "{'t': 1, 'value': [0, 0, 4]}]}"));
    click(key(2));
    enter(child<NumberField>(*editor, "alpha"), "0.25");
    EXPECT_THAT(*find(ramp, {"keys", "2", "value"}), is_json("[0, 0, 4, 0.25]"));
    screenshot(window, "ramp_gradient");
    click(key(0));
    click(middle_of(child<ColorField>(*editor)));
    enter(child<NumberField>(child<ColorPicker>(*editor), "intensity"), "5");
    press("Escape");
    EXPECT_THAT(*find(ramp, {"keys", "0", "value"}), is_json("[5, 0, 0, 1]"));
    EXPECT_EQ(edits, "(c)(c)(c)(c)");
}

TEST_F(Ramps, WhatCannotBeReadSurvivesAnEdit) {
    open(
        "{'x': [], 'keys': [7, {'t': 2, 'value': 1, 'y': 0}, {'value': 'oops'}, {'t': -1, 'value': 0}, {'value': [1, "
        "2]}]}");
    drag(key(1), key(1) + QPoint(0, at(0, 0).y() - at(0, 1).y()));
    screenshot(window, "ramp_broken");
    EXPECT_THAT(ramp,
                is_json("{'x': [], 'keys': [7, {'t': 2, 'value': 0, 'y': 0}, {'value': 'oops'}, {'t': -1, 'value': 0}, "
                        "{'value': [1, 2]}]}"));
}

TEST_F(Ramps, OddRampsTakeAKeyOrStayAsTheyAre) {
    open("{}");
    const std::vector<std::pair<const char*, size_t>> cases = {
        {"{}", 1},
        {"{'keys': []}", 1},
        {"{'keys': 3}", 0},
        {"[1]", 0},
        {"null", 0},
        {"{'keys': [{}]}", 2},
        {"{'keys': [{'t': 'x', 'value': 1e-40, 'interpolation': 4}]}", 2},
        {"{'keys': [{'t': -1e18, 'value': 1e18, 'out': 1e18}, {'t': 1e18, 'value': -1e18}, {'t': 1e30, 'value': "
         "1e30}]}",
         4},
        {"{'keys': [{'t': 0, 'value': 1, 'out': [1, 2]}, {'t': 1e-40, 'value': 0, 'in': 'x'}]}", 3}};
    for (const auto& [text, keys] : cases) {
        ramp = parsed(text);
        editor->set_ramp(ramp);
        double_click(canvas->mapToGlobal(QPoint(170, 40)));
        EXPECT_EQ(items_at(ramp, {"keys"}).size(), keys) << text;
        EXPECT_TRUE(keys > 0 || same_value(ramp, parsed(text))) << text;
    }
}

TEST_F(Ramps, ThumbnailsShowTheRamp) {
    QImage image(100, 20, QImage::Format_RGB32);
    QPainter painter(&image);
    paint_ramp(painter, image.rect(), parsed("{'keys': [{'t': 0, 'value': [0, 0, 0]}, {'t': 1, 'value': [1, 0, 0]}]}"),
               true);
    // Half the light is 188 in sRGB.
    EXPECT_NEAR(image.pixelColor(50, 10).red(), 188, 1);
    EXPECT_EQ(image.pixelColor(50, 10).green(), 0);
    paint_ramp(painter, image.rect(), parsed("{'keys': [{'t': 0, 'value': 0}, {'t': 1, 'value': 50}]}"), false);
    EXPECT_GT(image.pixelColor(97, 2).blue(), 150);
    EXPECT_EQ(image.pixelColor(3, 2), theme::canvas);
}

}  // namespace
}  // namespace rparticle::test
