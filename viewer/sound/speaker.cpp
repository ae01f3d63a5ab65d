#include "sound/speaker.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alext.h>

#include <algorithm>
#include <cmath>

namespace rparticle {
namespace {

/// Each preview has a speaker, on a thread of its own.
class Current {
public:
    explicit Current(ALCcontext* context) { alcSetThreadContext(context); }
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;
    ~Current() { alcSetThreadContext(nullptr); }
};

bool has_ended(ALuint source) {
    ALint state = AL_STOPPED;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    return state != AL_PLAYING;
}

}  // namespace

Speaker::Speaker() : device_(alcOpenDevice(nullptr)) {
    if (device_ != nullptr) context_ = alcCreateContext(device_, nullptr);
}

Speaker::Speaker(int frames_a_second) : device_(alcLoopbackOpenDeviceSOFT(nullptr)) {
    const std::array<ALCint, 7> format = {ALC_FORMAT_CHANNELS_SOFT,
                                          ALC_STEREO_SOFT,
                                          ALC_FORMAT_TYPE_SOFT,
                                          ALC_FLOAT_SOFT,
                                          ALC_FREQUENCY,
                                          frames_a_second,
                                          0};
    if (device_ != nullptr) context_ = alcCreateContext(device_, format.data());
}

Speaker::~Speaker() {
    hush();
    if (context_ != nullptr) alcDestroyContext(context_);
    if (device_ != nullptr) alcCloseDevice(device_);
}

void Speaker::listen_from(const Camera& camera) const {
    if (!is_open()) return;
    const Current current(context_);
    // The rows of the view's rotation are its right, its up and its back.
    const Matrix view = matrices_of(camera, 1).view;
    const std::array ahead_and_up = {-view[2], -view[6], -view[10], view[1], view[5], view[9]};
    alListenerfv(AL_POSITION, camera.eye.data());
    alListenerfv(AL_ORIENTATION, ahead_and_up.data());
}

void Speaker::play(const rp_event& cue, std::span<const int16_t> samples, uint32_t sample_rate) {
    if (!is_open() ||
        !std::isfinite(cue.position[0] + cue.position[1] + cue.position[2] + cue.volume + cue.pitch + cue.distance))
        return;
    const Current current(context_);
    for (size_t voice = playing_.size(); voice-- > 0;) {
        if (has_ended(playing_[voice].source)) silence(voice);
    }
    if (playing_.size() == voices) silence(0);
    Voice& voice = playing_.emplace_back();
    alGenBuffers(1, &voice.buffer);
    alBufferData(voice.buffer, AL_FORMAT_MONO16, samples.data(), static_cast<ALsizei>(samples.size_bytes()),
                 static_cast<ALsizei>(sample_rate));
    alGenSources(1, &voice.source);
    alSourcei(voice.source, AL_BUFFER, static_cast<ALint>(voice.buffer));
    alSource3f(voice.source, AL_POSITION, static_cast<float>(cue.position[0]), static_cast<float>(cue.position[1]),
               static_cast<float>(cue.position[2]));
    alSourcef(voice.source, AL_GAIN, cue.volume);
    alSourcef(voice.source, AL_MAX_GAIN, std::max(cue.volume, 1.0F));
    alSourcef(voice.source, AL_PITCH, cue.pitch);
    alSourcef(voice.source, AL_REFERENCE_DISTANCE, cue.distance);
    alSourcePlay(voice.source);
}

void Speaker::silence(size_t voice) {
    alDeleteSources(1, &playing_[voice].source);
    alDeleteBuffers(1, &playing_[voice].buffer);
    playing_.erase(playing_.begin() + static_cast<ptrdiff_t>(voice));
}

void Speaker::hush() {
    if (playing_.empty()) return;
    const Current current(context_);
    while (!playing_.empty()) silence(0);
}

std::vector<float> Speaker::mix(size_t frames) const {
    std::vector<float> levels(2 * frames);
    if (is_open()) alcRenderSamplesSOFT(device_, levels.data(), static_cast<ALCsizei>(frames));
    return levels;
}

}  // namespace rparticle
