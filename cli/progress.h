#pragma once

#include <chrono>
#include <string>

namespace rparticle::cli {

/// One line on standard error that rewrites itself. It shows nothing unless that is a terminal.
class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    /// Starts the clock from which the time left is worked out.
    void begin(std::string task);
    void show(double share_done, const std::string& detail = "");
    /// Makes way for other messages.
    void clear();

private:
    void rewrite(const std::string& line);

    bool on_terminal_;
    std::string task_;
    std::string line_;
    std::chrono::steady_clock::time_point start_;
};

}  // namespace rparticle::cli
