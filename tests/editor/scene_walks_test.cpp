// Terrains, water, flocks and scripts, made in the editor.
#include <QToolBar>
#include <numeric>

#include "build.h"
#include "editor/walks.h"
#include "resources/land.h"
#include "script/script_panel.h"
#include "support/effects.h"

namespace rparticle::editor {
namespace {

class Scenes : public Walks {
protected:
    void SetUp() override {
        QObject::connect(&window->preview(), &Preview::built, window.get(), [this](const BuildReport& report) {
            if (report.build && !report.build->terrains.empty()) land_ = report.build->terrains.begin()->second.land;
        });
    }

    [[nodiscard]] Land land() {
        expect_no_problems();
        return *land_;
    }

    [[nodiscard]] QPoint in_picture(double x, double y) const {
        const QWidget& picture = window->workbench().viewport().picture();
        return picture.mapToGlobal(QPoint(qRound(x * picture.width()), qRound(y * picture.height())));
    }

    void take_brush(const QString& kind) const {
        auto& bar = static_cast<QToolBar&>(named("brushes"));
        click(middle_of(*bar.widgetForAction(bar.findChild<QAction*>("brush " + kind))));
    }

    void save_as(const std::filesystem::path& file) const {
        on_file_dialog(file);
        press("ctrl+s");
        ASSERT_TRUE(test::wait_until([&] { return session().file() == file; }));
    }

    [[nodiscard]] ScriptView& diagram() const { return dynamic_cast<ScriptView&>(named("script view")); }
    [[nodiscard]] QPoint in_diagram(QPointF point) const { return diagram().mapToGlobal(diagram().to_widget(point)); }
    [[nodiscard]] const StateShape& state(size_t index) const { return diagram().diagram().states.at(index); }

