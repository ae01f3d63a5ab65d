#include "wire/address.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>

#include "wire/message.h"

namespace rparticle::link {
namespace {

bool has_only(std::string_view text, std::string_view characters) {
    return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

}  // namespace

Address Address::parse(std::string_view text) {
    const auto wrong = [&](const char* why) {
        return std::invalid_argument('"' + printable(text) + "\" is no address: " + why);
    };
    std::string_view host = text;
    std::optional<std::string_view> port;
    const size_t colon = text.rfind(':');
    if (has_only(text, "0123456789")) {
        port = text;
        host = {};
    } else if (colon != std::string_view::npos && (colon == text.find(':') || text[colon - 1] == ']')) {
        port = text.substr(colon + 1);
        host = text.substr(0, colon);
    }
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    const auto is_allowed = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view(".-_:%").find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (host.size() > 255 || !std::ranges::all_of(host, is_allowed)) throw wrong("write PORT, HOST or HOST:PORT");

    Address address;
    if (!host.empty() && host != "localhost") address.host = host;
    if (port && (!has_only(*port, "0123456789") ||
                 std::from_chars(port->data(), port->data() + port->size(), address.port).ec != std::errc()))
        throw wrong("a port is a number up to 65535");
    return address;
}

std::string Address::text() const {
    return (host.find(':') == std::string::npos ? host : '[' + host + ']') + ':' + std::to_string(port);
}

bool Address::is_loopback() const {
    return host == "::1" ||
           (host.starts_with("127.") && has_only(host, "0123456789.") && std::ranges::count(host, '.') == 3);
}

std::string token_from_environment() {
    const char* token = std::getenv(token_variable);
    return token == nullptr ? "" : token;
}

}  // namespace rparticle::link
