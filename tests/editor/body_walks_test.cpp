// The effects of docs/physics.md, made in the editor.
#include "editor/walks.h"

namespace rparticle::editor {
namespace {

TEST_F(Walks, a_flag_is_hung_and_blown_about) {
    start_with("flag");
    add_by_wire(inlet("systems/flag", "Emitters"), space(0.42, 0.08), "sheet");
    set_numbers("emitters/sheet/columns", {"9"});
    choose_in("emitters/sheet/held", "Left");
    look("flag 1", 0.1);
    add_by_wire(inlet("systems/flag", "Fields"), space(0.42, 0.24), "gravity");
    add_by_wire(inlet("systems/flag", "Fields"), space(0.42, 0.4), "drag");
    set_numbers("fields/drag/strength", {"20"});
    set_numbers("fields/drag/wind", {"8", "0", "2"});
    click(title("systems/flag"));
    set_numbers("systems/flag/solver/substeps", {"10"});
    look("flag 2", 0.5);
    expect_no_problems();
    EXPECT_EQ(written("systems/flag/render/type"), "'surface'");
    EXPECT_TRUE(shows_at(0.5, [&] { return living("flag") == 10 * 21; }));
}

TEST_F(Walks, a_ragdoll_shows_its_pieces_and_is_dropped) {
    start_with("doll");
    add_by_wire(inlet("systems/doll", "Emitters"), space(0.42, 0.08), "ragdoll");
    click(middle_of(button("Edit the usual 12")));
    look("doll 1", 0.1);
    add_by_wire(inlet("systems/doll", "Fields"), space(0.42, 0.24), "gravity");
    add_by_wire(inlet("systems/doll", "Colliders"), space(0.42, 0.4), "plane");
    click(title("systems/doll"));
    look("doll 2", 1);
    expect_no_problems();
    EXPECT_EQ(written("emitters/ragdoll/pieces/3/name"), "'head'");
    EXPECT_TRUE(shows_at(1, [&] { return living("doll") == 12; }));
}

TEST_F(Walks, blocks_of_jelly_are_dropped_on_each_other) {
    start_with("jelly");
    add_by_wire(inlet("systems/jelly", "Emitters"), space(0.42, 0.08), "lattice");
    set_numbers("emitters/lattice/roundness", {"0.3"});
    set_numbers("emitters/lattice/stiffness", {"30"});
    click(middle_of(button("Edit the usual one")));
    set_numbers("emitters/lattice/bursts/0/times", {"3"});
    set_numbers("emitters/lattice/bursts/0/interval", {"0.5"});
    look("jelly 1", 0.1);
    add_by_wire(inlet("systems/jelly", "Fields"), space(0.42, 0.24), "gravity");
    add_by_wire(inlet("systems/jelly", "Colliders"), space(0.42, 0.4), "plane");
    click(title("systems/jelly"));
    set_form("systems/jelly/color", "Random");
    set_numbers("systems/jelly/solver/substeps", {"12"});
    look("jelly 2", 1.2);
    expect_no_problems();
    EXPECT_TRUE(shows_at(1.2, [&] { return living("jelly") == 3 * 125; }));
}

TEST_F(Walks, a_ball_shatters_a_plate_and_chips_fly) {
    start_with("solids");
    add_by_wire(inlet("systems/solids", "Emitters"), space(0.42, 0.04), "lattice");
    rename("emitters/lattice", "plate");
    set_form("emitters/plate/size", "Same on All Axes");
    set_form("emitters/plate/break_stretch", "Constant");
    set_numbers("emitters/plate/size", {"1", "1", "0.1"});
    for (const auto& [row, number] : {std::pair("columns", "8"),
                                      {"rows", "8"},
                                      {"layers", "1"},
                                      {"stiffness", "1e6"},
                                      {"break_stretch", "0.005"},
                                      {"shards", "12"}})
        set_numbers(QString("emitters/plate/") + row, {number});
    choose_in("emitters/plate/held", "Bottom");
    look("shatter 1", 0.1);
    add_by_wire(inlet("systems/solids", "Emitters"), space(0.42, 0.2), "lattice");
    rename("emitters/lattice", "ball");
    for (const auto& [row, number] :
         {std::pair("size", "0.3"), {"roundness", "1"}, {"stiffness", "1e6"}, {"mass", "4"}, {"speed", "7"}})
        set_numbers(QString("emitters/ball/") + row, {number});
    set_numbers("emitters/ball/direction", {"0", "0", "1"});
    set_numbers("emitters/ball/position", {"0", "1.3", "-1"});
    click(title("systems/solids"));
    choose_in("systems/solids/render/emitter", "plate");
    choose(button("Add renderer"), "Surface");
    choose_in("systems/solids/render/1/emitter", "ball");
    add_by_wire(inlet("systems/solids", "Colliders"), space(0.42, 0.36), "box");
    choose_in("colliders/box/side", "Inside");
    choose_in("colliders/box/show", "Inside");
    set_numbers("colliders/box/size", {"4"});
    look("shatter 2", 0.1);
    add_by_wire(outlet("systems/solids"), space(0.05, 0.6), "omni");
    EXPECT_EQ(written("emitters/omni/trigger/on"), "'break'");
    set_numbers("emitters/omni/trigger/count", {"1"});
    add_by_wire(outlet("emitters/omni"), space(0.58, 0.6), "particles");
    set_numbers("systems/particles/size", {"0.02"});
    look("shatter 3", 0.25);
    expect_no_problems();
    EXPECT_TRUE(shows_at(0.05, [&] { return living("solids") == 162 + 125 && living("particles") == 0; }));
    EXPECT_TRUE(shows_at(0.25, [&] { return living("particles") > 20; }));
}

TEST_F(Walks, a_wall_is_laid_and_a_ball_on_a_joint_knocks_dust_out_of_it) {
    start_with("masonry");
    add_by_wire(inlet("systems/masonry", "Emitters"), space(0.42, 0.04), "grid");
    set_numbers("emitters/grid/rate", {"0"});
    set_numbers("emitters/grid/speed", {"0"});
    click(middle_of(button("Add", &named("emitters/grid/bursts"))));
    set_numbers("emitters/grid/bursts/0/count", {"16"});
    click(title("systems/masonry"));
    set_numbers("systems/masonry/lifetime", {"9"});
    set_numbers("systems/masonry/size", {"0.25"});
    choose(button("Add solver"), "Rigid");
    look("rubble 1", 0.1);
    add_by_wire(inlet("systems/masonry", "Fields"), space(0.42, 0.18), "gravity");
    add_by_wire(inlet("systems/masonry", "Colliders"), space(0.42, 0.3), "plane");
    add_by_wire(inlet("systems/masonry", "Emitters"), space(0.42, 0.42), "rig");
    set_numbers("emitters/rig/position", {"0", "2", "0"});
    click(middle_of(button("Edit the usual one")));
    flip("emitters/rig/pieces/0/pinned");
    click(middle_of(button("Add", &named("emitters/rig/pieces"))));
    choose_in("emitters/rig/pieces/1/shape", "Sphere");
    set_numbers("emitters/rig/pieces/1/size", {"0.5"});
    set_numbers("emitters/rig/pieces/1/mass", {"20"});
    set_numbers("emitters/rig/pieces/1/position", {"0", "0", "-1.4"});
    click(middle_of(button("Add", &named("emitters/rig/joints"))));
    choose_in("emitters/rig/joints/0/kind", "Hinge");
    set_numbers("emitters/rig/joints/0/axis", {"1", "0", "0"});
    look("rubble 2", 0.1);
    EXPECT_EQ(written("emitters/rig/joints/0/to"), "'piece'");
    add_by_wire(outlet("systems/masonry"), space(0.05, 0.7), "omni");
    add_by_wire(outlet("emitters/omni"), space(0.58, 0.7), "particles");
    look("rubble 3", 0.9);
    expect_no_problems();
    EXPECT_TRUE(shows_at(0.4, [&] { return living("masonry") == 18 && living("particles") == 0; }));
    EXPECT_TRUE(shows_at(0.9, [&] { return living("particles") > 10; }));
}

}  // namespace
}  // namespace rparticle::editor
