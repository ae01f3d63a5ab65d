#include "support/child.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "support/effects.h"

namespace rparticle::test {

bool eventually(const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    for (const auto began = std::chrono::steady_clock::now(); !condition(); std::this_thread::sleep_for(2ms)) {
        if (std::chrono::steady_clock::now() - began > 120s) return false;
    }
    return true;
}

Child::Child(const std::vector<std::string>& words, const std::vector<std::string>& environment,
             const std::filesystem::path& folder) {
    static int children = 0;
    log_ = save("child" + std::to_string(++children) + ".log", "");
    std::vector<std::string> line = {"env", "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"};
    line.insert(line.end(), environment.begin(), environment.end());
    line.insert(line.end(), words.begin(), words.end());
    std::vector<char*> arguments(line.size() + 1);
    std::ranges::transform(line, arguments.begin(), [](std::string& word) { return word.data(); });
    const std::filesystem::path place = folder.empty() ? scratch_folder() : folder;
    id_ = fork();
    if (id_ < 0) throw std::runtime_error("cannot start " + words.at(0));
    if (id_ > 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const int file = open(log_.c_str(), O_WRONLY | O_APPEND);
    if (dup2(file, 1) == 1 && dup2(file, 2) == 2 && chdir(place.c_str()) == 0) {
        close_range(3, ~0U, 0);
        execv("/usr/bin/env", arguments.data());
    }
    _exit(127);
}

Child::~Child() {
    kill();
    EXPECT_THAT(log(), testing::Not(testing::HasSubstr("Validation ")));
}

std::string Child::log() const {
    return load(log_);
}

size_t Child::count(const std::string& words) const {
    const std::string text = log();
    size_t found = 0;
    for (size_t at = text.find(words); at != std::string::npos; at = text.find(words, at + 1)) ++found;
    return found;
}

bool Child::comes_to_say(const std::string& words, size_t times) const {
    const bool has_said = eventually([&] { return count(words) >= times; });
    if (!has_said) ADD_FAILURE() << "it does not say \"" << words << "\" in:\n" << log();
    return has_said;
}

std::string Child::text_after(const std::string& words) const {
    std::string text;
    size_t at = 0;
    const auto has_line = [&] {
        text = log();
        at = text.find(words);
        return text.find('\n', at) != std::string::npos;
    };
    if (!eventually(has_line)) throw std::runtime_error("it does not say \"" + words + "\" in:\n" + text);
    return text.substr(at + words.size(), text.find('\n', at) - at - words.size());
}

void Child::signal(int number) const {
    if (id_ > 0) ::kill(id_, number);
}

void Child::kill() {
    signal(SIGKILL);
    if (id_ > 0) waitpid(std::exchange(id_, 0), nullptr, 0);
}

}  // namespace rparticle::test
