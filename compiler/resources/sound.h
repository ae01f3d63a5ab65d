#pragma once

#include <filesystem>

#include "rpfx_generated.h"

namespace rparticle {

inline constexpr uint32_t max_sound_seconds = 600;

/// Reads a WAV, AIFF, FLAC, Ogg or MP3 file, and mixes it down to one channel. On failure, `problem` gets the reason.
std::shared_ptr<rpfx::SoundT> bake_sound(const std::filesystem::path& path, std::string& problem);

}  // namespace rparticle