    void name_it(const QString& name) const {
        click(middle_of(named("name")));
        press("ctrl+a");
        test::type(name + "\n");
    }

private:
    std::shared_ptr<const Land> land_;
};

double total_height(const Land& land) {
    return std::accumulate(land.heights.begin(), land.heights.end(), 0.0);
}

TEST_F(Scenes, hills_are_painted_undone_and_saved_as_images_and_a_flock_flies_over_them) {
    start_with("birds");
    add_node(space(0.05, 0.62), "hills terrain");
    look("hills 1", 0.1);
    const Land plain = land();
    take_brush("raise");
    test::drag(in_picture(0.35, 0.48), in_picture(0.65, 0.48), 1, [&] { test::screenshot(*window, "hills 2"); });
    const Land raised = land();
    EXPECT_GT(total_height(raised), total_height(plain) + 10);
    take_brush("color");
    test::drag(in_picture(0.5, 0.45), in_picture(0.5, 0.65));
    EXPECT_GT(std::ranges::max(land().paint, {}, [](glm::vec4 paint) { return paint.a; }).a, 0.3);
    press("ctrl+z");
    EXPECT_EQ(land().paint, plain.paint);
    EXPECT_EQ(land().heights, raised.heights);
    press("ctrl+shift+z");

    const std::filesystem::path folder = test::scratch_folder() / "painted";
    std::filesystem::create_directories(folder);
    save_as(folder / "downs.rparticle");
    EXPECT_EQ(written("terrains/hills/heights"), "'downs.hills.heights.png'");
    EXPECT_THAT(test::load(folder / "downs.rparticle"), testing::Not(testing::HasSubstr("strokes")));
    EXPECT_NEAR(total_height(land()), total_height(raised), 0.1);
    const std::string first_image = test::load(folder / "downs.hills.heights.png");

    // A save paints over the image, and Undo still leads back.
    take_brush("lower");
    test::drag(in_picture(0.4, 0.49), in_picture(0.6, 0.49));
    press("ctrl+s");
    EXPECT_NE(test::load(folder / "downs.hills.heights.png"), first_image);
    EXPECT_LT(total_height(land()), total_height(raised) - 10);
    press("ctrl+z");
    EXPECT_NEAR(total_height(land()), total_height(raised), 0.1);
    press("ctrl+s");
    EXPECT_EQ(test::load(folder / "downs.hills.heights.png"), first_image);
    EXPECT_EQ(written("terrains/hills/heights"), "'downs.hills.heights.png'");

    add_by_wire(inlet("systems/birds", "Emitters"), space(0.42, 0.06), "sphere");
    set_numbers("emitters/sphere/position", {"0", "5", "0"});
    add_by_wire(inlet("systems/birds", "Fields"), space(0.42, 0.22), "separate");
    add_by_wire(inlet("systems/birds", "Fields"), space(0.42, 0.3), "align");
    add_by_wire(inlet("systems/birds", "Fields"), space(0.42, 0.38), "keep_height");
    add_by_wire(inlet("systems/birds", "Colliders"), space(0.8, 0.62), "terrain");
    EXPECT_EQ(written("colliders/terrain/terrain"), "'hills'");
    click(title("systems/birds"));
    look("hills 3", 1.5);
    expect_no_problems();
    EXPECT_TRUE(shows_at(1.5, [&] { return living("birds") == 150; }));
}

TEST_F(Scenes, a_coast_gets_a_sea_with_spray) {
    start_with("spray");
    add_node(space(0.05, 0.62), "coast");
    add_by_wire(outlet("terrains/coast"), space(0.5, 0.7), "sea");
    look("coast 1", 1);
    add_by_wire(inlet("systems/spray", "Emitters"), space(0.42, 0.08), "spray");
    set_numbers("emitters/spray/rate", {"2000"});
    add_by_wire(inlet("systems/spray", "Fields"), space(0.42, 0.3), "gravity");
    add_by_wire(inlet("systems/spray", "Fields"), space(0.42, 0.4), "buoyancy");
    look("coast 2", 1);
    expect_no_problems();
    EXPECT_EQ(written("waters/sea/terrain") + written("emitters/spray/water") + written("fields/buoyancy/water"),
              "'coast''sea''sea'");
    EXPECT_TRUE(shows_at(1, [&] { return living("spray") > 100; }));
    rename("waters/sea", "bay");
    EXPECT_EQ(written("emitters/spray/water"), "'bay'");
}

TEST_F(Scenes, a_mine_gets_a_script_whose_diagram_shows_the_live_state) {
    start_with("sparks");
    add_by_wire(inlet("systems/sparks", "Emitters"), space(0.42, 0.08), "omni");
    show_panel("Script");
    look("mine 1", 0.1);
    test::double_click(middle_of(diagram()));
    test::drag(in_diagram(state(0).knob()), in_diagram(state(0).knob() + QPointF(20, 150)));
    name_it("armed");
    choose(button("Add action"), "Start");
    choose_in("states/armed/actions/until", "Leaving");
    choose(button("Add action"), "Cue");
    test::drag(in_diagram(state(1).knob()), in_diagram(state(0).box.center()));
    click(in_diagram(diagram().diagram().arrows.at(0).label_box.center()));
    choose(named("condition type"), "Message");
    look("mine 2", 1);
    expect_no_problems();
    EXPECT_EQ(written("states/idle/transitions"), "{ 'to': 'armed', 'when': { 'type': 'message' } }");
    EXPECT_TRUE(shows_at(1, [&] { return diagram().live_state() == "idle" && living("sparks") == 0; }));

    click(middle_of(named("send go")));
    click(in_diagram(state(1).box.center()));
    look("mine 3", 1.5);
    EXPECT_TRUE(shows_at(1.5, [&] { return diagram().live_state() == "armed" && living("sparks") == 50; }));
    EXPECT_TRUE(shows_at(2.5, [&] { return diagram().live_state() == "idle" && living("sparks") == 100; }));

    press("Delete");
    EXPECT_EQ(written("states"), "{ 'idle': {} }");
}

TEST_F(Scenes, the_mine_of_the_examples_opens_with_its_diagram) {
    on_file_dialog(templates_folder() / "mine.rparticle");
    press("ctrl+o");
    ASSERT_TRUE(test::wait_until([&] { return session().file().filename() == "mine.rparticle"; }));
    window->preview().set_playing(false);
    show_panel("Script");
    click(in_diagram(state(1).box.center()));
    look("mine 4", 2.7);
    expect_no_problems();
    EXPECT_TRUE(shows_at(2.7, [&] { return diagram().live_state() == "armed"; }));
    EXPECT_TRUE(shows_at(4.2, [&] { return diagram().live_state() == "smouldering"; }));
}

}  // namespace
}  // namespace rparticle::editor
