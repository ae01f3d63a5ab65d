// What goes into an effect with bodies, what is refused, and that it plays the same however it is run.
#include "physics/bodies.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;

size_t code_words(const std::string& text) {
    size_t words = 0;
    for (const auto& pass : build(text).asset.passes) words += pass->kernel->spirv.size();
    return words;
}

std::string rig(const std::string& joints, const std::string& solver = "debris") {
    return Sketch{.emitter = "'type': 'rig', 'pieces': [{'name': 'a'}, {'name': 'b'}], 'joints': [" + joints + "]",
                  .system = "'solver': {'type': '" + solver + "'}"};
}

TEST(Bodies, only_the_shapes_and_the_joints_in_use_are_compiled) {
    const auto shapes = [](const char* first, const char* second) {
        return code_words(Sketch{
            .emitter = fmt::format("'type': 'rig', 'pieces': [{{'shape': '{}'}}, {{'shape': '{}'}}]", first, second)});
    };
    const size_t balls = shapes("sphere", "sphere");
    const size_t boxes = shapes("box", "box");
    EXPECT_LT(balls + 2000, boxes);
    EXPECT_LT(boxes + 500, shapes("box", "sphere"));
    const std::string fixed = "{'kind': 'fixed', 'piece': 'a', 'to': 'b'}";
    const size_t with_fixed = code_words(rig(fixed));
    EXPECT_LT(code_words(rig("")) + 2000, with_fixed);
    EXPECT_LT(with_fixed + 500, code_words(rig(fixed + ", {'kind': 'hinge', 'piece': 'a', 'to': 'b'}")));
}

TEST(Bodies, an_effect_without_them_has_nothing_of_theirs) {
    Sketch sketch = fountain();
    sketch.colliders = {"'type': 'box'"};
    const Build built = build(sketch);
    EXPECT_THAT(stored_names(built),
                testing::Each(testing::Not(testing::AnyOf("maker", "part", "turn", "whirl", "broken", "gone"))));
    for (const auto& pass : built.asset.passes) EXPECT_NE(pass->domain, rpfx::Domain::Solve);
}

TEST(Bodies, mistakes_are_named) {
    const auto sheet = [](const std::string& more, const std::string& system = "") {
        return std::string(Sketch{
            .emitter = "'type': 'sheet'" + more, .system = system, .top = "'parameters': {'p': {'default': 1}}"});
    };
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {rig("{'piece': 'a', 'to': 'c'}"), R"(unknown piece "c")"},
             {rig("{'piece': 'a', 'to': 'a'}"), "a joint cannot hold a piece to itself"},
             {rig("{'piece': 'a'}"), R"(needs the name of a piece for its "to")"},
             {rig("{'piece': 'a', 'to': 'b', 'min_angle': 5, 'max_angle': 4}"), R"("min_angle" is above "max_angle")"},
             {Sketch{.emitter = "'type': 'rope'", .fields = {"'type': 'seek'"}},
              R"(field "f0" needs a "flock" solver)"},
             {Sketch{.emitter = burst(1), .fields = {"'type': 'chase', 'system': 's'"}}, "cannot watch itself"},
             {Sketch{.emitter = burst(1), .fields = {"'type': 'chase', 'system': 'x'"}}, R"(unknown system "x")"},
             {rig("", "springs"), R"(needs a "rigid" solver)"},
             {replaced(rig(""), json("'b'"), json("'a'")), R"(two are called "a")"},
             {sheet(", 'size': {'param': 'p'}"), "constant"},
             {sheet(", 'columns': 1000, 'rows': 1000"), "more than 262144 points"},
             {sheet("", "'capacity': 100"), "441"},
             {sheet("", "'render': {'type': 'surface', 'emitter': 'x'}"), R"(unknown emitter "x")"},
             {Sketch{.emitter = burst(1), .system = "'render': {'type': 'lines'}"}, "it draws nothing"}})
        EXPECT_THAT(diagnostics_of(text), HasSubstr(message));
}

TEST(Bodies, play_the_same_on_any_number_of_threads_and_nearly_so_with_every_instruction_set) {
    const std::string floor = "'type': 'plane'";
    for (const Sketch& sketch :
         {Sketch{.emitter = "'type': 'lattice', 'position': [0, 0.3, 0], 'bursts': [{'count': 1, 'times': 3, "
                            "'interval': 0.12}], 'speed': 6",
                 .fields = {gravity, air},
                 .colliders = {floor}},
          Sketch{.emitter = "'type': 'grid', 'columns': 20, 'layers': 20, 'cell': 0.52, 'stagger': 0.5, " + burst(1200),
                 .fields = {gravity},
                 .colliders = {floor},
                 .system = "'size': 0.5, 'solver': {'type': 'rigid'}"}}) {
        const auto play = [&](const Backend& backend, uint32_t threads) {
            const std::unique_ptr<Host> host = backend.make_host(threads);
            Player player(*host, load_effect(*host, sketch), backend.kind, 0);
            player.play(0.4);
            return player.particles(0);
        };
        const Particles expected = play(best_cpu, 1);
        EXPECT_TRUE(identical(play(best_cpu, 3), expected));
        for (const Backend& backend : all_backends()) {
            const Particles got = play(backend, 1);
            ASSERT_EQ(got.count, expected.count);
            // Rounding can tip a contact here and there.
            size_t twins = 0;
            for (size_t i = 0; i < got.count; ++i)
                twins += distance(got.positions[i], expected.positions[i]) < 0.01 ? 1 : 0;
            EXPECT_GT(twins, 0.9 * got.count) << backend.name();
        }
    }
}

}  // namespace
}  // namespace rparticle::test
