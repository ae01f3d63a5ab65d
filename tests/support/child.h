#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace rparticle::test {

/// Asks again and again. False if it does not come to hold within a time that only a hang would take.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// A program that runs beside the test, with Vulkan's validation on. It is killed when this ends, or the test does.
class Child {
public:
    /// `environment` has more NAME=VALUE. By default it runs in the scratch folder.
    explicit Child(const std::vector<std::string>& words, const std::vector<std::string>& environment = {},
                   const std::filesystem::path& folder = {});
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    /// All that it has printed.
    [[nodiscard]] std::string log() const;
    [[nodiscard]] size_t count(const std::string& words) const;
    [[nodiscard]] bool comes_to_say(const std::string& words, size_t times = 1) const;
    /// Waits for it, and returns the rest of that line.
    [[nodiscard]] std::string text_after(const std::string& words) const;

    void signal(int number) const;
    void kill();

private:
    std::filesystem::path log_;
    pid_t id_ = 0;
};

}  // namespace rparticle::test
