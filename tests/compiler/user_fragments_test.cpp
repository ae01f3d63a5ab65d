// Fragments that users keep in files.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "support/playing.h"

namespace rparticle::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// Its code starts on line 4.
std::string fragment(const std::string& header, const std::string& code) {
    return "/* rparticle fragment 1\n" + json("{" + header + "}") + "\n*/\n" + code + "\n";
}

/// The body is line 5.
std::string field(const std::string& body, const std::string& header = "") {
    return fragment("'kind': 'field'" + header,
                    "void apply(Self self, Frame frame, inout Particle p, inout Step step) {\n" + body + "\n}");
}

std::string push(const std::string& acceleration) {
    return field("step.acceleration += " + acceleration + ";");
}

/// With paths relative to the scratch folder.
std::string said_of(const std::string& effect) {
    Diagnostics diagnostics;
    shared_compiler().build(effect, scratch_folder() / "fx", {}, diagnostics);
    const std::string folder = (scratch_folder() / "").string();
    return diagnostics.text().find(folder) == std::string::npos ? diagnostics.text()
                                                                : replaced(diagnostics.text(), folder, "");
}

std::string said_of_field(const std::string& text) {
    save("tried.glsl", text);
    return said_of(Sketch{.emitter = burst(1), .fields = {"'type': 'tried'"}});
}

ON_EVERY_BACKEND(UserFragments);

