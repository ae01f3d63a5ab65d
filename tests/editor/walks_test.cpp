// Whole effects, made from an empty document as a new user would.
#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QImage>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QStatusBar>
#include <QTimer>
#include <cmath>

#include "editor/walks.h"
#include "support/playing.h"
#include "viewport/viewport.h"

namespace rparticle::editor {
namespace {

TEST_F(Walks, bouncing_sparks_are_made_saved_and_exported) {
    start_with("sparks");
    add_by_wire(inlet("systems/sparks", "Emitters"), space(0.42, 0.08), "directional");
    set_numbers("emitters/directional/rate", {"400"});
    set_numbers("emitters/directional/speed", {"4"});
    set_numbers("emitters/directional/spread", {"40"});
    set_numbers("emitters/directional/position", {"0", "1", "0"});
    look("sparks 1");
    add_by_wire(inlet("systems/sparks", "Fields"), space(0.42, 0.24), "gravity");
    click(space(0.8, 0.9));
    add_node(space(0.05, 0.33), "plane");
    set_numbers("colliders/plane/friction", {"0"});
    test::drag(outlet("colliders/plane"), title("systems/sparks"));
    add_by_wire(inlet("systems/sparks", "Color"), space(0.42, 0.46), "gradient");
    look("sparks 2");
    click(title("systems/sparks"));
    set_numbers("systems/sparks/size", {"0.03"});
    choose(named("renderer type"), "Streak");
    choose_in("systems/sparks/render/blend", "Additive");
    look("sparks 3");
    expect_no_problems();

    on_file_dialog(test::scratch_folder() / "my sparks");
    press("ctrl+s");
    EXPECT_EQ(test::load("my sparks.rparticle"), session().document().bytes());
    EXPECT_FALSE(window->isWindowModified());
    on_file_dialog(test::scratch_folder() / "sparks.rpfx");
    press("ctrl+e");
    ASSERT_TRUE(test::wait_until([&] { return window->statusBar()->currentMessage().startsWith("Exported"); }));

    const Host host(nullptr, 1);
    Player player(host, host.load(test::load("sparks.rpfx")), RP_BACKEND_CPU, 0);
    player.play(2);
    const Particles sparks = player.particles(0);
    EXPECT_EQ(sparks.count, 800U);
    int bounced_once = 0;
    for (size_t i = 0; i < sparks.count; ++i) {
        // Its speed over the ground never changes, which gives its launch. A bounce halves the rest.
        const double across = std::hypot(sparks.velocities[i][0], sparks.velocities[i][2]);
        const double up = std::sqrt(16 - across * across);
        const double landing = std::sqrt(up * up + 2 * 9.81);
        const double since = sparks.ages[i] - (up + landing) / 9.81;
        EXPECT_LE(across, 4 * std::sin(0.6982));
        if (since > landing / 9.81) continue;
        const double height = since < 0 ? 1 + up * sparks.ages[i] - 4.905 * std::pow(sparks.ages[i], 2)
                                        : landing / 2 * since - 4.905 * since * since;
        ASSERT_NEAR(sparks.positions[i][1], height, 0.002) << i;
        bounced_once += since > 0 ? 1 : 0;
    }
    EXPECT_GT(bounced_once, 200);
}

TEST_F(Walks, a_fire_takes_its_texture_along_when_it_is_saved) {
    start_with("flames");
    add_by_wire(inlet("systems/flames", "Emitters"), space(0.42, 0.08), "disc");
    set_numbers("emitters/disc/radius", {"0.3"});
    set_numbers("emitters/disc/rate", {"20"});
    set_numbers("emitters/disc/speed", {"0.6"});
    set_numbers("emitters/disc/position", {"0", "0.5", "0"});
    click(title("systems/flames"));
    set_form("systems/flames/lifetime", "Random");
    set_numbers("systems/flames/lifetime/max", {"1.2"});
    set_numbers("systems/flames/lifetime/min", {"0.7"});
    set_numbers("systems/flames/size", {"1.4"});
    set_form("systems/flames/alpha", "New Ramp");
    look("fire 1");
    choose_in("systems/flames/render/texture", "Flame");
    choose_in("systems/flames/render/blend", "Additive");
    choose(button("Add shading step"), "Gradient");
    look("fire 2");
    expect_no_problems();
    window->workbench().viewport().set_camera({{0, 1, 4}, {0, 1, 0}});
    EXPECT_TRUE(shows_at(1.5, [&] { return share_on_fire() > 0.02; })) << share_on_fire();

    on_file_dialog(test::scratch_folder() / "fire.rparticle");
    press("ctrl+s");
    EXPECT_EQ(written("systems/flames/render/texture"), "{ 'file': 'textures/flame.png', 'columns': 8, 'rows': 8 }");
    EXPECT_EQ(test::load("textures/flame.png"), test::load(test::project_file("examples/textures/flame.png")));
    expect_no_problems();
}

TEST_F(Walks, rain_splashes_where_it_lands) {
    start_with("rain");
    add_by_wire(inlet("systems/rain", "Emitters"), space(0.42, 0.06), "box");
    set_numbers("emitters/box/size", {"4"});
    set_numbers("emitters/box/speed", {"-8"});
    set_numbers("emitters/box/position", {"0", "4", "0"});
    add_by_wire(inlet("systems/rain", "Colliders"), space(0.42, 0.2), "plane");
    choose_in("colliders/plane/response", "Kill");
    click(title("systems/rain"));
    set_numbers("systems/rain/size", {"0.02"});
    choose(named("renderer type"), "Streak");
    add_by_wire(outlet("systems/rain"), space(0.05, 0.5), "directional");
    look("rain 1");
    EXPECT_EQ(written("emitters/directional/trigger"), "{ 'system': 'rain', 'on': 'collision', 'count': 5 }");
    add_by_wire(outlet("emitters/directional"), space(0.58, 0.5), "particles");
    set_numbers("systems/particles/lifetime", {"0.3"});
    set_numbers("systems/particles/size", {"0.03"});
    add_node(space(0.05, 0.7), "gravity");
    look("rain 2");
    expect_no_problems();
    ASSERT_TRUE(shows_at(2, [&] { return living("particles") > 0; }));
    EXPECT_NEAR(living("particles"), 100 * 5 * 0.3, 60);
    EXPECT_EQ(written("systems/particles/fields"), "['gravity']");
}

TEST_F(Walks, a_rocket_bursts_into_stars) {
    start_with("rocket");
    add_by_wire(inlet("systems/rocket", "Emitters"), space(0.42, 0.06), "directional");
    set_numbers("emitters/directional/rate", {"0"});
    set_numbers("emitters/directional/speed", {"10"});
    click(middle_of(button("Add", &named("emitters/directional/bursts"))));
    set_numbers("emitters/directional/bursts/0/count", {"1"});
    look("firework 1");
    add_by_wire(inlet("systems/rocket", "Fields"), space(0.42, 0.24), "gravity");
    click(title("systems/rocket"));
    set_numbers("systems/rocket/lifetime", {"0.9"});
    choose(named("renderer type"), "Trail");
    add_by_wire(outlet("systems/rocket"), space(0.05, 0.45), "omni");
    set_numbers("emitters/omni/trigger/count", {"200"});
    set_numbers("emitters/omni/speed", {"4"});
    add_by_wire(outlet("emitters/omni"), space(0.58, 0.45), "particles");
    set_form("systems/particles/color", "New Ramp");
    look("firework 2");
    add_node(space(0.05, 0.8), "curve ramp");
    test::on_dialog([](QWidget&) { pick_from_menu("Intensity"); });
    test::drag(outlet("ramps/curve"), title("systems/particles"));
    EXPECT_EQ(written("systems/particles/intensity"), "{ 'ramp': 'curve' }");
    look("firework 3");
    expect_no_problems();
    EXPECT_TRUE(shows_at(0.5, [&] { return living("rocket") == 1 && living("particles") == 0; }));
    EXPECT_TRUE(shows_at(1.5, [&] { return living("rocket") == 0 && living("particles") == 200; }));
}

TEST_F(Walks, a_template_opens_from_the_start_page_and_plays) {
    const auto* templates = window->findChild<QListWidget*>("templates");
    const QListWidgetItem* explosion = templates->findItems("Explosion", Qt::MatchExactly).at(0);
    click(templates->viewport()->mapToGlobal(templates->visualItemRect(explosion).center()));
    EXPECT_EQ(session().document().bytes(), test::load(test::project_file("examples/explosion.rparticle")));
    EXPECT_TRUE(window->preview().is_playing());
    window->preview().set_playing(false);
    test::screenshot(*window, "template 1");
    session().reveal({"systems", "fireball"});
    expect_no_problems();
    EXPECT_TRUE(shows_at(0.44, [&] { return living("fireball") > 10; }));
    look("template 2", 0.44);
}

TEST_F(Walks, a_maya_scene_is_imported_and_what_was_left_out_is_shown) {
    const std::filesystem::path scene = test::save("spray.ma", test::json(R"(createNode particle -n 'dropShape';
        setAttr '.lfm' 1; setAttr '.lifespan' 2; setAttr '.prt' 4; setAttr '.radius' 0.04;
        setAttr '.icx' -type 'string' 'mass = 2;';
        createNode pointEmitter -n 'nozzle'; setAttr '.emt' 0; setAttr '.d' 0.2 1 0; setAttr '.spr' 0.15; setAttr '.spd' 6;
        createNode gravityField -n 'pull'; setAttr '.mag' 9.8; setAttr '.dy' -1;
        createNode instancer -n 'leaves';
        connectAttr 'nozzle.ot[0]' 'dropShape.npt[0]'; connectAttr 'pull.of[0]' 'dropShape.ifc[0]';)"));
    test::on_dialog([&](QWidget&) {
        test::on_dialog([&](QWidget& form) {
            choose(*form.findChild<QWidget*>("scale"), "Of this length");
            test::screenshot(*window, "import options");
            test::on_dialog([](QWidget&) { press("Return"); });
            click(middle_of(button("Import…", &form)));
        });
        test::type(qt_path(scene) + '\n');
    });
    press("ctrl+i");
    ASSERT_TRUE(test::wait_until([&] { return window->findChild<QWidget*>("import warnings") != nullptr; }));
    look("imported");
    EXPECT_EQ(session().file(), test::scratch_folder() / "spray.rparticle");
    EXPECT_EQ(written("emitters/nozzle/speed"), "6");
    expect_no_problems();
    EXPECT_THAT(
        window->findChild<QWidget*>("import warnings")->findChild<QPlainTextEdit*>()->toPlainText().toStdString(),
        testing::StartsWith("Line 3, particle \"dropShape\": its creation expression is left out"));
}

TEST_F(Walks, a_click_on_the_contact_sheet_keeps_a_seed_or_a_value) {
    open("puff.rparticle",
         test::Sketch{.emitter = test::burst(12) + ", 'type': 'omni', 'speed': {'param': 'power'}",
                      .system = "'size': 0.5",
                      .top = "'seed': 100, 'parameters': {'power': {'default': 1, 'min': 0, 'max': 2.2}}"});
    window->preview().seek(0.8);
    ASSERT_TRUE(wait_for_preview());
    for (const bool of_seeds : {true, false}) {
        bool is_kept = false;
        // The sheet is modal, and so is its progress, which is not waited for.
        QTimer poll;
        QObject::connect(&poll, &QTimer::timeout, [&] {
            QWidget* sheet = QApplication::activeModalWidget();
            auto* cell = sheet == nullptr ? nullptr : sheet->findChild<QAbstractButton*>("cell 6");
            if (cell == nullptr || cell->icon().isNull()) return;
            poll.stop();
            test::show_window(*sheet, sheet->size());
            if (!of_seeds) choose(*sheet->findChild<QWidget*>("varied"), "power");
            EXPECT_TRUE(test::wait_until([&] { return QApplication::activeModalWidget() == sheet; }));
            test::screenshot(*window, of_seeds ? "contact seeds" : "contact values");
            click(middle_of(*cell));
            is_kept = true;
        });
        poll.start(50);
        press("ctrl+k");
        ASSERT_TRUE(test::wait_until([&] { return is_kept; }));
        test::show_window(*window);
    }
    EXPECT_EQ(written("seed"), "106");
    EXPECT_EQ(written("parameters/power/default"), "1.2");
}

TEST_F(Walks, an_effect_opens_in_the_view_that_was_kept) {
    open("noon.rparticle", test::Sketch{.emitter = test::burst(1),
                                        .top = "'view': {'eye': [1, 2, 9], 'target': [0, 1, 0], 'background': 'day'}"});
    ASSERT_TRUE(wait_for_preview());
    Viewport& viewport = window->workbench().viewport();
    EXPECT_EQ(viewport.camera().eye, (Point{1, 2, 9}));
    EXPECT_EQ(window->preview().settings().background, "day");
    viewport.set_camera({.eye = {0, 3, -4.5F}});
    press("alt+v");
    press("k");
    EXPECT_EQ(written("view/eye"), "[0, 3, -4.5]");
    EXPECT_EQ(written("view/background"), "'day'");
    session().undo();

    open("bare.rparticle", test::Sketch{.emitter = test::burst(1)});
    ASSERT_TRUE(wait_for_preview());
    EXPECT_EQ(window->preview().settings().background, "night");
}

TEST_F(Walks, a_subeffect_shows_its_parameters_and_takes_its_files_along) {
    test::save("parts/dot.rparticle",
               std::string(test::Sketch{.emitter = test::burst(1),
                                        .system = "'size': {'param': 'width'}",
                                        .top = "'parameters': {'width': {'default': 0.5, 'max': 3}}"}));
    open("whole.rparticle", test::json("{'rparticle': 1, 'subeffects': {'dot': {'file': 'parts/dot.rparticle'}}}"));
    click(title("subeffects/dot"));
    set_numbers("subeffects/dot/position", {"1", "1", "0"});
    set_numbers("subeffects/dot/parameters/width", {"2"});
    look("subeffect");
    expect_no_problems();
    EXPECT_EQ(written("subeffects/dot/parameters"), "{ 'width': 2 }");
    on_file_dialog(test::scratch_folder() / "parts/moved");
    press("ctrl+shift+s");
    EXPECT_EQ(written("subeffects/dot/file"), "'dot.rparticle'");
}

TEST_F(Walks, pictures_animations_and_flipbooks_are_exported_from_unsaved_work) {
    open("dot.rparticle", test::Sketch{.emitter = test::burst(1), .system = "'size': 1"});
    session().set("Tint", {"systems", "s", "color"}, literal("[1, 0, 0]"));
    window->preview().seek(0.5);
    ASSERT_TRUE(wait_for_preview());
    for (const auto& [key, name] : {std::pair("c", "dot.png"), {"m", "dot.gif"}, {"f", "dot_8x8.png"}}) {
        press("alt+f");
        test::on_dialog([&, key = key, name = name](QWidget& form) {
            test::screenshot(*window, QString("export ") + key);
            click(form.findChild<QWidget*>("size")->mapToGlobal(QPoint(20, 8)));
            test::type("16\t16\n");
            const auto accept_name = [](QWidget&) { press("Return"); };
            QString(name).endsWith(".png") ? test::on_dialog(accept_name)
                                           : on_file_dialog(test::scratch_folder() / name);
            click(middle_of(button("Export…", &form)));
        });
        press(key);
        ASSERT_TRUE(
            test::wait_until([&, name = name] { return window->statusBar()->currentMessage().endsWith(name); }));
        test::show_window(*window);
    }
    const QImage sheet(qt_path(test::scratch_folder() / "dot_8x8.png"));
    EXPECT_EQ(sheet.size(), QSize(128, 128));
    EXPECT_GT(sheet.pixelColor(24, 8).red(), sheet.pixelColor(24, 8).green() + 100);
    EXPECT_EQ(sheet.pixelColor(16, 0).alpha(), 0);
    EXPECT_EQ(QImage(qt_path(test::scratch_folder() / "dot.png")).size(), QSize(16, 16));
    EXPECT_THAT(test::load("dot.gif"), testing::StartsWith("GIF89a"));
}

}  // namespace
}  // namespace rparticle::editor
