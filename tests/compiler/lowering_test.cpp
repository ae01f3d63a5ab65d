// Each GLSL construct must give on every SIMD target what it gives on Vulkan.
#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <random>
#include <set>

#include "support/kernels.h"
#include "support/playing.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;

/// More than one chunk, and a last page that is not full.
constexpr uint32_t count = 64 * 9 + 37;
/// Each of the three arguments is tried as a value for each lane and as one for the group.
constexpr uint32_t variants = 8;

enum class Inputs : uint8_t { Floats, Bits };

struct Case {
    std::string name;
    /// An expression, or statements that end in a return. It has vec4 a, b, c; their bits as uvec4 x, y, z; and
    /// those as ivec4 i, j.
    std::string code;
    Inputs inputs = Inputs::Floats;
    /// Absolute up to 1 and relative above. With 0, the bits must be equal.
    double tolerance = 0;
};

constexpr double rounding = 2e-5;
/// Vulkan asks no more of its drivers.
constexpr double approximate = 1e-3;

const std::vector<Case>& cases() {
    static const std::vector<Case> all = {
        {"add", "a + b"},
        {"subtract", "a - b"},
        {"multiply", "a * b", Inputs::Floats, 1e-7},
        {"divide", "a / (abs(b) + 0.1)", Inputs::Floats, rounding},
        {"negate", "-a", Inputs::Floats, 1e-9},
        {"fused", "vec4(a.x * b.x + c.x, a.y * b.y - c.y, c.z - a.z * b.z, fma(a.w, b.w, c.w))", Inputs::Floats,
         rounding},
        {"mod", "mod(a, vec4(0.25, -0.5, 2.0, 1.0))", Inputs::Floats, rounding},
        {"min_max_clamp", "vec4(min(a.x, b.x), max(a.y, b.y), clamp(a.zw, -abs(b.zw), abs(c.zw)))", Inputs::Floats,
         1e-9},
        {"rounding", "vec4(floor(a.x), ceil(a.y), trunc(a.z), roundEven(a.w))", Inputs::Floats, 1e-9},
        {"fract_abs_sign_round", "vec4(fract(a.x), abs(a.y), sign(a.z), round(a.w + 0.001))", Inputs::Floats, 1e-7},
        {"roots", "vec4(sqrt(abs(a.xy)), inversesqrt(abs(a.zw) + 0.01))", Inputs::Floats, rounding},
        {"angles", "vec4(radians(a.xy), degrees(a.zw))", Inputs::Floats, rounding},
        {"sin_cos", "vec4(sin(a.x), cos(a.y), sin(a.z * 30.0), cos(a.w * 30.0))", Inputs::Floats, 1e-4},
        {"tan", "tan(a * 0.35)", Inputs::Floats, 1e-4},
        {"asin_acos", "vec4(asin(a.xy * 0.25), acos(a.zw * 0.25))", Inputs::Floats, approximate},
        {"atan", "vec4(atan(a.xy), atan(a.zw + 0.001, b.zw))", Inputs::Floats, approximate},
        {"hyperbolic", "vec4(sinh(a.x), cosh(a.y), tanh(a.z), tanh(a.w * 100.0))", Inputs::Floats, 1e-4},
        {"exp", "vec4(exp(a.x), exp2(a.y), exp(a.z * 20.0), exp(-1000.0 * abs(a.w)))", Inputs::Floats, 1e-4},
        {"log", "vec4(log(abs(a.xy) + 1e-6), log2(abs(a.zw) + 1e-6))", Inputs::Floats, 1e-4},
        {"pow", "pow(abs(a), abs(b) + 0.1)", Inputs::Floats, 1e-4},
        {"mix_step", "vec4(mix(a.xy, b.xy, c.xy), step(a.z, b.z), smoothstep(a.w, a.w + 3.0, b.w))", Inputs::Floats,
         rounding},
        {"lengths", "vec4(dot(a, b), length(a.xyz), distance(a.xy, b.xy), length(c.x))", Inputs::Floats, rounding},
        {"normalize", "normalize(a + 0.001)", Inputs::Floats, rounding},
        {"cross", "vec4(cross(a.xyz, b.xyz), 0.0)", Inputs::Floats, rounding},
        {"reflect", "reflect(a, b)", Inputs::Floats, 1e-4},
        {"matrix_vector", "mat3x4(a, b, c) * b.wzy + vec4(a * mat3x4(c, b, a), 0.0)", Inputs::Floats, rounding},
        {"matrix_matrix",
         "mat2 m = transpose(mat2x3(a.xyz, b.xyz)) * mat2x3(c.xyz, a.wzy) * c.w; return vec4(m[0], m[1]);",
         Inputs::Floats, 1e-4},
        {"float_order", "vec4(a.x < b.x, a.y <= b.y, a.z > b.z, a.w >= b.w)"},
        {"float_equality", "vec4(a.x == b.x, a.y != b.y, any(equal(a, b)), all(lessThan(a.xy, b.xy)))"},
        {"not_finite", "vec4(isnan(a.xy), isinf(a.zw))", Inputs::Bits},
        {"logic", "bool p = a.x < 0.0, q = b.x < 0.0; return vec4(p && q, p || !q, p ^^ q, p == q);"},
        {"select", "mix(a, b, lessThan(c, vec4(0.0)))"},
        {"to_int", "ivec4(a * 1000.3)"},
        {"to_uint", "uvec4(abs(a) * 1.0e9)"},
        {"from_int", "vec4(vec2(i.xy), vec2(x.zw))", Inputs::Bits, 2e-7},
        {"pack_half", "uvec4(packHalf2x16(round(a.xy * 64.0) / 64.0), packHalf2x16(trunc(a.zw) * 256.0), 0u, 0u)"},
        {"unpack_half", "vec4(unpackHalf2x16(x.x & 0xbfffbfffu), unpackHalf2x16(x.y & 0xfbfffbffu))", Inputs::Bits,
         1e-9},
        {"pack_unorm", "uvec4(packUnorm4x8(a * 0.3 + 0.0001))"},
        {"unpack_unorm", "unpackUnorm4x8(x.x)", Inputs::Bits, 2e-7},
        {"integer_arithmetic", "uvec4(x.x + y.x, x.y - y.y, x.z * y.z, -i.w)", Inputs::Bits},
        {"unsigned_division",
         "uvec4 d = (y >> (z & 31u)) | 1u; return uvec4(x.x / d.x, x.y % d.y, x.z / 16u, x.w % 7u);", Inputs::Bits},
        {"signed_division",
         "ivec4 d = (j >> ivec4(z & 31u)) | 1; return ivec4((i.xy >> 1) / d.xy, abs(i.zw >> 1) % (abs(d.zw >> 1) + "
         "1));",
         Inputs::Bits},
        {"bits", "uvec4(x.x & y.x, x.y | y.y, x.z ^ y.z, ~x.w)", Inputs::Bits},
        {"shifts", "uvec4 n = y & 31u; return uvec4(x.x << n.x, x.y >> n.y, i.z >> n.z, x.w << 31);", Inputs::Bits},
        {"signed_order", "vec4(i.x < j.x, i.y <= j.y, i.z > j.z, i.w >= j.w)", Inputs::Bits},
        {"unsigned_order", "vec4(x.x < y.x, x.y <= y.y, x.z > y.z, x.w >= y.w)", Inputs::Bits},
        {"integer_equality", "vec4(equal(x.xy, y.xy), notEqual(x.zw, y.zw))", Inputs::Bits},
        {"integer_min_max", "uvec4(min(x.x, y.x), max(x.y, y.y), min(i.z, j.z), max(i.w, j.w))", Inputs::Bits},
        {"integer_clamp_abs_sign", "uvec4(clamp(x.x, 5u, y.x | 5u), clamp(i.y, -9, 1 << 30), abs(i.z), sign(i.w))",
         Inputs::Bits},
        {"swizzle", "uvec4 r = x.wzyx; r.zx = y.xy; r.y = z.w; return r;", Inputs::Bits},
        {"dynamic_component", "uvec4 r = x; r[y.x & 3u] = z.x; return uvec4(r.xyz, (x + y)[z.y & 3u]);", Inputs::Bits},
        {"gather", "uvec4(table_words[x.x % 999u], table_words[table_words[y.x & 63u] & 255u], 0u, 0u)", Inputs::Bits},
        {"constant_array", "const uint primes[5] = uint[](2u, 3u, 5u, 7u, 11u); return uvec4(primes[x.x % 5u]);",
         Inputs::Bits},
        {"branches",
         "if (a.x < 0.0) { if (b.x < 0.0) return x * y + z; x ^= y * z; } else if (c.x > 1.0) x = x * x * y; return "
         "x;"},
        {"rare_branch", "if (a.x > 3.98) x = (x * y + z) * (x ^ y); return x;"},
        {"switch",
         R"(switch (x.x % 6u) { case 0u: y += z; case 1u: y *= 3u; break; case 2u: case 4u: return z; default: y = ~y; }
                      return y;)",
         Inputs::Bits},
        {"loop", "for (uint n = 0u; n < x.x % 9u; ++n) y = y * 3u + z + n; return y;", Inputs::Bits},
        {"loop_that_swaps", "for (uint n = 0u; n < z.x % 7u; ++n) { uvec4 t = x; x = y; y = t; } return x;",
         Inputs::Bits},
        {"break_and_continue", R"(uint n = 0u, last;
                                  do { last = y.x * n; if ((x.x >> n & 1u) == 0u) continue; z += last; if (z.x % 5u == 0u) break; } while (++n < 20u);
                                  return uvec4(z.xy, n, last);)",
         Inputs::Bits},
        {"return_from_nested_loops", R"(for (uint m = 0u; m < x.x % 5u; ++m) for (uint n = 0u; n < y.x % 5u; ++n) {
                                            z = z * 5u + m; if (z.x % 7u == n) return z + n; }
                                        return x;)",
         Inputs::Bits},
        {"stack", R"(uint stack[8]; uint top = 1u, sum = 0u; stack[0] = x.x % 40u;
                     while (top > 0u) { uint n = stack[--top]; sum = sum * 3u + n; if (n > 3u) { stack[top++] = n / 2u; stack[top++] = n / 3u; } }
                     return uvec4(sum);)",
         Inputs::Bits},
        {"array_of_structs",
         R"(struct Pair { uint key; uvec2 value; }; Pair pairs[3] = Pair[](Pair(x.x, x.yz), Pair(y.x, y.yz), Pair(z.x, z.yz));
                                pairs[x.w % 3u].value.y = 7u; Pair p = pairs[y.w % 3u]; return uvec4(p.key, p.value, 0u);)",
         Inputs::Bits},
    };
    return all;
}

