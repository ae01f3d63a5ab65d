// The host's axes and units. Inside the runtime, space is right-handed with +Y up, in metres.
#pragma once

#include <rparticle/rparticle.h>

#include <array>
#include <cstddef>

namespace rparticle::runtime {

using Place = std::array<double, 3>;

/// "In" is from the host's space to the runtime's, and "out" is back. Directions keep their length.
class HostSpace {
public:
    HostSpace() = default;
    HostSpace(bool z_up, bool left_handed, double units_per_metre)
        : z_up_(z_up), left_handed_(left_handed), units_(units_per_metre) {}

    template <class Number>
    [[nodiscard]] std::array<Number, 3> direction_in(const Number* given) const {
        const Number across = given[z_up_ ? 1 : 2];
        return {given[0], given[z_up_ ? 2 : 1], flips() ? -across : across};
    }
    template <class Number>
    [[nodiscard]] std::array<Number, 3> direction_out(const Number* own) const {
        const Number across = flips() ? -own[2] : own[2];
        return {own[0], z_up_ ? across : own[1], z_up_ ? own[1] : across};
    }
    /// For places and velocities.
    template <class Number>
    [[nodiscard]] std::array<Number, 3> vector_in(const Number* given) const {
        std::array<Number, 3> own = direction_in(given);
        for (Number& component : own) component = length_in(component);
        return own;
    }
    template <class Number>
    [[nodiscard]] std::array<Number, 3> vector_out(const Number* own) const {
        std::array<Number, 3> given = direction_out(own);
        for (Number& component : given) component = length_out(component);
        return given;
    }
    template <class Number>
    [[nodiscard]] Number length_in(Number given) const {
        return static_cast<Number>(given / units_);
    }
    template <class Number>
    [[nodiscard]] Number length_out(Number metres) const {
        return static_cast<Number>(metres * units_);
    }

    [[nodiscard]] rp_transform transform_in(const rp_transform& given) const {
        return joined(vector_in(given.position), direction_in(given.rotation), given);
    }
    [[nodiscard]] rp_transform transform_out(const rp_transform& own) const {
        return joined(vector_out(own.position), direction_out(own.rotation), own);
    }

    [[nodiscard]] bool is_left_handed() const { return left_handed_; }
    [[nodiscard]] double units_per_metre() const { return units_; }

private:
    [[nodiscard]] bool flips() const { return z_up_ != left_handed_; }

    /// In a mirror, a turn goes the other way.
    [[nodiscard]] rp_transform joined(const Place& position, const std::array<float, 3>& axis,
                                      rp_transform rest) const {
        for (size_t i = 0; i < 3; ++i) {
            rest.position[i] = position[i];
            rest.rotation[i] = left_handed_ ? -axis[i] : axis[i];
        }
        return rest;
    }

    bool z_up_ = false;
    bool left_handed_ = false;
    double units_ = 1;
};

}  // namespace rparticle::runtime
