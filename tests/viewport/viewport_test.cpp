#include <gmock/gmock.h>

#include <QAction>
#include <QLabel>
#include <QThread>
#include <QToolBar>

#include "handles/handles.h"
#include "model/values.h"
#include "support/desktop.h"
#include "support/effects.h"
#include "viewport/busy_note.h"

namespace rparticle::test {
namespace {

using namespace editor;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointwise;

/// A metre is 50 pixels of the picture, whose middle is 1 m above the origin.
constexpr int pixels_a_metre = 50;

class Hosted : public OnDesktop {
protected:
    void SetUp() override { show_window(viewport, {450, 380}); }

    [[nodiscard]] bool shows_camera() const {
        const Camera& shown = viewport.frame().camera;
        return !viewport.frame().image.isNull() && shown.eye == viewport.camera().eye &&
               shown.orthographic_height == viewport.camera().orthographic_height;
    }

    void look_from_front() {
        viewport.set_camera(
            {{0, 1, 10}, {0, 1, 0}, 40, static_cast<float>(viewport.picture().height()) / pixels_a_metre});
        ASSERT_TRUE(wait_until([&] { return shows_camera(); }));
    }

    /// Where the front view has that point, on the screen.
    [[nodiscard]] QPoint at(double x, double y) const {
        const QWidget& picture = viewport.picture();
        return picture.mapToGlobal(
            QPointF(picture.width() / 2.0 + x * pixels_a_metre, picture.height() / 2.0 - (y - 1) * pixels_a_metre)
                .toPoint());
    }

    [[nodiscard]] QWidget& button(const QString& name) const {
        const auto* bar = viewport.findChild<QToolBar*>();
        for (QAction* action : bar->actions()) {
            if (action->objectName() == name) return *bar->widgetForAction(action);
        }
        throw std::logic_error("there is no such button");
    }

    [[nodiscard]] glm::dvec3 sight() const { return exact(viewport.camera().eye) - exact(viewport.camera().target); }