std::shared_ptr<const Shader> compile_case(const Case& tried) {
    const bool is_expression = tried.code.find("return") == std::string::npos;
    std::string body;
    for (const char c : is_expression ? "return " + tried.code + ";" : tried.code) {
        body += c;
        if (body.ends_with("return ")) body += "@";
        if (const size_t open = body.rfind('@'); c == ';' && open != std::string::npos)
            body.replace(open, 1, "bits(").insert(body.size() - 1, ")");
    }
    std::string calls;
    for (uint32_t variant = 0; variant < variants; ++variant) {
        const auto argument = [&](uint32_t n) {
            return fmt::format("argument({}, {}u)", (variant >> n & 1) != 0 ? "GROUP_INDEX" : "element", n);
        };
        calls += fmt::format("put(page_address(group.page, lane, {}u) + {}u, tried({}, {}, {}));\n", 4 * variants,
                             256 * variant, argument(0), argument(1), argument(2));
    }
    return compile_kernel(R"(
uvec4 bits(uvec4 v) { return v; }
uvec4 bits(ivec4 v) { return uvec4(v); }
uvec4 bits(vec4 v) { return floatBitsToUint(v); }
uvec4 argument(uint index, uint n) {
    uint at = index * 12u + n * 4u;
    return uvec4(table_words[at], table_words[at + 1u], table_words[at + 2u], table_words[at + 3u]);
}
void put(uint at, uvec4 v) {
    particle_words[at] = v.x; particle_words[at + 64u] = v.y; particle_words[at + 128u] = v.z; particle_words[at + 192u] = v.w;
}
uvec4 tried(uvec4 x, uvec4 y, uvec4 z) {
    vec4 a = uintBitsToFloat(x), b = uintBitsToFloat(y), c = uintBitsToFloat(z);
    ivec4 i = ivec4(x), j = ivec4(y);
    )" + body + "\n}",
                          calls);
}

