// Random nests of branches, switches, loops, jumps, calls and array accesses, against a plain interpreter of the same.
#include <fmt/core.h>

#include <functional>
#include <random>
#include <utility>

#include "support/kernels.h"

namespace rparticle::test {
namespace {

struct State {
    /// v.x to v.w, then u, which is the same for a whole group.
    std::array<uint32_t, 5> values;
    std::array<uint32_t, 3> kept = {1, 2, 3};
    /// Often a constant, which the compiler may or may not be able to follow.
    uint32_t known = 2;
};

enum class Jump : uint8_t { None, Break, Continue, Return };

/// The same thing twice: as GLSL, and as something to run here.
template <class Result>
struct Twin {
    std::string code;
    std::function<Result(State&)> run;
};

using Statement = Twin<Jump>;

class Generator {
public:
    explicit Generator(uint32_t seed) : random_(seed) {}

    Statement block(int depth, bool in_loop) {
        const Statement first = statement(depth, in_loop);
        if (pick(2) == 0) return {first.code, first.run};
        const Statement rest = block(depth, in_loop);
        return {first.code + rest.code, [=](State& s) {
                    const Jump jump = first.run(s);
                    return jump == Jump::None ? rest.run(s) : jump;
                }};
    }

    /// Those that the statements call. Each has `v` and `u`, an array of its own, and a `known` that starts at 2.
    std::string functions;

    /// Adds a function to them, and returns a call of it. It flips `v` unless it returns early.
    Statement call(int depth) {
        const Statement body = block(depth, false);
        const std::string name = fmt::format("tried{}", functions.size());
        functions += fmt::format(
            "uvec4 {}(uvec4 v, uint u) {{\nuint kept[3] = uint[](1u, 2u, 3u), known = 2u;\n{}return ~v;\n}}\n", name,
            body.code);
        return {fmt::format("v = {}(v, u);\n", name), [=](State& s) {
                    State inner{s.values};
                    const uint32_t flipped = body.run(inner) == Jump::Return ? 0 : ~0U;
                    for (size_t c = 0; c < 4; ++c) s.values[c] = inner.values[c] ^ flipped;
                    return Jump::None;
                }};
    }

private:
    uint32_t pick(uint32_t choices) { return random_() % choices; }
    static std::string name(uint32_t value) { return value == 4 ? "u" : fmt::format("v.{}", "xyzw"[value]); }

    /// Some are rarely true, so that whole chunks skip their branch.
    Twin<bool> condition() {
        if (pick(4) == 0) {
            const uint32_t wanted = 1 + pick(2);
            return {fmt::format("known == {}u", wanted), [=](State& s) { return s.known == wanted; }};
        }
        const uint32_t tested = pick(5);
        const uint32_t odds = std::array{2, 3, 300}[pick(3)];
        return {fmt::format("({} >> 7) % {}u == 0u", name(tested), odds),
                [=](State& s) { return (s.values[tested] >> 7) % odds == 0; }};
    }

    Statement statement(int depth, bool in_loop) {
        if (pick(8) == 0) return pick(2) == 0 ? change_known() : indexed_assignment();
        const uint32_t kind = pick(depth == 0 ? 4 : 10);
        if (kind == 9) return call(depth - 1);
        if (kind < 3) return assignment(kind == 2);
        if (kind == 3) return jump(in_loop);
        if (kind < 6) return branch(depth, in_loop);
        return kind == 6 ? selection(depth, in_loop) : loop(depth);
    }

    Statement assignment(bool through_array) {
        const uint32_t to = pick(4);
        const uint32_t a = pick(5);
        const uint32_t b = pick(5);
        const std::string stored = through_array ? fmt::format("kept[{0} % 3u] = {1}; {2} += kept[{1} >> 9 & 1u]; ",
                                                               name(a), name(b), name(to))
                                                 : "";
        return {fmt::format("{3}{0} = {0} * 0x9e3779b1u + ({1} ^ {2} >> 3);\n", name(to), name(a), name(b), stored),
                [=](State& s) {
                    auto& v = s.values;
                    if (through_array) {
                        s.kept[v[a] % 3] = v[b];
                        v[to] += s.kept[v[b] >> 9 & 1];
                    }
                    v[to] = v[to] * 0x9E3779B1 + (v[a] ^ v[b] >> 3);
                    return Jump::None;
                }};
    }

