#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace rparticle {

/// The descriptor set of what read_from_streams() adds. Its bindings are rpfx::Slot's.
inline constexpr uint32_t stream_set = 4;

enum class StreamStorage : uint8_t { Buffers, Textures };

/// Has one of a renderer's shaders read the two streams and the constants of rpfx/streams.h, in place of its storage
/// buffers and push constants.
std::vector<uint32_t> read_from_streams(std::span<const uint32_t> spirv, StreamStorage storage);

}  // namespace rparticle
