#pragma once

#include <glm/glm.hpp>
#include <vector>

namespace rparticle::starter {

/// A grid that repeats at every whole number, for what is too slow to work out at each of millions of samples.
template <class Value>
class Volume {
public:
    static constexpr int side = 64;

    explicit Volume(Value everywhere) : values_(size_t{side} * side * side, everywhere) {}

    template <class Function>
    static Volume of(Function function) {
        Volume volume(Value(0));
        for (int z = 0; z < side; ++z)
            for (int y = 0; y < side; ++y)
                for (int x = 0; x < side; ++x) volume.node(x, y, z) = function(glm::vec3(x, y, z) / float{side});
        return volume;
    }

    Value& node(int x, int y, int z) { return values_[index(x, y, z)]; }

    /// No part of `place` may be below -16.
    [[nodiscard]] Value at(const glm::vec3& place) const {
        const glm::vec3 scaled = (place + 16.0F) * float{side};
        const glm::ivec3 cell(scaled);
        const glm::vec3 within = scaled - glm::vec3(cell);
        const auto along_x = [&](int y, int z) {
            return blend(values_[index(cell.x, y, z)], values_[index(cell.x + 1, y, z)], within.x);
        };
        return blend(blend(along_x(cell.y, cell.z), along_x(cell.y + 1, cell.z), within.y),
                     blend(along_x(cell.y, cell.z + 1), along_x(cell.y + 1, cell.z + 1), within.y), within.z);
    }

private:
    static size_t index(uint32_t x, uint32_t y, uint32_t z) { return (z % side * side + y % side) * side + x % side; }
    static Value blend(const Value& from, const Value& to, float share) { return from + (to - from) * share; }

    std::vector<Value> values_;
};

}  // namespace rparticle::starter