/// A third are edge cases, so that equal arguments are common too.
std::vector<uint32_t> make_inputs(Inputs inputs) {
    constexpr std::array<float, 8> edge_floats = {0, 0.5F, -0.5F, 1, -1.5F, 2.5F, 4, -4};
    constexpr std::array<uint32_t, 8> edge_bits = {0,          1,          0x7FFFFFFF, 0x80000000,
                                                   0xFFFFFFFF, 0x7F800000, 0xFF800000, 0x00010001};
    std::mt19937 random(7);
    std::vector<uint32_t> words(size_t{12} * count);
    for (uint32_t& word : words) {
        const bool edge = random() % 3 == 0;
        const auto bits = static_cast<uint32_t>(random());
        const float number = edge ? edge_floats[bits % 8] : static_cast<float>(bits) * 0x1p-29F - 4;
        word = edge ? edge_bits[bits % 8] : bits;
        if (inputs == Inputs::Floats) word = std::bit_cast<uint32_t>(number);
    }
    return words;
}

void expect_agreement(const Shader& shader, uint32_t words, Inputs inputs, double tolerance) {
    const rpfx::AssetT asset = hand_made_asset(count, words, shader);
    asset.systems[0]->table_words = make_inputs(inputs);
    const std::vector<uint32_t> expected = results_on(vulkan, asset);
    ASSERT_GT(std::set(expected.begin(), expected.end()).size(), 1U);
    for (const Backend& backend : cpu_backends()) {
        const std::vector<uint32_t> got = results_on(backend, asset);
        for (size_t i = 0; i < got.size(); ++i) {
            const double want = std::bit_cast<float>(expected[i]);
            if (got[i] == expected[i] || (tolerance > 0 && std::abs(std::bit_cast<float>(got[i]) - want) <=
                                                               tolerance * std::max(1.0, std::abs(want))))
                continue;
            FAIL() << fmt::format("{}, variant {}, element {}, component {}: {:#x} ({}), and Vulkan has {:#x} ({})",
                                  backend.name(), i / 4 / count, i / 4 % count, i % 4, got[i],
                                  std::bit_cast<float>(got[i]), expected[i], want);
        }
    }
}

