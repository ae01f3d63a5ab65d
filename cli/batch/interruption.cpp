#include "batch/interruption.h"

#include <atomic>
#include <csignal>
#include <thread>

namespace rparticle::cli {
namespace {

// Each side sets its own and then reads the other's, so one of them always ends the program.
std::atomic<int> writers = 0;
std::atomic<int> caught = 0;

void on_signal(int number) {
    std::signal(number, SIG_DFL);
    caught = number;
    if (writers == 0) std::raise(number);
}

void leave() {
    if (--writers == 0 && caught != 0) std::raise(caught);
}

}  // namespace

void catch_interruptions() {
    for (const int number : {SIGINT, SIGTERM}) {
        // A shell has its background jobs ignore Ctrl-C.
        if (std::signal(number, on_signal) == SIG_IGN) std::signal(number, SIG_IGN);
    }
}

Uninterrupted::Uninterrupted() {
    ++writers;
    if (caught == 0) return;
    leave();
    while (true) std::this_thread::sleep_for(std::chrono::seconds(1));
}

Uninterrupted::~Uninterrupted() {
    leave();
}

}  // namespace rparticle::cli