TEST_P(UserFragments, an_emitter_a_field_a_collider_and_a_handler_work_together) {
    save("stairs.glsl", fragment("'kind': 'emitter', 'properties': {'rises': {'type': 'numbers', 'default': []}}, "
                                 "'attributes': {'charge': {'type': 'float'}}",
                                 R"(#include "shared.glsl"
void shape(Self self, inout Particle p, inout Launch launch) {
    launch.position.y = list_number(self.rises, launch.serial);
    p.charge = float(launch.serial + 1u);
})"));
    save("fields/magnet.glsl",
         field("step.acceleration.x += p.charge;", ", 'attributes': {'charge': {'type': 'float'}}"));
    save("pillar.glsl", fragment("'kind': 'collider', 'uses': ['convex']", R"(
float distance_to(Self self, vec3 point, out vec3 normal) {
    normal = normalize(vec3(point.x, 0.0, point.z));
    return length(point.xz) - 1.0;
})"));
    save("deflect.glsl", fragment("'kind': 'handler', 'attributes': {'own_speed': {'type': 'float'}}", R"(
void collided(Self self, inout Particle p, inout Step step) {
    p.own_speed = step.impact.speed;
    p.velocity = step.acceleration = vec3(0.0);
    p.charge = 0.0;
}
void stepped(Self self, inout Particle p, inout Step step) {
    if (p.age > 2.99) p.velocity.z = p.own_speed;
})"));
    const Particles stopped = play(Sketch{.emitter = "'type': 'stairs', 'rises': [3, 7], " + burst(2),
                                          .fields = {"'type': 'Magnet'"},
                                          .colliders = {"'type': 'pillar', 'position': [3, 0, 0]"},
                                          .system = "'handlers': ['h']",
                                          .top = "'handlers': {'h': {'type': 'deflect'}}"},
                                   3);
    EXPECT_THAT(stopped.positions, ElementsAre(IsNear(2, 3, 0, 1e-3), IsNear(2, 7, 0, 1e-3)));
    EXPECT_THAT(stopped.velocities, ElementsAre(IsNear(0, 0, 2, 1e-3), IsNear(0, 0, std::sqrt(8), 1e-3)));
}

TEST_P(UserFragments, each_use_has_its_own_attribute_and_every_field_can_be_confined) {
    save("counter.glsl", field("p.own_steps += 1.0; step.acceleration.y += p.own_steps;",
                               ", 'attributes': {'own_steps': {'type': 'float'}}"));
    const Sketch sketch{
        .emitter = burst(1),
        .fields = {"'type': 'counter'",
                   "'type': 'counter', 'position': [3, 0, 0], 'falloff': 'inverse', 'distance_from': 'axis'"}};
    EXPECT_THAT(play(sketch, 0.05).velocities, ElementsAre(IsNear(0, (1 + 2 + 3) * 1.25 / 60, 0, 1e-6)));
}

TEST_P(UserFragments, loops_that_do_not_end_are_cut_off_alike) {
    const std::vector<std::pair<std::string, int>> loops = {
        {"while (p.age > 0.0) n += 1.0;", 8192},
        {"do { n += 1.0; } while (true);", 8192},
        {"for (;;) for (;;) for (;;) step.acceleration.x += 1.0;", 8190},
        {"for (int i = 0; i < 8000; ++i) n += 1.0;", 8000},
        {"n = 7.0 + forever(p.age);", 7}};
    for (const auto& [loop, turns] : loops) {
        save("endless.glsl", replaced(field("float n = 0.0; " + loop + " step.acceleration.x += n;"), "void apply",
                                      "float forever(float x) { for (;;) if (x < 0.0) return 1.0; }\nvoid apply"));
        const Particles pushed = play(Sketch{.emitter = burst(1), .fields = {"'type': 'endless'"}}, 2.0 / 60);
        EXPECT_THAT(pushed.velocities, ElementsAre(IsNear(turns / 30.0, 0, 0, 1e-3))) << loop;
    }
}

TEST_P(UserFragments, lanes_that_leave_a_loop_early_keep_what_they_read) {
    save("seek.glsl",
         fragment("'kind': 'emitter', 'properties': {'list': {'type': 'points'}}", R"(#include "shared.glsl"
void shape(Self self, inout Particle p, inout Launch launch) {
    uint i = 0u;
    do launch.position = list_point(self.list, i++); while (launch.position.x < float(launch.serial));
})"));
    const Particles found =
        play(Sketch{.emitter = "'type': 'seek', 'list': [[0, 5, 1], [1, 6, 2], [9, 7, 3]], " + burst(3)}, 0.05);
    EXPECT_THAT(found.positions, ElementsAre(Vector{0, 5, 1}, Vector{1, 6, 2}, Vector{9, 7, 3}));
}

TEST_P(UserFragments, an_index_is_clamped_to_its_array) {
    save("lookup.glsl", fragment("'kind': 'emitter'", R"(
void shape(Self self, inout Particle p, inout Launch launch) {
    float low[2] = float[2](1.0, 2.0), high[2] = float[2](3.0, 4.0);
    int wild = (int(launch.serial) * 2 - 1) * 1000;
    high[wild] += 10.0;
    launch.position = vec3(low[wild], high[launch.serial * 7u], vec2(5.0, 6.0)[wild]);
})"));
    EXPECT_THAT(play(Sketch{.emitter = "'type': 'lookup', " + burst(2)}, 0.05).positions,
                ElementsAre(Vector{1, 13, 5}, Vector{2, 14, 6}));
}

TEST_P(UserFragments, what_glsl_leaves_open_is_settled) {
    save("open.glsl", fragment("'kind': 'emitter'", R"(
float positive(float x) { if (x > 0.0) return x; }
void shape(Self self, inout Particle p, inout Launch launch) {
    float unset;
    int negative = int(launch.serial) - 7;
    if (launch.serial > 5u) unset = 3.0;
    launch.position = vec3(negative % 3, pow(float(negative), 2.0), unset + positive(float(negative)));
    p.lifetime = 0.5 + float(launch.serial);
})"));
    const Sketch sketch{.emitter = "'type': 'open', " + burst(2)};
    EXPECT_THAT(play(sketch, 0.25).positions, ElementsAre(IsNear(-1, 49, 0, 1e-3), IsNear(0, 36, 0, 1e-3)));
    EXPECT_THAT(play(sketch, 0.5).ids, ElementsAre(1));
}

double push_of(const std::string& type, const std::string& top, Compiler& compiler) {
    const std::unique_ptr<Host> host = best_cpu.make_host();
    const Build built = build(Sketch{.emitter = burst(1), .fields = {"'type': '" + type + "'"}, .top = top},
                              {.keep_state = true}, compiler);
    Player player(*host, load_asset(*host, built.asset), RP_BACKEND_CPU, 0);
    player.play(1);
    return std::round(player.particles(0).velocities.at(0)[1]);
}

TEST(FragmentSearch, looks_beside_the_effect_then_where_it_says_then_on_the_path_then_inside) {
    Compiler compiler;
    compiler.fragment_folders = {scratch_folder() / "studio"};
    const std::string top = "'fragments': ['team']";
    save("team/uniform.glsl", "// A shader of the game's, which is no fragment.");
    save("studio/colliders/uniform.glsl", push("vec3(9.0)"));
    EXPECT_EQ(push_of("uniform", top, compiler), 1);
    for (const auto& [file, strength] :
         {std::pair("studio/uniform.glsl", 2), {"team/fields/uniform.glsl", 3}, {"uniform.glsl", 4}}) {
        save(file, push(fmt::format("vec3({})", strength)));
        EXPECT_EQ(push_of("uniform", top, compiler), strength);
    }
    std::filesystem::remove(scratch_folder() / "uniform.glsl");
    EXPECT_EQ(push_of("uniform", "", shared_compiler()), 1);
}

TEST(FragmentSearch, includes_are_found_once_and_are_inputs) {
    const auto used =
        save("Tools.glsl", "\xEF\xBB\xBF" + replaced(replaced(push("vec3(twice(two))"), "void apply",
                                                              "  #include \"lib/twice.glsl\"\nvoid apply"),
                                                     "\n", "\r\n"));
    const auto twice = save("lib/twice.glsl", "#include \"two.glsl\"\nfloat twice(float x) { return two * x; }");
    const auto two = save("lib/two.glsl", "#include \"random.glsl\"\nconst float two = 2.0;");
    EXPECT_EQ(push_of("tools", "", shared_compiler()), 4);
    EXPECT_THAT(build(Sketch{.fields = {"'type': 'tools'", "'type': 'tools'"}}).inputs, ElementsAre(used, twice, two));
    save("lib/two.glsl", "\nconst float two = too;");
    EXPECT_THAT(said_of(Sketch{.fields = {"'type': 'tools'"}}),
                StartsWith("lib/two.glsl:2:1: error: 'too' : undeclared identifier"));
    EXPECT_THAT(said_of(Sketch{.fields = {"'type': 'tols'"}}), HasSubstr("did you mean \"tools\"?"));
}

TEST(FragmentErrors, point_at_the_users_own_line) {
    const std::vector<std::pair<std::string, std::string>> faults = {
        {push("nothing"), "5:1: error: 'nothing' : undeclared identifier (in field \"f0\")"},
        {push("self.positon"), R"(5:27: error: unknown property "positon"; did you mean "position"?)"},
        {push("inverse(frame.axes)[0]"), "5:1: error: the CPU back end cannot run inverse() (in field \"f0\")"},
        {push("vec3(double(p.age) * 1e-300lf)"),
         "5:1: error: the CPU back end cannot run numbers of other than 32 bits"},
        {field("barrier();"), "5:1: error: the CPU back end cannot run the instruction Op"},
        {push("vec3(gl_LocalInvocationID)"), "5:27: error: a fragment cannot use gl_LocalInvocationID"},
        {field("particle_words[0] = 0u;"), "5:1: error: a fragment cannot use particle_words"},
        {field("#include \"gone.glsl\""), "5:1: error: there is no file \"gone.glsl\" to include"},
        {fragment("'kind': 'field'", "void aply() {}"), "1:1: error: this field must define the function apply()"},
        {fragment("'kind': 'field'", "\nvoid apply(Self self) {}"),
         "5:6: error: apply() must take (Self, Frame, inout Particle, inout Step)"},
        {push("vec3(0)") + "void birth(Self self, inout Particle p) {}", "7:6: error: birth() must take"},
        {replaced(push("vec3(1)"), "inout Step", "Step"), "4:6: error: apply() must take"},
        {push("vec3(0)") + "void colided(Self self) {}",
         "7:6: warning: nothing calls \"colided\", which is not a hook of this field; did you mean"},
        {field("p.position.y += 1.0;"), "5:3: warning: what apply() makes of \"position\" does not last"},
        {push("vec3(0)") + "float f(float x) { return f(x); }", "7:27: error: a function cannot call itself"},
        {field("#ifdef ODD"), "5:2: error: this has no #endif"},
        {field("", ", 'vertices': 4"), "2:31: error: vertices: expected a multiple of 3"},
        {push("vec3(0)") + "float force() { return 1.0; }", "7:7: error: \"force\" is defined already"},
        {field("", ", 'properties': {'input': {'type': 'float', 'default': 1}}"),
         "2:34: error: \"input\" is a word that GLSL keeps"},
        {field("", ", 'properties': {'pull': {'type': 'float', 'default': 'x'}}"),
         "2:71: error: field \"f0\", pull: expected a number"},
        {field("if (true) {"), "4:71: error: this brace is never closed"},
        {push("vec3(0)") + "const float last = 1.0", "7:1: error: "},
        {"void apply() {}", "1:1: error: a fragment starts with"},
    };
    for (const auto& [text, message] : faults)
        EXPECT_THAT(said_of_field(text), StartsWith("tried.glsl:" + message)) << text;
}

TEST(FragmentErrors, one_that_shadows_a_type_is_not_passed_over_for_a_misplaced_header) {
    const auto path = save("vortex.glsl", "// Ours.\n" + push("vec3(1)"));
    EXPECT_THAT(said_of(Sketch{.fields = {"'type': 'vortex'"}}),
                StartsWith("vortex.glsl:1:1: error: a fragment starts with"));
    std::filesystem::remove(path);
}

TEST(FragmentErrors, two_types_for_one_attribute_are_refused) {
    EXPECT_THAT(said_of_field(field("", ", 'attributes': {'age': {'type': 'vec3'}}")),
                HasSubstr(json("field 'f0': its attribute 'age' is a vec3, but that of system 's' is a float")));
}

}  // namespace
}  // namespace rparticle::test