class Lowering : public testing::TestWithParam<size_t> {};

TEST_P(Lowering, agrees_with_vulkan) {
    const Case& tried = cases()[GetParam()];
    expect_agreement(*compile_case(tried), 4 * variants, tried.inputs, tried.tolerance);
}

INSTANTIATE_TEST_SUITE_P(, Lowering, testing::Range(size_t{0}, cases().size()),
                         [](const auto& about) { return cases()[about.param].name; });

/// Scatters in reverse order, and sets bits from many lanes at once.
std::shared_ptr<const Shader> scattering_kernel() {
    return compile_kernel("", fmt::format(R"(
    uint mirrored = particle_address(group.instance, {}u - element, 4u), x = table_words[element];
    if (x % 3u != 0u) particle_words[mirrored] = x;
    if (x % 5u == 0u) atomicOr(particle_words[particle_address(group.instance, x % 11u, 4u) + 64u], 1u << (x >> 27));
    if (x % 2u == 0u) atomicAdd(particle_words[particle_address(group.instance, x % 11u, 4u) + 192u], x);
    atomicMax(particle_words[particle_address(group.instance, 11u + x % 11u, 4u) + 192u], x);
    uint own = page_address(group.page, lane, 4u) + 128u;
    particle_words[own] = element;
    if (x % 7u == 0u) particle_words[own] += atomicExchange(particle_words[own], x) * 3u;)",
                                          count - 1));
}

