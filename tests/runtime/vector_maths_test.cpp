// The errors that docs/speed.md states for the CPU's vector maths, against the C library in double precision.
#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "support/kernels.h"

namespace rparticle::test {
namespace {

constexpr uint32_t samples = 1 << 16;

struct Function {
    const char* name;
    double (*exact)(double);
    /// GLSL for the argument, from u between 0 and 1.
    const char* argument;
    /// In units of the result's last place, or of that of `least_result` if it is smaller.
    double error;
    double least_result = 0;
};

const std::array<Function, 6> functions = {{
    {"sin", std::sin, "(u - 0.5) * exp2(float(element % 17u))", 3, 0.5},
    {"cos", std::cos, "(u - 0.5) * exp2(float(element % 17u))", 3, 0.5},
    {"atan", std::atan, "(u - 0.5) * exp2(float(element % 40u) - 20.0)", 3},
    {"exp", std::exp, "u * 175.0 - 87.0", 1},
    {"log", std::log, "exp2(u * 250.0 - 125.0)", 4},
    {"sqrt", std::sqrt, "exp2(u * 250.0 - 125.0)", 0.5},
}};

TEST(VectorMaths, is_within_its_stated_error) {
    for (const Function& function : functions) {
        const auto kernel =
            compile_kernel("", fmt::format(R"(float u = float(element * 2654435761u >> 8) / 16777216.0, x = {};
            uint address = page_address(group.page, lane, 4u);
            particle_words[address] = floatBitsToUint(x);
            particle_words[address + 64u] = floatBitsToUint({}(x));)",
                                           function.argument, function.name));
        for (const Backend& backend : cpu_backends()) {
            const std::vector<uint32_t> results = results_on(backend, hand_made_asset(samples, 4, *kernel));
            double worst = 0;
            for (size_t i = 0; i < results.size(); i += 4) {
                const double exact = function.exact(std::bit_cast<float>(results[i]));
                const double last_place =
                    std::ldexp(1, std::ilogb(std::max({std::abs(exact), function.least_result, 1e-37})) - 23);
                const double error = std::abs(std::bit_cast<float>(results[i + 1]) - exact) / last_place;
                if (!(error <= worst)) worst = error;
            }
            EXPECT_THAT(worst, testing::AllOf(testing::Gt(0), testing::Le(function.error)))
                << function.name << " with " << backend.name();
        }
    }
}

TEST(VectorMaths, compares_a_scaled_count_as_floats_would) {
    constexpr float unit = 1.0F / 61440;
    for (const float limit : {-1.0F, 0.0F, unit, 0.3F, 0.5F, 0.99998F, 300.0F}) {
        const auto kernel =
            compile_kernel("", fmt::format(R"(uint count = element < 62000u ? element : element * 2654435761u;
            uint address = page_address(group.page, lane, 4u);
            particle_words[address] = count;
            particle_words[address + 64u] = uint(float(count) * {:.9e} >= {:.9e});)",
                                           unit, limit));
        const std::vector<uint32_t> results = results_on(cpu_backends()[0], hand_made_asset(samples, 4, *kernel));
        uint32_t wrong = 0;
        for (size_t i = 0; i < results.size(); i += 4)
            wrong += (static_cast<float>(results[i]) * unit >= limit) != (results[i + 1] != 0) ? 1 : 0;
        EXPECT_EQ(wrong, 0U) << limit;
    }
}

}  // namespace
}  // namespace rparticle::test
