#pragma once

#include <AL/alc.h>
#include <rparticle/rparticle.h>

#include <memory>
#include <span>
#include <vector>

#include "stage/camera.h"

namespace rparticle {

/// Plays cues in stereo through OpenAL, as a camera hears them. Without a device it does nothing.
class Speaker {
public:
    /// On the system's default device.
    Speaker();
    /// Into mix(), and nowhere else.
    explicit Speaker(int frames_a_second);
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    [[nodiscard]] bool is_open() const { return context_ != nullptr; }
    void listen_from(const Camera& camera) const;
    /// Beyond this many at once, the oldest is cut off.
    static constexpr size_t voices = 32;
    void play(const rp_event& cue, std::span<const int16_t> samples, uint32_t sample_rate);
    void hush();

    /// The next frames: left and right, in turn.
    [[nodiscard]] std::vector<float> mix(size_t frames) const;

private:
    struct Voice {
        unsigned source = 0;
        unsigned buffer = 0;
    };

    void silence(size_t voice);

    ALCdevice* device_ = nullptr;
    ALCcontext* context_ = nullptr;
    /// The oldest first.
    std::vector<Voice> playing_;
};

}  // namespace rparticle
