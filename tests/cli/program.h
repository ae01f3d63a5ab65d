// Runs the program itself, in the scratch folder.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>

#include "support/effects.h"

namespace rparticle::test {

struct Outcome {
    int status;
    std::string out;
    std::string err;
};

inline Outcome shell(const std::string& commands) {
    const std::string line = fmt::format("cd '{}' && ({}) >out.txt 2>err.txt", scratch_folder().string(), commands);
    const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): a user has a shell too
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, load("out.txt"), load("err.txt")};
}

/// With Vulkan's validation on. Any message from that fails the test.
inline Outcome run(const std::string& arguments, const std::string& environment = "") {
    Outcome outcome = shell(fmt::format("VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation {} '{}' {}", environment,
                                        RPARTICLE_PROGRAM, arguments));
    EXPECT_THAT(outcome.out + outcome.err, testing::Not(testing::HasSubstr("Validation ")));
    return outcome;
}

}  // namespace rparticle::test