    Preview preview;
    Viewport viewport{preview};
};

std::string ball_at(const std::string& position, const std::string& system = "") {
    return Sketch{.emitter = "'type': 'sphere', 'position': " + position + ", " + burst(300),
                  .system = "'lifetime': 'effect', 'size': 0.3" + system};
}

TEST_F(Hosted, OrbitsPansAndZoomsWithTheMouse) {
    viewport.set_camera({{0, 1, 10}, {0, 1, 0}});
    drag(at(-1, 0), at(1, 0));
    EXPECT_NEAR(std::atan2(-sight().x, sight().z) * 180 / std::numbers::pi, 35, 0.01);
    EXPECT_NEAR(glm::length(sight()), 10, 1e-4);

    look_from_front();
    drag(at(0, 0), at(1, 0), 2);
    holding("shift", [&] { drag(at(0, 0), at(0, 2)); });
    EXPECT_THAT(viewport.camera().target, Pointwise(testing::FloatNear(1e-4F), Point{-1, -1, 0}));
    EXPECT_NEAR(sight().z, 10, 1e-4);

    const float height = view_height(viewport.camera());
    click(at(0, 0), 4);
    EXPECT_NEAR(view_height(viewport.camera()), height / 1.15, 1e-4);
    holding("alt", [&] { drag(at(0, 0), at(-2, 0), 3); });
    EXPECT_GT(view_height(viewport.camera()), height);
}

TEST_F(Hosted, LooksAlongTheAxes) {
    click(at(0, 0));
    for (const auto& [key, direction] : {std::pair("7", glm::dvec3(0, 1, 0)), {"3", {1, 0, 0}}, {"1", {0, 0, 1}}}) {
        press(key);
        EXPECT_LT(glm::distance(glm::normalize(sight()), direction), 1e-6);
        EXPECT_TRUE(viewport.camera().orthographic_height);
    }
    ASSERT_TRUE(wait_until([&] { return shows_camera(); }));
    // The compass has its X to the right.
    click(viewport.picture().mapToGlobal(QPoint(viewport.picture().width() - 16, 37)));
    EXPECT_GT(glm::normalize(sight()).x, 0.9999);
    drag(at(0, 0), at(1, 0));
    EXPECT_FALSE(viewport.camera().orthographic_height);
    press("5");
    drag(at(0, 0), at(1, 0));
    EXPECT_TRUE(viewport.camera().orthographic_height);
}

TEST_F(Hosted, FramesTheFirstEffectAndThenOnlyWhenAsked) {
    const auto looks_at = [&](double x) { return glm::distance(exact(viewport.camera().target), {x, 2, 0}) < 0.5; };
    preview.show(ball_at("[20, 2, 0]"), scratch_folder() / "fx");
    ASSERT_TRUE(wait_until([&] { return looks_at(20) && shows_camera(); }));
    const QImage& image = viewport.frame().image;
    ASSERT_TRUE(wait_until([&] { return qGray(image.pixel(image.rect().center())) > 150; }));
    EXPECT_EQ(image.size(), viewport.picture().size() * viewport.devicePixelRatio());

    preview.show(ball_at("[-20, 2, 0]"), scratch_folder() / "fx");
    preview.seek(0);
    ASSERT_TRUE(wait_until([&] { return !preview.is_busy(); }));
    EXPECT_TRUE(looks_at(20));
    click(at(0, 0));
    press("f");
    EXPECT_TRUE(wait_until([&] { return looks_at(-20); }));

    preview.clear();
    preview.show(ball_at("[9, 2, 0]"), scratch_folder() / "other");
    EXPECT_TRUE(wait_until([&] { return looks_at(9); }));
}

TEST_F(Hosted, FollowsAnEditOutOfViewUntilTheUserMovesTheCamera) {
    int framings = 0;
    QObject::connect(&preview, &Preview::framed, &viewport, [&] { ++framings; });
    const auto move_ball = [&](const std::string& x) {
        const int before = framings;
        preview.show(ball_at("[" + x + ", 2, 0]"), scratch_folder() / "fx");
        EXPECT_TRUE(wait_until([&] { return framings > before; }));
        return viewport.camera().target[0];
    };
    viewport.follow_edits();
    const float first = move_ball("0");
    EXPECT_EQ(move_ball("0.1"), first);
    EXPECT_NEAR(move_ball("20"), 20, 0.5);

    click(at(0, 0), 4);
    preview.show(ball_at("[-20, 2, 0]"), scratch_folder() / "fx");
    ASSERT_TRUE(wait_until([&] { return !preview.is_busy(); }));
    ASSERT_TRUE(wait_until([&] { return !viewport.findChild<QTimer*>("check")->isActive(); }));
    // Had the check asked for a framing, it would take this one.
    const int before = framings;
    preview.find_framing();
    ASSERT_TRUE(wait_until([&] { return framings > before; }));
    EXPECT_NEAR(viewport.camera().target[0], 20, 0.5);
}

TEST_F(Hosted, SwitchesChangeThePreviewAndAreRemembered) {
    for (const char* name : {"gpu", "motion", "grid", "collider", "bounds", "overdraw"}) click(middle_of(button(name)));
    on_dialog([](QWidget& menu) { click(menu.mapToGlobal(QPoint(30, menu.height() - 12))); });
    click(middle_of(button("background")));
    const PreviewSettings expected{.on_gpu = true,
                                   .background = "checker",
                                   .shows_grid = false,
                                   .shows_colliders = false,
                                   .shows_bounds = true,
                                   .shows_overdraw = true,
                                   .moves = true};
    EXPECT_TRUE(preview.settings() == expected);
    Preview next_preview;
    const Viewport next(next_preview);
    EXPECT_TRUE(next_preview.settings() == expected);
}

TEST_F(Hosted, HighlightsOverflowAndShowsErrorsAsPlainText) {
    const auto has_warning = [&] {
        const QImage image = viewport.picture().grab({0, 0, 300, 50}).toImage();
        for (int i = 0; i < image.width() * image.height(); ++i) {
            const QColor color = image.pixel(i % image.width(), i / image.width());
            if (color.red() > 180 && color.green() > 140 && color.blue() < 90) return true;
        }
        return false;
    };
    preview.show(ball_at("[0, 1, 0]"), scratch_folder() / "fx");
    ASSERT_TRUE(
        wait_until([&] { return !viewport.frame().systems.empty() && viewport.frame().systems[0].living > 0; }));
    EXPECT_FALSE(has_warning());
    preview.show(ball_at("[0, 1, 0]", ", 'capacity': 100"), scratch_folder() / "fx");
    ASSERT_TRUE(wait_until([&] { return viewport.frame().systems[0].dropped > 0; }));
    EXPECT_TRUE(has_warning());
    click(middle_of(button("stats")));
    EXPECT_FALSE(has_warning());

    const auto* banner = viewport.findChild<QLabel*>("error");
    viewport.set_error("<b>1</b>\n2\n3\n4\n5\n6");
    EXPECT_TRUE(banner->isVisible() && banner->textFormat() == Qt::PlainText);
    EXPECT_EQ(banner->text().toStdString(), "<b>1</b>\n2\n3\n4\nand 2 more");
    viewport.set_error({});
    EXPECT_FALSE(banner->isVisible());
}

TEST_F(Hosted, SaysWhatTakesLong) {
    const BusyNote note(preview, viewport);
    // Holding up this thread keeps the preview's news from arriving, however fast the machine is.
    const auto text_after_a_while = [&] {
        EXPECT_EQ(note.text(), "");
        QThread::msleep(400);
        return note.text().toStdString();
    };
    preview.set_playing(false);
    ASSERT_TRUE(wait_until([&] { return !preview.is_busy(); }));
    preview.show(ball_at("[0, 1, 0]"), scratch_folder() / "fx");
    EXPECT_EQ(text_after_a_while(), "Compiling…");
    ASSERT_TRUE(wait_until([&] { return !preview.is_busy(); }));
    preview.seek(3);
    EXPECT_EQ(text_after_a_while(), "Catching up…");
    ASSERT_TRUE(wait_until([&] { return !preview.is_busy(); }));
    EXPECT_EQ(note.text(), "");
}

/// The handles reach 1.6 m in the front view.
class Handled : public Hosted {
protected:
    void SetUp() override {
        Hosted::SetUp();
        Diagnostics faults;
        session.open(Document::parse(first_text, "fx", faults).value_or(Document()), scratch_folder() / "fx");
        QObject::connect(&session, &Session::said, [&](const QString& message) { said += message.toStdString(); });
        look_from_front();
    }