    Statement change_known() {
        const uint32_t value = 1 + pick(2);
        return {fmt::format("v.y += known; known = {}u;\n", value), [=](State& s) {
                    s.values[1] += std::exchange(s.known, value);
                    return Jump::None;
                }};
    }

    Statement indexed_assignment() {
        const uint32_t index = pick(5);
        return {fmt::format("v[{} >> 11 & 3u] += v[known];\n", name(index)), [=](State& s) {
                    s.values[s.values[index] >> 11 & 3] += s.values[s.known];
                    return Jump::None;
                }};
    }

    Statement jump(bool in_loop) {
        const Twin<bool> test = condition();
        const uint32_t kind = in_loop ? 1 + pick(3) : 3;
        return {fmt::format("if ({}) {};\n", test.code, std::array{"", "break", "continue", "return v"}[kind]),
                [=](State& s) { return test.run(s) ? static_cast<Jump>(kind) : Jump::None; }};
    }

    Statement branch(int depth, bool in_loop) {
        const Twin<bool> test = condition();
        const Statement yes = block(depth - 1, in_loop);
        const Statement no = block(depth - 1, in_loop);
        return {fmt::format("if ({}) {{\n{}}} else {{\n{}}}\n", test.code, yes.code, no.code),
                [=](State& s) { return (test.run(s) ? yes : no).run(s); }};
    }

    Statement selection(int depth, bool in_loop) {
        const uint32_t tested = pick(6);
        const Statement first = block(depth - 1, in_loop);
        const Statement other = block(depth - 1, in_loop);
        return {fmt::format("switch ({}) {{\ncase 0u: {}case 1u: v.x += 1u; break;\ndefault: {}}}\n",
                            tested == 5 ? "2u - known" : name(tested) + " >> 4 & 3u", first.code, other.code),
                [=](State& s) {
                    const uint32_t chosen = tested == 5 ? 2 - s.known : s.values[tested] >> 4 & 3;
                    const Jump jump = chosen == 1 ? Jump::None : (chosen == 0 ? first : other).run(s);
                    if (chosen < 2 && jump == Jump::None) ++s.values[0];
                    return jump == Jump::Break ? Jump::None : jump;
                }};
    }

    Statement loop(int depth) {
        const uint32_t counted = pick(5);
        const Statement body = block(depth - 1, true);
        return {fmt::format("for (uint n{0} = {1} >> 5 & 3u; n{0} > 0u; --n{0}) {{\n{2}}}\n", depth, name(counted),
                            body.code),
                [=](State& s) {
                    for (uint32_t n = s.values[counted] >> 5 & 3; n > 0; --n) {
                        const Jump jump = body.run(s);
                        if (jump == Jump::Return) return jump;
                        if (jump == Jump::Break) break;
                    }
                    return Jump::None;
                }};
    }

    std::mt19937 random_;
};

class ControlFlow : public testing::TestWithParam<uint32_t> {};

TEST_P(ControlFlow, every_back_end_does_what_the_source_says) {
    constexpr uint32_t count = 64 * 9 + 37;
    Generator generator(GetParam());
    const Statement program = generator.call(3);
    const auto shader = compile_kernel(generator.functions, R"(
    uint at = 4u * element, u = table_words[GROUP_INDEX];
    uvec4 v = uvec4(table_words[at], table_words[at + 1u], table_words[at + 2u], table_words[at + 3u]);
    )" + program.code + R"(
    for (uint i = 0u; i < 4u; ++i) particle_words[page_address(group.page, lane, 4u) + 64u * i] = v[i];)",
                                       GetParam() % 2 == 1);
    const rpfx::AssetT asset = hand_made_asset(count, 4, *shader);
    std::vector<uint32_t>& inputs = asset.systems[0]->table_words;
    std::generate_n(std::back_inserter(inputs), 4 * count, std::mt19937(GetParam()));

    std::vector<uint32_t> expected;
    for (size_t i = 0; i < count; ++i) {
        State state{{inputs[4 * i], inputs[4 * i + 1], inputs[4 * i + 2], inputs[4 * i + 3], inputs[i / 64]}};
        program.run(state);
        expected.insert(expected.end(), state.values.begin(), state.values.begin() + 4);
    }
    for (const Backend& backend : all_backends())
        EXPECT_TRUE(results_on(backend, asset) == expected) << backend.name() << " differs on:\n"
                                                            << generator.functions;
}

INSTANTIATE_TEST_SUITE_P(, ControlFlow, testing::Range(0U, 120U));

}  // namespace
}  // namespace rparticle::test
