// How kernels find their data, version 1. binding.h says the same in C++.
// A shader that may not write defines ACCESS as readonly.
#ifndef ACCESS
#define ACCESS
#endif

layout(std430, set = 0, binding = 0) ACCESS buffer Groups { uint group_words[]; };
layout(std430, set = 0, binding = 1) readonly buffer Instances { uint instance_words[]; };
layout(std430, set = 0, binding = 2) ACCESS buffer State { uint state_words[]; };
layout(std430, set = 0, binding = 3) readonly buffer Table { uint table_words[]; };
layout(std430, set = 0, binding = 4) ACCESS buffer Particles { uint particle_words[]; };
layout(std430, set = 0, binding = 5) ACCESS buffer Marks { uint mark_words[]; };
layout(std430, set = 0, binding = 6) ACCESS buffer Rings { uint ring_words[]; };
layout(std430, set = 0, binding = 7) readonly buffer Shared { uint shared_words[]; };
layout(std430, set = 0, binding = 8) ACCESS buffer Outbox { uint outbox_words[]; };
layout(std430, set = 0, binding = 9) ACCESS buffer Inbox { uint inbox_words[]; };

const uint PAGE_LANES = 64u;
const uint TICKS_PER_STEP = 1024u;

const uint INSTANCE_ALIVE = 1u, INSTANCE_STEPPING = 2u, INSTANCE_ENDED = 4u, INSTANCE_SILENT = 8u,
           INSTANCE_TELEPORTS_SHIFT = 16u;
const uint RECORD_FLAGS = 0u, RECORD_EPOCH = 1u, RECORD_SEED = 2u, RECORD_STEPS = 3u, RECORD_TIME_START = 4u,
           RECORD_TIME_END = 5u, RECORD_RESTART = 6u, RECORD_EMITTING = 7u, RECORD_ORIGIN = 8u, RECORD_DURATION = 11u,
           RECORD_POSE_START = 12u, RECORD_POSE_END = 20u, RECORD_LOOP_START = 28u, RECORD_OUTRO_START = 29u,
           RECORD_OUTRO_END = 30u, RECORD_REWIND = 31u, RECORD_WORLD = 32u, RECORD_DETAIL = 35u,
           RECORD_FIRED_AFTER = 36u, RECORD_PARAMETERS = 40u;
const uint RING_HEAD = 0u, RING_COUNT = 1u, RING_FIRST_ID = 2u, RING_BORN = 3u, RING_DROPPED = 4u,
           RING_FIRST_PAGE = 5u, RING_SLOTS = 6u, RING_EPOCH = 7u, RING_INBOX = 8u, RING_WORDS = 9u;
const uint QUEUE_EVENTS = 0u, QUEUE_BIRTHS = 1u, QUEUE_EPOCH = 2u, QUEUE_DELIVERED = 3u, QUEUE_WORDS = 4u;
const uint MOST_BIRTHS = 1u << 30;

struct Group {
    uint instance;
    uint page;
    uint first_lane;
    uint end_lane;
    uint element;
};

Group load_group(uint index) {
    uint at = index * 4u, lanes = group_words[at + 2u];
    return Group(group_words[at], group_words[at + 1u], lanes & 255u, lanes >> 8, group_words[at + 3u]);
}

bool in_use(Group group, uint lane) {
    return lane - group.first_lane < group.end_lane - group.first_lane;
}

uint ring_word(uint instance, uint word) {
    return ring_words[instance * RING_WORDS + word];
}

// Where a particle's first word is. Its others follow, PAGE_LANES apart.
uint page_address(uint page, uint lane, uint words) {
    return page * words * PAGE_LANES + lane;
}

// The same for the particle with `index` older ones in its instance.
uint particle_address(uint instance, uint index, uint words) {
    uint slot = (ring_word(instance, RING_HEAD) + index) % ring_word(instance, RING_SLOTS);
    return page_address(ring_word(instance, RING_FIRST_PAGE) + slot / PAGE_LANES, slot % PAGE_LANES, words);
}

// In a compute shader: its entry of the page table. Large dispatches take several rows.
#define GROUP_INDEX (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x)

// In a compute shader: has this lane's particle removed after the pass.
#define MARK_DEAD() \
    atomicOr(mark_words[GROUP_INDEX * 2u + (gl_LocalInvocationID.x >> 5)], 1u << (gl_LocalInvocationID.x & 31u))
