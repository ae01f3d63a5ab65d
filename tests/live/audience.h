#pragma once

#include <gmock/gmock.h>

#include <mutex>

#include "live/preview.h"
#include "support/effects.h"

namespace rparticle::test {

/// Handles events until the condition holds. False if it does not within a time that only a hang would take.
[[nodiscard]] bool handle_events_until(const std::function<bool()>& condition);
/// For showing that something does not happen.
void handle_events_for(int milliseconds);

/// A paused preview with validation on, which looks along -Z at the four metres round the origin.
class Audience : public testing::Test {
protected:
    static constexpr int side = 64;
    static constexpr int pixels_per_metre = 16;

    void SetUp() override;
    void TearDown() override;

    /// Each waits until the preview has done it all.
    const PreviewFrame& settle();
    const PreviewFrame& show(const std::string& bytes, const std::string& name = "effect.rparticle");
    const PreviewFrame& seek(double seconds);
    const PreviewFrame& change(const std::function<void(PreviewSettings&)>& edit);
    [[nodiscard]] bool play_to(double seconds);

    static QColor color_at(const PreviewFrame& frame, double x, double y);

    std::unique_ptr<Preview> preview;
    Camera camera{.eye = {0, 0, 5}, .orthographic_height = 4.0F};
    std::vector<PreviewFrame> frames;
    std::vector<BuildReport> reports;

private:
    std::mutex mutex_;
    std::vector<std::string> complaints_;
};

}  // namespace rparticle::test
