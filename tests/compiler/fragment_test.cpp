#include <cmath>

#include "fragments/scoping.h"
#include "support/playing.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;

const std::string spring = R"(/* rparticle fragment 1
{
  "kind": "field",
  "properties": { "stiffness": { "type": "float", "default": 1 } },
  "attributes": { "home": { "type": "vec3" } }
}
*/
const float sign_of_pull = -1.0;
vec3 pull(Self self, vec3 offset) { return sign_of_pull * self.stiffness * offset; }
void birth(Self self, inout Particle p, Birth at) { p.home = p.position; }
void apply(Self self, Frame frame, inout Particle p, inout Step step) {
    step.acceleration += pull(self, p.position - p.home) / p.mass;
}
)";

std::string add_fragment(Compiler& compiler, const std::string& file, const std::string& text) {
    Diagnostics diagnostics;
    compiler.library.add(file, text, diagnostics);
    return diagnostics.text();
}

TEST(Fragments, a_new_type_adds_an_attribute_can_be_used_twice_and_keeps_its_energy) {
    Compiler compiler;
    ASSERT_EQ(add_fragment(compiler, "mine/spring.glsl", spring), "");
    const Build built = build(Sketch{.emitter = burst(1) + ", 'position': [5, 0, 0], 'speed': 2",
                                     .fields = {"'type': 'spring', 'stiffness': 3", "'type': 'spring', 'stiffness': 5"},
                                     .system = "'mass': 2, 'lifetime': 100"},
                              {}, compiler);
    EXPECT_THAT(stored_names(built), testing::Contains("home"));
    for (const Backend& backend : all_backends()) {
        const std::unique_ptr<Host> host = backend.make_host();
        Player player(*host, load_asset(*host, built.asset), backend.kind, 0);
        player.play(20);
        EXPECT_THAT(player.particles(0).positions.at(0), IsNear(5, std::sin(2 * 20.0), 0, 0.003)) << backend.name();
    }
}

TEST(Fragments, a_later_type_shadows_a_built_in_one) {
    Compiler compiler;
    ASSERT_EQ(add_fragment(compiler, "mine/Gravity.glsl", spring), "");
    EXPECT_EQ(diagnostics_of(Sketch{.fields = {gravity + ", 'stiffness': 2"}}, compiler), "");
}

TEST(Fragments, errors_point_at_the_line_and_the_node) {
    Compiler compiler;
    ASSERT_EQ(add_fragment(compiler, "mine/spring.glsl", replaced(spring, "p.mass", "weight")), "");
    const std::string said = diagnostics_of(Sketch{.fields = {"'type': 'spring'"}}, compiler);
    EXPECT_THAT(
        said, testing::StartsWith("mine/spring.glsl:12:1: error: 'weight' : undeclared identifier (in field \"f0\")"));
}

TEST(Fragments, a_faulty_header_is_refused) {
    Compiler compiler;
    const auto said = [&](const std::string& from, const std::string& to) {
        return add_fragment(compiler, "f.glsl", replaced(spring, from, to));
    };
    EXPECT_THAT(said("fragment 1", "fragment 2"), HasSubstr("version \"2\", and this compiler reads version 1"));
    EXPECT_THAT(said("/* rparticle", "/*"), HasSubstr("a fragment starts with"));
    EXPECT_THAT(said("\"float\"", "\"flaot\""),
                HasSubstr("f.glsl:4:42: error: property \"stiffness\": unknown choice \"flaot\""));
    EXPECT_THAT(said("\"stiffness\"", "\"a;b\""), HasSubstr("not a snake_case name"));
    EXPECT_THAT(said("\"stiffness\"", "\"position\""), HasSubstr("every field has a property \"position\" already"));
    EXPECT_THAT(said("\"kind\"", "\"uses\": [\"rund\"], \"kind\""),
                HasSubstr("unknown part \"rund\"; did you mean \"round\"?"));
    EXPECT_EQ(compiler.library.find(NodeKind::Field, "f"), nullptr);
}

TEST(Scoping, finds_what_is_defined_at_the_top_level) {
    const std::string glsl = R"(
#define TWICE(x) (2.0 * (x))
#include "other.glsl"
// float commented(int a);
struct Pair { float first, second; };
const float a = sin(1.0), b[2] = float[2](a, cos(a));
const Pair[1] c = Pair[1](Pair(a, a));
vec3 f(Self self, float unscoped) { float local = a; return vec3(local); }
)";
    EXPECT_THAT(defined_names(glsl), testing::UnorderedElementsAre("TWICE", "Pair", "a", "b", "c", "f"));
    EXPECT_EQ(scope_names("a(v.a, aa) /* a */ + a", {"a"}, "n_"), "n_a(v.a, aa) /* a */ + n_a");
}

}  // namespace
}  // namespace rparticle::test
