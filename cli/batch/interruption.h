#pragma once

namespace rparticle::cli {

/// From now on, Ctrl-C and requests to end wait for every Uninterrupted. A second one does not.
void catch_interruptions();

/// Covers a stretch of writing, so that an interruption leaves no draft behind. After one, none begins.
class Uninterrupted {
public:
    Uninterrupted();
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
    ~Uninterrupted();
};

}  // namespace rparticle::cli
