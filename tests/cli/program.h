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

/// With Vulkan's validation on. Any message from that fails the test.
inline Outcome run(const std::string& arguments, const std::string& environment = "") {
    const std::string line =
        fmt::format("cd '{}' && VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation {} '{}' >out.txt 2>err.txt {}",
                    scratch_folder().string(), environment, RPARTICLE_PROGRAM, arguments);
    const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): a user has a shell too
    EXPECT_THAT(load("out.txt") + load("err.txt"), testing::Not(testing::HasSubstr("Validation ")));
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, load("out.txt"), load("err.txt")};
}

}  // namespace rparticle::test
