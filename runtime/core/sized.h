// What the host hands over. It may have been built against another version of a struct.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace rparticle::runtime {

/// Of an array whose first item gives the size of all. Fields that the host does not know are zero.
template <class Struct>
Struct read_nth_sized(const Struct* given, size_t index) {
    Struct whole{};
    std::memcpy(&whole, reinterpret_cast<const uint8_t*>(given) + index * given->struct_size,
                std::min<size_t>(given->struct_size, sizeof whole));
    return whole;
}

template <class Struct>
Struct read_sized(const Struct* given) {
    return read_nth_sized(given, 0);
}

template <class Struct>
void write_nth_sized(Struct whole, Struct* target, size_t index) {
    whole.struct_size = target->struct_size;
    std::memcpy(reinterpret_cast<uint8_t*>(target) + index * whole.struct_size, &whole,
                std::min<size_t>(whole.struct_size, sizeof whole));
}

/// C lets an enum hold any number, and C++ does not.
template <class Enum>
uint32_t raw_value(const Enum& given) {
    uint32_t value = 0;
    static_assert(sizeof given == sizeof value);
    std::memcpy(&value, &given, sizeof value);
    return value;
}

/// Whether a float can hold each.
template <class Numbers>
bool all_finite(const Numbers& numbers) {
    return std::ranges::all_of(numbers, [](double n) { return std::abs(n) <= std::numeric_limits<float>::max(); });
}

}  // namespace rparticle::runtime
