// .rptake files: what a game did with one instance.
#pragma once

#include "wire/message.h"

namespace rparticle::link {

inline constexpr uint32_t take_version = 1;
inline constexpr size_t max_take_bytes = size_t{64} << 20;

std::string write_take(rplink::TakeT take);
/// Throws a Fault. It has at least one sample.
rplink::TakeT read_take(const std::string& bytes);

}  // namespace rparticle::link