TEST(LoweringStores, scatters_and_atomics_agree_with_vulkan) {
    expect_agreement(*scattering_kernel(), 4, Inputs::Bits, 0);
}

/// Kills some lanes of each page, and all of one page.
std::shared_ptr<const Shader> marking_kernel() {
    return compile_kernel("", R"(
    particle_words[page_address(group.page, lane, 4u)] = element;
    if (any(bvec2(element % 7u < 2u, GROUP_INDEX == 1u))) MARK_DEAD();)");
}

TEST(LoweringStores, marks_remove_just_those_lanes) {
    std::vector<uint32_t> expected;
    for (uint32_t element = 0; element < count; ++element) {
        if (element % 7 >= 2 && element / rpfx::page_lanes != 1) expected.insert(expected.end(), {element, 0, 0, 0});
    }
    const rpfx::AssetT asset = hand_made_asset(count, 4, *marking_kernel());
    const auto dead = static_cast<uint32_t>(count - expected.size() / 4);
    EXPECT_EQ(results_on(vulkan, asset, dead), expected);
    for (const Backend& backend : cpu_backends())
        EXPECT_EQ(results_on(backend, asset, dead), expected) << backend.name();
}

TEST(LoweringCoverage, the_cases_use_every_instruction) {
    std::set<rpfx::Op> used;
    for (const auto& kernel : {scattering_kernel(), marking_kernel()}) {
        for (const rpfx::Instruction& instruction : kernel->program.instructions) used.insert(instruction.op);
    }
    for (const Case& tried : cases()) {
        for (const rpfx::Instruction& instruction : compile_case(tried)->program.instructions)
            used.insert(instruction.op);
    }
    for (uint32_t op = 0; op < rpfx::op_count; ++op)
        EXPECT_TRUE(used.contains(static_cast<rpfx::Op>(op))) << rpfx::op_infos[op].name;
}

TEST(LoweringErrors, what_has_no_vector_form_is_refused) {
    const auto refusal = [](const std::string& declarations, const std::string& body) {
        return [=] { compile_kernel(declarations, body); };
    };
    using testing::ThrowsMessage;
    EXPECT_THAT(refusal("", "particle_words[lane] = bitfieldReverse(lane);"),
                ThrowsMessage<std::runtime_error>(HasSubstr("cannot run the instruction OpBitReverse")));
    EXPECT_THAT(refusal("shared uint s;", "s = lane; particle_words[lane] = s;"),
                ThrowsMessage<std::runtime_error>(HasSubstr("outside the binding convention")));
    EXPECT_THAT(refusal("", "particle_words[lane] = atomicOr(mark_words[0], 1u);"),
                ThrowsMessage<std::runtime_error>(HasSubstr("result of an atomic")));
    EXPECT_THAT(refusal("", "uint big[2000]; big[lane] = 1u; particle_words[0] = big[element];"),
                ThrowsMessage<std::runtime_error>(HasSubstr("local arrays")));
}

}  // namespace
}  // namespace rparticle::test
