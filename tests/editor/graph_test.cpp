// The graph and the inspector, under the mouse and the keyboard.
#include <QAbstractButton>
#include <QApplication>
#include <QDockWidget>
#include <QDropEvent>
#include <QFileDialog>
#include <QListWidget>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QStatusBar>

#include "controls/number_field.h"
#include "editor/artist.h"
#include "viewport/viewport.h"

namespace rparticle::editor {
namespace {

using test::click;
using test::drag;
using test::middle_of;
using test::press;
using testing::HasSubstr;

class Graph : public Artist {
protected:
    Graph() { open("fountain.rparticle", first); }

    const std::string first = test::fountain(50);
};

TEST_F(Graph, a_wrong_wire_is_refused_with_its_reason) {
    drag(outlet("fields/f0"), inlet("systems/s", "Emitters"), 1, [&] { test::screenshot(*window, "refused"); });
    EXPECT_THAT(window->statusBar()->currentMessage().toStdString(),
                HasSubstr("takes emitters, and \"f0\" is a field"));
    drag(outlet("fields/f0"), title("emitters/e"));
    EXPECT_EQ(window->statusBar()->currentMessage(), "Fields go into a system.");
    EXPECT_EQ(session().document().bytes(), first);
}

TEST_F(Graph, wires_are_pulled_off_or_clicked_and_deleted) {
    drag(inlet("systems/s", "Color"), space(0.9, 0.95));
    EXPECT_EQ(written("systems/s/color"), "[1, 1, 1, 1]");
    click((outlet("fields/f1") + inlet("systems/s", "Fields")) / 2);
    press("Delete");
    EXPECT_EQ(written("systems/s/fields"), "['f0']");
    test::xdotool({"key", "ctrl+z", "ctrl+z"});
    EXPECT_EQ(session().document().bytes(), first);
    press("ctrl+shift+z");
    EXPECT_EQ(written("systems/s/color"), "[1, 1, 1, 1]");
}

TEST_F(Graph, a_box_selects_and_a_drag_moves_them_all_as_one_step) {
    const std::array before = {title("fields/f0"), title("fields/f1"), title("systems/s")};
    drag(QPoint(space(0.01, 0).x(), before[0].y()), before[1]);
    EXPECT_EQ(session().selection(), (std::set<NodeRef>{{Section::Fields, "f0"}, {Section::Fields, "f1"}}));
    drag(before[0], before[0] + QPoint(-20, 90));
    EXPECT_LE((title("fields/f1") - before[1] - QPoint(-20, 90)).manhattanLength(), 2);
    EXPECT_EQ(title("systems/s"), before[2]);
    press("ctrl+z");
    EXPECT_EQ(title("fields/f1"), before[1]);
    EXPECT_EQ(session().document().bytes(), first);
}

TEST_F(Graph, the_view_pans_zooms_about_the_pointer_and_frames) {
    const QPoint before = title("systems/s");
    drag(space(0.5, 0.9), space(0.5, 0.9) + QPoint(-40, -30), 2);
    EXPECT_EQ(title("systems/s"), before + QPoint(-40, -30));
    const int width = outlet("systems/s").x() - title("systems/s").x();
    click(title("systems/s"), 5);
    EXPECT_LE((title("systems/s") - before - QPoint(-40, -30)).manhattanLength(), 2);
    EXPECT_NEAR(outlet("systems/s").x() - title("systems/s").x(), width / 1.2, 2);
    click(space(0.5, 0.95));
    press("f");
    EXPECT_EQ(title("systems/s"), before);
}

TEST_F(Graph, nodes_are_duplicated_muted_soloed_and_pasted_into_another_effect) {
    click(title("systems/s"));
    test::xdotool({"key", "ctrl+c", "ctrl+d", "m"});
    EXPECT_EQ(written("systems/s_2/enabled"), "false");
    test::xdotool({"key", "m", "s"});
    EXPECT_EQ(written("systems/s_2"), written("systems/s"));
    EXPECT_THAT(session().preview_text(), HasSubstr("\"render\": []"));
    const std::string ramps = written("ramps");
    on_question("Save the changes to fountain?", "Discard");
    press("ctrl+n");
    test::show_window(*window);
    click(space(0.6, 0.3));
    press("ctrl+v");
    EXPECT_EQ(nodes_of(session().json()).size(), 5U);
    EXPECT_EQ(written("ramps"), ramps);
    test::xdotool({"key", "ctrl+a", "ctrl+x"});
    EXPECT_EQ(session().document().bytes(), Document().bytes());
}

TEST_F(Graph, a_node_that_is_added_or_pasted_at_the_edge_comes_into_view) {
    const auto is_in_view = [&] {
        const QRectF box = graph().scene().bounds(session().selection());
        return graph().rect().contains(QRect(graph().to_widget(box.topLeft()), graph().to_widget(box.bottomRight())));
    };
    add_by_wire(inlet("systems/s", "Fields"), space(0.03, 0.9), "vortex");
    EXPECT_EQ(session().selection(), (std::set<NodeRef>{{Section::Fields, "vortex"}}));
    EXPECT_TRUE(is_in_view());
    test::move_to(space(0.98, 0.98));
    test::xdotool({"key", "ctrl+c", "ctrl+v"});
    EXPECT_EQ(session().selection(), (std::set<NodeRef>{{Section::Fields, "vortex_2"}}));
    EXPECT_TRUE(is_in_view());
}

TEST_F(Graph, keys_go_to_the_graph_or_the_viewport_under_the_pointer_unless_text_is_typed) {
    click(title("emitters/e"));
    click(middle_of(named("emitters/e/spread")));
    test::move_to(space(0.5, 0.9));
    test::type("33\n");
    EXPECT_EQ(written("emitters/e/spread"), "33");
    test::move_to(middle_of(window->workbench().viewport()));
    test::xdotool({"key", "7", "ctrl+d", "m"});
    EXPECT_TRUE(window->workbench().viewport().camera().orthographic_height);
    EXPECT_EQ(written("emitters/e_2/enabled"), "false");
    press("Delete");
    EXPECT_EQ(written("emitters/e_2"), "nothing");
    test::move_to(space(0.1, 0.8));
    press("n");
    EXPECT_EQ(session().document().undo_label(), "Add note");
}

TEST_F(Graph, floating_panels_leave_the_start_page_clear_and_are_remembered) {
    const auto inspector = [&] { return window->findChild<QDockWidget*>("Inspector"); };
    inspector()->setFloating(true);
    press("ctrl+shift+n");
    EXPECT_FALSE(inspector()->isVisible());
    click(middle_of(button("Back to fountain")));
    EXPECT_TRUE(inspector()->isVisible());
    press("ctrl+shift+n");
    ASSERT_TRUE(window->close());
    start();
    open("fountain.rparticle", first);
    EXPECT_TRUE(inspector()->isVisible() && inspector()->isFloating());
}

TEST_F(Graph, naming_the_effect_can_be_undone_at_once) {
    click(middle_of(named("name")));
    test::type("Spring\n");
    EXPECT_EQ(written("name"), "'Spring'");
    press("ctrl+z");
    EXPECT_EQ(session().document().bytes(), first);
}

TEST_F(Graph, a_capacity_is_automatic_until_it_is_given) {
    click(title("systems/s"));
    click(middle_of(button("Capacity and order")));
    click(middle_of(button("Automatic")));
    set_numbers("systems/s/capacity", {"64"});
    EXPECT_EQ(written("systems/s/capacity"), "64");
    click(middle_of(button("Reset", &named("systems/s/capacity"))));
    EXPECT_EQ(written("systems/s/capacity"), "nothing");
    EXPECT_TRUE(button("Automatic").isVisible());
}

TEST_F(Graph, an_unknown_key_of_the_effect_shows_at_once_and_can_be_removed) {
    open("future.rparticle", test::json("{'rparticle': 1, 'future': 2}"));
    click(middle_of(button("Remove it")));
    EXPECT_EQ(written("future"), "nothing");
}

TEST_F(Graph, browsing_for_a_texture_does_not_start_among_the_templates) {
    window->start_from(test::save("untitled.rparticle", first));
    window->preview().set_playing(false);
    click(title("systems/s"));
    click(middle_of(button("Choose or drop")));
    QString folder;
    test::on_dialog([&](QWidget& dialog) {
        folder = dynamic_cast<QFileDialog&>(dialog).directory().path();
        press("Escape");
    });
    pick_from_menu("Browse…");
    EXPECT_EQ(folder, QDir::homePath());
}

TEST_F(Graph, a_note_is_written_moved_and_kept_out_of_the_effect) {
    const std::string played = session().preview_text();
    click(space(0.1, 0.05));
    press("n");
    test::type("Mind <b>the</b> wind\n");
    drag(space(0.2, 0.1), space(0.3, 0.1));
    test::screenshot(*window, "note");
    EXPECT_EQ(written("editor/notes/0/text"), "'Mind <b>the</b> wind'");
    EXPECT_EQ(session().document().undo_label(), "Move note");
    EXPECT_EQ(session().preview_text(), played);
}

TEST_F(Graph, dragging_a_value_compiles_nothing_and_undoes_as_one_step) {
    ASSERT_TRUE(wait_for_preview());
    size_t builds = 0;
    size_t compilations = 0;
    const QObject listener;
    QObject::connect(&window->preview(), &Preview::built, &listener, [&](const BuildReport& report) {
        ++builds;
        compilations += report.compilations;
    });
    click(title("emitters/e"));
    const QPoint field = middle_of(*named("emitters/e/spread").findChild<NumberField*>());
    drag(field, field + QPoint(30, 0));
    ASSERT_TRUE(wait_for_preview());
    EXPECT_GT(std::stod(written("emitters/e/spread")), 25);
    EXPECT_GT(builds, 0U);
    EXPECT_EQ(compilations, 0U);
    press("ctrl+z");
    EXPECT_EQ(session().document().bytes(), first);
}

TEST_F(Graph, a_value_becomes_a_parameter_in_place_and_is_reset) {
    click(title("emitters/e"));
    set_form("emitters/e/spread", "New Parameter");
    EXPECT_EQ(written("emitters/e/spread"), "{ 'param': 'spread' }");
    EXPECT_EQ(written("parameters/spread"), "{ 'default': 20, 'min': 0, 'max': 40 }");
    click(middle_of(button("Reset", &named("emitters/e/spread"))));
    EXPECT_EQ(written("emitters/e/spread"), "nothing");
}

TEST_F(Graph, a_texture_is_dropped_on_its_field) {
    click(title("systems/s"));
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(
        qt_path(test::save("art/puff_4x2.tga", test::image_file(4, 2, std::vector<uint8_t>(32, 255)))))});
    QAbstractButton& field = button("Choose or drop");
    QDragEnterEvent entering({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent dropping({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&field, &entering);
    QApplication::sendEvent(&field, &dropping);
    EXPECT_EQ(written("systems/s/render/texture"), "{ 'file': 'art/puff_4x2.tga', 'columns': 4, 'rows': 2 }");
    EXPECT_TRUE(test::wait_until(
        [&] { return button("puff_4x2.tga").icon().pixmap(72).toImage().pixelColor(36, 36) == Qt::white; }));
}

TEST_F(Graph, a_texture_is_given_a_name_for_the_game_and_loses_it_when_that_is_emptied) {
    test::save("white.tga", test::image_file(1, 1, {255, 255, 255, 255}));
    open("banner.rparticle", test::Sketch{.emitter = test::burst(1), .system = "'render': {'texture': 'white.tga'}"});
    click(title("systems/s"));
    click(middle_of(button("Tiling and flipbook")));
    const auto field = [&] { return middle_of(*named("systems/s/render/texture/name").findChild<QWidget*>("text")); };
    click(field());
    test::type("logo\n");
    EXPECT_EQ(written("systems/s/render/texture"), "{ 'file': 'white.tga', 'name': 'logo' }");
    click(field());
    for (const char* key : {"ctrl+a", "BackSpace", "Return"}) press(key);
    EXPECT_EQ(written("systems/s/render/texture/name"), "nothing");
}

TEST_F(Graph, a_users_fragment_is_offered_with_its_properties_and_its_code_is_shown) {
    test::save("own/fields/magnet.glsl", R"(/* rparticle fragment 1
{"kind": "field", "properties": {"pull_up": {"type": "float", "unit": "m/s²", "default": 3, "min": 0, "max": 9}}}
*/
void apply(Self self, Frame frame, inout Particle p, inout Step step) { step.acceleration.y += self.pull_up; })");
    open("own/fx.rparticle", first);
    click(title("systems/s"));
    add_node(space(0.5, 0.8), "magnet");
    set_numbers("fields/magnet/pull_up", {"50"});
    EXPECT_EQ(written("fields/magnet"), "{ 'type': 'magnet', 'pull_up': 9 }");
    ASSERT_TRUE(wait_for_preview());
    window->findChild<QWidget*>("Code")->raise();
    choose(*named("Code").findChildren<QWidget*>("shaders").at(0), "update");
    test::screenshot(*window, "code");
    EXPECT_THAT(named("Code").findChild<QPlainTextEdit*>()->toPlainText().toStdString(), HasSubstr("pull_up"));
}

TEST_F(Graph, a_broken_effect_opens_shows_its_faults_and_saves_whole) {
    const std::string broken = test::json(R"({'rparticle': 1, 'future': [1, {'x': 2}],
  'emitters': {'odd': {'type': 'quantum', 'spin': 7}, 'e': {'type': 'omni', 'rate': 5, 'sped': 2}},
  'systems': {'s': {'emitters': ['odd', 'lost', 'e'], 'size': 1, 'render': {'texture': 'missing.png'}}}})");
    open("broken.rparticle", broken);
    ASSERT_TRUE(test::wait_until([&] { return session().problems().size() == 5; }));
    EXPECT_NE(window->workbench().viewport().error(), "");
    auto& problems = *named("Problems").findChild<QListWidget*>();
    QListWidgetItem* missing = problems.findItems("missing.png", Qt::MatchContains).value(0);
    problems.scrollToItem(missing);
    click(problems.viewport()->mapToGlobal(problems.visualItemRect(missing).topLeft() + QPoint(60, 8)));
    EXPECT_EQ(session().selection(), (std::set<NodeRef>{{Section::Systems, "s"}}));
    test::screenshot(*window, "broken");
    set_numbers("systems/s/size", {"2"});
    press("ctrl+s");
    EXPECT_EQ(test::load("broken.rparticle"), test::replaced(broken, "\"size\": 1", "\"size\": 2"));

    test::save("missing.png", test::image_file(1, 1, {9, 9, 9, 9}));
    EXPECT_TRUE(test::wait_until([&] { return session().problems().size() == 4; }));
}

}  // namespace
}  // namespace rparticle::editor
