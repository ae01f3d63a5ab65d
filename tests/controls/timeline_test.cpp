#include "timeline/timeline.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QScrollBar>
#include <QToolButton>

#include "bench.h"
#include "controls/color_field.h"
#include "controls/number_field.h"
#include "schedule/schedule.h"
#include "session/session.h"
#include "support/effects.h"
#include "timeline/parameter_panel.h"

namespace rparticle::test {
namespace {

using namespace editor;
using testing::ElementsAre;
using testing::Pair;

class Transport : public Bench {
protected:
    Transport() {
        column->setContentsMargins(0, 0, 0, 0);
        column->addWidget(&timeline);
        preview.set_playing(false);
    }

    void play(const std::string& top) {
        preview.show(Sketch{.emitter = "'rate': 10", .top = top}, scratch_folder() / "effect.rparticle");
        ASSERT_TRUE(wait_until([&] { return !preview.is_busy(); }));
    }

    [[nodiscard]] QPoint ruler(double seconds) const { return sheet.mapToGlobal(sheet.ruler_point(seconds)); }
    void push(const QString& name) { click(middle_of(child<QToolButton>(window, name))); }

    Preview preview;
    Timeline timeline{preview};
    TimeSheet& sheet = timeline.sheet();
};

TEST_F(Transport, TheRulerScrubsBothWaysInWholeSteps) {
    play("'step': 0.1, 'duration': 2");
    show({900, 90});
    enter(child<NumberField>(timeline, "length"), "4 s");
    preview.set_playing(true);
    drag(ruler(0.5), ruler(3.02), 1, [&] { EXPECT_NEAR(preview.seconds(), 3, 1e-6); });
    EXPECT_FALSE(preview.is_playing());
    drag(ruler(3), ruler(1.18));
    EXPECT_TRUE(wait_until([&] { return !preview.is_busy(); }));
    EXPECT_NEAR(preview.seconds(), 1.2, 1e-6);
    EXPECT_EQ(child<NumberField>(timeline, "time").value(), 1.2);
    EXPECT_LT(timeline.sizeHint().height(), 60);
    screenshot(window, "timeline");
}

TEST_F(Transport, TheWheelZoomsAboutThePointerAndPans) {
    play("'step': 0.1");
    show({900, 90});
    const QPoint end = ruler(10);
    const QPoint held = ruler(6);
    const int second = ruler(7).x() - held.x();
    for (int notch = 0; notch < 3; ++notch) click(held, 4);
    EXPECT_NEAR(ruler(6).x(), held.x(), 1);
    EXPECT_NEAR(ruler(7).x() - ruler(6).x(), second * 1.953, 3);
    click(held + QPoint(qRound(second * 1.953), 0));
    EXPECT_NEAR(preview.seconds(), 7, 1e-6);
    holding("shift", [&] { click(held, 5); });
    EXPECT_NEAR(ruler(6).x(), held.x() - second, 2);
    screenshot(window, "timeline_zoomed");
    for (int notch = 0; notch < 5; ++notch) click(held, 5);
    EXPECT_EQ(ruler(10), end);
}

TEST_F(Transport, TheRulerCountsThePrewarm) {
    play("'step': 0.1, 'prewarm': 2");
    show({900, 90});
    EXPECT_EQ(child<NumberField>(timeline, "time").value(), 2);
    click(ruler(5));
    press("period");
    EXPECT_NEAR(preview.seconds(), 3.1, 1e-6);
    screenshot(window, "timeline_prewarm");
    click(ruler(1));
    EXPECT_EQ(preview.seconds(), 0);
}

TEST_F(Transport, ItsKeysWorkExceptInText) {
    auto* line = new QLineEdit;
    column->addWidget(line);
    play("'step': 0.1");
    show({900, 120});
    click(ruler(0));
    type("...,");
    EXPECT_NEAR(preview.seconds(), 0.2, 1e-6);
    click(middle_of(*line));
    type("a, b.");
    press("Home");
    EXPECT_EQ(line->text(), "a, b.");
    EXPECT_EQ(line->cursorPosition(), 0);
    enter(child<NumberField>(timeline, "speed"), "0,5");
    EXPECT_EQ(preview.settings().speed, 0.5);
    EXPECT_NEAR(preview.seconds(), 0.2, 1e-6);
    EXPECT_FALSE(preview.is_playing());

    press("Home");
    press("comma");
    EXPECT_EQ(preview.seconds(), 0);
    press("space");
    EXPECT_TRUE(wait_until([&] { return child<NumberField>(timeline, "time").value() > 0; }));
    push("play");
    EXPECT_FALSE(preview.is_playing());
}

TEST_F(Transport, ItsButtonsAndFieldsSetThePreview) {
    show({900, 90});
    push("loop");
    EXPECT_FALSE(preview.settings().loops);
    enter(child<NumberField>(timeline, "seed"), "4294967295");
    EXPECT_EQ(preview.settings().seed, UINT32_MAX);
    push("dice");
    EXPECT_LT(preview.settings().seed, 10'000);
    EXPECT_EQ(child<NumberField>(timeline, "seed").value(), preview.settings().seed);
    enter(child<NumberField>(timeline, "length"), "12");
    EXPECT_EQ(preview.length_seconds(), 12);
    push("reset");
    EXPECT_EQ(preview.settings().length_seconds, std::nullopt);
}

TEST_F(Transport, ThePanelSetsAndResetsParameters) {
    ParameterPanel panel(preview);
    panel.setFixedWidth(290);
    column->addWidget(&panel, 1);
    play(
        "'parameters': {'heat': {'default': 0.5, 'min': 0, 'max': 2}, '<b>n': {'type': 'int'}, 'on': {'type': 'bool'}, "
        "'target': {'type': 'position', 'default': [1, 2, 3]}, 'tint': {'type': 'color', 'default': [3, 1, 0]}}");
    show({600, 220});
    enter(child<NumberField>(panel, "heat"), "7");
    enter(child<NumberField>(panel, "<b>n"), "2.7");
    click(child<QCheckBox>(panel).mapToGlobal(QPoint(7, 7)));
    click(middle_of(child<NumberField>(panel, "target")));
    type("\t5\n");
    screenshot(window, "parameters");
    EXPECT_THAT(preview.settings().parameters,
                ElementsAre(Pair("<b>n", ElementsAre(3, 0, 0, 0)), Pair("heat", ElementsAre(2, 0, 0, 0)),
                            Pair("on", ElementsAre(1, 0, 0, 0)), Pair("target", ElementsAre(1, 5, 3, 0))));
    click(middle_of(child<ColorField>(panel)));
    enter(child<NumberField>(panel, "B"), "0.25");
    press("Escape");
    EXPECT_THAT(preview.settings().parameters.at("tint"), ElementsAre(3, 1, 0.25, 1));

    push("reset heat");
    EXPECT_FALSE(preview.settings().parameters.contains("heat"));
    EXPECT_EQ(child<NumberField>(panel, "heat").value(), 0.5);
    play("'duration': 1");
    settle();
    EXPECT_EQ(panel.findChild<NumberField*>(), nullptr);
}

class Tracks : public Transport {
protected:
    void open(const std::string& emitters, const std::string& top = "") {
        Diagnostics diagnostics;
        original = json("{'rparticle': 1, " + top + "'emitters': {" + emitters + "}}");
        session.open(Document::parse(original, "", diagnostics).value_or(Document()),
                     scratch_folder() / "effect.rparticle");
        preview.set_settings({.length_seconds = 4});
        show({900, 140});
    }

    [[nodiscard]] QPoint at(size_t track, double seconds) const {
        return sheet.mapToGlobal(sheet.track_point(track, seconds));
    }
    [[nodiscard]] Json emitter(const std::string& id) const { return *find(session.json(), {"emitters", id}); }

    Session session;
    Schedule schedule{session, timeline};
    std::string original;
};

TEST_F(Tracks, AreForEmittersThatRunByThemselves) {
    open(
        "'flames': {'type': 'omni', 'rate': 9, 'delay': 0.5}, 'splash': {'type': 'omni', 'trigger': {'system': 's', "
        "'on': 'death'}}, "
        "'pops': {'type': 'omni', 'bursts': [{'time': 0.3, 'times': 'forever', 'interval': 0.4}, {'time': 3.5}]}, "
        "'odd': 3, "
        "'unknown': {'type': 'x'}, 'last breath of a long name': {'type': 'omni', 'outro': true, 'rate': 1, 'delay': "
        "0.2, 'duration': 0.5}, "
        "'off': {'type': 'omni', 'enabled': false, 'rate': 1, 'delay': {'min': 0, 'max': 2}, 'duration': 2.5}",
        "'duration': 3, 'systems': {'s': {'emitters': ['flames', 'pops', 'off']}}, ");
    play("'duration': 3");
    const std::vector<Track>& tracks = sheet.tracks();
    ASSERT_EQ(tracks.size(), 4);
    EXPECT_EQ(tracks[1].name, "pops");
    EXPECT_NEAR(tracks[2].bar.value_or(Track::Bar()).start, 3.2, 1e-6);
    EXPECT_THAT((std::array{tracks[1].is_muted, tracks[2].is_muted, tracks[3].is_muted}),
                ElementsAre(false, true, true));
    click(at(1, 2.5));
    screenshot(window, "tracks");
    EXPECT_THAT(session.selection(), ElementsAre(NodeRef{Section::Emitters, "pops"}));
    EXPECT_TRUE(tracks[1].is_selected);
    EXPECT_EQ(session.document().bytes(), original);
}

TEST_F(Tracks, ABarMovesAndIsTrimmedInOneUndoStepEach) {
    open("'a': {'type': 'omni', 'delay': 0.5, 'duration': 1}");
    drag(at(0, 1), at(0, 1.5));
    EXPECT_THAT(emitter("a"), is_json("{'type': 'omni', 'delay': 1, 'duration': 1}"));
    drag(at(0, 2), at(0, 3.25));
    EXPECT_THAT(emitter("a"), is_json("{'type': 'omni', 'delay': 1, 'duration': 2.25}"));
    drag(at(0, 1), at(0, -0.3));
    EXPECT_THAT(emitter("a"), is_json("{'type': 'omni', 'delay': 0, 'duration': 3.25}"));
    drag(at(0, 3.25), at(0, 4.08));
    EXPECT_THAT(emitter("a"), is_json("{'type': 'omni', 'delay': 0, 'duration': 'forever'}"));
    drag(at(0, 4), at(0, 2));
    EXPECT_THAT(emitter("a"), is_json("{'type': 'omni', 'delay': 0, 'duration': 2}"));
    for (int step = 0; step < 5; ++step) session.undo();
    EXPECT_EQ(session.document().bytes(), original);
}

TEST_F(Tracks, BurstsAreAddedDraggedAndDeleted) {
    open("'a': {'type': 'omni', 'delay': 0.5}");
    double_click(at(0, 1.5));
    EXPECT_THAT(*emitter("a").find("bursts"), is_json("[{'time': 1, 'count': 20}]"));
    session.set("", {"emitters", "a", "bursts", "0", "times"}, number_json(3));
    drag(at(0, 1.5), at(0, 1));
    drag(at(0, 3), at(0, 2));
    EXPECT_THAT(*emitter("a").find("bursts"), is_json("[{'time': 0.5, 'count': 20, 'times': 3, 'interval': 0.5}]"));
    double_click(at(0, 3));
    click(at(0, 1), 3);
    choose("Delete burst");
    EXPECT_THAT(emitter("a"), is_json("{'type': 'omni', 'delay': 0.5, 'bursts': [{'time': 2.5, 'count': 20}]}"));
}

TEST_F(Tracks, EscapeTakesBackADrag) {
    open("'a': {'type': 'omni'}");
    drag(at(0, 1), at(0, 2), 1, [&] {
        EXPECT_THAT(emitter("a"), is_json("{'type': 'omni', 'delay': 1}"));
        press("Escape");
    });
    EXPECT_EQ(session.document().bytes(), original);
    EXPECT_EQ(session.document().undo_label(), "");
}

TEST_F(Tracks, WhatIsNotAConstantIsNotDragged) {
    open(
        "'a': {'type': 'omni', 'delay': {'min': 0, 'max': 1}, 'duration': {'param': 'p'}, 'bursts': [{'time': {'min': "
        "1, 'max': 1}}]}, "
        "'b': {'type': 'omni', 'delay': 'soon', 'duration': [], 'bursts': {'time': 1}}, "
        "'c': {'type': 'omni', 'delay': 1e30, 'bursts': [4, {'interval': 0, 'times': -1}]}",
        "'parameters': {'p': {'default': 2}}, ");
    for (const double seconds : {1.0, 1.5, 2.5}) drag(at(0, seconds), at(0, 3.5));
    drag(at(1, 1), at(1, 2));
    double_click(at(1, 3));
    EXPECT_EQ(sheet.tracks().size(), 3);
    EXPECT_EQ(session.document().bytes(), original);
}

TEST_F(Tracks, ManyScrollAndFollowTheSelection) {
    std::string emitters = "'first': {'type': 'omni'}";
    for (int i = 1; i < 30; ++i) emitters += ", 'e" + std::to_string(i) + "': {'type': 'omni', 'rate': 1}";
    open(emitters);
    EXPECT_EQ(window.height(), 140);
    click(middle_of(sheet), 5);
    EXPECT_GT(child<QScrollBar>(sheet).value(), 0);
    session.select({{Section::Emitters, "e29"}});
    drag(at(29, 1), at(29, 2));
    EXPECT_THAT(emitter("e29"), is_json("{'type': 'omni', 'rate': 1, 'delay': 1}"));
}

}  // namespace
}  // namespace rparticle::test
