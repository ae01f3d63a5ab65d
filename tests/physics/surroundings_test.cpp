// Every field, and the colliders that a game supplies, against bodies and pieces.
#include "physics/bodies.h"

namespace rparticle::test {
namespace {

ON_CPU_AND_VULKAN(Surroundings);

const std::string speck = "'type': 'sheet', 'size': 0.002, 'columns': 1, 'rows': 1, 'sail': 0, 'stiffness': 1000";
const std::string springs = "'solver': {'type': 'springs', 'collide': 'none', 'substeps': 4}";
const std::string pair =
    "'type': 'rig', 'joints': [{'kind': 'fixed', 'piece': 'b', 'to': 'a'}], 'pieces': "
    "[{'name': 'a', 'size': 0.2}, {'name': 'b', 'size': 0.2, 'position': [0.3, 0, 0]}]";

/// What each needs besides its type.
const std::map<std::string, std::string> settings = {
    {"arrive", ", 'time': 0.4"},         {"attractor", ", 'strength': 5"},
    {"curl_noise", ", 'speed': 2"},      {"drag", ", 'strength': 2, 'wind': [0, 0, 2]"},
    {"radial", ", 'strength': 4"},       {"speed_limit", ", 'speed': 0.2"},
    {"speed_scale", ", 'factor': 0.3"},  {"turbulence", ", 'strength': 6"},
    {"uniform", ", 'force': [3, 0, 0]"}, {"vector_field", ", 'file': 'breeze.fga', 'scale': 4"},
    {"vortex", ", 'strength': 4"},       {"wiggle", ", 'amplitude': 0.5"},
    {"wrap", ", 'size': [9, 1.5, 9]"}};

// Each field has a place of its own in a row, and one thing is thrown up in each.
TEST_P(Surroundings, every_field_moves_a_small_body_or_piece_as_it_moves_a_particle) {
    save("breeze.fga", "2,2,2,-1,-1,-1,1,1,1,4,0,0,4,0,0,4,0,0,4,0,0,4,0,0,4,0,0,4,0,0,4,0,0");
    Sketch row;
    std::vector<std::string> types;
    const Library library;
    for (const std::string& type : library.type_names(NodeKind::Field)) {
        if (!library.find(NodeKind::Field, type)->solver.empty() || type == "kill" || type == "buoyancy") continue;
        row.fields.push_back(fmt::format("'type': '{}', 'max_distance': 4, 'position': [{}, 0, 0]{}", type,
                                         10 * types.size(), settings.contains(type) ? settings.at(type) : ""));
        types.push_back(type);
    }
    row.top = "'step': 0.005, 'ramps': {'row': {'keys': [{'t': 0, 'value': 0.5}, {'t': 1, 'value': 2000.5}]}}";
    const std::string thrown = fmt::format(
        "'speed': 1, 'position': [{{'ramp': 'row', 'over': 'time', 'period': 1}}, 0.4, 0.3], "
        "'bursts': [{{'times': {}, 'interval': 0.005}}]",
        types.size());
    const auto after = [&](const std::string& emitter, const std::string& system) {
        row.emitter = emitter + thrown;
        row.system = system;
        return play(row, 0.6).positions;
    };
    const std::vector<Vector> particles = after("", "'mass': 1");
    const std::vector<Vector> points = after(speck + ", 'mass': 4, ", springs);
    const std::vector<Vector> pieces = after("", "'solver': {'type': 'debris'}");
    ASSERT_EQ(points.size(), 4 * types.size());
    ASSERT_EQ(pieces.size(), types.size());
    for (size_t i = 0; i < types.size(); ++i) {
        const auto place = static_cast<double>(i);
        const Vector unmoved = {static_cast<float>(10 * place + 0.5), static_cast<float>(1 - 0.005 * place), 0.3F};
        const double moved = distance(particles[i], unmoved);
        EXPECT_GT(moved, 0.03) << types[i];
        EXPECT_LT(distance(middle_of(std::span(points).subspan(4 * i, 4)), particles[i]), 0.05 * moved) << types[i];
        EXPECT_LT(distance(pieces[i], particles[i]), 0.05 * moved) << types[i];
    }
}

TEST_P(Surroundings, a_body_wraps_round_whole_and_a_kill_field_takes_what_is_in_it) {
    const std::vector<std::string> fields = {"'type': 'wrap', 'size': 4",
                                             "'type': 'kill', 'max_distance': 1, 'position': [0, {'param': 'far'}, 0]"};
    for (const auto& [body, solver] :
         {std::pair<std::string, std::string>("'type': 'sheet', 'size': 0.3, 'columns': 1, 'rows': 1", springs),
          {pair, "'solver': {'type': 'rigid'}"}}) {
        const auto player = start(Sketch{.emitter = body + ", 'velocity': [3, 0, 0]",
                                         .fields = fields,
                                         .system = solver + ", 'handlers': ['gone']",
                                         .top = "'parameters': {'far': {'default': 9}}, "
                                                "'handlers': {'gone': {'type': 'notify', 'on': 'death'}}"});
        for (int step = 0; step < 80; ++step) {
            player->play(step_seconds);
            const auto [left, right] = range_of(player->particles(0).positions, 0);
            ASSERT_NEAR(right - left, 0.3, 0.01) << body;
        }
        EXPECT_NEAR(player->particles(0).positions[0][0], 0, 0.2) << body;
        set(player->instance, "far", {0});
        advance(step_seconds);
        advance(0);
        std::vector<rp_event> deaths(9, {sizeof(rp_event)});
        uint32_t count = 0;
        host->check(rp_context_take_events(host->context(), deaths.data(), 9, &count));
        EXPECT_EQ(count, player->particles(0).count) << body;
    }
}

TEST_P(Surroundings, the_games_shapes_hold_bodies_and_pieces_up_and_lift_them) {
    for (const auto& [body, solver, height] :
         {std::tuple<std::string, std::string, double>(
              "'type': 'sheet', 'size': 0.3, 'columns': 2, 'rows': 2, 'rotation': [90, 0, 0]", springs, 0.01),
          {pair, "'solver': {'type': 'rigid'}", 0.1}}) {
        const auto player = start(Sketch{.emitter = body + ", 'position': [0, 0.5, 0]",
                                         .fields = {gravity},
                                         .colliders = {"'type': 'game_shapes', 'restitution': 0"},
                                         .system = solver});
        for (int frame = 0; frame <= 120; ++frame) {
            const double top = std::max(frame - 60, 0) * 0.005;
            const rp_shape lift{.struct_size = sizeof lift,
                                .kind = RP_SHAPE_BOX,
                                .id = 1,
                                .transform = {{0, top - 1, 0}},
                                .size = {2, 2, 2}};
            host->check(rp_context_set_shapes(host->context(), &lift, 1));
            advance(step_seconds);
        }
        const auto [lowest, highest] = range_of(player->particles(0).positions, 1);
        EXPECT_NEAR(lowest, 0.3 + height, 0.015) << body;
        EXPECT_NEAR(highest, 0.3 + height, 0.015) << body;
        host->check(rp_context_set_shapes(host->context(), nullptr, 0));
    }
}

}  // namespace
}  // namespace rparticle::test
