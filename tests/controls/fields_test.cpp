#include <QAction>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>

#include "bench.h"
#include "controls/color_picker.h"
#include "controls/number_field.h"
#include "controls/number_text.h"

namespace rparticle::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

TEST(NumberText, ReadsWhatPeopleType) {
    const std::vector<std::pair<const char*, double>> cases = {
        {"1,5", 1.5}, {".5", 0.5},  {" -2e3 ", -2000}, {"0.1+0.2", 0.3}, {"2 + 3*4", 14}, {"(2+3)*4", 20},
        {"-2^2", -4}, {"8/2/2", 2}, {"5-2-1", 2},      {"3 m/s", 3},     {"6/2m/s", 3},   {"PI/pi", 1}};
    for (const auto& [text, number] : cases) EXPECT_EQ(read_number(text, "m/s"), number) << text;
    EXPECT_EQ(read_number("21/s", "1/s"), 21);
    EXPECT_EQ(read_number("2 1/s", "1/s"), 2);
}

TEST(NumberText, RefusesTheRest) {
    for (const char* text : {"", "m", "5 cm", "1/0", "nan", "inf", "1e999", "(1", "1)", "1 2", "1..2", "2*", "1^"}) {
        EXPECT_EQ(read_number(text, "m"), std::nullopt) << text;
    }
    EXPECT_EQ(read_number(QString(100'000, '(')), std::nullopt);
}

class Numbers : public Bench {
protected:
    NumberField& one(const NumberField::Options& options, double value) {
        NumberField& field = add(new NumberField(options));
        field.set_value(value);
        field.setFixedWidth(200);
        show({400, 120});
        return field;
    }

    static void pull(const NumberField& field, int pixels, const std::function<void()>& midway = {}) {
        drag(middle_of(field), middle_of(field) + QPoint(pixels, 0), 1, midway);
    }
};

TEST_F(Numbers, ALabelThatHadToGoDoesNotBlinkBack) {
    NumberField& field = one({}, 1);
    field.setFixedWidth(field.fontMetrics().horizontalAdvance("Time 1.2") + 14);
    field.set_label("Time");
    const auto left_edge = [&] { return field.grab({6, 2, 8, 18}).toImage(); };
    const QImage labelled = left_edge();
    field.set_value(1.25);
    EXPECT_NE(left_edge(), labelled);
    field.set_value(1);
    EXPECT_NE(left_edge(), labelled);
}

TEST_F(Numbers, ADragIsOneEditAtASpeedThatSuitsTheValue) {
    NumberField& field = one({}, 1);
    pull(field, 50, [&] { EXPECT_EQ(edits, "(c"); });
    EXPECT_EQ(field.value(), 1.5);
    EXPECT_EQ(edits, "(c)");
    field.set_value(1000);
    pull(field, -50);
    EXPECT_EQ(field.value(), 500);
}

TEST_F(Numbers, ShiftIsFinerAndCtrlSnaps) {
    NumberField& field = one({}, 1);
    holding("shift", [&] { pull(field, 53); });
    EXPECT_EQ(field.value(), 1.053);
    field.set_value(1);
    holding("ctrl", [&] { pull(field, 53); });
    EXPECT_EQ(field.value(), 1.5);
}

TEST_F(Numbers, ASliderFollowsThePointerAndStopsAtItsEnds) {
    NumberField& field = one({.lowest = 0, .highest = 1}, 0.5);
    pull(field, 50);
    EXPECT_EQ(field.value(), 0.75);
    pull(field, 180);
    EXPECT_EQ(field.value(), 1);
    EXPECT_TRUE(field.is_slider());
    EXPECT_FALSE(NumberField({.lowest = 1, .highest = 1e6}).is_slider());
}

TEST_F(Numbers, ADragGoesOnPastTheEdgeOfTheScreen) {
    NumberField& field = one({}, 1);
    const QPoint start = middle_of(field);
    drag(start, {0, start.y()}, 1, [] { xdotool({"mousemove_relative", "--", "-100", "0"}); });
    EXPECT_NEAR(field.value(), 1 - 0.01 * (start.x() + 100), 1e-9);
}

TEST_F(Numbers, EscapeTakesBackADragOrTyping) {
    NumberField& field = one({}, 2);
    pull(field, 60, [] { press("Escape"); });
    EXPECT_EQ(field.value(), 2);
    click(middle_of(field));
    type("77");
    press("Escape");
    EXPECT_EQ(field.value(), 2);
    EXPECT_EQ(edits, "(c)");
}

TEST_F(Numbers, TypingIsOneEditWithinTheRange) {
    NumberField& field = one({.lowest = 0, .highest = 5000, .is_whole = true, .unit = "m"}, 2);
    click(middle_of(field));
    type("2,6*");
    field.set_value(3);
    type("4 m\n");
    EXPECT_EQ(field.value(), 10);
    EXPECT_EQ(edits, "(c)");
    type("9999\n");
    EXPECT_EQ(field.value(), 5000);
}

TEST_F(Numbers, NonsenseStaysToBeMendedAndLookingChangesNothing) {
    NumberField& field = one({}, 0.123456789);
    click(middle_of(field));
    press("Return");
    type("2**\n");
    EXPECT_EQ(edits, "");
    EXPECT_EQ(field.value(), 0.123456789);
    press("BackSpace");
    type("3\n");
    EXPECT_EQ(field.value(), 6);
}

TEST_F(Numbers, TabAndClickingElsewhereCommit) {
    NumberField& x = add(new NumberField({.axis = 0}));
    NumberField& y = add(new NumberField({.axis = 1}));
    NumberField& z = add(new NumberField({.axis = 2}));
    show({200, 120});
    click(middle_of(x));
    type("1\t2\t3");
    press("shift+Tab");
    type("4");
    click(middle_of(x));
    EXPECT_THAT((std::array{x.value(), y.value(), z.value()}), ElementsAre(1, 4, 3));
    EXPECT_EQ(edits, "(c)(c)(c)(c)");
}

TEST_F(Numbers, TabStartsTypingButFocusThatMerelyFallsToItDoesNot) {
    NumberField& first = add(new NumberField({}));
    NumberField& second = add(new NumberField({}));
    show({200, 120});
    const auto is_typing = [] { return qobject_cast<QLineEdit*>(QApplication::focusWidget()) != nullptr; };
    first.setFocus();
    press("Tab");
    EXPECT_TRUE(is_typing());
    press("Escape");
    second.hide();
    settle();
    EXPECT_TRUE(first.hasFocus());
    EXPECT_FALSE(is_typing());
}

TEST_F(Numbers, ArrowsStepAndShortcutsDoNotTakeItsKeys) {
    int stolen = 0;
    QAction* action = window.addAction("Other");
    action->setShortcuts({Qt::Key_Up, Qt::Key_5, Qt::Key_Period, Qt::Key_Escape, Qt::Key_Return, Qt::Key_Delete});
    QObject::connect(action, &QAction::triggered, [&] { ++stolen; });
    NumberField& field = one({}, 0.25);
    press("Up");
    EXPECT_EQ(field.value(), 0.35);
    press("shift+Down");
    EXPECT_EQ(field.value(), 0.34);
    type("5.5\n");
    EXPECT_EQ(field.value(), 5.5);
    EXPECT_EQ(stolen, 0);
}

TEST_F(Numbers, TheWheelScrollsThePanel) {
    auto* field = new NumberField({});
    auto* page = new QWidget;
    (new QVBoxLayout(page))->addWidget(field, 0, Qt::AlignTop);
    page->resize(100, 1000);
    auto* area = new QScrollArea;
    area->setWidget(page);
    column->addWidget(area);
    show({200, 150});
    field->setFocus();
    click(middle_of(*field), 5);
    EXPECT_GT(area->verticalScrollBar()->value(), 0);
    EXPECT_EQ(field->value(), 0);
}

TEST_F(Numbers, ItDropsItsUnitAndThenItsDigits) {
    NumberField& field = one({.unit = "m/s"}, 12.3456);
    EXPECT_EQ(field.shown_text(), "12.346 m/s");
    const auto narrowed_to = [&](const QString& text) {
        field.setFixedWidth(field.fontMetrics().horizontalAdvance(text) + 9);
        return field.shown_text().toStdString();
    };
    EXPECT_EQ(narrowed_to("12.346"), "12.346");
    EXPECT_EQ(narrowed_to("12.3"), "12.3");
    field.set_value(250'000);
    EXPECT_EQ(narrowed_to("250k"), "250k");
    field.set_value(0.00002);
    EXPECT_EQ(narrowed_to("2e-5"), "2e-5");
}

TEST_F(Numbers, AnEditEndsEvenIfItsFieldIsDeletedMidway) {
    NumberField& field = one({}, 1);
    QObject::connect(&field, &NumberField::changed, &field, &QObject::deleteLater);
    pull(field, 50);
    EXPECT_EQ(window.findChild<NumberField*>(), nullptr);
    EXPECT_EQ(edits, "(c)");
}

class Colors : public Bench {
protected:
    ColorPicker& open(const Rgba& value) {
        field.set_value(value);
        field.setFixedWidth(280);
        QObject::connect(&field, &ColorField::changed, &field, &ColorField::set_value);
        show({320, 360});
        click(middle_of(field));
        return child<ColorPicker>(field);
    }

    static QPoint in(const ColorPicker& picker, ColorPicker::Part part, double across, double down = 0.5) {
        const QRectF area = ColorPicker::area_of(part);
        return picker.mapToGlobal(area.topLeft() + QPointF(across * area.width(), down * area.height())).toPoint();
    }

    ColorField& field = add(new ColorField);
};

TEST_F(Colors, DragsAreLiveAndKeepTheIntensity) {
    using enum ColorPicker::Part;
    const ColorPicker& picker = open({4, 1, 0.2, 0.5});
    screenshot(window, "color_picker");
    drag(in(picker, Shades, 0.5), in(picker, Shades, 1, 0), 1, [&] { EXPECT_EQ(edits, "(c"); });
    drag(in(picker, Hues, 0.1), in(picker, Hues, 0.5));
    EXPECT_THAT(field.value(), ElementsAre(0, 4, 4, 0.5));
    click(in(picker, Alphas, 0.25));
    EXPECT_THAT(field.value(), ElementsAre(0, 4, 4, 0.25));
    EXPECT_EQ(edits, "(c)(c)(c)");
}

TEST_F(Colors, TheHueSurvivesBlack) {
    using enum ColorPicker::Part;
    const ColorPicker& picker = open({0, 0, 1, 1});
    click(in(picker, Shades, 0, 1));
    EXPECT_THAT(field.value(), ElementsAre(0, 0, 0, 1));
    click(in(picker, Shades, 1, 0));
    EXPECT_THAT(field.value(), ElementsAre(0, 0, 1, 1));
}

TEST_F(Colors, HexIsSrgbAndNumbersAreLinear) {
    const ColorPicker& picker = open({1, 1, 1, 1});
    const auto write_hex = [&](const QString& text) {
        click(middle_of(child<QLineEdit>(picker, "hex")));
        press("ctrl+a");
        type(text + "\n");
    };
    write_hex("#ff8000");
    EXPECT_THAT(field.value(), ElementsAre(1, DoubleNear(0.2159, 5e-4), 0, 1));
    write_hex("nonsense");
    enter(child<NumberField>(picker, "intensity"), "3");
    EXPECT_THAT(field.value(), ElementsAre(3, DoubleNear(0.6476, 1e-3), 0, 1));
    enter(child<NumberField>(picker, "B"), "6");
    EXPECT_THAT(field.value(), ElementsAre(3, DoubleNear(0.6476, 1e-3), 6, 1));
    EXPECT_EQ(child<NumberField>(picker, "intensity").value(), 6);
    EXPECT_EQ(edits, "(c)(c)(c)");
}

TEST_F(Colors, EscapeTakesBackADragAndThenCloses) {
    const ColorPicker& picker = open({0.123456, 2, 0.3, 1});
    drag(in(picker, ColorPicker::Part::Hues, 0.1), in(picker, ColorPicker::Part::Hues, 0.9), 1,
         [] { press("Escape"); });
    EXPECT_THAT(field.value(), ElementsAre(0.123456, 2, 0.3, 1));
    EXPECT_TRUE(picker.isVisible());
    press("Escape");
    EXPECT_FALSE(picker.isVisible());
    EXPECT_EQ(edits, "(c)");
}

TEST_F(Colors, AClickOutsideClosesAndKeepsWhatWasTyped) {
    const ColorPicker& picker = open({1, 1, 1, 1});
    click(middle_of(child<NumberField>(picker, "G")));
    type("0.5");
    click(middle_of(field));
    EXPECT_FALSE(picker.isVisible());
    EXPECT_THAT(field.value(), ElementsAre(1, 0.5, 1, 1));
}

}  // namespace
}  // namespace rparticle::test
