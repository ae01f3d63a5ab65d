// How kernels find their data. binding.glsl says the same in GLSL.
#pragma once

#include <array>
#include <cstdint>

namespace rpfx {

inline constexpr uint32_t binding_version = 1;

/// Lanes in a work group, and particles in a page. A page holds each word of its particles as one row.
inline constexpr uint32_t page_lanes = 64;

/// Ages are whole ticks, so that they do not drift.
inline constexpr uint32_t ticks_per_step = 1024;

/// The storage buffers of descriptor set 0. Each is an array of 32-bit words.
enum class Binding : uint8_t { Groups, Instances, State, Table, Particles, Marks, Rings, Shared, Outbox, Inbox };
inline constexpr uint32_t binding_count = 10;

constexpr uint32_t bit(Binding binding) {
    return 1U << static_cast<uint32_t>(binding);
}

/// An entry of the page table: what one work group does.
struct Group {
    uint32_t instance;
    uint32_t page;
    /// The first lane in use, and above bit 8 the one after the last.
    uint32_t lanes;
    /// The domain's element that lane 0 stands for. It wraps below zero if that lane is not in use.
    uint32_t element;

    [[nodiscard]] uint32_t first_lane() const { return lanes & 0xFF; }
    [[nodiscard]] uint32_t end_lane() const { return lanes >> 8; }
};

/// One instance's particles of one system, oldest first, in a circular run of pages.
struct Ring {
    uint32_t head;
    uint32_t count;
    /// The id of the first birth of the current pass.
    uint32_t first_id;
    uint32_t born;
    uint32_t dropped;
    uint32_t first_page;
    uint32_t slots;
    /// The ring is empty unless this equals the instance's epoch.
    uint32_t epoch;
    /// Where in the inbox the queue of the current pass is.
    uint32_t inbox;
};

/// The start of one instance's queue. Its events follow, each as the number of births that those before it ask for,
/// and then what it carries.
struct QueueHeader {
    /// Those that are waiting, and the births that they ask for, together with any that did not fit.
    uint32_t events;
    uint32_t births;
    /// The queue is empty unless this equals the instance's epoch.
    uint32_t epoch;
    /// How many were handed to the current pass.
    uint32_t delivered;
};

/// An event in a queue that the game empties. Its place is relative to the instance's origin.
struct GameEvent {
    uint32_t earlier;
    std::array<float, 3> position;
    std::array<float, 3> velocity;
    std::array<float, 3> normal;
    uint32_t particle;
    /// The instance's steps when it happened, and the seconds into that step.
    uint32_t steps;
    float delay;
};

/// Sums of births stop here.
inline constexpr uint32_t most_births = 1U << 30;

struct Pose {
    /// Relative to the instance's origin.
    std::array<float, 3> position;
    float scale;
    std::array<float, 4> rotation;
};

inline constexpr uint32_t instance_alive = 1;
inline constexpr uint32_t instance_stepping = 2;
/// The host stopped it, or its duration has run out.
inline constexpr uint32_t instance_ended = 4;
/// It is catching up, so the game is told of no events.
inline constexpr uint32_t instance_silent = 8;
/// In the record that draws read: it is out of sight.
inline constexpr uint32_t instance_culled = 16;
/// The flags from this bit up count its teleports.
inline constexpr uint32_t instance_teleports_shift = 16;

/// The start of an instance's record. Its parameters follow, and then two poses for each anchor.
struct InstanceHeader {
    uint32_t flags;
    uint32_t epoch;
    uint32_t seed;
    /// Steps taken, the current one included.
    uint32_t steps;
    /// The effect's time at both ends of the step. A loop sets it back to `loop_start`.
    float time_start;
    float time_end;
    /// Seconds into the step at which the loop starts over; huge if it does not.
    float restart;
    /// Seconds of the step for which emitters run.
    float emitting;
    std::array<float, 3> origin;
    float duration;
    Pose pose_start;
    Pose pose_end;
    float loop_start;
    /// Seconds since the effect ended, at both ends of the step; below zero until then.
    float outro_start;
    float outro_end;
    /// How many seconds before the end of the step it is drawn. In the record that draws read, the times at the end
    /// of the step are of that moment, and the poses are the host's latest.
    float rewind;
    /// The origin of the world that the effect was authored in, from the instance's. No origin shift moves it.
    std::array<float, 3> world;
    /// The share of their particles that emitters emit.
    float detail;
    /// The steps that it had taken when it was last retriggered.
    uint32_t fired_after;
    /// Assets have the header's length built in, so what is added later must fit here.
    std::array<uint32_t, 3> spare;
};

template <class T>
inline constexpr uint32_t words_of = sizeof(T) / sizeof(uint32_t);

/// Pages in a ring. The spare one keeps the oldest and the newest particle in different pages.
constexpr uint32_t ring_pages(uint32_t reserved) {
    return (reserved + page_lanes - 1) / page_lanes + 1;
}

}  // namespace rpfx
