#include "resources/sound.h"

#include <fmt/core.h>
#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "document/files.h"
#include "rpfx/script.h"

namespace rparticle {
namespace {

constexpr size_t max_sound_file_bytes = size_t{512} << 20;

struct Stream {
    std::string_view bytes;
    sf_count_t at = 0;

    [[nodiscard]] sf_count_t size() const { return static_cast<sf_count_t>(bytes.size()); }
};

SF_VIRTUAL_IO stream_functions() {
    return {[](void* user) { return static_cast<Stream*>(user)->size(); },
            [](sf_count_t offset, int whence, void* user) {
                Stream& stream = *static_cast<Stream*>(user);
                const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? stream.at : stream.size();
                return stream.at = from + std::clamp(offset, -from, stream.size() - from);
            },
            [](void* target, sf_count_t count, void* user) {
                Stream& stream = *static_cast<Stream*>(user);
                const auto copied =
                    static_cast<sf_count_t>(stream.bytes.copy(static_cast<char*>(target), count, stream.at));
                stream.at += copied;
                return copied;
            },
            nullptr, [](void* user) { return static_cast<Stream*>(user)->at; }};
}

}  // namespace

std::shared_ptr<rpfx::SoundT> bake_sound(const std::filesystem::path& path, std::string& problem) {
    const std::optional<std::string> bytes = read_file(path, max_sound_file_bytes, problem);
    if (!bytes) return nullptr;
    Stream stream{*bytes};
    SF_VIRTUAL_IO functions = stream_functions();
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(sf_open_virtual(&functions, SFM_READ, &info, &stream),
                                                           sf_close);
    problem = bytes->starts_with("version https://git-lfs")
                  ? "it is a Git LFS pointer; run git lfs pull"
                  : "it is not a WAV, AIFF, FLAC, Ogg or MP3 file that has samples";
    if (!file) return nullptr;
    if (info.samplerate < 1 || static_cast<uint32_t>(info.samplerate) > rpfx::max_sample_rate) {
        problem =
            fmt::format("it has {} samples a second, and the limit is {}", info.samplerate, rpfx::max_sample_rate);
        return nullptr;
    }
    auto sound = std::make_shared<rpfx::SoundT>();
    sound->name = path.filename().string();
    sound->sample_rate = info.samplerate;
    constexpr sf_count_t frames_at_once = 1024;
    std::vector<float> frames(frames_at_once * info.channels);
    for (sf_count_t read = 0; (read = sf_readf_float(file.get(), frames.data(), frames_at_once)) > 0;) {
        for (const float* frame = frames.data(); frame < frames.data() + read * info.channels; frame += info.channels) {
            const float level = std::accumulate(frame, frame + info.channels, 0.0F) / static_cast<float>(info.channels);
            sound->samples.push_back(static_cast<int16_t>(
                std::isnan(level) ? 0 : std::lround(std::clamp(level * 32768, -32768.0F, 32767.0F))));
        }
        if (sound->samples.size() <= size_t{max_sound_seconds} * sound->sample_rate) continue;
        problem = fmt::format("it is longer than the limit of {} s", max_sound_seconds);
        return nullptr;
    }
    return sound->samples.empty() ? nullptr : sound;
}

}  // namespace rparticle
