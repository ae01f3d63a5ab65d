// The words of a script that the runtime knows. fragments/include/script.glsl says the same in GLSL.
#pragma once

#include <array>
#include <cstdint>

namespace rpfx {

inline constexpr uint32_t max_script_words = 1U << 13;
inline constexpr uint32_t max_script_states = 64;
inline constexpr uint32_t max_sample_rate = 192'000;

/// A message that has caused another at once, and so on this many times, is going round in a loop.
inline constexpr uint32_t max_message_hops = 256;

inline constexpr uint32_t script_signalled = 1;
inline constexpr uint32_t script_looped = 2;
inline constexpr uint32_t script_ended = 4;

/// A script's first words. They start as zeros, as do the rest.
struct ScriptHeader {
    /// One more than its index.
    uint32_t state;
    /// The instance's steps when that was entered.
    uint32_t entered;
    /// What has happened in this step.
    uint32_t outcome;
    uint32_t loops;
    /// The index of the state to start in.
    uint32_t first_state;
};

/// The ear for a message is one word: 0, or the hops that it has made. That for events is this.
struct HeardEvents {
    uint32_t count;
    /// That of the first in the last step that had any, from the instance's origin.
    std::array<float, 3> position;
};

struct SignalWords {
    /// 0 unless it was given in this step.
    uint32_t hops;
    std::array<float, 3> position;
    /// How far a message carries, or a sound keeps all of its volume.
    float distance;
    float volume;
    float pitch;
};

}  // namespace rpfx
