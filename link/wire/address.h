#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace rparticle::link {

struct Address {
    std::string host = "127.0.0.1";
    uint16_t port = 7730;

    /// Takes "", "PORT", "HOST", "HOST:PORT" or "[IPV6]:PORT". Throws std::invalid_argument.
    static Address parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    /// Only "localhost" and numbers are known to be.
    [[nodiscard]] bool is_loopback() const;

    bool operator==(const Address&) const = default;
};

/// What the programs take their token from, since a command line is there for all to see.
inline constexpr const char* token_variable = "RPARTICLE_LINK_TOKEN";
std::string token_from_environment();

}  // namespace rparticle::link