    [[nodiscard]] std::vector<std::string> selected() const {
        std::vector<std::string> ids;
        for (const NodeRef& node : session.selection()) ids.push_back(node.id);
        return ids;
    }

    void expect_numbers(const Path& path, const std::vector<double>& expected, double within = 1e-9) const {
        const Json* value = find(session.json(), path);
        ASSERT_NE(value, nullptr);
        EXPECT_THAT(
            typical_numbers(session.json(), *value, expected.size() == 1 ? PropertyType::Float : PropertyType::Vector),
            Pointwise(DoubleNear(within), expected));
    }

    void expect_one_step(const std::string& label) {
        EXPECT_EQ(session.document().undo_label(), label);
        session.undo();
        EXPECT_EQ(session.document().bytes(), first_text);
        EXPECT_EQ(session.document().undo_label(), "");
    }

    const std::string first_text = json(R"({
  'rparticle': 1,
  'anchors': { 'hand': { 'position': [-3, -1, 0] } },
  'emitters': {
    'can': { 'type': 'cylinder', 'radius': 0.5, 'height': 1 }, // A comment.
    'ball': { 'type': 'sphere', 'position': [3, -1, 0], 'radius': { 'min': 0.4, 'max': 0.6 } }
  },
  'fields': { 'push': { 'type': 'radial' } },
  'colliders': { 'crate': { 'type': 'box', 'position': [-3, 2, 0], 'anchor': 'world' } }
}
)");
    Session session;
    Handles handles{session, viewport};
    std::string said;
};

TEST_F(Handled, ToolbarFitsANarrowViewport) {
    EXPECT_LE(viewport.findChild<QToolBar*>()->sizeHint().width(), 450);
}

TEST_F(Handled, PicksAddsCyclesAndClears) {
    click(at(-3.5, 2.2));
    EXPECT_THAT(selected(), ElementsAre("crate"));
    holding("ctrl", [&] { click(at(-3, -1)); });
    holding("shift", [&] { click(at(3.5, -1)); });
    EXPECT_THAT(selected(), ElementsAre("hand", "ball", "crate"));
    screenshot(viewport, "picked");
    holding("ctrl", [&] { click(at(-3, -1)); });
    EXPECT_THAT(selected(), ElementsAre("ball", "crate"));
    click(at(1.5, 3));
    EXPECT_THAT(selected(), IsEmpty());
    for (const char* next : {"can", "push", "can"}) {
        click(at(0, 0));
        EXPECT_THAT(selected(), ElementsAre(next));
    }
    drag(at(1.5, 3), at(2, 3));
    EXPECT_THAT(selected(), ElementsAre("can"));
    EXPECT_EQ(session.document().bytes(), first_text);
}

TEST_F(Handled, HiddenShapesCannotBePicked) {
    const QRect crate(viewport.picture().mapFromGlobal(at(-3.6, 2.6)), QSize(60, 60));
    const auto drawn = [&] { return viewport.picture().grab(crate).toImage(); };
    const QImage before = drawn();
    click(middle_of(button("shapes")));
    EXPECT_NE(drawn(), before);
    click(at(-3.5, 2.2));
    EXPECT_THAT(selected(), IsEmpty());
}

TEST_F(Handled, MovesAlongAnAxisInAPlaneAndFreely) {
    const Path position = {"emitters", "can", "position"};
    click(at(0, 0));
    drag(at(1.2, 0), at(2.7, 0.6), 1, [&] { expect_numbers(position, {1.5, 0, 0}); });
    expect_numbers(position, {1.5, 0, 0});
    expect_one_step("Move can");
    drag(at(0.66, 0.66), at(-0.34, 1.66));
    expect_numbers(position, {-1, 1, 0});
    expect_one_step("Move can");
    drag(at(0, 0), at(0.84, -0.42));
    expect_numbers(position, {0.84, -0.42, 0});
    expect_one_step("Move can");
    holding("ctrl", [&] { drag(at(0, 1.2), at(0, 2.1)); });
    expect_numbers(position, {0, 1, 0});
    expect_one_step("Move can");

    holding("shift", [&] { click(at(-3, -1)); });
    drag(at(-3, 0.2), at(-3, 1.2));
    expect_numbers(position, {0, 1, 0});
    expect_numbers({"anchors", "hand", "position"}, {-3, 0, 0});
    expect_one_step("Move 2 nodes");
    EXPECT_EQ(viewport.camera().target, (Point{0, 1, 0}));
}

TEST_F(Handled, MovesAPointOfATurnedCurve) {
    session.set(
        "Add", {"emitters", "path"},
        literal(R"({"type": "curve", "rotation": [0, 0, 90], "points": [[1, -1, 0], [2, -2, 0.5], [3, -1, 0]]})"));
    const std::string before = session.document().bytes();
    session.select({{Section::Emitters, "path"}});
    drag(at(2, 2), at(3, 2.5), 1, [&] { screenshot(viewport, "point"); });
    EXPECT_EQ(session.document().bytes(), replaced(before, "[2, -2, 0.5]", "[2.5, -3, 0.5]"));
    EXPECT_EQ(session.document().undo_label(), "Move point");
    session.undo();
    EXPECT_EQ(session.document().bytes(), before);
}

TEST_F(Handled, Rotates) {
    click(at(0, 0));
    press("e");
    drag(at(0.96, 0.96), at(-1.5, 1.5), 1, [&] { screenshot(viewport, "rotating"); });
    expect_numbers({"emitters", "can", "rotation"}, {0, 0, 90}, 0.5);
    expect_one_step("Rotate can");
    holding("ctrl", [&] { drag(at(0.6, 0), at(1.5, 0)); });
    expect_numbers({"emitters", "can", "rotation"}, {0, 30, 0});
    expect_one_step("Rotate can");
}

TEST_F(Handled, Scales) {
    click(at(0, 0));
    press("r");
    drag(at(0, 1), at(0, 3));
    expect_numbers({"emitters", "can", "height"}, {3}, 0.03);
    expect_numbers({"emitters", "can", "radius"}, {0.5});
    screenshot(viewport, "scaled");
    expect_one_step("Scale can");
    drag(at(0, 0), at(2, 0));
    expect_numbers({"emitters", "can", "height"}, {2});
    expect_numbers({"emitters", "can", "radius"}, {1});
    expect_one_step("Scale can");

    click(at(3.5, -1));
    drag(at(3, -1), at(4, -1));
    EXPECT_EQ(session.document().bytes(), first_text);
    EXPECT_THAT(said, HasSubstr("radius of \"ball\" is random"));
}

TEST_F(Handled, EscapeCancelsADrag) {
    click(at(0, 0));
    drag(at(1.2, 0), at(2.2, 0), 1, [&] {
        EXPECT_NE(session.document().bytes(), first_text);
        press("Escape");
        move_to(at(3, 1));
    });
    EXPECT_EQ(session.document().bytes(), first_text);
    EXPECT_EQ(session.document().undo_label() + session.document().redo_label(), "");
    EXPECT_THAT(selected(), ElementsAre("can"));
    EXPECT_EQ(viewport.camera().eye, (Point{0, 1, 10}));
}

TEST_F(Handled, ShapesGoWithAMovingEffectUnlessAnchoredToTheWorld) {
    preview.show(ball_at("[0, 0, 0]"), scratch_folder() / "fx");
    preview.set_playing(false);
    ASSERT_TRUE(wait_until([&] { return !viewport.frame().systems.empty(); }));
    click(middle_of(button("motion")));
    preview.seek(0.7);
    ASSERT_TRUE(wait_until([&] { return !preview.is_busy() && viewport.frame().seconds > 0.65; }));
    const Point place = viewport.frame().effect_position;
    ASSERT_GT(std::abs(place[0]), 0.3);
    click(at(place[0], place[1]));
    EXPECT_THAT(selected(), ElementsAre("can"));
    click(at(-3.5, 2.2));
    EXPECT_THAT(selected(), ElementsAre("crate"));
}

}  // namespace
}  // namespace rparticle::test
