// What the random programs of control_flow_test.cpp do not reach.
#include <fmt/core.h>

#include "support/kernels.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// `expression` is a uvec4 of `element`. Guarded code is also validated after inlining.
void expect_everywhere(const std::string& declarations, const std::string& expression,
                       const std::function<std::array<uint32_t, 4>(uint32_t)>& truth) {
    constexpr uint32_t count = 70;
    std::vector<uint32_t> expected;
    for (uint32_t element = 0; element < count; ++element) std::ranges::copy(truth(element), back_inserter(expected));
    for (const bool guarded : {false, true}) {
        const auto shader = compile_kernel(declarations, "uvec4 v = " + expression + R"(;
    for (uint i = 0u; i < 4u; ++i) particle_words[page_address(group.page, lane, 4u) + 64u * i] = v[i];)",
                                           guarded);
        for (const Backend& backend : all_backends())
            EXPECT_EQ(results_on(backend, hand_made_asset(count, 4, *shader)), expected) << backend.name();
    }
}

/// What a user's pixel shader compiles to, or else the diagnostics.
std::string pixel_listing(const std::string& code) {
    Source source{.stage = ShaderStage::Pixel};
    source.append("#version 450\nlayout(location = 0) in vec4 given;\nlayout(location = 0) out vec4 color;\n");
    source.append(code + "\n", {.file = "mine.glsl", .is_users = true});
    Diagnostics diagnostics;
    const auto spirv = compile_to_spirv(source, "effect", diagnostics);
    return spirv ? disassemble_spirv(*spirv) : diagnostics.text();
}

TEST(Inlining, structs_pass_in_and_out_by_value) {
    expect_everywhere(R"(
struct Inner { uint a; uvec2 b; };
struct Outer { Inner first; uint middle; Inner second; };
void mix_up(inout Outer changed, Outer kept, out Inner old) {
    old = changed.second;
    changed.second = changed.first;
    changed.first.b.y = kept.second.a;
    kept.middle = 99u;
}
uvec4 tried(uint n) {
    Outer both = Outer(Inner(n, uvec2(1u, 2u)), 3u, Inner(4u * n, uvec2(5u, n + 6u)));
    Inner old;
    mix_up(both, both, old);
    return uvec4(both.first.b.y, both.middle, both.second.a, old.b.y);
})",
                      "tried(element)", [](uint32_t n) { return std::array{4 * n, 3U, n, n + 6}; });
}

TEST(Inlining, structs_hold_arrays_and_arrays_hold_structs) {
    expect_everywhere(R"(
struct Pair { uint a, b; };
struct Shelf { uint count; Pair pairs[3]; };
Shelf everywhere;
void put(inout Shelf shelf, Pair pair) { shelf.pairs[shelf.count++] = pair; }
Shelf filled(uint n) {
    Shelf shelf = Shelf(n % 2u, Pair[](Pair(1u, 2u), Pair(3u, 4u), Pair(5u, 6u)));
    put(shelf, Pair(n, 2u * n));
    everywhere = shelf;
    return shelf;
})",
                      "uvec4(filled(element).pairs[1].b, everywhere.count, everywhere.pairs[element % 2u].a, "
                      "everywhere.pairs[2].b)",
                      [](uint32_t n) { return std::array{n % 2 == 1 ? 2 * n : 4, n % 2 + 1, n, 6U}; });
}

TEST(Inlining, a_call_after_a_decided_condition_is_not_made) {
    expect_everywhere(R"(
uint calls = 0u;
bool noted(bool holds) { calls += 1u; return holds; }
uvec4 tried(uint n, bool never) {
    bool first = never && noted(true), second = n % 2u == 0u && noted(n % 4u == 0u), third = !never || noted(false);
    return uvec4(first, second, third, calls);
})",
                      "tried(element, false)",
                      [](uint32_t n) { return std::array{0U, n % 4 == 0 ? 1U : 0U, 1U, n % 2 == 0 ? 1U : 0U}; });
}

TEST(Inlining, a_change_is_followed_down_a_chain_of_variables_round_a_loop) {
    expect_everywhere(R"(
uint next(uint turn) { if (turn > 100u) return 0u; return turn + 1u; }
uvec4 tried(uint n) {
    uint a = 0u, b = 0u, c = 0u, d = 0u;
    for (uint turn = 0u; turn < n; turn = next(turn)) { if (c != 0u) d = c; c = b; b = a; a = turn + 1u; }
    return uvec4(a, b, c, d);
})",
                      "tried(element)", [](uint32_t n) {
                          return std::array{n, std::max(n, 1U) - 1, std::max(n, 2U) - 2, std::max(n, 3U) - 3};
                      });
}

TEST(Inlining, a_branch_on_a_constant_member_leaves_nothing_behind) {
    const std::string listing = pixel_listing(R"(
struct Self { bool waves; float gain; };
vec4 shade(Self self) { if (self.waves) return sin(given); return self.gain * cos(given); }
void main() { color = shade(Self(false, given.x)); })");
    EXPECT_THAT(listing, HasSubstr(" Cos "));
    EXPECT_THAT(listing, Not(testing::AnyOf(HasSubstr(" Sin "), HasSubstr("OpBranch"), HasSubstr("OpFunctionCall"))));
}

TEST(Inlining, keeps_discards_precision_and_results_through_pointers) {
    const std::string listing = pixel_listing(R"(
void give_up() { discard; }
void main() {
    vec4 whole = given;
    if (modf(given.x, whole.y) > 0.5) give_up();
    precise vec4 exact = whole * given + whole;
    color = exact;
})");
    EXPECT_THAT(listing, testing::AllOf(HasSubstr("OpKill"), HasSubstr("Modf"), HasSubstr("NoContraction")));
}

std::string repeated(const char* pattern, int times) {
    std::string code;
    for (int i = 1; i <= times; ++i) code += fmt::format(fmt::runtime(pattern), i, i - 1);
    return code;
}

TEST(Inlining, refuses_what_would_grow_without_bounds) {
    EXPECT_THAT(pixel_listing("vec4 f0(vec4 v) { return sin(v); }" +
                              repeated("vec4 f{0}(vec4 v) {{ return f{1}(f{1}(v)); }}", 40) +
                              "void main() { color = f40(given); }"),
                HasSubstr("mine.glsl: error: a shader cannot be made of a program this long"));
    EXPECT_THAT(
        pixel_listing("void f0() {}" + repeated("void f{0}() {{ f{1}(); f{1}(); }}", 40) + "void main() { f40(); }"),
        HasSubstr("a program this long"));
    EXPECT_THAT(pixel_listing("void f0() {}" + repeated("void f{0}() {{ f{1}(); }}", 300) + "void main() { f300(); }"),
                HasSubstr("nested this deeply"));
    EXPECT_THAT(pixel_listing("struct S0 { float a; };" + repeated("struct S{0} {{ S{1} a, b; }};", 13) +
                              "void main() { S13 s; S13 t = s; }"),
                HasSubstr("a struct this large"));
}

}  // namespace
}  // namespace rparticle::test
